// The host's part of the home page: restoring a backup, and quitting.

import { attempt, request } from "./requests.js";
import "./uploads.js";

const upload = document.getElementById("restore");
const choices = document.getElementById("backup-tables");
const quit = document.getElementById("quit");

const chosenFile = () => upload.elements.file.files[0];

/** Two backups of one day differ by their time, and other pages give a date alone. */
function showTimes() {
  const style = { dateStyle: "long", timeStyle: "short" };
  for (const time of document.querySelectorAll("time[data-with-time]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

/** The button says what the ticked tables would lose. */
function showLoss() {
  const form = document.getElementById("restore-choice");
  if (!form) return;
  const ticked = [...form.querySelectorAll("input:checked")];
  const lost = ticked.reduce((sum, box) => sum + Number(box.dataset.lost), 0);
  const button = form.querySelector("button");
  const { none, safe, one, many } = button.dataset;
  button.textContent = ticked.length ? [safe, one][lost] ?? many.replace("#", lost) : none;
  button.className = lost ? "danger" : "primary";
  button.disabled = !ticked.length;
}

upload?.addEventListener("change", () => {
  choices.replaceChildren();
  const file = chosenFile();
  if (!file) return;
  attempt(upload, upload.elements.file, async () => {
    const html = await request("POST", "/server/restore?preview=true", file);
    if (file !== chosenFile()) return; // the list must be that of the file that would be sent
    choices.innerHTML = html;
    showTimes();
    showLoss();
  });
});

document.addEventListener("change", showLoss);

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { backup } = form.dataset;
  if (backup === undefined) return;
  event.preventDefault();
  const query = new URLSearchParams(new FormData(form));
  if (backup) query.set("backup", backup);
  attempt(form, form.querySelector("button"), async () => {
    const answer = await request("POST", `/server/restore?${query}`, backup ? null : chosenFile());
    location.assign(JSON.parse(answer).path);
  });
});

// By then the browser has put back the boxes that were ticked, and main.js has written its dates.
addEventListener("pageshow", () => {
  showTimes();
  showLoss();
});

quit?.addEventListener("click", () => {
  attempt(null, quit, async () => {
    await request("POST", "/server/quit");
    document.querySelector(".colophon").remove();
    document.querySelector("main").replaceChildren(document.getElementById("farewell").content);
    document.querySelector("h1").focus();
  });
});
