//! Where generated moves go. They arrive as sets, so that counting them costs no more than a population count.

use crate::{Bitboard, Square};

use crate::families::Family;
use crate::{Move, MoveKind, MoveSet, Position, Word};

pub(crate) trait Sink {
    /// Takes the move that `to_move` makes of each target.
    fn take<W: Word>(&mut self, targets: Bitboard<W>, to_move: impl Fn(Square) -> Move);

    #[inline(always)]
    fn take_from<W: Word>(&mut self, from: Square, targets: Bitboard<W>, kind: MoveKind) {
        self.take_set(MoveSet::from_one_square(from.fit::<W>(), targets.fit(), kind));
        if let high @ 1.. = (targets.0.wide() >> 64) as u64 {
            self.take_set(MoveSet::from_one_square(from, Bitboard(high), kind).raised());
        }
    }

    #[inline(always)]
    fn take_set(&mut self, set: MoveSet) {
        self.take(set.targets, |to| set.move_to(to));
    }
}

pub(crate) struct Count(pub u64);

impl Sink for Count {
    #[inline(always)]
    fn take<W: Word>(&mut self, targets: Bitboard<W>, _: impl Fn(Square) -> Move) {
        self.0 += targets.count() as u64;
    }
}

pub(crate) struct Each<V>(pub V);

impl<V: FnMut(Move)> Sink for Each<V> {
    #[inline(always)]
    fn take<W: Word>(&mut self, targets: Bitboard<W>, to_move: impl Fn(Square) -> Move) {
        for to in targets {
            (self.0)(to_move(to));
        }
    }
}

/// A set that it visits may be empty.
pub(crate) struct EachSet<V>(pub V);

impl<V: FnMut(MoveSet)> Sink for EachSet<V> {
    #[inline(always)]
    fn take<W: Word>(&mut self, targets: Bitboard<W>, to_move: impl Fn(Square) -> Move) {
        for to in targets {
            (self.0)(MoveSet::of_one(to_move(to)));
        }
    }

    #[inline(always)]
    fn take_set(&mut self, set: MoveSet) {
        (self.0)(set);
    }
}

/// Passes on only the legal moves, which it finds by making each one.
pub(crate) struct LegalOnly<'a, F: Family, S> {
    position: &'a Position<F>,
    sink: &'a mut S,
}

impl<'a, F: Family, S> LegalOnly<'a, F, S> {
    #[inline(always)]
    pub fn new(position: &'a Position<F>, sink: &'a mut S) -> Self {
        Self { position, sink }
    }
}

impl<F: Family, S> LegalOnly<'_, F, S> {
    #[inline]
    fn legal_targets<W: Word>(&self, targets: Bitboard<W>, to_move: impl Fn(Square) -> Move) -> Bitboard<W> {
        targets.into_iter().filter(|&to| self.position.is_legal_once_made(to_move(to))).collect()
    }
}

impl<F: Family, S: Sink> Sink for LegalOnly<'_, F, S> {
    #[inline]
    fn take<W: Word>(&mut self, targets: Bitboard<W>, to_move: impl Fn(Square) -> Move) {
        self.sink.take(self.legal_targets(targets, &to_move), to_move);
    }

    #[inline]
    fn take_set(&mut self, mut set: MoveSet) {
        set.targets = self.legal_targets(set.targets, |to| set.move_to(to));
        self.sink.take_set(set);
    }
}
