//! A distance between two sets of rules, used to choose the shipped net for a game that has none.

use crate::fairy::extras::Flag;
use crate::params::{Capture, RuleParams};
use crate::piece::KindSet;
use crate::{Bitboard, Role, Rules, exchange_value};

/// Tells two games apart in one respect.
type Differs = fn(&RuleParams, &RuleParams) -> bool;
type Holds = fn(&Rules) -> bool;

fn by_capture(a: &RuleParams, b: &RuleParams, kind: Capture) -> bool {
    (a.capture == kind) != (b.capture == kind)
}

fn hill(params: &RuleParams) -> bool {
    params.goals == [Bitboard::CENTER; 2]
}

/// A net that guards every role plays badly where only some are vital.
fn every_role_is_vital(params: &RuleParams) -> bool {
    params.vital_roles.contains(&KindSet::ALL)
}

/// Each difference, weighted by a guess at how much it changes good play.
const DIFFERENCES: [(u32, Differs); 19] = [
    (400, |a, b| a.material_is_a_burden() != b.material_is_a_burden()),
    (200, |a, b| a.race != b.race),
    (150, |a, b| by_capture(a, b, Capture::Explodes)),
    (100, |a, b| a.promotion_wins != b.promotion_wins),
    (90, |a, b| by_capture(a, b, Capture::HurtsFirst)),
    (80, |a, b| a.moves_twice != b.moves_twice),
    (70, |a, b| a.fills_pockets() != b.fills_pockets()),
    (60, |a, b| a.needs_royal != b.needs_royal),
    (50, |a, b| (a.checks_to_win > 0) != (b.checks_to_win > 0)),
    (40, |a, b| hill(a) != hill(b)),
    (30, |a, b| every_role_is_vital(a) != every_role_is_vital(b)),
    (25, |a, b| a.is_fairy != b.is_fairy),
    (20, |a, b| a.pawns.map(|pawns| pawns.is_orthodox()) != b.pawns.map(|pawns| pawns.is_orthodox())),
    (15, |a, b| a.royal_roles != b.royal_roles),
    (10, |a, b| a.wraps != b.wraps),
    (8, |a, b| a.royal_roles == b.royal_roles && a.check != b.check),
    (6, |a, b| {
        (a.bounce == RuleParams::CHESS.bounce && !a.wraps) != (b.bounce == RuleParams::CHESS.bounce && !b.wraps)
    }),
    (4, |a, b| a.transfers != b.transfers),
    (1, |a, b| a != b),
];

/// What marks the families of shogi, of xiangqi, and of makruk and shatranj. They count for less than being a fairy game.
const FAMILY_TRAITS: [(u32, Holds); 3] = [
    (18, |rules| rules.army.pieces.iter().any(|piece| piece.other_side.is_some())),
    (18, |rules| rules.params.extras.has(Flag::FlyingGeneral)),
    (12, is_slow),
];

/// No pawn has a double step, and no piece is much stronger than a rook.
fn is_slow(rules: &Rules) -> bool {
    let (params, mut pieces) = (&rules.params, rules.army.pieces.iter());
    params.is_fairy
        && params.double_step_from == [Bitboard::EMPTY; 2]
        && pieces.all(|piece| piece.value < exchange_value(Role::Rook) * 4 / 3)
}

impl Rules {
    /// Zero for games with the same rules, whatever their start; larger the more differently they must be played.
    pub fn distance_to(&self, other: &Self) -> u32 {
        let of_rules = DIFFERENCES.iter().map(|(weight, differs)| (weight, differs(&self.params, &other.params)));
        let of_family = FAMILY_TRAITS.iter().map(|(weight, holds)| (weight, holds(self) != holds(other)));
        of_rules.chain(of_family).map(|(weight, differs)| weight * u32::from(differs)).sum()
    }
}
