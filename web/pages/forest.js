// The possibility forest, as a tree to open.

/** @import { Point } from "./shares.js" */
/** @import { Future } from "./types.js" */
import { el } from "./dom.js";
import { squaresOf } from "./grid.js";
import { pointing } from "./shares.js";

/** @param {number} truth */
const percent = (truth) => `${Math.round(truth * 100)}%`;

/** @param {Future} future */
function particulars({ desirability, risk, effectiveness, feasibility, gates, pruned_by }) {
  const truths = Object.entries({ desirability, risk, effectiveness, feasibility });
  return el(
    "div",
    { class: "particulars" },
    ...truths.map(([name, truth]) => el("span", {}, `${name} `, el("b", {}, percent(truth)))),
    ...gates.map((gate) => el("p", {}, gate)),
    pruned_by && el("p", {}, `Pruned by: ${pruned_by}`),
  );
}

/**
 * Pointing at a move lights its squares.
 * @param {Future[]} futures
 * @param {Point} point
 * @returns {HTMLElement[]}
 */
export function forest(futures, point) {
  return futures.map((future) => {
    const summary = el(
      "summary",
      pointing(point, squaresOf(future.move)),
      el("b", {}, future.san),
      el("span", { class: "track" }, el("i", { style: `width: ${percent(future.possibility)}` })),
      el("small", { title: "Possibility" }, percent(future.possibility)),
    );
    const attributes = { class: future.pruned_by ? "future pruned" : "future", "data-key": future.move };
    return el("details", attributes, summary, particulars(future), ...forest(future.replies, point));
  });
}
