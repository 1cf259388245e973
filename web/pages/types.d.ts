// What the server sends. docs/board.md describes the messages.

import type { Army } from "./army.js";
import type { Tree } from "./tree.js";

export type Color = "white" | "black";
export type Mode = "engine" | "friend" | "watch" | "analysis";
export type ByColor<T> = Record<Color, T>;

export interface Piece {
  color: Color;
  /** That of one of the game's kinds. */
  role: string;
  royal?: boolean;
  hp?: number;
}

export interface Kind {
  role: string;
  /** The name of its movement. */
  name: string;
  /** As a FEN writes White's: `N`, `+P`. */
  symbol: string;
  betza: ByColor<string>;
  /** It is there only to say how a promoted form moves. */
  is_model: boolean;
}

export interface Step {
  right: number;
  forward: number;
  range: number;
  gait: "rides" | "lame" | "hops";
  captures: boolean;
  first: boolean;
}

export interface Movement {
  name: string | null;
  steps: Step[];
}

export interface Description {
  spec: string;
  layout: string;
  presets: string[];
  /** The start, unless the spec gives it. */
  fen: string | null;
  files: number;
  ranks: number;
  army: Kind[];
}

export interface Move {
  uci: string;
  san: string;
  kind: "plain" | "en-passant" | "castle" | "transfer" | "drop" | "promotion";
  from: string;
  to: string;
  capture: boolean;
  /** What is dropped, or what the piece becomes. */
  role?: string;
  /** What a drop takes from the pocket. */
  held?: string;
  rook?: string;
  /** Where a castling king ends up. */
  lands?: string;
  gate?: { role: string; square: string };
  wall?: string;
}

export interface Result {
  score: string;
  winner: Color | null;
  reason: string;
}

export interface Position {
  node: number;
  ply: number;
  fen: string;
  turn: Color;
  half_move: number;
  half_moves: number;
  pieces: Record<string, Piece>;
  walls: string[];
  checked: string[];
  goals: string[];
  must_capture: boolean;
  pockets: ByColor<Record<string, number>> | null;
  checks: ByColor<number> | null;
  checks_to_win: number | null;
  moves: Move[];
  last: Move | null;
  result: Result | null;
}

/** A move of the tree. Node 0 is the start position. */
export interface Ply {
  id: number;
  parent: number;
  /** The first goes on with the line, and the others are variations. */
  children: number[];
  ply: number;
  uci: string;
  san: string;
  color: Color;
  number: number;
  /** As PGN has them: `$1`, `+-`. */
  marks?: string[];
  /** The comment before the first move of a variation. */
  intro?: string;
  comment?: string;
}

export interface State extends Description {
  type: "state";
  id: string;
  mode: Mode;
  strength: number | null;
  seats: ByColor<{ name: string; engine: boolean; open: boolean; online: boolean }>;
  /** Which of the room's `games` is on the board, from zero. */
  game: number;
  games: number;
  /** How many games of the PGN could not be read. */
  unread: number;
  tags: [string, string][] | null;
  tree: Ply[];
  main_end: number;
  /** The current line: in analysis, the one that was last added to. */
  history: Ply[];
  position: Position;
  result: Result | null;
  /** `base` and `increment` are in seconds, and `left` in milliseconds. */
  clock: { base: number; increment: number; left: ByColor<number>; running: Color | null } | null;
  draw_offer: Color | null;
  rematch_offer: Color | null;
  paused: boolean;
  branched: boolean;
  allows_reasons: boolean;
  trouble: string | null;
}

export interface Welcome {
  type: "welcome";
  sides: Color[];
  host: boolean;
}

export interface Games {
  type: "games";
  games: { white: string; black: string; event: string; date: string; result: string; plies: number }[];
  unread: string[];
}

export type Score = { cp: number } | { mate: number };

export interface Reason {
  text: string;
  squares: string[];
  line: string[];
}

export interface Fact {
  topic: string;
  text: string;
  cp: number;
  squares: string[];
}

export interface Term {
  node: string;
  label: string;
  detail: string;
  truth: number;
  cp: number;
  squares: string[];
}

export interface Future {
  move: string;
  san: string;
  possibility: number;
  desirability: number;
  risk: number;
  effectiveness: number;
  feasibility: number;
  gates: string[];
  pruned_by: string | null;
  pruned_certainty: number | null;
  replies: Future[];
}

export interface Tactics {
  forks: { square: string; targets: string[]; wins_material: boolean }[];
  pins: { square: string; front: string; behind: string }[];
  hanging: { square: string; attacker_squares: string[] }[];
}

/** Its scores are those of the side to move. */
export interface Explanation {
  bestmove: string | null;
  san: string | null;
  score: Score;
  depth: number;
  pv_san: string[];
  themes: string[];
  reasons: Reason[];
  summary: string;
  lines: { move: string; score: Score; pv_san: string[]; summary: string }[];
  groups: { label: string; cp: number }[];
  facts: Fact[];
  terms: Term[];
  why: { move: string; san: string; score: Score; refutation_san: string[]; reasons: Reason[]; summary: string } | null;
  forest: Future[];
}

export interface Reasons {
  type: "reasons";
  node: number;
  fen: string;
  movetime: number;
  lines: number;
  heat: Record<string, number>;
  tactics: Tactics;
  threat: Reason | null;
  explanation: Explanation;
}

/** Its scores are those of the side that made the move. */
export interface Note {
  san: string;
  score: Score;
  mark: string | null;
  best: string;
  best_score: Score;
  best_line: string[];
  reasons: Reason[];
}

export interface Reviewed {
  type: "review";
  nodes: number[];
  review: {
    accuracy: ByColor<number | null>;
    errors: ByColor<{ inaccuracies: number; mistakes: number; blunders: number }>;
    moves: Note[];
  };
}

export interface Refusal {
  type: "error";
  code: string;
  message: string;
}

export type Incoming =
  | State
  | Welcome
  | Games
  | Reasons
  | Reviewed
  | Refusal
  | { type: "position"; game: number; position: Position }
  | { type: "progress"; done: number; of: number }
  | { type: "pong" };

export type Outgoing =
  | { type: "move"; move: string; node: number }
  | { type: "resign" | "draw" | "no-draw" | "rematch" | "no-rematch" | "free-seat" | "take-back" }
  | { type: "pause"; paused: boolean }
  | { type: "open"; game: number }
  | { type: "look" | "delete" | "promote"; node: number }
  | { type: "annotate"; node: number; comment: string; mark: string }
  | { type: "reasons"; node: number; movetime: number; lines: number; why?: string | undefined }
  | { type: "review" | "stop" | "games" | "ping" };

export interface Layout {
  name: string;
  summary: string;
  suggests: string[];
  pieces: Record<string, Piece>;
}

export interface Preset {
  name: string;
  category: string;
  summary: string;
  requires: string[];
  incompatible: string[];
  sides: string[];
  argument: string | null;
}

export interface Choices {
  variants: string[];
  /** The spec that each of those names stands for. */
  specs: Record<string, string>;
  layouts: Layout[];
  presets: Preset[];
  categories: string[];
  /** Betza's notation for each movement that has a name. */
  movements: Record<string, string>;
  strengths: [number, number];
  longest_name: number;
}

export interface Preview extends Description {
  position: Position;
}

export interface Definitions {
  games: { name: string; spec: string; fen: string | null }[];
  refused: string[];
}

export interface Balance {
  games: number;
  white: number;
  draws: number;
  black: number;
  score: number;
  error: number;
  verdict: string;
  plies: number;
  endings: Record<string, number>;
  piece_values: Record<string, number>;
}

// What only the pages know.

export interface Remembered {
  id: string;
  token: string;
  spec: string;
  mode: Mode;
  host: boolean;
  when: number;
  sides?: Color[];
}

export interface Arrow {
  kind: "best" | "other" | "why" | "threat" | "note" | "fork" | "pin" | "hanging";
  from: string;
  to: string;
}

/** Everything that the game page draws from. */
export interface Scene {
  state: State;
  tree: Tree;
  army: Army;
  /** The position on the board: the game's, or another of its tree. */
  position: Position;
  seat: Welcome;
  /** The moves that this page may make in `position`. */
  moves: Move[];
  isOnline: boolean;
  transferring: boolean;
}

/** What the parts of the game page can have it do. */
export interface Controls {
  send(message: Outgoing): void;
  goTo(node: number): void;
  /** Plays one of the scene's moves. */
  play(move: Move): void;
  draw(): void;
  flip(): void;
  setTransferring(on: boolean): void;
}
