//! What a search prints.

use std::time::Duration;

use flenn_formats::Eval;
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
    pub fn into_answer(self, position: &Position, text: &str, elapsed: Duration) -> Result<Answer, ClientError> {
        let illegal = |_| ClientError::IllegalMove { text: excerpt(text), fen: position.to_string() };
        let best = position.parse_move(text).map_err(illegal)?;
        Ok(Answer { best, score: self.score, depth: self.depth, nodes: self.nodes, elapsed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
