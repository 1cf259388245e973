// The rules drawer, and the controls of a preset that is on.

/** @import { Rules } from "./rules.js" */
/** @import { Preset, Role } from "./types.js" */
import { byId, capital, el, fill, find } from "./dom.js";
import { picture } from "./pieces.js";

/** @type {Role[]} */
const TARGETS = ["pawn", "knight", "bishop", "rook", "queen", "king"];
/** @type {Record<string, [string, string][]>} */
const ARGUMENTS = {
  "suicide-chess": [
    ["", "Antichess"],
    ["giveaway", "Giveaway: with castling"],
    ["fics", "FICS: fewer pieces win a stalemate"],
  ],
  crazyhouse: [
    ["", "Promoted pieces return as pawns"],
    ["loop", "Loop: they stay promoted"],
  ],
  "leftmost-king": [
    ["", "On one file, the king nearest White"],
    ["symmetric", "On one file, the king nearest home"],
  ],
  "stalemate-loses": [
    ["", "The stalemated side wins"],
    ["count", "The side with fewer pieces wins"],
  ],
};

/**
 * @param {string} label
 * @param {[string, string][]} options Each value with its text.
 * @param {string} current
 * @param {(value: string) => void} onChange
 */
function menu(label, options, current, onChange) {
  const items = options.map(([value, text]) => el("option", { value, selected: value === current }, text));
  const select = el("select", { "aria-label": label, "data-key": label }, ...items);
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/**
 * @param {string} current
 * @param {(argument: string) => void} onChange
 */
function targetCycle(current, onChange) {
  const role = TARGETS.find((target) => target === current);
  const next = (role && TARGETS[TARGETS.indexOf(role) + 1]) ?? "pawn";
  const attributes = { type: "button", class: "cycle", "data-key": "target", title: `Next: ${next}` };
  const icon = role && picture({ color: "white", role });
  return el("button", { ...attributes, click: () => onChange(next) }, icon, `Target: ${current}`);
}

/**
 * @param {Rules} rules
 * @param {Preset} preset
 * @param {string} current
 */
function argumentControl(rules, preset, current) {
  const set = (/** @type {string} */ argument) => rules.adjust(preset, { argument });
  const [label, options] = [`Form of ${preset.name}`, ARGUMENTS[preset.name]];
  if (preset.name === "extinction-chess") return targetCycle(current || "pawn", set);
  if (options) return menu(label, options, current, set);
  const field = el("input", { "aria-label": label, "data-key": label, value: current });
  field.addEventListener("change", () => set(field.value));
  return el("span", { class: "argument" }, field, el("small", { class: "quiet" }, capital(preset.argument ?? "")));
}

/**
 * @param {Rules} rules
 * @param {Preset} preset
 */
function controls(rules, preset) {
  const choice = rules.chosen.get(preset.name);
  if (!choice || !(preset.sides.length || preset.argument)) return null;
  /** @type {[string, string][]} */
  const sides = preset.sides.map((side, at) => [at ? side : "", side === "both" ? "Both sides" : capital(side)]);
  return el(
    "div",
    { class: "controls" },
    sides.length > 0 && menu(`Side of ${preset.name}`, sides, choice.side, (side) => rules.adjust(preset, { side })),
    preset.argument && argumentControl(rules, preset, choice.argument),
  );
}

/**
 * A preset with its switch, its sentence, and either its controls or what stands in its way.
 * @param {Rules} rules
 * @param {Preset} preset
 */
export function presetRow(rules, preset) {
  const [checked, obstacle] = [rules.chosen.has(preset.name), rules.obstacle(preset)];
  const attributes = { type: "checkbox", role: "switch", checked, disabled: !checked && !!obstacle };
  const toggle = el("input", { ...attributes, "data-key": preset.name, change: () => rules.toggle(preset) });
  return el(
    "li",
    { class: "preset", "data-preset": preset.name },
    el("label", {}, el("b", {}, preset.name), toggle),
    el("p", {}, preset.summary),
    obstacle && el("p", { class: "obstacle" }, obstacle),
    controls(rules, preset),
  );
}

/** @param {Rules} rules */
export function showDrawer(rules) {
  const words = find("search", HTMLInputElement).value.toLowerCase().split(/\s+/);
  const found = rules.presets.filter(({ name, summary, category }) =>
    words.every((word) => `${name} ${summary} ${category}`.toLowerCase().includes(word)),
  );
  const groups = [...new Set(found.map((preset) => preset.category))].map((category) => {
    const rows = found.filter((preset) => preset.category === category).map((preset) => presetRow(rules, preset));
    return el("section", {}, el("h3", {}, capital(category)), el("ul", {}, ...rows));
  });
  fill(byId("presets"), ...groups, !found.length && el("p", { class: "quiet" }, "No rule matches."));
}
