// The host's part of the home page: restoring a backup, and quitting.

import { attempt, request } from "./requests.js";
import "./uploads.js";

const restore = document.getElementById("restore");
const quit = document.getElementById("quit");

restore?.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(restore, restore.querySelector("button"), async () => {
    const answer = await request("POST", "/server/restore", restore.elements.file.files[0]);
    location.assign(JSON.parse(answer).path);
  });
});

quit?.addEventListener("click", () => {
  attempt(null, quit, async () => {
    await request("POST", "/server/quit");
    document.querySelector(".colophon").remove();
    document.querySelector("main").replaceChildren(document.getElementById("farewell").content);
    document.querySelector("h1").focus();
  });
});
