// Every command is kept, with its Idempotency-Key, until the server answers it.
//
// Commands leave one at a time, in order. One that gets no answer is listed on the page and sent
// again, by this page or by the next that this seat opens, and the key makes it count once. When
// it is answered, the edits that it carried leave their draft. Nothing else may send a command.

import { THEN } from "./afterwards.js";
import { clearSent, formsWith, keyOf, sentEditsOf } from "./drafts.js";
import { labelOf } from "./fields.js";
import { expectUpdate, follow, stop } from "./live.js";
import { button, isHiding, local, memory, say, scope, settled, tableId, whenSettled } from "./page.js";
import { clearRefusals, showRefusal } from "./refusals.js";
import { newKey, request } from "./requests.js";

const PATIENCE = 8000; // for one try: the server itself gives up on its database after 5 seconds
const SLOW = 3000; // after that the page says that it has had no answer yet
const LONGEST_PAUSE = 4000;
const FRESH = 5 * 60_000; // after that the story has moved on, and the user decides
const KEEPALIVE_LENGTH = 15_000; // browsers allow 64 kB in all, and a character takes 3 bytes

const tray = document.getElementById("outbox");
const queue = memory.startingWith(`outbox ${scope} `).sort((one, other) => one.at - other.at);
const senders = new Map(); // the control and the form of each command sent from this page
const lines = new Map(); // the tray's line for each command that has been late
let [delivering, wake] = [false, null];

const store = (kept, value = kept) => memory.set(`outbox ${scope} ${kept.key}`, value);
const actOf = (kept) => (isHiding() ? say("hiddenAct") : kept.label); // it may name a hidden NPC
const isOld = (kept) => Date.now() - kept.at > FRESH;

// While a seat is being given up, news that it has gone would reload the page instead of going home.
const isLeaving = (kept) => ["home", "deleted"].includes(kept.then);
const stay = (kept) => isLeaving(kept) && follow();

export const isWaiting = (form) => queue.some((kept) => kept.draft === keyOf(form));
export const isLate = () => queue.some((kept) => lines.has(kept));

/** `source` is the form or the lone button. With `saves`, the form goes on showing what it sent. */
export function send(source, control, command, { saves = false } = {}) {
  const form = source.matches("form") ? source : null;
  const to = source.dataset.to ?? `POST /api/v1/tables/${tableId}/commands`;
  const [method, url] = to.split(" ");
  const body = method === "DELETE" ? undefined : JSON.stringify(command);
  const draft = form ? keyOf(form) : null;
  const tap = [to, draft, control.dataset.send, control.value].join(" ");
  clearRefusals();

  // The very same command again is someone insisting. Any other is a new act, and takes its turn.
  const same = queue.find((kept) => kept.tap === tap && kept.body === body);
  if (same && !("repeats" in control.dataset)) {
    same.insisted = true;
    return sendAgain(same);
  }

  const shownLive = saves || document.querySelector("[data-live]");
  const kept = {
    key: newKey(), at: Date.now(), method, url, body, tap, saves, draft,
    edits: form ? sentEditsOf(form) : {},
    label: labelOf(control),
    page: location.pathname,
    then: source.dataset.then ?? (shownLive ? null : "reload"),
  };
  store(kept);
  senders.set(kept, { source, control, form });
  control.setAttribute("aria-busy", "true");
  const behindALateOne = queue.some((each) => lines.has(each) && !isOld(each));
  queue.push(kept);
  if (behindALateOne) showLate(kept);
  deliver();
}

/** Takes up what an earlier page left. */
export function resume() {
  queue.forEach(showLate);
  deliver();
}

function sendAgain(kept) {
  kept.at = Date.now();
  store(kept);
  if (lines.has(kept)) showLate(kept);
  deliver();
}

function giveUp(kept) {
  remove(kept);
  stay(kept);
  conclude(kept, say("givenUp", actOf(kept)));
  settled();
}

function remove(kept) {
  if (queue.includes(kept)) queue.splice(queue.indexOf(kept), 1);
  store(kept, null);
  const control = senders.get(kept)?.control;
  const busy = queue.some((each) => senders.get(each)?.control === control && !lines.has(each));
  if (!busy) control?.removeAttribute("aria-busy");
}

async function deliver() {
  if (delivering) return wake?.();
  delivering = true;
  try {
    for (let kept, pause = 500; (kept = queue.find((each) => !isOld(each))); ) {
      if (await tryOnce(kept)) continue;
      lookLate();
      await new Promise((resolve) => setTimeout((wake = resolve), pause));
      pause = Math.min(pause * 2, LONGEST_PAUSE);
    }
  } finally {
    delivering = false;
  }
  queue.forEach(showLate);
}

/** Whether the server answered. */
async function tryOnce(kept) {
  const { method, url, body, key } = kept;
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE);
  const slow = setTimeout(lookLate, SLOW);
  const keepalive = (body ?? "").length < KEEPALIVE_LENGTH; // it outlives the page that sends it
  if (isLeaving(kept)) stop();
  else expectUpdate(Date.now());
  const isRetry = lines.has(kept);
  let answer = null;
  try {
    const text = await request(method, url, body, { key, keepalive, signal: limit.signal });
    answer = JSON.parse(text || "null");
  } catch (error) {
    const removedByAnEarlierTry = isRetry && method === "DELETE" && [401, 404].includes(error.status);
    if (!removedByAnEarlierTry) return failed(kept, error, isRetry);
  } finally {
    [timer, slow].forEach(clearTimeout);
  }
  done(kept, answer, kept.saves);
  return true;
}

function lookLate() {
  queue.forEach(showLate);
  settled();
}

function failed(kept, error, isRetry) {
  // A fault of the server's own is likely to last, and must not hold up the commands behind.
  if (error.status === 500) store(Object.assign(kept, { at: 0 }));
  // None of these says what became of this try, or of the one before it.
  if (!error.status || error.status >= 500 || (isRetry && error.status === 429)) return false;
  if (kept.saves && error.code === "nothing_to_do") done(kept, null, false);
  else refused(kept, error);
  return true;
}

function done(kept, answer, saved) {
  remove(kept);
  if (kept.draft) clearSent(kept.draft, kept.edits, saved);
  if (lines.has(kept) || kept.insisted) {
    const line = show(kept, "done", say(kept.insisted ? "doneOnce" : "done", actOf(kept)));
    setTimeout(() => line.remove(), 6000);
  }
  settled();
  const source = senders.get(kept)?.source ?? formsWith(kept.draft)[0];
  if (kept.page === location.pathname) THEN[kept.then]?.(answer, source);
}

function refused(kept, refusal) {
  remove(kept);
  stay(kept);
  const { control, form } = senders.get(kept) ?? {};
  if (lines.has(kept)) conclude(kept, say("refused", actOf(kept), isHiding() ? "" : refusal.message));
  else showRefusal(refusal, form, control);
  settled();
}

function show(kept, state, words, ...buttons) {
  if (!lines.has(kept)) lines.set(kept, local("div", ""));
  const line = lines.get(kept);
  if (!line.isConnected) tray.append(line);
  // Drawn again only when it changes, so that no button goes from under a finger.
  if (line.firstChild?.textContent !== words) line.replaceChildren(local("p", "", words), ...buttons);
  line.className = state;
  return line;
}

function showLate(kept) {
  senders.get(kept)?.control.removeAttribute("aria-busy");
  if (isOld(kept)) stay(kept);
  const state = isOld(kept) ? "old" : "waiting";
  const again = isOld(kept) ? [button("sendAgain", () => sendAgain(kept))] : [];
  show(kept, state, say(state, actOf(kept)), ...again, button("giveUp", () => giveUp(kept)));
}

/** What was not done stays on the page until it has been read. */
function conclude(kept, words) {
  const line = show(kept, "not-done", words, button("close", () => line.remove()));
}

whenSettled(() => queue.filter((kept) => lines.has(kept)).forEach(showLate));
addEventListener("online", deliver);
