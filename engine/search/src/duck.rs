//! Placing the duck. A move has about thirty placements, but a reply that refutes one of them refutes all that are
//! not in its way. So the search tries one, and then only those that block every refutation so far.

use bytemuck::Zeroable;
use flenn_rules::{Family, Move, MoveGenerator, Position, Set, Square};

use crate::history::{PIECE_TO_COUNT, PieceTo};
use crate::move_info::MoveInfo;
use crate::score::{INFINITE, is_loss};
use crate::worker::Worker;

const SLOTS: usize = 1 << 16;

/// Where the duck did best, as one more than its square. The hash table has no room for that.
#[derive(Zeroable)]
pub(crate) struct DuckMemory {
    by_position: [u8; SLOTS],
    by_move: [u8; PIECE_TO_COUNT],
}

fn slot<F: Family>(position: &Position<F>, mv: Move) -> usize {
    (position.hash() as usize ^ usize::from(mv.to_bits() as u16)) % SLOTS
}

fn square(stored: u8) -> Option<Square> {
    Square::ALL.get(usize::from(stored).wrapping_sub(1)).copied()
}

/// The part of a move that the move ordering knows.
#[inline(always)]
pub(crate) fn without_duck<F: Family>(position: &Position<F>, mv: Move) -> Move {
    if position.has_duck() { mv.without_wall() } else { mv }
}

/// The placements of one move.
pub(crate) struct Placements<F: Family> {
    mv: Move,
    /// Those that have been neither tried nor refuted.
    open: Set<F>,
    best_score: i32,
    next: Option<Square>,
    /// Whether the last one handed out was not the first.
    pub is_retry: bool,
}

impl<F: Family> Placements<F> {
    pub const NONE: Self =
        Self { mv: Move::NULL, open: Set::<F>::EMPTY, best_score: -INFINITE, next: None, is_retry: false };

    /// Completes `mv` with its likeliest placement. `None` if the duck has nowhere to go.
    #[inline(never)]
    pub fn first(&mut self, memory: &DuckMemory, position: &Position<F>, mv: Move) -> Option<Move> {
        let open = position.duck_squares_after(mv);
        let by_move = memory.by_move[PieceTo::of(MoveInfo::of(position, mv)).index()];
        // On the square that was left, the duck keeps every line as it was.
        let guesses = [square(memory.by_position[slot(position, mv)]), square(by_move), Some(mv.from())];
        let duck = guesses.into_iter().flatten().find(|&guess| open.contains(guess)).or(open.first())?;
        *self = Self { mv, open: open.without(duck), ..Self::NONE };
        Some(mv.with_wall(duck))
    }

    /// The same move with another placement, if one was asked for.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Move> {
        let duck = self.next.take()?;
        (self.open, self.is_retry) = (self.open.without(duck), true);
        Some(self.mv.with_wall(duck))
    }

    pub fn has_next(&self) -> bool {
        self.next.is_some()
    }

    /// Asks for another placement, in place of one that may not be searched.
    pub fn pass_over(&mut self) {
        self.next = self.open.first();
    }

    /// Learns from the `score` of `mv` at `ply`, and asks for a placement that would hinder the best reply.
    #[inline(never)]
    pub fn learn(&mut self, worker: &mut Worker, position: &Position<F>, ply: usize, mv: Move, score: i32) {
        let memory = &mut *worker.data.ducks;
        if score > self.best_score {
            let stored = mv.wall().map_or(0, |duck| duck as u8 + 1);
            (self.best_score, memory.by_position[slot(position, mv)]) = (score, stored);
            if self.is_retry {
                memory.by_move[PieceTo::of(MoveInfo::of(position, mv)).index()] = stored;
            }
        }
        let mut child = *position;
        child.make(mv);
        let stored = || worker.tt.probe(child.hash(), ply + 1)?.mv;
        let reply = child.sudden_win().or_else(|| MoveGenerator::without_ducks(&child).with_low_bits(stored()?));
        match reply.filter(|_| child.turn() != position.turn()) {
            Some(reply) => {
                // The opponent cannot put the duck where it already stands.
                let wanted: Set<F> = square(memory.by_position[slot(&child, reply)]).into_iter().collect();
                let blocks = child.squares_that_block(reply);
                self.open &= blocks | wanted;
                self.next = (self.open & blocks).first().or(self.open.first());
            }
            // A loss is proven only if every placement loses.
            None if is_loss(self.best_score) => self.pass_over(),
            None => (),
        }
    }
}
