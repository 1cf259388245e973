// The game page: holds what the server last said, and hands it to each part to draw.

/** @import { Color, Incoming, Move, Outgoing, Position, Scene, State, Welcome } from "./types.js" */
import { showActions } from "./actions.js";
import { request, specOfLink } from "./api.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { choosePromotion, confirm, showRules } from "./dialogs.js";
import { attempt, button, byId, capital, copy, fill, find, toast } from "./dom.js";
import { showHistory } from "./history.js";
import { keepSetting, remember, setting } from "./memory.js";
import { Picker } from "./picker.js";
import { showPlayer } from "./players.js";
import { ReasonsPanel } from "./reasons.js";
import { showStatus } from "./status.js";

const id = location.pathname.split("/")[2] ?? "";
/** @type {State | undefined} */
let state;
/** @type {Welcome} */
let seat = { type: "welcome", sides: [], host: false };
/** @type {Position | undefined} An earlier position, while one is on the board. */
let earlier;
/** @type {number | undefined} The earlier position that was last asked for. */
let wantedPly;
let isOnline = false;
let isTurned = false;
let transferring = false;

const board = new Board(byId("board"));
const picker = new Picker(board, (moves) => attempt(() => pick(moves)));
const connection = new Connection(id, receive, showOffline);
const send = (/** @type {Outgoing} */ message) => connection.send(message);
const reasons = new ReasonsPanel(board, send);

/** @returns {Scene | undefined} */
function currentScene() {
  if (!state) return undefined;
  const position = earlier ?? state.position;
  const isOpen = state.mode === "analysis" || (!earlier && !state.result);
  const moves = isOnline && isOpen && seat.sides.includes(position.turn) ? position.moves : [];
  return { state, position, seat, moves, transferring };
}

function draw() {
  const scene = currentScene();
  if (!scene) return;
  board.turn(isTurned !== (seat.sides.join() === "black"));
  board.show(scene.position);
  /** @type {[Color, Color]} */
  const [near, far] = board.flipped ? ["black", "white"] : ["white", "black"];
  showPlayer(byId("near"), scene, near, picker);
  showPlayer(byId("far"), scene, far, picker);
  const offered = scene.moves.filter((move) => (move.kind === "transfer") === transferring);
  picker.offer(scene.position, offered);
  showStatus(scene);
  showHistory(scene, goTo);
  showActions(scene, { send, flip, setTransferring });
  find("typed", HTMLInputElement).readOnly = !scene.moves.length;
  reasons.show(scene);
}

/** @param {Incoming} message */
function receive(message) {
  if (message.type === "reasons") return reasons.receive(message);
  if (message.type === "welcome") {
    seat = message;
    reasons.askAgain();
    return;
  }
  if (message.type === "state") accept(message);
  else if (message.type === "position") earlier = message.position.ply === wantedPly ? message.position : earlier;
  else if (message.code === "unknown-game") return showGone(message.message);
  else toast(capital(message.message));
  draw();
}

/** @param {State} next */
function accept(next) {
  const [before, after] = [state, next].map((game) => game?.history.map((ply) => `${ply.uci} `).join("") ?? "");
  if (before !== after) {
    transferring = false;
    // Whoever is looking back stays there while the game goes on.
    if (next.mode === "analysis" || !after?.startsWith(before ?? "")) earlier = wantedPly = undefined;
    const last = next.history.at(-1);
    byId("spoken").textContent = last ? `${last.color} played ${last.san}` : "";
  }
  if (!state) introduce(next);
  state = next;
  isOnline = true;
  byId("offline").hidden = true;
}

/** @param {State} game */
function introduce({ spec, layout, presets }) {
  document.title = `${spec} · flenn`;
  history.replaceState(null, "", `?spec=${spec}`);
  const parts = layout === "layout:standard" && presets.length ? presets : [layout.replace("layout:", ""), ...presets];
  fill(byId("rules"), ...parts.map((part) => button(part, () => showRules(layout, presets), { class: "chip" })));
  find("again", HTMLAnchorElement).href = `/?spec=${spec}`;
  byId("game").hidden = false;
}

function showOffline() {
  isOnline = false;
  byId("offline").hidden = false;
  draw();
}

/** @param {string} why */
function showGone(why) {
  connection.close();
  byId("game").hidden = byId("offline").hidden = true;
  byId("gone").hidden = false;
  byId("why-gone").textContent = `${capital(why)}.`;
  find("same-rules", HTMLAnchorElement).href = `/?${new URLSearchParams({ spec: specOfLink() ?? "chess" })}`;
}

/** @param {number} ply */
function goTo(ply) {
  if (!state) return;
  transferring = false;
  wantedPly = ply < state.position.ply ? Math.max(ply, 0) : undefined;
  if (wantedPly !== undefined) return send({ type: "look", ply: wantedPly });
  earlier = undefined;
  draw();
}

/** @param {number} plies */
const step = (plies) => goTo((wantedPly ?? state?.position.ply ?? 0) + plies);

function flip() {
  isTurned = !isTurned;
  draw();
}

/** @param {boolean} on */
function setTransferring(on) {
  transferring = on;
  draw();
  const royal = on && currentScene()?.moves.find((move) => move.kind === "transfer")?.from;
  picker.select(royal || undefined);
  if (royal) board.squares.get(royal)?.focus();
}

/**
 * @param {Move} move
 * @param {Position} position
 */
function confirmTransfer({ from, to }, { pieces }) {
  const [giver, heir] = [from, to].map((square) => `${pieces[square]?.role} on ${square}`);
  const detail = `The ${heir} becomes royal, and the ${giver} ordinary. It takes your move, and you can do it only once.`;
  return confirm("Transfer royalty?", detail, "Transfer");
}

/** @param {Move[]} moves */
async function pick(moves) {
  const scene = currentScene();
  if (!scene) return;
  const { position } = scene;
  const move = moves.length > 1 ? await choosePromotion(moves, position.turn) : moves[0];
  if (!move || (move.kind === "transfer" && !(await confirmTransfer(move, position)))) return setTransferring(false);
  if (scene.state.history[position.ply]?.uci === move.uci) goTo(position.ply + 1);
  else send({ type: "move", move: move.uci, ply: position.ply });
}

function playTyped() {
  const [field, scene] = [find("typed", HTMLInputElement), currentScene()];
  const text = field.value.trim();
  if (!text || !scene?.moves.length) return;
  field.value = "";
  const bare = (/** @type {string} */ written) => written.replace(/[+#!?]/g, "");
  const known = scene.moves.find((move) => move.uci === bare(text) || bare(move.san) === bare(text));
  // The server reads further spellings, and says what is wrong with the rest.
  return known ? pick([known]) : send({ type: "move", move: text, ply: scene.position.ply });
}

async function sit() {
  const name = find("guest", HTMLInputElement).value;
  keepSetting("name", name);
  const { token } = await request("POST", `games/${id}/seat`, { name });
  remember({ id, token, spec: state?.spec ?? "", mode: "friend", host: false, when: Date.now() });
  connection.open();
}

/** @type {Record<string, () => unknown>} */
const CLICKS = {
  first: () => goTo(0),
  previous: () => step(-1),
  next: () => step(1),
  last: () => goTo(Infinity),
  "copy-link": () => copy(find("link", HTMLInputElement)),
};
/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  Home: CLICKS.first,
  ArrowLeft: CLICKS.previous,
  ArrowRight: CLICKS.next,
  End: CLICKS.last,
  f: flip,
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
  if (event.key !== "Escape") event.preventDefault();
  act();
});
find("guest", HTMLInputElement).value = setting("name", "");
