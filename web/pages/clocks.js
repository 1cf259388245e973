// The clocks beside the players: a game's own, or those that its PGN recorded.

/** @import { Color, Scene } from "./types.js" */
import { el } from "./dom.js";
import { clockOf } from "./notes.js";

const HURRY_MS = 10_000;
const REDRAW_MS = 100;

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ number) => String(Math.floor(number)).padStart(2, "0");
  const minutes =
    seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}`;
  return `${minutes}:${two(seconds % 60)}`;
}

/** When the server's figures arrived, and when they stopped being true. */
let [since, until] = [0, Infinity];

/** Call it when a state arrives. */
export function setClocks() {
  [since, until] = [performance.now(), Infinity];
}

export function stopClocks() {
  until = Math.min(until, performance.now());
}

/** @param {HTMLElement} face */
function tick(face) {
  const passed = face.classList.contains("running") ? Math.min(performance.now(), until) - since : 0;
  const left = Math.max(Number(face.dataset.left) - passed, 0);
  const text = clockText(left) + (left < HURRY_MS ? `.${Math.floor(left / 100) % 10}` : "");
  if (face.textContent !== text) face.textContent = text;
  face.toggleAttribute("data-hurry", left < HURRY_MS);
  return face;
}

function tickClocks() {
  for (const face of document.querySelectorAll("time[data-left]")) if (face instanceof HTMLElement) tick(face);
}

setInterval(tickClocks, REDRAW_MS);

/**
 * @param {Scene} scene
 * @param {Color} color
 */
export function clockFace({ state: { clock }, tree, position }, color) {
  const look = { class: clock?.running === color ? "clock running" : "clock", role: "timer" };
  if (clock) return tick(el("time", { ...look, "data-left": clock.left[color] }));
  const own = tree.path(position.node).findLast((node) => node.color === color);
  const recorded = own && clockOf(own);
  return recorded !== undefined && el("time", look, clockText(recorded));
}
