// Modal questions.

/** @import { Army } from "./army.js" */
/** @import { Child } from "./dom.js" */
/** @import { Move, Ply, Position } from "./types.js" */
import { capital, el, menu } from "./dom.js";
import { commands, JUDGEMENTS, prose } from "./notes.js";

/**
 * @param {string} title
 * @param {Child[]} content
 * @returns {Promise<string>} The value of the submit button that closed it; empty for Escape.
 */
export function ask(title, ...content) {
  const form = el("form", { method: "dialog" }, el("h2", {}, title), ...content);
  const dialog = el("dialog", { class: "question", "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  // The focus may have gone to a button at the end of a long text.
  dialog.scrollTop = 0;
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
export function footer(dismiss, ...others) {
  // Not a submit button, or Enter in a field would press it.
  const close = (/** @type {{ target: Element }} */ { target }) => target.closest("dialog")?.close("");
  return el("footer", {}, el("button", { type: "button", click: close }, dismiss), ...others);
}

/** @param {string} verb */
export const yes = (verb) => el("button", { value: "yes", class: "primary" }, verb);

/**
 * @param {string} title
 * @param {string} detail
 * @param {string} verb
 */
export const confirm = async (title, detail, verb) =>
  (await ask(title, el("p", {}, detail), footer("Cancel", yes(verb)))) === "yes";

const PROMOTION_ORDER = ["queen", "rook", "bishop", "knight", "man", "king"];

/**
 * Chooses among moves between the same squares, by what the piece becomes or what enters behind it.
 * @param {Move[]} moves
 * @param {Position} position
 * @param {Army} army
 */
export async function chooseAmong(moves, { pieces, turn }, army) {
  const rank = (/** @type {Move} */ move) => (move.role ? PROMOTION_ORDER.indexOf(move.role) : PROMOTION_ORDER.length);
  const isGating = moves.some((move) => move.gate);
  const choices = moves
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ uci, from, role, gate }) => {
      const shown = gate?.role ?? role ?? pieces[from]?.role ?? "";
      const words = gate ? `${gate.role} on ${gate.square}` : (role ?? (isGating ? "nothing" : "no promotion"));
      return el("button", { value: uci }, army.picture({ color: turn, role: shown }), capital(words));
    });
  const title = isGating ? "Bring in" : moves[0]?.held ? "Drop as" : "Promote to";
  const chosen = await ask(title, el("div", { class: "promotions" }, ...choices), footer("Cancel"));
  return moves.find((move) => move.uci === chosen);
}

/**
 * A move's comment and mark. Commands such as its clock are kept out of sight, and kept.
 * @param {Ply} node
 * @param {string} mark
 */
export async function askForNotes(node, mark) {
  const field = el("textarea", { rows: 6 }, prose(node.comment));
  const marks = menu(
    "Mark",
    JUDGEMENTS.map((each) => [each, each || "None"]),
    mark,
  );
  const fields = [el("label", {}, "Comment", field), node.ply > 0 && el("label", {}, "Mark", marks)];
  const answer = await ask(
    node.ply ? `Notes on ${node.san}` : "Notes on the game",
    ...fields,
    footer("Cancel", yes("Save")),
  );
  return answer ? { comment: [...commands(node.comment), field.value].join(" "), mark: marks.value } : undefined;
}
