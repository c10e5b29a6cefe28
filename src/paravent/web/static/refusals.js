// Showing a refusal beside what caused it.

import { local } from "./page.js";

// The field that a refusal is most likely about.
const FIELDS = {
  wrong_dice: "[name=dice]",
  description_required: "[name=description]",
  duplicate_name: "[name=name], [name=text]",
  out_of_range: "[type=number], [name=text]",
  bad_value: "[name=name], [name=title], [name=text]",
};

export class Refusal extends Error {
  constructor({ code, message }, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export function clearRefusals() {
  for (const note of document.querySelectorAll(".refusal")) note.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
  }
}

export function showRefusal({ code, message }, form, control) {
  const note = local("p", "refusal", message);
  note.setAttribute("role", "alert");
  const likely = FIELDS[code] && form?.querySelector(FIELDS[code]);
  const field = control.matches("input, textarea") ? control : likely;
  const shown = field?.offsetParent ? field : null;
  shown?.setAttribute("aria-invalid", "true");
  const anchor = shown ?? control;
  if (!anchor.isConnected || anchor.closest(".top")) {
    note.classList.add("floating");
    document.body.append(note);
    setTimeout(() => note.remove(), 8000);
  } else if (anchor.closest("footer, li, .line")) {
    anchor.closest("footer, li, .line").append(note);
  } else {
    const group = anchor.closest(".row, .actions, .cells, .description");
    (group ?? anchor.closest(".field, .chip") ?? anchor).after(note);
  }
  note.scrollIntoView({ block: "nearest" });
}
