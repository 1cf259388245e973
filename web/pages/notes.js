// What a PGN says beside a move: marks, and the commands within a comment.

/** @import { Arrow, Ply } from "./types.js" */
import { squaresOf } from "./grid.js";

const COMMAND = /\[%(\w+)\s*([^\]]*)\]/g;

/** The marks of judgement, by their number as a NAG. */
export const JUDGEMENTS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @type {Record<string, string>} */
const SIGNS = {
  $7: "□",
  $10: "=",
  $11: "=",
  $13: "∞",
  $14: "+=",
  $15: "=+",
  $16: "±",
  $17: "∓",
  $18: "+−",
  $19: "−+",
  $22: "⊙",
  $23: "⊙",
  $32: "↻",
  $36: "↑",
  $40: "→",
  $44: "=∞",
  $132: "⇆",
  $138: "⊕",
  $140: "∆",
  $142: "⌓",
  $146: "N",
};

/** @param {string} mark */
const judgement = (mark) => (/^\$[1-6]$/.test(mark) ? JUDGEMENTS[Number(mark[1])] : undefined);

/** @param {Ply} node */
export const judgementOf = ({ marks = [] }) => marks.map(judgement).find(Boolean) ?? "";

/**
 * Its marks other than the first judgement.
 * @param {Ply} node
 */
export const signsOf = (node) =>
  (node.marks ?? []).map((mark) => judgement(mark) ?? SIGNS[mark] ?? mark).filter((sign) => sign !== judgementOf(node));

/** @param {string | undefined} comment */
export const prose = (comment = "") => comment.replace(COMMAND, "").replace(/\s+/g, " ").trim();

/** @param {string | undefined} comment */
export const commands = (comment = "") => [...(comment.match(COMMAND) ?? [])];

/** @type {(node: Ply, name: string) => string | undefined} */
const command = ({ comment = "" }, name) => [...comment.matchAll(COMMAND)].find((found) => found[1] === name)?.[2];

/**
 * The milliseconds that the mover had left.
 * @param {Ply} node
 */
export function clockOf(node) {
  const parts = command(node, "clk")?.split(":").map(Number);
  const seconds = parts?.reduce((sum, part) => sum * 60 + part, 0);
  return seconds === undefined || Number.isNaN(seconds) ? undefined : seconds * 1000;
}

/**
 * The score that the PGN gives, for White.
 * @param {Ply} node
 */
export function scoreOf(node) {
  const [, mate, number] = command(node, "eval")?.match(/^(#?)([+-]?\d*\.?\d+)/) ?? [];
  if (number === undefined) return undefined;
  return mate ? { mate: Number(number) } : { cp: Math.round(Number(number) * 100) };
}

/**
 * The arrows and rings that an annotator drew.
 * @param {Ply} node
 * @returns {Arrow[]}
 */
export const arrowsOf = (node) =>
  ["cal", "csl"]
    .flatMap((name) => command(node, name)?.split(",") ?? [])
    .map(squaresOf)
    .flatMap(([from, to]) => (from ? [{ kind: "note", from, to: to ?? from }] : []));
