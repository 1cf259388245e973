// Whose move it is, who is in check, how the game ended, and the way into a room.

/** @import { Position, Scene, State } from "./types.js" */
import { byId, capital, el, fill, find, listed } from "./dom.js";

/** @param {Position} position */
function checkText({ checked, pieces }) {
  const royals = checked.map((square) => `the ${pieces[square]?.color} ${pieces[square]?.role} on ${square}`);
  return royals.length ? `${capital(listed(royals))} ${royals.length > 1 ? "are" : "is"} in check` : "";
}

/** @param {NonNullable<State["result"]>} result */
function ending({ score, winner, reason }) {
  const headline = el("strong", {}, winner ? `${capital(winner)} wins` : "Draw");
  return [headline, el("span", { class: "chip" }, score), el("p", {}, capital(reason))];
}

/** @param {Scene} scene */
function hint({ state, position, seat, transferring }) {
  if (transferring) return "Choose the piece that becomes royal.";
  if (position.ply < state.position.ply) return `After ${position.ply} of ${state.position.ply} half-moves.`;
  if (state.draw_offer) return `${capital(state.draw_offer)} offers a draw.`;
  if (state.paused) return "Paused.";
  if (state.seats[position.turn].engine) return "flenn is thinking…";
  if (position.must_capture) return "A capture is compulsory.";
  if (state.mode === "analysis" && seat.host) return "You move for both sides.";
  if (!seat.sides.length) return "You are watching.";
  return seat.sides.includes(position.turn) ? "Your move." : "Waiting for your opponent.";
}

/** @param {Scene} scene */
function turn(scene) {
  const { turn, half_move, half_moves } = scene.position;
  const half = half_moves > 1 && el("span", { class: "chip on" }, `move ${half_move} of ${half_moves}`);
  return [el("strong", {}, `${capital(turn)} to move`), half, el("p", {}, hint(scene))];
}

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
function announce(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Scene} scene */
export function showStatus(scene) {
  const { state, position, seat } = scene;
  const result = position.ply === state.position.ply ? state.result : null;
  fill(byId("turn"), ...(result ? ending(result) : turn(scene)));
  announce("check", checkText(position));
  announce("trouble", capital(state.trouble ?? ""));

  const open = Object.entries(state.seats).find(([, player]) => player.open)?.[0];
  byId("invite").hidden = !open || !seat.host;
  byId("join").hidden = !open || seat.host;
  byId("sit").textContent = `Play as ${capital(open ?? "")}`;
  find("link", HTMLInputElement).value = location.href;
  byId("only-here").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
}
