// A bid folds as it is made: what is ticked stays in view, and the rest gets out of the way.
//
// In a form with `data-bid`:
//   .themes              the grid. Once a theme is ticked, only the ticked ones show
//   data-second          a button that reopens the grid for the secondary theme, or gives that up
//   data-behind="name"   hidden until it is ticked, or until the button with that `data-reveal` is
//   data-name, data-far  on one of those: as in picker.js, for the form's search field

import { folded, settled } from "./page.js";

const revealed = new WeakMap(); // by form: the name that its user asked for, or "second"

export function fold(form) {
  const asked = revealed.get(form);
  const sought = folded(form.querySelector("[type=search]")?.value ?? "").trim();
  for (const each of form.querySelectorAll("[data-behind]")) {
    const { behind, name, far } = each.dataset;
    const isFound = () => (name && sought ? folded(name).includes(sought) : far === undefined);
    const hidden = !(behind === asked && isFound()) && !each.querySelector(":checked");
    if (each.hidden !== hidden) each.hidden = hidden;
  }
  for (const each of form.querySelectorAll("[data-reveal]")) {
    each.hidden = each.dataset.reveal === asked;
  }
  const grid = form.querySelector(".themes");
  if (!grid) return;
  const [main, second] = ["theme", "secondary_theme"].map((name) =>
    grid.querySelector(`[name=${name}]:checked`));
  grid.dataset.step = !main ? "main" : asked === "second" ? "second" : "done";
  for (const tile of grid.querySelectorAll(".theme")) {
    tile.classList.toggle("is-main", tile.contains(main));
    tile.classList.toggle("is-second", tile.contains(second));
  }
  const button = grid.querySelector(".second");
  if (!button) return;
  button.hidden = grid.dataset.step !== "done" || Boolean(second);
  button.disabled = !grid.querySelector("[name=secondary_theme]:enabled");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-reveal], [data-second]");
  if (!button) return;
  const { form, dataset } = button;
  const name = dataset.reveal ?? "second";
  revealed.set(form, revealed.get(form) === name ? null : name);
  settled();
  // The button has gone: the keyboard goes on from what took its place.
  const next = [...button.closest("fieldset").querySelectorAll(
    dataset.reveal ? "[data-behind] input" : "[name=secondary_theme]:enabled, .second",
  )].find((each) => each.offsetParent);
  next?.focus({ preventScroll: true });
  button.closest("fieldset").scrollIntoView({ block: "nearest" });
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-bid] :is(.themes, .targets) [type=checkbox]")) return;
  revealed.delete(target.form);
  settled();
  const grid = target.closest(".themes");
  if (!grid) return;
  const next = grid.dataset.step === "done" ? target.form.querySelector(".bonuses") : grid;
  next.scrollIntoView({ block: "nearest" });
});
