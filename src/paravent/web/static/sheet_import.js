// Importing sheets. The server draws the preview again after each correction, and keeps nothing.
//
//   data-correct   on a button: JSON to add to the corrections
//   data-corrects  on a field: the kind of correction that its value is, for its `data-id`
//   data-line      on a button: a line of a sheet, which opens the choice of its kind

import { forget } from "./drafts.js";
import { morphChildren } from "./morph.js";
import { memory, scope, tableId } from "./page.js";
import { Refusal, attempt, request } from "./requests.js";

const REMEMBERED = `import ${scope}`; // the corrections of a pasted text outlive a reload
const TEXT_KINDS = ["notes", "secret_notes", ""];

let source = null; // what is previewed: { name, content, corrections }
let queue = Promise.resolve(); // one request at a time, so that the last correction is shown

const preview = () => document.getElementById("preview");
const importForm = () => document.getElementById("import-form");

function inTurn(control, work) {
  const next = () => (queue = queue.catch(() => {}).then(work));
  return attempt(importForm(), control, next);
}

function send(step, { name, content, corrections }) {
  const head = new Blob([JSON.stringify(corrections)]);
  const query = new URLSearchParams({ name, start: head.size });
  return request("POST", `/t/${tableId}/sheets/${step}?${query}`, new Blob([head, content]));
}

/** Corrections count only once they are on screen. */
async function show(corrections) {
  const asked = source;
  const fresh = document.createElement("div");
  fresh.innerHTML = await send("preview", { ...asked, corrections });
  if (source !== asked || !preview()) return;
  source.corrections = corrections;
  if (!source.name) memory.set(REMEMBERED, source);
  morphChildren(preview(), fresh);
}

function correct(control, change) {
  inTurn(control, async () => {
    if (!source) return;
    // Once rows and columns are swapped, the other corrections would be about other things.
    const corrections = "swapped" in change ? change : { ...source.corrections };
    for (const [kind, values] of "swapped" in change ? [] : Object.entries(change)) {
      corrections[kind] = { ...corrections[kind], ...values };
    }
    await show(corrections);
    if (document.activeElement === document.body) preview()?.focus({ preventScroll: true });
  });
}

function clear() {
  source = null;
  preview().replaceChildren();
}

async function chosen(form) {
  const [file] = form.elements.file.files;
  if (!file) {
    const [content, last] = [form.elements.pasted.value, memory.get(REMEMBERED)];
    return { name: "", content, corrections: last?.content === content ? last.corrections : {} };
  }
  try {
    return { name: file.name, content: await file.arrayBuffer(), corrections: {} };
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
    await show(source.corrections);
    preview()?.focus({ preventScroll: true });
    preview()?.scrollIntoView();
  });
}

function store(button) {
  inTurn(button, async () => {
    // A field whose correction was lost on the way is not what would be stored.
    for (const field of preview().querySelectorAll("[data-corrects]")) {
      const [kind, id] = [field.dataset.corrects, field.dataset.id];
      if (field.value === field.defaultValue) continue;
      source.corrections[kind] = { ...source.corrections[kind], [id]: field.value.trim() };
    }
    await send("import", source);
    forget(importForm());
    memory.set(REMEMBERED, null);
    location.assign(`/t/${tableId}`);
  });
}

function toggleMover(line) {
  const opened = preview().querySelector("[aria-expanded=true]");
  opened?.setAttribute("aria-expanded", "false");
  preview().querySelector(".mover")?.remove();
  if (opened === line) return;
  const mover = document.getElementById("preview-mover").content.firstElementChild.cloneNode(true);
  for (const choice of mover.querySelectorAll("button")) {
    const kind = choice.dataset.toKind;
    const possible = "scored" in line.dataset || TEXT_KINDS.includes(kind);
    choice.hidden = kind === line.dataset.kind || !possible;
    choice.dataset.correct = JSON.stringify({ kinds: { [line.dataset.line]: kind || null } });
  }
  line.setAttribute("aria-expanded", "true");
  line.after(mover);
  mover.scrollIntoView({ block: "nearest" });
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
  else if (button?.dataset.line) toggleMover(button);
  else if (button) store(button);
});

document.addEventListener("change", ({ target }) => {
  const { corrects, id } = target.dataset;
  if (corrects) correct(target, { [corrects]: { [id]: target.value.trim() } });
});

// What is imported is always what was previewed.
document.addEventListener("input", ({ target }) => {
  if (!target.form || target.form !== importForm()) return;
  clear();
  if (target.name === "pasted") target.form.elements.file.value = "";
  else if (target.files.length) start(target.form);
});
