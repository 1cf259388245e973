// Modal questions, and FEN and PGN in and out.

/** @import { Child } from "./dom.js" */
/** @import { Choices, Color, Move } from "./types.js" */
import { request, startGame, startOf } from "./api.js";
import { attempt, button, capital, copy, el, messageOf } from "./dom.js";
import { picture } from "./pieces.js";

/**
 * @param {string} title
 * @param {Child[]} content
 * @returns {Promise<string>} The value of the submit button that closed it; empty for Escape.
 */
function ask(title, ...content) {
  const form = el("form", { method: "dialog" }, el("h2", {}, title), ...content);
  const dialog = el("dialog", { class: "question", "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * @param {string} dismiss
 * @param {Child[]} others
 */
const footer = (dismiss, ...others) => el("footer", {}, el("button", { value: "" }, dismiss), ...others);

/**
 * @param {string} title
 * @param {string} detail
 * @param {string} verb
 */
export async function confirm(title, detail, verb) {
  const yes = el("button", { value: "yes", class: "primary" }, verb);
  return (await ask(title, el("p", {}, detail), footer("Cancel", yes))) === "yes";
}

/**
 * @param {string} layout
 * @param {string[]} presets As a spec writes them.
 */
export async function showRules(layout, presets) {
  /** @type {Choices} */
  const choices = await request("GET", "choices");
  const entry = (/** @type {string} */ name, /** @type {{ summary: string } | undefined} */ about) =>
    el("p", {}, el("b", {}, name), el("br"), about?.summary);
  const start = choices.layouts.find(({ name }) => name === layout.split(":")[1]);
  const known = (/** @type {string} */ part) => choices.presets.find(({ name }) => name === part.split(/[@:]/)[0]);
  const entries = presets.map((part) => entry(part, known(part)));
  return ask("The rules of this game", entry(layout, start), ...entries, footer("Close"));
}

const PROMOTION_ORDER = ["queen", "rook", "bishop", "knight", "man", "king"];

/**
 * @param {Move[]} moves
 * @param {Color} color
 */
export async function choosePromotion(moves, color) {
  const rank = (/** @type {Move} */ move) => PROMOTION_ORDER.indexOf(move.role ?? "");
  const choices = moves
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ uci, san, role }) => el("button", { value: uci }, role && picture({ color, role }), capital(role ?? san)));
  const chosen = await ask("Promote to", el("div", { class: "promotions" }, ...choices), footer("Cancel"));
  return moves.find((move) => move.uci === chosen);
}

/**
 * @param {string} id
 * @param {string} fen
 * @param {string} pgn
 */
export function showExport(id, fen, pgn) {
  const fenField = el("input", { readonly: true, value: fen, class: "code" });
  const pgnField = el("textarea", { readonly: true, rows: 12, class: "code" }, pgn);
  const file = el("a", { class: "button", href: `/api/games/${id}/pgn`, download: `flenn-${id}.pgn` }, "Download PGN");
  const copies = [button("Copy FEN", () => copy(fenField)), button("Copy PGN", () => copy(pgnField))];
  const fields = [el("label", {}, "FEN", fenField), el("label", {}, "PGN", pgnField)];
  return ask("Export", ...fields, footer("Close", ...copies, file));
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
