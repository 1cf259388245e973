// Whose move it is, who is in check, how the game ended, and the way into a room.

/** @import { Color, Result, Scene } from "./types.js" */
import { byId, capital, el, fill, find, listed } from "./dom.js";

/** @param {Scene} scene */
function checkText({ army, position: { checked, pieces } }) {
  const royals = checked.flatMap((square) => {
    const piece = pieces[square];
    return piece ? `the ${army.describe({ color: piece.color, role: piece.role })} on ${square}` : [];
  });
  return royals.length ? `${capital(listed(royals))} ${royals.length > 1 ? "are" : "is"} in check` : "";
}

/**
 * @param {Scene} scene
 * @param {Result} result
 */
export const headline = ({ army }, { winner }) => (winner ? `${army.side(winner)} wins` : "Draw");

/**
 * @param {Scene} scene
 * @param {Result} result
 */
const ending = (scene, result) => [
  el("strong", {}, headline(scene, result)),
  el("span", { class: "chip" }, result.score),
  el("p", {}, capital(result.reason)),
];

/** @param {Scene} scene */
function hint({ state, tree, position, seat, transferring }) {
  const isStudy = state.mode === "analysis";
  if (transferring) return "Choose the piece that becomes royal.";
  if (!isStudy && position.node !== state.position.node) {
    return `After ${position.ply} of ${state.position.ply} half-moves.`;
  }
  if (state.paused) return "Paused.";
  if (state.seats[position.turn].engine) return "flenn is thinking…";
  if (position.must_capture) return "A capture is compulsory.";
  if (!tree.isMain(position.node)) return "This is a variation.";
  if (!seat.sides.length) return "You are watching.";
  if (isStudy) return "You move for both sides.";
  return seat.sides.includes(position.turn) ? "Your move." : "Waiting for your opponent.";
}

/**
 * @param {Scene} scene
 * @param {string | false} request
 */
function turn(scene, request) {
  const { turn, half_move, half_moves } = scene.position;
  const half = half_moves > 1 && el("span", { class: "chip on" }, `move ${half_move} of ${half_moves}`);
  return [el("strong", {}, `${scene.army.side(turn)} to move`), half, el("p", {}, request || hint(scene))];
}

/**
 * @param {Scene} scene
 * @param {string | false} request What the page is waiting for, in the middle of a move.
 */
export function showStatus(scene, request) {
  const { state, army, position, seat } = scene;
  fill(byId("turn"), ...(position.result ? ending(scene, position.result) : turn(scene, request)));
  fill(byId("check"), checkText(scene));
  fill(byId("trouble"), capital(state.trouble ?? ""));

  const open = /** @type {Color[]} */ (["white", "black"]).find((color) => state.seats[color].open);
  byId("invite").hidden = !open || !seat.host;
  byId("join").hidden = !open || seat.host;
  fill(byId("sit"), open && `Play as ${army.side(open)}`);
  find("link", HTMLInputElement).value = location.href;
  byId("only-here").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
}
