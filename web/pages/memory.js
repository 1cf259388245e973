// What this browser keeps: its seats and its settings, and for each tab where it was.

/** @import { Remembered } from "./types.js" */

const GAME = "flenn.game.";

/** @param {string} key */
function read(key, storage = localStorage) {
  try {
    return JSON.parse(storage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Remembered} game */
export const remember = (game) => localStorage.setItem(GAME + game.id, JSON.stringify(game));

/**
 * @param {string} id
 * @returns {Remembered | null}
 */
export const recall = (id) => read(GAME + id);

/** @param {string} id */
export const forget = (id) => localStorage.removeItem(GAME + id);

/** @returns {Remembered[]} The latest first. */
export function recallAll() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME));
  return keys.flatMap((key) => read(key) ?? []).sort((a, b) => b.when - a.when);
}

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export const setting = (name, otherwise) => read(`flenn.${name}`) ?? otherwise;

/**
 * @param {string} name
 * @param {string | number | boolean} value
 */
export const keepSetting = (name, value) => localStorage.setItem(`flenn.${name}`, JSON.stringify(value));

/**
 * What `keepForTab` was given, before a reload too.
 * @param {string} name
 */
export const keptForTab = (name) => read(`flenn.${name}`, sessionStorage);

/**
 * @param {string} name
 * @param {object} value
 */
export const keepForTab = (name, value) => sessionStorage.setItem(`flenn.${name}`, JSON.stringify(value));
