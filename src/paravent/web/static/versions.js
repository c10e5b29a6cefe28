// The earlier versions of a text: see templates/parts/versions.html.
//
// Bringing one back is an edit like any other, so the text that it replaces becomes a version too.

import { here } from "./page.js";
import { attempt, request } from "./requests.js";

async function append(fold, start) {
  const query = start ? `?start=${start}` : "";
  const html = await request("GET", `${here}/versions/${fold.dataset.versions}${query}`);
  const list = fold.querySelector("[data-local-content]");
  if (start) list.querySelector("[data-older]").remove();
  else list.replaceChildren();
  list.insertAdjacentHTML("beforeend", html);
  const style = { dateStyle: "long", timeStyle: "short" };
  for (const time of list.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

function bringBack(fold, text) {
  const field = fold.closest("form").elements[fold.dataset.field];
  // Words that the table never got are in no version, so they stay, below the text brought back.
  const unsaved = field.value !== field.defaultValue && field.value.trim();
  field.value = unsaved ? `${text}\n\n${field.value}` : text;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  fold.open = false;
  field.focus();
}

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("[data-versions]");
  const control = fold && target.closest("summary, button");
  if (!control) return;
  if ("bringBack" in control.dataset) bringBack(fold, control.previousElementSibling.textContent);
  else if (control.dataset.older || !fold.open) {
    attempt(null, control, () => append(fold, control.dataset.older));
  }
});
