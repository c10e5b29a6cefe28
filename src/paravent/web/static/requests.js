// One try at a request. Commands go through outbox.js; files, which it cannot keep, come here.

import { Refusal, clearRefusals, showRefusal } from "./refusals.js";

export { Refusal };

// crypto.randomUUID needs a secure context, which a laptop on the home Wi-Fi is not.
export const newKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

function errorIn(answer) {
  const unreachable = { code: "unreachable", message: document.body.dataset.unreachable };
  try {
    return JSON.parse(answer).error ?? unreachable;
  } catch {
    return unreachable;
  }
}

/** Gives the answer's text, or throws a Refusal, which has no `status` if no answer came. */
export async function request(method, url, body, { key = newKey(), ...options } = {}) {
  const headers = {
    "Accept-Language": document.documentElement.lang,
    "Idempotency-Key": key,
    "Paravent-Page": document.querySelector('[data-seat="gm"]') ? "1" : "guest",
  };
  const response = await fetch(url, { method, headers, body, ...options }).catch(() => null);
  const answer = response && (await response.text().catch(() => null));
  if (answer === null) throw new Refusal(errorIn(""));
  if (!response.ok) throw new Refusal(errorIn(answer), response.status);
  return answer;
}

/** Runs `work` for a control unless it is already at it, and shows its refusal if there is one. */
export async function attempt(form, control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  clearRefusals();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error, form, control);
  } finally {
    control.removeAttribute("aria-busy");
  }
}
