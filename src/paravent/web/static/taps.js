// A command is sent by a tap that was meant: not by a bounce, and not by a stray Enter.
//
//   data-repeats  on a button, such as +: every tap counts, however quick
//   data-wary     on a button that accepts what is on the screen: it ignores a tap that comes just
//                 after someone else has changed that, which cannot have been read yet
//
// Enter in a field presses the form's first button, unless that has a `value`: it is then one
// choice among others, and Enter does nothing.

const [DOUBLE_TAP, TIME_TO_READ] = [400, 700];
let [lastTap, lastClickAt, touching] = [{}, -Infinity, false];

/** By the second tap the screen may have changed: a link, say, may be under the finger. */
function isSecondTap({ detail, timeStamp, clientX: x, clientY: y }, button) {
  const near = Math.hypot(x - lastTap.x, y - lastTap.y) < 24;
  const soon = timeStamp - lastTap.timeStamp < DOUBLE_TAP;
  const meant = button && button === lastTap.button && "repeats" in button.dataset;
  return near && soon && !meant && (detail > 1 || (detail && touching));
}

/** Whether a change of the screen is likely to come from this person's last tap. */
export const isOwnDoing = () => performance.now() - lastClickAt < 2 * TIME_TO_READ;

const changedAt = new WeakMap();
new MutationObserver((changes) => {
  const now = performance.now();
  for (const { target, oldValue } of isOwnDoing() ? [] : changes) {
    if ("wary" in target.dataset && oldValue !== target.dataset.send) changedAt.set(target, now);
  }
}).observe(document, { subtree: true, attributeFilter: ["data-send"], attributeOldValue: true });

const before = (type, listener) => document.addEventListener(type, listener, { capture: true });

// A click does not say what made it before Safari 18.2.
before("pointerdown", ({ pointerType }) => (touching = pointerType === "touch"));

before("click", (event) => {
  const button = event.target.closest("button");
  if (isSecondTap(event, button) || event.timeStamp - changedAt.get(button) < TIME_TO_READ) {
    event.preventDefault();
    event.stopPropagation();
  } else if (button?.dataset.send || button?.type === "submit") {
    lastTap = { x: event.clientX, y: event.clientY, timeStamp: event.timeStamp, button };
    lastClickAt = event.timeStamp;
  } else if (event.target.closest("a[data-swap]")) {
    lastClickAt = event.timeStamp;
  }
});

before("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input:not([type=file])") || !target.form) return;
  const first = [...target.form.elements].find((each) => each.type === "submit");
  if (first?.hasAttribute("value")) event.preventDefault();
});

// Nor does a submission say which button made it before Safari 15.4.
before("submit", (event) => {
  if (event.submitter || lastTap.button?.form !== event.target) return;
  Object.defineProperty(event, "submitter", { value: lastTap.button });
});
