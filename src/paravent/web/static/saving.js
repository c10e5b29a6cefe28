// A field is saved, or visibly unsaved with a way to send it.
//
//   data-auto         on a form with an id: its hidden fields and those edited are sent when one is
//                     left, on Enter, and when the page is left. With "whole", all of them are
//   data-were="name"  on a field: the text that the edit began from is sent too, under that name,
//                     so that the table can refuse to write over someone else's
//
// An edit that the table does not hold gets a note with Save and Discard. If the field has changed
// at the table meanwhile, the note shows that text, and nothing is sent until the user chooses.
// The root has `data-unsaved` while such a note or a late command is on the page, and otherwise
// `data-typing` while any text is not at the table.

import { forget, remember, wasOf } from "./drafts.js";
import { commandOf, fieldsOf, givenOf, initialOf, isChip, isEdited } from "./fields.js";
import { isLate, isWaiting, send } from "./outbox.js";
import { button, local, say, settled, whenSettled } from "./page.js";
import { clearRefusals } from "./refusals.js";

const typing = new Set(); // forms edited since they were last sent
const due = new Set(); // forms to send as soon as their previous edit is answered

const editedIn = (form) => fieldsOf(form).filter(isEdited);

function conflictsIn(form) {
  const moved = (field) => !isChip(field) && wasOf(field).trim() !== initialOf(field).trim();
  return isWaiting(form) ? [] : editedIn(form).filter(moved);
}

function sendEdits(form) {
  const edited = editedIn(form);
  if (!edited.length || conflictsIn(form).length) return;
  if (!edited.every((field) => field.reportValidity())) return;
  const whole = form.dataset.auto === "whole";
  const command = commandOf(whole ? form.elements : [...givenOf(form), ...edited]);
  for (const field of edited) if (field.dataset.were) command[field.dataset.were] = initialOf(field);
  send(form, edited[0], command, { saves: true });
}

export function save(form) {
  typing.delete(form);
  due.add(form);
  settled();
}

function discard(form) {
  form.reset();
  forget(form);
  clearRefusals();
  settled();
}

function overrule(form) {
  remember(form, initialOf);
  save(form);
}

function keepBoth(field) {
  // What both began from is in their text already.
  const [was, mine] = [wasOf(field), field.value];
  const added = mine.startsWith(was) ? mine.slice(was.length) : mine;
  field.value = `${initialOf(field).trimEnd()}\n${added.trim()}`;
  overrule(field.form);
}

function noteFor(form, conflicts) {
  const drop = button("discard", () => discard(form));
  if (!conflicts.length) {
    return [local("p", "", say("unsaved")), button("save", () => save(form)), drop];
  }
  const text = conflicts.find((field) => field.matches("textarea"));
  return [
    local("p", "", say("conflict")),
    ...conflicts.map((field) => local("blockquote", "", initialOf(field))),
    ...(text ? [button("keepBoth", () => keepBoth(text))] : []),
    button("keepMine", () => overrule(form)),
    drop,
  ];
}

function showState(form) {
  for (const field of fieldsOf(form)) field.toggleAttribute("data-unsaved", isEdited(field));
  const conflicts = conflictsIn(form);
  const stranded = editedIn(form).length && !typing.has(form) && !isWaiting(form);
  const state = stranded || conflicts.length ? JSON.stringify(conflicts.map(initialOf)) : undefined;
  const old = form.querySelector(".unsaved");
  if (old?.dataset.state === state) return;
  old?.remove();
  if (!state) return;
  const note = local("div", "unsaved", ...noteFor(form, conflicts));
  note.dataset.state = state;
  note.setAttribute("role", "alert");
  form.append(note);
}

function isUnsaved(form) {
  return editedIn(form).some((field) => "auto" in form.dataset || !isChip(field));
}

whenSettled(() => {
  for (const form of due) if (!isWaiting(form) && due.delete(form)) sendEdits(form);
  document.querySelectorAll("form[data-auto]").forEach(showState);
  const [root, unsaved] = [document.documentElement, isLate() || Boolean(document.querySelector(".unsaved"))];
  root.toggleAttribute("data-unsaved", unsaved);
  root.toggleAttribute("data-typing", !unsaved && [...document.forms].some(isUnsaved));
});

function onField(type, listener) {
  const inAutoForm = (event) => {
    if (event.target.matches?.("[data-auto] :is(input, textarea)")) listener(event.target, event);
  };
  document.addEventListener(type, inAutoForm, { capture: true });
}

onField("input", ({ form }) => typing.add(form));
onField("change", ({ form }) => typing.has(form) && save(form));
// Later, because an update that removes the field also takes its focus, in the middle of its work.
onField("focusout", ({ form }) => setTimeout(() => typing.has(form) && !isTypedIn(form) && save(form)));
onField("keydown", (field, { key }) => key === "Enter" && field.matches("input") && save(field.form));

function isTypedIn(form) {
  return fieldsOf(form).includes(document.activeElement);
}

// A phone that puts a page to sleep may never wake it, nor send "pagehide".
document.addEventListener("visibilitychange", () => document.hidden && typing.forEach(save));
addEventListener("pagehide", () => typing.forEach(save));
