//! Making a half-move: first its effect on the pieces, then whose turn it is.

use shakmaty::{Color, Role};

use crate::Square;

use crate::castling::carried;
use crate::fairy::extras::Flag;
use crate::families::{Classic, Fairy, Family, Orthodox, Set};
use crate::params::{Capture, of_side};
use crate::position::EnPassant;
use crate::sink::Count;
use crate::{Kind, Move, MoveKind, Outcome, Position, Reason};

impl Position {
    /// The position after `mv`, which must be legal, or [`Move::NULL`] where [`Position::allows_null_move`].
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        if mv == Move::NULL {
            let move_number = self.move_number.saturating_add(u32::from(self.turn.is_black()));
            Self { move_number, ..self.with_turn(!self.turn).unwrap_or(*self) }
        } else if self.is_orthodox() {
            self.cast::<Orthodox>().after(mv).cast()
        } else if self.rules.is_fairy() {
            self.cast::<Fairy>().after(mv).cast()
        } else {
            self.cast::<Classic>().after(mv).cast()
        }
    }

    /// This position without the piece on `square`, for asking what that piece is worth. It may not be playable.
    #[doc(hidden)]
    #[must_use]
    pub fn without(&self, square: Square) -> Self {
        let mut rest = Self { en_passant: None, ..*self };
        rest.lift(square);
        for marks in [&mut rest.royals, &mut rest.hurt, &mut rest.promoted, &mut rest.castling_rooks] {
            marks.discard(square);
        }
        rest.checkers = rest.checkers_of(rest.turn);
        rest.rehash();
        rest
    }
}

impl<F: Family> Position<F> {
    /// Whether the game could go on if the mover gave its turn away.
    pub fn allows_null_move(&self) -> bool {
        !self.in_check() && self.verdict.is_none()
    }

    /// [`Position::play`] for hot loops, and never for the null move.
    #[must_use]
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.make(mv);
        next
    }

    /// [`Position::after`] in place, which spares a copy.
    #[doc(hidden)]
    #[inline(always)]
    pub fn make(&mut self, mv: Move) {
        let (params, us) = (self.params(), self.turn);
        let (mv, extras) = (mv.fit::<F>(), params.extras());
        let victim = extras.counting.and_then(|_| self.victim(mv));
        self.move_pieces(mv);
        if params.is_fairy() {
            self.finish_fairy_move(mv);
        }
        let goes_on = match extras.has(Flag::Marseillais) || extras.has(Flag::Progressive) {
            true => !self.ends_uneven_turn(),
            false => of_side(params.moves_twice, us) && !self.mid_turn,
        };
        if goes_on {
            (self.mid_turn, self.checkers) = (true, Set::<F>::EMPTY);
        } else {
            self.end_turn();
            if params.checks_to_win > 0 && self.in_check() {
                self.checks_given[us as usize] += 1;
            }
            if extras.has(Flag::PerpetualCheckLoses) {
                self.note_check(us);
            }
        }
        if let Some(rule) = extras.counting {
            self.count_move(rule, victim, mv.promotion().is_some());
        }
        if params.promotion_wins && mv.promotion().is_some() {
            self.verdict = Some(Outcome::win(us, Reason::FirstPromotion));
        } else if !F::ORTHODOX {
            self.verdict = self.judge();
        }
        self.confirm_en_passant();
        self.note_compulsion();
        self.rehash();
    }

    /// The position if the mover, who is not in check or mid-turn, could give up its turn.
    #[must_use]
    #[inline(never)]
    pub fn after_pass(&self) -> Self {
        let mut next = *self;
        next.en_passant = None;
        (next.turn, next.fairy.checks_in_a_row) = (!self.turn, [0; 2]);
        if self.params().race {
            // Black may have passed up the one move in which to draw level.
            next.verdict = next.judge();
        }
        next.note_compulsion();
        next.rehash();
        next
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        let us = self.turn;
        if self.params().royals_heal {
            for royal in self.royals(us) & self.hurt {
                if self.attackers(royal, !us, self.occupied()).is_empty() {
                    self.hurt.discard(royal);
                }
            }
        }
        self.mid_turn = false;
        self.move_number = self.move_number.saturating_add(u32::from(us.is_black()));
        self.turn = !us;
        self.checkers = self.checkers_of(!us);
    }

    /// Keeps the en passant square only if the capture is legal, so that equal positions hash alike.
    #[inline(always)]
    pub(crate) fn confirm_en_passant(&mut self) {
        let Some(ep) = self.en_passant else { return };
        let mut captures = Count(0);
        if self.pawns_beside(ep.skipped).any() && !self.mid_turn && self.verdict.is_none() {
            self.en_passant_captures(self.side(self.turn), Set::<F>::FULL, &mut captures);
        }
        if captures.0 == 0 {
            self.en_passant = None;
        }
    }

    /// The part of a move that changes the pieces and leaves the turn alone.
    #[inline(always)]
    pub(crate) fn move_pieces(&mut self, mv: Move) {
        let (us, from, to) = (self.turn, mv.origin_on_board(), mv.to());
        let victim = self.victim_square(mv);
        self.en_passant = None;
        self.quiet_half_moves = self.quiet_half_moves.saturating_add(1);
        if self.params().extras().has(Flag::Trail) && mv.from() != to {
            self.fairy.walls.add(mv.from().into());
        }
        match mv.kind() {
            MoveKind::Castle => self.castle(from, to),
            MoveKind::Transfer if self.params().transfers => {
                self.royals = self.royals.without(from).with(to);
                self.transfer_spent[us as usize] = true;
                self.forfeit_castling(from.into());
            }
            MoveKind::Drop(kind) if self.params().has_drops() => {
                let held = if self.params().is_fairy() { self.face_up(kind) } else { kind };
                self.pockets[us as usize].as_mut()[held.number()] -= 1;
                self.put(kind.code(us), to);
                if kind.role() == Role::Pawn {
                    self.quiet_half_moves = 0;
                }
                if self.params().is_fairy() {
                    self.after_fairy_drop(kind, to);
                }
            }
            _ => match victim {
                None => self.travel(mv),
                Some(square) if self.sturdy().contains(square) => self.hurt.add(square),
                Some(square) if self.params().extras().has(Flag::CaptorsStay) => {
                    self.capture(square);
                    self.forfeit_castling(from.into());
                }
                Some(square) => {
                    self.capture(square);
                    self.travel(mv);
                    if self.params().capture == Capture::Explodes {
                        self.blast(to).into_iter().for_each(|square| self.capture(square));
                    }
                }
            },
        }
    }

    /// The pieces that an explosion on `centre` removes.
    #[inline]
    pub(crate) fn blast(&self, centre: Square) -> Set<F> {
        let pawns = self.like(Color::White, Role::Pawn.into()) | self.like(Color::Black, Role::Pawn.into());
        let spared = pawns.only_if(!self.params().extras().has(Flag::PawnsExplode));
        (self.params().neighbours(centre) & !spared).with(centre) & self.occupied()
    }

    #[inline(always)]
    fn capture(&mut self, square: Square) {
        if self.params().fills_pockets() && !self.royals.contains(square) {
            let (params, owner, mut kind) = (self.params(), self.color_on(square), self.kind_on(square));
            if self.promoted.contains(square) {
                kind = of_side(params.extras().pawns, owner).iter().next().unwrap_or(kind);
            } else if params.is_fairy() && params.pockets_demote {
                kind = self.face_up(kind);
            }
            self.pockets[!owner as usize].as_mut()[kind.number()] += 1;
        }
        self.remove(square);
        self.quiet_half_moves = 0;
    }

    #[inline(always)]
    fn remove(&mut self, square: Square) {
        self.lift(square);
        self.forfeit_castling(square.into());
        if !F::ORTHODOX {
            self.royals.discard(square);
        }
        if self.params().keeps_state() {
            self.hurt.discard(square);
            self.promoted.discard(square);
        }
    }

    /// Moves a piece to an empty square, together with its royal, hurt and promoted flags.
    #[inline(always)]
    fn travel(&mut self, mv: Move) {
        let (params, us, from, to) = (self.params(), self.turn, mv.origin_on_board(), mv.to());
        let kind = self.kind_on(from);
        self.shift(from, to);
        self.carry_marks([(from, to)]);
        self.forfeit_castling(from.into());
        if params.check.is_leftmost() && self.royals.contains(to) {
            self.forfeit_castling(self.castlers[us as usize].into());
        }
        if let Some(army) = params.army() {
            return self.after_fairy_travel(army, mv, kind);
        }
        if kind != Role::Pawn.into() {
            return;
        }
        let extra = of_side(params.extra_steps, us);
        let may_be_undone = extra.backward || extra.sideways && from.rank() == to.rank();
        if !may_be_undone || mv.promotion().is_some() {
            self.quiet_half_moves = 0;
        }
        if let Some(promotion) = mv.promotion() {
            self.promote(promotion, to);
            if params.is_royal(promotion) {
                self.royals.add(to);
            }
            if params.marks_promotions() {
                self.promoted.add(to);
            }
        } else if from.rank().distance(to.rank()) == 2 {
            let straight = Square::new((from as u32 + to as u32) / 2);
            let skipped = if F::ORTHODOX { straight } else { params.halfway(from, to).unwrap_or(straight) };
            let may_be_taken = F::ORTHODOX || of_side(params.en_passant_on, !us).fit::<F::Word>().contains(skipped);
            self.en_passant = may_be_taken.then_some(EnPassant { skipped, pawn: to });
        }
    }

    #[inline(never)]
    pub(crate) fn promote(&mut self, kind: Kind, square: Square) {
        self.lift(square);
        self.put(kind.code(self.turn), square);
    }

    #[inline(always)]
    fn carry_marks<const N: usize>(&mut self, journeys: [(Square, Square); N]) {
        self.royals = carried(self.royals, journeys);
        if self.params().keeps_state() {
            self.hurt = carried(self.hurt, journeys);
            self.promoted = carried(self.promoted, journeys);
        }
    }

    #[inline(never)]
    fn castle(&mut self, from: Square, rook: Square) {
        let (castler_to, rook_to) = self.castling_targets(from, rook);
        let codes = [from, rook].map(|square| self.lift(square));
        self.put(codes[0], castler_to);
        self.put(codes[1], rook_to);
        self.carry_marks([(from, castler_to), (rook, rook_to)]);
        self.forfeit_castling(from.into());
        if self.params().extras().has(Flag::OppositeCastling) {
            let other = self.castlers[!self.turn as usize];
            self.castling_rooks = self.castling_rooks.into_iter().filter(|&at| (at > other) != (rook > from)).collect();
        }
    }
}
