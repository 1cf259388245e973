// The server's HTTP routes.

/** @import { Mode } from "./types.js" */
import { remember } from "./memory.js";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function send(method, path, body) {
  const options = { method, headers: { "content-type": "application/json" }, body: body ? JSON.stringify(body) : null };
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ message: response.statusText }));
  throw new Error(refusal.message, { cause: refusal.code });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export const request = async (method, path, body) => (await send(method, path, body)).json();

/** @param {string} id */
export const fetchPgn = async (id) => (await send("GET", `games/${id}/pgn`)).text();

/**
 * Makes a game, keeps its seat, and goes there.
 * @param {{ mode: Mode } & Record<string, unknown>} wish
 */
export async function startGame(wish) {
  const { id, token, spec, link } = await request("POST", "games", wish);
  remember({ id, token, spec, mode: wish.mode, host: true, when: Date.now() });
  location.assign(link);
}

/**
 * Tells a FEN from a PGN.
 * @param {string} pasted
 * @returns {{ fen?: string, pgn?: string }}
 */
export function startOf(pasted) {
  const text = pasted.trim();
  if (!text) return {};
  return /^[\w~]+\/[\w~]+\/[^\n]*$/.test(text) ? { fen: text } : { pgn: text };
}

/** A spec's plus signs are left as they are in links, so they read back as spaces. */
export const specOfLink = () => new URLSearchParams(location.search).get("spec")?.replaceAll(" ", "+");
