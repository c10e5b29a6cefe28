// Warns before a text gives away the name of an NPC who is hidden or masked.
//
//   data-public  on a field or a passage that the players will read
import { fill, folded, local, whenSettled } from "./page.js";

const spaced = (text) => ` ${folded(text).replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

whenSettled(() => {
  const secrets = document.getElementById("secret-names");
  for (const source of secrets ? document.querySelectorAll("[data-public]") : []) {
    const text = source.value ?? source.textContent;
    const said = text && spaced(text);
    const name = said && JSON.parse(secrets.value).find((each) => said.includes(spaced(each)));
    const words = name ? fill(secrets.dataset.warning, name) : undefined;
    const anchor = source.closest(".row") ?? source.closest(".field") ?? source;
    const old = anchor.nextElementSibling?.matches(".giveaway") ? anchor.nextElementSibling : null;
    if (old?.textContent === words) continue;
    old?.remove();
    if (words) anchor.after(Object.assign(local("p", "warning giveaway", words), { role: "alert" }));
  }
});
