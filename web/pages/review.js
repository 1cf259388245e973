// The review of the main line: its graph, each side's accuracy, and what is said of each move.

/** @import { Color, Controls, Ply, Reviewed, Scene } from "./types.js" */
import { button, byId, el, fill, svg } from "./dom.js";
import { keepForTab, keptForTab } from "./memory.js";
import { forWhite } from "./scores.js";
import { numberOf } from "./tree.js";

/** @type {Record<string, string>} */
const ERRORS = { "?!": "Inaccuracy", "?": "Mistake", "??": "Blunder" };

export class Review {
  /** @type {Reviewed | undefined} As far as it is about the main line that is shown. */
  #found;
  /** @type {number | undefined} The part that is done, while the server works on one. */
  #progress;
  #key = "";

  /**
   * @param {Controls} controls
   * @param {(error: Ply) => void} tryAgain
   */
  constructor(controls, tryAgain) {
    this.controls = controls;
    this.tryAgain = tryAgain;
  }

  get isRunning() {
    return this.#progress !== undefined;
  }

  /** @param {number | undefined} progress */
  setProgress(progress) {
    this.#progress = progress;
  }

  /** @param {Reviewed} found */
  receive(found) {
    if (this.isRunning) keepForTab(this.#key, found);
    [this.#found, this.#progress] = this.isRunning ? [found, undefined] : [this.#found, undefined];
  }

  /** @param {number} id */
  noteOn(id) {
    return this.#found?.review.moves[this.#found.nodes.indexOf(id)];
  }

  /** @param {number} id */
  isError(id) {
    return !!ERRORS[this.noteOn(id)?.mark ?? ""];
  }

  /**
   * What the move list says under an error. It does not give the better move away.
   * @param {Ply} node
   */
  remarkOn(node) {
    const [mark, label] = [this.noteOn(node.id)?.mark ?? "", `Try again at ${numberOf(node)} ${node.san}`];
    const again = button("Try again", () => this.tryAgain(node), { class: "chip", "aria-label": label });
    return this.isError(node.id) && el("p", { class: "remark", "data-mark": mark }, ERRORS[mark], again);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} hidesAnswers
   */
  show(scene, hidesAnswers) {
    const { state, tree } = scene;
    const key = `review.${state.id}.${state.game}`;
    if (key !== this.#key) [this.#key, this.#found, this.#progress] = [key, keptForTab(key), undefined];
    const isReviewed = (/** @type {number} */ id, /** @type {number} */ at) =>
      tree.mainLine[at]?.id === id && tree.mainLine[at].san === this.noteOn(id)?.san;
    if (!this.#found?.nodes.every(isReviewed)) this.#found = undefined;
    const isWanted = state.allows_reasons && (state.mode === "analysis" || !!state.result);
    const canStart = isWanted && !this.isRunning && tree.mainLine.length > (this.#found?.nodes.length ?? 0);
    const progress = el("progress", { value: this.#progress, "aria-label": "The review's progress" });
    fill(
      byId("review"),
      canStart && button("Review the game", () => this.#run(0), { disabled: !scene.isOnline }),
      this.isRunning &&
        el(
          "p",
          { class: "heading" },
          progress,
          button("Cancel", () => this.#run(undefined)),
        ),
      this.#found && this.#graph(scene, this.#found),
      this.#found && this.#tally(scene, this.#found),
      !hidesAnswers && this.#note(scene),
    );
  }

  /** @param {0 | undefined} progress */
  #run(progress) {
    this.#progress = progress;
    this.controls.send({ type: this.isRunning ? "review" : "stop" });
    this.controls.draw();
  }

  /**
   * White's chances after each move. A click goes to the nearest one.
   * @param {Scene} scene
   * @param {Reviewed} found
   */
  #graph({ tree, position }, { nodes, review }) {
    const heights = review.moves.map(
      (note, at) => 100 - 100 * forWhite(note.score, tree.mainLine[at]?.color ?? "white").share,
    );
    const outline = `M0 100V50${heights.map((height, at) => `L${at + 1} ${height.toFixed(1)}`).join("")}V100z`;
    const errors = review.moves.map(
      ({ mark }, at) =>
        ERRORS[mark ?? ""] &&
        svg("path", { class: "dot", "data-mark": mark ?? "", d: `M${at + 1} ${heights[at]}h0.001` }),
    );
    const click = (/** @type {MouseEvent & { currentTarget: Element }} */ event) => {
      const { left, width } = event.currentTarget.getBoundingClientRect();
      this.controls.goTo(nodes[Math.round(((event.clientX - left) / width) * nodes.length) - 1] ?? 0);
    };
    const about = { role: "img", "aria-label": "White's chances, move by move", preserveAspectRatio: "none" };
    return svg(
      "svg",
      { ...about, id: "graph", viewBox: `0 0 ${nodes.length} 100`, click },
      svg("path", { class: "area", d: outline }),
      svg("path", { class: "level", d: `M0 50H${nodes.length}` }),
      tree.isMain(position.node) && svg("path", { class: "now", "data-key": "now", d: `M${position.ply} 0V100` }),
      ...errors,
    );
  }

  /**
   * @param {Scene} scene
   * @param {Reviewed} found
   */
  #tally({ army }, { review }) {
    const row = (/** @type {Color} */ color) => {
      const [accuracy, { inaccuracies, mistakes, blunders }] = [review.accuracy[color], review.errors[color]];
      const counts = Object.entries(ERRORS).map(([mark, title], at) =>
        el("td", { "data-mark": mark, title }, `${[inaccuracies, mistakes, blunders][at]} ${mark}`),
      );
      const percent = accuracy === null ? "" : `${Math.round(accuracy)}% accuracy`;
      return el("tr", {}, el("th", {}, army.side(color)), el("td", {}, percent), ...counts);
    };
    return el("table", { id: "accuracy" }, row("white"), row("black"));
  }

  /** @param {Scene} scene */
  #note({ army, tree, position }) {
    const [node, note] = [tree.node(position.node), this.noteOn(position.node)];
    if (!note?.mark) return null;
    const shown = (/** @type {typeof note.score} */ score) => forWhite(score, node.color).text;
    const better = this.isError(node.id) && ` Better was ${note.best_line.join(" ")} (${shown(note.best_score)}).`;
    const title = el("b", { "data-mark": note.mark }, `${node.san}${note.mark} (${shown(note.score)}) `);
    return el(
      "p",
      { id: "note", "data-key": "note" },
      title,
      army.worded(note.reasons.map(({ text }) => text).join(" ")),
      better,
    );
  }
}
