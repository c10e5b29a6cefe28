// Forms and buttons become requests to the API, the same that a bot would send.
//
// A form without `method` sends its fields (fields.js), with the name and value of the button
// pressed. It has a draft (drafts.js), and goes out exactly once (outbox.js).
//
//   data-send       on a button: JSON to send. A submit button adds it to its form's fields, and a
//                   type="button" sends it alone
//   data-with-form  on a type="button": adds its JSON to its form's fields all the same
//   data-to         on the form or the lone button: "METHOD /path", if not the table's commands.
//                   The route must honour Idempotency-Key, or be harmless to repeat
//   data-then       there too: what to do once it has gone through (afterwards.js)
//   data-auto       on a form: it saves itself (saving.js)

import { commandOf } from "./fields.js";
import { send } from "./outbox.js";
import { Refusal, clearRefusals, showRefusal } from "./refusals.js";

export { THEN } from "./afterwards.js";

/** For forms whose command is more than their fields: `(fields, button) => command`, by selector.
 *  The last shape to apply may give a list of commands. */
export const shapes = new Map();

/** A line may be typed as on paper: "épée +2", or "Érudition 3" where values have no sign.
 *  "Colt 45" is a name. Gives the name and the value, if it holds one. */
export function withValue(typed, kind) {
  const bare = /^(theme|attribute)/.test(kind);
  return typed.match(bare ? /^(.*\S)\s+\+?(\d)\s*$/ : /^(.*\S)\s+[-+−](\d\d?)\s*$/)?.slice(1);
}

shapes.set(".line.new", (command, { form }) => {
  const [name, value] = (form.elements.value && withValue(command.name, command.kind)) || [];
  return name ? { ...command, name, value: Number(value) } : command;
});

function submit(form, button) {
  try {
    let command = { ...commandOf(form.elements), ...JSON.parse(button.dataset.send ?? "{}") };
    if (button.name) command[button.name] = button.value;
    for (const [selector, shape] of shapes) {
      if (form.matches(selector)) command = shape(command, button);
    }
    for (const each of [command].flat()) send(form, button, each);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    clearRefusals();
    showRefusal(error, form, button);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button][data-send]");
  if (!button) return;
  if ("withForm" in button.dataset) submit(button.form, button);
  else send(button, button, JSON.parse(button.dataset.send));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[method], [data-sheets], [data-archive]")) return;
  event.preventDefault();
  if (event.submitter && !("auto" in form.dataset)) submit(form, event.submitter);
});
