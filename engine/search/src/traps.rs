//! Play against a known rating: a nearly equal move is preferred if that player is likelier to miss its refutation.

use flenn_rules::{Game, Move, Position};

use crate::{Bound, Engine, Limits, Line, Report, Score, Signals};

/// From this rating an opponent sees all that the forest does, so the engine plays objectively.
pub(crate) const STRONG_RATING: u32 = 2500;
/// From this lead there is no need for a trap.
const AHEAD: i32 = 150;
/// The most possible moves that are considered as traps.
const CANDIDATES: usize = 4;
/// Moves are nearly equal within this many centipawns, plus a share of the deficit: a lost game has less to lose.
const NEARLY_EQUAL: i32 = 15;
const DEFICIT_SHARE: i32 = 16;
/// The search of a trap gets one part in this many of the node or time limit.
const PARTS: u32 = 6;

impl Engine {
    pub(crate) fn search_against(
        &mut self,
        rating: u32,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        watch: &mut dyn FnMut(&Report),
    ) -> Report {
        let (nodes, time) =
            (limits.nodes.map(|all| all - all / u64::from(PARTS)), limits.time.map(|all| all - all / PARTS));
        let mut report = self.run(game, &Limits { nodes, time, ..limits.clone() }, signals, watch);
        let (position, best) = (game.position(), report.lines[0].clone());
        let (Score::Cp(cp @ ..AHEAD), 0, false) = (best.score, report.tb_hits, signals.is_stopped()) else {
            return report;
        };
        let to_beat = self.expected_loss_after(position, &best.moves, rating);
        let Some(trap) = self.likeliest_trap(position, limits, &best, to_beat, rating) else { return report };

        let spare = limits.clock.map(|clock| report.elapsed.min(clock.left / 8) / (PARTS - 1));
        let trial = Limits {
            depth: Some(best.depth),
            nodes: Some(report.nodes / u64::from(PARTS - 1)),
            time: spare.into_iter().chain(limits.time.map(|all| all / PARTS)).min(),
            moves: vec![trap],
            rules: limits.rules,
            ..Limits::default()
        };
        // The log of the pruning rules must describe the main search, not this one.
        let rule_log = std::mem::take(&mut self.threads[0].rule_log);
        let mut tried = self.run(game, &trial, signals, &mut |_| ());
        self.threads[0].rule_log = rule_log;
        (report.nodes, report.elapsed) = (report.nodes + tried.nodes, report.elapsed + tried.elapsed);
        let line = tried.lines.swap_remove(0);
        if let (Score::Cp(trap_cp), Bound::Exact) = (line.score, line.bound)
            && line.depth + 1 >= best.depth
            && cp - trap_cp <= NEARLY_EQUAL - cp.min(0) / DEFICIT_SHARE
            && self.expected_loss_after(position, &line.moves, rating) - to_beat > f64::from((cp - trap_cp).max(0))
        {
            report.lines.retain(|other| other.moves[0] != trap);
            report.lines.insert(0, line);
            report.choose(0, limits);
        }
        report
    }

    /// The centipawns that the opponent is expected to lose by missing the line's reply, or else the forest's.
    fn expected_loss_after(&mut self, position: &Position, line: &[Move], rating: u32) -> f64 {
        let Some(after) = line.first().map(|&mv| position.play(mv)).filter(|after| after.turn() != position.turn())
        else {
            return 0.0;
        };
        let evaluator = self.evaluator();
        let reply = line.get(1).copied().or_else(|| Some(evaluator.possibilities(&after).first()?.0));
        reply.map_or(0.0, |reply| evaluator.expected_loss(&after, reply, rating))
    }

    /// The likeliest other move after which the opponent is expected to lose more than `to_beat`.
    fn likeliest_trap(
        &mut self,
        position: &Position,
        limits: &Limits,
        best: &Line,
        to_beat: f64,
        rating: u32,
    ) -> Option<Move> {
        let moves = self.evaluator().possibilities(position).into_iter().map(|(mv, _)| mv);
        let others =
            moves.filter(|mv| best.moves.first() != Some(mv) && (limits.moves.is_empty() || limits.moves.contains(mv)));
        others
            .take(CANDIDATES)
            .find(|&mv| self.expected_loss_after(position, &[mv], rating) > to_beat + f64::from(NEARLY_EQUAL))
    }
}
