// What the reasons draw on the board: arrows, and the heat map.

/** @import { Board } from "./board.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Arrow } from "./types.js" */
import { svg } from "./dom.js";

/**
 * One unit is one square. An arrow that goes nowhere, as a drop's does, is a ring.
 * @param {Arrow} arrow
 * @param {Grid} grid
 */
function shape({ kind, from, to }, grid) {
  const [start, end] = [grid.placeOf(from), grid.placeOf(to)];
  const [x, y, dx, dy] = [start.x + 0.5, start.y + 0.5, end.x - start.x, end.y - start.y];
  const about = { class: kind, "data-arrow": from + to };
  if (from === to) return svg("circle", { ...about, cx: x, cy: y, r: 0.45 });
  const shaft = ["best", "why", "threat", "note"].includes(kind) ? 0.075 : 0.045;
  const [tail, tip, barb] = [0.3, Math.hypot(dx, dy) - 0.16, shaft * 1.6 + 0.085];
  const neck = tip - barb * 1.6;
  const points = [tail, -shaft, neck, -shaft, neck, -barb, tip, 0, neck, barb, neck, shaft, tail, shaft].join(" ");
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svg("polygon", { ...about, points, transform });
}

/**
 * @param {SVGSVGElement} layer
 * @param {Arrow[]} arrows
 * @param {Grid} grid
 */
export function drawArrows(layer, arrows, grid) {
  layer.setAttribute("viewBox", `0 0 ${grid.files} ${grid.ranks}`);
  layer.replaceChildren(...arrows.map((arrow) => shape(arrow, grid)));
}

/**
 * @param {Board} board
 * @param {Record<string, number> | undefined} heat From -1, Black's, to 1, White's.
 */
export function drawHeat(board, heat) {
  board.root.classList.toggle("heated", !!heat);
  for (const [name, square] of board.squares) {
    const control = heat?.[name] ?? 0;
    square.style.setProperty("--hue", control > 0 ? "var(--heat-white)" : "var(--heat-black)");
    square.style.setProperty("--heat", `${Math.round(Math.abs(control) * 52)}%`);
  }
}
