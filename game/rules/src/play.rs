//! Making a half-move: first its effect on the pieces, then whose turn it is.

use shakmaty::{Bitboard, Role, Square};

use crate::castling::{carried, destinations};
use crate::families::{Family, General, Orthodox};
use crate::params::{Capture, of_side};
use crate::position::EnPassant;
use crate::sink::Count;
use crate::{Move, MoveKind, Outcome, Position, Reason};

impl Position {
    /// The position after `mv`, which must be legal, or [`Move::NULL`] where [`Position::allows_null_move`].
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        if mv == Move::NULL {
            let move_number = self.move_number.saturating_add(u32::from(self.turn.is_black()));
            Self { move_number, ..self.with_turn(!self.turn).unwrap_or(*self) }
        } else if self.is_orthodox() {
            self.after::<Orthodox>(mv)
        } else {
            self.after::<General>(mv)
        }
    }

    /// This position without the piece on `square`, for asking what that piece is worth. It may not be playable.
    #[doc(hidden)]
    #[must_use]
    pub fn without(&self, square: Square) -> Self {
        let mut rest = Self { en_passant: None, ..*self };
        if let Some(piece) = self.piece_at(square) {
            rest.lift(piece, square);
        }
        for marks in [&mut rest.royals, &mut rest.hurt, &mut rest.promoted, &mut rest.castling_rooks] {
            marks.discard(square);
        }
        rest.checkers = rest.checkers_of::<General>(rest.turn);
        rest.rehash::<General>();
        rest
    }

    /// Whether the game could go on if the mover gave its turn away.
    pub fn allows_null_move(&self) -> bool {
        !self.in_check() && self.verdict.is_none()
    }

    /// [`Position::play`] for a known family.
    #[must_use]
    #[inline(always)]
    pub fn after<F: Family>(&self, mv: Move) -> Self {
        let mut next = *self;
        next.make::<F>(mv);
        next
    }

    /// [`Position::after`] in place, which spares a copy.
    #[doc(hidden)]
    #[inline(always)]
    pub fn make<F: Family>(&mut self, mv: Move) {
        let (params, us) = (F::params(self), self.turn);
        self.move_pieces::<F>(mv);
        if of_side(params.moves_twice, us) && !self.mid_turn {
            (self.mid_turn, self.checkers) = (true, Bitboard::EMPTY);
        } else {
            self.end_turn::<F>();
            if params.checks_to_win > 0 && self.in_check() {
                self.checks_given[us as usize] += 1;
            }
        }
        if params.promotion_wins && mv.promotion().is_some() {
            self.verdict = Some(Outcome::win(us, Reason::FirstPromotion));
        } else if !F::ORTHODOX {
            self.verdict = self.judge::<F>();
        }
        self.confirm_en_passant::<F>();
        self.note_compulsion::<F>();
        self.rehash::<F>();
    }

    /// The position if the mover, who is not in check or mid-turn, could give up its turn.
    #[must_use]
    #[inline(never)]
    pub fn after_pass<F: Family>(&self) -> Self {
        let mut next = *self;
        next.en_passant = None;
        next.turn = !self.turn;
        if F::params(self).race {
            // Black may have passed up the one move in which to draw level.
            next.verdict = next.judge::<F>();
        }
        next.note_compulsion::<F>();
        next.rehash::<F>();
        next
    }

    #[inline(always)]
    fn end_turn<F: Family>(&mut self) {
        let us = self.turn;
        if F::params(self).royals_heal {
            for royal in self.royals(us) & self.hurt {
                if self.attackers::<F>(royal, !us, self.occupied()).is_empty() {
                    self.hurt.discard(royal);
                }
            }
        }
        self.mid_turn = false;
        self.move_number = self.move_number.saturating_add(u32::from(us.is_black()));
        self.turn = !us;
        self.checkers = self.checkers_of::<F>(!us);
    }

    /// Keeps the en passant square only if the capture is legal, so that equal positions hash alike.
    #[inline(always)]
    pub(crate) fn confirm_en_passant<F: Family>(&mut self) {
        let Some(ep) = self.en_passant else { return };
        let sources = F::params(self).pawn_attacks_ahead(self.turn, !self.turn, ep.skipped.into());
        let mut captures = Count(0);
        if sources.intersects(self.pieces(self.turn, Role::Pawn)) && !self.mid_turn && self.verdict.is_none() {
            self.en_passant_captures::<F>(self.side(self.turn), Bitboard::FULL, &mut captures);
        }
        if captures.0 == 0 {
            self.en_passant = None;
        }
    }

    /// The part of a move that changes the pieces and leaves the turn alone.
    #[inline(always)]
    pub(crate) fn move_pieces<F: Family>(&mut self, mv: Move) {
        let (us, from, to) = (self.turn, mv.origin_on_board(), mv.to());
        let victim = self.victim_square(mv);
        self.en_passant = None;
        self.quiet_half_moves = self.quiet_half_moves.saturating_add(1);
        match mv.kind() {
            MoveKind::Castle => self.castle::<F>(from, to),
            MoveKind::Transfer if F::params(self).transfers => {
                self.royals = self.royals.without(from).with(to);
                self.transfer_spent[us as usize] = true;
                self.forfeit_castling(from.into());
            }
            MoveKind::Drop(role) if F::params(self).has_drops() => {
                self.pockets[us as usize][role as usize] -= 1;
                self.put(role.of(us), to);
                if role == Role::Pawn {
                    self.quiet_half_moves = 0;
                }
            }
            _ => match victim {
                None => self.travel::<F>(mv),
                Some(square) if self.sturdy(F::params(self)).contains(square) => self.hurt.add(square),
                Some(square) => {
                    self.capture::<F>(square);
                    self.travel::<F>(mv);
                    if F::params(self).capture == Capture::Explodes {
                        self.blast::<F>(to).into_iter().for_each(|square| self.remove::<F>(square));
                    }
                }
            },
        }
    }

    /// The pieces that an explosion on `centre` removes.
    #[inline]
    pub(crate) fn blast<F: Family>(&self, centre: Square) -> Bitboard {
        (F::params(self).neighbours(centre) & !self.role(Role::Pawn)).with(centre) & self.occupied()
    }

    #[inline(always)]
    fn capture<F: Family>(&mut self, square: Square) {
        if F::params(self).capture == Capture::Pockets && !self.royals.contains(square) {
            let role = self.role_at(square).filter(|_| !self.promoted.contains(square)).unwrap_or(Role::Pawn);
            self.pockets[self.turn as usize][role as usize] += 1;
        }
        self.remove::<F>(square);
        self.quiet_half_moves = 0;
    }

    #[inline(always)]
    fn remove<F: Family>(&mut self, square: Square) {
        if let Some(piece) = self.piece_at(square) {
            self.lift(piece, square);
        }
        self.forfeit_castling(square.into());
        if !F::ORTHODOX {
            self.royals.discard(square);
        }
        if F::params(self).keeps_state() {
            self.hurt.discard(square);
            self.promoted.discard(square);
        }
    }

    /// Moves a piece to an empty square, together with its royal, hurt and promoted flags.
    #[inline(always)]
    fn travel<F: Family>(&mut self, mv: Move) {
        let (params, us, from, to) = (F::params(self), self.turn, mv.origin_on_board(), mv.to());
        let role = self.role_on(from);
        self.shift(role.of(us), from, to);
        self.carry_marks::<F, 1>([(from, to)]);
        self.forfeit_castling(from.into());
        if params.check.is_leftmost() && self.royals.contains(to) {
            self.forfeit_castling(self.castlers[us as usize].into());
        }
        if role != Role::Pawn {
            return;
        }
        let extra = of_side(params.extra_steps, us);
        let may_be_undone = extra.backward || extra.sideways && from.rank() == to.rank();
        if !may_be_undone || mv.promotion().is_some() {
            self.quiet_half_moves = 0;
        }
        if let Some(promotion) = mv.promotion() {
            self.promote(promotion, to);
            if params.is_royal_role(promotion) {
                self.royals.add(to);
            }
            if params.marks_promotions() {
                self.promoted.add(to);
            }
        } else if from.rank().distance(to.rank()) == 2 {
            let skipped = skipped_square(from, to);
            let may_be_taken = F::ORTHODOX || of_side(params.en_passant_on, !us).contains(skipped);
            self.en_passant = may_be_taken.then_some(EnPassant { skipped, pawn: to });
        }
    }

    #[inline(never)]
    fn promote(&mut self, role: Role, square: Square) {
        self.lift(self.turn.pawn(), square);
        self.put(role.of(self.turn), square);
    }

    #[inline(always)]
    fn carry_marks<F: Family, const N: usize>(&mut self, journeys: [(Square, Square); N]) {
        self.royals = carried(self.royals, journeys);
        if F::params(self).keeps_state() {
            self.hurt = carried(self.hurt, journeys);
            self.promoted = carried(self.promoted, journeys);
        }
    }

    #[inline(never)]
    fn castle<F: Family>(&mut self, from: Square, rook: Square) {
        let castler = self.role_at(from).unwrap_or(Role::King).of(self.turn);
        let (castler_to, rook_to) = destinations(from, rook);
        self.lift(castler, from);
        self.lift(self.turn.rook(), rook);
        self.put(castler, castler_to);
        self.put(self.turn.rook(), rook_to);
        self.carry_marks::<F, 2>([(from, castler_to), (rook, rook_to)]);
        self.forfeit_castling(from.into());
    }
}

/// The square between the two ends of a double step, which may be diagonal and may wrap.
#[inline(always)]
fn skipped_square(from: Square, to: Square) -> Square {
    let files = match (to as u32).wrapping_sub(from as u32) & 7 {
        0 => 0,
        2 => 1,
        _ => 7,
    };
    Square::new((from.rank().to_u32() + to.rank().to_u32()) * 4 + ((from as u32 + files) & 7))
}
