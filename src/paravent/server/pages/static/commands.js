// Forms and buttons become requests to the API, the same that a bot would send.
//
//   data-send     on a button: JSON to send, over its form's fields if it submits or is data-with-form
//   data-to       "METHOD /path", if not the table's commands
//   data-auto     on a form: send each field when it changes, or with "whole" all of them
//   data-then     what to do once it has gone through: a key of THEN
//
// A field named `x[]` adds to a list, and one with data-key to an object. An empty field is left
// out unless it is data-keep-empty.

import { fileAway, forget } from "./drafts.js";
import { follow, stop, swap } from "./live.js";
import { settled, tableId } from "./page.js";
import { attempt, request } from "./requests.js";

const DOUBLE_TAP = 400;
let lastTap = {};
let saving = Promise.resolve(); // fields are saved one after the other, so that the last edit wins

/** For forms whose command is more than their fields: `(fields, button) => command`, by selector. */
export const shapes = new Map();

// On a sheet, "Érudition 3" means what it would on paper, unless a value was also typed.
shapes.set(".line.new", (command, button) => {
  const [, name, value] = command.name?.match(/^(.*\S)\s+[-+−]?(\d{1,2})\s*$/) ?? [];
  const field = button.form.elements.value;
  return name && field && field.value === field.defaultValue ? { ...command, name, value: Number(value) } : command;
});

export const THEN = {
  follow: (answer) => location.assign(answer.path),
  reload: () => location.reload(),
  home: () => location.assign("/"),
  sheet: (answer) => location.assign(`/t/${tableId}/sheets?character=${answer.edits[0].character_id}`),
  fold: (_answer, form) => form.closest("details").removeAttribute("open"),
  again: (_answer, form) => form.elements.name.focus(),
  top: () => scrollTo({ top: 0 }),
  result: () => setTimeout(() => document.querySelector(".spotlight")?.scrollIntoView({ block: "nearest" }), 150),
  unswap(answer, form) {
    const player = !document.querySelector(".frame.gm");
    const query = player ? `?character=${form.elements.character.value}` : "";
    swap(location.pathname + query, answer.kind === "action" ? THEN.result : THEN.top);
  },
  link(answer, form) {
    form.querySelector("output").textContent = form.dataset.origin + answer.path;
  },
};

function valueOf(field) {
  const { type, value, dataset } = field;
  if (type === "checkbox" && !field.hasAttribute("value")) {
    return field.checked || ("keepEmpty" in dataset ? false : undefined);
  }
  if ((type === "checkbox" || type === "radio") && !field.checked) return undefined;
  if (!value.trim()) return "keepEmpty" in dataset ? "" : undefined;
  if (type === "number" || "number" in dataset) return Number(value);
  if ("dice" in dataset) return [...value.replace(/[\s,;+.-]/g, "")].map((face) => Number(face) || 0);
  if ("list" in dataset) return value.split(",").filter((name) => name.trim());
  return value;
}

function fieldsOf(fields) {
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

async function send(source, command) {
  const [method, url] = (source.dataset.to ?? `POST /api/v1/tables/${tableId}/commands`).split(" ");
  const body = method === "DELETE" ? undefined : JSON.stringify(command);
  // Or the news that the seat is gone could reload this page, instead of letting it go home.
  const leaving = source.dataset.then === "home";
  if (leaving) stop();
  try {
    return JSON.parse((await request(method, url, body, !source.dataset.to)) || "null");
  } catch (refusal) {
    if (leaving) follow();
    throw refusal;
  }
}

function afterwards(source, answer) {
  const live = document.querySelector("[data-live]"); // or nothing would show what was done
  THEN[source.dataset.then ?? (live ? "" : "reload")]?.(answer, source);
}

function submit(form, button) {
  let command = { ...fieldsOf(form.elements), ...JSON.parse(button.dataset.send ?? "{}") };
  if (button.name) command[button.name] = button.value;
  for (const [selector, shape] of shapes) if (form.matches(selector)) command = shape(command, button);
  attempt(form, button, async () => {
    const answer = await send(form, command);
    form.reset();
    fileAway(form);
    settled();
    afterwards(form, answer);
  });
}

function save(form, field) {
  const whole = form.dataset.auto === "whole";
  if (!field.reportValidity()) return;
  const [before, sent] = [field.defaultValue, field.value];
  const command = fieldsOf(whole ? form.elements : [...form.querySelectorAll("[type=hidden]"), field]);
  return attempt(form, field, async () => {
    try {
      await send(form, command);
    } catch (refusal) {
      if (field.type === "checkbox") field.checked = field.defaultChecked;
      if (refusal.code !== "nothing_to_do") throw refusal;
    }
    // From now on the field follows the table again, whether or not the update is already here.
    if (field.type === "checkbox") field.defaultChecked = field.checked;
    else if (field.defaultValue === before) field.defaultValue = sent;
    else if (field.value === sent) field.value = field.defaultValue;
    forget(form);
  });
}

/** By the second tap the screen may have changed, and another button may be under the finger. */
function isSecondTap({ detail, pointerType, timeStamp, clientX: x, clientY: y }) {
  const near = Math.hypot(x - lastTap.x, y - lastTap.y) < 24;
  const soon = timeStamp - lastTap.timeStamp < DOUBLE_TAP;
  if (near && soon && (detail > 1 || pointerType === "touch")) return true;
  lastTap = { x, y, timeStamp };
  return false;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || !(button.dataset.send || button.type === "submit")) return;
  if (isSecondTap(event)) return event.preventDefault();
  if (button.type === "submit") return;
  if ("withForm" in button.dataset) return submit(button.form, button);
  attempt(null, button, async () => {
    afterwards(button, await send(button, JSON.parse(button.dataset.send)));
  });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[method], [data-sheets], [data-archive]")) return;
  event.preventDefault();
  if (event.submitter) submit(form, event.submitter);
});

document.addEventListener("change", ({ target }) => {
  const { form } = target;
  if (form?.matches("[data-auto]")) saving = saving.finally(() => save(form, target));
});
