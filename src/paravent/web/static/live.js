// Follows the table by long polling: one request after another, each answered at the next change.
//
// An answer holds the regions that changed since the version that the page has. A first poll gets
// them all, so there is nothing else to catch up on after a lost connection.

import { morphChildren } from "./morph.js";
import { here, isHiding, memory, settled } from "./page.js";
import { receive } from "./regions.js";

// In milliseconds.
const PROMPT = 3000; // for an answer that has nothing to wait for: after that the page is offline
const PATIENCE = 25_000; // for any answer: the server waits 20 seconds at most
const UPDATE_DELAY = 1500; // from a command to the update that shows it

// A page of the story has no regions: it follows the playing screen only to know when to read itself again.
const rereads = Boolean(document.querySelector("[data-rereads]"));
const screen = rereads ? "play" : document.querySelector("[data-live]")?.dataset.live;
let [version, heardAt, waiting] = ["", 0, false];
let connection, onNextScreen; // `connection` is an AbortController
let timers = [];

const setOffline = (offline) => document.documentElement.toggleAttribute("data-offline", offline);
const after = (delay, then) => timers.push(setTimeout(then, delay));

export const isFollowing = () => Boolean(connection);

/** Starts with a poll that does not wait, which shows whether the server is there. */
export function follow() {
  stop();
  // A browser has six connections to a server: a hidden tab must not keep one.
  if (screen && !document.hidden) poll(false);
}

export function stop() {
  connection?.abort();
  [connection, waiting] = [null, false];
  timers.forEach(clearTimeout);
  timers = [];
}

/** A waiting poll cannot tell a quiet table from a dead network, but a command sent `at` can. */
export function expectUpdate(at) {
  setTimeout(() => waiting && heardAt < at && follow(), UPDATE_DELAY);
}

async function poll(wait) {
  stop();
  const { signal } = (connection = new AbortController());
  waiting = wait;
  if (!wait) after(PROMPT, () => setOffline(true));
  after(wait ? PATIENCE : PATIENCE / 2, follow);
  const query = new URLSearchParams(location.search);
  if (!wait) query.set("wait", "false");
  query.set("poll", version);
  const response = await fetch(`${here}/live/${screen}?${query}`, { signal }).catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  if (signal.aborted) return;
  if ([401, 403, 404].includes(response?.status) && isOurs(response)) return ended("revoked");
  if (answer?.end) return ended(answer.end);
  // Perhaps a proxy cut a request that it found idle: one that does not wait will tell.
  if (!answer || "end" in answer) return wait ? follow() : lost();
  heardAt = Date.now();
  const isNews = version && answer.regions;
  version = answer.version ?? version;
  setOffline(false);
  if (rereads && isNews) await reread(signal);
  if (!signal.aborted) poll(true);
  if (answer.regions && !rereads) show(answer.regions);
}

async function reread(signal) {
  const html = await fetch(location, { signal }).then((page) => page.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("page");
  if (!fresh) return;
  morphChildren(document.getElementById("page"), fresh);
  settled();
}

/** A tunnel that has closed answers with a page of its own, which is no reason to leave ours. */
const isOurs = (response) => response.headers.get("content-type") === "application/json";

function lost() {
  stop();
  setOffline(true);
  after(500 + Math.random() * 1500, follow);
}

function ended(reason) {
  stop();
  setOffline(true);
  if (reason === "revoked") location.reload();
}

function show(changed) {
  const before = document.getElementById("newest")?.dataset.entry;
  // After an undo, the card of an earlier result comes back: it is in the log already, and no news.
  const shown = document.querySelectorAll(".spotlight, .call, .entry");
  const known = new Set([...shown].map(({ id }) => id.replace("entry-", "result-")));
  document.dispatchEvent(new Event("updating"));
  const [untouched, wasHiding] = [new Set(document.forms), isHiding()];
  morphChildren(document.getElementById("page"), receive(changed), untouched);
  // Another tab can change the language. Writing it restyles the page, even if it is the same.
  const { lang } = document.querySelector(".frame");
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
  const { entry, announce } = document.getElementById("newest")?.dataset ?? {};
  if (entry !== before) document.getElementById("announcer").textContent = announce ?? "";
  document.dispatchEvent(new Event("updated"));
  settled((form) => !untouched.has(form) || wasHiding !== isHiding());
  for (const card of document.querySelectorAll(".spotlight, .call")) {
    if (!known.has(card.id)) card.dispatchEvent(new Event("arrived", { bubbles: true }));
  }
  onNextScreen?.();
  onNextScreen = null;
}

/** Change what the screen is about, such as the character played for, without leaving the page.
 *  The scenario stays at its page unless another is named, and Back then returns to this one. */
export function swap(href, then) {
  const [address, reading] = [new URL(href, location), document.getElementById("reader")?.dataset.page];
  if (reading && !address.searchParams.has("page")) address.searchParams.set("page", reading);
  const turned = address.searchParams.get("page") !== (reading ?? null);
  // Back closes a panel. All of a page's panels share one step of the history.
  const panels = document.querySelector(".frame.gm") ? ["panel", "character", "action"] : ["action"];
  const opens = panels.some((name) => address.searchParams.has(name)) && !history.state;
  history[turned || opens ? "pushState" : "replaceState"](opens || (!turned && history.state), "", address);
  refresh(then);
}

function refresh(then) {
  [version, onNextScreen] = ["", then];
  follow();
}

addEventListener("popstate", () => refresh());
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link || !screen || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  swap(link.href, () => {
    document.querySelector("[data-arrival]")?.scrollIntoView({ block: "nearest" });
    document.querySelector("[data-arrival] + form :is(textarea, input:not([type]))[required]")?.focus();
  });
});
document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
addEventListener("offline", () => screen && lost());
addEventListener("pagehide", stop);
addEventListener("pageshow", ({ persisted }) => persisted && follow());
// The secrets are hidden in all the tabs of a browser at once.
if (document.querySelector('[data-seat="gm"]:not([data-television])')) memory.set("hiding", isHiding());
addEventListener("storage", ({ key }) => key === "paravent hiding" && follow());
addEventListener("focus", () => connection || follow());
