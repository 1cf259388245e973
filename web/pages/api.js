// The server's HTTP routes, and the addresses of its pages.

/** @import { Mode } from "./types.js" */
import { call, EDITOR_PAGE, gameAddress, NEW_GAME_PAGE } from "./host.js";
import { remember } from "./memory.js";

export { idOfLink } from "./host.js";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const options = { method, headers: { "content-type": "application/json" }, body: body ? JSON.stringify(body) : null };
  const response = await call(path, { ...options, signal });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ message: response.statusText }));
  throw new Error(refusal.message, { cause: refusal.code });
}

/** @type {(...call: Parameters<typeof send>) => Promise<any>} */
export const request = async (...call) => (await send(...call)).json();

/**
 * @param {string} id
 * @param {number} [game] Without it, all the room's games.
 */
export const fetchPgn = async (id, game) =>
  (await send("GET", `games/${id}/pgn${game === undefined ? "" : `/${game}`}`)).text();

/** A second click must not make a second game. */
let isStarting = false;
addEventListener("pageshow", () => {
  isStarting = false;
});

/**
 * Makes a game, keeps its seat, and goes there.
 * @param {{ mode: Mode } & Record<string, unknown>} wish
 */
export async function startGame(wish) {
  if (isStarting) return;
  isStarting = true;
  try {
    const { id, token, spec, sides } = await request("POST", "games", wish);
    remember({ id, token, spec, sides, mode: wish.mode, host: true, when: Date.now() });
    location.assign(gameLink(id, spec));
  } catch (error) {
    isStarting = false;
    throw error;
  }
}

/**
 * Tells a FEN from a PGN.
 * @param {string} pasted
 * @returns {{ fen?: string, pgn?: string }}
 */
export function startOf(pasted) {
  const text = pasted.trim();
  if (!text) return {};
  return /^[\w~+*]+\/[^\n]*$/.test(text) ? { fen: text } : { pgn: pasted };
}

/**
 * A spec's signs are left as they are in links, so that people can read them.
 * @param {string} spec
 * @param {string | null} [fen]
 */
export const rulesQuery = (spec, fen) =>
  `?spec=${encodeURI(spec).replace(/[&#]/g, encodeURIComponent)}${fen ? `&${new URLSearchParams({ fen })}` : ""}`;

/** The reverse of `rulesQuery`, for this page's address. */
export function rulesOfLink() {
  const query = new URLSearchParams(location.search);
  return { spec: query.get("spec")?.replaceAll(" ", "+") ?? "chess", fen: query.get("fen") };
}

/** @type {(id: string, spec: string) => string} */
export const gameLink = (id, spec) => gameAddress(id, rulesQuery(spec));

/** @type {(spec: string, fen?: string | null) => string} */
export const newGameLink = (spec, fen) => NEW_GAME_PAGE + rulesQuery(spec, fen);

/** @type {(spec: string, fen?: string | null) => string} */
export const editorLink = (spec, fen) => EDITOR_PAGE + rulesQuery(spec, fen);
