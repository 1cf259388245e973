// Whether an invented game is fair, by the engine's games against itself.

/** @import { Balance } from "./types.js" */
import { request } from "./api.js";
import { byId, capital, el, fill, messageOf } from "./dom.js";

let running = new AbortController();

/** A result is only ever shown beside the game that it is about. */
export function clearBalance() {
  running.abort();
  fill(byId("balance"));
}

/**
 * @param {string} caption
 * @param {[string, string][]} rows
 */
const table = (caption, rows) =>
  el(
    "table",
    {},
    el("caption", {}, caption),
    ...rows.map(([name, value]) => el("tr", {}, el("th", {}, capital(name)), el("td", {}, value))),
  );

/** @param {Balance} balance */
function report({ games, white, draws, black, score, error, verdict, plies, endings, piece_values }) {
  const percent = (/** @type {number} */ share) => (share * 100).toFixed(0);
  const parts = Object.entries({ white, draws, black }).map(([name, count]) =>
    el("i", { class: name, style: `flex: ${count}` }),
  );
  const values = Object.entries(piece_values).toSorted(([, a], [, b]) => a - b);
  return [
    el("p", {}, el("b", {}, `White scores ${percent(score)}% ± ${percent(error)}`), `: ${verdict}.`),
    el("div", { class: "results", "aria-hidden": "true" }, ...parts),
    el(
      "small",
      {},
      `${games} games: White won ${white}, Black won ${black}, ${draws} drawn. ${plies.toFixed(0)} half-moves on average.`,
    ),
    el(
      "div",
      { class: "tables" },
      table(
        "How they ended",
        Object.entries(endings).map(([reason, count]) => [reason, `${count}`]),
      ),
      table(
        "Worth in pawns of chess",
        values.map(([name, cp]) => [name, (cp / 100).toFixed(1)]),
      ),
    ),
  ];
}

/** @param {{ spec: string, fen: string | null, games: number }} trial */
export async function measureBalance(trial) {
  clearBalance();
  running = new AbortController();
  const { signal } = running;
  fill(
    byId("balance"),
    el("p", { class: "quiet" }, `flenn is playing ${trial.games} games against itself…`),
    el("progress"),
  );
  const shown = await request("POST", "balance", trial, signal).then(report, (error) => [
    el("p", { class: "problem" }, messageOf(error)),
  ]);
  if (!signal.aborted) fill(byId("balance"), ...shown);
}
