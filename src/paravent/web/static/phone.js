// The Ardeur player's screen: a result that has been read goes away, and a call is never missed.
//
//   #beckon  shown while something that waits for this player is out of view
import { dismiss } from "./dismissing.js";
import { whenSettled } from "./page.js";

const card = () => document.querySelector(".hand [data-dismissible]");
const isBeingTold = () => card()?.querySelector("[name=text]")?.value;

// The next bid puts the last result away.
for (const [type, selector] of [["change", ".themes input"], ["submit", "[data-bid]"]]) {
  const listener = ({ target }) => target.matches(selector) && !isBeingTold() && dismiss(card());
  document.addEventListener(type, listener, { capture: true });
}

// What needs no more sign: a result once it has been in view, and what the player has chosen to
// answer or to leave for later by starting on a bid. A drain or a second call cannot be left.
const heeded = new WeakSet();

document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-bid]")) return;
  const calls = document.querySelectorAll(".hand :is(.summons, .call:not(a, [role=alert]))");
  for (const call of calls) heeded.add(call);
}, { capture: true });

function isOutOfView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const bar = document.querySelector(".top").getBoundingClientRect();
  return bottom < Math.max(bar.bottom, 0) + 24 || top > innerHeight - 96;
}

/** The one nearest to the composer, which is the most pressing. */
function missed() {
  if (card() && (card().hidden || !isOutOfView(card()))) heeded.add(card());
  const all = [...document.querySelectorAll(".hand :is(.call, .outcome)")].reverse();
  return all.find((each) => !heeded.has(each) && isOutOfView(each));
}

function beckon() {
  const sign = document.getElementById("beckon");
  if (!sign) return;
  const call = missed();
  sign.hidden = !call;
  if (!call) return;
  sign.textContent = (call.querySelector(".said b") ?? call.querySelector("h2") ?? call).textContent;
  sign.classList.toggle("below", call.getBoundingClientRect().top > innerHeight / 2);
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "beckon") missed()?.scrollIntoView({ block: "start" });
});
for (const type of ["scroll", "resize"]) addEventListener(type, beckon, { passive: true });
document.addEventListener("toggle", beckon, { capture: true });

whenSettled(beckon);
