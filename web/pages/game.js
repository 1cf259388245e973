// The game page: holds what the server last said, and hands it to each part to draw.

/** @import { Color, Controls, Incoming, Move, Position, Scene, State, Welcome } from "./types.js" */
import { showActions } from "./actions.js";
import { gameLink, idOfLink, newGameLink, request, rulesOfLink } from "./api.js";
import { Army } from "./army.js";
import { Board, squareOf } from "./board.js";
import { setClocks, stopClocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { attempt, button, byId, capital, copy, fill, find, toast } from "./dom.js";
import { chooseGame, showAbout } from "./game-list.js";
import { showLegend } from "./legend.js";
import { keepForTab, keepSetting, keptForTab, recall, remember, setting } from "./memory.js";
import { completeMove, typedMove } from "./move-input.js";
import { showMoves } from "./move-list.js";
import { arrowsOf } from "./notes.js";
import { Picker } from "./picker.js";
import { showPlayer } from "./players.js";
import { Practice } from "./practice.js";
import { ReasonsPanel } from "./reasons.js";
import { Review } from "./review.js";
import { showRules } from "./rules-dialog.js";
import { showStatus } from "./status.js";
import { ROOT, Tree } from "./tree.js";

const id = idOfLink();
/** @type {{ state: State, tree: Tree, army: Army } | undefined} */
let game;
/** @type {Welcome} */
let seat = { type: "welcome", sides: [], host: false };
/** @type {{ game?: number, node?: number, isTurned?: boolean }} Without a `node`, the page follows the game. */
const view = keptForTab(`view.${id}`) ?? {};
/** @type {Position | undefined} The position on the board, if that is not the game's own. */
let other;
/** Whether the user has gone to a move that is yet to be shown. */
let wasMoved = true;
let isOnline = false;
let transferring = false;

const connection = new Connection(id, (message) => attempt(() => receive(message)), showOffline);
/** @type {Controls} */
const controls = { send: (message) => connection.send(message), goTo, play, draw, flip, setTransferring };
const board = new Board(byId("board"));
const picker = new Picker(board, (moves) => attempt(() => pick(moves)));
const reasons = new ReasonsPanel(board, controls);
const practice = new Practice(controls);
const review = new Review(controls, (error) => practice.start(error));

/** @returns {Scene | undefined} */
function currentScene() {
  if (!game) return undefined;
  const position = other ?? game.state.position;
  const isOpen = game.state.mode === "analysis" || (!other && !game.state.result);
  const mayMove = practice.isOn || (isOpen && seat.sides.includes(position.turn));
  return { ...game, position, seat, moves: isOnline && mayMove ? position.moves : [], isOnline, transferring };
}

function draw() {
  const scene = currentScene();
  if (!scene) return;
  const { state, tree, army, position } = scene;
  board.setUp(state, army, !!view.isTurned !== (seat.sides.join() === "black"));
  if (!picker.isAsking || !scene.moves.length) board.show(position);
  /** @type {[Color, Color]} */
  const [near, far] = board.grid.flipped ? ["black", "white"] : ["white", "black"];
  showPlayer(byId("near"), scene, near, picker);
  showPlayer(byId("far"), scene, far, picker);
  const offered = scene.moves.filter((move) => (move.kind === "transfer") === transferring);
  picker.offer(position, offered, transferring ? offered[0]?.from : undefined);
  showStatus(scene, picker.isAsking && "Now place the duck.");
  showAbout(scene, controls);
  review.show(scene, practice.isOn);
  practice.show(scene, review);
  showActions(scene, controls);
  const pause = practice.isOn ? "Hidden while you try again." : review.isRunning ? "Waiting for the review." : "";
  reasons.show(scene, practice.isOn ? practice.arrows : arrowsOf(tree.node(position.node)), pause);
  showMoves(scene, controls, review, wasMoved);
  wasMoved &&= position.node !== wantedNode();
  for (const name of ["first", "previous"]) byId(name).ariaDisabled = String(position.node === ROOT);
  for (const name of ["next", "last"]) byId(name).ariaDisabled = String(!tree.children(position.node).length);
  find("typed", HTMLInputElement).readOnly = !scene.moves.length;
  keepForTab(`view.${id}`, view);
}

/** @param {Incoming} message */
function receive(message) {
  const scene = currentScene();
  if (message.type === "pong") return;
  if (message.type === "welcome") return takeSeat(message);
  if (message.type === "games") return scene && chooseGame(message, scene, controls);
  if (message.type === "state") accept(message);
  else if (message.type === "position") {
    if (message.position.node === view.node && message.game === view.game) other = message.position;
  } else if (message.type === "reasons") {
    reasons.analysis.receive(message);
    practice.receive(message);
  } else if (message.type === "progress") review.setProgress(review.isRunning ? message.done / message.of : undefined);
  else if (message.type === "review") review.receive(message);
  else if (message.code === "unknown-game") return showGone(message.message);
  else {
    if (message.code === "failure") review.setProgress(undefined);
    toast(capital(message.message));
  }
  draw();
}

/** @param {Welcome} welcome */
function takeSeat(welcome) {
  const remembered = recall(id);
  if (remembered) remember({ ...remembered, sides: welcome.sides });
  seat = welcome;
  reasons.analysis.forgetQuestion();
  review.setProgress(undefined);
}

/** @param {State} state */
function accept(state) {
  const [before, tree] = [game?.state, new Tree(state)];
  const isAnotherGame = state.game !== view.game;
  const hasMoved = !!before && before.position.node !== state.position.node;
  // Whoever is looking back stays there while a game goes on. In analysis the new move is their own.
  if (isAnotherGame || !tree.has(view.node ?? ROOT) || (hasMoved && state.mode === "analysis")) {
    // After a deletion, what is left of the line that was shown.
    const left = isAnotherGame || tree.has(wantedNode()) ? undefined : game?.tree.path(wantedNode());
    [view.game, view.node, other, wasMoved] = [
      state.game,
      left && (left.findLast((node) => tree.has(node.id))?.id ?? ROOT),
      undefined,
      true,
    ];
    practice.leaveFor(-1);
  }
  if (view.node === state.position.node) [view.node, other] = [undefined, undefined];
  if (hasMoved || isAnotherGame) {
    const last = state.history.at(-1);
    byId("spoken").textContent = last ? `${last.color} played ${last.san}` : "";
    transferring = false;
  }
  const army = game?.state.spec === state.spec && !isAnotherGame ? game.army : introduce(state);
  [game, isOnline] = [{ state, tree, army }, true];
  byId("offline").hidden = true;
  setClocks();
  if (view.node !== undefined) connection.send({ type: "look", node: view.node });
}

/** @param {State} state */
function introduce(state) {
  const [{ spec, layout, presets, files, ranks, fen }, army] = [state, new Army(state)];
  const isNamed = !/[+:]/.test(spec);
  const base = layout.includes("/") ? `${files}×${ranks}` : layout.replace("layout:", "");
  const parts = isNamed
    ? [spec]
    : [...(base === "standard" ? [] : [base]), ...presets.map((part) => part.replace(/:.{16,}/, ""))];
  document.title = `${parts.join("+")} · flenn`;
  history.replaceState(null, "", gameLink(id, spec));
  fill(byId("rules"), ...parts.map((part) => button(part, () => showRules(state, army), { class: "chip" })));
  // The next game of Chess960 draws its own array.
  find("again", HTMLAnchorElement).href = newGameLink(
    spec.replace(/^(layout:chess960):\d+/, "$1"),
    state.tags ? null : fen,
  );
  byId("game").style.setProperty("--aspect", `${files / ranks}`);
  byId("game").hidden = false;
  return army;
}

/** @param {boolean} isActionLost */
function showOffline(isActionLost) {
  isOnline = false;
  byId("offline").hidden = false;
  if (isActionLost) toast("The server may not have received what you just did.");
  stopClocks();
  draw();
}

/** @param {string} why */
function showGone(why) {
  connection.close();
  byId("game").hidden = byId("offline").hidden = true;
  byId("gone").hidden = false;
  byId("why-gone").textContent = `${capital(why)}.`;
  find("same-rules", HTMLAnchorElement).href = newGameLink(rulesOfLink().spec);
}

const wantedNode = () => view.node ?? game?.state.position.node ?? ROOT;

/** @param {number | undefined} node */
function goTo(node) {
  if (!game || node === undefined) return;
  picker.cancel();
  practice.leaveFor(node);
  [transferring, wasMoved, view.node] = [false, true, node === game.state.position.node ? undefined : node];
  if (view.node !== undefined) return connection.send({ type: "look", node });
  other = undefined;
  draw();
}

function flip() {
  view.isTurned = !view.isTurned;
  draw();
}

/** @param {boolean} on */
function setTransferring(on) {
  transferring = on;
  picker.cancel();
  draw();
  if (on) [...board.squares.values()].find((square) => square.ariaPressed)?.focus();
}

/** @param {Move[]} moves Those between two squares. */
async function pick(moves) {
  const scene = currentScene();
  const move = scene && (await completeMove(moves, scene, picker, draw));
  if (move && currentScene()?.position.node === scene.position.node) play(move);
  else setTransferring(false);
}

/** @param {Move} move */
function play(move) {
  const scene = currentScene();
  if (!scene) return;
  if (practice.isOn) return practice.attempt(move, review);
  const known = scene.tree.children(scene.position.node).find(({ uci }) => uci === move.uci);
  if (known && scene.state.mode === "analysis") goTo(known.id);
  else connection.send({ type: "move", move: move.uci, node: scene.position.node });
}

function playTyped() {
  const [field, scene] = [find("typed", HTMLInputElement), currentScene()];
  const text = field.value.trim();
  if (!text || !scene?.moves.length) return;
  field.value = "";
  const known = typedMove(text, scene.moves);
  if (known) return pick([known]);
  if (practice.isOn) throw new Error(`illegal move '${text}' in this position`);
  // The server reads further spellings, and says what is wrong with the rest.
  connection.send({ type: "move", move: text, node: scene.position.node });
}

async function sit() {
  const name = find("guest", HTMLInputElement).value;
  keepSetting("name", name);
  const { token } = await request("POST", `games/${id}/seat`, { name });
  remember({ id, token, spec: game?.state.spec ?? "", mode: "friend", host: false, when: Date.now() });
  connection.open();
}

/** @type {Record<string, () => unknown>} */
const CLICKS = {
  first: () => goTo(ROOT),
  previous: () => goTo(game?.tree.node(wantedNode()).parent),
  next: () => goTo(game?.tree.node(wantedNode()).children[0]),
  last: () => goTo(game?.tree.endOf(wantedNode())),
  "copy-link": () => copy(find("link", HTMLInputElement)),
};
/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  Home: CLICKS.first,
  ArrowLeft: CLICKS.previous,
  ArrowRight: CLICKS.next,
  End: CLICKS.last,
  ArrowUp: () => goTo(game?.tree.sibling(wantedNode(), -1)),
  ArrowDown: () => goTo(game?.tree.sibling(wantedNode(), 1)),
  f: flip,
  F: flip,
  Escape: () => setTransferring(false),
};

for (const [name, act] of Object.entries(CLICKS)) byId(name).addEventListener("click", () => attempt(act));
for (const [name, act] of Object.entries({ "type-move": playTyped, join: sit })) {
  byId(name).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(act);
  });
}
addEventListener("keydown", (event) => {
  const act = KEYS[event.key];
  const isElsewhere =
    event.target instanceof Element && event.target.closest("input:not([type]), select, dialog, #menu");
  if (!act || isElsewhere || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  // Up and Down still scroll the page, where there is no other move to go to.
  const before = wantedNode();
  act();
  if (event.key !== "Escape" && (!/Up|Down/.test(event.key) || wantedNode() !== before)) event.preventDefault();
});
board.root.addEventListener("contextmenu", (event) => {
  const piece = currentScene()?.position.pieces[squareOf(event) ?? ""];
  if (!piece) return;
  event.preventDefault();
  attempt(() => showLegend(board.army, piece.color, piece.role));
});
find("guest", HTMLInputElement).value = setting("name", "");
