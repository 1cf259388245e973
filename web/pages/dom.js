// Building the page. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @type {WeakMap<Node, Attributes>} An element's listeners are looked up here, so that `fill` can replace them. */
const given = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  const listener = event.currentTarget instanceof Node && given.get(event.currentTarget)?.[event.type];
  if (typeof listener === "function") listener(event);
}

/**
 * A function is a listener for the event of its name; `false` leaves an attribute out.
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
function assign(element, attributes) {
  const before = given.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (value === before[name]) continue;
    if (typeof value === "function") element.addEventListener(name, dispatch);
    else if (value === false || value === undefined) element.removeAttribute(name);
    // The content security policy forbids the attribute, but not the property.
    else if (name === "style") element.style.cssText = String(value);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  given.set(element, attributes);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  assign(element, attributes);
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
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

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

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName} ${given.get(node)?.["data-key"] ?? ""}`;

/**
 * Gives an element these children. An old child with the same tag and `data-key` is kept and brought up to date, so
 * that a click in progress, the focus and an open menu all outlast a redraw.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of [...parent.childNodes].reverse()) {
    if (!spare.get(keyOf(old))?.push(old)) spare.set(keyOf(old), [old]);
  }
  const kept = present(children).map((child) => {
    const fresh = typeof child === "string" ? new Text(child) : child;
    const old = spare.get(keyOf(fresh))?.pop();
    return old ? update(old, fresh) : fresh;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  let next = parent.firstChild;
  for (const child of kept) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const attributes = given.get(fresh) ?? {};
  assign(old, attributes);
  fill(old, ...fresh.childNodes);
  // Once a user has touched a control, its attributes no longer decide what it shows.
  if (old instanceof HTMLOptionElement && old.selected !== !!attributes.selected) old.selected = !!attributes.selected;
  if (old instanceof HTMLInputElement) old.checked = !!attributes.checked;
  if (old instanceof HTMLInputElement && "value" in attributes && old !== document.activeElement) {
    old.value = String(attributes.value);
  }
  return old;
}

/**
 * The first few rows of a list, and the rest behind a summary.
 * @param {HTMLElement[]} rows
 * @param {number} few
 */
export function folded(rows, few) {
  const rest = rows.slice(few);
  const more = el("details", { class: "more", "data-key": "more" }, el("summary", {}, `${rest.length} more`), ...rest);
  return rest.length ? [...rows.slice(0, few), more] : rows;
}

/**
 * @param {string} label
 * @param {[string, string][]} options Each value with its text.
 * @param {string} current
 * @param {(value: string) => unknown} [onChange]
 */
export function menu(label, options, current, onChange) {
  const items = options.map(([value, text]) => el("option", { value, selected: value === current }, text));
  const change = (/** @type {{ target: HTMLSelectElement }} */ { target }) => attempt(() => onChange?.(target.value));
  return el("select", { "aria-label": label, "data-key": label, change }, ...items);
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
  // Shown again, it comes in front of any dialog.
  for (const isShown of [false, true]) byId("toast").togglePopover(isShown);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").togglePopover(false), 5000);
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
