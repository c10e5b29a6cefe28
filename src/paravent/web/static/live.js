// Follows the table, by a stream or, where a proxy holds streams back, by long polling.
//
// An update holds the regions that changed. A new stream or a first poll starts with all of them,
// so coming back is all the catching up there is.

import { morphChildren } from "./morph.js";
import { memory, settled } from "./page.js";

// In milliseconds.
const SILENCE = 8500; // a stream has a sign of life every 5 seconds
const HEALTHY_LIFE = 1000; // a held stream comes all at once, as the proxy cuts it
const POLL_PATIENCE = 30_000; // the server answers within 20 seconds
const POLLING_REMEMBERED = 12 * 3600_000;

const screen = document.querySelector("[data-live]")?.dataset.live;
let regions = new Map(); // the HTML of each, by id, with a slot for each region within it
let pollingUntil = memory.get("polling until") ?? 0;
let failedStreams = 0; // in a row, while the server did answer a plain request
let connection, watchdog, onNextScreen; // `connection` is an AbortController

const setOffline = (offline) => document.documentElement.toggleAttribute("data-offline", offline);

function address(version) {
  const { here } = document.querySelector("[data-here]").dataset;
  const query = new URLSearchParams(location.search);
  if (version !== undefined) query.set("poll", version);
  return `${here}/live/${screen}?${query}`;
}

export const isFollowing = () => Boolean(connection);

export function follow() {
  stop();
  // A browser has six connections to a server: a hidden tab must not keep one.
  if (!screen || document.hidden) return;
  if (Date.now() < pollingUntil) poll("");
  else stream();
}

export function stop() {
  connection?.abort();
  connection = null;
  clearTimeout(watchdog);
}

/** The signal of a new connection, which replaces any other. */
function connect() {
  stop();
  connection = new AbortController();
  return connection.signal;
}

function unlessHeardWithin(milliseconds, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, milliseconds);
}

function stream() {
  const signal = connect();
  const source = new EventSource(address());
  let firstHeard = Infinity;
  const heard = (stalled) => {
    firstHeard = Math.min(firstHeard, Date.now());
    setOffline(stalled); // the server is there, but not its database
  };
  signal.onabort = () => source.close();
  source.onmessage = ({ data }) => {
    heard(false);
    show(JSON.parse(data));
  };
  for (const sign of ["ping", "stalled"]) {
    source.addEventListener(sign, () => {
      heard(sign === "stalled");
      // Only these small events count: a large one can fill a proxy's buffer, and so get through.
      unlessHeardWithin(SILENCE, () => doubtStreams(1));
    });
  }
  source.addEventListener("end", ({ data }) => ended(JSON.parse(data).reason));
  source.onerror = () => {
    if (Date.now() - firstHeard < HEALTHY_LIFE) return doubtStreams(1);
    failedStreams = 0;
    follow();
  };
  unlessHeardWithin(SILENCE, () => doubtStreams(2));
}

/** A stream failed. If a plain request does not, streams are to blame, and twice is enough. */
async function doubtStreams(failures) {
  const version = await ask("");
  if (!version) return;
  failedStreams += failures;
  if (failedStreams < 2) return stream();
  failedStreams = 0;
  memory.set("polling until", (pollingUntil = Date.now() + POLLING_REMEMBERED));
  poll(version);
}

async function poll(version) {
  do version = await ask(version);
  while (version !== null);
}

/** One poll. Gives the version to ask with next, or null if something else now decides. */
async function ask(version) {
  const signal = connect();
  unlessHeardWithin(version ? POLL_PATIENCE : SILENCE * 1.5, lost);
  const response = await fetch(address(version), { signal }).catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  if (signal.aborted) return null;
  if ([401, 403, 404].includes(response?.status) && isOurs(response)) return ended("revoked");
  if (answer?.end) return ended(answer.end);
  // Perhaps a proxy cut a request that it found idle: one that does not wait will tell.
  if (!answer || "end" in answer) return version ? "" : lost();
  setOffline(false);
  if (answer.regions) show(answer.regions);
  return answer.version ?? version;
}

/** A tunnel that has closed answers with a page of its own, which is no reason to leave ours. */
const isOurs = (response) => response.headers.get("content-type") === "application/json";

function lost() {
  stop();
  setOffline(true);
  failedStreams = 0;
  watchdog = setTimeout(follow, 500 + Math.random() * 1500);
  return null;
}

function ended(reason) {
  stop();
  setOffline(true);
  if (reason === "revoked") location.reload();
  return null;
}

/** The whole screen once these regions have changed. Any that it has lost is forgotten. */
function assemble(changed) {
  const known = new Map([...regions, ...Object.entries(changed)]);
  regions = new Map();
  const filled = (id) => {
    regions.set(id, known.get(id));
    return known.get(id).replace(/<!--#([^>]*)-->/g, (_slot, inner) => filled(inner));
  };
  return filled("page");
}

function show(changed) {
  const before = document.getElementById("newest")?.dataset.entry;
  const known = new Set([...document.querySelectorAll(".spotlight, .call")].map(({ id }) => id));
  const fresh = document.createElement("template");
  fresh.innerHTML = assemble(changed);
  morphChildren(document.getElementById("page"), fresh.content);
  settled();
  const { entry, announce } = document.getElementById("newest")?.dataset ?? {};
  if (entry !== before) document.getElementById("announcer").textContent = announce ?? "";
  for (const card of document.querySelectorAll(".spotlight, .call")) {
    if (!known.has(card.id)) card.dispatchEvent(new Event("arrived", { bubbles: true }));
  }
  onNextScreen?.();
  onNextScreen = null;
}

/** Change what the screen is about, such as the character played for, without leaving the page. */
export function swap(href, then) {
  history.replaceState(null, "", href);
  onNextScreen = then;
  follow();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link || !screen || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  swap(link.href, () => {
    document.querySelector("[data-arrival]")?.scrollIntoView({ block: "nearest" });
  });
});
document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
addEventListener("offline", () => screen && lost());
addEventListener("pagehide", stop);
addEventListener("pageshow", ({ persisted }) => persisted && follow());
addEventListener("focus", () => connection || follow());
