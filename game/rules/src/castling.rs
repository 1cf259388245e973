//! Castling, from any Chess960 array.

use shakmaty::{Bitboard, File, Square, attacks};

use crate::families::Family;
use crate::sink::Sink;
use crate::{Move, MoveKind, Position};

/// Where the castling piece and its rook end up.
#[inline(always)]
pub(crate) fn destinations(castler: Square, rook: Square) -> (Square, Square) {
    let (castler_file, rook_file) = if rook > castler { (File::G, File::F) } else { (File::C, File::D) };
    (Square::from_coords(castler_file, castler.rank()), Square::from_coords(rook_file, castler.rank()))
}

/// `set` with each listed piece moved from its first square to its second, all at once.
#[inline(always)]
pub(crate) fn carried<const N: usize>(set: Bitboard, journeys: [(Square, Square); N]) -> Bitboard {
    let left = journeys.iter().fold(set, |left, &(from, _)| left.without(from));
    journeys.iter().fold(left, |all, &(from, to)| if set.contains(from) { all.with(to) } else { all })
}

impl Position {
    #[inline(always)]
    pub(crate) fn castlings<F: Family>(&self, movers: Bitboard, to: Bitboard, sink: &mut impl Sink) {
        let castler = self.castlers[self.turn as usize];
        if self.in_check() || !movers.contains(castler) {
            return;
        }
        for rook in self.castling_rooks & self.side(self.turn) & to {
            let (castler_to, rook_to) = destinations(castler, rook);
            let paths = attacks::between(castler, castler_to) | attacks::between(rook, rook_to);
            let blockers = self.occupied().without(castler).without(rook);
            if !paths.with(castler_to).with(rook_to).intersects(blockers) && self.castles_safely::<F>(castler, rook) {
                sink.take_from(castler, rook.into(), MoveKind::Castle);
            }
        }
    }

    #[inline(never)]
    fn castles_safely<F: Family>(&self, castler: Square, rook: Square) -> bool {
        let (castler_to, rook_to) = destinations(castler, rook);
        let (royals, occupied) = (self.checkable_royals::<F>(self.turn), self.occupied());
        if F::params(self).check.is_leftmost() {
            // The castling king may not be the royal one, but it keeps off attacked squares all the same.
            let is_attacked = |square| self.attackers::<F>(square, !self.turn, occupied.without(castler)).any();
            return !attacks::between(castler, castler_to).with(castler).into_iter().any(is_attacked)
                && self.is_legal_once_made::<F>(Move::new(castler, rook, MoveKind::Castle));
        }
        let crosses_safely = |square: Square| {
            let journey = [(castler, square)];
            self.checkers_if::<F>(self.turn, carried(royals, journey), carried(occupied, journey)).is_empty()
        };
        let journeys = [(castler, castler_to), (rook, rook_to)];
        attacks::between(castler, castler_to).into_iter().all(crosses_safely)
            && self.checkers_if::<F>(self.turn, carried(royals, journeys), carried(occupied, journeys)).is_empty()
            && (!F::params(self).checks_forbidden
                || self.is_legal_once_made::<F>(Move::new(castler, rook, MoveKind::Castle)))
    }

    /// Ends the rights that depend on a piece standing on one of `squares`.
    #[inline(always)]
    pub(crate) fn forfeit_castling(&mut self, squares: Bitboard) {
        if self.castling_rooks.is_empty() {
            return;
        }
        self.castling_rooks &= !squares;
        for castler in self.castlers {
            if squares.contains(castler) {
                self.castling_rooks &= !Bitboard::from_rank(castler.rank());
            }
        }
    }
}
