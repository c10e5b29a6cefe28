// Makes the page match new HTML while keeping what belongs to its user: focus, typed text,
// chosen chips, open folds, and whatever a script added (`data-local`, `data-local-content`).

import { idOf } from "./page.js";
import { childrenOf, filled, replaces } from "./regions.js";

const USERS_ATTRIBUTES = new Set(["open", "aria-invalid", "aria-busy"]);

/** Two nodes with the same key are the same thing. A chip is known by what it stands for. */
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const field = node.matches("label") ? node.querySelector("[name]") : node;
  const legend = node.matches("fieldset") ? node.firstElementChild?.firstChild?.textContent : "";
  const chip = field?.matches("[type=checkbox], [type=radio]") ? (field.dataset.key ?? field.value) : "";
  const kind = node.getAttribute("class")?.split(" ")[0];
  return idOf(node) || [node.nodeName, kind, legend, field?.getAttribute("name"), chip].join();
}

/** A result that newer ones have pushed off the screen stays while a note is being typed on it. */
function isBeingNoted(node) {
  if (!node.matches?.(".spotlight, .entry") || node.querySelector("[aria-busy]")) return false;
  return [...node.querySelectorAll("[name=text]")].some((field) => field.value !== field.defaultValue);
}

const held = new Set();

document.addEventListener("updated", () => {
  for (const node of held) if (!isBeingNoted(node) && held.delete(node)) node.remove();
});

/** Whatever it looks into is taken out of `untouched`. */
export function morphChildren(old, fresh, untouched) {
  const wanted = childrenOf(fresh, old);
  const [staying, spare] = [new Set(wanted), new Map()];
  for (const node of old.childNodes) {
    if (node.dataset?.local !== undefined || staying.has(node)) continue;
    const key = keyOf(node);
    spare.has(key) ? spare.get(key).push(node) : spare.set(key, [node]);
  }
  const pairs = wanted.map((node) => [node.parentNode === old ? node : spare.get(keyOf(node))?.shift(), node]);
  for (const unused of [...spare.values()].flat()) isBeingNoted(unused) ? held.add(unused) : unused.remove();

  // Moving a node would take its focus away, so new nodes are put in around the kept ones.
  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    while (place?.dataset?.local !== undefined || held.has(place)) place = place.nextSibling;
    if (kept && kept !== place && kept.contains(document.activeElement)) place = kept;
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? filled(node), place);
    if (kept && kept !== node) morph(kept, node, untouched);
  }
}

function morph(old, fresh, untouched) {
  untouched?.delete(old);
  held.delete(old);
  replaces(old, fresh);
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = fresh.data;
    return;
  }
  const typed = old.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
  const [value, checked] = [old.value, old.checked];
  const edited = typed ? value !== old.defaultValue : checked !== old.defaultChecked;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !USERS_ATTRIBUTES.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !USERS_ATTRIBUTES.has(name)) {
      old.setAttribute(name, value);
    }
  }
  if (old.dataset.localContent === undefined) morphChildren(old, fresh, untouched);
  if (typed && !edited && old.value !== old.defaultValue) old.value = old.defaultValue;
  if (old.matches("[type=checkbox]")) old.checked = edited ? checked : old.defaultChecked;
}
