// Keeps the rooms in the browser's database, in the format of the server's files.

import { Room } from "../package/dist/flenn.js";

const ROOMS = "rooms";

/** Carries the id of each room that another tab has changed or deleted. */
export const otherTabs = new BroadcastChannel("flenn.rooms");

/** @type {Promise<IDBDatabase> | undefined} */
let database;

function open() {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("flenn", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(ROOMS);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return database;
}

/**
 * Gives the result of one request, once its transaction is complete.
 * @param {IDBTransactionMode} mode
 * @param {(rooms: IDBObjectStore) => IDBRequest} ask
 */
async function transact(mode, ask) {
  const transaction = (await open()).transaction(ROOMS, mode);
  const request = ask(transaction.objectStore(ROOMS));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request.result;
}

/** @param {string} id */
export async function load(id) {
  const bytes = await transact("readonly", (rooms) => rooms.get(id));
  if (!bytes) throw { code: "unknown-game", message: "this browser has no such game" };
  return Room.fromBytes(bytes);
}

/**
 * @param {string} id
 * @param {Room} room
 */
export const save = (id, room) => transact("readwrite", (rooms) => rooms.put(room.toBytes(), id));

/** @param {string} id */
export async function remove(id) {
  await transact("readwrite", (rooms) => rooms.delete(id));
  otherTabs.postMessage(id);
}
