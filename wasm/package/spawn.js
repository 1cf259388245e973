// Starts the engine's worker, in Node or in a browser.

import { nodeThreads } from "./node.js";

/**
 * @param {(message: any) => void} onMessage
 * @param {(cause: string) => void} onError
 * @returns {{ postMessage(message: unknown): void, terminate(): unknown }}
 */
export function spawn(onMessage, onError) {
  if (nodeThreads) {
    // Some flags of the main program, such as --input-type, are errors in a worker.
    const worker = new nodeThreads.Worker(new URL(workerUrl()), { execArgv: [] });
    return worker.on("message", onMessage).on("error", (error) => onError(error.message));
  }
  const worker = new URL(import.meta.url).origin === location.origin ? spawnFromThisSite() : spawnFromAnotherSite();
  worker.addEventListener("message", (event) => onMessage(event.data));
  worker.addEventListener("error", (event) => onError(event.message ?? "its worker could not be loaded"));
  return worker;
}

const workerUrl = () => import.meta.resolve("./worker.js");

/** Bundlers know this form, and bundle the worker. */
const spawnFromThisSite = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

/** A worker's script must be the page's own, but it may import one from a CDN. */
function spawnFromAnotherSite() {
  const script = new Blob([`import ${JSON.stringify(workerUrl())};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script), { type: "module" });
}
