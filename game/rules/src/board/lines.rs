//! The attacks of the pieces of chess on its board.
//!
//! Sliders use kindergarten bitboards, whose tables take 10 kB. Those of magic bitboards would compete with the net for
//! the cache.

use super::Square;

const A_FILE: u64 = 0x0101_0101_0101_0101;

/// The squares from `square` in one direction, up to the first that is occupied or after `range` steps.
const fn ray(square: usize, (files, ranks): (i32, i32), occupied: u64, range: u32) -> u64 {
    let (mut file, mut rank, mut squares) = (square as i32 % 8 + files, square as i32 / 8 + ranks, 0u64);
    while (file | rank) & !7 == 0 && squares & occupied == 0 && squares.count_ones() < range {
        squares |= 1 << (8 * rank + file);
        (file, rank) = (file + files, rank + ranks);
    }
    squares
}

const fn line(square: usize, (files, ranks): (i32, i32), occupied: u64) -> u64 {
    ray(square, (files, ranks), occupied, 8) | ray(square, (-files, -ranks), occupied, 8)
}

const fn leaps(steps: &[(i32, i32)]) -> [u64; 64] {
    let (mut table, mut entry) = ([0; 64], 0);
    while entry < 64 * steps.len() {
        table[entry % 64] |= ray(entry % 64, steps[entry / 64], 0, 1);
        entry += 1;
    }
    table
}

static KNIGHT: [u64; 64] = leaps(&[(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]);
static KING: [u64; 64] = leaps(&[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]);
static PAWN: [[u64; 64]; 2] = [leaps(&[(1, -1), (-1, -1)]), leaps(&[(1, 1), (-1, 1)])];

/// Each square's two diagonals, its rank and its file.
static LINES: [[u64; 4]; 64] = {
    let (mut lines, mut at) = ([[0; 4]; 64], 0);
    while at < 64 {
        lines[at] = [line(at, (1, 1), 0), line(at, (1, -1), 0), line(at, (1, 0), 0), line(at, (0, 1), 0)];
        at += 1;
    }
    lines
};

/// Gathers the inner six squares of a line that has one on each file.
#[inline(always)]
const fn index_across(occupied: u64) -> usize {
    (occupied.wrapping_mul(A_FILE << 1) >> 58) as usize
}

/// The same for the a-file.
#[inline(always)]
const fn index_along(occupied: u64) -> usize {
    ((occupied & A_FILE).wrapping_mul(0x0080_4020_1008_0400) >> 58) as usize
}

/// By the slider's file, the files that it reaches; and by its rank, the squares of the a-file that it reaches.
static SLIDES: [[[u64; 64]; 8]; 2] = {
    let (mut slides, mut entry) = ([[[0; 64]; 8]; 2], 0);
    while entry < 8 * 64 {
        let (place, on_rank) = (entry / 64, (entry as u64 % 64) << 1);
        let on_file = (on_rank * 0x0002_0408_1020_4081) & A_FILE;
        slides[0][place][index_across(on_rank)] = line(place, (1, 0), on_rank) * A_FILE;
        slides[1][place][index_along(on_file)] = line(8 * place, (0, 1), on_file);
        entry += 1;
    }
    slides
};

#[inline(always)]
fn across(square: Square, line: usize, occupied: u64) -> u64 {
    let line = LINES[square as usize % 64][line];
    SLIDES[0][square as usize % 8][index_across(occupied & line)] & line
}

#[inline(always)]
pub fn bishop(square: Square, occupied: u64) -> u64 {
    across(square, 0, occupied) | across(square, 1, occupied)
}

#[inline(always)]
pub fn rook(square: Square, occupied: u64) -> u64 {
    let (file, rank) = (square as usize % 8, square as usize / 8 % 8);
    across(square, 2, occupied) | SLIDES[1][rank][index_along(occupied >> file)] << file
}

/// A bishop's and a rook's attacks on an empty board.
#[inline(always)]
pub fn through(square: Square) -> [u64; 2] {
    let [diagonal, other_diagonal, rank, file] = LINES[square as usize % 64];
    [diagonal | other_diagonal, rank | file]
}

#[inline(always)]
pub fn knight(square: Square) -> u64 {
    KNIGHT[square as usize % 64]
}

#[inline(always)]
pub fn king(square: Square) -> u64 {
    KING[square as usize % 64]
}

#[inline(always)]
pub fn pawn(is_white: bool, square: Square) -> u64 {
    PAWN[usize::from(is_white)][square as usize % 64]
}

/// By two squares: which of the first's [`LINES`] has the second, or 4.
static DIRECTIONS: [[u8; 64]; 64] = {
    let (mut directions, mut entry) = ([[4; 64]; 64], 0);
    while entry < 64 * 64 * 4 {
        let (a, b, line) = (entry / 256, entry / 4 % 64, entry % 4);
        if LINES[a][line] >> b & 1 == 1 {
            directions[a][b] = line as u8;
        }
        entry += 1;
    }
    directions
};

/// The whole line through two squares, without the first. It is empty if they are not in line.
#[inline(always)]
pub fn joining(a: Square, b: Square) -> u64 {
    let (a, b) = (a as usize % 64, b as usize % 64);
    let direction = usize::from(DIRECTIONS[a][b]);
    LINES[a][direction % 4] & u64::from(direction < 4).wrapping_neg()
}

#[inline(always)]
pub fn between(a: Square, b: Square) -> u64 {
    let span = u64::MAX << (a as u32 % 64) ^ u64::MAX << (b as u32 % 64);
    joining(a, b) & span & span.wrapping_sub(1)
}
