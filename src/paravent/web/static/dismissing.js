// A card that has been read can be put away, and stays away after a reload.
//
//   data-dismissible  on a card with an id
//   data-dismiss      on the button in it that puts it away
import { memory, scope, settled, whenSettled } from "./page.js";

const READ = `read results ${scope}`; // several, since an undo brings an older one back
let read = memory.get(READ) ?? [];

export function dismiss(card) {
  if (!card || card.hidden) return;
  memory.set(READ, (read = [...read.slice(-19), card.id]));
  settled();
}

document.addEventListener("click", ({ target }) => {
  dismiss(target.closest("[data-dismiss]")?.closest("[data-dismissible]"));
});
whenSettled(() => {
  for (const card of document.querySelectorAll("[data-dismissible]")) card.hidden = read.includes(card.id);
});
