// Stands in for web/pages/host.js: the routes and the sockets are answered in this browser, and the pages are files.

import { answerRoute, Room } from "../package/dist/flenn.js";
import { loadModule } from "../package/files.js";
import { refusalOf } from "./refusal.js";
import { RoomSocket } from "./socket.js";
import { load, remove, save } from "./store.js";

/** @param {number} bytes */
const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} wish */
async function create(wish) {
  if (JSON.parse(wish).mode === "friend")
    throw { code: "not-now", message: "a friend needs a server: run flenn serve" };
  const [id, token] = [randomHex(10), randomHex(16)];
  const room = Room.create(wish, token, new Date().toISOString().replace(/\.\d+/, ""));
  await save(id, room);
  return JSON.stringify({ id, token, spec: room.spec(), sides: JSON.parse(room.welcome(token)).sides });
}

/**
 * @param {string} path
 * @param {string | undefined} method
 * @param {string} body
 */
async function answer(path, method, body) {
  await loadModule();
  const [route, id, part, game] = path.split("/");
  if (route !== "games" || part === "seat") return answerRoute(path, body);
  if (id === undefined) return create(body);
  const room = await load(id);
  if (part === "pgn") return room.pgn(game === undefined ? undefined : Number(game));
  if (method !== "DELETE") return room.state(id);
  room.checkDeletion(JSON.parse(body).token);
  await remove(id);
  return "{}";
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
export const call = (path, { method, body }) =>
  answer(path, method, String(body)).then(
    (text) => new Response(text),
    (error) => new Response(refusalOf(error), { status: 400 }),
  );

/** @param {string} id */
export const openSocket = (id) => new RoomSocket(id);

export const NEW_GAME_PAGE = "./";
export const EDITOR_PAGE = "invent.html";

/** @type {(id: string, query: string) => string} */
export const gameAddress = (id, query) => `game.html${query}&id=${id}`;

export const idOfLink = () => new URLSearchParams(location.search).get("id") ?? "";
