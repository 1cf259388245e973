//! The rule parameters that only fairy games have. Code for the other games sees them as constants.

use shakmaty::{Color, Role};

use crate::piece::KindSet;
use crate::{File, Rank};

/// The rules that are either in force or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    OptionalPawnPromotion,
    CompulsoryFlips,
    FlipsOnCapture,
    FlipsBack,
    SittuyinPromotion,
    CompulsoryDrops,
    NoDropChecks,
    DropsFlipped,
    ZoneDrops,
    OppositeBishops,
    RooksOnFirstRank,
    DropsCastle,
    PawnDropMateLoses,
    NoDeadPieces,
    FreeCastling,
    Gating,
    Duck,
    Trail,
    FlyingGeneral,
    NoFleeing,
    PerpetualCheckLoses,
    PerpetualChaseLoses,
    BareKingClaim,
    GoalMustBeSafe,
    GoalAllowsReply,
    GoalMayBeBlocked,
    Marseillais,
    Progressive,
    CaptorsStay,
    /// Captures fill the pockets, besides what else they do.
    FillsPockets,
    PawnsExplode,
    OppositeCastling,
    ExtinctionNeedsSurvivor,
}

/// Whose counting rules limit an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Makruk,
    Asean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Castling {
    /// Where the castling piece lands: on the side of the a-file, and on the other.
    pub files: [File; 2],
    pub rank: Rank,
    pub castlers: KindSet,
    pub rooks: KindSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extras {
    flags: u64,
    /// By `Color as usize`: the pieces that promote to a choice of others,
    pub pawns: [KindSet; 2],
    /// those that capture en passant,
    pub en_passant_by: [KindSet; 2],
    /// and those that reset the move count.
    pub progress_by: [KindSet; 2],
    pub castling: Castling,
    /// The rank from which a soldier also steps sideways.
    pub river: Rank,
    /// The half-moves without progress that end the game, or zero.
    pub move_limit: u16,
    /// How often a position must stand to end the game, or zero.
    pub repetitions: u8,
    pub repetition_winner: Option<Color>,
    pub draw_winner: Option<Color>,
    pub counting: Option<Counting>,
    /// How many pieces must reach the goal.
    pub goal_count: u8,
}

impl Extras {
    pub const NONE: Self = Self {
        flags: 0,
        pawns: [KindSet::of(&[Role::Pawn]); 2],
        en_passant_by: [KindSet::of(&[Role::Pawn]); 2],
        progress_by: [KindSet::of(&[Role::Pawn]); 2],
        castling: Castling {
            files: [File::C, File::G],
            rank: Rank::First,
            castlers: KindSet::of(&[Role::King]),
            rooks: KindSet::of(&[Role::Rook]),
        },
        river: Rank::First,
        move_limit: 100,
        repetitions: 3,
        repetition_winner: None,
        draw_winner: None,
        counting: None,
        goal_count: 1,
    };

    #[inline(always)]
    pub fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u32 & 1 == 1
    }

    pub fn set(&mut self, flag: Flag) {
        self.flags |= 1 << flag as u32;
    }
}
