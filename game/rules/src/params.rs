//! The rule parameters that a spec compiles into: piece moves, royals, the move filter, the turn and the ways to win.

use shakmaty::{Color, Role};

use crate::fairy::extras::{Extras, Flag};
use crate::piece::KindSet;
use crate::{Bitboard, Kind, Rank, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PawnStyle {
    Orthodox,
    Berolina,
    BerolinaSideways,
}

impl PawnStyle {
    pub fn is_orthodox(self) -> bool {
        self == Self::Orthodox
    }
}

/// The steps, never captures, that a pawn has besides those of its style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ExtraSteps {
    pub backward: bool,
    pub sideways: bool,
    pub diagonal: bool,
}

/// The edges off which a diagonal ray reflects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bounce {
    Never,
    OffFiles,
    OffAllEdges,
}

/// What a capture does to its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capture {
    Removes,
    HurtsFirst,
    Explodes,
    Pockets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Off,
    EachSafe,
    OneSafe,
    /// A royal must be safe only while it is its side's last.
    LastSafe,
    /// Only the royal on the lowest file must be safe. Ties go to the lowest rank, which Black may count from its side.
    LeftmostSafe {
        symmetric: bool,
    },
}

impl Check {
    #[inline(always)]
    pub fn is_leftmost(self) -> bool {
        matches!(self, Self::LeftmostSafe { .. })
    }
}

/// What an event means for the side that brings it about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consequence {
    Wins,
    Draws,
    Loses,
}

impl Consequence {
    pub fn winner(self, cause: Color) -> Option<Color> {
        (self != Self::Draws).then_some(cause ^ (self == Self::Loses))
    }
}

/// The result for a side that has no move and is not in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stalemate {
    Draws,
    Loses,
    Wins,
    FewerPiecesWin,
}

/// The compiled rules. Arrays of two are indexed by `Color as usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleParams {
    pub(crate) size: Size,
    /// Whether the game has another board, other pieces or any of the `extras`.
    pub(crate) is_fairy: bool,
    pub(crate) extras: Extras,
    // 1. Piece moves
    pub(crate) pawns: [PawnStyle; 2],
    pub(crate) extra_steps: [ExtraSteps; 2],
    pub(crate) double_step_from: [Bitboard; 2],
    /// The skipped squares on which a side may capture.
    pub(crate) en_passant_on: [Bitboard; 2],
    pub(crate) bounce: [Bounce; 2],
    pub(crate) wraps: bool,
    /// Outside fairy games it includes the last rank.
    pub(crate) promotion_on: [Bitboard; 2],
    pub(crate) promotions: [KindSet; 2],
    pub(crate) capture: Capture,
    pub(crate) castling: bool,
    /// Whether the game has pockets even if captures do not fill them.
    pub(crate) starts_with_pockets: bool,
    pub(crate) drop_on: [Bitboard; 2],
    pub(crate) first_rank_drops: bool,
    pub(crate) pockets_demote: bool,
    // 2. Royals
    pub(crate) royal_roles: KindSet,
    pub(crate) check: Check,
    pub(crate) transfers: bool,
    pub(crate) royals_heal: bool,
    // 3. Move filter
    pub(crate) compulsory_captures: bool,
    pub(crate) checks_forbidden: bool,
    // 4. Turn
    pub(crate) moves_twice: [bool; 2],
    // Ways to win
    pub(crate) checkmate: Consequence,
    pub(crate) stalemate: Stalemate,
    pub(crate) repetition: Consequence,
    pub(crate) needs_royal: [bool; 2],
    /// A side is extinct with no more than `extinct_at` pieces of one of these roles,
    pub(crate) vital_roles: [KindSet; 2],
    pub(crate) extinct_at: u8,
    /// or with no more than this many pieces in all.
    pub(crate) bare_at: Option<u8>,
    pub(crate) extinction_wins: bool,
    /// Whether extinction, the mover's first, comes before every other way to end.
    pub(crate) extinction_first: bool,
    pub(crate) promotion_wins: bool,
    pub(crate) goals: [Bitboard; 2],
    /// The roles that win on a goal square. With none, the royals do.
    pub(crate) goal_roles: [KindSet; 2],
    pub(crate) race: bool,
    pub(crate) checks_to_win: u8,
}

/// One side's value of a rule. Unlike indexing, this compiles to a constant in a family where both sides have the same.
#[inline(always)]
pub(crate) fn of_side<T: Copy>([black, white]: [T; 2], color: Color) -> T {
    if color.is_white() { white } else { black }
}

impl RuleParams {
    pub(crate) const CHESS: Self = Self {
        size: Size::CHESS,
        is_fairy: false,
        extras: Extras::NONE,
        pawns: [PawnStyle::Orthodox; 2],
        extra_steps: [ExtraSteps { backward: false, sideways: false, diagonal: false }; 2],
        double_step_from: [Bitboard::chess_rank(Rank::Seventh), Bitboard::chess_rank(Rank::Second)],
        en_passant_on: [Bitboard::chess_rank(Rank::Third), Bitboard::chess_rank(Rank::Sixth)],
        bounce: [Bounce::Never; 2],
        wraps: false,
        promotion_on: [Bitboard::chess_rank(Rank::First), Bitboard::chess_rank(Rank::Eighth)],
        promotions: [KindSet::of(&[Role::Knight, Role::Bishop, Role::Rook, Role::Queen]); 2],
        capture: Capture::Removes,
        castling: true,
        starts_with_pockets: false,
        drop_on: [Bitboard::CHESS_BOARD; 2],
        first_rank_drops: false,
        pockets_demote: true,
        royal_roles: KindSet::of(&[Role::King]),
        check: Check::EachSafe,
        transfers: false,
        royals_heal: false,
        compulsory_captures: false,
        checks_forbidden: false,
        moves_twice: [false; 2],
        checkmate: Consequence::Wins,
        stalemate: Stalemate::Draws,
        repetition: Consequence::Draws,
        needs_royal: [true; 2],
        vital_roles: [KindSet::NONE; 2],
        extinct_at: 0,
        bare_at: Some(0),
        extinction_wins: false,
        extinction_first: false,
        promotion_wins: false,
        goals: [Bitboard::EMPTY; 2],
        goal_roles: [KindSet::NONE; 2],
        race: false,
        checks_to_win: 0,
    };

    /// The rules of chess, as far as they fit another board.
    pub(crate) fn on_board(size: Size) -> Self {
        let [long, short] =
            [2, size.files().len().saturating_sub(2)].map(|file| size.files()[file.min(size.files().len() - 1)]);
        let mut params = Self {
            size,
            double_step_from: [Color::Black, Color::White].map(|color| size.rank(color, Rank::Second)),
            en_passant_on: [size.squares(); 2],
            promotion_on: [Color::Black, Color::White].map(|color| size.last_rank(color)),
            drop_on: [size.squares(); 2],
            ..Self::CHESS
        };
        params.extras.castling.files = [long, short];
        if size == Size::CHESS { Self::CHESS } else { params }
    }

    pub(crate) fn abolish_royals(&mut self) {
        self.royal_roles = KindSet::NONE;
        self.check = Check::Off;
    }

    pub(crate) fn allow_promotion_to_king(&mut self) {
        self.promotions = self.promotions.map(|roles| roles.with(Role::King.into()));
    }

    /// Gives one value to settings that make no difference, so that the same rules compare equal however they are spelled.
    pub(crate) fn normalise(&mut self) {
        for color in Color::ALL {
            let side = color as usize;
            if self.royal_roles.is_empty() && self.goal_roles[side].is_empty() && self.goals[side].any() {
                self.goal_roles[side] = KindSet::of(&[Role::King]);
            }
        }
        let only_bareness_ends = self.vital_roles == [KindSet::NONE; 2] && self.bare_at == Some(0);
        self.extinction_first &= !only_bareness_ends || self.has_sudden_wins();
    }

    /// Leaves en passant only the squares that a pawn of chess can skip.
    pub(crate) fn narrow_en_passant(&mut self) {
        for color in Color::ALL {
            let starts = self.double_step_from[!color as usize].0 as u64;
            let ahead = if color.is_black() { starts << 8 } else { starts >> 8 };
            let is_straight = self.pawns[!color as usize].is_orthodox()
                || ahead.to_le_bytes().iter().all(|rank| matches!(rank, 0 | 0xff));
            self.en_passant_on[color as usize] &= if is_straight { Bitboard(ahead.into()) } else { Bitboard::FULL };
        }
    }

    /// The board.
    #[inline(always)]
    pub fn size(&self) -> &Size {
        &self.size
    }

    /// Whether pieces of this kind are royal from the start.
    #[inline(always)]
    pub fn is_royal(&self, kind: impl Into<Kind>) -> bool {
        self.royal_roles.contains(kind)
    }

    /// Whether no move may give check.
    #[inline(always)]
    pub fn checks_are_forbidden(&self) -> bool {
        self.checks_forbidden
    }

    /// Whether a side that can capture must.
    #[inline(always)]
    pub fn captures_are_compulsory(&self) -> bool {
        self.compulsory_captures
    }

    /// Whether the aim is to be rid of one's pieces.
    #[inline(always)]
    pub fn material_is_a_burden(&self) -> bool {
        self.extinction_wins && (self.compulsory_captures || self.vital_roles == [KindSet::NONE; 2])
    }

    /// Whether the side that gives checkmate wins.
    #[inline(always)]
    pub fn checkmate_wins(&self) -> bool {
        self.checkmate == Consequence::Wins
    }

    /// Whether the third occurrence of a position is a draw.
    #[inline(always)]
    pub fn repetition_draws(&self) -> bool {
        self.repetition == Consequence::Draws
    }

    /// How many checks win, in games that count them.
    pub fn checks_to_win(&self) -> Option<u8> {
        (self.checks_to_win > 0).then_some(self.checks_to_win)
    }

    /// Whether being out of moves decides the game even without check.
    #[inline(always)]
    pub fn stalemate_decides(&self) -> bool {
        self.stalemate != Stalemate::Draws
    }

    /// How many half-moves make a turn of `color`.
    #[inline(always)]
    pub fn half_moves_per_turn(&self, color: Color) -> usize {
        1 + usize::from(of_side(self.moves_twice, color))
    }

    /// Whether every half-move passes the turn.
    #[inline(always)]
    pub fn sides_alternate(&self) -> bool {
        self.moves_twice == [false; 2]
    }

    /// Whether there are pockets to drop from. A position may then repeat across a capture.
    #[inline(always)]
    pub fn has_drops(&self) -> bool {
        self.fills_pockets() | self.starts_with_pockets
    }

    #[inline(always)]
    pub(crate) fn fills_pockets(&self) -> bool {
        (self.capture == Capture::Pockets) | self.extras.has(Flag::FillsPockets)
    }

    /// Whether a promoted piece returns to a pocket as a pawn, and so must be marked.
    #[inline(always)]
    pub fn marks_promotions(&self) -> bool {
        self.fills_pockets() & self.pockets_demote
    }

    /// Whether a capture blows up the pieces around it.
    #[inline(always)]
    pub fn captures_explode(&self) -> bool {
        self.capture == Capture::Explodes
    }

    /// Whether a piece must be hit once before it can be taken.
    #[inline(always)]
    pub fn has_hit_points(&self) -> bool {
        self.capture == Capture::HurtsFirst
    }

    /// Whether a side may pass royalty on to another of its pieces.
    #[inline(always)]
    pub fn transfers_royalty(&self) -> bool {
        self.transfers
    }

    /// Whether a position has state that chess lacks: pockets, hit points, checks given, transfers or half a turn.
    #[doc(hidden)]
    #[inline(always)]
    pub fn keeps_state(&self) -> bool {
        self.has_drops()
            | self.has_hit_points()
            | (self.checks_to_win > 0)
            | self.transfers
            | !self.sides_alternate()
            | self.is_fairy
    }

    /// Whether a single move can win by a rule other than mate.
    #[inline(always)]
    pub fn has_sudden_wins(&self) -> bool {
        self.captures_explode()
            | (self.check == Check::Off) & !self.royal_roles.is_empty()
            | (self.vital_roles != [KindSet::NONE; 2]) & !self.extinction_wins
            | self.promotion_wins
            | (self.goals[0] | self.goals[1]).any()
            | (self.checks_to_win > 0)
    }

    /// Whether both kings race to the eighth rank.
    #[inline(always)]
    pub fn is_race(&self) -> bool {
        self.race && self.goals[0] == self.goals[1]
    }
}
