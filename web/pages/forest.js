// The possibility forest, as a tree to open.

/** @import { Board } from "./board.js" */
/** @import { Future } from "./types.js" */
import { el } from "./dom.js";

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
 * @param {Board} board
 * @returns {HTMLElement[]}
 */
export function forest(futures, board) {
  return futures.map((future) => {
    const light = () => board.mark("lit", future.move.match(/[a-h][1-8]/g) ?? []);
    const dim = () => board.mark("lit", []);
    const bar = el("i");
    bar.style.width = percent(future.possibility);
    const summary = el(
      "summary",
      { mouseenter: light, focus: light, mouseleave: dim, blur: dim },
      el("b", {}, future.san),
      el("span", { class: "track" }, bar),
      el("small", { title: "Possibility" }, percent(future.possibility)),
    );
    const replies = forest(future.replies, board);
    return el("details", { class: !!future.pruned_by && "pruned" }, summary, particulars(future), ...replies);
  });
}
