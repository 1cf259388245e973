//! Where generated moves go. They arrive as sets, so that counting them costs no more than a population count.

use std::marker::PhantomData;

use shakmaty::{Bitboard, Square};

use crate::families::Family;
use crate::{Move, MoveKind, Position};

pub(crate) trait Sink {
    /// Takes the move that `to_move` makes of each target.
    fn take(&mut self, targets: Bitboard, to_move: impl Fn(Square) -> Move);

    #[inline(always)]
    fn take_from(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        self.take(targets, |to| Move::new(from, to, kind));
    }
}

pub(crate) struct Count(pub u64);

impl Sink for Count {
    #[inline(always)]
    fn take(&mut self, targets: Bitboard, _: impl Fn(Square) -> Move) {
        self.0 += targets.count() as u64;
    }
}

pub(crate) struct Each<V>(pub V);

impl<V: FnMut(Move)> Sink for Each<V> {
    #[inline(always)]
    fn take(&mut self, targets: Bitboard, to_move: impl Fn(Square) -> Move) {
        for to in targets {
            (self.0)(to_move(to));
        }
    }
}

/// Passes on the moves that survive a trial.
pub(crate) struct OnTrial<'a, F, S> {
    position: &'a Position,
    sink: &'a mut S,
    family: PhantomData<F>,
}

impl<'a, F, S> OnTrial<'a, F, S> {
    #[inline(always)]
    pub fn new(position: &'a Position, sink: &'a mut S) -> Self {
        Self { position, sink, family: PhantomData }
    }
}

impl<F: Family, S: Sink> Sink for OnTrial<'_, F, S> {
    #[inline]
    fn take(&mut self, targets: Bitboard, to_move: impl Fn(Square) -> Move) {
        let sound = targets.into_iter().filter(|&to| self.position.is_sound::<F>(to_move(to))).collect();
        self.sink.take(sound, to_move);
    }
}
