//! The groups of rules that hot code is compiled for.

#![cfg_attr(target_family = "wasm", allow(unused_imports, reason = "only the constant families use some"))]

use std::marker::PhantomData;

use shakmaty::Role;

use crate::params::{Capture, Check, RuleParams, Stalemate};
use crate::piece::KindSet;
use crate::{Bitboard, Kind, Position, Rank, Rules, Word};

/// A group of rules that hot code is compiled for.
pub trait Family: 'static + Copy + Send + Sync {
    /// What holds a set of its squares.
    type Word: Word;

    /// A byte for each kind of piece.
    type ByKind: Copy + Eq + Send + Sync + AsRef<[u8]> + AsMut<[u8]> + bytemuck::Zeroable;
    /// Room for one word if it has fairy games, and otherwise none.
    type IfFairy: Copy + Default + Send + Sync + AsRef<[Self::Word]> + AsMut<[Self::Word]>;

    /// Whether some of its games are fairy games.
    const HAS_FAIRY_GAMES: bool = size_of::<Self::IfFairy>() > 0;

    /// Whether this is [`Orthodox`].
    const ORTHODOX: bool = false;

    /// The parameters of `rules`.
    #[inline(always)]
    fn params(rules: &'static Rules) -> &'static RuleParams {
        &rules.params
    }

    /// Whether the game has more than the board and the pieces of chess.
    #[inline(always)]
    fn is_fairy(_: &Rules) -> bool {
        false
    }
}

/// A set of squares in a family.
pub type Set<F> = Bitboard<<F as Family>::Word>;

/// Any game. Only hot code needs another family.
#[derive(Clone, Copy)]
pub struct General;

/// The games with the board and the pieces of chess.
#[derive(Clone, Copy)]
pub struct Classic;

/// All the others, or with `u64` those on a board of up to eight by eight.
#[derive(Clone, Copy)]
pub struct Fairy<W = u128>(PhantomData<W>);

/// Chess and Chess960 with one king a side: only for positions where [`Position::is_orthodox`] holds. Its rule
/// parameters are constants, so every test of a rule folds away.
#[derive(Clone, Copy)]
pub struct Orthodox;

macro_rules! types_of_chess {
    () => {
        type Word = u64;
        type ByKind = [u8; 8];
        type IfFairy = [u64; 0];
    };
}

impl Family for General {
    type Word = u128;
    type ByKind = [u8; Kind::COUNT];
    type IfFairy = [u128; 1];

    #[inline(always)]
    fn is_fairy(rules: &Rules) -> bool {
        rules.params.is_fairy
    }
}

impl Family for Classic {
    types_of_chess!();
}

impl<W: Word> Family for Fairy<W> {
    type Word = W;
    type ByKind = [u8; Kind::COUNT];
    type IfFairy = [W; 1];

    #[inline(always)]
    fn is_fairy(_: &Rules) -> bool {
        true
    }
}

impl Family for Orthodox {
    types_of_chess!();

    const ORTHODOX: bool = true;

    #[inline(always)]
    fn params(_: &Rules) -> &'static RuleParams {
        &RuleParams::CHESS
    }
}

/// A computation that is generic over the family, so that the family can be chosen at run time.
#[doc(hidden)]
pub trait ForFamily {
    type Output;

    fn run<F: Family>(self, position: &Position<F>) -> Self::Output;
}

/// Each of these does exactly what [`Classic`] does, but faster. Each also compiles the search once more, so only the
/// variants that many people play have one. WebAssembly has none, since a page must download every copy.
macro_rules! constant_families {
    ($($family:ident = $params:expr;)*) => {
        $(
            #[cfg(not(target_family = "wasm"))]
            #[derive(Clone, Copy)]
            struct $family;

            #[cfg(not(target_family = "wasm"))]
            impl Family for $family {
                types_of_chess!();

                #[inline(always)]
                fn params(_: &Rules) -> &'static RuleParams {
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
                    _ if self.is_orthodox() => work.run::<Orthodox>(&self.cast()),
                    _ if params.is_fairy && params.size.squares().is_subset(Bitboard::CHESS_BOARD) => {
                        work.run::<Fairy<u64>>(&self.cast())
                    }
                    _ if params.is_fairy => work.run::<Fairy>(&self.cast()),
                    $(
                        #[cfg(not(target_family = "wasm"))]
                        _ if params == *$family::params(self.rules) => work.run::<$family>(&self.cast()),
                    )*
                    _ => work.run::<Classic>(&self.cast()),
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
        goals: [Bitboard::chess_rank(Rank::Eighth); 2],
        ..RuleParams::CHESS
    };
    Horde = RuleParams {
        double_step_from: [
            Bitboard::chess_rank(Rank::Seventh),
            Bitboard(0xffff),
        ],
        needs_royal: [true, false],
        ..RuleParams::CHESS
    };
    Antichess = RuleParams {
        royal_roles: KindSet::NONE,
        check: Check::Off,
        needs_royal: [false; 2],
        promotions: [RuleParams::CHESS.promotions[0].with(Kind::of_chess(Role::King)); 2],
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
