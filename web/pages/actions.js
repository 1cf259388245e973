// The Actions menu, and the buttons that stand beside it for a while.

/** @import { Outgoing, Scene } from "./types.js" */
import { fetchPgn, startGame } from "./api.js";
import { confirm, showExport, showImport } from "./dialogs.js";
import { button, byId, fill } from "./dom.js";

/** @typedef {{ send(message: Outgoing): void, flip(): void, setTransferring(on: boolean): void }} Controls */

const menu = byId("menu");

menu.addEventListener("beforetoggle", () => {
  const { right, top, bottom } = byId("actions").getBoundingClientRect();
  const opensUp = top > innerHeight / 2;
  menu.style.right = `${document.documentElement.clientWidth - right}px`;
  menu.style.top = opensUp ? "auto" : `${bottom + 6}px`;
  menu.style.bottom = opensUp ? `${innerHeight - top + 6}px` : "auto";
});

/**
 * @param {string} label
 * @param {() => unknown} act
 */
function item(label, act) {
  return button(label, () => {
    menu.hidePopover();
    return act();
  });
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 */
export function showActions({ state, position, seat, moves, transferring }, { send, flip, setTransferring }) {
  const { id, mode, spec } = state;
  const isPlaying = seat.sides.length === 1 && !state.result;
  const canTransfer = moves.some((move) => move.kind === "transfer");
  const hasMoved = state.history.some((ply) => seat.sides.includes(ply.color));
  const isOffered = !!state.draw_offer && !seat.sides.includes(state.draw_offer);
  const resign = async () => {
    if (await confirm("Resign?", "Your opponent wins the game.", "Resign")) send({ type: "resign" });
  };
  const analyse = async () => startGame({ mode: "analysis", pgn: await fetchPgn(id) });
  fill(
    menu,
    canTransfer && item("Transfer royalty…", () => setTransferring(true)),
    hasMoved && mode !== "friend" && item("Take back", () => send({ type: "take-back" })),
    isPlaying && mode === "friend" && !state.draw_offer && item("Offer a draw", () => send({ type: "draw" })),
    isPlaying && item("Resign…", resign),
    item("Flip the board", flip),
    state.allows_reasons && !(mode === "analysis" && seat.host) && item("Analyse a copy", analyse),
    item("Export FEN or PGN…", async () => showExport(id, position.fen, await fetchPgn(id))),
    item("Import FEN or PGN…", () => showImport(spec)),
  );
  const pause = () => send({ type: "pause", paused: !state.paused });
  const canPause = mode === "watch" && seat.host && !state.result;
  fill(
    byId("prompts"),
    transferring && button("Cancel the transfer", () => setTransferring(false)),
    isPlaying && isOffered && button("Accept the draw", () => send({ type: "draw" })),
    canPause && button(state.paused ? "Resume" : "Pause", pause, { "data-key": "pause" }),
    state.branched && seat.host && button("Back to the main line", () => send({ type: "main-line" })),
  );
}
