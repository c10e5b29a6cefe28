// Files: sheets, which are previewed before anything is stored, and archives.

import { THEN } from "./commands.js";
import { forget } from "./drafts.js";
import { tableId } from "./page.js";
import { attempt, request } from "./requests.js";

async function sendSheets(form, button) {
  const [file] = form.elements.file.files;
  const [body, query] = [file ?? form.elements.pasted.value, new URLSearchParams({ name: file?.name ?? "" })];
  const preview = document.getElementById("preview");
  if (button.value === "preview") {
    preview.replaceChildren();
    preview.innerHTML = await request("POST", `/t/${tableId}/sheets/preview?${query}`, body);
    preview.scrollIntoView({ block: "nearest" });
  } else {
    await request("POST", `/api/v1/tables/${tableId}/sheets?${query}`, body);
    forget(form);
    location.assign(`/t/${tableId}`);
  }
}

async function sendArchive(form) {
  const name = form.elements.name.value.trim();
  const query = new URLSearchParams(name ? { name } : {});
  THEN.follow(JSON.parse(await request("POST", `/api/v1/archives?${query}`, form.elements.file.files[0])));
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-sheets], [data-archive]")) return;
  event.preventDefault();
  attempt(form, submitter, () => ("sheets" in form.dataset ? sendSheets : sendArchive)(form, submitter));
});

// What is imported is always what was previewed.
document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-sheets]")) return;
  document.getElementById("preview").replaceChildren();
  if (target.name === "pasted") target.form.elements.file.value = "";
  else target.form.querySelector("[value=preview]").click();
});
