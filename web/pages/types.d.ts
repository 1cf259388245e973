// What the server sends. docs/board.md describes the messages.

export type Color = "white" | "black";
export type Role = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king" | "man";
export type Mode = "engine" | "friend" | "watch" | "analysis";
export type ByColor<T> = Record<Color, T>;

export interface Piece {
  color: Color;
  role: Role;
  royal?: boolean;
  hp?: number;
}

export interface Move {
  uci: string;
  san: string;
  kind: "plain" | "en-passant" | "castle" | "transfer" | "drop" | "promotion";
  from: string;
  to: string;
  capture: boolean;
  rook?: string;
  role?: Role;
}

export interface Position {
  ply: number;
  fen: string;
  turn: Color;
  half_move: number;
  half_moves: number;
  pieces: Record<string, Piece>;
  checked: string[];
  goals: string[];
  must_capture: boolean;
  pockets: ByColor<Partial<Record<Role, number>>> | null;
  checks: ByColor<number> | null;
  checks_to_win: number | null;
  moves: Move[];
  last: Move | null;
}

export interface Ply {
  uci: string;
  san: string;
  color: Color;
  number: number;
  comment?: string;
}

export interface State {
  type: "state";
  id: string;
  spec: string;
  layout: string;
  presets: string[];
  mode: Mode;
  strength: number | null;
  seats: ByColor<{ name: string; engine: boolean; open: boolean; online: boolean }>;
  history: Ply[];
  position: Position;
  result: { score: string; winner: Color | null; reason: string } | null;
  draw_offer: Color | null;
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

export type Score = { cp: number } | { mate: number };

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
  replies: Future[];
}

export interface Tactics {
  forks: { square: string; targets: string[]; wins_material: boolean }[];
  pins: { square: string; front: string; behind: string }[];
  hanging: { square: string; attacker_squares: string[] }[];
}

export interface Reasons {
  type: "reasons";
  fen: string;
  heat: Record<string, number>;
  tactics: Tactics;
  explanation: {
    bestmove: string | null;
    score: Score;
    pv_san: string[];
    themes: string[];
    summary: string;
    facts: Fact[];
    terms: Term[];
    why: { move: string; san: string; score: Score; refutation_san: string[]; summary: string } | null;
    forest: Future[];
  };
}

export interface Refusal {
  type: "error";
  code: string;
  message: string;
}

export type Incoming = State | Welcome | Reasons | Refusal | { type: "position"; position: Position };

export type Outgoing =
  | { type: "move"; move: string; ply: number }
  | { type: "resign" | "draw" | "take-back" | "main-line" }
  | { type: "pause"; paused: boolean }
  | { type: "look"; ply: number }
  | { type: "reasons"; ply: number; why?: string | undefined };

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
  layouts: Layout[];
  presets: Preset[];
  strengths: [number, number];
  longest_name: number;
}

export interface Preview {
  spec: string;
  layout: string;
  presets: string[];
  fen: string | null;
  position: Position;
}

// What only the pages know.

export interface Remembered {
  id: string;
  token: string;
  spec: string;
  mode: Mode;
  host: boolean;
  when: number;
}

export interface Arrow {
  kind: "best" | "why" | "fork" | "pin" | "hanging";
  from: string;
  to: string;
}

/** Everything that the game page draws from. */
export interface Scene {
  state: State;
  /** The position on the board: the game's, or an earlier one. */
  position: Position;
  seat: Welcome;
  /** The moves that this page may make in `position`. */
  moves: Move[];
  transferring: boolean;
}
