// The dialog that gives a piece its letter and its moves.

import { ask, footer, yes } from "./dialogs.js";
import { button, el, fill, menu, messageOf } from "./dom.js";
import { DRAWINGS } from "./drawings.js";
import { diagram, KEY, movementOf } from "./legend.js";
import { drawn } from "./pieces.js";

/** @type {Record<string, [string, string][]>} The parts of one term of Betza's notation, with their meanings. */
const PARTS = {
  Step: [
    ["W", "One square straight"],
    ["F", "One square diagonally"],
    ["N", "A knight's leap"],
    ["D", "Two squares straight"],
    ["A", "Two squares diagonally"],
    ["H", "Three squares straight"],
    ["G", "Three squares diagonally"],
    ["C", "A camel's leap (3,1)"],
    ["Z", "A zebra's leap (3,2)"],
  ],
  Range: [
    ["*", "Once"],
    ["**", "Again and again"],
    ["*2", "Up to twice"],
    ["*3", "Up to three times"],
    ["n*", "Once, unless blocked"],
    ["p**", "Beyond one piece"],
    ["g**", "Just beyond one piece"],
  ],
  Direction: [
    ["", "Every way"],
    ["f", "Forward"],
    ["b", "Backward"],
    ["s", "Sideways"],
    ["v", "Forward and backward"],
  ],
  Purpose: [
    ["", "To move or capture"],
    ["m", "Only to move"],
    ["c", "Only to capture"],
  ],
};

/**
 * @param {{ letter: string, moves: string }} piece
 * @param {string[]} letters Those that it may have.
 * @param {Record<string, string>} named Betza's notation for the pieces that have a name.
 * @returns {Promise<{ letter: string, moves: string } | undefined>}
 */
export async function makePiece({ letter, moves }, letters, named) {
  const letterMenu = menu(
    "Letter",
    letters.map((each) => [each, each.toUpperCase()]),
    letter,
    show,
  );
  const field = el("input", { class: "code", value: moves, spellcheck: "false", autocapitalize: "off", input: show });
  const [picture, problem, save] = [el("div"), el("p", { class: "problem", role: "alert" }), yes("Save the piece")];

  async function show() {
    const text = field.value.trim();
    save.disabled = true;
    const movement = await movementOf(text || "immobile").catch((error) => messageOf(error));
    if (text !== field.value.trim()) return;
    fill(problem, typeof movement === "string" && movement);
    if (typeof movement === "string") return;
    const drawing = DRAWINGS[movement.name ?? ""];
    fill(picture, diagram(movement.steps, drawn("white", drawing, drawing ? "" : letterMenu.value.toUpperCase())));
    save.disabled = false;
  }

  const set = (/** @type {string} */ text) => {
    field.value = text;
    return show();
  };
  const parts = Object.entries(PARTS).map(([label, options]) => menu(label, options, options[0]?.[0] ?? ""));
  const add = () => {
    const [step = "", range = "", direction = "", purpose = ""] = parts.map((part) => part.value);
    const before = named[field.value.trim()] ?? field.value.trim();
    // The same capital twice in a row would be read as a rider.
    const term = direction + purpose + range.replaceAll("*", step);
    return set(before.endsWith(term.charAt(0)) ? term + before : before + term);
  };
  const models = menu(
    "Start from",
    [["", "Nothing"], ...Object.keys(named).map((name) => /** @type {[string, string]} */ ([name, name]))],
    moves,
    set,
  );
  show();
  const answer = await ask(
    "A piece",
    el("div", { class: "options" }, el("label", {}, "Letter", letterMenu), el("label", {}, "Start from", models)),
    el("div", { class: "maker" }, picture, el("div", { class: "term" }, ...parts, button("Add this move", add))),
    el("small", {}, KEY),
    el("label", {}, "Its moves, by name or in Betza's notation", field),
    problem,
    footer("Cancel", save),
  );
  return answer ? { letter: letterMenu.value, moves: field.value.trim() || "immobile" } : undefined;
}
