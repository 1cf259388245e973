//! The update of an accumulator in WebAssembly. A group's sums would fill twice the registers that a browser has, so
//! the changed rows are listed first, and then added in four passes: one for each quarter of every block.

use std::arch::wasm32::{i16x8_add, i16x8_sub, v128};

use arrayvec::ArrayVec;
use bytemuck::{cast_mut, cast_ref, cast_slice};

use super::Accumulator;
use crate::facts::SLOT_BLOCKS;
use crate::lanes::Lanes;
use crate::lanes::simd128::widen;
use crate::net::{Net, Part};
use crate::patterns::{GROUPS, WIDTH};

const QUARTERS: usize = 4;
/// The most slots that a group has.
const SLOTS: usize = 128;

/// Where a slot's row begins, in quarters. XOR with the number of a quarter then finds it, with White's views swapped.
#[inline(always)]
fn place_of(row: usize) -> usize {
    row / 2 * WIDTH * QUARTERS + row % 2 * 2
}

impl Accumulator {
    #[inline(always)]
    pub(super) fn follow_group<L: Lanes, const BLOCKS: usize, const GROUP: usize>(
        &mut self,
        lanes: L,
        net: &Net,
        base: &Self,
    ) {
        let mut changed = [0u64; SLOTS / 64];
        for (at, block) in SLOT_BLOCKS[GROUP].clone().enumerate() {
            let differences = lanes.differences(&base.facts.slots[block], &self.facts.slots[block]);
            changed[at / 2] |= u64::from(differences) << (32 * (at % 2));
        }
        let mut changes = ArrayVec::<[usize; 2], SLOTS>::new();
        for (word, mut slots) in changed.into_iter().enumerate() {
            while slots != 0 {
                let slot = 64 * word + slots.trailing_zeros() as usize;
                slots &= slots - 1;
                let [old, new] = [&base.facts, &self.facts].map(|facts| usize::from(facts.rows(GROUP)[slot]));
                changes.push([place_of(old), place_of(new)]);
                if GROUP == GROUPS - 1 {
                    let weight = |row: usize| i32::from(net.values(Part::Standing)[row / 2]) * [-1, 1][row % 2];
                    self.standing += weight(new) - weight(old);
                }
            }
        }
        let (target, table) = (net.wiring.seen_by(GROUP), cast_slice::<_, [i8; 8]>(net.compact_evidence()));
        for quarter in 0..QUARTERS {
            let start: &[[v128; QUARTERS]; WIDTH] =
                cast_ref(if target == GROUP { &base.sums[GROUP] } else { &self.sums[target] });
            let mut sums: [v128; BLOCKS] = std::array::from_fn(|at| start[at][quarter]);
            for &[old, new] in &changes {
                let row = |place: usize| &table[place ^ quarter..][..=(BLOCKS - 1) * QUARTERS];
                let (lost, gained) = (row(old), row(new));
                for at in 0..BLOCKS {
                    let change = i16x8_sub(widen(&gained[at * QUARTERS]), widen(&lost[at * QUARTERS]));
                    sums[at] = i16x8_add(sums[at], change);
                }
            }
            let end: &mut [[v128; QUARTERS]; WIDTH] = cast_mut(&mut self.sums[target]);
            for at in 0..BLOCKS {
                end[at][quarter] = sums[at];
            }
        }
    }
}
