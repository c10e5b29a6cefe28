// Ardeur: adds up the chips of a bid for its footer. What each is worth, allows and excludes comes
// from the bid's move (systems/ardeur/moves/offers.py): no rule is written here.
//
// On the form, with `data-bid`:
//   data-available        the ardeur that the bid may commit
//   data-likely           the id of the foe that the `data-aimed` button bids against
//   data-target           the number to meet, if it is known
//   data-against, data-facing: the id of the action's opponent, and in words what it faces
// On a chip:
//   data-value, data-cost what it adds, and what it costs
//   data-throws           its dice by name: 1 for each that is added, −1 for each that is taken
//   data-at-least         the score under which a bid with this chip fails
//   data-one, data-slot   chips that share either of these exclude each other
//   data-needs            the field of which a chip must be ticked too
//   data-fixed            it is always ticked
//   data-why              why it cannot be ticked, whatever the others
//   data-answer           what it adds to the opponent's bid, which the GM enters with this one.
//                         Its group has the `data-available` of that bid, and the `data-lead`
//                         that it takes to beat it
// Elsewhere in the form:
//   data-facing           on the chip of an opponent: in words, that the bid is against it
//   data-foe="id"         a group of chips that counts only against that opponent
//   data-recall           a button that brings back a last bid: its own value, or this browser's
//   data-needs-a-choice   a button that waits for a chip or a description
//   data-with-number, data-without-number: buttons shown with, or without, a number to meet
//   data-real-dice        shown when the GM is about to throw dice, with the `data-die` of each

import { chanceOf, percentOf } from "./chances.js";
import { shapes } from "./commands.js";
import { unfold } from "./drafts.js";
import { fieldsOf, initialOf, isEdited, nameOf, setState, stateOf } from "./fields.js";
import { fold } from "./folding.js";
import { fill, local, memory, scope, whenSettled } from "./page.js";

const total = (chips, key) => chips.reduce((sum, chip) => sum + Number(chip.dataset[key] ?? 0), 0);
const figure = (number) => String(number).replace("-", "−");
const all = (form, selector) => [...form.querySelectorAll(selector)];
const ticked = (form, name) => form.querySelector(`[name="${name}"]:checked`);
const lastBidKey = (form) => `last bid ${scope} ${form.elements.character.value}`;
const wordsOf = (form) => JSON.parse(form.querySelector("[data-words]").dataset.words);

const lacksItsField = ({ dataset: { needs }, form }) => needs && !ticked(form, `${needs}[]`);

/** `chosen` are the ticked chips of its own bid, which leave `left` ardeur. */
function whyNot(chip, chosen, left, words) {
  if (chip.dataset.why) return chip.dataset.why;
  if (lacksItsField(chip)) return words[chip.dataset.needs];
  const replaced = chosen.filter(({ dataset }) => dataset.one && dataset.one === chip.dataset.one);
  const spare = Math.max(left + total(replaced, "cost"), 0);
  return !chip.checked && Number(chip.dataset.cost) > spare ? words.noArdeur : "";
}

/** Disables the chips that cannot be ticked. Gives those that are, and the ardeur left. */
function weigh(chips, available, words) {
  const chosen = chips.filter((chip) => chip.checked);
  const left = available - total(chosen, "cost");
  for (const chip of chips) {
    const why = whyNot(chip, chosen, left, words);
    const note = chip.parentElement.querySelector("small");
    chip.disabled = Boolean(why);
    if (note) note.textContent = why;
  }
  return { chosen, left };
}

/** So that the footer adds up what will be sent, and nothing else. */
function untickWhatCannotCount(form) {
  const foe = ticked(form, "against")?.value ?? form.dataset.likely;
  for (const group of all(form, "[data-foe]")) {
    group.hidden = group.disabled = group.dataset.foe !== foe;
    if (group.hidden) for (const chip of fieldsOf(group)) chip.checked = initialOf(chip);
  }
  const taken = new Set();
  for (const chip of [...all(form, "[data-fixed]"), ...all(form, "[data-value]:not([data-fixed])")]) {
    const { why, fixed, one, slot } = chip.dataset;
    if (why || lacksItsField(chip) || taken.has(one) || taken.has(slot)) chip.checked = false;
    if (fixed !== undefined) chip.checked = true;
    if (chip.checked) [one, slot].filter(Boolean).forEach((each) => taken.add(each));
  }
}

/** A die that two chips share is thrown once. */
function diceOf(chosen) {
  return Object.assign({}, ...chosen.map(({ dataset }) => JSON.parse(dataset.throws ?? "{}")));
}

/** What the bid faces, in `words`; the score `needed`, if known; and whether the GM `settles` it. */
function facingOf(form, words) {
  const { facing, target } = form.dataset;
  if (facing) return { words: facing, needed: target };
  const [foe, difficulty] = [ticked(form, "against"), ticked(form, "difficulty")];
  const number = difficulty?.value || form.elements.opposition?.value;
  if (number) {
    const kind = difficulty ? words.difficulty : words.opposition;
    return { words: fill(kind, number), needed: number, settles: true };
  }
  if (!foe?.value) return { words: "" };
  const against = foe.dataset.facing;
  const answer = all(form, "[data-answer]:checked:enabled");
  if (!answer.length) return { words: against };
  const score = total(answer, "answer");
  const needed = score + Number(answer[0].closest("[data-lead]").dataset.lead);
  return { words: `${against} (${figure(score)})`, needed, settles: true };
}

function verdictOf({ chosen, score, dice }, { needed }, words) {
  if (needed === undefined) return "";
  const lowest = Math.max(needed, ...chosen.map(({ dataset }) => dataset.atLeast ?? -Infinity));
  if (!dice.length) return score < lowest ? fill(words.missing, lowest - score) : words.enough;
  const chance = chanceOf(score, dice, lowest);
  return fill(words.chances, percentOf(chance), chance.join("/"));
}

function showFooter(form, bid, facing, words) {
  const { score, cost, left, dice } = bid;
  const scored = dice.length ? fill(words.withDice, figure(score)) : figure(score);
  const sum = fill(words.sum, scored, cost, figure(left));
  const verdict = left < 0 ? words.tooCostly : verdictOf(bid, facing, words);
  form.querySelector("output").replaceChildren(
    local("span", "facing", facing.words),
    local("b", "", sum.replace(/([^·]) /g, "$1\u00a0")), // it breaks only after a dot
    local("span", "chances", verdict),
  );
}

function addUp(form) {
  untickWhatCannotCount(form);
  const words = wordsOf(form);
  const { chosen, left } = weigh(all(form, "[data-value]"), form.dataset.available, words);
  const [score, cost, thrown] = [total(chosen, "value"), total(chosen, "cost"), diceOf(chosen)];
  const dice = Object.values(thrown);
  for (const group of all(form, "[data-lead]")) {
    weigh(all(group, "[data-answer]"), group.dataset.available, words);
  }
  const facing = facingOf(form, words);
  showFooter(form, { chosen, score, cost, left, dice }, facing, words);
  const aimed = all(form, "[data-one=facing]").some((field) => stateOf(field) && isEdited(field));
  const begun = chosen.length || aimed || form.elements.description.value;
  const throwing = Boolean(facing.settles && dice.length);
  const each = (selector, change) => all(form, selector).forEach(change);
  each("[data-needs-a-choice]", (button) => (button.disabled = !begun));
  each("[data-with-number]", (button) => (button.hidden = !facing.settles));
  each("[data-without-number]", (button) => (button.hidden = Boolean(facing.settles)));
  each("[data-aimed]", (button) => (button.hidden = Boolean(ticked(form, "against"))));
  // An exploited weakness says whom the bid is against.
  const implied = !ticked(form, "against") && Boolean(form.querySelector("[data-foe] :checked"));
  each("[data-plain]", (button) => (button.hidden = implied));
  each("[data-real-dice]", (fold) => (fold.hidden = !throwing));
  each("[data-die]", (die) => (die.hidden = die.disabled = !throwing || !thrown[die.dataset.die]));
  // The player's dice are not thrown yet, so faces could not go with the question.
  each("[value=call]", (button) => (button.disabled = Boolean(form.querySelector("[data-die] :checked:enabled"))));
  each("[data-recall]", (button) => (button.hidden = !lastBid(button)));
  form.classList.toggle("begun", Boolean(begun));
  fold(form);
}

whenSettled((forms) => forms("form[data-bid]").forEach(addUp));

function lastBid({ dataset, form }) {
  return dataset.recall ? JSON.parse(dataset.recall) : memory.get(lastBidKey(form));
}

// The whole bid is kept, and not its edits, which for a changed bid are only a part of it.
document.addEventListener("submit", ({ target: form }) => {
  if (!form.matches("[data-bid]")) return;
  const fields = fieldsOf(form).filter(({ name }) => !["dice[]", "intent"].includes(name));
  const bid = Object.fromEntries(fields.map((field) => [nameOf(field), stateOf(field)]));
  memory.set(lastBidKey(form), bid);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-recall]");
  if (!button) return;
  const [bid, form] = [lastBid(button) ?? {}, button.form];
  const facing = all(form, "[data-one=facing]");
  const recallsFacing = facing.some((field) => bid[nameOf(field)]);
  for (const field of fieldsOf(form)) {
    if (field.name === "intent" || (facing.includes(field) && !recallsFacing)) continue;
    const isChoice = field.matches("[type=checkbox]:is([data-value], [data-one=facing])");
    setState(field, bid[nameOf(field)] ?? (isChoice ? false : initialOf(field)));
    if (isEdited(field)) unfold(field);
  }
  button.dispatchEvent(new Event("input", { bubbles: true }));
  form.querySelector(".bonuses").scrollIntoView({ block: "nearest" });
});

/** Takes the opponent's bid out of `fields`. */
function takeAnswer(fields) {
  const answer = {};
  for (const name of Object.keys(fields).filter((each) => each.startsWith("answer."))) {
    answer[name.replace("answer.", "")] = fields[name];
    delete fields[name];
  }
  return Object.values(answer).flat().length ? answer : undefined;
}

shapes.set("[data-bid]", (fields, button) => {
  const opponent_bid = takeAnswer(fields);
  const { character, action, intent, against, difficulty, opposition, ...rest } = fields;
  const { hidden, secret, dice, ...bid } = rest;
  const opening = { character, intent, against, difficulty, opposition, secret, opponent_bid };
  // The theme is named for the player. Anything else that the GM has entered is a suggestion.
  const { theme, spoken, ...more } = bid;
  const suggestion = Object.values(more).flat().length ? { bid } : {};
  return {
    bid: { type: "bid", character, action, intent, against, ...bid },
    open: { type: "open_action", ...opening, hidden, bid },
    call: { type: "open_action", ...opening, hidden, theme, ask: true, ...suggestion },
    act: { type: "act", ...opening, bid, dice: dice?.length ? dice : undefined },
  }[button.value];
});

// A difficulty is announced before any die is thrown.
shapes.set(".ruling", ({ dice, ...command }) => {
  return command.type === "resolve" && dice?.length ? { ...command, dice } : command;
});
