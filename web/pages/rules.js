// The layout and presets that are being chosen. What may go together is as the server listed it.

/** @import { Preset } from "./types.js" */
import { listed } from "./dom.js";

/** @param {string} part A preset as a spec writes it. */
export function readPreset(part) {
  const [, name = "", side = "", argument = ""] = part.match(/^([^@:]*)(?:@([^:]*))?(?::(.*))?$/) ?? [];
  return { name, side, argument };
}

export class Rules {
  layout = "layout:standard";
  /** @type {Map<string, { side: string, argument: string }>} */
  chosen = new Map();

  /**
   * @param {Preset[]} presets
   * @param {() => void} onChange
   */
  constructor(presets, onChange) {
    this.presets = presets;
    this.onChange = onChange;
  }

  get spec() {
    const written = [...this.chosen].map(
      ([name, { side, argument }]) => name + (side && `@${side}`) + (argument && `:${argument}`),
    );
    return [this.layout, ...written].join("+");
  }

  /**
   * Chess960 draws an array, unless it names one.
   * @param {string} layout
   */
  setLayout(layout) {
    this.layout = layout === "layout:chess960" ? `${layout}:${Math.floor(Math.random() * 960)}` : layout;
    this.onChange();
  }

  /**
   * @param {string} layout
   * @param {string[]} presets As a spec writes them.
   */
  load(layout, presets) {
    this.chosen.clear();
    for (const { name, side, argument } of presets.map(readPreset)) this.chosen.set(name, { side, argument });
    this.setLayout(layout);
  }

  /**
   * Why a preset cannot be switched on; empty if it can.
   * @param {Preset} preset
   */
  obstacle({ incompatible, requires }) {
    const rivals = incompatible.filter((name) => this.chosen.has(name));
    const missing = requires.filter((name) => !this.chosen.has(name));
    if (rivals.length) return `Cannot be combined with ${listed(rivals)}`;
    return missing.length ? `Needs ${listed(missing)}` : "";
  }

  /** @param {Preset} preset */
  toggle({ name }) {
    if (this.chosen.delete(name)) {
      for (const other of this.presets) if (other.requires.includes(name)) this.chosen.delete(other.name);
    } else {
      this.chosen.set(name, { side: "", argument: "" });
    }
    this.onChange();
  }

  /**
   * @param {Preset} preset
   * @param {{ side?: string, argument?: string }} change
   */
  adjust({ name }, change) {
    Object.assign(this.chosen.get(name) ?? {}, change);
    this.onChange();
  }
}
