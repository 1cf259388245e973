// Node's own modules, which are undefined in a browser. They are not imported, so that bundlers do not look for them.

export const nodeFiles = globalThis.process?.getBuiltinModule?.("node:fs/promises");
export const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
