// Importing a text or a file. The server draws the preview again after each correction, and keeps
// nothing. Corrections go by the file's own words, so they hold for its next version too.
//
//   data-sheets    on the form: the address under which it is previewed and imported
//   data-correct   on a button: JSON to add to the corrections
//   data-corrects  on a field: the kind of correction that its value is, for its `data-id`
import { forget } from "./drafts.js";
import { morphChildren } from "./morph.js";
import { memory } from "./page.js";
import { pasteWithHeadings } from "./pasting.js";
import { Refusal, attempt, request } from "./requests.js";

let source = null; // what is previewed: { name, content }
let queue = Promise.resolve(); // one request at a time, so that the last correction is shown

const preview = () => document.getElementById("preview");
const importForm = () => document.getElementById("import-form");
const remembered = () => `corrections ${importForm().dataset.sheets}`;
let corrections;

function inTurn(control, work) {
  const next = () => (queue = queue.catch(() => {}).then(work));
  return attempt(importForm(), control, next);
}

function send(step, { name, content }, asked) {
  const head = new Blob([JSON.stringify(asked)]);
  const query = new URLSearchParams({ name, start: head.size });
  return request("POST", `${importForm().dataset.sheets}/${step}?${query}`, new Blob([head, content]));
}

/** Corrections count only once they are on screen. */
async function show(asked) {
  const shown = source;
  const fresh = document.createElement("div");
  fresh.innerHTML = await send("preview", shown, asked);
  if (source !== shown || !preview()) return;
  memory.set(remembered(), (corrections = asked));
  morphChildren(preview(), fresh);
  for (const choice of preview().querySelectorAll("select")) {
    choice.value = choice.querySelector("[selected]")?.value;
  }
}

function added(before, change) {
  const after = { ...before };
  for (const [kind, values] of Object.entries(change)) {
    after[kind] = typeof values === "object" ? { ...after[kind], ...values } : values;
  }
  return after;
}

function correctionIn(field) {
  const value = field.matches("select") ? field.value || null : field.value.trim();
  return { [field.dataset.corrects]: { [field.dataset.id]: value } };
}

function correct(control, change) {
  inTurn(control, async () => {
    if (!source) return;
    await show(added(corrections, change));
    if (document.activeElement === document.body) preview()?.focus({ preventScroll: true });
  });
}

function clear() {
  source = null;
  preview().replaceChildren();
}

async function chosen(form) {
  const [file] = form.elements.file.files;
  if (!file) return { name: "", content: form.elements.pasted.value };
  try {
    return { name: file.name, content: await file.arrayBuffer() };
  } catch {
    // A browser will not read a file that was saved after it was chosen.
    form.elements.file.value = "";
    form.elements.file.click();
    throw new Refusal({ code: "file_changed", message: form.dataset.changed });
  }
}

function start(form) {
  inTurn(form.querySelector("[value=preview]"), async () => {
    clear();
    source = await chosen(form);
    await show(corrections ?? memory.get(remembered()) ?? {});
    preview()?.focus({ preventScroll: true });
    preview()?.scrollIntoView();
  });
}

function store(button) {
  inTurn(button, async () => {
    // A field whose correction was lost on the way is not what would be stored.
    const isEdited = (field) => field.value !== (field.defaultValue ?? field.querySelector("[selected]")?.value);
    const unsent = [...preview().querySelectorAll("[data-corrects]")].filter(isEdited);
    const answer = await send("import", source, unsent.map(correctionIn).reduce(added, corrections));
    forget(importForm());
    memory.set(remembered(), null);
    location.assign(JSON.parse(answer).path);
  });
}

document.addEventListener("submit", (event) => {
  if (event.target !== importForm()) return;
  event.preventDefault();
  start(event.target);
});

document.addEventListener("click", ({ target }) => {
  // Or choosing the same file again, once corrected, would go unnoticed.
  if (target.matches("#import-form [type=file]")) target.value = "";
  const button = target.closest("#preview button");
  if (button?.dataset.correct) correct(button, JSON.parse(button.dataset.correct));
  else if (button?.matches("[data-import]")) store(button);
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.corrects) correct(target, correctionIn(target));
});

document.addEventListener("paste", (event) => {
  if (event.target.matches?.("#import-form textarea")) pasteWithHeadings(event);
});

// What is imported is always what was previewed.
document.addEventListener("input", ({ target }) => {
  if (!target.form || target.form !== importForm()) return;
  clear();
  if (target.name === "pasted") target.form.elements.file.value = "";
  else if (target.files.length) start(target.form);
});

// A file may be dropped anywhere on the page.
document.addEventListener("dragover", (event) => {
  if (importForm() && event.dataTransfer.types.includes("Files")) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  if (!importForm() || !event.dataTransfer.files.length) return;
  event.preventDefault();
  importForm().elements.file.files = event.dataTransfer.files;
  start(importForm());
});

// A file may have been chosen before this script had loaded, or kept by Back.
if (importForm()?.elements.file.files.length) start(importForm());
