// The Actions menu, and the offers and buttons that stand beside the board for a while.

/** @import { Child } from "./dom.js" */
/** @import { Controls, Outgoing, Scene } from "./types.js" */
import { editorLink, fetchPgn, startGame } from "./api.js";
import { askForNotes, confirm } from "./dialogs.js";
import { button, byId, el, fill } from "./dom.js";
import { showExport, showImport } from "./files.js";
import { showLegend } from "./legend.js";
import { keepSetting } from "./memory.js";
import { judgementOf } from "./notes.js";
import { headline } from "./status.js";
import { numberOf, ROOT } from "./tree.js";

const menu = byId("menu");

menu.addEventListener("beforetoggle", () => {
  const { right, top, bottom } = byId("actions").getBoundingClientRect();
  const opensUp = top > innerHeight / 2;
  menu.style.right = `${document.documentElement.clientWidth - right}px`;
  menu.style.top = opensUp ? "auto" : `${bottom + 6}px`;
  menu.style.bottom = opensUp ? `${innerHeight - top + 6}px` : "auto";
  menu.style.maxHeight = `${(opensUp ? top : innerHeight - bottom) - 12}px`;
});

/**
 * @param {string} label
 * @param {() => unknown} act
 */
function item(label, act, disabled = false) {
  const click = () => {
    menu.hidePopover();
    return act();
  };
  return button(label, click, { disabled });
}

/**
 * Items that need the server. One with a `warning` asks first.
 * @param {Scene} scene
 * @param {Controls} controls
 */
function sender({ isOnline }, { send }) {
  /** @type {(verb: string, message: Outgoing, warning?: string | false | null) => HTMLElement} */
  const sends = (verb, message, warning) => {
    const act = async () => (!warning || (await confirm(`${verb}?`, warning, verb))) && send(message);
    return item(warning ? `${verb}…` : verb, act, !isOnline);
  };
  return sends;
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Child[]}
 */
function playItems(scene, controls) {
  const { state, seat } = scene;
  const sends = sender(scene, controls);
  const opponent = state.seats[seat.sides[0] === "white" ? "black" : "white"];
  const [isPlaying, isFriendly] = [seat.sides.length === 1 && !state.result && !opponent.open, state.mode === "friend"];
  const hasMoved = state.history.some((ply) => seat.sides.includes(ply.color));
  const isOutOfTime = Object.values(state.clock?.left ?? {}).includes(0);
  const undoes =
    state.result && `The result, ${state.result.score}, is erased with your last move, and the game goes on.`;
  const frees = "Your guest loses the seat, and whoever opens the link next can take it.";
  return [
    hasMoved && !isFriendly && !isOutOfTime && sends("Take back", { type: "take-back" }, undoes),
    isPlaying && isFriendly && !state.draw_offer && sends("Offer a draw", { type: "draw" }),
    isPlaying &&
      isFriendly &&
      seat.host &&
      !opponent.online &&
      sends("Free the other seat", { type: "free-seat" }, frees),
    isPlaying && sends("Resign", { type: "resign" }, "Your opponent wins the game."),
  ];
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Child[]}
 */
function studyItems(scene, controls) {
  const { tree, position } = scene;
  const [sends, node, isMain] = [sender(scene, controls), tree.node(position.node), tree.isMain(position.node)];
  const annotate = async () => {
    const notes = await askForNotes(node, judgementOf(node));
    if (notes) controls.send({ type: "annotate", node: node.id, ...notes });
  };
  const lost = isMain ? "the rest of the game with its variations and its result" : "all that follows it";
  return [
    item("Comment…", annotate, !scene.isOnline),
    !isMain && sends("Promote this variation", { type: "promote", node: node.id }),
    node.id !== ROOT &&
      sends(
        "Delete from here",
        { type: "delete", node: node.id },
        `This deletes ${numberOf(node)} ${node.san} and ${lost}.`,
      ),
  ];
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 */
export function showActions(scene, controls) {
  const { state, army, position, seat, moves } = scene;
  const isStudy = state.mode === "analysis";
  const analyse = async () => startGame({ mode: "analysis", pgn: await fetchPgn(state.id, state.game) });
  const changePieces = () => {
    keepSetting("pictures", !army.isPictured);
    location.reload();
  };
  fill(
    menu,
    moves.some((move) => move.kind === "transfer") && item("Transfer royalty…", () => controls.setTransferring(true)),
    ...(isStudy ? (seat.host ? studyItems(scene, controls) : []) : playItems(scene, controls)),
    item("Flip the board", controls.flip),
    item("How the pieces move…", () => showLegend(army, position.turn)),
    army.tradition !== "chess" && item(army.isPictured ? "Show characters" : "Show pictures", changePieces),
    state.allows_reasons && !(isStudy && seat.host) && item("Analyse a copy", analyse),
    item("Export FEN or PGN…", () => showExport(state, position.fen)),
    item("Import FEN or PGN…", () => showImport(state.spec)),
    item("Edit these rules", () => location.assign(editorLink(state.spec, state.fen))),
  );
  fill(byId("prompts"), ...(isStudy ? studyPrompts : playPrompts)(scene, controls));
  const cancel = button("Cancel the transfer", () => controls.setTransferring(false));
  fill(byId("calls"), scene.transferring && cancel, ...(isStudy ? [] : calls(scene, controls)));
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Child[]}
 */
function studyPrompts({ tree, position }, { goTo }) {
  const choices = tree.children(position.node);
  const chips = choices.map((node) => button(`${numberOf(node)} ${node.san}`, () => goTo(node.id), { class: "chip" }));
  return [
    !tree.isMain(position.node) && button("Back to the main line", () => goTo(tree.departure(position.node))),
    chips.length > 1 && el("div", { class: "buttons" }, ...chips),
  ];
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Child[]}
 */
function playPrompts({ state, seat, isOnline }, { send }) {
  const pause = () => send({ type: "pause", paused: !state.paused });
  const canPause = state.mode === "watch" && seat.host && !state.result;
  const mayAskAgain = state.result && (seat.host || seat.sides.length > 0) && !state.rematch_offer;
  return [
    canPause && button(state.paused ? "Resume" : "Pause", pause, { "data-key": "pause", disabled: !isOnline }),
    mayAskAgain && button("Rematch", () => send({ type: "rematch" }), { class: "primary", disabled: !isOnline }),
  ];
}

/**
 * What must be seen whichever move is on the board.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Child[]}
 */
function calls(scene, { send, goTo }) {
  const { state, army, seat, position, isOnline } = scene;
  /** @type {(key: string, words: string, ...buttons: Child[]) => HTMLElement} */
  const call = (key, words, ...buttons) => el("div", { "data-key": key }, el("p", {}, words), ...buttons);
  const offer = (/** @type {"draw" | "rematch"} */ type) => {
    const offerer = state[`${type}_offer`];
    const answer = (/** @type {string} */ verb, /** @type {`${"" | "no-"}${typeof type}`} */ sent) =>
      button(verb, () => send({ type: sent }), { disabled: !isOnline, "aria-label": `${verb} the ${type}` });
    if (!offerer) return null;
    if (seat.sides.includes(offerer)) return call(type, `You offer a ${type}.`, answer("Withdraw", `no-${type}`));
    const answers = seat.sides.length ? [answer("Accept", type), answer("Decline", `no-${type}`)] : [];
    return call(type, `${army.side(offerer)} offers a ${type}.`, ...answers);
  };
  const isYours = seat.sides.includes(state.position.turn) && "It is your move.";
  const news = state.result ? `The game is over. ${headline(scene, state.result)}: ${state.result.reason}.` : isYours;
  const latest = button("Go to the last move", () => goTo(state.position.node));
  return [position.node !== state.position.node && news && call("news", news, latest), offer("draw"), offer("rematch")];
}
