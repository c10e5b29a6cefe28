// A fall, a clue or an ending takes the screen for a moment: once, and only as it happens.
//
//   data-lasts      on a moment that has to be read: it stays until a tap, but on a television
//   data-by-itself  on a button that is pressed as soon as it is on the screen
import { whenSettled } from "./page.js";

const [SHOWN_FOR, FOR_EACH_LETTER, AT_LEAST] = [4000, 80, 20_000]; // milliseconds
const current = () => document.querySelector(".moment");
const seen = new Set([current()?.id]);
let showing, timer;

function show(moment) {
  clearTimeout(timer);
  showing = moment?.id;
  if (moment && !("lasts" in moment.dataset)) timer = setTimeout(show, SHOWN_FOR);
  else if (moment && document.querySelector(".tv")) {
    timer = setTimeout(show, Math.max(AT_LEAST, moment.textContent.length * FOR_EACH_LETTER));
  }
  refresh();
}

function refresh() {
  const moment = current();
  if (moment) moment.hidden = moment.id !== showing;
}

whenSettled(() => {
  for (const button of document.querySelectorAll("[data-by-itself]")) {
    if (!seen.has(button.id) && seen.add(button.id)) setTimeout(() => button.click());
  }
  const moment = current();
  if (!moment || seen.has(moment.id)) return refresh();
  seen.add(moment.id);
  show(moment);
});

// It never holds up play: a tap anywhere ends it, and only the banner keeps that tap for itself.
document.addEventListener("click", () => showing && show());
document.addEventListener("keydown", ({ key }) => {
  if (showing && (key === "Escape" || !("lasts" in (current()?.dataset ?? {})))) show();
});
