//! A cache of the policy (layer 4's logits) for quiet moves. Each iteration revisits many positions of the last one.

use std::ops::Range;

use flenn::Evaluator;
use flenn_rules::{Family, Move, MoveSet, Position};

use crate::move_stack::MAX_BATCH;

const SLOTS: usize = 1 << 12;
const MOST_MOVES: usize = 1 << 17;

/// It is cleared when it is full.
#[derive(Default)]
pub(crate) struct PolicyCache {
    /// A position's hash, and where its logits lie.
    slots: Vec<(u64, Range<u32>)>,
    logits: Vec<(Move, i32)>,
}

impl PolicyCache {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.logits.clear();
    }

    /// Each move of `sets`, which hold the quiet moves of `position`, with its logit.
    #[inline(always)]
    pub fn at<F: Family>(
        &mut self,
        evaluator: &mut Evaluator,
        position: &Position<F>,
        ply: usize,
        sets: &[MoveSet],
    ) -> &[(Move, i32)] {
        if self.logits.len() + MAX_BATCH > MOST_MOVES {
            self.clear();
        }
        self.slots.resize(SLOTS, (0, 0..0));
        let (hash, places) = &mut self.slots[position.hash() as usize % SLOTS];
        if *hash != position.hash() || places.start == places.end {
            let start = self.logits.len();
            sets.iter().for_each(|set| self.logits.extend(set.moves().map(|mv| (mv, 0))));
            evaluator.rate_at(position, ply, &mut self.logits[start..]);
            (*hash, *places) = (position.hash(), start as u32..self.logits.len() as u32);
        }
        &self.logits[places.start as usize..places.end as usize]
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::{MoveGenerator, Rules, Stage};

    use super::*;

    #[test]
    fn it_gives_the_policy_whether_it_remembers_them_or_has_overflowed() {
        let (mut policy_cache, mut evaluator) = (PolicyCache::default(), Evaluator::default());
        let (mut rng, start) = (fastrand::Rng::with_seed(1), Rules::parse("crazyhouse").unwrap().start());
        let (mut position, mut rated) = (start, 0);
        while rated < 2 * MOST_MOVES {
            let (mut sets, mut expected) = (Vec::new(), Vec::new());
            let generator = MoveGenerator::new(&position);
            generator.for_each_set(Stage::Quiet, |set| sets.push(set));
            generator.for_each(Stage::Quiet, |mv| expected.push((mv, 0)));
            evaluator.rate_at(&position, 0, &mut expected);
            assert_eq!(policy_cache.at(&mut evaluator, &position, 0, &sets), expected);
            assert!(policy_cache.logits.len() <= MOST_MOVES);
            if policy_cache.logits.len() + crate::move_stack::BATCH_CAPACITY <= MOST_MOVES {
                assert_eq!(policy_cache.at(&mut evaluator, &position, 0, &[]), expected);
            }
            rated += expected.len();
            position = rng.choice(position.legal_moves()).map_or(start, |mv| position.play(mv));
        }
    }
}
