//! Quiescence search: captures, promotions and escapes from check, until the position is quiet enough for the net.

use flenn_rules::{Family, Move, Position, exchange_value};

use crate::margins;
use crate::move_info::MoveInfo;
use crate::move_picker::MovePicker;
use crate::node::Node;
use crate::report::Bound;
use crate::score::{INFINITE, is_decisive, is_loss};
use crate::static_eval::StaticEval;
use crate::threats::Threats;
use crate::tt::Entry;
use crate::tunables::*;
use crate::worker::{Stopped, Worker, score_of};

const MOVES_TRIED: i32 = 3;
/// From this depth only the best capture is tried, or a board full of queens would never be quiet.
const NARROW_DEPTH: i32 = -8;

impl<F: Family> Node<'_, F> {
    /// Here the depth counts down from zero.
    #[inline(always)]
    pub fn at_horizon(self) -> Self {
        Self { depth: 0, ..self }
    }
}

impl Worker<'_> {
    pub fn quiesce<F: Family>(&mut self, mut node: Node<F>) -> Result<i32, Stopped> {
        let (position, ply) = (node.position, node.ply);
        if node.is_pv {
            self.pvs[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if let Some(score) = self.terminal_score(position, ply) {
            return Ok(score);
        }
        let entry = self.probe_tt(position, ply);
        if !node.is_pv
            && let Some(entry) = entry.filter(|entry| entry.decides(node.beta))
        {
            return Ok(entry.score);
        }
        // Hits and compulsory captures can go on for long without changing much.
        let is_compulsory = position.params().captures_are_compulsory();
        let most_plies = if is_compulsory { quiescence_plies_with_compulsion() } else { quiescence_plies() };
        if !F::ORTHODOX && node.depth <= -most_plies {
            return Ok(self.data.evaluator.score_at(position, ply));
        }

        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let unknown = Entry::of_static_eval(StaticEval::default(), was_pv);
        let mut found = Entry { score: -INFINITE, bound: Some(Bound::Upper), depth: 0, ..unknown };
        // The mover may stand pat, unless it is threatened or must capture.
        let mut stand_pat = None;
        if !self.is_forced(position, ply) {
            found.static_eval = if let Some(entry) = entry { entry.static_eval } else { self.evaluate(position, ply) };
            stand_pat = Some(self.corrected(position, ply, found.static_eval.eval()));
        }
        if let Some(eval) = stand_pat {
            let better = entry.filter(|entry| entry.decides(eval) && !is_decisive(entry.score));
            found.score = better.map_or(eval, |entry| entry.score);
            if found.score >= node.beta {
                if entry.is_none() {
                    self.tt.store(position.hash(), ply, Entry::of_static_eval(found.static_eval, false));
                }
                // A score that no search has tested is trusted only half.
                return Ok(if !is_decisive(node.beta) { found.score.midpoint(node.beta) } else { found.score });
            }
            node.alpha = node.alpha.max(found.score);
        }

        self.search_captures(node, entry.and_then(|entry| entry.mv), stand_pat, &mut found)?;
        if found.score == -INFINITE {
            return Ok(score_of(position.outcome_without_moves(), position, ply));
        }
        self.tt.store(position.hash(), ply, found);
        Ok(found.score)
    }

    #[inline(always)]
    fn search_captures<F: Family>(
        &mut self,
        mut node: Node<F>,
        tt_move: Option<Move>,
        stand_pat: Option<i32>,
        found: &mut Entry,
    ) -> Result<(), Stopped> {
        let (position, ply) = (node.position, node.ply);
        let mut picker = MovePicker::new(self, position, ply, tt_move);
        (picker.wants_quiet, picker.defers_losing_captures) = (stand_pat.is_none(), stand_pat.is_none());
        let mut tried = 0;
        while let Some(mv) = picker.next(self, &Threats::NONE) {
            if !is_loss(found.score) && !picker.is_retry() {
                if tried >= if node.depth > NARROW_DEPTH { MOVES_TRIED } else { 1 } {
                    break;
                }
                if !is_worth_trying(position, mv, stand_pat, node.alpha) {
                    continue;
                }
            }
            self.tt.prefetch(position.likely_hash_after(mv));
            tried += i32::from(!picker.is_retry());
            let score = self.search_capture(&mut node, mv, found)?;
            if position.has_duck() {
                picker.placements.learn(self, position, ply, mv, score);
            }
            if score >= node.beta {
                break;
            }
            // One escape shows that it is not mate.
            picker.wants_quiet &= is_loss(found.score);
        }
        picker.finish(self);
        Ok(())
    }

    /// Returns the move's score.
    #[inline(always)]
    fn search_capture<F: Family>(&mut self, node: &mut Node<F>, mv: Move, found: &mut Entry) -> Result<i32, Stopped> {
        let (position, ply) = (node.position, node.ply);
        let mut child = *position;
        self.play(ply, &mut child, MoveInfo::of(position, mv))?;
        let next = Node { position: &child, ply: ply + 1, depth: node.depth - 1, ..*node };
        let score = if F::ORTHODOX || child.turn() != position.turn() {
            -self.quiesce(Node { alpha: -node.beta, beta: -node.alpha, ..next })?
        } else {
            self.quiesce(next)?
        };
        found.score = found.score.max(score);
        if score > node.alpha {
            (found.mv, node.alpha) = (Some(mv), score);
            if node.is_pv {
                self.update_pv(ply, mv);
            }
            if score >= node.beta {
                found.bound = Some(Bound::Lower);
            }
        }
        Ok(score)
    }
}

/// A capture must not lose material, and far below `alpha` it must win some.
#[inline(always)]
fn is_worth_trying<F: Family>(position: &Position<F>, mv: Move, stand_pat: Option<i32>, alpha: i32) -> bool {
    let Some(shortfall) = stand_pat.map(|eval| alpha - eval - quiescence_margin()).filter(|&short| short >= 0) else {
        return margins::gains(position, mv, -30);
    };
    // In chess the victim bounds the gain; elsewhere a capture can bring more, up to the game itself.
    let is_too_small = || mv.promotion().is_none() && 2 * position.victim(mv).map_or(0, exchange_value) < shortfall;
    !(F::ORTHODOX && is_too_small()) && margins::gains(position, mv, 1)
}
