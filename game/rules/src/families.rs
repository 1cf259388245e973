//! The groups of rules that hot code is compiled for.

use shakmaty::{Bitboard, Rank, Role};

use crate::Position;
use crate::params::{Capture, Check, RoleSet, RuleParams, Stalemate};

/// A group of rules that hot code is compiled for.
pub trait Family: 'static {
    /// Whether this is [`Orthodox`].
    const ORTHODOX: bool;

    /// The rules in force in `position`.
    fn params(position: &Position) -> &'static RuleParams;
}

/// Chess and Chess960 with one king a side: only for positions where [`Position::is_orthodox`] holds. Its rule
/// parameters are constants, so every test of a rule folds away.
pub struct Orthodox;

/// Any rules, read at run time.
pub struct General;

impl Family for Orthodox {
    const ORTHODOX: bool = true;

    #[inline(always)]
    fn params(_: &Position) -> &'static RuleParams {
        &RuleParams::CHESS
    }
}

impl Family for General {
    const ORTHODOX: bool = false;

    #[inline(always)]
    fn params(position: &Position) -> &'static RuleParams {
        &position.rules.params
    }
}

/// A computation that is generic over the family, so that the family can be chosen at run time.
#[doc(hidden)]
pub trait ForFamily {
    type Output;

    fn run<F: Family>(self) -> Self::Output;
}

/// Each of these does exactly what [`General`] does, but faster. Each also compiles the search once more, so only the
/// variants that many people play have one.
macro_rules! constant_families {
    ($($family:ident = $params:expr;)*) => {
        $(
            struct $family;

            impl Family for $family {
                const ORTHODOX: bool = false;

                #[inline(always)]
                fn params(_: &Position) -> &'static RuleParams {
                    &const { $params }
                }
            }
        )*

        impl Position {
            /// Does `work` in the fastest family that suits this position and all that follow from it.
            #[doc(hidden)]
            pub fn in_its_family<W: ForFamily>(&self, work: W) -> W::Output {
                let params = self.rules.params.as_hot_code_sees_them();
                match () {
                    _ if self.is_orthodox() => work.run::<Orthodox>(),
                    $(_ if params == *$family::params(self) => work.run::<$family>(),)*
                    _ => work.run::<General>(),
                }
            }
        }
    };
}

constant_families! {
    Crazyhouse = RuleParams { capture: Capture::Pockets, ..RuleParams::CHESS };
    Atomic = RuleParams { capture: Capture::Explodes, ..RuleParams::CHESS };
    ThreeCheck = RuleParams { checks_to_win: 3, ..RuleParams::CHESS };
    KingOfTheHill = RuleParams { goals: [Bitboard::CENTER; 2], ..RuleParams::CHESS };
    RacingKings = RuleParams {
        checks_forbidden: true,
        race: true,
        goals: [Bitboard::from_rank(Rank::Eighth); 2],
        ..RuleParams::CHESS
    };
    Horde = RuleParams {
        double_step_from: [
            Bitboard::from_rank(Rank::Seventh),
            Bitboard::from_rank(Rank::First).with_const(Bitboard::from_rank(Rank::Second)),
        ],
        needs_royal: [true, false],
        ..RuleParams::CHESS
    };
    Antichess = RuleParams {
        royal_roles: RoleSet::NONE,
        check: Check::Off,
        needs_royal: [false; 2],
        promotions: [RuleParams::CHESS.promotions[0].with(Role::King); 2],
        compulsory_captures: true,
        extinction_wins: true,
        stalemate: Stalemate::Wins,
        ..RuleParams::CHESS
    };
}

impl RuleParams {
    /// The parameters without the differences that hot code never reads: castling is decided when a position is parsed,
    /// and the winner of a stalemate is read from the position's own rules.
    fn as_hot_code_sees_them(&self) -> Self {
        let stalemate = if self.stalemate_decides() { Stalemate::Wins } else { Stalemate::Draws };
        Self { castling: true, stalemate, ..*self }
    }
}
