// An editor does not close over a change that the table does not hold.
//
//   data-editor  on an element: while its forms hold such a change, any link first saves it, and is
//                followed only if all of it went through. Otherwise the form says what is wrong
//   data-adds    on a form within it: once a name is typed, its line counts as a change

import { fieldsOf, isEdited } from "./fields.js";
import { isLate, isWaiting } from "./outbox.js";
import { whenSettled } from "./page.js";
import { save } from "./saving.js";

let postponed; // the link to follow once everything is saved

function holdsChange(form) {
  if ("adds" in form.dataset) return Boolean(form.elements.name.value.trim());
  return "auto" in form.dataset && fieldsOf(form).some(isEdited);
}

const formsToSave = () =>
  [...document.querySelectorAll("[data-editor] form")].filter((f) => holdsChange(f) || isWaiting(f));

function followIfSaved() {
  const forms = postponed ? formsToSave() : [];
  if (!postponed || (forms.some(isWaiting) && !isLate())) return;
  const link = postponed;
  postponed = null;
  if (forms.length) forms[0].scrollIntoView({ block: "center" });
  else link.click();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download])");
  const forms = link && !event.ctrlKey && !event.metaKey ? formsToSave() : [];
  if (!forms.length) return;
  event.preventDefault();
  event.stopPropagation();
  for (const form of forms) {
    if ("auto" in form.dataset) save(form);
    else if (!isWaiting(form)) form.querySelector("button").click();
  }
  postponed = link;
  followIfSaved();
}, { capture: true });

whenSettled(followIfSaved);
