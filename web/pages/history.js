// The move list. A turn of two half-moves shares one cell.

/** @import { Ply, Scene } from "./types.js" */
import { button, byId, el, fill, find } from "./dom.js";

/**
 * @param {Scene} scene
 * @param {(ply: number) => void} goTo
 */
export function showHistory({ state, position }, goTo) {
  /** @type {Map<number, (Ply & { after: number })[]>} */
  const turns = new Map();
  for (const [index, ply] of state.history.entries()) {
    turns.set(ply.number, [...(turns.get(ply.number) ?? []), { ...ply, after: index + 1 }]);
  }
  const rows = [...turns].map(([number, plies]) => {
    const cells = ["white", "black"].map((color) => {
      const own = plies.filter((ply) => ply.color === color);
      const buttons = own.map(({ san, after }) => {
        const current = after === position.ply;
        return button(san, () => goTo(after), {
          "data-key": after,
          "aria-current": current && "step",
          tabindex: current ? 0 : -1,
        });
      });
      return el("span", {}, ...buttons);
    });
    const comments = plies.map(({ comment }) => comment && el("p", { class: "comment" }, comment));
    return el("li", {}, el("small", {}, `${number}`), ...cells, ...comments);
  });
  const list = byId("moves");
  fill(list, ...rows);
  // Not scrollIntoView, which would also scroll a phone's page away from the board.
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  for (const id of ["first", "previous"]) find(id, HTMLButtonElement).disabled = position.ply === 0;
  for (const id of ["next", "last"]) find(id, HTMLButtonElement).disabled = position.ply === state.position.ply;
}
