/**
 * The `error` message for anything that was thrown. The module throws a refusal as a plain `{ code, message }`.
 * @param {any} thrown
 */
export const refusalOf = (thrown) =>
  JSON.stringify({ type: "error", code: thrown instanceof Error ? "failure" : thrown.code, message: thrown.message });
