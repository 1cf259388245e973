//! Repetitions: those that have happened, and those that the mover could bring about.

use flenn_rules::{Family, Move, MoveGenerator, Position, Stage};

use crate::worker::Worker;

impl Worker<'_> {
    /// One repetition within the search is a draw, since it could be repeated again; the game's past needs two, and so
    /// does a repetition that decides the game. Returns how many half-moves ago the position stood.
    #[inline(always)]
    pub fn repeats<F: Family>(&self, position: &Position<F>, ply: usize) -> Option<usize> {
        position.repetitions_to_end()?;
        let stride = if position.params().sides_alternate() { 2 } else { 1 };
        let (mut back, mut seen_before) = (2 * stride, false);
        while back <= self.stack[ply].repetition_window {
            if self.hashes[self.root_index + ply - back] == position.hash() {
                if back < ply && position.params().repetition_draws() || seen_before {
                    return Some(back);
                }
                seen_before = true;
            }
            back += stride;
        }
        None
    }

    /// Upcoming repetition: the opponent has moved a piece out and back, and the mover can draw by undoing its own move.
    /// Longer cycles are rare, and are left to the search.
    #[inline(always)]
    pub fn can_repeat<F: Family>(&self, position: &Position<F>, ply: usize) -> bool {
        if ply <= 3 || self.stack[ply].repetition_window < 3 {
            return false;
        }
        match [2, 1, 0].map(|back| self.stack[ply - back].quiet_move) {
            [Some(out), Some(own), Some(back)] if undoes(back, out) => self.draws_by_undoing(position, ply, own),
            _ => false,
        }
    }

    #[inline(never)]
    fn draws_by_undoing<F: Family>(&self, position: &Position<F>, ply: usize, own: Move) -> bool {
        let (params, mut undoing) = (position.params(), None);
        if position.repetitions_to_end().is_none() || !params.repetition_draws() || params.is_fairy() {
            return false;
        }
        MoveGenerator::new(position).for_each_set(Stage::Quiet, |set| {
            if set.targets.contains(own.from()) {
                undoing = undoing.or(Some(set.move_to(own.from())).filter(|&mv| undoes(mv, own)));
            }
        });
        let (Some(undoing), mut after) = (undoing, *position) else { return false };
        after.make(undoing);
        after.hash() == self.hashes[self.root_index + ply - 3]
    }
}

#[inline(always)]
fn undoes(mv: Move, earlier: Move) -> bool {
    (mv.from(), mv.to()) == (earlier.to(), earlier.from())
}
