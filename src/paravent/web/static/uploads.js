// Files, which the outbox cannot keep: an archive here, and sheets in their own module.

import "./sheet_import.js";
import { THEN } from "./commands.js";
import { attempt, request } from "./requests.js";

async function sendArchive(form) {
  const name = form.elements.name.value.trim();
  const query = new URLSearchParams(name ? { name } : {});
  const [file] = form.elements.file.files;
  THEN.follow(JSON.parse(await request("POST", `/api/v1/archives?${query}`, file)));
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-archive]")) return;
  event.preventDefault();
  attempt(form, submitter, () => sendArchive(form));
});
