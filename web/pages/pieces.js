// Pictures of pieces.

/** @import { Drawing } from "./drawings.js" */
/** @import { Color, Piece } from "./types.js" */
import { el, svg } from "./dom.js";
import { DRAWINGS, SHOGI_TILE, TOKEN } from "./drawings.js";

/** @type {(color: Color, letter: string) => string} */
const fileOf = (color, letter) => new URL(`${color[0]}${letter}.svg`, import.meta.url).pathname;

/** @type {(look: string, ...parts: import("./dom.js").Child[]) => SVGElement} */
const canvas = (look, ...parts) =>
  svg("svg", { class: `picture ${look}`, viewBox: "0 0 45 45", "aria-hidden": "true" }, ...parts);

/** @type {(text: string, x: number, y: number, size: number) => SVGElement} */
const sign = (text, x, y, size) => svg("text", { x, y, "font-size": size }, text);

/**
 * @param {Color} color
 * @param {Drawing | undefined} drawing Without one, a token that bears the `badge`.
 * @param {string} [badge] What tells it from another piece with the same drawing.
 */
export function drawn(color, drawing, badge) {
  const { piece, behind, turn, shapes = [], lines, outside } = drawing ?? TOKEN;
  if (piece && Object.keys(drawing ?? {}).length === 1 && !badge) {
    return el("img", { class: "picture", src: fileOf(color, piece), alt: "", draggable: "false" });
  }
  const image = (/** @type {string} */ letter, /** @type {string | undefined} */ transform) =>
    svg("image", { href: fileOf(color, letter), width: 45, height: 45, transform });
  return canvas(
    color,
    behind && image(behind, "translate(11 -1) scale(.82)"),
    piece && image(piece, behind ? "translate(-2 9) scale(.8)" : turn),
    ...shapes.map((d) => svg("path", { class: "shape", d })),
    lines && svg("path", { class: "lines", d: lines }),
    outside && svg("path", { class: "outside", d: outside }),
    badge && !drawing && sign(badge, 22.5, 17, 15),
    badge &&
      drawing &&
      svg("g", { class: "badge" }, svg("circle", { cx: 36, cy: 36, r: 7.5 }), sign(badge, 36, 36, 10)),
  );
}

/**
 * A piece of chess, or the man.
 * @param {Piece} piece
 */
export const picture = ({ color, role }) => drawn(color, DRAWINGS[role]);

/** @type {(color: Color, text: string, isPromoted: boolean) => SVGElement} */
export const shogiTile = (color, text, isPromoted) =>
  canvas(`tile ${color}${isPromoted ? " promoted" : ""}`, svg("path", { d: SHOGI_TILE }), sign(text, 22.5, 25, 22));

/** @type {(color: Color, text: string) => SVGElement} */
export const xiangqiDisc = (color, text) =>
  canvas(`disc ${color}`, ...[21, 17.5].map((r) => svg("circle", { cx: 22.5, cy: 22.5, r })), sign(text, 22.5, 22, 23));
