//! The margins that depend on the rules. Material and the static evaluation mean less in some games than in chess.

use flenn_rules::{Family, Move, Position};

use crate::threats::is_forcing;
use crate::tunables::*;

/// Whether `mv` gains at least `threshold` by static exchange. Where sacrifices often work, a threshold below zero is
/// stretched. The factors suit the pieces of chess, so fairy games go without.
#[inline(always)]
pub(crate) fn gains<F: Family>(position: &Position<F>, mv: Move, threshold: i32) -> bool {
    let params = position.params();
    let is_counted_check = params.checks_to_win().is_some() && is_forcing(position, mv);
    let threshold = threshold - i32::from(is_counted_check) * counted_check_value();
    let threshold = match () {
        _ if params.is_fairy() => threshold,
        _ if params.has_drops() => threshold.min(threshold * loss_with_drops() / 16),
        _ if params.checks_to_win().is_some() || params.royal_goal(position.turn()).any() => {
            threshold.min(threshold * loss_with_checks_or_goals() / 16)
        }
        _ => threshold,
    };
    position.exchange_gains(mv, threshold)
}

/// How far a node must be behind to be razored.
#[inline(always)]
pub(crate) fn razoring<F: Family>(position: &Position<F>, depth: i32) -> i32 {
    let params = position.params();
    depth * depth * if params.has_drops() && !params.is_fairy() { razor_with_drops() } else { razor_per_ply_squared() }
}
