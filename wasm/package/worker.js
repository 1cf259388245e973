// The UCI engine's worker. It gets one line at a time, and says when it is idle again.

/**
 * @import { Flag } from "./flag.js"
 * @typedef {{ hasNoLimit: boolean, ponders: boolean }} Search
 * @typedef {{ stop: Flag, ponderhit: Flag }} Flags
 * @typedef {{ type: "start", variants?: string, nets?: string } | { type: "line", line: string, flags: Flags }} ToWorker
 * @typedef {{ type: "idle" } | { type: "quit" } | { type: "line", line: string } | { type: "search", search: Search }
 *   | { type: "failure", cause: string }} FromWorker
 */
import { Catalog, Order, pollWith, Session } from "./dist/flenn.js";
import { loadModule, messageOf, readNet } from "./files.js";
import { checkFlags, isRaised, whenDue } from "./flag.js";
import { nodeThreads } from "./node.js";

/** @type {Session} */
let session;
/** @type {string | undefined} */
let netsFolder;
/** @type {{ flags: Flags, ponders: boolean } | undefined} */
let running;

/** @param {FromWorker} message */
const tell = (message) => (nodeThreads?.parentPort ?? globalThis).postMessage(message);

/** @param {string} text */
function print(text) {
  for (const line of text.replace(/\n$/, "").split("\n")) tell({ type: "line", line });
}

function poll() {
  if (!running) return Order.GoOn;
  session.showProgress();
  if (isRaised(running.flags.stop)) return Order.Stop;
  if (!running.ponders || !isRaised(running.flags.ponderhit)) return Order.GoOn;
  running.ponders = false;
  return Order.PonderHit;
}

/**
 * A net that does not come costs only the commands that need it, and the next of those tries again.
 * @param {string} line
 */
async function fetchNetFor(line) {
  const name = session.missingNet(line);
  try {
    if (name) session.supplyNet(name, await readNet(name, netsFolder));
  } catch (error) {
    print(`info string error: net ${name}: ${messageOf(error)}`);
  }
}

/**
 * Returns whether the session goes on.
 * @param {ToWorker} message
 */
async function handle(message) {
  if (message.type === "start") {
    checkFlags();
    await loadModule();
    pollWith(() => whenDue(poll) ?? Order.GoOn);
    session = new Session(print, new Catalog(message.variants));
    netsFolder = message.nets;
    return true;
  }
  await fetchNetFor(message.line);
  const goesOn = session.obey(message.line);
  const search = session.pending();
  if (!search) return goesOn;
  tell({ type: "search", search });
  running = { flags: message.flags, ponders: search.ponders };
  Session.runPending();
  running = undefined;
  return session.catchUp();
}

/** @param {ToWorker} message */
const receive = (message) =>
  handle(message).then(
    (goesOn) => tell({ type: goesOn ? "idle" : "quit" }),
    (error) => tell({ type: "failure", cause: messageOf(error) }),
  );

if (nodeThreads) nodeThreads.parentPort?.on("message", receive);
else addEventListener("message", (event) => receive(event.data));
