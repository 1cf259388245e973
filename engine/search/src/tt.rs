//! The transposition table (the hash table), shared by all threads without locks.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use flenn::layers::ask_for_huge_pages;
use flenn_rules::Move;

use crate::DEFAULT_HASH_MB;
use crate::helpers::Helpers;
use crate::report::Bound;
use crate::score::rebased;
use crate::static_eval::StaticEval;
use crate::system::{has_room_for, prefetch};

const WAYS: usize = 3;
const AGES: u8 = 16;
/// A deeper search is stored as this deep.
const DEEPEST: i32 = 125;

/// The memory for the hash table could not be had.
#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory for a hash table of {0} MB")]
pub struct HashError(usize);

/// What an earlier search of a position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Only its low sixteen bits are stored. It may come from another position with the same key, so it must be checked.
    pub mv: Option<Move>,
    pub score: i32,
    /// `None` if only the evaluation is known.
    pub bound: Option<Bound>,
    /// Meaningless for a position in check.
    pub static_eval: StaticEval,
    pub depth: i32,
    pub was_pv: bool,
}

impl Entry {
    pub fn of_static_eval(static_eval: StaticEval, was_pv: bool) -> Self {
        Self { mv: None, score: 0, bound: None, static_eval, depth: -1, was_pv }
    }

    /// Whether the bound shows on which side of `threshold` the true score lies.
    #[inline(always)]
    pub fn decides(&self, threshold: i32) -> bool {
        let useless = if self.score >= threshold { Bound::Upper } else { Bound::Lower };
        self.bound.is_some_and(|bound| bound != useless)
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let flags = age << 3 | u8::from(self.was_pv) << 2 | self.bound.map_or(0, |bound| bound as u8 + 1);
        u64::from(self.mv.map_or(0, Move::to_bits) as u16)
            | u64::from(self.score as u16) << 16
            | self.static_eval.to_bits() << 32
            | ((self.depth.min(DEEPEST) + 2) as u64) << 50
            | u64::from(flags) << 57
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        Self {
            mv: Move::from_bits((data as u16).into()),
            score: ((data >> 16) as i16).into(),
            bound: [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)][(data >> 57 & 3) as usize],
            static_eval: StaticEval::from_bits(data >> 32),
            depth: (data >> 50 & 127) as i32 - 2,
            was_pv: data >> 59 & 1 == 1,
        }
    }
}

/// Each key is stored XORed with its data, so a slot that two threads wrote at once matches neither position.
#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    data: [AtomicU64; WAYS],
    keys: [AtomicU16; WAYS],
}

#[inline(always)]
fn stored_key(hash: u64, data: u64) -> u16 {
    let folded = data ^ data >> 32;
    (hash ^ folded ^ folded >> 16) as u16
}

pub(crate) struct TranspositionTable {
    clusters: Vec<Cluster>,
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self, HashError> {
        // The default size is always tried, since the engine cannot run without a table.
        if megabytes > DEFAULT_HASH_MB && !has_room_for(megabytes) {
            return Err(HashError(megabytes));
        }
        let count = megabytes.saturating_mul((1 << 20) / size_of::<Cluster>());
        let mut clusters = Vec::new();
        clusters.try_reserve_exact(count).map_err(|_| HashError(megabytes))?;
        ask_for_huge_pages(clusters.spare_capacity_mut());
        clusters.resize_with(count, Cluster::default);
        Ok(Self { clusters, age: 0 })
    }

    /// Each thread clears a part.
    pub fn clear(&mut self, helpers: &mut Helpers) {
        let length = self.clusters.len().div_ceil(helpers.count() + 1);
        let (mut parts, clear) =
            (self.clusters.chunks_mut(length), |part: &mut [Cluster]| part.fill_with(Cluster::default));
        let own = parts.next();
        helpers.beside(parts, clear, || own.map(clear));
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn cluster(&self, hash: u64) -> &Cluster {
        let count = self.clusters.len() as u64;
        // The high half of the product, either way. On 32 bits a product of 128 would be a function call.
        let index = match usize::BITS {
            32 => ((hash >> 32) * count + ((u64::from(hash as u32) * count) >> 32)) >> 32,
            _ => ((u128::from(hash) * u128::from(count)) >> 64) as u64,
        };
        &self.clusters[index as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.cluster(hash));
    }

    #[inline(always)]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let cluster = self.cluster(hash);
        let slots = (0..WAYS).map(|way| (cluster.data[way].load(Relaxed), cluster.keys[way].load(Relaxed)));
        let (data, _) = slots.into_iter().find(|&(data, key)| key == stored_key(hash, data) && data != 0)?;
        let entry = Entry::unpack(data);
        Some(Entry { score: rebased(entry.score, -(ply as i32)), ..entry })
    }

    #[inline(never)]
    pub fn store(&self, hash: u64, ply: usize, mut entry: Entry) {
        let cluster = self.cluster(hash);
        let staleness = |data: u64| i32::from(self.age.wrapping_sub((data >> 60) as u8) % AGES);
        let (mut target, mut least_worth) = (0, i32::MAX);
        for way in 0..WAYS {
            let data = cluster.data[way].load(Relaxed);
            let old = Entry::unpack(data);
            if cluster.keys[way].load(Relaxed) == stored_key(hash, data) {
                let is_much_shallower = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
                if is_much_shallower && entry.bound != Some(Bound::Exact) && staleness(data) == 0 {
                    return;
                }
                entry.mv = entry.mv.or(old.mv);
                target = way;
                break;
            }
            let worth = old.depth - 4 * staleness(data);
            if worth < least_worth {
                (target, least_worth) = (way, worth);
            }
        }
        let data = Entry { score: rebased(entry.score, ply as i32), ..entry }.pack(self.age);
        cluster.data[target].store(data, Relaxed);
        cluster.keys[target].store(stored_key(hash, data), Relaxed);
    }

    /// How many in a thousand slots this search has written.
    pub fn fullness(&self) -> u32 {
        let slots = self.clusters.iter().flat_map(|cluster| &cluster.data).take(1000);
        slots.map(|data| data.load(Relaxed)).filter(|&data| data != 0 && (data >> 60) as u8 == self.age).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::win_at;

    fn entry_for(hash: u64) -> Entry {
        let (mv, score) = (Move::from_bits(u32::from((hash >> 20) as u16)), i32::from((hash >> 30) as i8));
        Entry {
            mv,
            score,
            bound: Some(Bound::Lower),
            static_eval: StaticEval::new(-score, score * 30),
            depth: 9,
            was_pv: true,
        }
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let tt = TranspositionTable::new(1).unwrap();
        tt.store(77, 3, Entry { score: win_at(8), ..entry_for(77) });
        assert_eq!(tt.probe(77, 10), Some(Entry { score: win_at(15), ..entry_for(77) }));
        assert_eq!(tt.probe(78, 10), None);
    }

    #[test]
    fn threads_that_fight_over_a_cluster_read_no_torn_entry() {
        let tt = TranspositionTable::new(1).unwrap();
        let fight = |seed: u64| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let hashes = std::iter::repeat_with(move || fastrand::Rng::with_seed(rng.u64(..6)).u64(..) >> 16);
            let mut hits = 0;
            for (turn, hash) in hashes.take(200_000).enumerate() {
                if turn % 2 == 0 {
                    tt.store(hash, 0, entry_for(hash));
                } else if let Some(entry) = tt.probe(hash, 0) {
                    assert_eq!(entry, entry_for(hash));
                    hits += 1;
                }
            }
            assert!(hits > 1000);
        };
        std::thread::scope(|scope| (0..3).for_each(|seed| drop(scope.spawn(move || fight(seed)))));
    }
}
