// The games that this browser holds a seat in.

/** @import { Remembered } from "./types.js" */
import { request } from "./api.js";
import { confirm } from "./dialogs.js";
import { button, byId, el, fill } from "./dom.js";
import { forget, recallAll } from "./memory.js";

const MODES = { engine: "Against flenn", friend: "With a friend", watch: "flenn against itself", analysis: "Analysis" };

/** @param {Remembered} game */
async function remove({ id, token, host }) {
  const detail = host ? "It is deleted from the server, for everybody." : "This browser gives up its seat for good.";
  if (!(await confirm("Remove this game?", detail, "Remove"))) return;
  if (host) {
    await request("DELETE", `games/${id}`, { token }).catch((error) => {
      if (error.cause !== "unknown-game") throw error;
    });
  }
  forget(id);
  showSavedGames();
}

export function showSavedGames() {
  const rows = recallAll().map((game) => {
    const when = new Date(game.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const about = [el("b", {}, game.spec), el("small", {}, `${MODES[game.mode]} · ${when}`)];
    const link = el("a", { href: `/game/${game.id}?spec=${game.spec}` }, ...about);
    return el(
      "li",
      {},
      link,
      button("Remove", () => remove(game), { class: "plain" }),
    );
  });
  byId("saved").hidden = !rows.length;
  fill(byId("saved-games"), ...rows);
}
