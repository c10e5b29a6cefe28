// 2d6: the chances of the roll being prepared, real dice as tapped faces, and the GM's grid.
//
//   data-odds   on a form: the chances by mode and score, for its `.odds b`
//   data-value  on an attribute's chip: its score. `data-advantage` and `data-disadvantage` come
//               from its conditions, which `data-conditions` names
//   data-face   on a button: adds that face to its form's `dice` or, if empty, clears them
//   data-mode   on `dice`: the roll's mode, where the form has no switches for it

import { THEN, shapes } from "./commands.js";
import { labelOf } from "./fields.js";
import { swap } from "./live.js";
import { local, say, whenSettled } from "./page.js";
import { Refusal } from "./refusals.js";

function modeOf(form) {
  if (form.elements.dice.dataset.mode) return form.elements.dice.dataset.mode;
  const conditions = form.querySelector("[name=attribute]:checked")?.dataset ?? {};
  const modes = ["advantage", "disadvantage"].filter((m) => form.elements[m].checked || m in conditions);
  return modes.length === 1 ? modes[0] : "normal";
}

const facesOf = (form) => form.elements.dice.value.match(/\d/g) ?? [];
const diceFor = (form) => (modeOf(form) === "normal" && !form.querySelector(".cell i") ? 2 : 3);

function showOdds(form) {
  const attribute = form.querySelector("[name=attribute]:checked");
  const chances = JSON.parse(form.dataset.odds)[modeOf(form)][attribute?.dataset.value];
  form.querySelectorAll(".odds b").forEach((figure, place) => {
    figure.textContent = chances?.[place] ?? "–";
  });
  const output = form.querySelector("output");
  output.textContent = attribute?.labels[0].textContent.replace(/[▲▼]/, "") ?? output.dataset.empty;
  if (attribute?.dataset.conditions) output.append(local("small", "", attribute.dataset.conditions));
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
  const isOn = (value) => grid.querySelector(`[type=checkbox][value=${value}]`).checked;
  const [asking, secret] = ["ask_roll", "secret"].map(isOn);
  grid.elements.dice.disabled = asking && !secret; // a player who is asked throws their own dice
  grid.classList.toggle("asking-in-secret", asking && secret);
  const heading = grid.querySelector("[data-all]");
  const who = grid.querySelector("[name='among[]']:not(:checked)") ? "some" : "all";
  const switches = [...grid.querySelectorAll(":is([name$=advantage], [name=visibility]):checked")];
  document.getElementById("switched-on")?.replaceChildren(switches.map(labelOf).join(" · "));
  if (heading) heading.textContent = heading.dataset[secret ? `${who}Secret` : who];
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

// Asking would tell the player, so a secret roll is always rolled at once.
shapes.set("#grid", ({ among, characters, ...command }) => {
  const secret = command.visibility === "secret";
  if (!characters) return secret ? { ...command, type: "roll" } : command;
  const { dice: _onlyOneThrow, ...shared } = command;
  const ticked = characters.filter((id) => among.includes(id));
  if (!ticked.length) throw new Refusal({ code: "bad_value", message: say("nobodyTicked") });
  if (!secret) return { ...shared, characters: ticked };
  return ticked.map((character) => ({ ...shared, type: "roll", character }));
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
  if (document.getElementById("switched-on")) swap(location.pathname);
  cardToShow = `${kind === "roll" ? "result" : "request"}-${id}`;
  showCard();
};
whenSettled(showCard);
