// Sending something exactly once, and showing a refusal beside what caused it.

const PATIENCE = 10_000;
const SECONDS_TO_RETRY = 60;
const unanswered = new Map(); // a request that may have gone through keeps its key for the retry

// The field that a refusal is most likely about.
const FIELDS = {
  wrong_dice: "[name=dice]",
  description_required: "[name=description]",
  duplicate_name: "[name=name], [name=text]",
  out_of_range: "[type=number], [name=text]",
  bad_value: "[name=name], [name=title], [name=text]",
};

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

// crypto.randomUUID needs a secure context, which a laptop on the home Wi-Fi is not.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Gives the response, or throws a Refusal. With `retry`, a lost answer is asked for again. */
export async function request(method, url, body, retry) {
  const identity = typeof body === "string" ? url + body : Symbol();
  const key = unanswered.get(identity) ?? newKey();
  unanswered.set(identity, key);
  const headers = {
    "Accept-Language": document.documentElement.lang,
    "Idempotency-Key": key,
    "Paravent-Page": "1",
  };
  const keepalive = retry && body.length < 15_000; // an edit outlives the tap that leaves the page
  const deadline = Date.now() + (retry ? PATIENCE : 0);
  for (;;) {
    const signal = retry ? AbortSignal.timeout(PATIENCE / 2) : undefined;
    const response = await fetch(url, { method, headers, body, signal, keepalive }).catch(() => null);
    const answer = response && (await response.text().catch(() => null));
    if (answer !== null && response.status < 500) {
      unanswered.delete(identity);
      if (response.ok) return answer;
      throw new Refusal(errorIn(answer));
    }
    if (Date.now() >= deadline) {
      retire(identity, key);
      throw new Refusal(errorIn(answer));
    }
    await pause(700);
  }
}

/** Once the page has long shown what went through, the same taps are a new act and no retry. */
async function retire(identity, key) {
  for (let online = 0; online < SECONDS_TO_RETRY; online++) {
    await pause(1000);
    if (document.documentElement.hasAttribute("data-offline")) online = 0;
  }
  if (unanswered.get(identity) === key) unanswered.delete(identity);
}

function errorIn(answer) {
  try {
    return { ...JSON.parse(answer).error };
  } catch {
    return { code: "unreachable", message: document.body.dataset.unreachable };
  }
}

export function clearRefusals() {
  for (const note of document.querySelectorAll(".refusal")) note.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

export function showRefusal({ code, message }, form, control) {
  const note = Object.assign(document.createElement("p"), { className: "refusal", textContent: message });
  note.setAttribute("role", "alert");
  note.dataset.local = "";
  const field = control.matches("input, textarea") ? control : form?.querySelector(FIELDS[code] ?? ":not(*)");
  const shown = field && field.offsetParent ? field : null;
  shown?.setAttribute("aria-invalid", "true");
  const anchor = shown ?? control;
  if (!anchor.isConnected || anchor.closest(".top")) {
    note.classList.add("floating");
    document.body.append(note);
    setTimeout(() => note.remove(), 8000);
  } else if (anchor.closest("footer, li, .line")) {
    anchor.closest("footer, li, .line").append(note);
  } else {
    (anchor.closest(".row, .actions, .cells, .description") ?? anchor.closest(".field") ?? anchor).after(note);
  }
  note.scrollIntoView({ block: "nearest" });
}

/** Runs `work` for a control unless it is already at it, and shows its refusal if there is one. */
export async function attempt(form, control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  clearRefusals();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error, form, control);
  } finally {
    control.ariaBusy = null;
  }
}
