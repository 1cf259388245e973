//! What an engine says during a game.

use flenn_formats::Eval;
use flenn_rules::{Color, Position, excerpt};

use crate::client::ClientError;

/// Scores beyond this count the moves to a mate.
const MATE: i32 = 100_000;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Message<'a> {
    Move(&'a str),
    Thinking { depth: u32, score: Eval, nodes: u64 },
    Resignation,
    Claim { winner: Option<Color>, line: &'a str },
    Rejection(&'a str),
}

impl<'a> Message<'a> {
    /// `None` for chatter. `told` holds the moves that the engine has just been sent.
    pub fn read(line: &'a str, told: &[String]) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        let first = words.next()?;
        let claimed = [Some(Color::White), Some(Color::Black), None].into_iter().find(|&each| score(each) == first);
        match (first, claimed) {
            ("move", _) => Some(Self::Move(words.next().unwrap_or_default())),
            ("resign", _) => Some(Self::Resignation),
            (_, Some(_)) if line.contains("resign") => Some(Self::Resignation),
            (_, Some(winner)) => Some(Self::Claim { winner, line }),
            _ if refuses_move(line, told) || refuses_position(line) => Some(Self::Rejection(line)),
            _ => {
                // Some engines mark the depth of an unfinished iteration.
                let depth = first.trim_end_matches(|c: char| c.is_ascii_punctuation()).parse().ok()?;
                let score = read_score(words.next()?.parse().ok()?);
                Some(Self::Thinking { depth, score, nodes: words.nth(1)?.parse().ok()? })
            }
        }
    }

    /// The error, if this is a refusal to play on from `position`.
    pub fn objection(self, position: &Position) -> Option<ClientError> {
        match self {
            Self::Move(_) | Self::Thinking { .. } => None,
            Self::Resignation => Some(ClientError::Resigned),
            Self::Claim { winner, line } => {
                Some(ClientError::Claimed { winner, claim: excerpt(line), fen: position.to_string() })
            }
            Self::Rejection(line) => Some(ClientError::Rejected { reply: excerpt(line), fen: position.to_string() }),
        }
    }
}

pub(super) fn score(winner: Option<Color>) -> &'static str {
    winner.map_or("1/2-1/2", |winner| winner.fold_wb("1-0", "0-1"))
}

fn read_score(number: i32) -> Eval {
    match number.saturating_abs() - MATE {
        moves @ 1..1000 => Eval::Mate(moves * number.signum()),
        _ => Eval::Cp(number),
    }
}

/// Engines mix up "illegal move" and "unknown command", so a line counts as refusing a move if its last word is that
/// move.
fn refuses_move(line: &str, told: &[String]) -> bool {
    let starts_with = |word: &str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let subject = line.rsplit([':', ' ']).next().unwrap_or_default();
    let names_none = !line.contains(':') && !told.is_empty();
    (starts_with("illegal move") || starts_with("error")) && told.iter().any(|text| text.eq_ignore_ascii_case(subject))
        || starts_with("illegal move") && names_none
}

/// Whether `line` answers the commands that begin a game with a refusal of the variant or the position.
pub(super) fn refuses_setup(line: &str) -> bool {
    line.starts_with("tellusererror")
        || line.starts_with("Error") && ["variant", "setboard"].iter().any(|word| line.contains(word))
}

fn refuses_position(line: &str) -> bool {
    line.starts_with("tellusererror") && line.to_ascii_lowercase().contains("illegal position")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_messages_from_chatter() {
        let told = ["e2e4".to_owned()];
        let thinking = |depth, score, nodes| Some(Message::Thinking { depth, score, nodes });
        for (line, message) in [
            ("move  O-O", Some(Message::Move("O-O"))),
            ("3& -8 1 174  d5 exd5", thinking(3, Eval::Cp(-8), 174)),
            ("9 -100002 1 50 5 0 0\te7e6", thinking(9, Eval::Mate(-2), 50)),
            ("0-1 {White resigns}", Some(Message::Resignation)),
            ("1/2-1/2 {Stalemate}", Some(Message::Claim { winner: None, line: "1/2-1/2 {Stalemate}" })),
            ("Illegal move: otim", None),
            ("Error (unknown command): post", None),
            ("8 | *R | *N |", None),
            ("offer draw", None),
            ("# move e7e5", None),
        ] {
            assert_eq!(Message::read(line, &told), message, "{line}");
        }
        for line in ["Illegal move:e2e4", "Illegal move (in check): e2e4", "Error (unknown): e2e4", "Illegal move"] {
            assert_eq!(Message::read(line, &told), Some(Message::Rejection(line)));
        }
    }
}
