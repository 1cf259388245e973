// A flag that a page raises and that a worker can read in the middle of a search, when it receives no messages.
//
// Shared memory does that, but a browser offers it only to pages served with special headers. Elsewhere a flag is the
// URL of a blob: the page revokes it, and the worker notices that it can no longer be read.

/** @typedef {Int32Array | string} Flag */

/** Reading a blob can take milliseconds. A search works this many times as long between reads, within the bounds. */
const WORK_PER_POLL = 40;
const SHORTEST_INTERVAL_MS = 5;
const LONGEST_INTERVAL_MS = 150;

/** @returns {Flag} */
export const newFlag = () =>
  typeof SharedArrayBuffer === "function" ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());

/**
 * It cannot be lowered again. Raising a flag also frees it.
 * @param {Flag} flag
 */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** @param {Flag} flag */
export function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  const request = new XMLHttpRequest();
  try {
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** A page that may not read blobs would see every flag as raised, and so would stop each search at once. */
export function checkFlags() {
  const flag = newFlag();
  const works = !isRaised(flag);
  raise(flag);
  if (!works) throw new Error("the worker's Content-Security-Policy must allow blob: in connect-src");
}

let nextPoll = 0;

/**
 * Calls `poll` if its time has come.
 * @template T
 * @param {() => T} poll
 */
export function whenDue(poll) {
  const began = performance.now();
  if (began < nextPoll) return undefined;
  const answer = poll();
  const ended = performance.now();
  nextPoll = ended + Math.min(SHORTEST_INTERVAL_MS + WORK_PER_POLL * (ended - began), LONGEST_INTERVAL_MS);
  return answer;
}
