// A fall, or the end of a conflict, takes the screen for a moment: once, and only as it happens.

import { whenSettled } from "./page.js";

const SHOWN_FOR = 4000;
const current = () => document.querySelector(".moment");
const seen = new Set([current()?.id]);
let showing, timer;

function show(id) {
  clearTimeout(timer);
  showing = id;
  if (id) timer = setTimeout(show, SHOWN_FOR);
  refresh();
}

function refresh() {
  const moment = current();
  if (moment) moment.hidden = moment.id !== showing;
}

whenSettled(() => {
  const id = current()?.id;
  if (!id || seen.has(id)) return refresh();
  seen.add(id);
  show(id);
});

// It never holds up play: a tap anywhere ends it, and only the banner keeps that tap for itself.
for (const type of ["click", "keydown"]) document.addEventListener(type, () => showing && show());
