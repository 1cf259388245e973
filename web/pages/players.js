// The bar beside each end of the board: who plays, their checks, their pocket and their clock.

/** @import { Picker } from "./picker.js" */
/** @import { Color, Scene } from "./types.js" */
import { clockFace } from "./clocks.js";
import { capital, el, fill } from "./dom.js";
import { picture } from "./pieces.js";

/**
 * @param {Scene} scene
 * @param {Color} color
 */
function note({ state, seat }, color) {
  const player = state.seats[color];
  if (player.engine) return state.strength ? `rated about ${state.strength}` : "full strength";
  if (state.mode === "analysis") return new Map(state.tags).get(`${capital(color)}Elo`)?.match(/^\d+$/)?.[0];
  if (player.open) return "seat open";
  if (seat.sides.includes(color)) return "you";
  return player.online ? "online" : "away";
}

/**
 * @param {Scene} scene
 * @param {Color} color
 * @param {Picker} picker
 */
function pocket({ army, position, moves }, color, picker) {
  if (!position.pockets) return null;
  const held = Object.entries(position.pockets[color]).map(([role, count]) => {
    const disabled = color !== position.turn || !moves.some((move) => move.held === role);
    const attributes = { type: "button", disabled, "data-drop": role, "data-key": role };
    const label = `${army.describe({ color, role })} in pocket, ${count}`;
    return el(
      "button",
      { ...attributes, ...(disabled ? {} : picker.listeners(role)), "aria-label": label },
      army.figure({ color, role }),
      el("b", {}, `${count}`),
    );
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
  const { state, army, position } = scene;
  const player = state.seats[color];
  const name = player.engine ? "flenn" : player.name || army.side(color);
  const checks = position.checks && `${position.checks[color]} of ${position.checks_to_win} checks`;
  bar.dataset.color = color;
  bar.classList.toggle("to-move", position.turn === color && !position.result);
  fill(
    bar,
    el("span", { class: "avatar" }, picture({ color, role: player.engine ? "knight" : "pawn" })),
    el("span", { class: "who" }, el("bdi", { class: "name" }, name), el("small", {}, note(scene, color))),
    checks && el("span", { class: "chip checks" }, checks),
    pocket(scene, color, picker),
    clockFace(scene, color),
  );
}
