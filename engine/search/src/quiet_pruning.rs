//! A learned form of futility and late move pruning. A quiet move's pruning score is the log-odds, in 1024ths, that
//! searching it would raise `alpha`, offset by depth so that the move is searched from zero up. The weights come from a
//! logistic regression on self-play nodes at which every move was searched. Its tunables are named `hope_*`.

use flenn_rules::Family;

use crate::move_loop::LOGARITHMS;
use crate::node::{Node, NodeInfo};
use crate::pruning::Candidate;
use crate::quiet_tactics::MoveTactics;
use crate::tunables::*;

/// There are two sets, since the evaluation and the tactics matter more near the horizon than far from it.
struct Weights {
    /// The penalty for each centipawn below `beta`, up to `NARROW_DEFICIT`.
    narrow_deficit: i32,
    wide_deficit: i32,
    killer: i32,
    check: i32,
    /// Scales the field of [`MoveTactics`] with the same name, in 16ths.
    threat: i32,
    neglect: i32,
    /// For a move that loses the exchange on its square.
    loss: i32,
}

const NEAR: Weights =
    Weights { narrow_deficit: 44, wide_deficit: 8, killer: 850, check: 2100, threat: 16, neglect: 16, loss: 2600 };
const FAR: Weights =
    Weights { narrow_deficit: 35, wide_deficit: 12, killer: 1400, check: 700, threat: 5, neglect: 8, loss: 1800 };
const NEAR_DEPTH: i32 = 2;
const NARROW_DEFICIT: i32 = 60;
const MEAN_SURPRISE: i32 = 2600;

/// The part of the pruning score that all quiet moves of a node share.
pub(crate) struct NodePruningScore {
    weights: &'static Weights,
    pruning_score: i32,
}

/// A quiet move's pruning score. The move is searched if it is zero or more.
pub(crate) struct PruningScore {
    /// Without the bonuses for a check and a threat, so that it also estimates the later moves.
    pub plain: i32,
    /// If it loses nothing on its square.
    pub if_safe: i32,
    pub if_unsafe: i32,
}

impl NodePruningScore {
    #[inline(always)]
    pub fn of<F: Family>(node: &Node<F>, info: &NodeInfo, eval: i32) -> Self {
        let weights = if node.depth <= NEAR_DEPTH { &NEAR } else { &FAR };
        let for_depth = match node.depth {
            1 => hope_at_one_ply(),
            2 => hope_at_two_plies(),
            depth => hope_at_three_plies() + (depth - 3) * hope_per_ply(),
        };
        let deficit = node.beta - eval;
        let pruning_score = for_depth
            - deficit.clamp(-30, NARROW_DEFICIT) * weights.narrow_deficit
            - (deficit - NARROW_DEFICIT).clamp(0, 340) * weights.wide_deficit
            + info.estimate().map_or(0, |estimate| (estimate - eval).clamp(-100, 100) * 5)
            + (eval - info.static_eval.eval()).abs().min(80) * 2
            + i32::from(node.is_cut_node) * 300
            + i32::from(info.improving) * 100
            + i32::from(info.was_pv) * hope_on_old_pv()
            - (node.position.occupied().count() as i32 - 20) * 8;
        Self { weights, pruning_score }
    }

    #[inline(always)]
    pub fn of_move(&self, candidate: &Candidate, tactics: MoveTactics) -> PruningScore {
        let weights = self.weights;
        let plain = self.pruning_score + i32::from(candidate.is_killer) * weights.killer
            - LOGARITHMS[(candidate.number as usize).min(255)] * 22
            + candidate.history.clamp(-16_000, 16_000) / 16
            - candidate.surprise.map_or(0, |surprise| (surprise - MEAN_SURPRISE) * 9 / 16)
            - tactics.neglect * weights.neglect / 16;
        let if_safe = plain + i32::from(tactics.checks) * weights.check + tactics.threat * weights.threat / 16;
        PruningScore { plain, if_safe, if_unsafe: if_safe - weights.loss }
    }
}
