//! What a search prints.

use std::time::Duration;

use flenn_formats::{Coordinates, Eval};
use flenn_rules::{Move, Position, excerpt};

use super::ClientError;

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// A legal move.
    pub best: Move,
    /// The last score given for the main line.
    pub score: Option<Eval>,
    /// The depth of that score, or 0.
    pub depth: u32,
    /// The last node count given, or 0.
    pub nodes: u64,
    /// From sending the position to reading the move.
    pub elapsed: Duration,
}

/// A line of play that a search expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its exact score, for the side that moves first.
    pub score: Eval,
    /// At least one legal move.
    pub moves: Vec<Move>,
}

impl Line {
    /// The `multipv` and the line of an `info` about `position`, unless its score is only a bound.
    pub(super) fn read(position: &Position, info: &str) -> Option<(u32, Self)> {
        let (mut words, mut number, mut score) = (info.strip_prefix("info ")?.split_ascii_whitespace(), 1, None);
        loop {
            match words.next()? {
                "multipv" => number = words.next()?.parse().ok()?,
                "cp" => score = Some(Eval::Cp(words.next()?.parse().ok()?)),
                "mate" => score = Some(Eval::Mate(words.next()?.parse().ok()?)),
                "lowerbound" | "upperbound" | "string" => return None,
                "pv" => break,
                _ => {}
            }
        }
        let play = |position: &mut Position, text| {
            let mv = position.parse_move(text).ok()?;
            *position = position.play(mv);
            Some(mv)
        };
        let line = Self { score: score?, moves: words.scan(*position, play).collect() };
        (!line.moves.is_empty()).then_some((number, line))
    }
}

/// What a search has said so far.
#[derive(Default)]
pub(super) struct Progress {
    pub score: Option<Eval>,
    pub depth: u32,
    pub nodes: u64,
}

impl Progress {
    /// Takes in one line, and returns the move's text if it is the last.
    pub fn read(&mut self, line: &str) -> Option<String> {
        let mut words = line.split_ascii_whitespace();
        match words.next()? {
            "bestmove" => return Some(words.next().unwrap_or_default().to_owned()),
            "info" => _ = self.read_info(words),
            _ => {}
        }
        None
    }

    /// `None` for a line that is garbled or about another line than the best.
    fn read_info<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Option<()> {
        let (mut score, mut depth) = (None, self.depth);
        while let Some(word) = words.next() {
            match word {
                "depth" => depth = words.next()?.parse().ok()?,
                "nodes" => self.nodes = words.next()?.parse().ok()?,
                "cp" => score = Some(Eval::Cp(words.next()?.parse().ok()?)),
                "mate" => score = Some(Eval::Mate(words.next()?.parse().ok()?)),
                "multipv" if words.next()? != "1" => return None,
                "pv" | "string" => break,
                _ => {}
            }
        }
        if score.is_some() {
            (self.score, self.depth) = (score, depth);
        }
        Some(())
    }

    /// The answer of a search that ended with the move `text`.
    pub fn into_answer(
        self,
        position: &Position,
        text: &str,
        coordinates: Coordinates,
        elapsed: Duration,
    ) -> Result<Answer, ClientError> {
        let illegal = |_| ClientError::IllegalMove { text: excerpt(text), fen: position.to_string() };
        let best = coordinates.read(position, text).map_err(illegal)?;
        Ok(Answer { best, score: self.score, depth: self.depth, nodes: self.nodes, elapsed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_needs_an_exact_score_and_ends_before_an_illegal_move() {
        let read = |info| Line::read(&flenn_rules::Rules::chess().start(), info);
        let (number, line) = read("info depth 3 multipv 2 score cp -8 pv e2e4 e7e5 e4e5 d7d5").unwrap();
        assert_eq!((number, line.score, line.moves.len()), (2, Eval::Cp(-8), 2));
        for info in ["info score cp 9 lowerbound pv e2e4", "info pv e2e4", "info score cp 9 pv e2e5"] {
            assert_eq!(read(info), None, "{info}");
        }
    }

    #[test]
    fn keeps_the_last_score_of_the_main_line() {
        let mut progress = Progress::default();
        for line in [
            "info depth 1 score cp 5 nodes 20 pv e2e4",
            "info depth 7 seldepth 9 multipv 1 score mate -3 nodes 900 pv e2e4",
            "info depth 7 multipv 2 score cp -80 nodes 900 pv a2a3",
            "info depth 8 currmove e2e4",
            "info string depth 30 score cp 999",
            "info depth 9 score cp many",
            "info nodes 1000",
        ] {
            assert_eq!(progress.read(line), None);
        }
        assert_eq!(progress.read("bestmove e2e4 ponder e7e5").as_deref(), Some("e2e4"));
        assert_eq!((progress.score, progress.depth, progress.nodes), (Some(Eval::Mate(-3)), 7, 1000));
    }
}
