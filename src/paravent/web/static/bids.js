// Ardeur: the footer of a bid, why a chip is unavailable, and the last bid. The server decides.
//
// On the form, with `data-bid`:
//   data-available        on an element around it: the ardeur that the bid may commit
//   data-target           the number to meet, if it is known
//   data-supernatural     the score under which a supernatural act fails
//   data-theme, data-imposed: the theme that the GM named, and the dice that the GM put in
//   data-against, data-facing: the id of the action's opponent, and in words what it faces
// On a chip:
//   data-value, data-cost what it adds, and what it costs
//   data-signs            its dice: 1 for each that is added, −1 for each that is taken
//   data-why              why it cannot be ticked, whatever the others
//   data-answer           what it adds to the opponent's bid, which the GM enters with this one
// Elsewhere in the form:
//   data-foe="id"         a group of chips that counts only against that opponent
//   data-recall           a button that brings back a last bid: its own value, or this browser's
//   data-needs-a-choice   a button that waits for a chip or a description
//   data-with-number, data-without-number: buttons shown with, or without, a number to meet
//   data-real-dice        shown when the GM is about to throw dice

import { chanceOf, percentOf } from "./chances.js";
import { shapes } from "./commands.js";
import { unfold } from "./drafts.js";
import { fieldsOf, initialOf, isEdited, labelOf, nameOf, setState, stateOf } from "./fields.js";
import { fold } from "./folding.js";
import { fill, local, memory, scope, whenSettled } from "./page.js";

const total = (chips, key) => chips.reduce((sum, chip) => sum + Number(chip.dataset[key] ?? 0), 0);
const figure = (number) => String(number).replace("-", "−");
const all = (form, selector) => [...form.querySelectorAll(selector)];
const ticked = (form, name) => form.querySelector(`[name="${name}"]:checked`);
const lastBidKey = (form) => `last bid ${scope} ${form.elements.character.value}`;
const wordsOf = (form) => JSON.parse(form.querySelector("[data-words]").dataset.words);

function isImposed(chip, form) {
  const kind = chip.name === "aura" && chip.value < 0 ? "hostile_aura" : chip.name;
  return (form.dataset.imposed ?? "").split(" ").includes(kind);
}

function whyNot(chip, form, chosen, left, words) {
  if (chip.dataset.why) return chip.dataset.why;
  if (chip.name === "fate" && !ticked(form, "traits[]")) return words.noTrait;
  const replaced = chosen.filter(({ dataset }) => dataset.one && dataset.one === chip.dataset.one);
  const spare = Math.max(left + total(replaced, "cost"), 0);
  return !chip.checked && Number(chip.dataset.cost) > spare ? words.noArdeur : "";
}

/** So that the footer adds up what will be sent, and nothing else. */
function untickWhatCannotCount(form) {
  for (const group of all(form, "[data-foe]")) {
    group.hidden = group.disabled = group.dataset.foe !== ticked(form, "against")?.value;
    if (group.hidden) for (const chip of fieldsOf(group)) chip.checked = initialOf(chip);
  }
  for (const chip of all(form, "[data-value]")) {
    if (chip.dataset.why) chip.checked = false;
    if (isImposed(chip, form)) chip.checked = true;
    if (chip.name === "theme" && form.dataset.theme) chip.checked = chip.value === form.dataset.theme;
  }
  const [second, fate] = [ticked(form, "secondary_theme"), ticked(form, "fate")];
  if (second && second.value === ticked(form, "theme")?.value) second.checked = false;
  if (fate && !ticked(form, "traits[]")) fate.checked = false;
}

/** Fate and a supernatural act share the white and black dice (A26). */
function diceOf(form, chosen) {
  const shared = (chip) => chip.name === "supernatural" && ticked(form, "fate");
  return chosen.flatMap((chip) => (shared(chip) ? [] : JSON.parse(chip.dataset.signs ?? "[]")));
}

/** What the bid faces, in `words`; the score `needed`, if known; and whether the GM `settles` it. */
function facingOf(form, words) {
  const { facing, target, supernatural } = form.dataset;
  if (facing) return { words: facing, needed: target };
  const [foe, difficulty] = [ticked(form, "against"), ticked(form, "difficulty")];
  const number = difficulty?.value || form.elements.opposition?.value;
  if (number) {
    const kind = difficulty ? words.difficulty : words.opposition;
    return { words: fill(kind, number), needed: number, settles: true };
  }
  if (!foe?.value) return { words: "" };
  const against = fill(words.against, labelOf(foe));
  const answer = all(form, "[data-answer]:checked:enabled");
  if (!answer.length) return { words: against };
  const score = total(answer, "answer");
  const fallsShort = answer.some(({ name }) => name === "answer.supernatural") && score < supernatural;
  const needed = fallsShort ? -Infinity : score;
  return { words: `${against} (${figure(score)})`, needed, settles: true };
}

function verdictOf(form, score, dice, { needed }, words) {
  if (needed === undefined) return "";
  const floor = ticked(form, "supernatural") ? form.dataset.supernatural : -Infinity;
  const lowest = Math.max(needed, floor);
  if (!dice.length) return score < lowest ? fill(words.missing, lowest - score) : words.enough;
  const chance = chanceOf(score, dice, lowest);
  return fill(words.chances, percentOf(chance), chance.join("/"));
}

function showFooter(form, { score, cost, left, dice }, facing, words) {
  const scored = dice.length ? fill(words.withDice, figure(score)) : figure(score);
  const sum = fill(words.sum, scored, cost, figure(left));
  const verdict = left < 0 ? words.tooCostly : verdictOf(form, score, dice, facing, words);
  form.querySelector("output").replaceChildren(
    local("span", "facing", facing.words),
    local("b", "", sum.replace(/([^·]) /g, "$1\u00a0")), // it breaks only after a dot
    local("span", "chances", verdict),
  );
}

function addUp(form) {
  untickWhatCannotCount(form);
  const [words, chips] = [wordsOf(form), all(form, "[data-value]")];
  const chosen = chips.filter((chip) => chip.checked);
  const [score, cost, dice] = [total(chosen, "value"), total(chosen, "cost"), diceOf(form, chosen)];
  const left = form.closest("[data-available]").dataset.available - cost;
  for (const chip of chips) {
    const why = whyNot(chip, form, chosen, left, words);
    const note = chip.parentElement.querySelector("small");
    chip.disabled = Boolean(why);
    if (note) note.textContent = isImposed(chip, form) ? words.imposed : why;
  }

  const facing = facingOf(form, words);
  showFooter(form, { score, cost, left, dice }, facing, words);
  const aimed = all(form, "[data-one=facing]").some((field) => stateOf(field) && isEdited(field));
  const begun = chosen.length || aimed || form.elements.description.value;
  const throwing = Boolean(facing.settles && dice.length);
  const each = (selector, change) => all(form, selector).forEach(change);
  each("[data-needs-a-choice]", (button) => (button.disabled = !begun));
  each("[data-with-number]", (button) => (button.hidden = !facing.settles));
  each("[data-without-number]", (button) => (button.hidden = Boolean(facing.settles)));
  each("[data-real-dice]", (label) => (label.hidden = label.control.disabled = !throwing));
  // The player's dice are not thrown yet, so faces could not go with the question.
  each("[value=call]", (button) => (button.disabled = throwing && form.elements.dice.value !== ""));
  each("[data-recall]", (button) => (button.hidden = !lastBid(button)));
  form.classList.toggle("begun", Boolean(begun));
  fold(form);
}

whenSettled(() => all(document, "form[data-bid]").forEach(addUp));

function lastBid({ dataset, form }) {
  return dataset.recall ? JSON.parse(dataset.recall) : memory.get(lastBidKey(form));
}

// The whole bid is kept, and not its edits, which for a changed bid are only a part of it.
document.addEventListener("submit", ({ target: form }) => {
  if (!form.matches("[data-bid]")) return;
  const fields = fieldsOf(form).filter(({ name }) => !["dice", "intent"].includes(name));
  const bid = Object.fromEntries(fields.map((field) => [nameOf(field), stateOf(field)]));
  if (form.dataset.against) bid[`against ${form.dataset.against}`] = true;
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
    bid: { type: "bid", character, action, intent, ...bid },
    open: { type: "open_action", ...opening, hidden, bid },
    call: { type: "open_action", ...opening, hidden, theme, ask: true, ...suggestion },
    act: { type: "act", ...opening, bid, dice },
  }[button.value];
});
