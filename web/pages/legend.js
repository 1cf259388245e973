// How a piece moves, as a small diagram.

/** @import { Army } from "./army.js" */
/** @import { Color, Movement, Step } from "./types.js" */
import { request } from "./api.js";
import { ask, footer } from "./dialogs.js";
import { capital, el, svg } from "./dom.js";

/** The diagram reaches this many squares from the piece. */
const REACH = 4;

export const KEY =
  "A dot: it moves there. A ring: it captures there. Blue needs a piece to hop over, orange can be blocked on the way, " +
  "and grey is a first move only.";

/**
 * @param {string} moves A name, or Betza's notation.
 * @returns {Promise<Movement>}
 */
export const movementOf = (moves) => request("POST", "piece", { moves });

/** @param {Step} step */
function marksOf({ right, forward, range, gait, captures, first }) {
  const fits = Math.floor(REACH / Math.max(Math.abs(right), Math.abs(forward)));
  // A hopper lands beyond the piece that it hops over, so never on its first square.
  const nearest = gait === "hops" ? 2 : 1;
  return Array.from({ length: Math.min(gait === "hops" ? fits : range, fits) - nearest + 1 }, (_, at) => {
    const place = { cx: right * (at + nearest), cy: -forward * (at + nearest), r: captures ? 0.36 : 0.17 };
    return svg("circle", { ...place, class: `${captures ? "captures" : "moves"} ${first ? "first" : gait}` });
  });
}

/**
 * The piece faces up.
 * @param {Step[]} steps
 * @param {Element} picture
 */
export function diagram(steps, picture) {
  const side = 2 * REACH + 1;
  const viewBox = `${-side / 2} ${-side / 2} ${side} ${side}`;
  return el(
    "div",
    { class: "diagram" },
    svg("svg", { viewBox, "aria-hidden": "true" }, ...steps.flatMap(marksOf)),
    picture,
  );
}

/**
 * @param {Army} army
 * @param {Color} color
 * @param {string} [only] A role.
 */
export async function showLegend(army, color, only) {
  const kinds = army.kinds.filter(({ role, is_model }) => (only ? role === only : !is_model));
  const figures = kinds.map(async ({ role, symbol, betza }) => {
    const caption = el("figcaption", {}, el("b", {}, `${capital(role)} (${symbol})`), el("code", {}, betza[color]));
    return el("figure", {}, diagram((await movementOf(betza[color])).steps, army.picture({ color, role })), caption);
  });
  const note = `${KEY} The rules of the game may limit these moves, or bend them.`;
  const content = [el("p", { class: "quiet" }, note), el("div", { class: "legend" }, ...(await Promise.all(figures)))];
  return ask(only ? `How the ${only} moves` : "How the pieces move", ...content, footer("Close"));
}
