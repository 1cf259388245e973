//! A game's kinds of piece, as the pages name and draw them.

use flenn_rules::{Color, Gait, Kind, PieceType, Position, Rules, Step, excerpt, movement};
use serde::Serialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::view::ByColor;

#[derive(Serialize)]
pub struct About {
    role: String,
    /// The name of its movement, which a promoted form shares with another piece.
    name: String,
    /// As a FEN writes White's.
    symbol: String,
    betza: ByColor<String>,
    /// Whether it is there only to say how a promoted form moves.
    is_model: bool,
}

/// What the pages call a kind. No two kinds of a game have the same.
pub fn role(rules: &Rules, kind: Kind) -> String {
    let piece = rules.piece(kind);
    let is_namesake = |other: &PieceType| other.name == piece.name && !other.is_promoted && other.kind < kind;
    match piece.other_side.filter(|_| piece.is_promoted) {
        Some(origin) => format!("promoted {}", role(rules, origin)),
        // Where the knight is royal, a king is only a man.
        None if kind.is_of_chess() && piece.letter == 'M' => "man".to_owned(),
        None if rules.pieces().iter().any(is_namesake) => format!("{} {}", piece.name, piece.letter),
        None => piece.name.clone(),
    }
}

pub fn of(start: &Position) -> Vec<About> {
    let rules = start.rules();
    let is_absent =
        |kind| Color::ALL.iter().all(|&color| start.of_kind(color, kind).is_empty() && start.held(color, kind) == 0);
    let is_imitated = |name| rules.pieces().iter().any(|other| other.is_promoted && other.name == name);
    let about = |piece: &'static PieceType| About {
        role: role(rules, piece.kind),
        name: piece.name.clone(),
        symbol: rules.symbol(piece.kind, Color::White),
        betza: ByColor::new(|color| rules.betza(piece.kind, color)),
        is_model: !piece.is_promoted && is_absent(piece.kind) && is_imitated(piece.name.as_str()),
    };
    rules.pieces().iter().map(about).collect()
}

/// The name and the steps of a movement, which is given by name or in Betza's notation.
pub fn piece(moves: &str) -> Result<Value, Refusal> {
    let unknown = || Refusal::Malformed(format!("'{}' is neither a piece's name nor Betza's notation", excerpt(moves)));
    let (steps, name) = movement(moves).ok_or_else(unknown)?;
    let describe = |Step { right, forward, range, gait, captures, is_initial }| {
        let gait = match gait {
            Gait::Rides => "rides",
            Gait::Lame => "lame",
            Gait::Hops => "hops",
        };
        json!({"right": right, "forward": forward, "range": range, "gait": gait, "captures": captures, "first": is_initial})
    };
    Ok(
        json!({"name": name.map(|name| name.replace('-', " ")), "steps": steps.into_iter().map(describe).collect::<Value>()}),
    )
}
