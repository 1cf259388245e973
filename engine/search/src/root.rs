//! Iterative deepening, with aspiration windows and any number of lines.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use flenn_rules::{Family, ForFamily, Move, Position};

use crate::mate::MateSolver;
use crate::node::Node;
use crate::report::{Bound, Line, Report};
use crate::score::{INFINITE, MAX_PLY, Score, is_decisive, is_loss, plies_to_end};
use crate::tablebase::TbRank;
use crate::time::Confidence;
use crate::tunables::aspiration_window;
use crate::worker::{Stopped, Worker, score_of};

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
const FIRST_WINDOWED_DEPTH: i32 = 4;

#[derive(Clone)]
pub(crate) struct RootMove {
    pub mv: Move,
    tb: TbRank,
    /// Its score in the current window, or minus infinity if it has never been the best in that window.
    rank: i32,
    /// Its latest score, from any iteration.
    score: i32,
    line: Line,
    nodes: u64,
}

impl RootMove {
    fn order(&self) -> Reverse<(i32, i32)> {
        Reverse((self.tb.rank, self.rank))
    }
}

struct Deepening<'w, 't> {
    worker: &'w mut Worker<'t>,
    watch: &'w mut dyn FnMut(&Report),
}

impl ForFamily for Deepening<'_, '_> {
    type Output = Result<(), Stopped>;

    fn run<F: Family>(self, root: &Position<F>) -> Self::Output {
        self.worker.iterate(root, self.watch)
    }
}

impl Worker<'_> {
    /// Searches until a limit is met, and tells `watch` of each finished iteration.
    pub fn iterative_deepening(&mut self, watch: &mut dyn FnMut(&Report)) -> Report {
        let (root, limits) = (self.shared.game.position(), self.shared.limits);
        let mut moves = root.legal_moves();
        if moves.iter().any(|mv| limits.moves.contains(mv)) {
            moves.retain(|mv| limits.moves.contains(mv));
        }
        // Perpetual chases are judged only here, since that takes the whole game.
        let (chases, others): (Vec<_>, Vec<_>) = moves.iter().partition(|&&mv| self.shared.game.loses_by_chasing(mv));
        let moves: Vec<Move> = if others.is_empty() { chases } else { others };
        let unsearched = |moves, score| Line { moves, score, bound: Bound::Exact, depth: 0, selective_depth: 0 };
        if moves.is_empty() {
            let score = score_of(root.outcome_without_moves(), root, 0);
            let score = if score > 0 {
                Score::Mate(1)
            } else if score < 0 {
                Score::Mate(0)
            } else {
                Score::Cp(0)
            };
            return Report { lines: vec![unsearched(Vec::new(), score)], ..self.report() };
        }
        let tb =
            |mv| self.shared.tb_ranks.iter().find(|ranked| ranked.0 == mv).map(|ranked| ranked.1).unwrap_or_default();
        let root_move = |mv| RootMove {
            mv,
            tb: tb(mv),
            rank: -INFINITE,
            score: 0,
            line: unsearched(vec![mv], Score::Cp(0)),
            nodes: 0,
        };
        let mut rated: Vec<(Move, i32)> = moves.into_iter().map(|mv| (mv, 0)).collect();
        self.data.evaluator.rate_at(root, 0, &mut rated);
        rated.sort_by_key(|&(_, logit)| Reverse(logit));
        self.root_moves = rated.into_iter().map(|(mv, _)| root_move(mv)).collect();
        self.root_moves.sort_by_key(RootMove::order);
        if root.in_its_family(Deepening { worker: self, watch }).is_err() && self.iteration == 1 {
            self.complete_first_iteration();
        }
        self.add_missing_reply();
        self.report()
    }

    /// If not even depth 1 was finished, a win on the spot must still be played, and the move needs a score.
    fn complete_first_iteration(&mut self) {
        let root = self.shared.game.position();
        let wins = |mv| root.play(mv).outcome().is_some_and(|outcome| outcome.winner == Some(root.turn()));
        if let Some(index) = self.root_moves.iter().position(|root_move| wins(root_move.mv)) {
            self.root_moves[..=index].rotate_right(1);
            let line = &mut self.root_moves[0].line;
            *line = Line { moves: vec![line.moves[0]], score: Score::Mate(1), bound: Bound::Exact, depth: 1, ..*line };
        } else if self.root_moves[0].line.depth == 0 {
            self.root_moves[0].line.score = Score::Cp(self.data.evaluator.score(root));
        }
    }

    /// A move that took the lead just before the stop has no line yet, and so nothing to ponder on.
    fn add_missing_reply(&mut self) {
        let leader = &mut self.root_moves[0];
        if leader.line.moves.len() == 1 && leader.line.bound == Bound::Lower && !is_decisive(leader.score) {
            let mut game = self.shared.game.clone();
            game.play(leader.mv);
            let reply = self.tt.probe(game.position().hash(), 1).and_then(|entry| entry.mv);
            leader
                .line
                .moves
                .extend(reply.filter(|&reply| game.position().is_legal(reply) && game.outcome().is_none()));
        }
    }

    fn lines_wanted(&self) -> usize {
        self.shared.limits.lines.max(1).min(self.root_moves.len())
    }

    fn iterate<F: Family>(&mut self, root: &Position<F>, watch: &mut dyn FnMut(&Report)) -> Result<(), Stopped> {
        let limits = self.shared.limits;
        // Past this depth a win that has not been found has been pruned, and only the mate solver will find it.
        let mate_depth = limits.mate.map(|turns| turns.saturating_mul(4).saturating_add(12));
        let last = limits.depth.into_iter().chain(mate_depth).fold(MAX_DEPTH, u32::min).max(1);
        let (mut steady_for, mut best, mut scores) = (0, None, Vec::new());
        let mut solver = MateSolver::default();
        for depth in 1..=last as i32 {
            (self.iteration, self.data.rule_log.iteration) = (depth, depth);
            for line_number in 0..self.lines_wanted() {
                (self.line_number, self.deepest_ply) = (line_number, 0);
                let earlier = self.root_moves[line_number].line.clone();
                self.aspiration_search(root, depth).inspect_err(|_| self.withdraw_unproven_loss(earlier))?;
                self.root_moves[..=line_number].sort_by_key(RootMove::order);
            }
            if self.number > 0 {
                continue;
            }
            self.look_for_mate(
                &mut solver,
                self.root_moves[0].line.score,
                mate_depth.is_some_and(|cap| depth as u32 >= cap.min(MAX_DEPTH)),
            );
            let leader = &self.root_moves[0];
            steady_for = if best.replace(leader.mv) == Some(leader.mv) { steady_for + 1 } else { 0 };
            scores.push(leader.score);
            let fall = scores[scores.len().saturating_sub(4)] - leader.score;
            let confidence =
                Confidence { steady_for, node_share: leader.nodes as f64 / self.nodes.max(1) as f64, fall };
            if depth == last as i32 || self.can_stop_early(confidence) {
                break;
            }
            watch(&self.report());
        }
        Ok(())
    }

    /// In an iteration that was cut short, a move that was not reached may still save the game.
    fn withdraw_unproven_loss(&mut self, earlier: Line) {
        let leader = &mut self.root_moves[self.line_number];
        if is_loss(leader.score) {
            let is_same_move = earlier.moves[0] == leader.mv;
            leader.line =
                if is_same_move { earlier } else { Line { moves: vec![leader.mv], bound: Bound::Upper, ..earlier } };
        }
    }

    fn can_stop_early(&self, confidence: Confidence) -> bool {
        let (shared, leader) = (self.shared, &self.root_moves[0]);
        let score = self.shorter_mate().unwrap_or(&leader.line).score;
        if matches!((score, shared.limits.mate), (Score::Mate(turns @ 1..), Some(most)) if turns as u32 <= most) {
            return true;
        }
        let is_proven = self.proven_mate.is_some()
            || is_decisive(leader.score) && self.iteration >= 2 * plies_to_end(leader.score) + 6;
        let is_forced = self.root_moves.len() == 1 && self.iteration >= FIRST_WINDOWED_DEPTH;
        let is_obvious = shared.budget.is_on_a_clock() && (is_proven || is_forced);
        !shared.signals.is_pondering() && (is_obvious || shared.budget.is_spent(shared.started.elapsed(), confidence))
    }

    /// Searches the open root moves in a narrow window about the last score, widening it until the score falls inside.
    fn aspiration_search<F: Family>(&mut self, position: &Position<F>, depth: i32) -> Result<(), Stopped> {
        let expected = self.root_moves[self.line_number].score;
        // Threads differ a little here, which sends them down different lines.
        let mut width = aspiration_window() + (self.number % 8) as i32 + expected.abs() / 24;
        if depth < FIRST_WINDOWED_DEPTH {
            width = 2 * INFINITE;
        }
        let (mut alpha, mut beta, mut fail_highs) = (expected - width, expected + width, 0);
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let depth = (depth - fail_highs).max(1);
            self.root_moves[self.line_number..].iter_mut().for_each(|root_move| root_move.rank = -INFINITE);
            let result = self.search(Node {
                position,
                ply: 0,
                depth,
                alpha,
                beta,
                is_pv: true,
                is_cut_node: false,
                excluded: None,
            });
            self.root_moves[self.line_number..].sort_by_key(RootMove::order);
            match result? {
                score if score <= alpha => (alpha, beta, fail_highs) = (score - width, alpha.midpoint(beta), 0),
                score if score >= beta => (beta, fail_highs) = (score + width, (fail_highs + 1).min(3)),
                _ => return Ok(()),
            }
            width += width / 2;
        }
    }

    pub fn is_open_root_move(&self, mv: Move) -> bool {
        let open = &self.root_moves[self.line_number..];
        open.iter().any(|root_move| root_move.mv == mv && root_move.tb.rank == open[0].tb.rank)
    }

    pub fn record_root_move<F: Family>(&mut self, node: &Node<F>, mv: Move, is_first: bool, score: i32, nodes: u64) {
        let Some(root_move) = self.root_moves.iter_mut().find(|root_move| root_move.mv == mv) else { return };
        root_move.nodes += nodes;
        if !is_first && score <= node.alpha {
            return;
        }
        (root_move.rank, root_move.score) = (score, score);
        let line = &mut root_move.line;
        line.bound = match score {
            _ if score <= node.alpha => Bound::Upper,
            _ if score >= node.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        // Only a mate says more than the tables do.
        let ranked = root_move.tb.score.filter(|&ranked| !is_decisive(score) || ranked.signum() != score.signum());
        line.score = Score::at(self.shared.game.position(), ranked.unwrap_or(score));
        (line.depth, line.selective_depth) = (self.iteration as u32, self.deepest_ply as u32);
        // A search that fell outside the window has no line of its own, so the last one stands.
        if line.bound == Bound::Exact {
            line.moves.truncate(1);
            line.moves.extend(&self.pvs[1]);
        }
        // Where turns differ in length, only the line shows how many there are.
        let root = self.shared.game.position();
        if !root.params().sides_alternate()
            && let Score::Mate(turns) = &mut line.score
            && line.moves.len() == plies_to_end(score) as usize
        {
            let movers: Vec<_> = root.along(line.moves.iter().copied()).map(|(at, _)| at.turn()).collect();
            let own = movers.chunk_by(|a, b| a == b).filter(|turn| turn[0] == root.turn()).count() as i32;
            *turns = own * score.signum();
        }
    }

    /// The mate solver's line, unless the search has as short a win of its own.
    fn shorter_mate(&self) -> Option<&Line> {
        let (mate, leader) = (self.proven_mate.as_ref()?, &self.root_moves[0].line);
        let is_as_short =
            matches!((leader.score, mate.score), (Score::Mate(own @ 1..), Score::Mate(proven)) if own <= proven);
        (!is_as_short || leader.bound != Bound::Exact).then_some(mate)
    }

    fn report(&self) -> Report {
        self.publish_nodes();
        let searched =
            self.root_moves.iter().enumerate().filter(|(index, root_move)| *index == 0 || root_move.line.depth > 0);
        let mut lines: Vec<Line> =
            searched.take(self.lines_wanted()).map(|(_, root_move)| root_move.line.clone()).collect();
        if let Some(mate) = self.shorter_mate() {
            let depth = lines[0].depth;
            lines.retain(|line| line.moves[0] != mate.moves[0]);
            lines.insert(0, Line { depth, ..mate.clone() });
            lines.truncate(self.lines_wanted());
        }
        Report {
            lines,
            nodes: self.shared.nodes(),
            elapsed: self.shared.started.elapsed(),
            hash_fullness: self.tt.fullness(),
            tb_hits: self.shared.tb_hits.load(Relaxed),
            win_model: self.shared.win_model,
        }
    }
}
