// The page that sets up a game.

/** @import { Choices, Layout, Mode, Preview } from "./types.js" */
import { editorLink, request, rulesOfLink, rulesQuery, startGame, startOf } from "./api.js";
import { Army } from "./army.js";
import { Board } from "./board.js";
import { button, byId, el, fill, find, messageOf } from "./dom.js";
import { Drawer } from "./drawer.js";
import { feedFrom } from "./files.js";
import { Grid } from "./grid.js";
import { keepSetting, setting } from "./memory.js";
import { picture } from "./pieces.js";
import { Rules } from "./rules.js";
import { showSavedGames } from "./saved-games.js";

const STRENGTH_STEP = 200;
/** Minutes, and the seconds that each move adds. */
const CLOCKS = ["1+0", "2+1", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20", "90+30"];

/** @type {Choices} */
const choices = await request("GET", "choices");
const form = find("setup", HTMLFormElement);
const specField = find("spec", HTMLInputElement);
const named = find("named", HTMLSelectElement);
const pasted = find("pasted", HTMLTextAreaElement);
const from = find("from", HTMLDetailsElement);
const board = new Board(byId("preview"));
const rules = new Rules(choices.presets, changed);
const drawer = new Drawer(rules, choices);
/** Counts the previews asked for, so that a late answer is dropped. */
let previews = 0;
/** Whether the spec that was last typed or linked names a game; known once the server has read it. */
let isReadable = Promise.resolve(true);

/** @param {unknown} error */
const complain = (error) => fill(byId("problem"), !!error && messageOf(error));

function changed() {
  isReadable = Promise.resolve(true);
  const layout = choices.layouts.find(({ name }) => name === rules.layout.split(":")[1]);
  for (const tile of byId("layouts").children) tile.ariaPressed = String(tile.getAttribute("name") === layout?.name);
  byId("summary").textContent = layout?.summary ?? "A layout of your own.";
  showSuggestions(layout);
  drawer.show();
  preview();
}

/** @param {Layout | undefined} layout */
function showSuggestions(layout) {
  const suggested = choices.presets.filter(({ name }) => layout?.suggests.includes(name));
  const chips = suggested.flatMap((preset) => {
    const [on, obstacle] = [rules.chosen.has(preset.name), rules.obstacle(preset)];
    const attributes = { class: "chip", "aria-pressed": String(on), disabled: !!obstacle, title: preset.summary };
    return [button(preset.name, () => rules.toggle(preset), attributes), obstacle && el("small", {}, obstacle)];
  });
  const shuffle = layout?.name === "chess960" && button("Shuffle", () => rules.setLayout("layout:chess960"));
  fill(byId("suggestions"), chips.length > 0 && el("small", {}, "Made for"), ...chips, shuffle);
}

/** A FEN or a PGN counts only while it can be seen. */
const pastedStart = () => startOf(from.open ? pasted.value : "");

async function preview() {
  const [turn, start] = [++previews, pastedStart()];
  try {
    /** @type {Preview} */
    const game = await request("POST", "preview", { spec: rules.spec, ...start });
    if (turn !== previews) return;
    board.setUp(game, new Army(game), false);
    board.show(game.position);
    specField.value = named.value = game.spec;
    if (named.selectedIndex < 0) named.value = "";
    history.replaceState(null, "", rulesQuery(game.spec, start.fen));
    find("to-editor", HTMLAnchorElement).href = editorLink(game.spec, start.fen);
    complain(null);
  } catch (error) {
    if (turn !== previews) return;
    specField.value = rules.spec;
    complain(error);
  }
}

/**
 * @param {string} spec
 * @param {string | null} [start] A FEN.
 */
function load(spec, start) {
  previews++;
  const adopt = (/** @type {Preview} */ { layout, presets, fen }) => {
    // A user's variant may start from a position of its own, which goes when the variant does.
    if (fen || pasted.value === pasted.dataset.lent) pasted.value = pasted.dataset.lent = fen ?? "";
    if (fen) from.open = true;
    rules.load(layout, presets);
    return true;
  };
  isReadable = request("POST", "preview", { spec, fen: start }).then(adopt, (error) => {
    specField.value = spec;
    complain(error);
    return false;
  });
}

/** @param {Layout} layout */
function layoutTile({ name, pieces }) {
  const cells = new Grid(8, 8).squares.map((square) => el("span", {}, pieces[square] && picture(pieces[square])));
  const click = () => {
    from.open = false;
    rules.setLayout(`layout:${name}`);
  };
  return el("button", { type: "button", name, click }, el("span", { class: "miniature" }, ...cells), name);
}

/** @param {string} name */
const field = (name) => String(new FormData(form).get(name) ?? "");

function showMode() {
  for (const part of form.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(field("mode")));
  }
}

async function start() {
  if (!(await isReadable)) return;
  const [mode, color, name] = [/** @type {Mode} */ (field("mode")), field("color"), field("player")];
  keepSetting("name", name);
  for (const choice of ["strength", "clock"]) keepSetting(choice, field(choice));
  const [strength, [minutes, increment]] = [Number(field("strength")) || null, field("clock").split("+").map(Number)];
  const clock = minutes ? { base: minutes * 60, increment } : null;
  await startGame({ mode, color, name, strength, clock, spec: rules.spec, ...pastedStart() });
}

/** A recorded game is for study, unless the user then says otherwise. */
function takePasted() {
  const study = form.querySelector('[value="analysis"]');
  const isPgn = !!pastedStart().pgn;
  if (isPgn && !pasted.dataset.isPgn && study instanceof HTMLInputElement) study.checked = true;
  pasted.dataset.isPgn = isPgn ? "yes" : "";
  showMode();
  preview();
}

const strengths = find("strength", HTMLSelectElement);
for (let rating = choices.strengths[0]; rating <= choices.strengths[1]; rating += STRENGTH_STEP) {
  strengths.append(el("option", { value: rating }, `About ${rating}`));
}
strengths.append(el("option", { value: "" }, "Full strength"));
strengths.value = setting("strength", "1400");
const clocks = find("clock", HTMLSelectElement);
clocks.append(el("option", { value: "" }, "None"), ...CLOCKS.map((control) => el("option", {}, control)));
clocks.value = setting("clock", "");
Object.assign(byId("player"), { value: setting("name", ""), maxLength: choices.longest_name });
named.append(...choices.variants.toSorted().map((name) => el("option", {}, name)));
fill(byId("layouts"), ...choices.layouts.map(layoutTile));

named.addEventListener("change", () => load(named.value));
specField.addEventListener("change", () => load(specField.value));
pasted.addEventListener("input", takePasted);
from.addEventListener("toggle", () => pasted.value && takePasted());
feedFrom(find("file", HTMLInputElement), pasted);
form.addEventListener("change", showMode);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  start()
    .catch(complain)
    .then(() => byId("problem").scrollIntoView({ block: "nearest" }));
});
// The Back button can bring the page back as it was left.
addEventListener("pageshow", showSavedGames);

showMode();
showSavedGames();
changed();
load(rulesOfLink().spec, rulesOfLink().fen);
byId("new-game").hidden = false;
