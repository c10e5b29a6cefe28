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

// Fields with the same `data-one` exclude each other, and can all be off, unlike radios.
document.addEventListener("input", ({ target }) => {
  const rivals = target.dataset.one ? target.form.querySelectorAll(`[data-one="${target.dataset.one}"]`) : [];
  for (const other of rivals) {
    if (other === target || !(target.type === "checkbox" ? target.checked : target.value)) continue;
    if (other.type === "checkbox") other.checked = false;
    else other.value = "";
  }
  settled();
});
