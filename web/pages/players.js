// The bar beside each end of the board: who plays, their checks and their pocket.

/** @import { Picker } from "./picker.js" */
/** @import { Color, Role, Scene } from "./types.js" */
import { capital, el, fill } from "./dom.js";
import { figure, picture } from "./pieces.js";

/**
 * @param {Scene} scene
 * @param {Color} color
 */
function note({ state, seat }, color) {
  const player = state.seats[color];
  if (player.engine) return state.strength ? `rated about ${state.strength}` : "full strength";
  if (state.mode === "analysis") return "";
  if (player.open) return "seat open";
  if (seat.sides.includes(color)) return "you";
  return player.online ? "online" : "away";
}

/**
 * @param {Scene} scene
 * @param {Color} color
 * @param {Picker} picker
 */
function pocket({ position, moves }, color, picker) {
  if (!position.pockets) return null;
  const counts = /** @type {[Role, number][]} */ (Object.entries(position.pockets[color]));
  const held = counts.map(([role, count]) => {
    const disabled = color !== position.turn || !moves.some((move) => move.kind === "drop" && move.role === role);
    const attributes = { type: "button", disabled, "data-drop": role, "data-key": role };
    const label = `${color} ${role} in pocket, ${count}`;
    const piece = el(
      "button",
      { ...attributes, "aria-label": label },
      figure({ color, role }),
      el("b", {}, `${count}`),
    );
    if (!disabled) picker.attach(piece, role);
    return piece;
  });
  return el("div", { class: "pocket" }, ...(held.length ? held : ["Empty pocket"]));
}

/**
 * @param {HTMLElement} bar
 * @param {Scene} scene
 * @param {Color} color
 * @param {Picker} picker
 */
export function showPlayer(bar, scene, color, picker) {
  const { state, position } = scene;
  const player = state.seats[color];
  const name = player.engine ? "flenn" : player.name || capital(color);
  const isOver = !!state.result && position.ply === state.position.ply;
  bar.dataset.color = color;
  bar.classList.toggle("to-move", position.turn === color && !isOver);
  fill(
    bar,
    el("span", { class: "avatar" }, picture({ color, role: player.engine ? "knight" : "pawn" })),
    el("span", { class: "who" }, el("bdi", { class: "name" }, name), el("small", {}, note(scene, color))),
    position.checks &&
      el("span", { class: "chip checks" }, `${position.checks[color]} of ${position.checks_to_win} checks`),
    pocket(scene, color, picker),
  );
}
