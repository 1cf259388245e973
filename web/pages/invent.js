// The editor: a board, its pieces and their rules, from which a spec is made.

/** @import { Choices, Color, Definitions, Kind, Mode, Preview } from "./types.js" */
import { editorLink, newGameLink, request, rulesOfLink, rulesQuery, startGame } from "./api.js";
import { Army } from "./army.js";
import { clearBalance, measureBalance } from "./balance.js";
import { Board, squareOf, walkByKeys } from "./board.js";
import { attempt, button, byId, capital, copy, el, fill, find, messageOf, toast } from "./dom.js";
import { Drawer } from "./drawer.js";
import { download, feedFrom } from "./files.js";
import { Layout, WALL } from "./layout.js";
import { movementOf } from "./legend.js";
import { setting } from "./memory.js";
import { makePiece } from "./piece-maker.js";
import { Rules, readPreset } from "./rules.js";

const CHESS = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
/** Where the knight is royal it has the king's letter. */
const KNIGHTMATE = { k: "knight", m: "king", n: "none" };
const NONE = "none";
const ALPHABET = [..."acdefghijlmostuvwyzxkqrbnp"];

/** @type {Choices} */
const choices = await request("GET", "choices");
const board = new Board(byId("editor"));
const rules = new Rules(
  choices.presets.filter(({ name }) => name !== "pieces"),
  () => attempt(changed),
);
const drawer = new Drawer(rules, choices);
const input = (/** @type {string} */ id) => find(id, HTMLInputElement);

let layout = new Layout("8/8/8/8/8/8/8/8");
/** @type {Record<string, string>} The movement of each letter, where it is not that of chess. */
let pieces = {};
/** @type {string | null} A start that the layout cannot say. It goes when the board is edited. */
let fen = null;
/** What a click puts on a square. */
let brush = "P";
/** @type {Preview | undefined} The game as the server has read it, if it can be played. */
let game;
/** Counts the changes, so that a late answer is dropped. */
let changes = 0;

/** Each letter that is in the game, with its movement. */
function letters() {
  const all = { ...CHESS, ...(rules.chosen.has("knightmate-rules") ? KNIGHTMATE : {}), ...pieces };
  return Object.entries(all).filter(([, moves]) => moves !== NONE);
}

function currentSpec() {
  const defined = Object.entries(pieces).map(([letter, moves]) => `${letter}=${moves}`);
  return rules.spec + (defined.length ? `+pieces:${defined.join(",")}` : "");
}

/** The board must be drawn even while the game cannot be played, so it does not wait for a preview. */
async function currentArmy() {
  /** @type {Promise<Kind>[]} */
  const kinds = letters().map(async ([letter, moves]) => {
    const known = moves in choices.movements ? moves.replaceAll("-", " ") : (await movementOf(moves)).name;
    const name = letter === "k" && known !== "knight" ? "king" : (known ?? `${letter.toUpperCase()}-piece`);
    const betza = { white: choices.movements[moves] ?? moves, black: choices.movements[moves] ?? moves };
    return { role: `${name} (${letter.toUpperCase()})`, name, symbol: letter.toUpperCase(), betza, is_model: false };
  });
  return new Army({ army: await Promise.all(kinds), presets: currentSpec().split("+") });
}

/**
 * @param {Army} army
 * @param {string} letter
 */
function pieceOf(army, letter) {
  const role = army.kinds.find(({ symbol }) => symbol === letter.toUpperCase())?.role ?? letter;
  return { color: /** @type {Color} */ (letter === letter.toUpperCase() ? "white" : "black"), role };
}

/** @param {Army} army */
function showBoard(army) {
  const cells = [...layout.cells];
  const placed = cells
    .filter(([, letter]) => letter !== WALL)
    .map(([square, letter]) => [square, pieceOf(army, letter)]);
  army.hasDuck = false;
  board.setUp(layout, army, false);
  board.show({
    pieces: Object.fromEntries(placed),
    walls: cells.flatMap(([square, letter]) => (letter === WALL ? square : [])),
  });
  input("files").value = `${layout.files}`;
  input("ranks").value = `${layout.ranks}`;
}

/** @param {Army} army */
function showPalette(army) {
  /** @type {(letter: string, label: string, face: Element | string) => HTMLElement} */
  const tool = (letter, label, face) => {
    const click = () => {
      brush = letter;
      showPalette(army);
    };
    return el(
      "button",
      { type: "button", "aria-label": label, title: label, "aria-pressed": String(letter === brush), click },
      face,
    );
  };
  const brushes = (/** @type {string[]} */ side) =>
    el(
      "div",
      {},
      ...side.map((letter) =>
        tool(letter, capital(army.describe(pieceOf(army, letter))), army.picture(pieceOf(army, letter))),
      ),
    );
  const symbols = army.kinds.map(({ symbol }) => symbol);
  const others = el("div", { class: "tools" }, tool(WALL, "Wall", "Wall"), tool("", "Eraser", "Eraser"));
  fill(byId("palette"), brushes(symbols), brushes(symbols.map((symbol) => symbol.toLowerCase())), others);
  const rows = army.kinds.map(({ role, symbol, betza }) => {
    const letter = symbol.toLowerCase();
    return el(
      "li",
      { "data-key": letter },
      army.picture({ color: "white", role }),
      el("span", { class: "grow" }, `${capital(role)} `, el("code", { class: "quiet" }, betza.white)),
      button("Edit", () => editPiece(letter), { class: "plain", "aria-label": `Edit ${role}` }),
      button("Remove", () => removePiece(letter), { class: "plain", "aria-label": `Remove ${role}` }),
    );
  });
  fill(byId("kinds"), ...rows);
}

function definition() {
  const name =
    input("name")
      .value.toLowerCase()
      .replace(/[^\w-]+/g, "-") || "mygame";
  const keys = Object.entries({ name, base: game?.spec, fen }).filter(([, value]) => value);
  return {
    name,
    text: `version = 1\n\n[[variant]]\n${keys.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")}`,
  };
}

/** @param {unknown} problem */
function showGame(problem) {
  fill(byId("problem"), !!problem && messageOf(problem));
  for (const control of document.querySelectorAll("[data-playable]")) control.toggleAttribute("disabled", !game);
  input("spec").value = game?.spec ?? currentSpec();
  input("link").value = game ? new URL(editorLink(game.spec, fen), location.href).href : "";
  find("definition", HTMLTextAreaElement).value = game ? definition().text : "";
  fill(byId("start"), fen && `It starts from ${fen}`);
}

async function changed() {
  const turn = ++changes;
  game = undefined;
  clearBalance();
  drawer.show();
  const army = await currentArmy();
  if (turn !== changes) return;
  showBoard(army);
  showPalette(army);
  const answer = await request("POST", "preview", { spec: currentSpec(), fen }).catch((error) => error);
  if (turn !== changes) return;
  game = answer instanceof Error ? undefined : answer;
  showGame(!game && answer);
  // Presets can change how a piece moves.
  for (const kind of army.kinds)
    kind.betza = game?.army.find(({ symbol }) => symbol === kind.symbol)?.betza ?? kind.betza;
  showBoard(new Army({ army: army.kinds, presets: currentSpec().split("+") }));
  showPalette(army);
  // Only a game that can be played can be read back from a link.
  if (game) history.replaceState(null, "", rulesQuery(game.spec, fen));
}

function edited() {
  fen = null;
  rules.setLayout(`layout:${layout}`);
}

/**
 * @param {string} spec
 * @param {string | null} [start] A FEN.
 */
async function load(spec, start) {
  /** @type {Preview} */
  const loaded = await request("POST", "preview", { spec, fen: start });
  const defined = loaded.presets.map(readPreset).find(({ name }) => name === "pieces")?.argument;
  pieces = Object.fromEntries(defined?.split(",").map((piece) => piece.split("=")) ?? []);
  [layout, fen] = [new Layout(loaded.position.fen), loaded.fen];
  rules.load(
    loaded.layout,
    loaded.presets.filter((part) => readPreset(part).name !== "pieces"),
  );
}

/** @param {string} [letter] Without one, a new piece. */
async function editPiece(letter) {
  const taken = new Map(letters());
  const free = letter ? [letter] : ALPHABET.filter((each) => !taken.has(each));
  if (!free[0]) throw new Error("every letter is taken");
  const made = await makePiece(
    { letter: free[0], moves: taken.get(free[0]) ?? "" },
    free.toSorted(),
    choices.movements,
  );
  if (!made) return;
  [pieces[made.letter], brush] = [made.moves, made.letter.toUpperCase()];
  await changed();
}

/** @param {string} letter */
function removePiece(letter) {
  if (letter in CHESS) pieces[letter] = NONE;
  else delete pieces[letter];
  if (brush.toLowerCase() === letter) brush = "";
  layout.remove(letter);
  edited();
}

async function readPasted() {
  const text = find("pasted", HTMLTextAreaElement).value;
  /** @type {Definitions} */
  const { games, refused } = text.trim()
    ? await request("POST", "definitions", { text }).catch((error) => ({ games: [], refused: [messageOf(error)] }))
    : { games: [], refused: [] };
  if (text !== find("pasted", HTMLTextAreaElement).value) return;
  const open = (/** @type {Definitions["games"][number]} */ { name, spec, fen }) => {
    input("name").value = name;
    return load(spec, fen);
  };
  const faults = refused.map((why) => el("p", {}, capital(why)));
  const summary = el("summary", {}, games.length ? `${faults.length} cannot be played` : "It cannot be read");
  fill(
    byId("defined"),
    el("div", { class: "buttons" }, ...games.map((each) => button(each.name, () => open(each), { class: "chip" }))),
    faults.length > 0 && el("details", { class: "problem", open: faults.length < 4 }, summary, ...faults),
  );
  if (games[0] && games.length === 1) await open(games[0]);
}

function resize() {
  if (!input("files").reportValidity() || !input("ranks").reportValidity()) return;
  layout.resize(input("files").valueAsNumber, input("ranks").valueAsNumber);
  edited();
}

/** @param {Mode} mode */
const play = (mode) =>
  startGame({
    mode,
    spec: game?.spec,
    fen,
    name: setting("name", ""),
    strength: Number(setting("strength", "1400")) || null,
  });

/** @type {Record<string, Record<string, (event: Event) => unknown>>} By event, and then by element. */
const LISTENERS = {
  click: {
    editor: (event) => {
      const square = squareOf(event);
      if (square) layout.toggle(square, brush, input("mirror").checked);
      edited();
    },
    clear: () => {
      layout.cells.clear();
      edited();
    },
    "new-piece": () => editPiece(),
    play: () => play("engine"),
    "invite-friend": () => play("friend"),
    "set-up": () => game && location.assign(newGameLink(game.spec, fen)),
    measure: () =>
      game && measureBalance({ spec: game.spec, fen, games: Number(find("games", HTMLSelectElement).value) }),
    "copy-link": () => copy(input("link")),
    download: () => download(`${definition().name}.toml`, definition().text),
  },
  change: {
    files: resize,
    ranks: resize,
    spec: () => load(input("spec").value),
    named: () => load(find("named", HTMLSelectElement).value),
  },
  input: { pasted: readPasted, name: () => game && showGame(null) },
};

for (const [type, listeners] of Object.entries(LISTENERS)) {
  for (const [id, act] of Object.entries(listeners))
    byId(id).addEventListener(type, (event) => attempt(() => act(event)));
}
walkByKeys(board);
feedFrom(input("file"), find("pasted", HTMLTextAreaElement));
byId("named").append(...choices.variants.toSorted().map((name) => el("option", {}, name)));
byId("invent").hidden = false;
await load(rulesOfLink().spec, rulesOfLink().fen).catch((error) => {
  toast(messageOf(error));
  return load("chess");
});
