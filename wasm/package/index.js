/**
 * @typedef {import("./dist/flenn.js").Game} Game
 * @typedef {import("./dist/flenn.js").Catalog} Catalog
 * @typedef {import("./dist/flenn.js").Listing} Listing
 * @typedef {import("./dist/flenn.js").Move} Move
 * @typedef {import("./dist/flenn.js").Outcome} Outcome
 */
import * as bindings from "./dist/flenn.js";
import { loadModule } from "./files.js";

export { Engine } from "./engine.js";

/** Gives the rules of every game. They run on the calling thread, and need no net. */
export async function loadRules() {
  await loadModule();
  return { Game: bindings.Game, Catalog: bindings.Catalog };
}
