// FEN and PGN, in and out.

/** @import { State } from "./types.js" */
import { fetchPgn, startGame, startOf } from "./api.js";
import { ask, footer } from "./dialogs.js";
import { attempt, button, copy, el, messageOf } from "./dom.js";

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {State} state
 * @param {string} fen
 */
export async function showExport({ id, game, games }, fen) {
  const pgn = await fetchPgn(id, game);
  const fenField = el("input", { readonly: true, value: fen, class: "code" });
  const pgnField = el("textarea", { readonly: true, rows: 12, class: "code" }, pgn);
  const buttons = [
    button("Copy FEN", () => copy(fenField)),
    button("Copy PGN", () => copy(pgnField)),
    button("Download PGN", () => download(`flenn-${id}${games > 1 ? `-${game + 1}` : ""}.pgn`, pgn)),
    games > 1 && button(`Download all ${games} games`, async () => download(`flenn-${id}.pgn`, await fetchPgn(id))),
  ];
  return ask("Export", el("label", {}, "FEN", fenField), el("label", {}, "PGN", pgnField), footer("Close", ...buttons));
}

/**
 * Older PGN files are Latin-1, and some Windows editors save UTF-16.
 * @param {File} file
 */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("latin1").decode(bytes);
  }
}

/**
 * Puts a chosen file's text in `field`.
 * @param {HTMLInputElement} chooser
 * @param {HTMLTextAreaElement} field
 */
export function feedFrom(chooser, field) {
  const feed = async () => {
    for (const file of chooser.files ?? []) field.value = await textOf(file);
    field.dispatchEvent(new Event("input"));
  };
  chooser.addEventListener("change", () => attempt(feed));
}

/** @param {string} spec */
export function showImport(spec) {
  const field = el("textarea", { rows: 10, class: "code", spellcheck: "false" });
  const chooser = el("input", { type: "file", "aria-label": "Or choose a file" });
  const problem = el("p", { class: "problem", role: "alert" });
  feedFrom(chooser, field);
  const open = () =>
    startGame({ mode: "analysis", spec, ...startOf(field.value) }).catch((error) => {
      problem.textContent = messageOf(error);
    });
  const hint = el("p", {}, `It opens on a new analysis board, as ${spec} unless a PGN names its own rules.`);
  const buttons = footer("Cancel", button("Open", open, { class: "primary" }));
  return ask("Import", hint, el("label", {}, "FEN or PGN", field), chooser, problem, buttons);
}
