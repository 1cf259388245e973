//! Small pieces of English and of notation.

use flenn_rules::{Color, Move, Position, Square};
use flenn_search::Score;
use serde::Serialize;

/// Serialises a score as `{"cp": 31}` or `{"mate": -2}`.
#[derive(Serialize)]
#[serde(remote = "Score", rename_all = "lowercase")]
pub enum ScoreJson {
    Cp(i32),
    Mate(i32),
}

/// The same score for the other side.
pub fn opposite(score: Score) -> Score {
    match score {
        Score::Cp(cp) => Score::Cp(-cp),
        Score::Mate(turns) => Score::Mate(-turns),
    }
}

/// Puts wins and losses on the scale of centipawns, beyond any of them.
pub fn worth(score: Score) -> i32 {
    const WIN: i32 = 100_000;
    match score {
        Score::Cp(cp) => cp,
        Score::Mate(turns @ 1..) => WIN - turns,
        Score::Mate(turns) => -WIN - turns,
    }
}

pub fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `a rook`, `two pawns`.
pub fn counted(count: usize, noun: &str) -> String {
    match ["two", "three", "four", "five"].get(count.wrapping_sub(2)) {
        Some(word) => format!("{word} {noun}s"),
        None if count == 1 && noun.starts_with(['a', 'e', 'i', 'o']) => format!("an {noun}"),
        None if count == 1 => format!("a {noun}"),
        None => format!("{count} {noun}s"),
    }
}

pub fn number(count: usize) -> String {
    const WORDS: [&str; 10] = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// `no pawn`, `one pawn`, `two pawns`.
pub fn amount(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        1 => format!("one {noun}"),
        _ => format!("{} {noun}s", number(count)),
    }
}

/// A sentence as part of another. A side's name keeps its capital.
pub fn as_clause(mut sentence: String) -> String {
    if !Color::ALL.into_iter().any(|color| sentence.starts_with(side(color))) {
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    }
    sentence
}

/// `the rook on a8`; a side's only royal needs no square.
pub fn piece_on(position: &Position, square: Square) -> String {
    match position.name_at(square) {
        Some(name) if position.royals(position.color_on(square)) == square.into() => format!("the {name}"),
        Some(name) => format!("the {name} on {square}"),
        None => square.to_string(),
    }
}

pub fn in_san(root: &Position, moves: &[Move]) -> Vec<String> {
    root.along(moves.iter().copied()).map(|(position, mv)| position.san(mv)).collect()
}

pub fn in_uci(root: &Position, moves: &[Move]) -> Vec<String> {
    root.along(moves.iter().copied()).map(|(position, mv)| position.uci(mv)).collect()
}

/// `12... Nf6 13. e5`
pub fn numbered(root: &Position, moves: &[Move]) -> String {
    let word = |(ply, (position, mv)): (usize, (Position, Move))| match (position.turn(), position.san(mv)) {
        (Color::White, san) if ply == 0 || !position.is_mid_turn() => format!("{}. {san}", position.move_number()),
        (Color::Black, san) if ply == 0 => format!("{}... {san}", position.move_number()),
        (_, san) => san,
    };
    root.along(moves.iter().copied()).enumerate().map(word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_side_keeps_its_capital_inside_a_sentence() {
        assert_eq!(as_clause("Beside White's king, e2 is empty".to_owned()), "beside White's king, e2 is empty");
        assert_eq!(as_clause("Black has the bishop pair".to_owned()), "Black has the bishop pair");
    }
}
