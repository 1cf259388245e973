// How one game's pieces and sides look, and what they are called.

/** @import { Color, Description, Kind, Piece } from "./types.js" */
import { capital, el } from "./dom.js";
import { DRAWINGS, SHOGI_SIGNS, XIANGQI_SIGNS } from "./drawings.js";
import { setting } from "./memory.js";
import { drawn, shogiTile, xiangqiDisc } from "./pieces.js";

const SIDES = {
  chess: { white: "White", black: "Black" },
  shogi: { white: "Sente", black: "Gote" },
  xiangqi: { white: "Red", black: "Black" },
};

/**
 * @param {Kind} kind
 * @param {Color} color
 */
function drawingOf({ role, name, betza }, color) {
  // A pawn whose first step is diagonal and quiet.
  const isBerolina = name === "pawn" && /^(fm|mf)F/.test(betza[color]);
  return DRAWINGS[isBerolina ? "berolina pawn" : role] ?? DRAWINGS[name];
}

export class Army {
  /** @param {Pick<Description, "army" | "presets">} game */
  constructor({ army, presets }) {
    const has = (/** @type {string} */ preset) => presets.some((part) => part.split(":")[0] === preset);
    const isShogi = has("promote-pieces") && army.some(({ name }) => name === "shogi pawn");
    this.kinds = army;
    /** @type {keyof typeof SIDES} */
    this.tradition = isShogi ? "shogi" : has("flying-general") ? "xiangqi" : "chess";
    this.hasRiver = has("river");
    this.hasDuck = presets.includes("walls");
    /** Whether pieces have pictures, where the tradition would have characters. */
    this.isPictured = this.tradition === "chess" || setting("pictures", false);
  }

  /** @param {Color} color */
  side(color) {
    return SIDES[this.tradition][color];
  }

  /**
   * The server's sentence, with the sides as this game's players call them.
   * @param {string} text
   */
  worded(text) {
    return capital(text.replace(/\b(White|Black)\b/g, (side) => this.side(side === "White" ? "white" : "black")));
  }

  /**
   * Its character in shogi or xiangqi, or else its letter.
   * @param {Kind} kind
   * @param {Color} color
   */
  sign({ name, symbol }, color) {
    const table = this.tradition === "shogi" ? SHOGI_SIGNS : XIANGQI_SIGNS;
    const signs = (name === "gold" && table[symbol]) || table[name] || symbol.slice(-1);
    return signs.at(color === "white" ? 0 : -1) ?? "";
  }

  /** @param {Piece} piece */
  picture({ color, role }) {
    const kind = this.kinds.find((kind) => kind.role === role);
    if (!kind) return drawn(color, undefined, "?");
    const isPromoted = kind.symbol.startsWith("+");
    if (!this.isPictured) {
      const sign = this.sign(kind, color);
      return this.tradition === "shogi" ? shogiTile(color, sign, isPromoted) : xiangqiDisc(color, sign);
    }
    const drawing = drawingOf(kind, color);
    const isTwin = (/** @type {Kind} */ other) => JSON.stringify(drawingOf(other, color)) === JSON.stringify(drawing);
    const first = this.kinds.find((other) => isTwin(other) && !other.symbol.startsWith("+") && !other.is_model);
    return drawn(color, drawing, isPromoted || !drawing || (first ?? kind) !== kind ? kind.symbol : undefined);
  }

  /**
   * A piece as it stands on the board, with its crown and hit points.
   * @param {Piece} piece
   */
  figure(piece) {
    const pips = [1, 2].map((point) => el("i", { class: point > (piece.hp ?? 0) && "lost" }));
    const crown = piece.royal && this.isPictured && el("span", { class: "crown" });
    const hitPoints = !!piece.hp && el("span", { class: "hp" }, ...pips);
    return el("span", { class: "piece" }, this.picture(piece), crown, hitPoints);
  }

  /** @param {Piece} piece */
  describe({ color, role, royal, hp }) {
    const words = [`${this.side(color).toLowerCase()} ${role}`, royal && "royal", hp && `${hp} of 2 hit points`];
    return words.filter(Boolean).join(", ");
  }
}
