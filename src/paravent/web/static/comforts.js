// What only concerns this browser: the theme, the menu, copying, and motion.

import { here, isTelevision, memory, whenSettled } from "./page.js";
import { attempt, request } from "./requests.js";

const root = document.documentElement;
const THEME = isTelevision ? "television theme" : "theme";
const isDark = () => (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";

/** The clipboard API needs a secure context, which a laptop on the home Wi-Fi is not. */
async function copy(button, text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "copied" });
  field.setAttribute("aria-label", button.textContent);
  field.dataset.local = "";
  button.parentElement.querySelector(".copied")?.remove();
  button.after(field);
  field.select();
  if (!document.execCommand("copy")) return; // it stays, selected, to be copied by hand
  field.remove();
  button.focus();
  const label = button.textContent;
  button.textContent = document.getElementById("announcer").textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 1500);
}

function markdownOf(entry) {
  return request("GET", `${here}/entries/${entry}.md`);
}

document.addEventListener("click", ({ target }) => {
  for (const popover of document.querySelectorAll(".popover[open]")) {
    popover.open = popover.contains(target) && !target.closest("a[target], a[data-swap]");
  }
  const button = target.closest("button");
  const { toggle, copy: entry, copyText, print: printing } = button?.dataset ?? {};
  if (toggle === "theme") memory.set(THEME, (root.dataset.theme = isDark() ? "light" : "dark"));
  if (printing !== undefined) print();
  if (copyText) copy(button, copyText);
  if (entry) attempt(null, button, async () => copy(button, await markdownOf(entry)));
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const popover of document.querySelectorAll(".popover[open]")) popover.open = false;
});

document.addEventListener("arrived", ({ target }) => {
  if (target.matches("[role=alert]")) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    const busy = document.activeElement.matches("textarea, input");
    if (!busy) target.scrollIntoView({ block: "nearest" });
  }
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const timing = { duration: 380, easing: "cubic-bezier(.2, .9, .3, 1.2)" };
  target.querySelectorAll(".die").forEach((die, place) => {
    die.animate({ transform: [`translateY(-14px) rotate(${place % 2 ? 200 : -160}deg) scale(.6)`, "none"] }, timing);
  });
  if (!target.matches(".spotlight")) return;
  for (const score of target.querySelectorAll(".sum strong")) score.animate({ transform: ["scaleX(0)", "none"] }, timing);
});

const theme = memory.get(THEME) ?? memory.get("theme");
if (theme) root.dataset.theme = theme;
whenSettled(() => {
  for (const time of document.querySelectorAll("time")) {
    // Any other text was written by a script, and may give the hour too.
    if (!/^[\d-]+$/.test(time.textContent)) continue;
    time.textContent = new Date(time.dateTime).toLocaleDateString(root.lang, { dateStyle: "long" });
  }
});
