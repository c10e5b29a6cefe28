// Ardeur: the footer of a bid, and why a chip is unavailable. The server still decides.

import { shapes } from "./commands.js";
import { whenSettled } from "./page.js";

const fill = (template, ...values) => template.replace(/%s/g, () => String(values.shift()).replace("-", "−"));
const total = (chips, key) => chips.reduce((sum, chip) => sum + Number(chip.dataset[key]), 0);

function whyNot(chip, form, chosen, left) {
  const words = form.dataset;
  if (chip.name === "theme") return words.theme && chip.value !== words.theme ? words.notNamed : "";
  if (chip.name === "secondary_theme" && chosen.some((c) => c.name === "theme" && c.value === chip.value)) {
    return words.isMain;
  }
  const replaced = chosen.filter((other) => chip.dataset.one && other.dataset.one === chip.dataset.one);
  const short = !chip.checked && Number(chip.dataset.cost) > Math.max(left + total(replaced, "cost"), 0);
  return short ? words.noArdeur : "";
}

function addUp(form) {
  const foe = form.querySelector("[name=against]:checked")?.value;
  for (const group of form.querySelectorAll("[data-foe]")) {
    group.hidden = group.dataset.foe !== foe;
    if (group.hidden) for (const chip of group.elements) chip.checked = false;
  }
  const main = form.querySelector("[name=theme]:checked")?.value;
  for (const chip of form.querySelectorAll("[name=secondary_theme]")) chip.checked &&= chip.value !== main;

  const chips = [...form.querySelectorAll("[data-value]")];
  const chosen = chips.filter((chip) => chip.checked);
  const [score, cost] = [total(chosen, "value"), total(chosen, "cost")];
  const left = form.dataset.available - cost;
  for (const chip of chips) {
    const why = whyNot(chip, form, chosen, left);
    chip.disabled = Boolean(why);
    chip.labels[0].querySelector("small").textContent = why;
  }

  const number = form.querySelector("[name=difficulty]:checked")?.value || form.elements.opposition?.value;
  const target = form.dataset.target || number;
  const sum = document.createElement("b");
  sum.textContent = fill(form.dataset.footer, score, cost, left).replace(/([^·]) /g, "$1\u00a0"); // breaks only after a dot
  const verdict = !target ? "" : score < target ? fill(form.dataset.missing, target - score) : form.dataset.enough;
  form.querySelector("output").replaceChildren(sum, verdict);
  for (const button of form.querySelectorAll("[data-needs-a-choice]")) {
    button.disabled = !(chosen.length || foe || form.elements.description.value);
  }
  for (const button of form.querySelectorAll("[data-with-number]")) button.hidden = !number;
  for (const button of form.querySelectorAll("[data-without-number]")) button.hidden = Boolean(number);
}

whenSettled(() => document.querySelectorAll("form[data-bid]").forEach(addUp));

shapes.set("[data-bid]", (fields, button) => {
  const { character, action, against, difficulty, opposition, hidden, secret, ...bid } = fields;
  const opening = { character, against, difficulty, opposition, secret };
  return {
    bid: { type: "bid", character, action, ...bid },
    open: { type: "open_action", ...opening, hidden, bid },
    call: { type: "open_action", ...opening, hidden, theme: bid.theme },
    act: { type: "act", ...opening, bid },
  }[button.value];
});
