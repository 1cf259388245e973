//! The moves of every node of the current line, with their ratings.

use flenn_rules::Move;

/// A power of two, so that a mask can stand in for a bounds check.
pub(crate) const BATCH_CAPACITY: usize = 1 << 12;
/// Further quiet or noisy moves of a position are not searched. Only a vast pocket gives so many.
pub(crate) const MAX_BATCH: usize = BATCH_CAPACITY - LANES;
/// How many keys are compared in one vector operation.
const LANES: usize = 16;
const PLACE_BITS: u32 = BATCH_CAPACITY.ilog2();
const LAST_PLACE: i32 = BATCH_CAPACITY as i32 - 1;
const UNUSED: Move = Move::from_bits(1).expect("it is not zero");

/// A sort key: the rating, with the move's index in the low bits, so that finding the best move needs no branch. Among
/// equal ratings the earliest move has the greatest key.
#[inline(always)]
fn key(rating: i32, place: usize) -> i32 {
    rating << PLACE_BITS | (LAST_PLACE - place as i32)
}

/// Some moves on the stack, of which the first `taken` have been handed out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Batch {
    start: usize,
    taken: usize,
    count: usize,
}

/// One stack for all plies. Its capacity is checked once for a batch, not once for each move.
#[derive(Default)]
pub(crate) struct MoveStack {
    moves: Vec<Move>,
    keys: Vec<i32>,
    used: usize,
}

/// The free slots at the top of the stack, in which the next batch is written.
pub(crate) struct FreeSlots<'a> {
    moves: &'a mut [Move; BATCH_CAPACITY],
    keys: &'a mut [i32; BATCH_CAPACITY],
    count: usize,
}

impl FreeSlots<'_> {
    #[inline(always)]
    pub fn push(&mut self, mv: Move, rating: i32) {
        let place = self.count % BATCH_CAPACITY;
        (self.moves[place], self.keys[place]) = (mv, key(rating, place));
        self.count += 1;
    }
}

impl MoveStack {
    /// A batch of the moves that `fill` pushes.
    #[inline(always)]
    pub fn add_batch(&mut self, fill: impl FnOnce(&mut FreeSlots)) -> Batch {
        let start = self.used;
        if self.moves.len() < start + BATCH_CAPACITY {
            self.grow();
        }
        let mut slots = self.free_slots_at(start);
        fill(&mut slots);
        let count = slots.count.min(MAX_BATCH);
        slots.keys[count..][..LANES].fill(i32::MIN);
        self.used += count.next_multiple_of(LANES);
        Batch { start, taken: 0, count }
    }

    #[inline(always)]
    fn free_slots_at(&mut self, start: usize) -> FreeSlots<'_> {
        let (moves, keys) =
            (&mut self.moves[start..start + BATCH_CAPACITY], &mut self.keys[start..start + BATCH_CAPACITY]);
        FreeSlots {
            moves: moves.try_into().expect("it has that length"),
            keys: keys.try_into().expect("it has that length"),
            count: 0,
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.moves.resize(self.used + BATCH_CAPACITY + BATCH_CAPACITY / 4, UNUSED);
        self.keys.resize(self.moves.len(), 0);
    }

    /// Gives each move of a new batch another rating, in the order in which they were pushed.
    #[inline(always)]
    pub fn rerate(&mut self, batch: &Batch, mut rate: impl FnMut(i32) -> i32) {
        for (place, old) in self.free_slots_at(batch.start).keys.iter_mut().enumerate().take(batch.count) {
            *old = key(rate(*old >> PLACE_BITS), place);
        }
    }

    /// The best move left in `batch`, and its rating.
    #[inline(always)]
    pub fn take_best(&mut self, batch: &mut Batch) -> Option<(Move, i32)> {
        (batch.taken < batch.count).then(|| self.take(batch))
    }

    #[inline(never)]
    fn take(&mut self, batch: &mut Batch) -> (Move, i32) {
        let FreeSlots { moves, keys, .. } = self.free_slots_at(batch.start);
        let mut best = i32::MIN;
        for span in keys.as_chunks::<LANES>().0.iter().take(batch.count.div_ceil(LANES)) {
            best = span.iter().fold(best, |best, &key| best.max(key));
        }
        let (first, place) = (batch.taken % BATCH_CAPACITY, (LAST_PLACE - (best & LAST_PLACE)) as usize);
        keys[place] = key(keys[first] >> PLACE_BITS, place);
        keys[first] = i32::MIN;
        moves.swap(first, place);
        batch.taken += 1;
        (moves[first], best >> PLACE_BITS)
    }

    /// Adds the move that was last taken from `batch` to `deferred`, which reuses the slots of those taken before.
    #[inline(always)]
    pub fn defer(&mut self, mv: Move, batch: &Batch, deferred: &mut Batch) {
        deferred.start = batch.start;
        self.moves[deferred.start + deferred.count] = mv;
        deferred.count += 1;
    }

    /// The next move that was deferred.
    #[inline(always)]
    pub fn take_next(&self, deferred: &mut Batch) -> Option<Move> {
        deferred.taken += 1;
        (deferred.taken <= deferred.count).then(|| self.moves[deferred.start + deferred.taken - 1])
    }

    #[inline(always)]
    pub fn height(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub fn truncate(&mut self, height: usize) {
        self.used = height;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_comes_out_best_first_whatever_is_done_above_it() {
        let (mut stack, mut rng) = (MoveStack::default(), fastrand::Rng::with_seed(1));
        for count in (0..3 * LANES).chain([MAX_BATCH]) {
            let rated: Vec<(Move, i32)> =
                (1..=count).map(|bits| (Move::from_bits(bits as u32).unwrap(), rng.i32(-9..9) * 25_000)).collect();
            let mut batch = stack.add_batch(|slots| rated.iter().for_each(|&(mv, rating)| slots.push(mv, rating)));
            let (mut taken, mut deferred, height) = (Vec::new(), Batch::default(), stack.height());
            while let Some((mv, rating)) = stack.take_best(&mut batch) {
                taken.push((mv, rating));
                stack.defer(mv, &batch, &mut deferred);
                stack.add_batch(|slots| slots.push(UNUSED, 250_000));
                stack.truncate(height);
            }
            assert!(taken.is_sorted_by_key(|&(_, rating)| -rating));
            assert!(std::iter::from_fn(|| stack.take_next(&mut deferred)).eq(taken.iter().map(|&(mv, _)| mv)));
            taken.sort_by_key(|&(mv, _)| mv.to_bits());
            assert_eq!(taken, rated);
        }
    }
}
