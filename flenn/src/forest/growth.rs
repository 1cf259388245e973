//! Grows the tree: three plies, and five behind a check. It is plain minimax, with no alpha-beta, iterative deepening
//! or hash table, and looks at about 150 positions.

use std::cmp::Reverse;
use std::collections::HashSet;

use flenn_rules::{Color, Move, Position, Role, exchange_value};

use crate::{Evaluator, MAX_SCORE, Risks};

/// The value of a win at the root. Each ply takes one off.
pub(crate) const WIN: i32 = 30_000;
/// The moves kept at each ply below the root.
const WIDTHS: [usize; 4] = [3, 3, 2, 2];
/// The ply of a follow-up, which is grown further only if it checks.
const FOLLOW_UP: usize = 2;
/// The most replies that are tried before a loss is believed.
const MOST_TRIED: usize = 48;
/// How many root moves are expanded: the likeliest by the policy, the likeliest checks, and the best by score.
const GROWN: [usize; 3] = [6, 4, 2];

/// A move and what comes of it. Values are centipawns for its mover.
pub struct Branch {
    /// The move.
    pub mv: Move,
    /// The position that it leads to.
    pub after: Position,
    /// The policy's probability for it.
    pub policy: f64,
    /// The net's score of `after`.
    pub static_score: i32,
    /// The same, once the best capture there is allowed for.
    pub quiet_score: i32,
    /// At the end of the main line.
    pub value: i32,
    /// The lead in pieces at the end of the main line.
    pub material: i32,
    /// The best first; empty at a leaf.
    pub replies: Vec<Branch>,
}

impl Branch {
    /// Whether `after` has the same side to move as the position before.
    pub fn moves_again(&self, before: &Position) -> bool {
        self.after.turn() == before.turn()
    }

    /// The risks of `after`, for the side that moved.
    pub fn risks(&self, evaluator: &mut Evaluator, before: &Position) -> Risks {
        let risks = evaluator.risks_at(&self.after, 1);
        if self.moves_again(before) { risks } else { risks.turned() }
    }
}

/// A branch for every legal move, in the order of the policy.
pub(crate) fn grow(evaluator: &mut Evaluator, root: &Position) -> Vec<Branch> {
    let mut branches: Vec<Branch> =
        evaluator.policy(root).into_iter().map(|(mv, policy)| leaf(evaluator, root, 0, mv, policy)).collect();
    let mut by_score: Vec<usize> = (0..branches.len()).collect();
    by_score.sort_by_key(|&at| Reverse(branches[at].quiet_score));
    let checks = (0..branches.len()).filter(|&at| branches[at].after.in_check()).take(GROWN[1]);
    let chosen: Vec<usize> = (0..GROWN[0]).chain(checks).chain(by_score.into_iter().take(GROWN[2])).collect();
    for (_, branch) in branches.iter_mut().enumerate().filter(|(at, _)| chosen.contains(at)) {
        extend(evaluator, root, 0, branch);
    }
    branches
}

fn leaf(evaluator: &mut Evaluator, before: &Position, ply: usize, mv: Move, policy: f64) -> Branch {
    let (after, mover) = (before.play(mv), before.turn());
    let sign = if after.turn() == mover { 1 } else { -1 };
    let (static_score, capture) = match after.outcome() {
        Some(end) => (end.winner.map_or(0, |winner| (WIN - ply as i32) * if winner == mover { 1 } else { -1 }), 0),
        None => (evaluator.score_at(&after, ply + 1) * sign, best_capture(&after) * sign),
    };
    let (quiet_score, material) = (static_score + capture, material_lead(&after, mover) + capture);
    Branch { mv, after, policy, static_score, quiet_score, value: quiet_score, material, replies: Vec::new() }
}

fn extend(evaluator: &mut Evaluator, before: &Position, ply: usize, branch: &mut Branch) {
    let (Some(&width), position) = (WIDTHS.get(ply), branch.after) else { return };
    if ply == FOLLOW_UP && !position.in_check() || position.outcome().is_some() {
        return;
    }
    let mut moves = evaluator.policy_at(&position, ply + 1);
    // A move that also places a wall is tried with only one place for that.
    let mut tried = HashSet::new();
    moves.retain(|(mv, _)| mv.wall().is_none() || tried.insert((mv.from(), mv.to())));
    // A winning move is always taken, however low the policy rates it.
    if let Some(at) = moves.iter().position(|&(mv, _)| wins(&position, mv)) {
        moves = vec![moves[at]];
    }
    for (mv, policy) in moves.into_iter().take(MOST_TRIED) {
        if branch.replies.len() >= width && branch.replies.iter().any(|reply| reply.value >= -MAX_SCORE) {
            break;
        }
        let mut reply = leaf(evaluator, &position, ply + 1, mv, policy);
        extend(evaluator, &position, ply + 1, &mut reply);
        branch.replies.push(reply);
    }
    branch.replies.sort_by_key(|reply| Reverse(reply.value));
    branch.replies.truncate(width);
    let sign = if branch.moves_again(before) { 1 } else { -1 };
    if let Some(best) = branch.replies.first() {
        (branch.value, branch.material) = (best.value * sign, best.material * sign);
    }
}

fn wins(position: &Position, mv: Move) -> bool {
    let after = position.play(mv);
    (after.in_check() || !after.is_orthodox()) && after.outcome().is_some_and(|end| end.winner == Some(position.turn()))
}

/// What the mover's best capture wins by static exchange, rounded down to one of a few values.
fn best_capture(position: &Position) -> i32 {
    const STEPS: [i32; 7] = [100, 200, 300, 400, 500, 600, 900];
    let mut reached = 0;
    if !position.rules().params().material_is_a_burden() {
        position.for_each_noisy_move(|mv| {
            while reached < STEPS.len() && position.exchange_gains(mv, STEPS[reached]) {
                reached += 1;
            }
        });
    }
    reached.checked_sub(1).map_or(0, |step| STEPS[step])
}

/// What `color` has more than its opponent, in centipawns, counting pockets.
pub fn material_lead(position: &Position, color: Color) -> i32 {
    let count = |color, role| position.pieces(color, role).count() as i32 + i32::from(position.pocket(color, role));
    let lead: i32 =
        Role::ALL.iter().map(|&role| (count(color, role) - count(!color, role)) * exchange_value(role)).sum();
    lead * crate::desirability::material_sign(position)
}
