//! Correction history: the net's error in positions with the same pawns, the same pieces or the same last moves.

use bytemuck::Zeroable;
use flenn_rules::{Color, Family, Position};

use crate::history::{HistoryScore, PIECE_TO_COUNT, PieceTo};
use crate::system::prefetch;
use crate::tunables::{correction_per_centipawn, correction_rate};

const SLOTS: usize = 1 << 14;
const MOST_AT_ONCE: i32 = 4096;

/// The last index of each table is the side to move.
#[derive(Zeroable)]
pub(crate) struct Corrections {
    by_structure: [[[HistoryScore; 2]; SLOTS]; 3],
    by_last_move: [[HistoryScore; 2]; PIECE_TO_COUNT],
    /// By the last two moves.
    by_move_pair: [HistoryScore; SLOTS],
}

#[inline(always)]
fn pair_slot([last, before]: [PieceTo; 2]) -> usize {
    (before.index() * 1237 + last.index()) % SLOTS
}

#[inline(always)]
fn slots<F: Family>(position: &Position<F>) -> [usize; 3] {
    [position.pawn_key(), position.piece_key(Color::White), position.piece_key(Color::Black)]
        .map(|key| key as usize % SLOTS)
}

impl Corrections {
    #[inline(always)]
    pub fn prefetch<F: Family>(&self, position: &Position<F>) {
        self.by_structure.iter().zip(slots(position)).for_each(|(table, slot)| prefetch(&table[slot]));
    }

    /// Centipawns to add.
    #[inline(always)]
    pub fn of<F: Family>(&self, position: &Position<F>, earlier: [PieceTo; 2]) -> i32 {
        let mover = position.turn() as usize;
        let structure: i32 =
            self.by_structure.iter().zip(slots(position)).map(|(table, slot)| table[slot][mover].get()).sum();
        (structure + self.by_last_move[earlier[0].index()][mover].get() + self.by_move_pair[pair_slot(earlier)].get())
            / correction_per_centipawn()
    }

    /// Updates the tables after a search of this depth scored `error` above the corrected evaluation.
    pub fn learn<F: Family>(&mut self, position: &Position<F>, earlier: [PieceTo; 2], error: i32, depth: i32) {
        let (mover, bonus) =
            (position.turn() as usize, (error * depth * correction_rate() / 16).clamp(-MOST_AT_ONCE, MOST_AT_ONCE));
        for (table, slot) in self.by_structure.iter_mut().zip(slots(position)) {
            table[slot][mover].update(bonus);
        }
        self.by_last_move[earlier[0].index()][mover].update(bonus);
        self.by_move_pair[pair_slot(earlier)].update(bonus);
    }
}
