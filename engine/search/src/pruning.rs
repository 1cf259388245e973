//! Ways to settle a node, or to drop a move, without a full search.

use flenn_rules::{Family, Position, Role};

use crate::history::Arrival;
use crate::motion::Motion;
use crate::node::{Node, Outlook};
use crate::picker::Picker;
use crate::report::Bound;
use crate::score::{is_decisive, is_win};
use crate::table::Entry;
use crate::tactics::Point;
use crate::threats::Threats;
use crate::tunables::*;
use crate::worker::{Stopped, Worker};

/// From this depth a pass must be confirmed by a real search, in case every move does harm.
const VERIFIED_PASS_DEPTH: i32 = 14;
const PROBE_REDUCTION: i32 = 4;

/// What to do with a move that has not been searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Search,
    Skip,
    /// Skip it, and every quiet move after it.
    SkipQuiets,
}

/// Whether doing nothing is roughly the least that the mover can achieve, so that the evaluation is a floor.
#[inline(always)]
fn can_wait<F: Family>(position: &Position) -> bool {
    let seams = F::seams(position);
    let officers = position.side(position.turn()) & !position.role(Role::Pawn) & !position.royals(position.turn());
    F::HAS_OFFICERS && officers.any() && !seams.captures_are_compulsory() && !position.is_mid_turn()
}

impl Worker<'_> {
    /// A bound for a node outside the principal variation whose evaluation is far from the window.
    #[inline(always)]
    pub fn cut_before_moving<F: Family>(&mut self, node: Node, outlook: &Outlook) -> Result<Option<i32>, Stopped> {
        let Some(estimate) = outlook.estimate() else { return Ok(None) };
        if node.is_in_first_turn::<F>() || is_decisive(node.beta) || node.position.must_capture::<F>() {
            return Ok(None);
        }
        let plies = node.depth - i32::from(outlook.improving);
        let (lead, margin) = (estimate - node.beta, (surplus_per_ply() * plies).max(10));
        if node.depth <= surplus_max_depth() && self.lead_settles(&node, outlook, lead, margin) {
            return Ok(Some(estimate.midpoint(node.beta)));
        }
        // So far behind that only a capture could help.
        let is_far_behind = estimate + razor_per_ply_squared() * node.depth * node.depth < node.alpha;
        if is_far_behind && !F::seams(node.position).captures_are_compulsory() {
            let score = self.quiesce::<F>(node.at_horizon())?;
            if score <= node.alpha {
                return Ok(Some(score));
            }
        }
        if let Some(score) = self.try_passing::<F>(node, outlook, estimate)? {
            return Ok(Some(score));
        }
        if node.depth > PROBE_REDUCTION { self.probe_captures::<F>(node, outlook) } else { Ok(None) }
    }

    /// Null move: if the mover could give up its turn and still reach `beta`, a real move surely does.
    #[inline(always)]
    fn try_passing<F: Family>(&mut self, node: Node, outlook: &Outlook, estimate: i32) -> Result<Option<i32>, Stopped> {
        let is_promising = estimate >= node.beta && outlook.eval >= Some(node.beta + 70 - 10 * node.depth);
        let may_pass = node.ply >= self.passes_from && self.steps[node.ply].arrival != Arrival::NONE;
        if node.depth < pass_min_depth() || !is_promising || !may_pass || !can_wait::<F>(node.position) {
            return Ok(None);
        }
        if self.dares_not_pass(outlook, estimate - node.beta) {
            return Ok(None);
        }
        let depth =
            node.depth - pass_reduction() - node.depth / 3 - ((estimate - node.beta) / pass_surplus_per_ply()).min(3);
        let child = node.position.after_pass::<F>();
        self.advance::<F>(node.ply, &child, Arrival::NONE)?;
        let score = self.descend::<F>(Node { depth, expects_cut: true, ..node }, &child)?;
        if score < node.beta {
            return Ok(None);
        }
        if node.depth >= VERIFIED_PASS_DEPTH && self.passes_from == 0 {
            self.passes_from = node.ply + 1 + depth.max(0) as usize * 3 / 4;
            let confirmed = self.visit::<F>(Node { depth: depth.max(1), expects_cut: false, ..node });
            self.passes_from = 0;
            if confirmed? < node.beta {
                return Ok(None);
            }
        }
        // A win found after a pass is not proven.
        Ok(Some(if is_win(score) { node.beta } else { score }))
    }

    /// ProbCut: a capture that beats `beta` by a margin in a shallow search would beat it in a deep one.
    #[inline(never)]
    fn probe_captures<F: Family>(&mut self, node: Node, outlook: &Outlook) -> Result<Option<i32>, Stopped> {
        let (position, beta) = (node.position, node.beta + probe_margin() - 30 * i32::from(outlook.improving));
        let is_doubted = outlook.entry.is_some_and(|entry| entry.bound.is_some() && entry.score < beta);
        let Some(eval) = outlook.eval.filter(|_| !is_doubted && !is_decisive(beta)) else { return Ok(None) };
        let mut picker = Picker::<F>::new(self, position, node.ply, outlook.hint);
        (picker.wants_quiet, picker.puts_off_losses) = (false, false);
        let mut found = None;
        while let Some(mv) = picker.next(self, &Threats::NONE) {
            if !position.exchange_gains::<F>(mv, beta - eval) {
                continue;
            }
            let mut child = *position;
            self.play::<F>(node.ply, &mut child, Motion::of::<F>(position, mv))?;
            let mut score = self.descend::<F>(node.testing(beta, 0), &child)?;
            if score >= beta {
                score = self.descend::<F>(node.testing(beta, node.depth - PROBE_REDUCTION), &child)?;
            }
            if score >= beta {
                let (depth, appraisal, was_pv) = (node.depth - PROBE_REDUCTION + 1, outlook.appraisal, outlook.was_pv);
                let entry = Entry { mv: Some(mv), score, bound: Some(Bound::Lower), appraisal, depth, was_pv };
                self.table.store(position.hash(), node.ply, entry);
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
    pub motion: Motion,
    pub is_noisy: bool,
    pub is_killer: bool,
    /// Whether it is sure that nothing could take the piece on its target.
    pub is_unopposed: bool,
    /// Its place among the node's moves, from one.
    pub number: i32,
    pub history: i32,
    /// The usual reduction at its place and depth, in 1024ths of a ply.
    pub reduction: i32,
    /// Minus the logarithm of its possibility, if layer 4 has judged it.
    pub surprise: Option<i32>,
    pub point: Option<Point>,
}

impl Candidate {
    /// About how deep it would be searched from a node of this depth.
    #[inline(always)]
    pub fn depth_left(&self, depth: i32) -> i32 {
        (depth - 1 - self.reduction / 1024 + self.history / 8192).max(0)
    }
}

/// Whether a move is too late, too poor or too costly to matter at this depth.
#[inline(always)]
pub(crate) fn judge<F: Family>(
    node: &Node,
    outlook: &Outlook,
    candidate: &Candidate,
    is_check: impl Fn() -> bool,
) -> Verdict {
    let (position, mv, depth) = (node.position, candidate.motion.mv, node.depth);
    let keep_if = |is_worth_it: bool| if is_worth_it { Verdict::Search } else { Verdict::Skip };
    // Any sacrifice may begin a win that is quicker than a known one, or that a rule gives at one stroke.
    if (is_win(node.alpha) || F::seams(position).has_sudden_wins()) && is_check() {
        return Verdict::Search;
    }
    if candidate.is_noisy {
        return keep_if(position.exchange_gains::<F>(mv, -noisy_loss_per_ply() * depth - candidate.history / 64));
    }
    // In a race to a goal, a royal's step can win on the spot.
    if !F::ORTHODOX
        && F::seams(position).goal_squares().contains(mv.to())
        && position.royals(position.turn()).contains(mv.from())
    {
        return Verdict::Search;
    }
    let skip_rest = if is_win(node.alpha) { Verdict::Skip } else { Verdict::SkipQuiets };
    let is_compulsory = F::seams(position).captures_are_compulsory();
    let late = if is_compulsory { late_move_base_with_compulsion() } else { late_move_base() };
    if candidate.number > (late + depth * depth) / (2 - i32::from(outlook.improving)) {
        return skip_rest;
    }
    let left = candidate.depth_left(depth);
    let is_hopeless = |eval: i32| left < 9 && eval + futility_base() + futility_per_ply() * left <= node.alpha;
    let is_futile = outlook.eval.is_some_and(is_hopeless) && !is_compulsory;
    let is_discredited = depth <= 5 && candidate.history < -history_floor_per_ply() * depth;
    if (is_futile || is_discredited) && !is_check() {
        return if is_futile { skip_rest } else { Verdict::Skip };
    }
    keep_if(candidate.is_unopposed || position.exchange_gains::<F>(mv, -quiet_loss_per_ply_squared() * left * left))
}
