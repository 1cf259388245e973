//! Play against a known rating: among nearly equal moves, the one whose refutation that player is likeliest to miss.

use flenn_rules::Game;

use crate::{Engine, Limits, Line, Report, Score, Signals};

/// From this rating an opponent sees all that the forest does, so the engine plays objectively.
pub(crate) const STRONG_RATING: u32 = 2500;
const CANDIDATES: usize = 4;
/// Moves are nearly equal within this many centipawns, plus a share of the deficit: a lost game has less to lose.
const NEARLY_EQUAL: i32 = 25;
const DEFICIT_SHARE: i32 = 5;

impl Engine {
    pub(crate) fn search_against(
        &mut self,
        rating: u32,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        watch: &mut dyn FnMut(&Report),
    ) -> Report {
        let (position, mut report) = (game.position(), self.compare(CANDIDATES, game, limits, signals, watch));
        let mut chosen = 0;
        if let (Score::Cp(best), 0, false) = (report.lines[0].score, report.table_hits, signals.is_stopped()) {
            let evaluator = &mut self.memories[0].evaluator;
            let least = best - NEARLY_EQUAL + best.min(0) / DEFICIT_SHARE;
            let promise = |(index, line): (usize, &Line)| match (line.score, &line.moves[..]) {
                (Score::Cp(cp), &[mv, ref rest @ ..]) if cp >= least => {
                    let after = position.play(mv);
                    let reply = rest.first().filter(|_| after.turn() != position.turn());
                    Some((
                        index,
                        f64::from(cp) + reply.map_or(0.0, |&reply| evaluator.expected_slip(&after, reply, rating)),
                    ))
                }
                _ => None,
            };
            let promises = report.lines.iter().take(CANDIDATES).enumerate().filter_map(promise);
            chosen =
                promises.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(index, _)| index);
        }
        report.choose(chosen, limits);
        report
    }
}
