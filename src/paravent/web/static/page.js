// What the other scripts share: whose page this is, its words, and word that it has changed.

const frame = document.querySelector("[data-table]")?.dataset;

export const tableId = frame?.table;

/** The address of this table for this tab, which may be a guest's or a television's. */
export const here = frame?.here;

/** Whose drafts and commands these are: one browser can be both the GM and a player. */
export const scope = frame ? `${frame.table} ${frame.seat}` : location.pathname;

export const isTelevision = Boolean(frame && "television" in frame);

/** It can change under an open page, when another tab hides the secrets. */
export const isHiding = () => Boolean(document.querySelector("[data-hiding]"));

const listeners = [];

/** Runs `listener` on the first page, and after every update, input and answer.
 *  It is given `forms(selector)`, which leaves out those that an update has not touched. */
export function whenSettled(listener) {
  listeners.push(listener);
}

export function settled(isTouched = () => true) {
  const forms = (selector) => [...document.querySelectorAll(selector)].filter(isTouched);
  for (const listener of listeners) listener(forms);
}

/** Storage can be full or forbidden, and the page must work all the same. */
export const memory = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`paravent ${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`paravent ${key}`);
      else localStorage.setItem(`paravent ${key}`, JSON.stringify(value));
    } catch {
      // Then nothing is remembered.
    }
  },
  startingWith(prefix) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(`paravent ${prefix}`));
      return keys.map((key) => JSON.parse(localStorage.getItem(key)));
    } catch {
      return [];
    }
  },
};

/** A form's id, which `form.id` is not once the form has a field named "id" or "action". */
export const idOf = (node) => node.getAttribute?.("id");

/** Without case, accents or ligatures. */
export function folded(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.replaceAll("œ", "oe").replaceAll("æ", "ae").replaceAll("’", "'");
}

export const fill = (template, ...values) => template.replace(/%s/g, () => values.shift());

/** One of the messages of templates/outbox.html, in the page's language. */
export function say(message, ...values) {
  return fill(JSON.parse(document.getElementById("outbox").dataset.words)[message], ...values);
}

/** An element that live updates leave in place. Strings among its children stay text. */
export function local(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.dataset.local = "";
  element.append(...children);
  return element;
}

export function button(message, onclick) {
  return Object.assign(local("button", "", say(message)), { type: "button", onclick });
}
