// Building the page. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * A function is a listener for the event of its name; `false` leaves an attribute out.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const el = (tag, attributes = {}, ...children) => furnish(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 */
export const svg = (tag, attributes) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, []);

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export const button = (label, click, attributes = {}) =>
  el("button", { type: "button", "data-key": label, click: () => attempt(click), ...attributes }, label);

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * Replaces an element's children. The focus moves to the new child with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  const successor = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * The first few rows, and a button that shows the rest.
 * @param {HTMLElement[]} rows
 * @param {number} few
 */
export function folded(rows, few) {
  const rest = rows.slice(few);
  const unfold = () => {
    more.replaceWith(...rest);
    (rest[0]?.querySelector("summary") ?? rest[0])?.focus();
  };
  const more = el(rows[0]?.matches("li") ? "li" : "div", { class: "more" }, button(`${rest.length} more`, unfold));
  return rest.length ? [...rows.slice(0, few), more] : rows;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en").format(items);

/** @param {unknown} error */
export const messageOf = (error) => capital(error instanceof Error ? error.message : String(error));

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), 5000);
}

/**
 * Runs what the user asked for, and says so if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    toast(messageOf(error));
  }
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copy(field) {
  field.select();
  // Browsers keep the clipboard from plain HTTP pages on another machine.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  toast(navigator.clipboard ? "Copied" : "Selected: now copy it");
}
