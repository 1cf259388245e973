//! The rule parameters that a spec compiles into: piece moves, royals, the move filter, the turn and the ways to win.

use shakmaty::{Bitboard, Color, Rank, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoleSet(u8);

impl RoleSet {
    pub const NONE: Self = Self(0);

    pub const fn of(roles: &[Role]) -> Self {
        match roles {
            [] => Self::NONE,
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    pub const fn with(self, role: Role) -> Self {
        Self(self.0 | 1 << role as u8)
    }

    pub const fn contains(self, role: Role) -> bool {
        self.0 & 1 << role as u8 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Role> {
        Role::ALL.into_iter().filter(move |&role| self.contains(role))
    }
}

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
    // 1. Piece moves
    pub(crate) pawns: [PawnStyle; 2],
    pub(crate) double_step_from: [Bitboard; 2],
    pub(crate) bounce: [Bounce; 2],
    pub(crate) wraps: bool,
    pub(crate) promotions: RoleSet,
    pub(crate) capture: Capture,
    pub(crate) castling: bool,
    // 2. Royals
    pub(crate) royal_roles: RoleSet,
    pub(crate) check: Check,
    pub(crate) transfers: bool,
    pub(crate) royals_heal: bool,
    // 3. Move filter
    pub(crate) compulsory_captures: bool,
    pub(crate) checks_forbidden: bool,
    // 4. Turn
    pub(crate) moves_twice: [bool; 2],
    // Ways to win
    pub(crate) stalemate: Stalemate,
    pub(crate) losing_everything_wins: bool,
    pub(crate) needs_royal: [bool; 2],
    pub(crate) vital_roles: [RoleSet; 2],
    pub(crate) promotion_wins: bool,
    pub(crate) hill: Bitboard,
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
        pawns: [PawnStyle::Orthodox; 2],
        double_step_from: [Bitboard::from_rank(Rank::Seventh), Bitboard::from_rank(Rank::Second)],
        bounce: [Bounce::Never; 2],
        wraps: false,
        promotions: RoleSet::of(&[Role::Knight, Role::Bishop, Role::Rook, Role::Queen]),
        capture: Capture::Removes,
        castling: true,
        royal_roles: RoleSet::of(&[Role::King]),
        check: Check::EachSafe,
        transfers: false,
        royals_heal: false,
        compulsory_captures: false,
        checks_forbidden: false,
        moves_twice: [false; 2],
        stalemate: Stalemate::Draws,
        losing_everything_wins: false,
        needs_royal: [true; 2],
        vital_roles: [RoleSet::NONE; 2],
        promotion_wins: false,
        hill: Bitboard::EMPTY,
        race: false,
        checks_to_win: 0,
    };

    pub(crate) fn abolish_royals(&mut self) {
        self.royal_roles = RoleSet::NONE;
        self.check = Check::Off;
    }

    /// Whether pieces of this role are royal from the start.
    #[inline(always)]
    pub fn is_royal_role(&self, role: Role) -> bool {
        self.royal_roles.contains(role)
    }

    /// Whether a side that can capture must.
    #[inline(always)]
    pub fn captures_are_compulsory(&self) -> bool {
        self.compulsory_captures
    }

    /// Whether the aim is to be rid of one's pieces.
    #[inline(always)]
    pub fn material_is_a_burden(&self) -> bool {
        self.losing_everything_wins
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

    /// Whether captured pieces can return, so that a position can repeat across a capture.
    #[inline(always)]
    pub fn has_drops(&self) -> bool {
        self.capture == Capture::Pockets
    }

    /// Whether a capture blows up the pieces around it.
    #[inline(always)]
    pub fn captures_explode(&self) -> bool {
        self.capture == Capture::Explodes
    }

    /// Whether a position has state that chess lacks: pockets, hit points, checks given, transfers or half a turn.
    #[doc(hidden)]
    #[inline(always)]
    pub fn keeps_state(&self) -> bool {
        matches!(self.capture, Capture::Pockets | Capture::HurtsFirst)
            | (self.checks_to_win > 0)
            | self.transfers
            | !self.sides_alternate()
    }

    /// Whether a single move can win by a rule other than mate.
    #[inline(always)]
    pub fn has_sudden_wins(&self) -> bool {
        self.captures_explode()
            | (self.check == Check::Off) & !self.royal_roles.is_empty()
            | (self.vital_roles != [RoleSet::NONE; 2])
            | self.promotion_wins
            | self.hill.any()
            | self.race
            | (self.checks_to_win > 0)
    }

    /// The squares on which a royal wins the game; empty in most games.
    #[inline(always)]
    pub fn goal_squares(&self) -> Bitboard {
        if self.race { Bitboard::from_rank(Rank::Eighth) } else { self.hill }
    }
}
