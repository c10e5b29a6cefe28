// What is typed or chosen in a form with `data-draft` survives a reload, or a phone's sleep.

import { idOf, memory, settled, tableId, whenSettled } from "./page.js";

const restored = new WeakSet();

const keyOf = (form) => `draft ${tableId} ${idOf(form)}`;
const isChip = (field) => field.type === "checkbox" || field.type === "radio";
const nameOf = (field) => `${field.name} ${isChip(field) ? field.value : (field.dataset.key ?? "")}`;
const fieldsOf = (form) => form.querySelectorAll("textarea, input:not([type=hidden], [type=file])");

export function forget(form) {
  memory.set(keyOf(form), null);
}

/** Once a form is sent. One with `data-recall` can get its draft back: a bid may be called off. */
export function fileAway(form) {
  if (form.querySelector("[data-recall]")) memory.set(`${keyOf(form)} sent`, memory.get(keyOf(form)));
  forget(form);
}

function fill(form, draft) {
  for (const field of fieldsOf(form)) {
    if (nameOf(field) in draft) field[isChip(field) ? "checked" : "value"] = draft[nameOf(field)];
  }
}

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-recall]")?.form;
  if (!form) return;
  form.reset();
  memory.set(keyOf(form), memory.get(`${keyOf(form)} sent`));
  fill(form, memory.get(keyOf(form)) ?? {});
  settled();
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-draft]")) return;
  const draft = {};
  for (const field of fieldsOf(form)) {
    const [now, initial] = isChip(field)
      ? [field.checked, field.defaultChecked]
      : [field.value, field.defaultValue];
    if (now !== initial) draft[nameOf(field)] = now;
  }
  memory.set(keyOf(form), Object.keys(draft).length ? draft : null);
});

whenSettled(() => {
  for (const form of document.querySelectorAll("form[data-draft]")) {
    for (const button of form.querySelectorAll("[data-recall]")) button.hidden = !memory.get(`${keyOf(form)} sent`);
    if (!restored.has(form)) fill(form, memory.get(keyOf(form)) ?? {});
    restored.add(form);
  }
});
