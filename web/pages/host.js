// Where the routes, the sockets and the pages are. The static site has wasm/site/host.js in place of this file.

/**
 * @param {string} path
 * @param {RequestInit} options
 */
export const call = (path, options) =>
  fetch(`/api/${path}`, options).catch(() => {
    throw new Error("the server does not answer");
  });

/** @param {string} id */
export const openSocket = (id) => new WebSocket(`${location.origin.replace("http", "ws")}/api/games/${id}/socket`);

export const NEW_GAME_PAGE = "/";
export const EDITOR_PAGE = "/invent";

/** @type {(id: string, query: string) => string} */
export const gameAddress = (id, query) => `/game/${id}${query}`;

export const idOfLink = () => location.pathname.split("/")[2] ?? "";
