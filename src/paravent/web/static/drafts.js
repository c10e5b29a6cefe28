// What is typed or chosen in a form survives a reload, and belongs to one act and one target.
//
// Every form with an id and no `method` has a draft. It is kept under what the form is about: its
// id, its hidden fields, and the chips that the server ticked. When an update changes one of those
// (a call, a duel, a returned bid), the form starts afresh, and its draft waits until the form is
// about the same thing again. So name an action or a target in a hidden field, and that is all.
//
//   data-draft="name"  on a form: stands for its id. Forms with one name and the same hidden
//                      fields share a draft. Put here what a draft is about but is not to be sent
//   data-preset        on a chip whose tick the server only suggests, such as the scene's foe. The
//                      form is not about it, and a draft, once begun, keeps it as its user saw it
//   data-stays         on a chip, such as Secret: it keeps its tick once the form has been sent
//   data-set-aside     in a form: shown only while its previous draft waits
//   data-says-all      on a <details>: its summary tells what it holds. Any other fold opens when
//                      a draft comes back into it and, closed, lists what it would send
//
// A script that changes a field for the user dispatches a bubbling "input" event on it.

import {
  fieldsOf, givenOf, initialOf, isChip, isEdited, labelOf, nameOf, setState, stateOf,
} from "./fields.js";
import { idOf, isHiding, local, memory, scope, settled, whenSettled } from "./page.js";

const DRAFTED = "form[id]:not([method])";
const FOLD = "details:not([data-says-all])";

// By key, then by field: its `value`, and what it `was` at the table when the edit began.
const drafts = new Map();
const keys = new WeakMap(); // the key of the draft that a form, or a field, now shows
const setAside = new WeakMap();

const isPreset = (field) => "preset" in field.dataset;

export function keyOf(form) {
  // In a form that saves itself the ticks are what is edited, not what it is about.
  const chips = "auto" in form.dataset ? [] : fieldsOf(form).filter(isChip);
  const given = givenOf(form).map((field) => field.value);
  const ticked = chips.filter((chip) => initialOf(chip) && !isPreset(chip)).map(nameOf);
  // Whatever was typed may be a secret: its draft waits until the secrets are shown again.
  const whose = isHiding() ? `${scope} hiding` : scope;
  return ["draft", whose, form.dataset.draft || idOf(form), ...given, ...ticked].join(" ");
}

export function formsWith(key) {
  return [...document.querySelectorAll(DRAFTED)].filter((form) => keys.get(form) === key);
}

function draftAt(key) {
  if (!drafts.has(key)) drafts.set(key, memory.get(key) ?? {});
  return drafts.get(key);
}

function keep(key, draft) {
  drafts.set(key, draft);
  memory.set(key, Object.keys(draft).length ? draft : null);
}

/** What the table held when this field's edit began. */
export const wasOf = (field) => draftAt(keyOf(field.form))[nameOf(field)]?.was ?? initialOf(field);

/** A form's edits as they stand, each with what it `was`. */
function editsOf(form, was = initialOf) {
  const entry = (field) => [nameOf(field), { value: stateOf(field), was: was(field) }];
  const fields = fieldsOf(form);
  if (!fields.some(isEdited)) return {};
  return Object.fromEntries(fields.filter((each) => isEdited(each) || isPreset(each)).map(entry));
}

/** The edits that leave the form once the table has them. */
export function sentEditsOf(form) {
  const edits = editsOf(form);
  for (const field of form.querySelectorAll("[data-stays]")) delete edits[nameOf(field)];
  return edits;
}

export function remember(form, was = wasOf) {
  const [key, draft] = [keyOf(form), editsOf(form, was)];
  keep(key, draft);
  for (const field of formsWith(key).flatMap(fieldsOf)) {
    setState(field, draft[nameOf(field)]?.value ?? initialOf(field));
  }
}

export function forget(form) {
  keep(keyOf(form), {});
}

/** Clears the edits that went through, and no later one. `saved` ones are now the table's. */
export function clearSent(key, edits, saved) {
  for (const field of formsWith(key).flatMap(fieldsOf)) {
    const sent = edits[nameOf(field)];
    if (!sent) continue;
    // The answer can come before the update that shows it.
    if (saved && initialOf(field) === sent.was) {
      field[isChip(field) ? "defaultChecked" : "defaultValue"] = sent.value;
    }
    if (stateOf(field) === sent.value) setState(field, initialOf(field));
  }
  const draft = draftAt(key);
  for (const [name, { value }] of Object.entries(edits)) {
    if (draft[name]?.value === value) delete draft[name];
    else if (draft[name] && saved) draft[name].was = value;
  }
  keep(key, draft);
}

const isUnfolded = (form) => !form.closest("details:not([open])");

export function unfold(element) {
  for (let fold = element.closest(FOLD); fold; fold = fold.parentElement.closest(FOLD)) {
    fold.open = true;
  }
}

function startAfresh(form) {
  setAside.set(form, keys.get(form));
  form.reset();
  for (const note of form.querySelectorAll(".refusal")) note.remove();
  // Or the rest of a sentence would be typed into another act.
  if (form.contains(document.activeElement)) document.activeElement.blur();
}

function restore(form) {
  const [before, key] = [keys.get(form), keyOf(form)];
  if (before && before !== key) startAfresh(form);
  keys.set(form, key);
  const draft = draftAt(key);
  const begun = fieldsOf(form).some((field) => isPreset(field) && nameOf(field) in draft);
  for (const field of fieldsOf(form)) {
    const edit = draft[nameOf(field)];
    if (isPreset(field)) {
      setState(field, begun ? Boolean(edit?.value) : initialOf(field));
    } else if (edit?.value === initialOf(field)) {
      delete draft[nameOf(field)];
      keep(key, draft);
    } else if (edit && keys.get(field) !== key) {
      setState(field, edit.value);
      if (!formsWith(key).some((twin) => twin !== form && isUnfolded(twin))) unfold(field);
    }
    keys.set(field, key);
  }
  for (const note of form.querySelectorAll("[data-set-aside]")) {
    note.hidden = !(setAside.has(form) && Object.keys(draftAt(setAside.get(form))).length);
  }
  // After Back, a browser would fill the form by itself, whatever it is now about.
  form.setAttribute("autocomplete", "off");
}

export function summariseFolds(forms) {
  for (const fold of forms(DRAFTED).flatMap((form) => [...form.querySelectorAll(FOLD)])) {
    const held = fieldsOf(fold).filter((f) => isEdited(f) && stateOf(f) && !f.disabled);
    const words = held.map((field) => (isChip(field) ? labelOf(field) : field.value)).join(" · ");
    const summary = fold.querySelector("summary");
    summary.querySelector(".folded")?.remove();
    if (words) summary.append(local("b", "folded", words));
  }
}

whenSettled((forms) => forms(DRAFTED).forEach(restore));

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(DRAFTED)) return settled();
  remember(form);
  settled();
  remember(form); // the other scripts may have unticked what this choice rules out
});
