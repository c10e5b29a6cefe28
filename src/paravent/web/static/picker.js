// Finding one NPC among many.
//
//   data-picker  holds a search field, and the items that it narrows
//   data-name    on an item: the words that find it
//   data-far     on an item: only a search shows it, unless it is ticked
import { folded, whenSettled } from "./page.js";

whenSettled(() => {
  for (const picker of document.querySelectorAll("[data-picker]")) {
    const asked = folded(picker.querySelector("[type=search]")?.value ?? "").trim();
    for (const item of picker.querySelectorAll("[data-name]")) {
      const wanted = asked ? folded(item.dataset.name).includes(asked) : !("far" in item.dataset);
      item.hidden = !wanted && !item.querySelector(":checked");
    }
  }
});

// Enter would send the form around the search.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-picker] [type=search]")) event.preventDefault();
});
