//! The legal moves of a game, or its result.

use flenn_rules::{Game, Move, Outcome};
use serde_json::{Value, json};

/// None once the game is over, even by a draw that a player would have to claim.
pub fn legal(game: &Game) -> Vec<Move> {
    if game.outcome().is_some() { Vec::new() } else { game.position().legal_moves() }
}

/// The squares of the royal pieces that are in check.
pub fn checked(game: &Game) -> Vec<String> {
    game.position().checked_royals().into_iter().map(|square| square.to_string()).collect()
}

/// `{score, reason}`
pub fn result_json(outcome: Outcome) -> Value {
    json!({"score": outcome.score(), "reason": outcome.reason.to_string()})
}

/// As `flenn moves --json` prints it.
pub fn json(game: &Game) -> Value {
    let position = game.position();
    let move_json = |mv| json!({"uci": position.uci(mv), "san": position.san(mv)});
    json!({
        "fen": position.to_string(),
        "turn": position.turn().to_string(),
        "checked": checked(game),
        "moves": legal(game).into_iter().map(move_json).collect::<Value>(),
        "result": game.outcome().map(result_json),
    })
}
