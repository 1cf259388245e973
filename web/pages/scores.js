// Scores as the pages show them: always from White's side.

/** @import { Color, Score } from "./types.js" */

/** The lead that multiplies the odds of winning by e, as in a review. */
const ODDS_CP = 270;

/** @param {number} cp */
export function pawns(cp) {
  const size = (Math.abs(cp) / 100).toFixed(2);
  return `${Number(size) === 0 ? "" : cp < 0 ? "−" : "+"}${size}`;
}

/**
 * The points that a score promises to the side whose score it is.
 * @param {Score} score
 */
export const points = (score) => ("cp" in score ? 1 / (1 + Math.exp(-score.cp / ODDS_CP)) : Number(score.mate > 0));

/**
 * @param {Score} score
 * @param {Color} owner The side whose score it is.
 */
export function forWhite(score, owner) {
  const share = owner === "white" ? points(score) : 1 - points(score);
  if ("cp" in score) return { text: pawns(owner === "white" ? score.cp : -score.cp), share };
  return { text: `#${share ? "" : "−"}${Math.abs(score.mate)}`, share };
}
