// Keeping weaknesses, in a form with `data-keeping`: a button names the one that takes the
// experience, which the command lists first.

import { shapes } from "./commands.js";
import { whenSettled } from "./page.js";

shapes.set("[data-keeping]", ({ first, weaknesses, ...command }) => ({
  ...command,
  weaknesses: [first, ...weaknesses.filter((id) => id !== first)],
}));

whenSettled(() => {
  for (const button of document.querySelectorAll("[data-keeping] [name=first]")) {
    button.hidden = !button.form.querySelector(`[value="${button.value}"]:checked`);
  }
});
