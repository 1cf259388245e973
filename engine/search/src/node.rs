//! The principal variation search of one position, step by step.

use flenn_rules::{Family, Move, Position};

use crate::history::history_bonus;
use crate::pruning::may_prune_node;
use crate::score::{DRAW, is_decisive, is_loss, is_win, win_at};
use crate::static_eval::StaticEval;
use crate::tablebase::decides;
use crate::tt::Entry;
use crate::tunables::*;
use crate::worker::{Stopped, Worker};

/// Near the fifty-move limit a stored score may belong to a line that had more time.
const LAST_TT_CUTOFF_HALF_MOVE: u16 = 90;

/// A position to search, and how.
#[derive(Clone, Copy)]
pub(crate) struct Node<'p, F: Family> {
    pub position: &'p Position<F>,
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether it lies on the principal variation.
    pub is_pv: bool,
    /// Whether it is an expected cut node: some move should reach `beta`.
    pub is_cut_node: bool,
    /// A move to leave out, to see whether any other is nearly as good.
    pub excluded: Option<Move>,
}

impl<F: Family> Node<'_, F> {
    /// The same node, asking only whether the score reaches `beta`.
    #[inline(always)]
    pub fn null_window(self, beta: i32, depth: i32) -> Self {
        Self { alpha: beta - 1, beta, depth, is_pv: false, ..self }
    }

    /// Whether the mover at the root is still moving. Nothing is pruned there, so every win in one turn is found.
    #[inline(always)]
    pub fn is_in_first_turn(&self) -> bool {
        self.ply == 0 || !F::ORTHODOX && self.ply == 1 && self.position.is_mid_turn()
    }
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(crate) struct NodeInfo {
    pub entry: Option<Entry>,
    /// The hash move, which is tried first.
    pub tt_move: Option<Move>,
    pub was_pv: bool,
    pub static_eval: StaticEval,
    /// The corrected score; `None` in check, under a threat to win at once, or with a capture to make.
    pub eval: Option<i32>,
    /// Whether the mover stands better than on its last turn.
    pub improving: bool,
}

impl NodeInfo {
    /// The evaluation, or the stored score where that is known to be nearer the truth.
    #[inline(always)]
    pub fn estimate(&self) -> Option<i32> {
        let eval = self.eval?;
        Some(
            self.entry
                .filter(|entry| entry.decides(eval) && !is_decisive(entry.score))
                .map_or(eval, |entry| entry.score),
        )
    }
}

impl Worker<'_> {
    /// Searches `child`, which follows `parent` by one move, with the parent's window and from the parent's side.
    #[inline(always)]
    pub fn search_child<F: Family>(&mut self, parent: Node<F>, child: &Position<F>) -> Result<i32, Stopped> {
        let mut node = Node { position: child, ply: parent.ply + 1, excluded: None, ..parent };
        let turn_passed = F::ORTHODOX || child.turn() != parent.position.turn();
        if turn_passed {
            (node.alpha, node.beta, node.is_cut_node) =
                (-parent.beta, -parent.alpha, !parent.is_pv && !parent.is_cut_node);
        } else if parent.ply == 0 {
            node.depth = node.depth.max(1);
        }
        let score = if node.depth > 0 { self.search(node)? } else { self.quiesce(node.at_horizon())? };
        Ok(if turn_passed { -score } else { score })
    }

    /// The score of `node`, whose depth is above zero. Outside the window it is only a bound.
    pub fn search<F: Family>(&mut self, mut node: Node<F>) -> Result<i32, Stopped> {
        let (position, ply) = (node.position, node.ply);
        if node.is_pv {
            self.pvs[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if ply > 0 {
            if let Some(score) = self.terminal_score(position, ply) {
                return Ok(score);
            }
            // Mate distance pruning: nothing here can beat a quicker win that is already known.
            (node.alpha, node.beta) = (node.alpha.max(-win_at(ply)), node.beta.min(win_at(ply + 1)));
            if node.alpha < DRAW && node.excluded.is_none() && self.can_repeat(position, ply) {
                node.alpha = DRAW;
            }
            if node.alpha >= node.beta {
                return Ok(node.alpha);
            }
        }

        let entry = self.probe_tt(position, ply);
        if !node.is_pv
            && let Some(score) = entry.and_then(|entry| tt_cutoff(&node, &entry))
        {
            if score >= node.beta && self.stack[ply].quiet_from_to.is_some() {
                // No search will show that the opponent's move failed, so its history is lowered here.
                let malus = history_bonus(node.depth + 1) * history_after_tt_cutoff() / 16;
                self.update_continuations_of_last_move(ply, -malus);
            }
            return Ok(score);
        }
        let known = self.probe_tablebases(&node);
        if let Some(known) = known.filter(|&known| decides(known, &node)) {
            return Ok(self.store_tb_score(&node, known, known));
        }
        let info = self.evaluate_node(&node, entry);
        (self.stack[ply + 1].killer, self.stack[ply + 2].cutoffs) = (None, 0);

        if node.excluded.is_none() {
            node.depth += self.hindsight(&node, &info);
        }
        let estimate = info.estimate().filter(|_| may_prune_node(&node));
        let is_sampled = estimate.is_some() && self.draws_sample(&node);
        let bound =
            if let Some(estimate) = estimate { self.prune_node(node, &info, estimate, is_sampled)? } else { None };
        // Internal iterative reduction: without a hash move the order is poor, and a shallower search finds one.
        let lacks_move = info.tt_move.is_none() && node.excluded.is_none();
        node.depth -= i32::from(lacks_move && node.depth >= iir_min_depth() && (node.is_pv || node.is_cut_node));
        let score = if let Some(bound) = bound { bound } else { self.search_moves(node, &info)? };
        if is_sampled {
            self.close_sample(score < node.beta);
        }
        Ok(known.filter(|_| node.is_pv).map_or(score, |known| self.store_tb_score(&node, known, score)))
    }

    #[inline(always)]
    fn evaluate_node<F: Family>(&mut self, node: &Node<F>, entry: Option<Entry>) -> NodeInfo {
        let (position, ply) = (node.position, node.ply);
        let was_pv = node.is_pv || entry.is_some_and(|entry| entry.was_pv);
        let tt_move = if node.is_pv && ply == 0 {
            Some(self.root_moves[self.line_number].mv)
        } else {
            entry.and_then(|entry| entry.mv)
        };
        if self.is_forced(position, ply) {
            self.stack[ply].white_eval = None;
            return NodeInfo {
                entry,
                tt_move,
                was_pv,
                static_eval: StaticEval::default(),
                eval: None,
                improving: false,
            };
        }
        let static_eval =
            if let Some(entry) = entry { entry.static_eval } else { self.evaluate_and_store(position, ply, was_pv) };
        let (eval, sign) = (self.corrected(position, ply, static_eval.eval()), position.turn().fold_wb(1, -1));
        self.stack[ply].white_eval = Some(eval * sign);

        let params = position.params();
        let round = params.half_moves_per_turn(position.turn()) + params.half_moves_per_turn(!position.turn());
        let earlier = |rounds: usize| self.stack[ply.checked_sub(rounds * round)?].white_eval;
        let improving = earlier(1).or_else(|| earlier(2)).is_none_or(|earlier| eval > earlier * sign);
        NodeInfo { entry, tt_move, was_pv, static_eval, eval: Some(eval), improving }
    }

    #[inline(always)]
    fn evaluate_and_store<F: Family>(&mut self, position: &Position<F>, ply: usize, was_pv: bool) -> StaticEval {
        let static_eval = self.evaluate(position, ply);
        self.tt.store(position.hash(), ply, Entry::of_static_eval(static_eval, was_pv));
        static_eval
    }

    /// Judges the opponent's quiet move by how it changed the evaluation. That updates its history, and extends or
    /// reduces this node if the move was reduced too much or too little. Returns the plies to add.
    #[inline(always)]
    fn hindsight<F: Family>(&mut self, node: &Node<F>, info: &NodeInfo) -> i32 {
        let entry = self.stack[node.ply];
        let before = self.stack[node.ply.saturating_sub(1)].white_eval;
        let (Some(from_to), Some(before), Some(eval)) = (entry.quiet_from_to, before, info.eval) else { return 0 };
        let our_gain = eval - before * node.position.turn().fold_wb(1, -1);
        if info.entry.is_none() {
            self.data
                .history
                .update_from_to(from_to, (hindsight_bonus() - hindsight_per_centipawn() * our_gain).clamp(-1000, 1000));
        }
        i32::from(entry.reduction >= 3 && our_gain < 0)
            - i32::from(entry.reduction >= 1 && node.depth >= 2 && our_gain > hindsight_margin())
    }
}

/// The stored score, if its search was deep enough to settle this one.
#[inline(always)]
fn tt_cutoff<F: Family>(node: &Node<F>, entry: &Entry) -> Option<i32> {
    let is_usable = node.excluded.is_none() && node.position.move_limit_used() < LAST_TT_CUTOFF_HALF_MOVE;
    // A mate needs no deeper search, if it is all that the node asks for.
    let is_proven = if entry.score >= node.beta { is_win(entry.score) } else { is_loss(entry.score) };
    if is_usable && (entry.depth >= node.depth || is_proven) && entry.decides(node.beta) {
        return Some(entry.score);
    }
    // As in ProbCut, a shallower search will do if it cleared `beta` by far.
    let far_above = node.beta + tt_probcut_margin();
    let is_deep_enough = entry.depth >= (node.depth - 4).max(1) && !is_decisive(entry.score) && !is_decisive(node.beta);
    (is_usable && is_deep_enough && entry.score >= far_above && entry.decides(far_above)).then_some(far_above)
}
