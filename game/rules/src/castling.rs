//! Castling, from any Chess960 array.

use crate::{Bitboard, File, Square};

use crate::families::{Family, Set};
use crate::sink::Sink;
use crate::{Move, MoveKind, Position, Word};

/// `set` with each listed piece moved from its first square to its second, all at once.
#[inline(always)]
pub(crate) fn carried<W: Word, const N: usize>(set: Bitboard<W>, journeys: [(Square, Square); N]) -> Bitboard<W> {
    let left = journeys.iter().fold(set, |left, &(from, _)| left.without(from));
    journeys.iter().fold(left, |all, &(from, to)| if set.contains(from) { all.with(to) } else { all })
}

impl<F: Family> Position<F> {
    /// Where the castling piece and its rook end up.
    #[inline(always)]
    pub fn castling_targets(&self, castler: Square, rook: Square) -> (Square, Square) {
        let file = self.params().extras().castling.files[usize::from(rook > castler)];
        let beside =
            if rook > castler { (file as u32).saturating_sub(1) } else { (file as u32 + 1).min(File::L as u32) };
        (Square::from_coords(file, castler.rank()), Square::from_coords(File::new(beside), castler.rank()))
    }

    #[inline(always)]
    pub(crate) fn castlings(&self, movers: Set<F>, to: Set<F>, sink: &mut impl Sink) {
        let castler = self.castlers[self.turn as usize];
        if self.in_check() || !movers.contains(castler) {
            return;
        }
        for rook in self.castling_rooks & self.side(self.turn) & to {
            let (castler_to, rook_to) = self.castling_targets(castler, rook);
            let paths = self.params().between(castler, castler_to) | self.params().between(rook, rook_to);
            let blockers = (!self.vacant()).without(castler).without(rook);
            if !paths.with(castler_to).with(rook_to).intersects(blockers) && self.castles_safely(castler, rook) {
                sink.take_from::<F::Word>(castler, rook.into(), MoveKind::Castle);
            }
        }
    }

    #[inline(never)]
    fn castles_safely(&self, castler: Square, rook: Square) -> bool {
        let (castler_to, rook_to) = self.castling_targets(castler, rook);
        let (royals, occupied) = (self.checkable_royals(self.turn), self.occupied());
        if self.params().check.is_leftmost() {
            // The castling king may not be the royal one, but it keeps off attacked squares all the same.
            let is_attacked = |square| self.attackers(square, !self.turn, occupied.without(castler)).any();
            return !self.params().between(castler, castler_to).with(castler).into_iter().any(is_attacked)
                && self.is_legal_once_made(Move::new(castler, rook, MoveKind::Castle));
        }
        let crosses_safely = |square: Square| {
            let journey = [(castler, square)];
            self.checkers_if(self.turn, carried(royals, journey), carried(occupied, journey)).is_empty()
        };
        let journeys = [(castler, castler_to), (rook, rook_to)];
        self.params().between(castler, castler_to).into_iter().all(crosses_safely)
            && self.checkers_if(self.turn, carried(royals, journeys), carried(occupied, journeys)).is_empty()
            && (!self.params().checks_forbidden || self.is_legal_once_made(Move::new(castler, rook, MoveKind::Castle)))
    }

    /// Ends the rights that depend on a piece standing on one of `squares`.
    #[inline(always)]
    pub(crate) fn forfeit_castling(&mut self, squares: Set<F>) {
        if self.castling_rooks.is_empty() {
            return;
        }
        self.castling_rooks &= !squares;
        for castler in self.castlers {
            if squares.contains(castler) {
                self.castling_rooks &= !Set::<F>::from(castler.rank());
            }
        }
    }
}
