// The page for playing from afar.

import { THEN } from "./commands.js";
import { memory, scope } from "./page.js";
import { attempt, request } from "./requests.js";
import { chime } from "./turn.js";

const byId = (id) => document.getElementById(id);

// Not through the outbox, which would give up sooner than a tunnel opens.
byId("open-tunnel")?.addEventListener("click", ({ target }) => {
  attempt(null, target, async () => {
    await request("POST", "/server/tunnel");
    location.reload();
  });
});

// Not through the outbox either, which would keep the token in this browser.
byId("bot-form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const [token, channel] = [form.elements.token.value, submitter.value];
  attempt(form, submitter, async () => {
    if (channel) {
      await request("PUT", form.dataset.save, JSON.stringify({ token, channel }));
      return location.reload();
    }
    byId("bot-channels").innerHTML = await request("POST", form.dataset.check, JSON.stringify({ token }));
  });
});

// A link is made at the first tap. Later taps copy the same one.
THEN.personal = ({ path }, form) => {
  if (!form) return;
  const [make, copy] = form.querySelectorAll("button");
  form.querySelector("output").textContent = copy.dataset.copyText = form.dataset.origin + path;
  [make.hidden, copy.hidden] = [true, false];
  copy.click();
};

/** `turnOn` gives whether it worked. */
function offer(name, turnOn) {
  const box = byId(name);
  if (!box) return;
  box.parentElement.hidden = false;
  box.checked = Boolean(memory.get(`${name} ${scope}`));
  box.addEventListener("change", async () => {
    box.checked = box.checked && (await turnOn());
    memory.set(`${name} ${scope}`, box.checked || null);
  });
}

offer("chime", () => {
  chime();
  return true;
});
// Android grants the permission, and then lets only a service worker notify.
if (isSecureContext && "Notification" in window && !/Android/.test(navigator.userAgent)) {
  offer("notification", async () => {
    const allowed = (await Notification.requestPermission()) === "granted";
    byId("notifications-blocked").hidden = allowed;
    return allowed;
  });
}
