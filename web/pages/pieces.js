// Pieces and squares: their pictures, names and places.

/** @import { Piece } from "./types.js" */
import { el } from "./dom.js";

const LETTERS = { pawn: "P", knight: "N", bishop: "B", rook: "R", queen: "Q", king: "K", man: "M" };

/** @param {Piece} piece */
export const picture = ({ color, role }) =>
  el("img", { src: `/static/${color[0]}${LETTERS[role]}.svg`, alt: "", draggable: "false" });

/**
 * A piece as it stands on the board, with its crown and hit points.
 * @param {Piece} piece
 */
export function figure(piece) {
  const pips = [1, 2].map((point) => el("i", { class: point > (piece.hp ?? 0) && "lost" }));
  const crown = piece.royal && el("span", { class: "crown" });
  return el("span", { class: "piece" }, picture(piece), crown, !!piece.hp && el("span", { class: "hp" }, ...pips));
}

/** @param {Piece} piece */
export const describe = ({ color, role, royal, hp }) =>
  [`${color} ${role}`, royal && "royal", hp && `${hp} of 2 hit points`].filter(Boolean).join(", ");

/** From a8 to h1, as White sees them. */
export const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

/**
 * A square's column and row, from the top left of the screen.
 * @param {string} square
 * @param {boolean} flipped
 */
export function placeOf(square, flipped) {
  const index = flipped ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
  return { x: index % 8, y: Math.floor(index / 8) };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {boolean} flipped
 */
export function squareAt(x, y, flipped) {
  if (Math.min(x, y) < 0 || Math.max(x, y) > 7) return undefined;
  return SQUARES[flipped ? 63 - (y * 8 + x) : y * 8 + x];
}
