// 2d6: the chances of the roll being prepared, real dice as tapped faces, and the GM's grid.
//
//   data-odds   on a form: the chances by mode and score, for its `.odds b`
//   data-value  on an attribute's chip: its score
//   data-face   on a button: adds that face to its form's `dice` or, if empty, clears them
//   data-mode   on `dice`: the roll's mode, where the form has no switches for it

import { THEN, shapes } from "./commands.js";
import { whenSettled } from "./page.js";

function modeOf({ elements: { advantage, disadvantage, dice } }) {
  if (dice.dataset.mode) return dice.dataset.mode;
  if (advantage.checked === disadvantage.checked) return "normal";
  return advantage.checked ? "advantage" : "disadvantage";
}

const facesOf = (form) => form.elements.dice.value.match(/\d/g) ?? [];
const diceFor = (form) => (modeOf(form) === "normal" ? 2 : 3);

function showOdds(form) {
  const attribute = form.querySelector("[name=attribute]:checked");
  const chances = JSON.parse(form.dataset.odds)[modeOf(form)][attribute?.dataset.value];
  form.querySelectorAll(".odds b").forEach((figure, place) => {
    figure.textContent = chances?.[place] ?? "–";
  });
  const output = form.querySelector("output");
  output.textContent = attribute?.labels[0].textContent ?? output.dataset.empty;
  form.querySelector("footer button").disabled = !attribute;
  form.classList.toggle("chosen", Boolean(attribute));
}

function showFace(button) {
  const { form, dataset } = button;
  const faces = facesOf(form);
  dataset.count = faces.filter((face) => face === dataset.face).length;
  button.disabled = form.elements.dice.disabled || !(dataset.face || faces.length);
  form.elements.dice.placeholder = "– ".repeat(diceFor(form)).trim();
}

function showGrid(grid) {
  const switchOf = (value) => grid.querySelector(`[type=checkbox][value=${value}]`);
  const [asking, secret, shared] = ["ask_roll", "secret", "private"].map(switchOf);
  // A player who is asked for a roll throws their own dice, and sees it: at best it is private.
  if (asking.checked && secret.checked) [secret.checked, shared.checked] = [false, true];
  grid.elements.dice.disabled = secret.disabled = asking.checked;
  const heading = grid.querySelector("[data-all]");
  const some = grid.querySelector("[name='among[]']:not(:checked)");
  if (heading) heading.textContent = heading.dataset[some ? "some" : "all"];
}

whenSettled(() => {
  document.querySelectorAll("form[data-odds]").forEach(showOdds);
  document.querySelectorAll("form#grid").forEach(showGrid);
  document.querySelectorAll("[data-face]").forEach(showFace);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-face]");
  if (!button) return;
  const { form, dataset } = button;
  // A face too many starts a new throw.
  const kept = dataset.face && facesOf(form).length < diceFor(form) ? facesOf(form) : [];
  form.elements.dice.value = [...kept, dataset.face].join(" ");
  form.elements.dice.dispatchEvent(new Event("input", { bubbles: true }));
});

// A roll is what its form shows. An asked one, with its own mode and audience, has its own form.
shapes.set("form", (command) => {
  return command.type === "roll" && !command.ask ? { ...command, answers: false } : command;
});

shapes.set("#grid", ({ among, ...command }) => {
  if (!command.characters) return command;
  const { dice: _theirOwn, ...ask } = command;
  if (ask.visibility === "secret") ask.visibility = "private";
  return { ...ask, characters: ask.characters.filter((id) => among.includes(id)) };
});

// On a phone, what the GM has just rolled or asked for is under the grid. It may come a moment
// before the answer, or after it.
let cardToShow;

function showCard() {
  const card = cardToShow && document.getElementById(cardToShow);
  card?.scrollIntoView({ block: "nearest" });
  if (card) cardToShow = null;
}

THEN.rolled = ({ kind, id }) => {
  cardToShow = `${kind === "roll" ? "result" : "request"}-${id}`;
  showCard();
};
whenSettled(showCard);
