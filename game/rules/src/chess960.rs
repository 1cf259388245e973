//! Chess960: its arrays, and FENs that are Chess960 without saying so.

use shakmaty::Color;

use crate::{Bitboard, Square};

use crate::fairy::extras::Flag;
use crate::fen::Fields;
use crate::spec::Base;
use crate::{FenError, Position, Rules};

/// A side with this many pieces on the wrong squares of its first rank did not start from the usual array.
const MISPLACED_IN_AN_ARRAY: usize = 3;

impl Rules {
    /// Whether it castles as Chess960 does.
    pub fn is_chess960(&self) -> bool {
        matches!(self.parsed.base, Base::Chess960(_)) || self.params.extras.has(Flag::FreeCastling)
    }

    /// The same presets on Chess960 array `number` (modulo 960), if the layout is the standard one or an array.
    pub fn on_chess960_array(&self, number: usize) -> Option<&'static Self> {
        let is_standard = matches!(self.parsed.base, Base::Named(layout) if layout.name == "standard");
        let mut spec = self.parsed.clone();
        spec.base = Base::Chess960(number % 960);
        (is_standard || matches!(self.parsed.base, Base::Chess960(_))).then(|| Self::compile(&spec, None).ok())?
    }

    /// The same presets with the castling of Chess960, and no particular array.
    pub fn with_chess960_castling(&self) -> Option<&'static Self> {
        self.on_chess960_array(Base::USUAL_ARRAY)
    }

    /// Whether this is Chess960 with neither an array nor a start of its own, so that each game should draw an array.
    pub fn leaves_array_open(&self) -> bool {
        self.is_chess960() && self.with_chess960_castling().is_some_and(|open| std::ptr::eq(open, self))
    }

    /// As [`Rules::position`], but a FEN whose castling rights make sense only in Chess960 gives a position of that
    /// game, with the same presets.
    pub fn position_or_chess960(&'static self, fen: &str) -> Result<Position, FenError> {
        let as_chess960 = || self.with_chess960_castling().filter(|_| !self.is_chess960());
        match self.position(fen) {
            Err(error @ FenError::NotInForce { needs: "chess960", .. }) => as_chess960().ok_or(error)?.position(fen),
            Ok(position) => {
                let rights = Fields::split(fen)?.castling.trim_start_matches('-').len();
                let has_all_rights = |position: &Position| position.castling_rooks.count() == rights;
                if has_all_rights(&position) {
                    return Ok(position);
                }
                let other = as_chess960().and_then(|rules| rules.position(fen).ok());
                Ok(other.filter(|other| has_all_rights(other) && other.fits_an_array()).unwrap_or(position))
            }
            error => error,
        }
    }
}

impl Position {
    /// Whether the castling rights look like real Chess960. Board editors often leave a stale `KQkq` after a rook has
    /// moved, so the rights must mirror the other side's, or else the back ranks must be clearly shuffled, as in Double
    /// Chess960.
    fn fits_an_array(&self) -> bool {
        let rooks = |color: Color| self.castling_rooks & self.side(color);
        let [black, white] = self.castlers;
        let (white_rooks, black_rooks) = (rooks(Color::White), self.rules.size().mirror(rooks(Color::Black)));
        let wings = |rooks: Bitboard| rooks.into_iter().map(|rook| rook > white).collect::<Vec<_>>();
        let shares_a_wing = wings(white_rooks).iter().any(|wing| wings(black_rooks).contains(wing));
        let rooks_mirror = !shares_a_wing || white_rooks.is_subset(black_rooks) || black_rooks.is_subset(white_rooks);
        let is_mirrored =
            white_rooks.is_empty() || black_rooks.is_empty() || white.file() == black.file() && rooks_mirror;

        let usual = Rules::chess().start();
        let is_misplaced = |square: &Square| self.role_at(*square) != usual.role_at(*square);
        let misplaced = |color: Color| {
            (self.side(color) & self.rules.size().last_rank(!color)).into_iter().filter(is_misplaced).count()
        };
        is_mirrored || misplaced(Color::White) + misplaced(Color::Black) > MISPLACED_IN_AN_ARRAY
    }
}
