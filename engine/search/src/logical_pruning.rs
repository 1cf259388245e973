//! Applies the rules of logical pruning to a node and to its moves.

use flenn::Risks;
use flenn_rules::{Color, Family, Move, Position, Role};
use flenn_tactics::Motif;

use crate::node::{Node, NodeInfo};
use crate::pruning::{Candidate, Decision};
use crate::quiet_pruning::NodePruningScore;
use crate::rule_table::{Rule, RuleSet};
use crate::score::is_win;
use crate::threats::is_forcing;
use crate::tunables::*;
use crate::worker::Worker;

impl Worker<'_> {
    /// The net's risks for this node. Near the horizon they would cost more time than they save.
    #[inline(always)]
    pub fn risks<F: Family>(&mut self, node: &Node<F>) -> Option<Risks> {
        let is_worth_it = self.rules != RuleSet::NONE && node.depth >= risk_min_depth();
        is_worth_it.then(|| self.data.evaluator.risks_at(node.position, node.ply))
    }

    /// Reverse futility pruning of a node that stands `lead` above `beta`, with `margin` adjusted for the danger.
    #[inline(always)]
    pub fn reverse_futility_holds<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        lead: i32,
        margin: i32,
    ) -> bool {
        if self.rules == RuleSet::NONE {
            return lead >= margin;
        }
        let wanted = margin + (info.static_eval.danger() - usual_peril()) * margin_per_peril() / 1024;
        if lead >= margin {
            !self.fires(Rule::PerilAndAhead, lead < wanted)
        } else {
            self.cuts(Rule::CalmAndAhead, lead >= wanted.max(0), node, None)
        }
    }

    /// Whether to skip the null move because the lead over `beta` is too small for the net's danger.
    #[inline(always)]
    pub fn is_too_perilous_for_null_move(&mut self, info: &NodeInfo, lead: i32) -> bool {
        self.fires(
            Rule::PerilAndAhead,
            lead < (info.static_eval.danger() - usual_peril()) * null_move_lead_per_peril() / 1024,
        )
    }

    /// Whether a late move is worth a search. `None` leaves it to the usual pruning.
    #[inline(always)]
    pub fn prune_late_move<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        candidate: &Candidate,
    ) -> Option<Decision> {
        // The pruning score was fitted to chess. Elsewhere a quiet move or a sacrifice can win on the spot.
        let eval = info.eval.filter(|_| F::ORTHODOX && node.depth <= hope_max_depth() && !is_win(node.alpha))?;
        let (position, mv) = (node.position, candidate.move_info.mv);
        let Some(tactics) = candidate.tactics else {
            // A late capture is one that loses material.
            let is_vain =
                candidate.is_noisy && node.depth <= vain_max_depth() && eval < node.beta && !is_forcing(position, mv);
            return self.cuts(Rule::VainSacrifice, is_vain, node, Some(mv)).then_some(Decision::Skip);
        };
        let pruning_score = NodePruningScore::of(node, info, eval).of_move(candidate, tactics);
        let is_safe = || !tactics.is_contested || position.exchange_gains(mv, 0);
        // A safe check may be mate, however far behind its side is.
        if pruning_score.if_unsafe >= 0 || (pruning_score.if_safe >= 0 || tactics.checks) && is_safe() {
            return self.fires(Rule::Hopeful, true).then_some(Decision::Search);
        }
        // Apart from the killer the moves come best first, so the later ones would be pruned too, even with a threat.
        let skips_the_rest =
            pruning_score.if_safe < 0 && pruning_score.plain < -hope_slack() && !tactics.checks && !candidate.is_killer;
        let decision = if skips_the_rest { Decision::SkipQuiets } else { Decision::Skip };
        self.cuts(Rule::Hopeless, true, node, Some(mv)).then_some(decision)
    }

    /// What the rules add to the usual reduction, in 1024ths of a ply.
    #[inline(always)]
    pub fn logical_reduction<F: Family>(&mut self, node: &Node<F>, info: &NodeInfo, candidate: &Candidate) -> i32 {
        let applies = self.rules != RuleSet::NONE && self.may_reduce(node);
        let Some(eval) = info.eval.filter(|_| applies) else { return 0 };
        let (mv, tactics) = (candidate.move_info.mv, candidate.tactics.unwrap_or_default());
        let is_quiet = !candidate.is_noisy && !tactics.checks;
        if !is_quiet || candidate.number == 1 || node.position.params().captures_are_compulsory() {
            return 0;
        }
        let excess = candidate.surprise.map_or(0, |surprise| surprise - usual_surprise());
        let sharpness = info.risks.map_or(0, |risks| (risks.peril + risks.chances - sharp_from()).clamp(0, 4096));
        let doubt = (eval - info.static_eval.eval()).abs().min(80);
        // A combination looks bad until its last move, so a broad search does not go by the score.
        let (deficit, certainty) =
            if self.is_broad { (0, 0) } else { ((node.alpha - eval).clamp(0, 150), usual_doubt() - doubt) };
        let undoes = self.own_last_move(node).is_some_and(|last| (last.from(), last.to()) == (mv.to(), mv.from()));
        let mut reduce = |rule: Rule, reduction: i32| {
            // Less than half a ply is not worth logging.
            let fires = self.cuts(rule, reduction >= 512, node, Some(mv)) || self.fires(rule, reduction != 0);
            if fires { reduction } else { 0 }
        };
        reduce(Rule::Possibility, excess * reduction_per_surprise() / 1024)
            + reduce(Rule::QuietAndBehind, deficit * reduction_per_deficit())
            + reduce(Rule::QuietInSharp, (sharpness * sharp_reduction() + tactics.neglect * neglect_reduction()) / 1024)
            + reduce(Rule::Threat, -tactics.threat * threat_extension() / 1024)
            + reduce(Rule::Doubt, certainty * reduction_per_doubt())
            + reduce(Rule::Contradiction, i32::from(undoes) * contradiction_reduction())
    }

    /// The rules that spare a move from pruning. Returns how much less to reduce it, in 1024ths of a ply.
    #[inline(always)]
    pub fn pruning_exemption<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        mv: Move,
        is_check: impl Fn() -> bool,
    ) -> Option<i32> {
        // Like the risks, these rules apply only far from the horizon.
        let (position, _) = (node.position, info.risks?);
        let has = |motif: Motif, color: Color| motif.squares(&position.cast(), color).any();
        let is_hunt = is_check() && !position.exchange_gains(mv, 0) && has(Motif::ExposedKing, position.turn());
        if self.fires(Rule::KingHunt, is_hunt)
            || self.fires(Rule::WeakOpponent, self.faces_weak_opponent(position) && is_check())
        {
            return Some(hunt_extension());
        }
        let is_race = is_far_pawn_step(position, mv) && Color::ALL.into_iter().any(|color| has(Motif::PawnRace, color));
        self.fires(Rule::PawnRace, is_race).then(race_extension)
    }

    #[inline(always)]
    fn faces_weak_opponent<F: Family>(&self, position: &Position<F>) -> bool {
        self.side_facing_weak_opponent == Some(position.turn())
    }

    /// The mover's quiet move two plies ago, if the line has one.
    #[inline(always)]
    fn own_last_move<F: Family>(&self, node: &Node<F>) -> Option<Move> {
        self.stack[node.ply.checked_sub(1)?].quiet_move
    }
}

#[inline(always)]
fn is_far_pawn_step<F: Family>(position: &Position<F>, mv: Move) -> bool {
    position.moved_role(mv) == Role::Pawn && position.params().ranks_like(position.turn(), 4, 7).contains(mv.to())
}
