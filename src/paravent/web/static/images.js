// Sending an image to the table, which keeps it for the game master until it is shown.
//
//   data-image  on a file field: the id of the character whose portrait it is. With none, the
//               image goes into the form's text, and its `.thumbnails` shows it
import { send } from "./outbox.js";
import { tableId, whenSettled } from "./page.js";
import { attempt, request } from "./requests.js";

const IMAGES = `/api/v1/tables/${tableId}/images`;

function write(field, id) {
  const at = field.selectionEnd || field.value.length;
  field.setRangeText(`${at ? "\n\n" : ""}![](image:${id})\n`, at, at, "end");
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

document.addEventListener("change", ({ target: chooser }) => {
  const [file] = chooser.matches("[data-image]") ? chooser.files : [];
  if (!file) return;
  chooser.value = "";
  const character = chooser.dataset.image;
  attempt(chooser.form, chooser, async () => {
    const { id } = JSON.parse(await request("POST", IMAGES, file));
    if (character) send(chooser, chooser, { type: "edit_character", character, portrait: id });
    else write(chooser.form.elements.text, id);
  });
});

whenSettled(() => {
  for (const strip of document.querySelectorAll(".thumbnails")) {
    const named = strip.closest("form").elements.text.value.matchAll(/\]\(image:(\w{24})\)/g);
    const addresses = [...named].map(([, id]) => `${IMAGES}/${id}`);
    if (addresses.join() === [...strip.children].map((each) => each.getAttribute("src")).join()) continue;
    strip.replaceChildren(...addresses.map((src) => Object.assign(new Image(), { src, alt: "" })));
  }
});
