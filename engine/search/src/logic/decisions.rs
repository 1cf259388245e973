//! Judges a node or a move by the rules, and says what follows for the search.

use flenn::LOGIT_UNIT;
use flenn_rules::Family;

use super::log::Cut;
use super::truths::{MoveTruths, NodeTruths, TRUE};
use crate::move_loop::{LOGARITHMS, PLY};
use crate::move_picker::MovePicker;
use crate::node::{Node, NodeInfo};
use crate::pruning::{Candidate, Decision};
use crate::score::is_win;
use crate::threats::{Threats, is_forcing};
use crate::tunables::*;
use crate::worker::Worker;

/// From this rating no opponent is weak.
const STRONG_RATING: u32 = 2500;
/// The logit of one in twenty.
const USUAL_LOGIT: i32 = -3 * LOGIT_UNIT;

/// What the rules make of the moves of one node.
#[derive(Clone, Copy)]
pub(crate) struct MoveWeights {
    pub weights: MoveTruths,
    /// Whether only a quiet move with some tactical point could escape pruning, so that no other need be rated.
    pub wants_only_shots: bool,
    /// The logit below which a move is pruned, if the rules prune here.
    least: Option<i32>,
    bias: i32,
    /// Whether every move is to be searched in full, and sampled.
    is_sampled: bool,
}

/// The rules' opinion of a move.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    /// That searching it would raise `alpha`.
    logit: i32,
    /// `None` leaves it to the ordinary pruning.
    pub decision: Option<Decision>,
    explanation: Option<Cut>,
}

impl Worker<'_> {
    /// Whether this node is drawn as a sample. That happens only while the rules are being fitted.
    #[inline(always)]
    pub fn draws_sample<F: Family>(&mut self, node: &Node<F>) -> bool {
        self.data.sampler.as_mut().is_some_and(|sampler| node.excluded.is_none() && sampler.draws())
    }

    /// Ends the innermost sample.
    #[cold]
    pub fn close_sample(&mut self, changed: bool) {
        self.data.sampler.iter_mut().for_each(|sampler| sampler.close(changed));
    }

    /// The centipawns by which the rules lower the margin for cutting a node that stands `lead` above `beta`, and what
    /// would explain the cut.
    #[inline(always)]
    pub fn judge_node<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        lead: i32,
        is_sampled: bool,
    ) -> (i32, Option<Cut>) {
        let thresholds = &self.judge.thresholds;
        let logit = NodeTruths::of(node, info, lead, false).logit(self.judge.weights(node.depth));
        let certainty = match lead {
            0.. => thresholds.trust_below - (node.depth - 1) * thresholds.trust_per_ply - logit,
            _ => logit - thresholds.razor_above,
        };
        let is_recorded = is_sampled || self.logs_rules;
        let explanation = if is_recorded { self.record(node, info, lead, None, logit, is_sampled) } else { None };
        (certainty * thresholds.margin_per_logit / LOGIT_UNIT, explanation)
    }

    /// Whether the rules judge this node's moves. Near the leaves they repay their time only while the histories know
    /// little, or where drops make very many moves. With compulsory captures they lose to the heuristics after that.
    #[inline(always)]
    pub fn judges_moves<F: Family>(&self, node: &Node<F>) -> bool {
        let params = node.position.params();
        let repays = (node.depth >= rules_min_depth() || params.has_drops()) && !params.captures_are_compulsory();
        self.judge.is_on && (repays || self.iteration <= rules_last_early_iteration())
    }

    #[inline(never)]
    pub fn move_weights<F: Family>(&self, node: &Node<F>, info: &NodeInfo, is_sampled: bool) -> MoveWeights {
        let (thresholds, truths) = (&self.judge.thresholds, self.node_truths(node, info, lead_over_alpha(node, info)));
        let weights = truths.move_weights(self.judge.weights(node.depth));
        let bias = match node.ply {
            0 if self.shared.limits.broad => broad_first_move_bias(),
            2 if self.shared.limits.broad => broad_second_move_bias(),
            _ => 0,
        };
        // The rules go by the score, which is unknown in check and says nothing of a quicker win.
        let prunes =
            info.eval.is_some() && !node.is_pv && !is_win(node.alpha) && !node.is_in_first_turn() && !is_sampled;
        let least = thresholds.prune_below
            - (node.depth - 1) * thresholds.prune_per_ply
            - i32::from(info.was_pv) * thresholds.spare_main_line;
        let wants_only_shots = prunes && truths.behind > 0 && weights.of_a_good_plain_move() + bias < least;
        MoveWeights { weights, wants_only_shots, least: prunes.then_some(least), bias, is_sampled }
    }

    #[inline(always)]
    fn node_truths<F: Family>(&self, node: &Node<F>, info: &NodeInfo, lead: i32) -> NodeTruths {
        let is_weak = self.shared.limits.opponent_rating.is_some_and(|rating| rating < STRONG_RATING);
        NodeTruths::of(node, info, lead, is_weak && node.position.turn() == self.shared.game.position().turn())
    }

    /// Judges the move that `picker` gave last, after others that reached `best_score`.
    #[inline(never)]
    pub fn judge_move<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        (picker, threats): (&MovePicker<F>, &Threats<F>),
        rules: &MoveWeights,
        candidate: &Candidate,
        best_score: i32,
    ) -> Verdict {
        let (position, move_info, lead) = (node.position, candidate.move_info, lead_over_alpha(node, info));
        let (shortfall, replies_came_easily) = (node.alpha - best_score, self.stack[node.ply + 1].cutoffs > 2);
        let placed = |truths: MoveTruths| truths.with_place(candidate.number, shortfall, replies_came_easily);
        // A safe check may be mate, however far behind its side is.
        let ((logit, explanation), is_safe_check, if_pruned) = match picker.tactics().filter(|_| !candidate.is_noisy) {
            Some(tactics) => {
                let loses = !candidate.is_unopposed && !position.exchange_gains(move_info.mv, 0);
                let mut truths = tactics.truths_like(position, threats, move_info)(move_info, loses);
                truths = truths.with_history(candidate.history);
                truths = picker.surprise().map_or(truths, |surprise| truths.with_surprise(surprise));
                truths.move_that_refuted_a_sibling = i32::from(candidate.is_killer) * TRUE;
                // Apart from the killer the moves come best first, but their order knows nothing of exchanges.
                let speaks_for_the_rest = !candidate.is_killer && truths.loses_the_exchange == 0;
                (
                    self.weigh_move(node, info, rules, placed(truths)),
                    truths.safe_check > 0,
                    if speaks_for_the_rest { Decision::SkipQuiets } else { Decision::Skip },
                )
            }
            None => {
                let (checks, loses) = (is_forcing(position, move_info.mv), !picker.is_early());
                let truths = MoveTruths::of_capture(position, move_info, candidate.history, -lead, [checks, loses]);
                (self.weigh_move(node, info, rules, placed(truths)), checks && !loses, Decision::Skip)
            }
        };
        let spared = i32::from(picker.is_early()) * self.judge.thresholds.spare_captures;
        let decide = |least: i32| if logit + spared >= least || is_safe_check { Decision::Search } else { if_pruned };
        Verdict { logit, decision: rules.least.map(decide), explanation }
    }

    /// The move's logit, and what would explain a cut.
    #[inline(always)]
    fn weigh_move<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        rules: &MoveWeights,
        truths: MoveTruths,
    ) -> (i32, Option<Cut>) {
        let logit = truths.weighed(&rules.weights) / TRUE + rules.bias;
        if !rules.is_sampled && !self.logs_rules {
            return (logit, None);
        }
        (logit, self.record(node, info, lead_over_alpha(node, info), Some(truths), logit, rules.is_sampled))
    }

    /// Opens a sample, or logs a judgement and returns what would explain a cut.
    #[cold]
    fn record<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        lead: i32,
        mv: Option<MoveTruths>,
        logit: i32,
        is_sampled: bool,
    ) -> Option<Cut> {
        let truths = self.node_truths(node, info, lead).of_rules(mv.as_ref());
        if let Some(sampler) = self.data.sampler.as_mut().filter(|_| is_sampled) {
            sampler.open(node.depth, &truths);
            return None;
        }
        self.data.rule_log.note_judgement(&truths, self.judge.weights(node.depth), logit, node.ply)
    }

    /// What takes the place of the ordinary search's reduction `by_heuristics`, in 1024ths of a ply.
    #[inline(always)]
    pub fn reduction_by_rules(
        &self,
        depth: i32,
        candidate: &Candidate,
        verdict: &Verdict,
        gives_check: bool,
        by_heuristics: i32,
    ) -> i32 {
        let thresholds = &self.judge.thresholds;
        // A deep search can spare more plies. The factor is one at depth 7.
        let for_depth = LOGARITHMS[depth as usize % 256] + 32;
        let doubt = (USUAL_LOGIT - verdict.logit).clamp(-8 * LOGIT_UNIT, 8 * LOGIT_UNIT) * for_depth / 94;
        let reduction = thresholds.reduction_base
            + doubt * thresholds.reduction_per_logit / LOGIT_UNIT
            + by_heuristics * thresholds.heuristics_share / PLY
            - i32::from(gives_check) * thresholds.relief_for_check
            - i32::from(candidate.is_noisy) * thresholds.relief_for_capture;
        // A check seldom works, but when it does it may be mate.
        if gives_check { reduction.min(by_heuristics) } else { reduction }
    }

    /// Notes that the move was pruned or reduced, if the search is to be explained.
    #[inline(always)]
    pub fn log_cut<F: Family>(&mut self, node: &Node<F>, candidate: &Candidate) {
        if let Some(cut) = candidate.verdict.and_then(|verdict| verdict.explanation) {
            self.data.rule_log.note_cut(cut, node.position.hash(), Some(candidate.move_info.mv));
        }
    }
}

/// Zero in check, where there is no evaluation.
#[inline(always)]
fn lead_over_alpha<F: Family>(node: &Node<F>, info: &NodeInfo) -> i32 {
    info.eval.map_or(0, |eval| eval - node.alpha - 1)
}
