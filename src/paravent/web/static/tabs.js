// The game master's tabs on a phone, and the way to what waits out of view.
//
//   data-show-waiting  on a button: scrolls to the next card that waits. So does the current tab.

import { whenSettled } from "./page.js";

const root = document.documentElement;
const chosen = () => document.querySelector("[name=tab]:checked");

function showWaiting() {
  const cards = [...document.querySelectorAll(".stage-column .call")];
  const below = cards.find((card) => card.getBoundingClientRect().bottom > innerHeight - 48);
  (below ?? cards[0])?.scrollIntoView({ block: "nearest" });
}

// An address that names a page or a card is about that tab.
if (location.search) document.querySelector("[name=tab][value=stage]").checked = true;

whenSettled(() => {
  const tab = chosen()?.value;
  if (!tab || tab === root.dataset.tab) return;
  if (root.dataset.tab) scrollTo({ top: 0 });
  root.dataset.tab = tab;
});

document.addEventListener("click", ({ target }) => {
  const stage = document.querySelector("[name=tab][value=stage]");
  if (!stage) return;
  // What a link opens is in that tab.
  if (target.closest("a[data-swap]")) stage.checked = true;
  const again = target === stage && root.dataset.tab === "stage";
  if (again || target.closest("[data-show-waiting]")) showWaiting();
});
