// The page that sets up a game.

/** @import { Choices, Layout, Mode, Preview } from "./types.js" */
import { request, specOfLink, startGame, startOf } from "./api.js";
import { Board } from "./board.js";
import { feedFrom } from "./dialogs.js";
import { button, byId, el, fill, find, messageOf } from "./dom.js";
import { presetRow, showDrawer } from "./drawer.js";
import { keepSetting, setting } from "./memory.js";
import { picture, SQUARES } from "./pieces.js";
import { Rules } from "./rules.js";
import { showSavedGames } from "./saved-games.js";

const STRENGTH_STEP = 200;

/** @type {Choices} */
const choices = await request("GET", "choices");
const form = find("setup", HTMLFormElement);
const specField = find("spec", HTMLInputElement);
const named = find("named", HTMLSelectElement);
const pasted = find("pasted", HTMLTextAreaElement);
const board = new Board(byId("preview"));
const rules = new Rules(choices.presets, changed);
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
  const chosen = choices.presets.filter(({ name }) => rules.chosen.has(name));
  fill(byId("chosen"), ...chosen.map((preset) => presetRow(rules, preset)));
  showDrawer(rules);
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

async function preview() {
  const turn = ++previews;
  try {
    /** @type {Preview} */
    const { spec, position } = await request("POST", "preview", { spec: rules.spec, fen: startOf(pasted.value).fen });
    if (turn !== previews) return;
    board.show(position);
    specField.value = named.value = spec;
    if (named.selectedIndex < 0) named.value = "";
    history.replaceState(null, "", `?spec=${spec}`);
    complain(null);
  } catch (error) {
    if (turn !== previews) return;
    specField.value = rules.spec;
    complain(error);
  }
}

/** @param {string} spec */
function load(spec) {
  previews++;
  const adopt = (/** @type {Preview} */ { layout, presets, fen }) => {
    // A user's variant may start from a position of its own, which goes when the variant does.
    if (fen || pasted.value === pasted.dataset.lent) pasted.value = pasted.dataset.lent = fen ?? "";
    if (fen) find("from", HTMLDetailsElement).open = true;
    rules.load(layout, presets);
    return true;
  };
  isReadable = request("POST", "preview", { spec }).then(adopt, (error) => {
    specField.value = spec;
    complain(error);
    return false;
  });
}

/** @param {Layout} layout */
function layoutTile({ name, pieces }) {
  const cells = SQUARES.map((square) => el("span", {}, pieces[square] && picture(pieces[square])));
  const attributes = { type: "button", name, click: () => rules.setLayout(`layout:${name}`) };
  return el("button", attributes, el("span", { class: "miniature" }, ...cells), name);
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
  keepSetting("strength", field("strength"));
  const strength = Number(field("strength")) || null;
  await startGame({ mode, color, name, strength, spec: rules.spec, ...startOf(pasted.value) });
}

const strengths = find("strength", HTMLSelectElement);
for (let rating = choices.strengths[0]; rating <= choices.strengths[1]; rating += STRENGTH_STEP) {
  strengths.append(el("option", { value: rating }, `About ${rating}`));
}
strengths.append(el("option", { value: "" }, "Full strength"));
strengths.value = setting("strength", "1400");
Object.assign(byId("player"), { value: setting("name", ""), maxLength: choices.longest_name });
named.append(...choices.variants.map((name) => el("option", {}, name)));
fill(byId("layouts"), ...choices.layouts.map(layoutTile));

named.addEventListener("change", () => load(named.value));
specField.addEventListener("change", () => load(specField.value));
pasted.addEventListener("input", preview);
feedFrom(find("file", HTMLInputElement), pasted);
byId("open-drawer").addEventListener("click", () => find("drawer", HTMLDialogElement).showModal());
byId("search").addEventListener("input", () => showDrawer(rules));
form.addEventListener("change", showMode);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  start().catch(complain);
});
// The Back button can bring the page back as it was left.
addEventListener("pageshow", showSavedGames);

showMode();
showSavedGames();
changed();
load(specOfLink() ?? "chess");
byId("new-game").hidden = false;
