// The regions of a live screen. Each is HTML with a slot, a comment, for each region within it.
//
// Only those that have changed are parsed and compared with the page: morph.js leaves the nodes of
// the others alone.

const SLOT = /<!--#([^>]*)-->/g;

let known = new Map(); // by id: its HTML, and the ids of its slots
let stale = new Set(); // those that changed in the last update, and those around them
const sources = new WeakMap(); // by node: the ids of the regions at whose top level it stands

/** Takes an update, and gives the screen. A region that is no longer on it is forgotten. */
export function receive(changed) {
  const earlier = known;
  [known, stale] = [new Map(), new Set()];
  const visit = (id) => {
    const [before, html] = [earlier.get(id), changed[id]];
    const isNew = html !== undefined && html !== before?.html;
    known.set(id, isNew ? { html, slots: [...html.matchAll(SLOT)].map((found) => found[1]) } : before);
    if (known.get(id).slots.filter(visit).length || isNew) stale.add(id);
    return stale.has(id);
  };
  visit("page");
  return parsed("page");
}

function parsed(id) {
  const region = known.get(id);
  region.template ??= Object.assign(document.createElement("template"), { innerHTML: region.html });
  return region.template.content.cloneNode(true);
}

const slotOf = (node) => node.nodeType === Node.COMMENT_NODE && node.data[0] === "#" && node.data.slice(1);

/** The children of `fresh`, with each slot filled: by the nodes of `old` if they still hold. */
export function childrenOf(fresh, old) {
  const standing = new Map(); // by region
  for (let node = old?.firstChild; node; node = node.nextSibling) {
    for (const id of sources.get(node) ?? []) standing.get(id)?.push(node) ?? standing.set(id, [node]);
  }
  return filledIn(fresh, standing, []);
}

function filledIn(fresh, standing, ids) {
  return [...fresh.childNodes].flatMap((node) => {
    const id = slotOf(node);
    if (!id) return sources.set(node, ids) && node;
    const kept = (!stale.has(id) && standing.get(id)) || [];
    for (const each of kept) sources.set(each, [...ids, ...sources.get(each).slice(sources.get(each).indexOf(id))]);
    return kept.length ? kept : filledIn(parsed(id), standing, [...ids, id]);
  });
}

/** A node that is new to the page, with its slots filled at any depth. */
export function filled(node) {
  const comments = document.createTreeWalker(node, NodeFilter.SHOW_COMMENT);
  const parents = new Set();
  while (comments.nextNode()) if (slotOf(comments.currentNode)) parents.add(comments.currentNode.parentNode);
  for (const parent of parents) {
    const children = childrenOf(parent);
    parent.replaceChildren(...children);
    children.forEach(filled);
  }
  return node;
}

/** `kept` now stands for `node`, in its regions. */
export const replaces = (kept, node) => sources.set(kept, sources.get(node));
