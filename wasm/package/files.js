// Fetches the module and the nets.

import init from "./dist/flenn.js";
import { nodeFiles } from "./node.js";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {URL} url */
async function read(url) {
  try {
    if (nodeFiles && url.protocol === "file:") return new Uint8Array(await nodeFiles.readFile(url));
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot load ${url}: ${messageOf(cause)}`, { cause });
  }
}

/** @type {Promise<unknown> | undefined} */
let loading;

/** Starts this thread's copy of the module, once. After a failure it can be tried again. */
export function loadModule() {
  loading ??= read(new URL("./dist/flenn_bg.wasm", import.meta.url))
    .then((bytes) => init({ module_or_path: bytes }))
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/**
 * @param {string} name
 * @param {string} [folder] The URL of the nets, if they are not in the package.
 */
export function readNet(name, folder) {
  // Bundlers know this form, and copy the files that it can name.
  const packaged = new URL(`./dist/nets/${name}.safetensors.zst`, import.meta.url);
  return read(folder ? new URL(`${name}.safetensors.zst`, folder) : packaged);
}
