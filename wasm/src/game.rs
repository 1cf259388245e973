//! The rules of every game. The comments here become those of the package's types.

use flenn_formats::GameResult;
use flenn_rules::MAX_PERFT_DEPTH;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::to_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A move in coordinates and in SAN. */
export interface Move { uci: string; san: string }
export interface Outcome { score: "1-0" | "0-1" | "1/2-1/2"; reason: string }
export interface Listing {
    variants: { name: string; spec: string; fen: string }[];
    /** The games of a variants file that flenn cannot play. */
    refused: { name: string; why: string }[];
    layouts: { name: string; summary: string; suggests: string[] }[];
    presets: {
        name: string; category: string; summary: string; requires: string[]; incompatible: string[];
        takes_side: boolean; sides: string[]; argument: string | null;
    }[];
}
"#;

/// The games that have names.
#[wasm_bindgen]
pub struct Catalog(pub(crate) flenn_rules::Catalog);

#[wasm_bindgen]
impl Catalog {
    /// The built-in games, and those in `variants`: the text of a variants file, in TOML or Fairy-Stockfish's ini.
    #[wasm_bindgen(constructor)]
    pub fn new(variants: Option<String>) -> Result<Self, JsError> {
        let parsed = variants.map(|text| flenn_formats::read_variants_text("variants", &text));
        Ok(Self(parsed.transpose()?.unwrap_or_default()))
    }

    /// What `flenn variants --json` prints.
    #[wasm_bindgen(unchecked_return_type = "Listing")]
    pub fn list(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&flenn_formats::variants_json(&self.0)?))
    }

    /// As `new Game`, with these names.
    pub fn game(&self, spec: &str, fen: Option<String>) -> Result<Game, JsError> {
        let rules = self.0.rules(spec)?;
        let start = fen.map_or(Ok(rules.start()), |fen| rules.position_or_chess960(&fen))?;
        Ok(Game(flenn_rules::Game::new(start)))
    }
}

/// A game of any variant, with its history.
#[wasm_bindgen]
pub struct Game(flenn_rules::Game);

#[wasm_bindgen]
impl Game {
    /// `spec` is a name such as `crazyhouse`, with any presets, as in `chess+double-move`. The default is chess.
    #[wasm_bindgen(constructor)]
    pub fn new(spec: Option<String>, fen: Option<String>) -> Result<Self, JsError> {
        Catalog::new(None)?.game(spec.as_deref().unwrap_or("chess"), fen)
    }

    /// The current position.
    pub fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// The side to move.
    #[wasm_bindgen(unchecked_return_type = r#""white" | "black""#)]
    pub fn turn(&self) -> String {
        self.0.position().turn().to_string()
    }

    /// The squares of the mover's royal pieces that are in check.
    pub fn checked(&self) -> Vec<String> {
        self.0.position().checked_royals().into_iter().map(|square| square.to_string()).collect()
    }

    /// The legal moves in coordinates. There are none once the game is over.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        let position = self.0.position();
        let moves = if self.0.outcome().is_some() { Vec::new() } else { position.legal_moves() };
        moves.into_iter().map(|mv| position.uci(mv)).collect()
    }

    /// A legal move in SAN. It is not played.
    pub fn san(&self, #[wasm_bindgen(js_name = "move")] text: &str) -> Result<String, JsError> {
        Ok(self.0.position().san(self.0.position().parse_move(text)?))
    }

    /// Plays a move given in coordinates or SAN. An illegal one throws, and changes nothing.
    #[wasm_bindgen(unchecked_return_type = "Move")]
    pub fn play(&mut self, #[wasm_bindgen(js_name = "move")] text: &str) -> Result<JsValue, JsError> {
        let before = *self.0.position();
        let mv = self.0.play_text(text)?;
        Ok(to_js(&json!({"uci": before.uci(mv), "san": before.san(mv)})))
    }

    /// Takes back the last move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let earlier = self.0.moves().len().checked_sub(1);
        earlier.map(|plies| self.0 = self.0.truncated(plies)).is_some()
    }

    /// The moves so far in coordinates, as UCI's `position` takes them.
    pub fn moves(&self) -> Vec<String> {
        self.0.replay().map(|(position, mv)| position.uci(mv)).collect()
    }

    /// How the game has ended, or null.
    #[wasm_bindgen(unchecked_return_type = "Outcome | null")]
    pub fn result(&self) -> JsValue {
        to_js(&json!(self.0.outcome().map(|end| json!({"score": end.score(), "reason": end.reason.to_string()}))))
    }

    /// The game as PGN, with its rules and its start.
    pub fn pgn(&self) -> String {
        let result = self.0.outcome().map(|end| GameResult::from_winner(end.winner));
        flenn_formats::write_pgn(&[], &self.0, &[], result)
    }

    /// The number of ways to play `depth` half-moves from here.
    pub fn perft(&self, depth: f64) -> Result<f64, JsError> {
        match (0..=MAX_PERFT_DEPTH).find(|&whole| f64::from(whole) == depth) {
            Some(depth) => Ok(self.0.position().perft(depth) as f64),
            None => {
                Err(JsError::new(&format!("depth must be a whole number from 0 to {MAX_PERFT_DEPTH}, not {depth}")))
            }
        }
    }
}
