//! The fuzzy truths that the rules are made of, from zero to [`TRUE`]. Their names are the rules' wording.

use flenn::LOGIT_UNIT;
use flenn_rules::{Family, Position, exchange_value};

use crate::move_info::MoveInfo;
use crate::node::{Node, NodeInfo};

pub(super) const TRUE: i32 = 256;
/// The centipawns at which `ahead` and `behind` are wholly true, and `far_ahead` and `far_behind` begin.
const NEAR_CP: i32 = 64;
/// The net's danger in a usual position.
const USUAL_DANGER: i32 = -LOGIT_UNIT;
/// Minus the logarithm of a usual quiet move's possibility.
const USUAL_SURPRISE: i32 = 5 * LOGIT_UNIT / 2;

/// Fuzzy AND. It also scales a weight by a truth.
#[inline(always)]
pub(super) fn and(first: i32, second: i32) -> i32 {
    (first * second) >> TRUE.ilog2()
}

#[inline(always)]
pub(super) fn crisp(holds: bool) -> i32 {
    i32::from(holds) * TRUE
}

/// False up to zero, and true from `full`.
#[inline(always)]
pub(super) fn ramp(amount: i32, full: i32) -> i32 {
    (amount.clamp(0, full) as u32 * TRUE as u32 / full as u32) as i32
}

/// False up to `start`, and true once that has doubled six times.
#[inline(always)]
fn doublings(amount: i32, start: i32) -> i32 {
    // The bits of a float are nearly its logarithm.
    let logarithm = |amount: i32| ((amount as f32).to_bits() >> 15) as i32;
    ramp(logarithm(amount.max(start)) - logarithm(start), 6 * 256)
}

/// What holds at a node, for its mover.
#[derive(Clone, Copy)]
pub(super) struct NodeTruths {
    pub always: i32,
    pub ahead: i32,
    pub far_ahead: i32,
    pub behind: i32,
    pub far_behind: i32,
    pub lopsided_score: i32,
    pub material_ahead: i32,
    /// By the net's risks.
    pub sharp_position: i32,
    pub calm_position: i32,
    /// By the correction history.
    pub score_in_doubt: i32,
    /// An earlier search scored the position above the net, or below it.
    pub searched_better: i32,
    pub searched_worse: i32,
    pub best_move_is_known: i32,
    pub capture_was_best: i32,
    pub cutoff_expected: i32,
    pub main_line: i32,
    pub improving: i32,
    pub in_check: i32,
    pub capture_is_compulsory: i32,
    pub endgame: i32,
    /// The enemy's.
    pub exposed_king: i32,
    pub weak_opponent: i32,
}

impl NodeTruths {
    /// `lead` is how far the mover stands above the score that it needs.
    #[inline(always)]
    pub fn of<F: Family>(node: &Node<F>, info: &NodeInfo, lead: i32, faces_weak_opponent: bool) -> Self {
        let (position, us) = (node.position, node.position.turn());
        let (eval, estimate) = (info.eval.unwrap_or(0), info.estimate().unwrap_or(0));
        let danger = info.eval.map_or(0, |_| info.static_eval.danger() - USUAL_DANGER);
        let [own, other] = [us, !us].map(|side| position.officers(side).count() as i32);
        let more_pieces = position.side(us).count() as i32 - position.side(!us).count() as i32;
        let shelter = position.params().around(position.royals(!us)) & position.side(!us);
        Self {
            always: TRUE,
            ahead: ramp(lead, NEAR_CP),
            far_ahead: doublings(lead, NEAR_CP),
            behind: ramp(-lead, NEAR_CP),
            far_behind: doublings(-lead, NEAR_CP),
            lopsided_score: ramp(node.beta.abs(), 1024),
            material_ahead: ramp(more_pieces + 2 * (own - other), 4),
            sharp_position: ramp(danger, 2 * LOGIT_UNIT),
            calm_position: ramp(-danger, 2 * LOGIT_UNIT),
            score_in_doubt: ramp((eval - info.static_eval.eval()).abs(), 128),
            searched_better: ramp(estimate - eval, 128),
            searched_worse: ramp(eval - estimate, 128),
            best_move_is_known: crisp(info.tt_move.is_some()),
            capture_was_best: crisp(info.tt_move.is_some_and(|mv| position.is_noisy(mv))),
            cutoff_expected: crisp(node.is_cut_node),
            main_line: crisp(info.was_pv),
            improving: crisp(info.improving),
            in_check: crisp(if position.must_capture() { position.in_check() } else { info.eval.is_none() }),
            capture_is_compulsory: crisp(position.must_capture()),
            endgame: ramp(8 - own - other, 8),
            exposed_king: ramp(4 - shelter.count() as i32, 4),
            weak_opponent: crisp(faces_weak_opponent),
        }
    }
}

macro_rules! move_truths {
    ($($truth:ident,)*) => {
        /// What holds of a move, or what each of those truths weighs.
        #[derive(Clone, Copy, Default)]
        pub(crate) struct MoveTruths { $(pub(super) $truth: i32,)* }

        impl MoveTruths {
            /// In 256ths of a logit unit. Once it is inlined, a truth that is known to be false costs nothing.
            #[inline(always)]
            pub fn weighed(&self, weights: &Self) -> i32 {
                0 $(+ self.$truth * weights.$truth)*
            }
        }
    };
}

move_truths! {
    quiet_move,
    late_quiet_move,
    earlier_moves_fell_far_short,
    earlier_replies_came_easily,
    quiet_move_that_often_worked,
    quiet_move_that_often_failed,
    move_that_refuted_a_sibling,
    unlikely_by_the_policy,
    likely_by_the_policy,
    safe_check,
    sacrifice_with_check,
    attack_on_a_better_piece,
    attack_on_a_loose_piece,
    tactical_shot,
    flight_from_a_lesser_piece,
    flight_of_a_hanging_piece,
    leaves_a_piece_chased,
    leaves_a_piece_hanging,
    offers_its_piece,
    loses_the_exchange,
    enters_an_attacked_square,
    undoes_its_own_last_move,
    far_pawn_step,
    nears_the_enemy_king,
    royal_step,
    drop,
    promotion_by_turning_over,
    capture,
    late_capture,
    capture_that_falls_short,
    capture_that_often_worked,
    capture_that_often_failed,
    capture_with_check,
    losing_capture,
    losing_capture_without_check,
}

impl MoveTruths {
    /// Those of a capture or a promotion, whose side is `deficit` centipawns short.
    #[inline(always)]
    pub(super) fn of_capture<F: Family>(
        position: &Position<F>,
        move_info: MoveInfo,
        history: i32,
        deficit: i32,
        [checks, loses]: [bool; 2],
    ) -> Self {
        let gain = position.victim(move_info.mv).map_or(0, exchange_value)
            + move_info.mv.promotion().map_or(0, |kind| position.value_of(kind));
        Self {
            capture: TRUE,
            capture_that_falls_short: doublings(deficit - gain + NEAR_CP, NEAR_CP / 2),
            capture_that_often_worked: ramp(history, 1 << 14),
            capture_that_often_failed: ramp(-history, 1 << 14),
            capture_with_check: crisp(checks),
            losing_capture: crisp(loses),
            losing_capture_without_check: crisp(loses && !checks),
            ..Self::default()
        }
    }

    /// As weights: the logit of a quiet move with a good history and the best of the lesser merits, but no tactics.
    #[inline(always)]
    pub(super) fn of_a_good_plain_move(&self) -> i32 {
        let merits = [self.enters_an_attacked_square, self.offers_its_piece, self.nears_the_enemy_king, self.drop];
        self.quiet_move
            + self.quiet_move_that_often_worked / 3
            + merits.into_iter().fold(self.royal_step.max(0), i32::max)
    }

    #[inline(always)]
    pub fn with_history(self, history: i32) -> Self {
        Self {
            quiet_move_that_often_worked: ramp(history, 1 << 15),
            quiet_move_that_often_failed: ramp(-history, 1 << 15),
            ..self
        }
    }

    /// `surprise` is minus the logarithm of the move's possibility, in logit units.
    #[inline(always)]
    pub fn with_surprise(self, surprise: i32) -> Self {
        Self {
            unlikely_by_the_policy: ramp(surprise - USUAL_SURPRISE, 4 * LOGIT_UNIT),
            likely_by_the_policy: ramp(USUAL_SURPRISE - surprise, 2 * LOGIT_UNIT),
            ..self
        }
    }

    /// For the move in place `number`, after moves whose best was `shortfall` centipawns too low.
    #[inline(always)]
    pub(super) fn with_place(self, number: i32, shortfall: i32, replies_came_easily: bool) -> Self {
        let late = doublings(number, 2);
        Self {
            late_quiet_move: and(self.quiet_move, late),
            late_capture: and(self.capture, late),
            earlier_moves_fell_far_short: doublings(shortfall, 8),
            earlier_replies_came_easily: crisp(replies_came_easily),
            ..self
        }
    }
}
