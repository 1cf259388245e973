// The reasons panel and the evaluation bar. Every figure and sentence in them comes from the server.

/** @import { Board } from "./board.js" */
/** @import { Child } from "./dom.js" */
/** @import { Arrow, Color, Fact, Future, Outgoing, Position, Reasons, Scene, Score, Term } from "./types.js" */
import { byId, capital, el, fill, find, folded, listed } from "./dom.js";
import { forest } from "./forest.js";
import { drawArrows, drawHeat } from "./marks.js";
import { keepSetting, setting } from "./memory.js";

/** Somebody who steps through a game does not set off a search at every move. */
const SETTLE_MS = 120;
const ROWS_SHOWN = 3;

/** @param {number} cp */
const pawns = (cp) => `${cp < 0 ? "−" : "+"}${(Math.abs(cp) / 100).toFixed(2)}`;

/**
 * The server's scores are the mover's, but the page shows White's.
 * @param {Score} score
 * @param {Color} mover
 */
function forWhite(score, mover) {
  const sign = mover === "white" ? 1 : -1;
  if ("cp" in score) return { text: pawns(score.cp * sign), share: 1 / (1 + Math.exp((-score.cp * sign) / 270)) };
  const whiteWins = score.mate > 0 === (mover === "white");
  const text = score.mate ? `#${whiteWins ? "" : "−"}${Math.abs(score.mate)}` : whiteWins ? "1-0" : "0-1";
  return { text, share: Number(whiteWins) };
}

/**
 * @param {Arrow["kind"]} kind
 * @param {string} from
 * @param {string} to
 * @returns {Arrow}
 */
const arrow = (kind, from, to) => ({ kind, from, to });

/**
 * @param {Reasons["tactics"]} tactics
 * @param {Position} position
 */
function motifsOf({ forks, pins, hanging }, { pieces }) {
  const named = (/** @type {string} */ square) => `${pieces[square]?.role} ${square}`;
  return [
    ...forks.map(({ square, targets }) => ({
      text: `${named(square)} forks ${listed(targets.map(named))}`,
      arrows: targets.map((target) => arrow("fork", square, target)),
    })),
    ...pins.map(({ square, front, behind }) => ({
      text: `${named(square)} pins ${named(front)} to ${named(behind)}`,
      arrows: [arrow("pin", square, behind), arrow("pin", front, front)],
    })),
    ...hanging.map(({ square, attacker_squares }) => ({
      text: `${named(square)} hangs`,
      arrows: [...attacker_squares, square].map((attacker) => arrow("hanging", attacker, square)),
    })),
  ];
}

/**
 * A gate's formula, with its operator set off.
 * @param {string} formula
 */
const withOperators = (formula) =>
  formula.split(/\b(AND|OR|XOR NOT)\b/).map((part, at) => (at % 2 ? el("b", {}, part) : part));

/** @param {Fact} fact */
const factWords = ({ topic, text }) => el("span", { title: topic }, capital(text));

/** @param {Term} term */
const termWords = ({ node, label, detail, truth }) =>
  el(
    "span",
    { title: `${node}, truth ${truth.toFixed(2)}` },
    capital(label),
    el("small", {}, ...withOperators(detail)),
  );

export class ReasonsPanel {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Reasons | undefined} Only while it is about the position on the board. */
  #found;
  /** The position that was last asked about; empty while the reasons are off. */
  #asked = "";
  #timer = 0;
  #switch = find("reasoning", HTMLInputElement);
  #whyMove = find("why-move", HTMLSelectElement);

  /**
   * @param {Board} board
   * @param {(message: Outgoing) => void} send
   */
  constructor(board, send) {
    this.board = board;
    this.send = send;
    this.#switch.addEventListener("change", () => {
      keepSetting(`reasons.${this.#scene?.state.mode}`, this.#switch.checked);
      if (this.#scene) this.show(this.#scene);
    });
    for (const layer of byId("layers").querySelectorAll("input")) {
      layer.checked = setting(`layer.${layer.name}`, layer.name !== "heat");
      layer.addEventListener("change", () => {
        keepSetting(`layer.${layer.name}`, layer.checked);
        this.#drawOnBoard();
      });
    }
    this.#whyMove.addEventListener("change", () => this.#ask(this.#whyMove.value));
  }

  /** A new connection knows nothing of what the last one was asked. */
  askAgain() {
    this.#asked = "";
  }

  /** @param {Scene} scene */
  show(scene) {
    const { state, position } = scene;
    if (!this.#scene) this.#switch.checked = setting(`reasons.${state.mode}`, state.mode !== "engine");
    this.#scene = scene;
    this.#switch.hidden = !state.allows_reasons;
    const isOn = this.#switch.checked && state.allows_reasons;
    byId("game").classList.toggle("reasoned", isOn);
    if (!isOn) {
      const off = "Switch on to see the score, the tactics, the gates that fired and the moves that flenn weighs.";
      byId("no-reasons").textContent = state.allows_reasons ? off : "Hidden until this game is over.";
      byId("findings").hidden = true;
    }
    const question = isOn ? position.fen : "";
    if (question !== this.#asked) {
      this.#asked = question;
      this.#found = undefined;
      this.board.mark("lit", []);
      clearTimeout(this.#timer);
      if (isOn) this.#timer = window.setTimeout(() => this.#ask(""), SETTLE_MS);
      if (isOn && byId("findings").hidden) byId("no-reasons").textContent = "Thinking…";
      byId("findings").ariaBusy = "true";
    }
    this.#drawOnBoard();
  }

  /** @param {string} why */
  #ask(why) {
    if (!this.#scene) return;
    if (why) fill(byId("why"), el("p", { class: "quiet" }, "Thinking…"));
    this.send({ type: "reasons", ply: this.#scene.position.ply, why: why || undefined });
  }

  /** @param {Reasons} found */
  receive(found) {
    const position = this.#scene?.position;
    if (!position || found.fen !== this.#asked) return;
    this.#found = found;
    byId("no-reasons").replaceChildren();
    Object.assign(byId("findings"), { hidden: false, ariaBusy: null });
    const motifs = motifsOf(found.tactics, position).map(({ text, arrows }) => {
      const squares = arrows.flatMap(({ from, to }) => [from, to]);
      return this.#pointer(squares, el("i", { class: `key ${arrows[0]?.kind}` }), capital(text));
    });
    fill(byId("tactics"), ...folded(motifs, ROWS_SHOWN));
    this.#showVerdict(found.explanation, position);
    this.#showShares("facts", found.explanation.facts, factWords, position);
    this.#showShares("gates", found.explanation.terms, termWords, position);
    this.#showWhy(found.explanation, position);
    const isBest = (/** @type {Future} */ { move }) => Number(move === found.explanation.bestmove);
    const futures = found.explanation.forest.toSorted((a, b) => isBest(b) - isBest(a));
    fill(byId("forest"), ...folded(forest(futures, this.board), ROWS_SHOWN));
    this.#drawOnBoard();
  }

  /**
   * A row that lights squares while it is pointed at or has the focus.
   * @param {string[]} squares
   * @param {Child[]} content
   */
  #pointer(squares, ...content) {
    const [light, dim] = [() => this.board.mark("lit", squares), () => this.board.mark("lit", [])];
    const pointing = { mouseenter: light, focus: light, mouseleave: dim, blur: dim };
    return el("li", { tabindex: 0, "data-squares": squares.join(" "), ...pointing }, ...content);
  }

  /**
   * @param {Reasons["explanation"]} explanation
   * @param {Position} position
   */
  #showVerdict({ score, pv_san, summary, themes }, { turn }) {
    const { text, share } = forWhite(score, turn);
    byId("gauge").style.setProperty("--share", `${share * 100}%`);
    byId("gauge").ariaLabel = byId("gauge").title = `${text} for White`;
    const line = el("p", { class: "line" }, el("b", {}, pv_san[0]), ` ${pv_san.slice(1).join(" ")}`);
    const chips = themes.map((theme) => el("span", { class: "chip" }, theme.replace(/[A-Z\d]/g, " $&").toLowerCase()));
    fill(
      byId("verdict"),
      el("div", { class: "heading" }, el("strong", { class: "score" }, text), line),
      el("p", { class: "summary" }, summary),
      chips.length > 0 && el("div", { class: "themes" }, ...chips),
    );
  }

  /**
   * @template {Fact | Term} Share
   * @param {string} list
   * @param {Share[]} shares
   * @param {(share: Share) => Child} words
   * @param {Position} position
   */
  #showShares(list, shares, words, { turn }) {
    const largest = Math.max(...shares.map(({ cp }) => Math.abs(cp)));
    const rows = shares.map((share) => {
      const cp = turn === "white" ? share.cp : -share.cp;
      const bar = el("i", { class: cp < 0 ? "for-black" : "for-white" });
      bar.style.width = `${(Math.abs(cp) / largest) * 100}%`;
      return this.#pointer(share.squares, words(share), el("span", { class: "share" }, pawns(cp), bar));
    });
    fill(byId(list), ...folded(rows, ROWS_SHOWN));
  }

  /**
   * @param {Reasons["explanation"]} explanation
   * @param {Position} position
   */
  #showWhy({ why }, { moves, turn }) {
    const sorted = moves.toSorted((a, b) => a.san.localeCompare(b.san));
    const options = sorted.map(({ uci, san }) => el("option", { value: uci, selected: uci === why?.move }, san));
    fill(this.#whyMove, el("option", { value: "" }, "Choose"), ...options);
    this.#whyMove.disabled = !moves.length;
    if (!why) return fill(byId("why"));
    const line = el("p", { class: "line" }, el("b", {}, why.san), ` ${why.refutation_san.join(" ")}`);
    fill(byId("why"), line, el("p", {}, why.summary), turn === "black" && el("small", {}, "These scores are Black's."));
  }

  #drawOnBoard() {
    const [found, position] = [this.#found, this.#scene?.position];
    const shows = (/** @type {string} */ name) => !!byId("layers").querySelector(`[name="${name}"]:checked`);
    /** @type {Arrow[]} */
    const arrows = [];
    if (found && position) {
      // Later arrows cover earlier ones, and a fork says more than the hanging piece that it hits.
      const motifs = motifsOf(found.tactics, position).reverse();
      if (shows("tactics")) arrows.push(...motifs.flatMap((motif) => motif.arrows));
      for (const { uci, from, to } of position.moves) {
        if (uci === found.explanation.why?.move) arrows.push(arrow("why", from, to));
        if (uci === found.explanation.bestmove && shows("best")) arrows.push(arrow("best", from, to));
      }
    }
    drawArrows(find("arrows", SVGSVGElement), arrows, this.board.flipped);
    drawHeat(this.board, shows("heat") ? found?.heat : undefined);
    byId("gauge").classList.toggle("flipped", this.board.flipped);
  }
}
