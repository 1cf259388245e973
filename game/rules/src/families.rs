//! The groups of rules that hot code is compiled for.

use shakmaty::{Bitboard, Rank, Role};

use crate::Position;
use crate::seams::{Capture, Check, RoleSet, Seams, Stalemate};

/// A group of rules that hot code is compiled for.
pub trait Family: 'static {
    /// Whether this is [`Orthodox`].
    const ORTHODOX: bool;

    /// The rules in force in `position`.
    fn seams(position: &Position) -> &'static Seams;
}

/// Chess and Chess960 with one king a side: only for positions where [`Position::is_orthodox`] holds.
/// Its seams are a constant, so every test of a rule folds away.
pub struct Orthodox;

/// Any rules, read at run time.
pub struct General;

impl Family for Orthodox {
    const ORTHODOX: bool = true;

    #[inline(always)]
    fn seams(_: &Position) -> &'static Seams {
        &Seams::CHESS
    }
}

impl Family for General {
    const ORTHODOX: bool = false;

    #[inline(always)]
    fn seams(position: &Position) -> &'static Seams {
        &position.rules.seams
    }
}

/// Work that can be compiled for any family.
#[doc(hidden)]
pub trait ForFamily {
    type Output;

    fn run<F: Family>(self) -> Self::Output;
}

/// Each of these does exactly what [`General`] does, but faster. Each also compiles the search once more, so only the
/// variants that many people play have one.
macro_rules! constant_families {
    ($($family:ident = $seams:expr;)*) => {
        $(
            struct $family;

            impl Family for $family {
                const ORTHODOX: bool = false;

                #[inline(always)]
                fn seams(_: &Position) -> &'static Seams {
                    &const { $seams }
                }
            }
        )*

        impl Position {
            /// Does `work` in the fastest family that suits this position and all that follow from it.
            #[doc(hidden)]
            pub fn in_its_family<W: ForFamily>(&self, work: W) -> W::Output {
                let seams = self.rules.seams.as_hot_code_sees_them();
                match () {
                    _ if self.is_orthodox() => work.run::<Orthodox>(),
                    $(_ if seams == *$family::seams(self) => work.run::<$family>(),)*
                    _ => work.run::<General>(),
                }
            }
        }
    };
}

constant_families! {
    Crazyhouse = Seams { capture: Capture::Pockets, ..Seams::CHESS };
    Atomic = Seams { capture: Capture::Explodes, ..Seams::CHESS };
    ThreeCheck = Seams { checks_to_win: 3, ..Seams::CHESS };
    KingOfTheHill = Seams { hill: Bitboard::CENTER, ..Seams::CHESS };
    RacingKings = Seams { checks_forbidden: true, race: true, ..Seams::CHESS };
    Horde = Seams {
        double_step_from: [
            Bitboard::from_rank(Rank::Seventh),
            Bitboard::from_rank(Rank::First).with_const(Bitboard::from_rank(Rank::Second)),
        ],
        needs_royal: [true, false],
        ..Seams::CHESS
    };
    Antichess = Seams {
        royal_roles: RoleSet::NONE,
        check: Check::Off,
        needs_royal: [false; 2],
        promotions: Seams::CHESS.promotions.with(Role::King),
        compulsory_captures: true,
        losing_everything_wins: true,
        stalemate: Stalemate::Wins,
        ..Seams::CHESS
    };
}

impl Seams {
    /// Castling is settled when a position is read, and who wins a stalemate is looked up when there is one.
    fn as_hot_code_sees_them(&self) -> Self {
        let stalemate = if self.stalemate_decides() { Stalemate::Wins } else { Stalemate::Draws };
        Self { castling: true, stalemate, ..*self }
    }
}
