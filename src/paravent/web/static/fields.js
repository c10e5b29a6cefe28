// Reading a form: what its fields hold, and the JSON that they make.
//
//   name="x[]"       adds to a list
//   data-key="k"     adds to an object, under that key
//   data-number      the value is a number, as that of any type="number" is
//   data-dice        the value is a list of faces: "5 1", "5,1" or "51"
//   data-list        the value is a list of names, with commas
//   data-keep-empty  sent even when empty or unticked; any other such field is left out
//   data-empty="0"   the number that an empty field stands for
//   data-for="x"     tells apart, in a draft, fields of one name and one value
//   data-true        on a hidden field: the value is true
//   data-one="g"     fields of one group exclude each other and, unlike radios, can all be off

import { say } from "./page.js";
import { Refusal } from "./refusals.js";

export const isChip = (field) => field.type === "checkbox" || field.type === "radio";
export const stateOf = (field) => (isChip(field) ? field.checked : field.value);
export const initialOf = (field) => (isChip(field) ? field.defaultChecked : field.defaultValue);
export const isEdited = (field) => stateOf(field) !== initialOf(field);

export function setState(field, state) {
  // Setting a field to the text that it holds would move its caret.
  if (stateOf(field) !== state) field[isChip(field) ? "checked" : "value"] = state;
}

/** Tells a field from the others of its form, on any page. */
export function nameOf(field) {
  const { dataset } = field;
  return `${field.name} ${dataset.key ?? (isChip(field) ? field.value : "")}${dataset.for ?? ""}`;
}

export function labelOf(control) {
  const named = control.labels?.[0]?.querySelector("span") ?? control.labels?.[0] ?? control;
  return (control.getAttribute("aria-label") ?? named.textContent).trim().replace(/\s+/g, " ");
}

/** The fields that a user fills in, but for files, passwords and searches, which are never kept. */
export function fieldsOf(form) {
  const typed = "textarea, input:not([type=hidden], [type=file], [type=password], [type=search])";
  return [...form.querySelectorAll(typed)];
}

export const givenOf = (form) => [...form.querySelectorAll("[type=hidden]")];

function facesIn(text) {
  const faces = text.replace(/[\s,;+./-]/g, "");
  if (!/^\d+$/.test(faces)) throw new Refusal({ code: "wrong_dice", message: say("notDice") });
  return [...faces].map(Number);
}

function valueOf(field) {
  const { type, value, dataset } = field;
  const keepEmpty = "keepEmpty" in dataset;
  if (type === "checkbox" && !field.hasAttribute("value")) {
    return field.checked || (keepEmpty ? false : undefined);
  }
  if (isChip(field) && !field.checked) return undefined;
  if ("true" in dataset) return true;
  if (!value && dataset.empty) return Number(dataset.empty);
  // Spaces satisfy `required`. Sent as they are, the table says that the name is empty.
  if (!value.trim()) return keepEmpty || field.required ? "" : undefined;
  if (type === "number" || "number" in dataset) return Number(value);
  if ("dice" in dataset) return facesIn(value);
  if ("list" in dataset) return value.split(",").filter((name) => name.trim());
  return value;
}

/** Throws a Refusal if a field cannot be read. */
export function commandOf(fields) {
  const command = {};
  for (const field of fields) {
    if (!field.matches("input[name], textarea[name]") || field.matches(":disabled")) continue;
    const [name, value] = [field.name.replace("[]", ""), valueOf(field)];
    if (field.name.endsWith("[]")) (command[name] ??= []).push(...(value ? [value] : []));
    else if (value === undefined) continue;
    else if (field.dataset.key) command[name] = { ...command[name], [field.dataset.key]: value };
    else command[name] = value;
  }
  return command;
}

function clearRivals({ target }) {
  if (!target.dataset.one || !stateOf(target)) return;
  for (const other of target.form.querySelectorAll(`[data-one="${target.dataset.one}"]`)) {
    if (other !== target) setState(other, isChip(other) ? false : "");
  }
}

document.addEventListener("input", clearRivals, { capture: true });
