// The move list: the main line in rows, broken by comments and variations. A turn of two half-moves shares one cell.

/** @import { Child } from "./dom.js" */
/** @import { Review } from "./review.js" */
/** @import { Controls, Ply, Scene } from "./types.js" */
import { clockText } from "./clocks.js";
import { byId, el, fill } from "./dom.js";
import { traditional } from "./notation.js";
import { clockOf, judgementOf, prose, scoreOf, signsOf } from "./notes.js";
import { forWhite } from "./scores.js";
import { numberOf, ROOT } from "./tree.js";

class MoveList {
  /**
   * @param {Scene} scene
   * @param {Controls} controls
   * @param {Review} review
   */
  constructor({ tree, army, position, state }, { goTo }, review) {
    this.tree = tree;
    this.current = position.node;
    this.goTo = goTo;
    this.traditional = (/** @type {Ply} */ node) => traditional(node, state, army);
    this.review = review;
    // While a clock runs, it is the one to look at.
    this.showsClocks = !state.clock || !!state.result;
  }

  /** @param {Ply} node */
  move(node) {
    const [isCurrent, mark] = [node.id === this.current, judgementOf(node) || this.review.noteOn(node.id)?.mark];
    const attributes = { type: "button", class: "move", "data-key": node.id, "data-mark": mark || false };
    return el(
      "button",
      {
        ...attributes,
        "aria-current": isCurrent && "step",
        tabindex: isCurrent ? 0 : -1,
        click: () => this.goTo(node.id),
      },
      el("span", { class: "san" }, node.san),
      [mark, ...signsOf(node)].join(" ").trimEnd(),
    );
  }

  /** @param {Ply} node */
  figures(node) {
    const [score, clock] = [scoreOf(node), this.showsClocks ? clockOf(node) : undefined];
    const figures = [
      this.traditional(node),
      score && forWhite(score, "white").text,
      clock !== undefined && clockText(clock),
    ].filter(Boolean);
    return figures.length > 0 && el("small", { class: "figures" }, figures.join(" · "));
  }

  /**
   * The variations that stand in for a move.
   * @param {Ply} node
   */
  alternatives(node) {
    return this.tree.children(node.parent).slice(1);
  }

  /**
   * @param {Ply} first
   * @returns {HTMLElement}
   */
  variation(first) {
    /** @type {Child[]} */
    const parts = [];
    let needsNumber = true;
    for (let node = /** @type {Ply | undefined} */ (first); node; node = this.tree.children(node.id)[0]) {
      const beginsTurn = node.color === "white" && this.tree.node(node.parent).color === "black";
      const others = node === first ? [] : this.alternatives(node).map((other) => this.variation(other));
      const number = (needsNumber || beginsTurn) && el("small", {}, numberOf(node));
      parts.push(comment(node.intro), el("span", { class: "step" }, number, this.move(node)), this.figures(node));
      parts.push(comment(node.comment), ...others, " ");
      needsNumber = !!prose(node.comment) || others.length > 0;
    }
    return el("div", { class: "variation", "data-key": first.id }, ...parts);
  }

  /**
   * What follows a move of the main line.
   * @param {Ply} node
   */
  aside(node) {
    const isLast = node.id === this.tree.endOf(ROOT);
    const branches = [
      ...(node.id === ROOT ? [] : this.alternatives(node)),
      ...(isLast ? this.tree.children(node.id) : []),
    ];
    const parts = [comment(node.intro), comment(node.comment), this.review.remarkOn(node)];
    parts.push(...branches.map((branch) => this.variation(branch)));
    return parts.some(Boolean) && el("li", { class: "aside", "data-key": `after ${node.id}` }, ...parts);
  }

  rows() {
    /** @type {Child[]} */
    const rows = [this.aside(this.tree.node(ROOT))];
    /** @type {Ply[]} */
    let turn = [];
    for (const [at, node] of this.tree.mainLine.entries()) {
      const aside = this.aside(node);
      turn.push(node);
      if (!aside && this.tree.mainLine[at + 1]?.number === node.number) continue;
      const cells = ["white", "black"].map((color) => {
        const own = turn.filter((ply) => ply.color === color).flatMap((ply) => [this.move(ply), this.figures(ply)]);
        return el("span", { class: "cell" }, ...own);
      });
      rows.push(
        el("li", { class: "turn", "data-key": turn[0]?.id }, el("small", {}, `${node.number}`), ...cells),
        aside,
      );
      turn = [];
    }
    return rows;
  }
}

/** @param {string | undefined} text */
const comment = (text) => !!prose(text) && el("span", { class: "comment" }, prose(text));

/** @param {HTMLElement} list */
function currentIn(list) {
  const [move, box] = [list.querySelector("[aria-current]")?.getBoundingClientRect(), list.getBoundingClientRect()];
  const offset = move ? move.top - box.top - (box.height - move.height) / 2 : -list.scrollTop;
  return { isInView: !move || (move.top >= box.top - 1 && move.bottom <= box.bottom + 1), offset, isStart: !move };
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @param {Review} review
 * @param {boolean} wasMoved Whether the user has just gone to this move. If not, a list that they scrolled stays put.
 */
export function showMoves(scene, controls, review, wasMoved) {
  const list = byId("moves");
  const [wasInView, hadFocus] = [currentIn(list).isInView, list.querySelector(".move:focus")];
  fill(list, ...new MoveList(scene, controls, review).rows());
  const { isInView, offset, isStart } = currentIn(list);
  // Not scrollIntoView, which would also scroll a phone's page away from the board.
  if (isStart ? wasMoved : !isInView && (wasMoved || wasInView)) list.scrollTop += offset;
  const current = list.querySelector("[aria-current]");
  if (hadFocus && wasMoved && current instanceof HTMLElement) current.focus({ preventScroll: true });
}
