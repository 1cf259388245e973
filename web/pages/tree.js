// Finding one's way in a game's moves and variations.

/** @import { Ply, State } from "./types.js" */

export const ROOT = 0;

export class Tree {
  #nodes;
  #mainIds;

  /** @param {State} state */
  constructor({ tree, main_end }) {
    this.#nodes = new Map(tree.map((node) => [node.id, node]));
    this.mainLine = this.path(main_end);
    this.#mainIds = new Set([ROOT, ...this.mainLine.map(({ id }) => id)]);
  }

  /** @param {number} id */
  has(id) {
    return this.#nodes.has(id);
  }

  /** @param {number} id */
  node(id) {
    const node = this.#nodes.get(id);
    if (!node) throw new Error("that move is no longer in the game");
    return node;
  }

  /** @param {number} id */
  children(id) {
    return this.node(id).children.map((child) => this.node(child));
  }

  /**
   * The moves that lead to a node, its own included.
   * @param {number} id
   */
  path(id) {
    /** @type {Ply[]} */
    const path = [];
    for (let node = this.node(id); node.id !== ROOT; node = this.node(node.parent)) path.push(node);
    return path.reverse();
  }

  /** @param {number} id */
  isMain(id) {
    return this.#mainIds.has(id);
  }

  /**
   * The last move of the line that a node is in.
   * @param {number} id
   */
  endOf(id) {
    if (this.isMain(id)) return this.mainLine.at(-1)?.id ?? ROOT;
    let node = this.node(id);
    while (node.children[0]) node = this.node(node.children[0]);
    return node.id;
  }

  /**
   * The position at which the line to a node left the main line.
   * @param {number} id
   */
  departure(id) {
    return this.path(id).findLast((node) => this.isMain(node.id))?.id ?? ROOT;
  }

  /**
   * Another move in the same position, so many places further down their list.
   * @param {number} id
   * @param {number} places
   */
  sibling(id, places) {
    const moves = id === ROOT ? [] : this.node(this.node(id).parent).children;
    return moves[moves.indexOf(id) + places] ?? id;
  }
}

/** @param {Ply} node */
export const numberOf = ({ number, color }) => `${number}${color === "white" ? "." : "…"}`;
