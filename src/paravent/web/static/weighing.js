// The page of chances: each change asks the server again, and its answer is fitted in around the focus.

import { morphChildren } from "./morph.js";

const form = document.getElementById("question");
let asking;

/** Bonuses are all ticked to begin with, so the address lists those that are not. */
function address() {
  const said = [...form.querySelectorAll("input")].filter((chip) => chip.checked !== chip.name.endsWith("without"));
  return `${location.pathname}?${new URLSearchParams(said.map((chip) => [chip.name, chip.value]))}`;
}

async function ask() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const url = address();
  try {
    const page = new DOMParser().parseFromString(await (await fetch(url, { signal })).text(), "text/html");
    const answer = page.getElementById("question");
    if (!answer) return location.assign(url); // which says what is wrong
    morphChildren(form, answer);
    history.replaceState(null, "", url);
  } catch {
    if (signal.aborted || form.querySelector(".refusal")) return;
    const words = { className: "refusal floating", role: "alert", textContent: document.body.dataset.unreachable };
    form.append(Object.assign(document.createElement("p"), words));
  }
}

form?.addEventListener("change", ask);
form?.addEventListener("submit", (event) => event.preventDefault());
