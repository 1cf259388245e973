// The rules drawer, and the controls of a preset that is on.

/** @import { Rules } from "./rules.js" */
/** @import { Choices, Preset } from "./types.js" */
import { yes } from "./dialogs.js";
import { byId, capital, el, fill, menu } from "./dom.js";
import { picture } from "./pieces.js";
import { readPreset } from "./rules.js";

export const DEFAULT_TARGET = "pawn";
const TARGETS = [DEFAULT_TARGET, "knight", "bishop", "rook", "queen", "king", "all"];
/** @type {Record<string, [string, string][]>} The arguments that are chosen from a menu. */
export const FORMS = {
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
 * @param {string} current
 * @param {(argument: string) => void} onChange
 */
function targetCycle(current, onChange) {
  const next = TARGETS[TARGETS.indexOf(current) + 1] ?? DEFAULT_TARGET;
  const attributes = { type: "button", class: "cycle", "data-key": "target", title: `Next: ${next}` };
  const icon = TARGETS.slice(0, -1).includes(current) && picture({ color: "white", role: current });
  return el("button", { ...attributes, click: () => onChange(next) }, icon, `Target: ${current}`);
}

/**
 * @param {Rules} rules
 * @param {Preset} preset
 * @param {string} current
 */
function argumentControl(rules, preset, current) {
  const set = (/** @type {string} */ argument) => rules.adjust(preset, { argument });
  const [label, options] = [`Form of ${preset.name}`, FORMS[preset.name]];
  if (preset.name === "extinction-chess") return targetCycle(current || DEFAULT_TARGET, set);
  if (options) return menu(label, options, current, set);
  const change = (/** @type {{ target: HTMLInputElement }} */ { target }) => set(target.value);
  const field = el("input", { "aria-label": label, "data-key": label, value: current, change });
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
function presetRow(rules, preset) {
  const [checked, obstacle] = [rules.chosen.has(preset.name), rules.obstacle(preset)];
  const attributes = { type: "checkbox", role: "switch", checked, disabled: !checked && !!obstacle };
  const toggle = el("input", { ...attributes, "data-key": preset.name, change: () => rules.toggle(preset) });
  return el(
    "li",
    { class: "preset", "data-preset": preset.name, "data-key": preset.name },
    el("label", {}, el("b", {}, preset.name), toggle),
    el("p", {}, preset.summary),
    obstacle && el("p", { class: "obstacle" }, obstacle),
    controls(rules, preset),
  );
}

/** The presets that are on, and a drawer from which to add others. */
export class Drawer {
  #search = el("input", {
    type: "search",
    placeholder: "Search the rules",
    "aria-label": "Search the rules",
    autofocus: true,
  });
  #list = el("div", { id: "presets" });

  /**
   * @param {Rules} rules
   * @param {Choices} choices
   */
  constructor(rules, { specs, categories }) {
    this.categories = categories;
    this.rules = rules;
    // A search for a named game finds its rules.
    this.games = Object.entries(specs).map(([name, spec]) => ({ name, parts: spec.split("+").map(readPreset) }));
    const heading = el("form", { method: "dialog", class: "heading" }, el("h2", {}, "Rules"), yes("Done"));
    const dialog = el(
      "dialog",
      { id: "drawer", "aria-label": "Rules", closedby: "any" },
      heading,
      this.#search,
      this.#list,
    );
    document.body.append(dialog);
    this.#search.addEventListener("input", () => this.show());
    byId("open-drawer").addEventListener("click", () => dialog.showModal());
  }

  /**
   * A plural finds the singular too.
   * @param {Preset} preset
   * @param {string} word
   */
  #matches({ name, summary, category }, word) {
    const isInGame = this.games.some((game) => game.name === word && game.parts.some((part) => part.name === name));
    const text = [name, summary, category, FORMS[name]].join(" ").toLowerCase();
    return isInGame || text.includes(word.replace(/(?<=...)s$/, ""));
  }

  show() {
    const { rules } = this;
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const found = rules.presets.filter((preset) => words.every((word) => this.#matches(preset, word)));
    const groups = this.categories.map((category) => {
      const rows = found.filter((preset) => preset.category === category).map((preset) => presetRow(rules, preset));
      return (
        rows.length > 0 &&
        el("section", { "data-key": category }, el("h3", {}, capital(category)), el("ul", {}, ...rows))
      );
    });
    fill(this.#list, ...groups, !found.length && el("p", { class: "quiet" }, "No rule matches."));
    const chosen = rules.presets.filter(({ name }) => rules.chosen.has(name));
    fill(byId("chosen"), ...chosen.map((preset) => presetRow(rules, preset)));
  }
}
