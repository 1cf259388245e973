//! Avoids a move that some referees forfeit, when another is as good.

use flenn_rules::{Game, Move};

use crate::{Engine, Limits, Line, Report, Score, Signals};

/// Another move is as good if it scores within this many centipawns.
const AS_GOOD_CP: i32 = 75;
/// Past this lead for either side, a difference in score seldom changes the result.
const DECIDED_CP: i32 = 400;

/// The legal moves that some referees forfeit.
pub(crate) fn disputed_moves(game: &Game) -> Vec<Move> {
    let position = game.position();
    if !position.params().captures_explode() || position.castling_rooks().is_empty() {
        return Vec::new();
    }
    position.legal_moves().into_iter().filter(|&mv| position.is_disputed_castling(mv)).collect()
}

impl Engine {
    /// Searches enough lines to have one that is not `disputed`, and puts that first if it is as good as the best.
    pub(crate) fn search_avoiding(
        &mut self,
        disputed: &[Move],
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        watch: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut report = self.search_candidates(disputed.len() + 1, game, limits, signals, watch);
        let worth = |line: &Line| match line.score {
            Score::Mate(turns @ 1..) if limits.mate.is_some_and(|most| turns as u32 <= most) => i32::MAX / 2,
            Score::Cp(cp) => cp.clamp(-DECIDED_CP, DECIDED_CP),
            Score::Mate(turns) => (DECIDED_CP + AS_GOOD_CP + 1) * if turns > 0 { 1 } else { -1 },
        };
        let is_as_good = |line: &Line| worth(line) + AS_GOOD_CP >= worth(&report.lines[0]);
        let safe = report.lines.iter().position(|line| !disputed.contains(&line.moves[0]) && is_as_good(line));
        report.choose(safe.unwrap_or(0), limits);
        report
    }
}
