// What the other modules share: the table's address, and word that the page has changed.

export const tableId = document.querySelector("[data-table]")?.dataset.table;

const listeners = [];

/** Run `listener` on the first page, after every update, and after every input. */
export function whenSettled(listener) {
  listeners.push(listener);
}

export function settled() {
  for (const listener of listeners) listener();
}

/** Storage can be full or forbidden, and the page must work all the same. */
export const memory = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`paravent ${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`paravent ${key}`);
      else localStorage.setItem(`paravent ${key}`, JSON.stringify(value));
    } catch {
      // Then nothing is remembered.
    }
  },
};

/** A form's id, which `form.id` is not once the form has a field named "id" or "action". */
export const idOf = (node) => node.getAttribute?.("id");

// Chips that share a word of `data-one` exclude each other, and can all be off, unlike radios.
document.addEventListener("input", ({ target }) => {
  for (const group of (target.checked && target.dataset.one?.split(" ")) || []) {
    for (const other of target.form.querySelectorAll(`[data-one~="${group}"]`)) {
      other.checked = other === target;
    }
  }
  settled();
});
