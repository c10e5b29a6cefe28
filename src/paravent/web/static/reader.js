// The page of the scenario keeps its place, and what arrives above it takes no tap meant for it.
import { shapes } from "./commands.js";
import { swap } from "./live.js";
import { isHiding, memory, scope, whenSettled } from "./page.js";
import { isOwnDoing } from "./taps.js";

const SETTLING = 400; // milliseconds: a finger that was already on its way lands within them
const PLACE = `reading ${scope}`;
const reader = () => document.getElementById("reader");
const body = () => document.querySelector(".reader-body");
const scrolled = new Map(); // by page
let before;

document.addEventListener("updating", () => {
  before = { page: reader()?.dataset.page, top: body()?.getBoundingClientRect().top };
  before.height = document.querySelector(".waiting-area")?.scrollHeight;
  if (body()) scrolled.set(before.page, body().scrollTop);
});

document.addEventListener("updated", () => {
  const column = document.querySelector(".stage-column");
  const page = reader()?.dataset.page;
  if (page && page !== before.page) {
    body().scrollTop = scrolled.get(page) ?? 0;
    if (reader().getBoundingClientRect().top < 0) reader().scrollIntoView();
  } else if (page && body().scrollTop) {
    body().scrollTop += body().getBoundingClientRect().top - before.top;
  }
  const pushed = column.querySelector(".waiting-area").scrollHeight > before.height;
  if (!pushed || !page || isOwnDoing()) return;
  column.animate({ pointerEvents: ["none", "none"] }, SETTLING);
});

// Coming back from the sheets or the story, the game master finds the page that they left.
const left = memory.get(PLACE);
if (left && reader() && left !== reader().dataset.page && !location.search) swap(`?page=${left}`);
whenSettled(() => {
  const page = new URLSearchParams(location.search).get("page");
  if (page && !isHiding() && page !== "notepad") memory.set(PLACE, page);
  const button = document.querySelector(".handout-form [data-all]");
  if (button) button.textContent = button.dataset[button.form.querySelector(":checked") ? "some" : "all"];
});

// A difficulty in the text settles the bid that waits for one, if there is just one.
document.addEventListener("click", (event) => {
  const number = event.target.closest("a.use")?.search.match(/difficulty:(\d+)/)?.[1];
  const [choice, ...others] = document.querySelectorAll(
    `.ruling :is([name=difficulty][value="${number}"], [data-difficulty="${number}"])`);
  const resolve = choice?.matches("button") ? choice : choice?.form.querySelector("[value=resolve]");
  if (!resolve || others.length) return;
  event.preventDefault();
  event.stopPropagation();
  if (choice.checked === false) choice.click();
  resolve.click();
}, { capture: true });

shapes.set(".handout-form", ({ to, ...command }) => (to?.length ? { ...command, to } : command));
shapes.set(".page-context", ({ name, value, contexts, ...command }) => {
  return { ...command, contexts: { ...contexts, [name]: value } };
});
