//! The moves of every node of the current line, with their ratings.

use std::ops::{Deref, DerefMut};

use flenn_rules::{MAX_MOVES, Move};

/// A power of two, so that a mask can stand in for a bounds check.
const ROOM: usize = MAX_MOVES.next_power_of_two();
const UNUSED: (Move, i32) = (Move::from_bits(1).expect("it is not zero"), 0);

/// Like a `Vec`, but it makes room once for a whole node instead of once for each move.
#[derive(Default)]
pub(crate) struct MoveStack {
    slots: Vec<(Move, i32)>,
    used: usize,
}

impl MoveStack {
    /// The slots above the moves.
    #[inline(always)]
    pub fn room(&mut self) -> &mut [(Move, i32); ROOM] {
        if self.slots.len() < self.used + ROOM {
            self.grow();
        }
        self.slots[self.used..].first_chunk_mut().expect("the room was just made")
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize(self.used + ROOM + ROOM / 4, UNUSED);
    }

    /// Makes moves of the first `count` slots of the room.
    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.used += count;
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.used = length;
    }
}

impl Deref for MoveStack {
    type Target = [(Move, i32)];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.slots[..self.used]
    }
}

impl DerefMut for MoveStack {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.slots[..self.used]
    }
}
