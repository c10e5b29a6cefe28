// "Your turn", for someone who is looking elsewhere: title, icon, chime and notification.
//
// A page that follows its table reads the turn from its own screen. Any other, such as a hidden
// tab, asks now and then in a request that is answered at once, and so holds no connection.

import { isFollowing } from "./live.js";
import { here, memory, scope, whenSettled } from "./page.js";

const TICK = 3000;
const QUIET_TICKS = 200; // ten minutes without a turn: from then on, one tick in four will do

const icon = document.querySelector("link[rel=icon]");
const plain = { title: document.title, icon: icon.href };
const marker = () => document.getElementById("turn");
let audio, notification, ticker;
let quietTicks = 0;
let asking = false;

/** A browser lets a page make a sound only once it has been touched. */
function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

export function chime() {
  wakeAudio();
  [660, 880].forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.15;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  });
}

function notify(title, body) {
  try {
    notification = new Notification(title, { body, icon: icon.href, tag: scope });
    notification.onclick = () => focus();
  } catch {
    memory.set(`notification ${scope}`, null); // an Android tablet that passes for a computer
  }
}

/** `waits` words each thing that the table awaits from this seat, by a lasting key. */
function tell({ title, waits }) {
  const keys = Object.keys(waits);
  document.title = keys.length ? `● ${title} · ${plain.title}` : plain.title;
  const href = keys.length ? new URL("/static/icon-turn.svg", location).href : plain.icon;
  if (icon.href !== href) icon.href = href;
  if (!keys.length) notification?.close();

  // A seat's tabs share what they have announced, so that a turn rings once.
  const known = memory.get(`turn ${scope}`) ?? [];
  const news = keys.find((key) => !known.includes(key));
  if (news || known.length !== keys.length) memory.set(`turn ${scope}`, keys.length ? keys : null);
  if (!news) return;
  quietTicks = 0;
  if (memory.get(`chime ${scope}`)) chime();
  if (memory.get(`notification ${scope}`) && !document.hasFocus()) notify(title, waits[news]);
}

async function ask() {
  quietTicks += 1;
  if (isFollowing() || asking || (quietTicks > QUIET_TICKS && quietTicks % 4)) return;
  asking = true;
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 4 * TICK);
  try {
    const response = await fetch(`${here}/turn`, { signal: limit.signal });
    if ([401, 404].includes(response.status)) ticker.terminate();
    if (response.ok && !isFollowing()) tell(await response.json());
  } catch {
    // The next tick asks again.
  }
  clearTimeout(timer);
  asking = false;
}

if (marker()) {
  let shown;
  whenSettled(() => {
    const turn = marker()?.dataset.turn;
    if (turn && (turn !== shown || isFollowing())) tell(JSON.parse((shown = turn)));
  });
  // A hidden tab's own timers may be held back for a minute. A worker's are not.
  ticker = new Worker(`/static/ticker.js?${TICK}`);
  ticker.onmessage = ask;
  addEventListener("click", () => memory.get(`chime ${scope}`) && wakeAudio());
}
