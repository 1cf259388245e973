// The pictures of pieces that chess lacks, in a box of 45 by 45. Some are put together from the pieces of chess.

const BASE = "M11 39h23v-3c0-1.5-1.5-3-3-3H14c-1.5 0-3 1.5-3 3z";
const STEM = "M16 33c1.5-4 3-7 3-12h7c0 5 1.5 8 3 12z";
const ELEPHANT =
  "M32 33c3-5 5-11 2-17-3-6-10-8-16-5-5 2.5-7.5 7-7.5 12 0 3-.5 5-3.5 5.5.5 4.5 7 4.5 8-1.5l.5-3c1 2 3 3.5 5 3.5L18 33z";
const EAR = "M23.5 14.5c6-2.5 10 2.5 8 8-1.5 4-6 4-7.5.5M17 18v.5";

/**
 * @typedef {object} Drawing
 * @property {string} [piece] The letter of a piece of chess to start from.
 * @property {string} [behind] The letter of another, which stands behind it.
 * @property {string} [turn] An SVG transform for `piece`.
 * @property {string[]} [shapes] Paths in the side's colour.
 * @property {string} [lines] A path in the opposite colour.
 * @property {string} [outside] A path that shows against the board.
 */

const UPSIDE_DOWN = "rotate(180 22.5 23)";

/** @type {Record<string, Drawing>} By the name of the movement. */
export const DRAWINGS = {
  pawn: { piece: "P" },
  knight: { piece: "N" },
  bishop: { piece: "B" },
  rook: { piece: "R" },
  queen: { piece: "Q" },
  king: { piece: "K" },
  man: { piece: "M" },
  commoner: { piece: "M" },
  "shogi pawn": { piece: "P" },
  soldier: { piece: "P", lines: "M18 34h9M22.5 34v-4" },
  breakthrough: { piece: "P" },
  clobber: { piece: "P" },
  "berolina pawn": { piece: "P", outside: "M15 17L8 10m0 5v-5h5M30 17l7-7m0 5v-5h-5" },
  horse: { piece: "N", lines: "M20 35h13" },
  "shogi knight": { piece: "N", lines: "M23 35l4-5 4 5" },
  zebra: { piece: "N", lines: "M27 14l-3 5M31.5 18l-6 5M34.5 24l-10 4M36 30l-14 3" },
  nightrider: { piece: "N", turn: UPSIDE_DOWN },
  grasshopper: { piece: "Q", turn: UPSIDE_DOWN },
  archbishop: { piece: "N", behind: "B" },
  chancellor: { piece: "N", behind: "R" },
  amazon: { piece: "N", behind: "Q" },
  centaur: { piece: "N", behind: "M" },
  aiwok: { piece: "R", behind: "N" },
  knibis: { piece: "N", behind: "B" },
  biskni: { piece: "B", behind: "N" },
  kniroo: { piece: "N", behind: "R" },
  rookni: { piece: "R", behind: "N" },
  dragon: { piece: "R", behind: "M" },
  "dragon horse": { piece: "B", behind: "M" },
  fers: { shapes: [STEM, BASE, "M22.5 6l9 9-9 9-9-9z"], lines: "M20 12.5l5 5m0-5l-5 5" },
  wazir: { shapes: [STEM, BASE, "M15.5 8h14v14h-14z"], lines: "M22.5 11v8m-4-4h8" },
  silver: { shapes: ["M14 33c1-9 6-13 8.5-26C25 20 30 24 31 33z", BASE], lines: "M17.5 28h10M19.5 23h6" },
  gold: {
    shapes: [STEM, BASE, "M22.5 4l3.2 7 7.8.8-5.8 5.2 1.6 7.5-6.8-3.8-6.8 3.8 1.6-7.5-5.8-5.2 7.8-.8z"],
  },
  lance: { shapes: ["M20.5 33V19h4v14z", BASE, "M22.5 4l6 13-6 5-6-5z"], lines: "M22.5 10v8" },
  alfil: { shapes: [ELEPHANT, BASE], lines: EAR },
  elephant: { shapes: [ELEPHANT, BASE], lines: `${EAR}M16 36h13` },
  "fers alfil": { shapes: [ELEPHANT, BASE], lines: `${EAR}M20.5 34.5l4 3m0-3l-4 3` },
  camel: {
    shapes: [
      "M14 33c0-4 .5-9 .5-14l-5 1c-2.5 0-3-3-1-4.5l5-4L15 8l2.5 3c3 2 2 8 3 12 1.5-7 6-8 7.5-3 2.5-5 7.5-3 7 5l-3 8z",
      BASE,
    ],
    lines: "M14 14.5v.5",
  },
  dabbaba: {
    shapes: ["M12 33V14l10.5-7L33 14v19z", "M10 34a5 5 0 1 0 10 0 5 5 0 1 0-10 0M25 34a5 5 0 1 0 10 0 5 5 0 1 0-10 0"],
    lines: "M18 24v-7h9v7z",
  },
  cannon: {
    shapes: ["M8 27c-2-3-1-6 2-7L35 9l3.5 7L14 30c-2 1-4.5-.5-6-3z", "M13 31a8 8 0 1 0 16 0 8 8 0 1 0-16 0"],
    lines: "M21 26v10m-5-5h10M31 12.5l2 4.5",
  },
  champion: {
    shapes: ["M22.5 11c0-5 5-7 11-5-4 1-6 3-7 6z", "M13 33V20c0-6 4-10 9.5-10s9.5 4 9.5 10v13z", BASE],
    lines: "M16.5 20h12m-6 0v9",
  },
  wizard: {
    shapes: ["M14 33c3-8 5-20 11-27l7 4-4 1c0 8 2 15 4 22z", "M7 37c0-3 7-5 15.5-5S38 34 38 37s-31 3-31 0z"],
    lines: "M24.5 20a4 4 0 1 0 1.5 7 5 5 0 0 1-1.5-7",
  },
};

/** @type {Drawing} For any other piece. Its letter goes on it. */
export const TOKEN = { shapes: [STEM, BASE, "M11.5 17a11 11 0 1 0 22 0 11 11 0 1 0-22 0"] };

export const SHOGI_TILE = "M22.5 3l13 5 4.5 34H5L9.5 8z";

/** @type {Record<string, string>} By name, or for a form that moves as a gold by its symbol. Two are one for each side. */
export const SHOGI_SIGNS = {
  king: "玉王",
  rook: "飛",
  bishop: "角",
  queen: "奔",
  gold: "金",
  silver: "銀",
  lance: "香",
  dragon: "龍",
  "dragon horse": "馬",
  "shogi knight": "桂",
  "shogi pawn": "歩",
  "+P": "と",
  "+L": "杏",
  "+N": "圭",
  "+S": "全",
};

/** @type {Record<string, string>} */
export const XIANGQI_SIGNS = {
  king: "帥將",
  fers: "仕士",
  elephant: "相象",
  horse: "傌馬",
  rook: "俥車",
  cannon: "炮砲",
  soldier: "兵卒",
  banner: "旗",
};
