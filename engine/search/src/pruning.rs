//! Ways to settle a node, or to drop a move, without a full search.

use flenn_rules::{Family, Position, Role};

use crate::history::PieceTo;
use crate::logic::Verdict;
use crate::margins;
use crate::move_info::MoveInfo;
use crate::move_picker::MovePicker;
use crate::node::{Node, NodeInfo};
use crate::report::Bound;
use crate::score::{is_decisive, is_win};
use crate::threats::Threats;
use crate::tt::Entry;
use crate::tunables::*;
use crate::worker::{Stopped, Worker};

/// From this depth a null move is verified by a real search, in case of zugzwang.
const NULL_MOVE_VERIFICATION_DEPTH: i32 = 14;
const PROBCUT_REDUCTION: i32 = 4;

/// What to do with a move that has not been searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decision {
    Search,
    Skip,
    /// Skip it, and every quiet move after it.
    SkipQuiets,
}

/// Whether doing nothing is roughly the least that the mover can achieve, so that the evaluation is a floor.
#[inline(always)]
fn zugzwang_is_unlikely<F: Family>(position: &Position<F>) -> bool {
    let params = position.params();
    let officers = position.side(position.turn()) & !position.role(Role::Pawn) & !position.royals(position.turn());
    officers.any() && !params.captures_are_compulsory() && !position.is_mid_turn()
}

#[inline(always)]
pub(crate) fn may_prune_node<F: Family>(node: &Node<F>) -> bool {
    let is_open = node.is_pv || node.excluded.is_some() || node.is_in_first_turn();
    !is_open && !is_decisive(node.beta)
}

/// By how many centipawns a node that stands `lead` above `beta` clears the margin of reverse futility pruning, or if it
/// is behind, that of razoring.
#[inline(always)]
fn lead_over_margin<F: Family>(node: &Node<F>, info: &NodeInfo, lead: i32) -> i32 {
    match lead {
        0.. => lead - (reverse_futility_per_ply() * (node.depth - i32::from(info.improving))).max(10),
        _ => -lead - margins::razoring(node.position, node.depth),
    }
}

impl Worker<'_> {
    /// Reverse futility pruning, razoring, null move and ProbCut. Returns a bound if one of them cuts the node.
    #[inline(always)]
    pub fn prune_node<F: Family>(
        &mut self,
        node: Node<F>,
        info: &NodeInfo,
        estimate: i32,
        is_sampled: bool,
    ) -> Result<Option<i32>, Stopped> {
        let lead = estimate - node.beta;
        let (by_rules, explanation) =
            if self.judge.is_on || is_sampled { self.judge_node(&node, info, lead, is_sampled) } else { (0, None) };
        let is_clear = lead_over_margin(&node, info, lead) + by_rules >= 0 && !is_sampled;
        if is_clear && lead >= 0 && node.depth <= reverse_futility_max_depth() {
            if let Some(cut) = explanation {
                self.data.rule_log.note_cut(cut, node.position.hash(), None);
            }
            return Ok(Some(estimate.midpoint(node.beta)));
        }
        // Razoring: the mover is so far behind that only a capture could help.
        if is_clear && lead < 0 && !node.position.params().captures_are_compulsory() {
            let score = self.quiesce(node.at_horizon())?;
            if score <= node.alpha {
                return Ok(Some(score));
            }
        }
        if let Some(score) = self.null_move(node, info, estimate)? {
            return Ok(Some(score));
        }
        if node.depth > PROBCUT_REDUCTION { self.probcut(node, info) } else { Ok(None) }
    }

    /// Null move: if the mover could give up its turn and still reach `beta`, a real move surely does.
    #[inline(always)]
    fn null_move<F: Family>(&mut self, node: Node<F>, info: &NodeInfo, estimate: i32) -> Result<Option<i32>, Stopped> {
        let is_promising = estimate >= node.beta && info.eval >= Some(node.beta + null_move_margin() - 10 * node.depth);
        let may_pass = node.ply >= self.null_move_min_ply && self.stack[node.ply].piece_to != PieceTo::NONE;
        if node.depth < null_move_min_depth() || !is_promising || !may_pass || !zugzwang_is_unlikely(node.position) {
            return Ok(None);
        }
        let depth = node.depth
            - null_move_reduction()
            - node.depth / 3
            - ((estimate - node.beta) / null_move_lead_per_ply()).min(3);
        let child = node.position.after_pass();
        self.advance(node.ply, &child, PieceTo::NONE)?;
        let score = self.search_child(Node { depth, is_cut_node: true, ..node }, &child)?;
        if score < node.beta {
            return Ok(None);
        }
        if node.depth >= NULL_MOVE_VERIFICATION_DEPTH && self.null_move_min_ply == 0 {
            self.null_move_min_ply = node.ply + 1 + depth.max(0) as usize * 3 / 4;
            let confirmed = self.search(Node { depth: depth.max(1), is_cut_node: false, ..node });
            self.null_move_min_ply = 0;
            if confirmed? < node.beta {
                return Ok(None);
            }
        }
        // A win found after a null move is not proven.
        Ok(Some(if is_win(score) { node.beta } else { score }))
    }

    /// ProbCut: a capture that beats `beta` by a margin in a shallow search would beat it in a deep one.
    #[inline(never)]
    fn probcut<F: Family>(&mut self, node: Node<F>, info: &NodeInfo) -> Result<Option<i32>, Stopped> {
        let (position, beta) = (node.position, node.beta + probcut_margin() - 30 * i32::from(info.improving));
        let is_doubted = info.entry.is_some_and(|entry| entry.bound.is_some() && entry.score < beta);
        let Some(eval) = info.eval.filter(|_| !is_doubted && !is_decisive(beta)) else { return Ok(None) };
        let mut picker = MovePicker::new(self, position, node.ply, info.tt_move);
        (picker.wants_quiet, picker.defers_losing_captures) = (false, false);
        let mut found = None;
        while let Some(mv) = picker.next(self, &Threats::NONE) {
            if !margins::gains(position, mv, beta - eval) {
                continue;
            }
            let mut child = *position;
            self.play(node.ply, &mut child, MoveInfo::of(position, mv))?;
            let mut score = self.search_child(node.null_window(beta, 0), &child)?;
            if score >= beta {
                score = self.search_child(node.null_window(beta, node.depth - PROBCUT_REDUCTION), &child)?;
            }
            if score >= beta {
                let (depth, static_eval, was_pv) = (node.depth - PROBCUT_REDUCTION + 1, info.static_eval, info.was_pv);
                let entry = Entry { mv: Some(mv), score, bound: Some(Bound::Lower), static_eval, depth, was_pv };
                self.tt.store(position.hash(), node.ply, entry);
                found = Some(if is_decisive(score) { score } else { score - (beta - node.beta) });
                break;
            }
        }
        picker.finish(self);
        Ok(found)
    }
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub move_info: MoveInfo,
    pub is_noisy: bool,
    pub is_killer: bool,
    /// Whether it is sure that nothing could take the piece on its target.
    pub is_unopposed: bool,
    /// Its place among the node's moves, from one.
    pub number: i32,
    pub history: i32,
    /// The part of the ordinary reduction that goes by its place and depth, in 1024ths of a ply.
    pub reduction: i32,
    /// `None` for the first move, and where the rules judge no moves.
    pub verdict: Option<Verdict>,
    /// Whether it must be searched in full.
    pub is_sampled: bool,
}

impl Candidate {
    /// About how deep it would be searched from a node of this depth.
    #[inline(always)]
    pub fn depth_left(&self, depth: i32) -> i32 {
        (depth - 1 - (reduction_base() + self.reduction) / 1024 + self.history / 8192).max(0)
    }
}

/// Whether the move could win so suddenly that it must never be pruned.
#[inline(always)]
pub(crate) fn may_win_at_once<F: Family>(node: &Node<F>, candidate: &Candidate, is_check: impl Fn() -> bool) -> bool {
    let (position, mv) = (node.position, candidate.move_info.mv);
    // Any sacrifice may begin a win that is quicker than a known one, or that a rule gives in one move.
    (is_win(node.alpha) || position.params().has_sudden_wins()) && is_check()
        || !F::ORTHODOX
            && !candidate.is_noisy
            && position.params().royal_goal(position.turn()).contains(mv.to())
            && position.royals(position.turn()).contains(mv.from())
}

/// Late move pruning, futility pruning, history pruning and pruning by static exchange.
#[inline(always)]
pub(crate) fn prune_move<F: Family>(
    node: &Node<F>,
    info: &NodeInfo,
    candidate: &Candidate,
    is_check: impl Fn() -> bool,
) -> Decision {
    let (position, mv, depth) = (node.position, candidate.move_info.mv, node.depth);
    let keep_if = |is_worth_it: bool| if is_worth_it { Decision::Search } else { Decision::Skip };
    if candidate.is_noisy {
        return keep_if(margins::gains(position, mv, -noisy_loss_per_ply() * depth - candidate.history / 64));
    }
    let skip_rest = if is_win(node.alpha) { Decision::Skip } else { Decision::SkipQuiets };
    let is_compulsory = position.params().captures_are_compulsory();
    let late = if is_compulsory { late_move_base_with_compulsion() } else { late_move_base() };
    if candidate.number > (late + depth * depth) / (2 - i32::from(info.improving)) {
        return skip_rest;
    }
    let left = candidate.depth_left(depth);
    let is_hopeless = |eval: i32| left < 9 && eval + futility_base() + futility_per_ply() * left <= node.alpha;
    let is_futile = info.eval.is_some_and(is_hopeless) && !is_compulsory;
    let is_discredited = depth <= 5 && candidate.history < -history_floor_per_ply() * depth;
    if (is_futile || is_discredited) && !is_check() {
        return if is_futile { skip_rest } else { Decision::Skip };
    }
    keep_if(candidate.is_unopposed || margins::gains(position, mv, -quiet_loss_per_ply_squared() * left * left))
}
