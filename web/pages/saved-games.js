// The games that this browser holds a seat in.

/** @import { Color, Remembered, State } from "./types.js" */
import { gameLink, request } from "./api.js";
import { confirm } from "./dialogs.js";
import { button, byId, capital, el, fill } from "./dom.js";
import { forget, recallAll } from "./memory.js";

const MODES = { engine: "Against flenn", friend: "With a friend", watch: "flenn against itself", analysis: "Analysis" };

/** @param {Remembered} game */
async function remove(game) {
  const [{ id, token, host }, { players, news }] = [game, standing(game)];
  const detail = host ? "It is deleted for good, for everybody." : "This browser gives up its seat for good.";
  if (!(await confirm("Remove this game?", `${[players, news].filter(Boolean).join(": ")}. ${detail}`, "Remove")))
    return;
  if (host) {
    await request("DELETE", `games/${id}`, { token }).catch((error) => {
      if (error.cause !== "unknown-game") throw error;
    });
  }
  forget(id);
  draw();
}

/** @type {Map<string, State | null>} What the server last said of each game; null if it no longer has it. */
const states = new Map();

/**
 * Who plays, and how the game stands.
 * @param {Remembered} game
 */
function standing({ id, sides = [] }) {
  const state = states.get(id);
  if (!state) return state === null ? { players: "No longer kept", news: "" } : { players: "", news: "" };
  const { seats, result, position, games, mode } = state;
  const name = (/** @type {Color} */ color) => {
    const own = mode !== "analysis" && sides.includes(color) ? "You" : seats[color].name;
    return seats[color].engine ? "flenn" : seats[color].open ? "open seat" : own || capital(color);
  };
  const isYours = mode !== "analysis" && sides.includes(position.turn);
  const turn = `${isYours ? "your move" : `${capital(position.turn)} to move`}, after ${position.ply} half-moves`;
  const news = `${result ? `${result.score}, ${result.reason}` : turn}${games > 1 ? ` · ${games} games` : ""}`;
  return { players: `${name("white")} – ${name("black")}`, news };
}

function draw() {
  const rows = recallAll().map((game) => {
    const when = new Date(game.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const { players, news } = standing(game);
    const rules = el("small", { class: "spec" }, `${MODES[game.mode]} · ${when} · ${game.spec}`);
    const link = el(
      "a",
      { href: gameLink(game.id, game.spec) },
      el("b", {}, players),
      el("span", {}, capital(news)),
      rules,
    );
    return el(
      "li",
      { "data-key": game.id },
      link,
      button("Remove", () => remove(game), { class: "plain" }),
    );
  });
  byId("saved").hidden = !rows.length;
  fill(byId("saved-games"), ...rows);
}

export async function showSavedGames() {
  draw();
  for (const { id } of recallAll()) {
    const gone = (/** @type {Error} */ error) => (error.cause === "unknown-game" ? null : undefined);
    states.set(id, await request("GET", `games/${id}`).catch(gone));
    draw();
  }
}
