//! Which squares a piece attacks, on a flat, reflecting or wrapped board.

use shakmaty::{Bitboard, Color, File, Role, Square, attacks};

use crate::params::{Bounce, PawnStyle, RuleParams, of_side};

const A_FILE: u64 = Bitboard::from_file(File::A).0;
const H_FILE: u64 = Bitboard::from_file(File::H).0;

/// A stretch of a diagonal ray along which the rank only rises or only falls, so one bit scan finds its first blocker.
#[derive(Clone, Copy)]
struct Leg {
    squares: u64,
    rises: bool,
}

/// Four rays from each square, of up to three legs each.
type Diagonals<const LEGS: usize> = [[[Leg; LEGS]; 4]; 64];

static WRAPPED: Diagonals<1> = trace_diagonals(Bounce::Never);
static OFF_FILES: Diagonals<1> = trace_diagonals(Bounce::OffFiles);
static OFF_ALL_EDGES: Diagonals<3> = trace_diagonals(Bounce::OffAllEdges);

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
fn follow<const LEGS: usize>(rays: &[[Leg; LEGS]; 4], occupied: Bitboard) -> Bitboard {
    let mut reached = 0;
    for ray in rays {
        for leg in ray {
            let blockers = leg.squares & occupied.0;
            let up_to_blocker =
                if leg.rises { blockers ^ blockers.wrapping_sub(1) } else { u64::MAX << (blockers | 1).ilog2() };
            reached |= leg.squares & up_to_blocker;
            if blockers != 0 {
                break;
            }
        }
    }
    Bitboard(reached)
}

/// The squares that a rook reaches along its rank when the rank is a ring.
#[inline]
fn around_rank(square: Square, occupied: Bitboard) -> Bitboard {
    let (shift, file) = (square.to_u32() & 56, square.file().to_u32());
    // Turned so that the rook is bit 0: east starts at bit 1 and west at bit 7.
    let blockers = ((occupied.0 >> shift) as u8).rotate_right(file) & !1;
    let reached = (blockers ^ blockers.wrapping_sub(1) | u8::MAX << (blockers | 1).ilog2()) & !1;
    Bitboard(u64::from(reached.rotate_left(file)) << shift)
}

/// `squares` moved one rank towards the far side for `color`.
#[inline(always)]
pub(crate) fn forward(color: Color, squares: Bitboard) -> Bitboard {
    Bitboard(if color.is_white() { squares.0 << 8 } else { squares.0 >> 8 })
}

/// `squares` moved one rank back, but never onto the first rank.
#[inline(always)]
pub(crate) fn backward(color: Color, squares: Bitboard) -> Bitboard {
    forward(!color, squares) & !Bitboard::from_rank(color.backrank())
}

impl RuleParams {
    /// `squares` moved by `files`, which is -1, 0 or 1.
    #[inline(always)]
    pub(crate) fn sideways(&self, squares: Bitboard, files: i32) -> Bitboard {
        let (inside, around) = match files {
            0 => return squares,
            1 => ((squares.0 & !H_FILE) << 1, (squares.0 & H_FILE) >> 7),
            _ => ((squares.0 & !A_FILE) >> 1, (squares.0 & A_FILE) << 7),
        };
        Bitboard(if self.wraps { inside | around } else { inside })
    }

    /// The squares to the left and right of `squares`.
    #[inline(always)]
    pub fn beside(&self, squares: Bitboard) -> Bitboard {
        self.sideways(squares, 1) | self.sideways(squares, -1)
    }

    /// How many files lie between two squares, the shorter way round.
    #[inline(always)]
    pub fn file_distance(&self, a: Square, b: Square) -> u32 {
        let flat = a.file().distance(b.file());
        if self.wraps { flat.min(8 - flat) } else { flat }
    }

    /// How many steps a king needs from one square to another on an empty board.
    #[inline(always)]
    pub fn distance(&self, a: Square, b: Square) -> u32 {
        self.file_distance(a, b).max(a.rank().distance(b.rank()))
    }

    /// Whether all pawns step and capture in the directions of chess, and so keep to their files.
    #[inline(always)]
    pub fn pawns_keep_to_files(&self) -> bool {
        self.pawns == [PawnStyle::Orthodox; 2] && self.extra_steps == Self::CHESS.extra_steps
    }

    /// Whether every ray is a straight line on the flat board.
    #[inline(always)]
    pub fn rays_are_straight(&self) -> bool {
        !self.wraps && self.bounce == [Bounce::Never; 2]
    }

    /// The squares that `pawns` of `color` attack ahead of them; only these captures can be made en passant.
    #[inline(always)]
    pub(crate) fn pawn_attacks_ahead(&self, style_of: Color, towards: Color, pawns: Bitboard) -> Bitboard {
        let ahead = forward(towards, pawns);
        if of_side(self.pawns, style_of) == PawnStyle::Orthodox { self.beside(ahead) } else { ahead }
    }

    #[inline(always)]
    fn pawn_attacks_towards(&self, style_of: Color, towards: Color, pawns: Bitboard) -> Bitboard {
        let ahead = self.pawn_attacks_ahead(style_of, towards, pawns);
        if of_side(self.pawns, style_of) == PawnStyle::BerolinaSideways { ahead | self.beside(pawns) } else { ahead }
    }

    /// The squares that `pawns` of `color` attack.
    #[inline(always)]
    pub fn pawn_attacks(&self, color: Color, pawns: Bitboard) -> Bitboard {
        self.pawn_attacks_towards(color, color, pawns)
    }

    /// The squares that `pawns` of `color` reach by one step forward on an empty board.
    #[inline(always)]
    pub fn pawn_steps(&self, color: Color, pawns: Bitboard) -> Bitboard {
        let ahead = forward(color, pawns);
        match of_side(self.pawns, color) {
            PawnStyle::Orthodox if of_side(self.extra_steps, color).diagonal => ahead | self.beside(ahead),
            PawnStyle::Orthodox => ahead,
            _ => self.beside(ahead),
        }
    }

    /// The squares that `pawns` of `color` reach by one step in any direction on an empty board.
    pub fn pawn_steps_any_way(&self, color: Color, pawns: Bitboard) -> Bitboard {
        let extra = of_side(self.extra_steps, color);
        let only_if = |allowed: bool, squares: Bitboard| if allowed { squares } else { Bitboard::EMPTY };
        self.pawn_steps(color, pawns)
            | only_if(extra.sideways, self.beside(pawns))
            | only_if(extra.backward, backward(color, pawns))
    }

    /// The squares that `pawns` of `color` reach by a double step over a square of `open`.
    pub fn pawn_double_steps(&self, color: Color, pawns: Bitboard, open: Bitboard) -> Bitboard {
        let directions: &[i32] = if of_side(self.pawns, color).is_orthodox() { &[0] } else { &[-1, 1] };
        let step = |squares: Bitboard, files: i32| self.sideways(forward(color, squares), files);
        let pawns = pawns & of_side(self.double_step_from, color);
        directions.iter().fold(Bitboard::EMPTY, |all, &files| all | step(step(pawns, files) & open, files))
    }

    /// The squares from which a pawn of `color` would attack `square`.
    #[inline(always)]
    pub fn pawn_sources(&self, color: Color, square: Square) -> Bitboard {
        if !self.wraps && of_side(self.pawns, color) == PawnStyle::Orthodox {
            return attacks::pawn_attacks(!color, square);
        }
        self.pawn_attacks_towards(color, !color, square.into())
    }

    #[inline(always)]
    pub(crate) fn knight_attacks(&self, square: Square) -> Bitboard {
        if !self.wraps {
            return attacks::knight_attacks(square);
        }
        let one = self.beside(square.into()).0;
        let two = self.beside(Bitboard(one)).without(square).0;
        Bitboard(one << 16 | one >> 16 | two << 8 | two >> 8)
    }

    /// The squares that touch `square`.
    #[inline(always)]
    pub fn neighbours(&self, square: Square) -> Bitboard {
        if !self.wraps {
            return attacks::king_attacks(square);
        }
        self.around(square.into())
    }

    /// The squares that touch any of `squares`.
    #[inline(always)]
    pub fn around(&self, squares: Bitboard) -> Bitboard {
        let beside = self.beside(squares).0;
        let rows = beside | squares.0;
        Bitboard(beside | rows << 8 | rows >> 8)
    }

    #[inline(always)]
    pub(crate) fn diagonal_attacks(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        match of_side(self.bounce, color) {
            Bounce::Never if !self.wraps => attacks::bishop_attacks(square, occupied),
            Bounce::Never => follow(&WRAPPED[square.to_usize()], occupied),
            Bounce::OffFiles => follow(&OFF_FILES[square.to_usize()], occupied),
            Bounce::OffAllEdges => follow(&OFF_ALL_EDGES[square.to_usize()], occupied),
        }
    }

    #[inline(always)]
    pub(crate) fn orthogonal_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let flat = attacks::rook_attacks(square, occupied);
        if self.wraps { flat | around_rank(square, occupied) } else { flat }
    }

    /// The squares that a piece on `square` attacks.
    #[inline(always)]
    pub fn attacks(&self, color: Color, role: Role, square: Square, occupied: Bitboard) -> Bitboard {
        match role {
            Role::Pawn => self.pawn_attacks(color, square.into()),
            Role::Knight => self.knight_attacks(square),
            Role::Bishop => self.diagonal_attacks(color, square, occupied),
            Role::Rook => self.orthogonal_attacks(square, occupied),
            Role::Queen => self.diagonal_attacks(color, square, occupied) | self.orthogonal_attacks(square, occupied),
            Role::King => self.neighbours(square),
        }
    }
}
