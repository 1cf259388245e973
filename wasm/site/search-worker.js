// Searches in a copy of the page's room: for the engine's move, or for the answer to a question.

/**
 * @import { Flag } from "../package/flag.js"
 * @typedef {{ number: number, room: Uint8Array, question: string | undefined, stop: Flag }} Job
 * @typedef {{ move: number } | { message: string }} Found
 */
import { Order, pollWith, Room, Searcher } from "../package/dist/flenn.js";
import { loadModule, readNet } from "../package/files.js";
import { checkFlags, isRaised, whenDue } from "../package/flag.js";
import { refusalOf } from "./refusal.js";

/** @type {Searcher | undefined} */
let searcher;
/** @type {Flag} */
let stop;
let jobs = Promise.resolve();

async function start() {
  checkFlags();
  await loadModule();
  pollWith(() => (whenDue(() => isRaised(stop)) ? Order.Stop : Order.GoOn));
  return new Searcher();
}

/**
 * @param {Job} job
 * @param {(found: Found) => void} tell
 */
async function search(job, tell) {
  searcher ??= await start();
  stop = job.stop;
  if (isRaised(stop)) return;
  const room = Room.fromBytes(job.room);
  try {
    const net = Searcher.missingNet(room);
    if (net) searcher.supplyNet(net, await readNet(net));
    if (job.question === undefined) tell({ move: searcher.findMove(room) });
    else tell({ message: searcher.answer(room, job.question, (message) => tell({ message })) });
  } finally {
    room.free();
  }
}

addEventListener("message", ({ data: job }) => {
  const tell = (/** @type {Found} */ found) => postMessage({ number: job.number, found });
  jobs = jobs.then(() => search(job, tell)).catch((error) => tell({ message: refusalOf(error) }));
});
