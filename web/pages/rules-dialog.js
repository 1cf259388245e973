// The rules of one game, with the options that are in force.

/** @import { Army } from "./army.js" */
/** @import { Choices, Color, Description, Preset, Preview } from "./types.js" */
import { request } from "./api.js";
import { ask, footer } from "./dialogs.js";
import { button, el } from "./dom.js";
import { DEFAULT_TARGET, FORMS } from "./drawer.js";
import { showLegend } from "./legend.js";
import { readPreset } from "./rules.js";

/**
 * @param {string} part A preset as a spec writes it.
 * @param {Preset[]} presets
 * @param {Army} army
 */
function presetEntry(part, presets, army) {
  const { name, side, argument } = readPreset(part);
  const preset = presets.find((each) => each.name === name);
  const only = side || preset?.sides[0];
  const form = FORMS[name]?.find(([value]) => value === argument)?.[1];
  const target =
    name === "extinction-chess" && `The target: ${(argument || DEFAULT_TARGET).replace("all", "every kind of piece")}`;
  const options = [(only === "white" || only === "black") && `For ${army.side(only)} only`, form || target || argument];
  const inForce = options.filter(Boolean).join(". ").replaceAll(",", ", ").replaceAll("  ", " ");
  return el(
    "p",
    {},
    el("b", {}, name),
    el("br"),
    preset?.summary,
    inForce && el("em", { class: "option" }, `In force: ${inForce}.`),
  );
}

/**
 * A side with nothing to mate must be beaten in another way.
 * @param {Preview} start
 * @param {Army} army
 */
function withoutKing({ position }, army) {
  const hasRoyal = (/** @type {Color} */ side) =>
    Object.values(position.pieces).some(({ color, royal }) => royal && color === side);
  if (hasRoyal("white") === hasRoyal("black") || position.pockets) return null;
  const [hunter, horde] = hasRoyal("white")
    ? [army.side("white"), army.side("black")]
    : [army.side("black"), army.side("white")];
  return el("p", {}, `${horde} has no king, so ${hunter} wins by taking all of ${horde}'s pieces.`);
}

/**
 * @param {Description} game
 * @param {Army} army
 */
export async function showRules({ spec, fen, layout, presets, files, ranks }, army) {
  /** @type {[Choices, Preview]} */
  const [choices, start] = await Promise.all([request("GET", "choices"), request("POST", "preview", { spec, fen })]);
  const named = choices.layouts.find(({ name }) => name === layout.split(":")[1]);
  const board = el(
    "p",
    {},
    el("b", {}, named ? layout : "layout"),
    el("br"),
    named?.summary ?? `${files} files and ${ranks} ranks.`,
  );
  const entries = presets.map((part) => presetEntry(part, choices.presets, army));
  const legend = button("How the pieces move…", () => showLegend(army, "white"));
  return ask("The rules of this game", board, withoutKing(start, army), ...entries, footer("Close", legend));
}
