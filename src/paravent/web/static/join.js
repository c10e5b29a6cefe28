// The pages that an invitation opens: the list of characters, and the sheet of a new one.

import { shapes, withValue } from "./commands.js";
import { morphChildren } from "./morph.js";
import { settled, whenSettled } from "./page.js";

const PAUSE = 1500;
const HIGHEST_THEME = 99;

/** A guest has no seat yet, so no stream: the page asks for itself again. */
async function watch(main) {
  const isBusy = () => document.hidden || main.querySelector("[aria-busy]");
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    if (isBusy()) continue;
    const answer = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    const html = answer?.ok && (await answer.text().catch(() => null));
    if (isBusy()) continue;
    // The GM has agreed, or the invitation is over.
    if (answer?.type === "opaqueredirect" || answer?.status === 404) return location.reload();
    const fresh = html && new DOMParser().parseFromString(html, "text/html").getElementById("join");
    if (fresh) morphChildren(main, fresh);
  }
}

// The grid of themes. Each button is followed by a field, empty while the theme follows its group.

const fieldOf = (theme) => theme.nextElementSibling;
const inheritedBy = (theme) =>
  theme.matches(".whole") ? 0 : Number(fieldOf(theme.parentElement.firstElementChild).value);
const worthOf = (theme) => Number(fieldOf(theme).value || inheritedBy(theme));

let chosen = null;

function setTheme(theme, value) {
  chosen = theme;
  fieldOf(theme).value = value === inheritedBy(theme) ? "" : Math.min(value, HIGHEST_THEME);
  fieldOf(theme).dispatchEvent(new Event("input", { bubbles: true }));
  settled();
}

function showThemes(form) {
  for (const theme of form.querySelectorAll(".theme-key")) {
    const own = fieldOf(theme).value !== "";
    theme.querySelector("b").textContent = own || worthOf(theme) ? worthOf(theme) : "";
    theme.classList.toggle("own", own);
    theme.classList.toggle("chosen", theme === chosen);
  }
  const pad = form.querySelector("#pad");
  if (!chosen) return;
  pad.disabled = false;
  pad.firstElementChild.textContent = chosen.dataset.themeName;
  for (const key of pad.querySelectorAll("button")) {
    key.setAttribute("aria-pressed", Number(key.value) === worthOf(chosen));
  }
}

/** A blank line shows once the one above it is written, and its values once it is itself. */
function showLines(form) {
  const isBlank = (line) => line.matches(".written") && !line.querySelector("input").value.trim();
  for (const line of form.querySelectorAll(".written-lines .written")) {
    line.hidden = isBlank(line) && isBlank(line.previousElementSibling);
    line.classList.toggle("blank", isBlank(line));
  }
}

function sheetIn(form) {
  const sheet = { name: form.elements.name.value, notes: form.elements.notes.value };
  const write = (kind, name, value) => (sheet[kind] = { ...sheet[kind], [name]: Number(value) });
  for (const theme of form.querySelectorAll(".theme-key.own")) {
    write("themes", theme.dataset.themeName, worthOf(theme));
  }
  for (const line of form.querySelectorAll(".written")) {
    const { kind } = line.dataset;
    const typed = line.querySelector("input").value.trim();
    const [name, value] = withValue(typed, kind) ?? [typed, line.querySelector(":checked")?.value];
    if (name && value) write(kind, name, value);
  }
  return sheet;
}

function edit(form) {
  shapes.set("#proposal", () => ({ sheet: sheetIn(form) }));
  whenSettled(() => {
    showThemes(form);
    showLines(form);
  });
  form.addEventListener("click", ({ target }) => {
    const [theme, key] = [target.closest(".theme-key"), target.closest("#pad button")];
    if (theme) setTheme(theme, worthOf(theme) + 1);
    else if (key) setTheme(chosen, Number(key.value));
  });
}

const [list, proposal] = ["join", "proposal"].map((id) => document.getElementById(id));
if (list) watch(list);
if (proposal) edit(proposal);
