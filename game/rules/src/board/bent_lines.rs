//! The rays of the pieces of chess on its board, where that reflects or wraps.

use super::Square;
use crate::params::Bounce;

/// A stretch of a diagonal ray along which the rank only rises or only falls, so one bit scan finds its first blocker.
#[derive(Clone, Copy)]
pub struct Leg {
    squares: u64,
    rises: bool,
}

/// Four rays from each square, of up to three legs each.
type Diagonals<const LEGS: usize> = [[[Leg; LEGS]; 4]; 64];

pub static WRAPPED: Diagonals<1> = trace_diagonals(Bounce::Never);
pub static OFF_FILES: Diagonals<1> = trace_diagonals(Bounce::OffFiles);
pub static OFF_ALL_EDGES: Diagonals<3> = trace_diagonals(Bounce::OffAllEdges);

/// A diagonal that does not bounce wraps.
const fn trace_diagonals<const LEGS: usize>(bounce: Bounce) -> Diagonals<LEGS> {
    let mut table = [[[Leg { squares: 0, rises: false }; LEGS]; 4]; 64];
    let mut ray = 0;
    while ray < 64 * 4 {
        let (mut file, mut rank) = ((ray / 4 % 8) as i32, (ray / 32) as i32);
        let (mut across, mut up) = (if ray & 1 == 0 { 1 } else { -1 }, if ray & 2 == 0 { 1 } else { -1 });
        let (mut leg, mut reflections) = (0, 0);
        loop {
            file += across;
            rank += up;
            if matches!(bounce, Bounce::Never) {
                file &= 7;
            }
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            table[ray / 4][ray % 4][leg].squares |= 1 << (rank * 8 + file);
            table[ray / 4][ray % 4][leg].rises = up > 0;
            let (on_side, on_end) = (file == 0 || file == 7, rank == 0 || rank == 7);
            if reflections < 2 && on_side && !on_end && !matches!(bounce, Bounce::Never) {
                across = -across;
                reflections += 1;
            } else if reflections < 2 && on_end && !on_side && matches!(bounce, Bounce::OffAllEdges) {
                up = -up;
                reflections += 1;
                leg += 1;
            }
        }
        ray += 1;
    }
    table
}

#[inline]
pub fn follow<const LEGS: usize>(rays: &[[Leg; LEGS]; 4], occupied: u64) -> u64 {
    let mut reached = 0;
    for ray in rays {
        for leg in ray {
            let blockers = leg.squares & occupied;
            let up_to_blocker =
                if leg.rises { blockers ^ blockers.wrapping_sub(1) } else { u64::MAX << (blockers | 1).ilog2() };
            reached |= leg.squares & up_to_blocker;
            if blockers != 0 {
                break;
            }
        }
    }
    reached
}

/// The squares that a rook reaches along its rank when the rank is a ring.
#[inline]
pub fn around_rank(square: Square, occupied: u64) -> u64 {
    let (shift, file) = (square as u32 & 56, square as u32 % 8);
    // Turned so that the rook is bit 0: east starts at bit 1 and west at bit 7.
    let blockers = ((occupied >> shift) as u8).rotate_right(file) & !1;
    let reached = (blockers ^ blockers.wrapping_sub(1) | u8::MAX << (blockers | 1).ilog2()) & !1;
    u64::from(reached.rotate_left(file)) << shift
}
