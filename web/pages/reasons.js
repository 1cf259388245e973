// The reasons panel and the evaluation bar. They only ever speak of the position that is on the board.

/** @import { Board } from "./board.js" */
/** @import { Arrow, Controls, Explanation, Future, Reasons, Scene } from "./types.js" */
import { Analysis, EFFORTS } from "./analysis.js";
import { byId, el, fill, find, folded } from "./dom.js";
import { forest } from "./forest.js";
import { squaresOf } from "./grid.js";
import { drawArrows, drawHeat } from "./marks.js";
import { keepSetting, setting } from "./memory.js";
import { forWhite, points } from "./scores.js";
import { arrow, pointing, Rows } from "./shares.js";

const ROWS_SHOWN = 3;
/** While a game goes on, the processor is better spent on its moves. */
const LONGEST_IN_PLAY_MS = 1000;
/** A move that loses fewer expected points than this is nearly as good as the best. */
const NEARLY_EQUAL = 0.025;
const OFF = "Switch on to see the score, the best move and why.";

/** @type {(kind: Arrow["kind"], uci: string) => Arrow[]} */
function arrowOf(kind, uci) {
  const [from, to] = squaresOf(uci);
  return from ? [arrow(kind, from, to ?? from)] : [];
}

export class ReasonsPanel {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Reasons | undefined} */
  #found;
  /** @type {Arrow[]} Those that the rest of the page wants drawn. */
  #given = [];
  /** The move that was asked about, and the FEN of its position. */
  #why = { fen: "", move: "" };
  #switch = find("reasoning", HTMLInputElement);
  #lines = find("line-count", HTMLSelectElement);
  #whyMove = find("why-move", HTMLSelectElement);

  /**
   * @param {Board} board
   * @param {Controls} controls
   */
  constructor(board, controls) {
    this.board = board;
    this.controls = controls;
    this.analysis = new Analysis(controls.send);
    this.#lines.value = setting("lines", "1");
    const layers = [...byId("layers").querySelectorAll("input")];
    for (const layer of layers) layer.checked = setting(`layer.${layer.name}`, layer.name !== "heat");
    byId("reasons").addEventListener("change", () => {
      keepSetting(`reasons.${this.#scene?.state.mode}`, this.#switch.checked);
      keepSetting("lines", this.#lines.value);
      for (const layer of layers) keepSetting(`layer.${layer.name}`, layer.checked);
      this.#why = { fen: this.#scene?.position.fen ?? "", move: this.#whyMove.value };
      controls.draw();
    });
    byId("inner").addEventListener("toggle", controls.draw);
    document.addEventListener("visibilitychange", controls.draw);
  }

  /**
   * @param {Scene} scene
   * @param {Arrow[]} arrows
   * @param {string} pause Why the engine is not to be asked just now; empty if it may be.
   */
  show(scene, arrows, pause) {
    const { state, position } = scene;
    if (!this.#scene) this.#switch.checked = setting(`reasons.${state.mode}`, state.mode !== "engine");
    if (state.spec !== this.#scene?.state.spec) this.analysis.clear();
    if (position.fen !== this.#scene?.position.fen) this.board.mark("lit", []);
    const isOn = this.#switch.checked && state.allows_reasons;
    const why = this.#why.fen === position.fen ? this.#why.move : "";
    const longest = state.mode === "analysis" || state.result ? Math.max(...EFFORTS) : LONGEST_IN_PLAY_MS;
    const wish = { position, why, longest, lines: Number(this.#lines.value) };
    if (pause) this.analysis.forgetQuestion();
    else this.analysis.pursue(isOn && scene.isOnline && !document.hidden ? wish : undefined);

    [this.#scene, this.#given, this.#found] = [scene, arrows, isOn && !pause ? this.analysis.of(position) : undefined];
    this.#switch.hidden = !state.allows_reasons;
    byId("game").classList.toggle("reasoned", isOn);
    const excuse = state.allows_reasons ? (isOn ? pause || "Thinking…" : OFF) : "Hidden until this game is over.";
    fill(byId("no-reasons"), !this.#found && excuse);
    byId("findings").hidden = !isOn || !!pause;
    byId("findings").ariaBusy = String(!this.#found);
    this.#showFindings(scene, why);
    this.#drawOnBoard([]);
  }

  /**
   * The controls stay when a position's findings go, so that they keep the focus.
   * @param {Scene} scene
   * @param {string} why
   */
  #showFindings(scene, why) {
    /** @type {import("./shares.js").Point} */
    const point = (squares, arrows) => {
      this.board.mark("lit", squares);
      this.#drawOnBoard(arrows);
    };
    const [rows, found, explanation] = [new Rows(scene, point), this.#found, this.#found?.explanation];
    const isBest = (/** @type {Future} */ { move }) => Number(move === explanation?.bestmove);
    const futures = explanation?.forest.toSorted((a, b) => isBest(b) - isBest(a)) ?? [];
    const threat = found?.threat && [el("i", { class: "key threat" }), scene.army.worded(found.threat.text)];
    this.#showScore(scene, explanation);
    fill(byId("verdict"), explanation && rows.sentences(explanation));
    fill(byId("threat"), threat && rows.row(found?.threat?.squares ?? [], [], ...threat));
    fill(byId("lines"), ...this.#bestLines.map((line) => this.#line(scene, line, point)));
    fill(byId("topics"), ...(explanation ? rows.topics(explanation) : []));
    fill(byId("facts"), ...folded(explanation ? rows.facts(explanation) : [], ROWS_SHOWN));
    fill(byId("tactics"), ...folded(found ? rows.tactics(found.tactics) : [], ROWS_SHOWN));
    fill(byId("gates"), ...folded(explanation ? rows.gates(explanation) : [], ROWS_SHOWN));
    const isOpen = find("inner", HTMLDetailsElement).open;
    fill(byId("forest"), ...folded(isOpen ? forest(futures, point) : [], ROWS_SHOWN));
    this.#showWhy(scene, why, rows);
  }

  get #bestLines() {
    return this.#found?.explanation.lines.slice(0, Number(this.#lines.value)) ?? [];
  }

  /**
   * @param {Scene} scene
   * @param {Explanation | undefined} explanation
   */
  #showScore({ army, position }, explanation) {
    const score = explanation && forWhite(explanation.score, position.turn);
    const text = explanation?.bestmove === null ? position.result?.score : score?.text;
    const gauge = byId("gauge");
    gauge.style.setProperty("--share", `${(score?.share ?? 0.5) * 100}%`);
    gauge.classList.toggle("waiting", !score);
    gauge.classList.toggle("flipped", this.board.grid.flipped);
    gauge.ariaLabel = gauge.title = text ? `${text} for ${army.side("white")}` : "No evaluation";
    const depth = explanation?.bestmove && `depth ${explanation.depth}${this.analysis.isBusy ? "…" : ""}`;
    fill(byId("score"), text && el("strong", { title: gauge.title }, text), depth && el("small", {}, depth));
  }

  /**
   * A click plays its first move.
   * @param {Scene} scene
   * @param {Explanation["lines"][number]} line
   * @param {import("./shares.js").Point} point
   */
  #line({ army, position, moves, state }, { move, score, pv_san, summary }, point) {
    const playable = state.mode === "analysis" && moves.find(({ uci }) => uci === move);
    const attributes = { type: "button", class: "line", title: army.worded(` ${summary}`).trim() };
    return el(
      "button",
      { ...attributes, ...pointing(point, squaresOf(move)), click: () => playable && this.controls.play(playable) },
      el("span", { class: "share" }, forWhite(score, position.turn).text),
      el("b", {}, pv_san[0]),
      ` ${pv_san.slice(1).join(" ")}`,
    );
  }

  /**
   * @param {Scene} scene
   * @param {string} move
   * @param {Rows} rows
   */
  #showWhy({ position }, move, rows) {
    const sorted = position.moves.toSorted((a, b) => a.san.localeCompare(b.san));
    const options = sorted.map(({ uci, san }) => el("option", { value: uci, selected: uci === move }, san));
    fill(this.#whyMove, el("option", { value: "", selected: !move }, "Choose"), ...options);
    const answer = this.#found && this.analysis.whyNot({ position, why: move });
    if (!answer?.why) return fill(byId("why"), move && el("p", { class: "quiet" }, "Thinking…"));
    const { san, score, reasons, refutation_san } = answer.why;
    const [own, best] = [score, answer.score].map((each) => forWhite(each, position.turn).text);
    const loss = points(answer.score) - points(score);
    const rank = own === best || loss < 0 ? "as good as" : loss < NEARLY_EQUAL ? "a little worse than" : "worse than";
    const comparison =
      move === answer.bestmove ? `the best move, at ${own}` : `${rank} ${answer.san}: ${own} against ${best}`;
    const summary = [...reasons.map(({ text }) => text), `${san} is ${comparison}.`].join(" ");
    const line = el("p", { class: "line" }, el("b", {}, san), ` ${refutation_san.join(" ")}`);
    fill(byId("why"), rows.sentences({ summary, reasons }), line);
  }

  /** @param {Arrow[]} pointed */
  #drawOnBoard(pointed) {
    const shows = (/** @type {string} */ name) => !!byId("layers").querySelector(`[name="${name}"]:checked`);
    const lines = shows("best") ? this.#bestLines : [];
    // Later arrows cover earlier ones.
    const arrows = [
      ...this.#given,
      ...arrowOf("threat", (shows("threat") && this.#found?.threat?.line[1]) || ""),
      ...arrowOf("why", this.#found && this.#why.fen === this.#found.fen ? this.#why.move : ""),
      ...lines.flatMap(({ move }, place) => arrowOf(place ? "other" : "best", move)).reverse(),
      ...pointed,
    ];
    drawArrows(find("arrows", SVGSVGElement), arrows, this.board.grid);
    drawHeat(this.board, shows("heat") ? this.#found?.heat : undefined);
  }
}
