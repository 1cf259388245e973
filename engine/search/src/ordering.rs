//! Rates a node's moves, so that the likeliest can be tried first.

use std::hint::select_unpredictable;

use flenn::LOGIT_UNIT;
use flenn_rules::{Family, Move, MoveSet, Position, Role, exchange_value};

use crate::history::{Context, History};
use crate::logic::{MoveTruths, QuietTactics};
use crate::move_info::MoveInfo;
use crate::move_loop::LOGARITHMS;
use crate::move_stack::{Batch, MoveStack};
use crate::threats::{Threats, forcing_squares};
use crate::tunables::*;

/// For each centipawn that a piece gains by being turned over.
const FLIP_BONUS: i32 = 16;
/// Brings a sum of the rules to the size of a rating.
const RULES_SHIFT: u32 = 5;
/// A quiet move's surprise is stored in these low bits of its rating, in eighths of a logit.
const SURPRISE_BITS: i32 = 63;
const EIGHTH: i32 = LOGIT_UNIT / 8;
/// In 256ths: the odds of a move that lies this many eighths below the likeliest.
const ODDS: [i32; 64] = {
    let (mut odds, mut exact, mut eighths) = ([0; 64], 256.0, 0);
    while eighths < 64 {
        (odds[eighths], exact, eighths) = (exact as i32, exact * 0.8825, eighths + 1);
    }
    odds
};

/// In logit units, from the rating of a move that the rules and the policy have rated.
#[inline(always)]
pub(crate) fn surprise_in(rating: i32) -> i32 {
    (rating & SURPRISE_BITS) * EIGHTH
}

/// Puts rated moves on the stack.
pub(crate) struct Rater<'a, F: Family> {
    pub position: &'a Position<F>,
    pub history: &'a History,
    pub stack: &'a mut MoveStack,
    /// These were already searched, and are left out.
    pub tried: [Option<Move>; 2],
}

impl<F: Family> Rater<'_, F> {
    #[inline(always)]
    pub fn noisy(self, sets: &[MoveSet]) -> Batch {
        let (position, history) = (self.position, self.history);
        self.each_set(sets, |first| {
            let promotion = first.mv.promotion().map_or(0, |kind| if kind.role() == Role::Queen { 800 } else { -800 });
            move |move_info: MoveInfo| {
                let gain = match position.params().is_fairy() {
                    true => {
                        position.kind_at(move_info.to()).map_or(0, |kind| position.value_of(kind))
                            + position.flip_gain(move_info.mv)
                    }
                    false => position.victim(move_info.mv).map_or(0, exchange_value),
                } + promotion;
                8 * gain + history.of_noisy(position, move_info) / 3
            }
        })
    }

    /// A move's rating is its part of the rules' logit.
    #[inline(always)]
    pub fn quiet_by_rules(
        self,
        sets: &[MoveSet],
        context: &Context<F>,
        threats: &Threats<F>,
        tactics: &QuietTactics<F>,
        weights: &MoveTruths,
    ) -> Batch {
        let (position, history) = (self.position, self.history);
        self.each_set(
            sets,
            #[inline(always)]
            |first| {
                let (history_score, truths) =
                    (history.of_quiet_like(first, context), tactics.truths_like(position, threats, first));
                #[inline(always)]
                move |move_info: MoveInfo| {
                    truths(move_info, false).with_history(history_score(move_info)).weighed(weights) >> RULES_SHIFT
                }
            },
        )
    }

    #[inline(always)]
    pub fn quiet_by_threats(self, sets: &[MoveSet], context: &Context<F>, threats: &Threats<F>) -> Batch {
        let (position, history) = (self.position, self.history);
        let (params, checks) = (position.params(), forcing_squares(position));
        self.each_set(sets, |first| {
            let (history_score, feared, checks) =
                (history.of_quiet_like(first, context), threats.feared_by(first), checks[first.role()]);
            let is_drop = params.has_drops() && first.from == first.to();
            let stake = if is_drop { 0 } else { first.value() * escape_bonus() };
            let escape = i32::from(feared.contains(first.from)) * stake + FLIP_BONUS * position.flip_gain(first.mv);
            move |move_info: MoveInfo| {
                let promise = if params.captures_are_compulsory() {
                    i32::from(threats.all.contains(move_info.to())) * offer_bonus()
                } else {
                    let check = i32::from(checks.contains(move_info.to())) * check_bonus();
                    escape + select_unpredictable(feared.contains(move_info.to()), -stake, check)
                };
                history_score(move_info) + promise
            }
        })
    }

    /// `prepare` is given the first move of a set, and works out once what the others share. The pawns of one set have
    /// different origins, but that is harmless: a pawn's origin earns no bonus for fleeing.
    #[inline(always)]
    fn each_set<R: Fn(MoveInfo) -> i32>(self, sets: &[MoveSet], prepare: impl Fn(MoveInfo) -> R) -> Batch {
        let Self { position, stack, tried: [tt_move, killer], .. } = self;
        stack.add_batch(
            #[inline(always)]
            |slots| {
                for set in sets {
                    let set = set.without(tt_move).without(killer);
                    let Some(target) = set.targets.first() else { continue };
                    let first = MoveInfo::of(position, set.move_to(target));
                    let rate = prepare(first);
                    for mv in set.moves() {
                        slots.push(mv, rate(first.like(position, mv)));
                    }
                }
            },
        )
    }
}

/// Adds the policy to the ratings of a batch of quiet moves. `logits` has its moves in the same order, and those that
/// were `tried`.
#[inline(never)]
pub(crate) fn add_policy(
    stack: &mut MoveStack,
    batch: &Batch,
    logits: &[(Move, i32)],
    tried: [Option<Move>; 2],
    weights: Option<&MoveTruths>,
) {
    let mut logits = logits.iter().filter(|(mv, _)| !tried.contains(&Some(*mv))).map(|&(_, logit)| logit);
    let likeliest = logits.clone().max().unwrap_or(0);
    let eighths_below = |logit: i32| ((likeliest - logit) / EIGHTH).min(SURPRISE_BITS);
    let total: i32 = logits.clone().map(|logit| ODDS[eighths_below(logit) as usize]).sum();
    let least_surprise = (LOGARITHMS[(total / 16).clamp(16, 255) as usize] - LOGARITHMS[16]) / 4;
    stack.rerate(batch, |rating| {
        let logit = logits.next().unwrap_or(likeliest);
        if let Some(weights) = weights {
            let surprise = (least_surprise + eighths_below(logit)).min(SURPRISE_BITS);
            let by_policy = MoveTruths::default().with_surprise(surprise * EIGHTH).weighed(weights) >> RULES_SHIFT;
            (rating + by_policy) & !SURPRISE_BITS | surprise
        } else {
            rating + (logit - likeliest).max(-8 * LOGIT_UNIT) * forest_order_weight()
        }
    });
}
