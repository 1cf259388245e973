//! The table of rules. Each names its two truths, so its wording is what it computes.

use flenn::LOGIT_UNIT;

use super::truths::{MoveTruths, NodeTruths, and};

macro_rules! rules {
    (
        moves { $($move_rule:ident $move_name:literal = $subject:ident & $context:ident,)* }
        nodes { $($node_rule:ident $node_name:literal = $first:ident & $second:ident,)* }
    ) => {
        /// A rule of logical pruning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $move_name] $move_rule,)*
            $(#[doc = $node_name] $node_rule,)*
        }

        impl Rule {
            /// The whole table.
            pub const ALL: &[Self] = &[$(Self::$move_rule,)* $(Self::$node_rule,)*];

            /// Its name in options, JSON and nets.
            pub const fn name(self) -> &'static str {
                [$($move_name,)* $($node_name,)*][self as usize]
            }

            const fn truths(self) -> [&'static str; 2] {
                [
                    $([stringify!($subject), stringify!($context)],)*
                    $([stringify!($first), stringify!($second)],)*
                ][self as usize]
            }

            /// Whether it judges a position before any move is tried.
            pub const fn judges_nodes(self) -> bool {
                matches!(self, $(Self::$node_rule)|*)
            }
        }

        impl NodeTruths {
            /// What each truth of a move weighs at this node.
            #[inline(always)]
            pub(super) fn move_weights(&self, weights: &[i32; RULES]) -> MoveTruths {
                let mut sums = MoveTruths::default();
                $(sums.$subject += and(weights[Rule::$move_rule as usize], self.$context);)*
                sums
            }

            /// The logit that the node falls short of `beta`.
            #[inline(always)]
            pub(super) fn logit(&self, weights: &[i32; RULES]) -> i32 {
                0 $(+ and(weights[Rule::$node_rule as usize], and(self.$first, self.$second)))*
            }

            /// The truth of each rule for a move at this node, or without one for the node itself.
            pub(super) fn of_rules(&self, mv: Option<&MoveTruths>) -> [i32; RULES] {
                [
                    $(mv.map_or(0, |mv| and(mv.$subject, self.$context)),)*
                    $(mv.map_or(and(self.$first, self.$second), |_| 0),)*
                ]
            }
        }
    };
}

rules! {
    moves {
        Quiet "quiet" = quiet_move & always,
        QuietAndBehind "quiet-and-behind" = quiet_move & behind,
        Hopeless "hopeless" = quiet_move & far_behind,
        Hopeful "hopeful" = quiet_move & ahead,
        QuietInSharp "quiet-in-sharp" = quiet_move & sharp_position,
        Doubt "doubt" = quiet_move & score_in_doubt,
        QuietAtCutNode "quiet-at-cut-node" = quiet_move & cutoff_expected,
        QuietAndImproving "quiet-and-improving" = quiet_move & improving,
        QuietAndUnderrated "quiet-and-underrated" = quiet_move & searched_better,
        QuietAndOverrated "quiet-and-overrated" = quiet_move & searched_worse,
        QuietForCapture "quiet-for-capture" = quiet_move & capture_was_best,
        QuietInCheck "quiet-in-check" = quiet_move & in_check,
        QuietInEndgame "quiet-in-endgame" = quiet_move & endgame,
        QuietOnMainLine "quiet-on-main-line" = quiet_move & main_line,
        Late "late" = late_quiet_move & always,
        PoorCompany "poor-company" = earlier_moves_fell_far_short & always,
        RefutedCompany "refuted-company" = earlier_replies_came_easily & always,
        GoodHistory "good-history" = quiet_move_that_often_worked & always,
        BadHistory "bad-history" = quiet_move_that_often_failed & always,
        Killer "killer" = move_that_refuted_a_sibling & always,
        Possibility "possibility" = unlikely_by_the_policy & always,
        Likely "likely" = likely_by_the_policy & always,
        Check "check" = safe_check & always,
        CheckAndBehind "check-and-behind" = safe_check & far_behind,
        CheckingSacrifice "checking-sacrifice" = sacrifice_with_check & always,
        KingHunt "king-hunt" = sacrifice_with_check & exposed_king,
        Threat "threat" = attack_on_a_better_piece & always,
        LooseTarget "loose-target" = attack_on_a_loose_piece & always,
        ShotAndBehind "shot-and-behind" = tactical_shot & behind,
        ShotAndAhead "shot-and-ahead" = tactical_shot & material_ahead,
        WeakOpponent "weak-opponent" = tactical_shot & weak_opponent,
        Escape "escape" = flight_from_a_lesser_piece & always,
        Rescue "rescue" = flight_of_a_hanging_piece & always,
        Neglect "neglect" = leaves_a_piece_chased & always,
        Abandon "abandon" = leaves_a_piece_hanging & always,
        Exposure "exposure" = offers_its_piece & always,
        Sacrifice "sacrifice" = loses_the_exchange & always,
        Contest "contest" = enters_an_attacked_square & always,
        Contradiction "contradiction" = undoes_its_own_last_move & always,
        FarPawn "far-pawn" = far_pawn_step & always,
        PawnRace "pawn-race" = far_pawn_step & endgame,
        Approach "approach" = nears_the_enemy_king & always,
        KingStep "king-step" = royal_step & always,
        Drop "drop" = drop & always,
        Flip "flip" = promotion_by_turning_over & always,
        Capture "capture" = capture & always,
        CaptureAndBehind "capture-and-behind" = capture & behind,
        CaptureAndAhead "capture-and-ahead" = capture & ahead,
        CaptureInCheck "capture-in-check" = capture & in_check,
        ForcedCapture "forced-capture" = capture & capture_is_compulsory,
        LateCapture "late-capture" = late_capture & always,
        SmallCapture "small-capture" = capture_that_falls_short & always,
        GoodCapture "good-capture" = capture_that_often_worked & always,
        BadCapture "bad-capture" = capture_that_often_failed & always,
        CheckingCapture "checking-capture" = capture_with_check & always,
        LosingCapture "losing-capture" = losing_capture & always,
        VainSacrifice "vain-sacrifice" = losing_capture_without_check & behind,
    }
    nodes {
        Position "position" = always & always,
        Ahead "ahead" = ahead & always,
        FarAhead "far-ahead" = far_ahead & always,
        Behind "behind" = behind & always,
        FarBehind "far-behind" = far_behind & always,
        CalmAndAhead "calm-and-ahead" = ahead & calm_position,
        PerilAndAhead "peril-and-ahead" = ahead & sharp_position,
        Calm "calm" = calm_position & always,
        Peril "peril" = sharp_position & always,
        DoubtAndAhead "doubt-and-ahead" = ahead & score_in_doubt,
        LopsidedAndAhead "lopsided-and-ahead" = ahead & lopsided_score,
        LopsidedAndBehind "lopsided-and-behind" = behind & lopsided_score,
        Improving "improving" = improving & always,
        CutNode "cut-node" = cutoff_expected & always,
        Underrated "underrated" = searched_better & always,
        Overrated "overrated" = searched_worse & always,
        KnownMove "known-move" = best_move_is_known & always,
    }
}

/// The number of rules.
pub const RULES: usize = Rule::ALL.len();

impl Rule {
    /// When it fires, as in `quiet move AND behind`.
    pub fn condition(self) -> String {
        let truths: Vec<&str> = self.truths().into_iter().filter(|&truth| truth != "always").collect();
        if truths.is_empty() { "any position".to_owned() } else { truths.join(" AND ").replace('_', " ") }
    }

    /// Its weight, if self-play cannot show it.
    pub const fn fixed_weight(self) -> Option<i16> {
        if matches!(self, Self::WeakOpponent) { Some(LOGIT_UNIT as i16) } else { None }
    }

    /// Whether it is only the usual chance of its kind of move or node, and so explains nothing.
    pub const fn is_base_rate(self) -> bool {
        matches!(self, Self::Quiet | Self::Capture | Self::Position)
    }
}

/// Some of the rules. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet(u128);

impl Default for RuleSet {
    fn default() -> Self {
        Self((1 << RULES) - 1)
    }
}

impl RuleSet {
    /// An ordinary alpha-beta search.
    pub const NONE: Self = Self(0);

    /// The same, with one rule switched off.
    #[must_use]
    pub const fn without(self, rule: Rule) -> Self {
        Self(self.0 & !(1 << rule as u32))
    }

    /// Whether the rule is on.
    pub const fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }
}
