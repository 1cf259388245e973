//! The state that only fairy games have, and what a move does to it.

use shakmaty::Color;

use super::army::Army;
use super::extras::Flag;
use crate::families::{Family, Set};
use crate::params::of_side;
use crate::position::EnPassant;
use crate::{Bitboard, Kind, Move, MoveKind, Position, Square, Word};

/// A set of squares that takes no room in the families that never use it. A position of over 256 bytes is slower to copy.
#[derive(Clone, Copy)]
pub(crate) struct FairySet<F: Family>(F::IfFairy);

impl<F: Family> FairySet<F> {
    #[inline(always)]
    pub fn of(squares: Set<F>) -> Self {
        let mut set = Self(Default::default());
        set.0.as_mut().fill(squares.0);
        set
    }

    #[inline(always)]
    pub fn get(self) -> Set<F> {
        Bitboard(self.0.as_ref().first().copied().unwrap_or(F::Word::NONE))
    }

    #[inline(always)]
    pub fn add(&mut self, squares: Set<F>) {
        *self = Self::of(self.get() | squares);
    }

    #[inline(always)]
    pub fn keep(&mut self, squares: Set<F>) {
        *self = Self::of(self.get() & squares);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct FairyState<F: Family> {
    /// Squares that no piece may enter or pass. The duck is one.
    pub walls: FairySet<F>,
    /// Squares on which a piece may enter when the one that began there leaves.
    pub gates: FairySet<F>,
    /// The half-moves that counting rules allow, or zero, and those that have been counted.
    pub count: [u16; 2],
    /// By colour: how many of its last moves gave check.
    pub checks_in_a_row: [u8; 2],
    /// In a progressive turn.
    pub half_moves_made: u8,
    pub last_move_dropped: bool,
}

impl<F: Family> Default for FairyState<F> {
    fn default() -> Self {
        let (none, count, checks_in_a_row) = (FairySet::of(Bitboard::EMPTY), [0; 2], [0; 2]);
        Self { walls: none, gates: none, count, checks_in_a_row, half_moves_made: 0, last_move_dropped: false }
    }
}

impl<F: Family> FairyState<F> {
    pub fn fit<G: Family>(self) -> FairyState<G> {
        let Self { walls, gates, count, checks_in_a_row, half_moves_made, last_move_dropped } = self;
        FairyState {
            walls: FairySet::of(walls.get().fit()),
            gates: FairySet::of(gates.get().fit()),
            count,
            checks_in_a_row,
            half_moves_made,
            last_move_dropped,
        }
    }
}

impl<F: Family> Position<F> {
    /// What follows from the step of a piece of `kind`, which now stands on its target.
    #[inline]
    pub(crate) fn after_fairy_travel(&mut self, army: &Army, mv: Move, kind: Kind) {
        let (params, us, from, to) = (self.params(), self.turn, mv.origin_on_board(), mv.to());
        let (extras, movement) = (params.extras(), army.movement(kind.code(us)));
        let flipped = army.piece(kind).other_side.filter(|_| mv.kind() == MoveKind::Flip);
        if let Some(new) = mv.promotion().or(flipped) {
            self.promote(new, to);
            self.royals.set(to, params.is_royal(new) || self.royals.contains(to) && !params.is_royal(kind));
            if flipped.is_none() && params.marks_promotions() {
                self.promoted.add(to);
            }
            if flipped.is_none() || !extras.has(Flag::FlipsBack) {
                self.quiet_half_moves = 0;
            }
            return;
        }
        let goes_back = kind.is_of_chess() && of_side(params.extra_steps, us).backward;
        if of_side(extras.progress_by, us).contains(kind) && !goes_back && !movement.moves(to).span.contains(from) {
            self.quiet_half_moves = 0;
        }
        if movement.initial.get(from as usize).is_some_and(|initial| initial.contains(to)) {
            let skipped =
                params.halfway(from, to).filter(|&skipped| of_side(params.en_passant_on, !us).contains(skipped));
            self.en_passant = skipped.map(|skipped| EnPassant { skipped, pawn: to });
        }
    }

    /// The kind that leaves the pocket when `kind` is dropped, or enters it when `kind` is captured.
    #[inline]
    pub(crate) fn face_up(&self, kind: Kind) -> Kind {
        let piece = self.rules.army.piece(kind);
        piece.other_side.filter(|_| piece.is_promoted).unwrap_or(kind)
    }

    pub(crate) fn after_fairy_drop(&mut self, kind: Kind, to: Square) {
        let (params, us) = (self.params(), self.turn);
        self.royals.set(to, params.is_royal(kind));
        self.quiet_half_moves = 0;
        let (castling, home) = (params.extras().castling, self.rules.castler_homes[us as usize]);
        if params.extras().has(Flag::DropsCastle) && self.of_kinds(us, castling.castlers).contains(home) {
            let rooks = self.of_kinds(us, castling.rooks) & self.rules.rook_homes.fit() & home.rank();
            self.castling_rooks |= if to == home { rooks } else { rooks & to };
            self.castlers[us as usize] = home;
        }
    }

    /// The parts of a move that come once it is known to be legal.
    #[inline]
    pub(crate) fn finish_fairy_move(&mut self, mv: Move) {
        let us = self.turn;
        self.fairy.last_move_dropped = matches!(mv.kind(), MoveKind::Drop(_));
        if let Some((kind, gate)) = mv.gate() {
            self.pockets[us as usize].as_mut()[kind.number()] -= 1;
            self.put(kind.code(us), gate);
        } else if let Some(duck) = mv.wall() {
            self.fairy.walls = FairySet::of(duck.into());
        }
        if self.fairy.gates.get().any() {
            self.fairy.gates.keep(self.occupied() & !Set::<F>::from(mv.from()).with(mv.to()));
            self.close_useless_gates(us);
        }
    }

    pub(crate) fn close_useless_gates(&mut self, color: Color) {
        if !self.params().fills_pockets() && self.pocket_size(color) == 0 {
            self.fairy.gates.keep(!self.side(color));
        }
    }

    /// Whether the half-move that was just made is the last of its turn, where turns are not all of one length.
    pub(crate) fn ends_uneven_turn(&mut self) -> bool {
        let (us, made) = (self.turn, self.fairy.half_moves_made.saturating_add(1));
        let length = match self.params().extras().has(Flag::Progressive) {
            true => self.move_number.saturating_mul(2) - u32::from(us.is_white()),
            false => 2 - u32::from(self.move_number == 1 && us.is_white()),
        };
        let ends = u32::from(made) >= length.min(u8::MAX.into()) || self.checkers_of(!us).any();
        self.fairy.half_moves_made = if ends { 0 } else { made };
        ends
    }

    /// Called when `mover` has ended its turn.
    #[inline]
    pub(crate) fn note_check(&mut self, mover: Color) {
        let checks = self.fairy.checks_in_a_row[mover as usize];
        self.fairy.checks_in_a_row[mover as usize] = if self.in_check() { checks.saturating_add(1) } else { 0 };
    }
}
