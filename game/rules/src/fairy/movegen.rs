//! Legal moves in a fairy game. Those that might leave a royal attacked are verified by making them.

use shakmaty::{Color, Role};

use super::army::Army;
use super::extras::Flag;
use crate::families::{Family, Set};
use crate::params::{Capture, Check, of_side};
use crate::safety::Safety;
use crate::sink::{Count, EachSet, LegalOnly, Sink};
use crate::{Bitboard, Kind, Move, MoveKind, MoveSet, Position, Square, Stage, Word};

/// Passes on each move with every piece that may enter or wall that may be set after it.
struct Completed<'a, F: Family, S> {
    position: &'a Position<F>,
    sink: &'a mut S,
}

impl<F: Family, S: Sink> Sink for Completed<'_, F, S> {
    fn take<W: Word>(&mut self, targets: Bitboard<W>, to_move: impl Fn(Square) -> Move) {
        let position = self.position;
        for mv in targets.into_iter().map(to_move) {
            if position.has_duck() {
                self.sink.take::<F::Word>(position.duck_squares_after(mv), |wall| mv.with_wall(wall));
                continue;
            }
            self.sink.take::<u128>(mv.to().into(), |_| mv);
            let has_gates = matches!(mv.kind(), MoveKind::Plain | MoveKind::Castle);
            let gates = (position.fairy.gates.get() & position.side(position.turn)).only_if(has_gates)
                & Set::<F>::from(mv.from()).with(mv.to());
            for kind in position.held_kinds(position.turn).filter(|_| gates.any()) {
                let open = gates & !position.blockers_after(mv) & position.drop_region(kind);
                self.sink.take::<F::Word>(open, |gate| mv.with_gate(kind, gate));
            }
        }
    }
}

impl<F: Family> Position<F> {
    /// The squares that stop a piece: those with a piece or a wall.
    #[inline(always)]
    pub(crate) fn blockers(&self) -> Set<F> {
        self.occupied() | self.fairy.walls.get()
    }

    /// In a fairy game, the empty squares that the piece on `from` could go to if checks did not matter.
    pub fn fairy_steps_from(&self, from: Square) -> Option<Set<F>> {
        let moves = self.params().army()?.movement(self.code_at(from)).moves(from);
        Some(moves.among(self.blockers()) & self.vacant())
    }

    pub(super) fn blockers_after(&self, mv: Move) -> Set<F> {
        let mut after = *self;
        after.move_pieces(mv);
        after.occupied() | after.fairy.walls.get()
    }

    /// The pieces of `by` that stand where one of their role could attack `square`.
    #[inline(always)]
    pub(crate) fn possible_attackers(&self, army: &Army, square: Square, by: Color) -> Set<F> {
        let sources = army.sources[by as usize][square as usize].iter().zip(self.by_role);
        sources.fold(Set::<F>::EMPTY, |all, (sources, pieces)| all | sources.fit() & pieces) & self.side(by)
    }

    #[inline(never)]
    pub(crate) fn fairy_attackers(&self, army: &Army, square: Square, by: Color, occupied: Set<F>) -> Set<F> {
        let occupied = occupied | self.fairy.walls.get();
        let hits = |&from: &Square| army.movement(self.code_at(from)).captures[from as usize].hits(square, occupied);
        self.possible_attackers(army, square, by).into_iter().filter(hits).collect()
    }

    /// The enemy's royals that face one of `color` on `square` along an open rank or file, where that is forbidden.
    pub(crate) fn facing_royals(&self, square: Square, color: Color, occupied: Set<F>) -> Set<F> {
        let in_line = self.royals(!color) & Set::<F>::from(square.file()).with(square.rank());
        let is_open =
            |&royal: &Square| !self.params().between(square, royal).intersects(occupied | self.fairy.walls.get());
        in_line.into_iter().filter(is_open).collect()
    }

    #[inline(never)]
    pub(crate) fn fairy_safety(&self, army: &Army) -> Safety<F::Word> {
        let (params, us, mut safety) = (self.params(), self.turn, Safety::FREE);
        let royals = self.checkable_royals(us);
        let is_plain = matches!(params.capture, Capture::Removes | Capture::Pockets)
            && params.check == Check::EachSafe
            && !params.extras().has(Flag::CaptorsStay);
        if params.check != Check::Off && !is_plain || params.checks_forbidden || params.extras().has(Flag::Trail) {
            safety.pieces_to_verify = Set::<F>::FULL;
            return safety;
        }
        safety.pieces_to_verify = royals;
        for royal in royals {
            for from in self.possible_attackers(army, royal, !us) {
                let movement = army.movement(self.code_at(from));
                let reach = &movement.captures[from as usize];
                let mut lines = reach.lines.fit().only_if(reach.span.contains(royal) && !reach.leaps.contains(royal));
                if movement.is_straight && params.rays_are_straight() {
                    lines &= params.between(from, royal);
                }
                safety.pieces_to_verify |= lines;
                // A piece that arrives may become a hopper's screen.
                safety.targets_to_verify |= lines.only_if(movement.hops);
                if self.checkers.contains(from) && reach.span.contains(royal) && !royals.more_than_one() {
                    safety.check_mask &= if movement.hops { Set::<F>::FULL } else { lines.with(from) };
                }
            }
            if params.extras().has(Flag::FlyingGeneral) {
                for other in self.royals(!us) & Set::<F>::from(royal.file()).with(royal.rank()) {
                    safety.pieces_to_verify |= params.between(royal, other);
                }
            }
        }
        if self.in_check() {
            safety.targets_to_verify = Set::<F>::FULL;
        }
        safety
    }

    /// Whether the mover has a legal move. One piece nearly always shows that, and a wall or a gate never matters.
    #[inline(never)]
    pub(crate) fn has_fairy_move(&self, army: &Army) -> bool {
        let (safety, to, must_capture) = (&self.fairy_safety(army), self.params().board(), self.must_capture());
        let can_move = |from: Set<F>| {
            let mut count = Count(0);
            Request { position: self, army, safety, stage: Stage::All, from, to, must_capture }.bare_moves(&mut count);
            count.0 > 0
        };
        let officers = (self.side(self.turn) & !self.royals & !self.role(Role::Pawn)).only_if(!self.in_check());
        self.verdict.is_none() && officers.into_iter().take(3).map(Set::<F>::from).chain([Set::<F>::FULL]).any(can_move)
    }

    /// Whether the mover has to drop a piece.
    pub(crate) fn must_drop(&self, army: &Army, safety: &Safety<F::Word>) -> bool {
        let mut drops = Count(0);
        if self.params().extras().has(Flag::CompulsoryDrops) {
            self.fairy_drops(army, safety, !self.blockers(), &mut drops);
        }
        drops.0 > 0
    }
}

/// What to generate.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a, F: Family> {
    pub position: &'a Position<F>,
    pub army: &'a Army,
    pub safety: &'a Safety<F::Word>,
    pub stage: Stage,
    pub from: Set<F>,
    pub to: Set<F>,
    pub must_capture: bool,
}

impl<F: Family> Request<'_, F> {
    /// `visit` is dynamic so that this is compiled only once for each family.
    #[inline(never)]
    pub fn generate(self, places_ducks: bool, visit: &mut dyn FnMut(MoveSet)) {
        let sink = &mut EachSet(visit);
        let (position, gates) = (self.position, self.position.fairy.gates.get());
        match if position.has_duck() { places_ducks } else { gates.intersects(position.side(position.turn)) } {
            true => self.bare_moves(&mut Completed { position, sink }),
            false => self.bare_moves(sink),
        }
    }

    fn bare_moves(self, sink: &mut impl Sink) {
        let Self { position, army, safety, stage, from, to, must_capture } = self;
        let (params, us) = (position.params(), position.turn);
        let empty = (to & !position.blockers()).only_if(!must_capture);
        if stage != Stage::Noisy && params.has_drops() {
            position.fairy_drops(army, safety, empty & from, sink);
        }
        if position.must_drop(army, safety) {
            return;
        }
        let prey = (position.side(!us) & !position.uncapturable_royals(!us) & to).only_if(stage != Stage::Quiet);
        let mut movers = position.side(us) & from;
        if stage == Stage::Noisy && params.pawns_keep_to_files() {
            // Few pawns have a capture or are near their zone.
            let near = params.forward(!us, params.promotion_squares(us));
            movers &= !position.role(Role::Pawn)
                | params.beside(params.forward(!us, prey))
                | near
                | params.forward(!us, near);
        }
        for from in movers {
            let mut allowed = if position.royals.contains(from) { Set::<F>::FULL } else { safety.check_mask };
            if params.extras().has(Flag::NoFleeing) && position.in_check() && position.royals.contains(from) {
                allowed = position.checkers.only_if(!position.checkers.more_than_one());
            }
            self.moves_of(from, prey & allowed, empty & allowed, sink);
        }
        if stage != Stage::Quiet {
            position.en_passant_captures(position.side(us) & from, to, sink);
            if params.extras().has(Flag::SittuyinPromotion) {
                self.sittuyin_promotions(sink);
            }
        }
        if stage != Stage::Noisy && !must_capture {
            position.castlings(position.side(us) & from, to, sink);
            if params.transfers {
                position.transfers(position.side(us) & from, to, sink);
            }
        }
    }

    #[inline(always)]
    fn moves_of(self, from: Square, prey: Set<F>, mut empty: Set<F>, sink: &mut impl Sink) {
        let Self { position, army, stage, .. } = self;
        let (params, us, kind) = (position.params(), position.turn, position.kind_on(from));
        let (extras, movement, zone) = (params.extras(), army.movement(kind.code(us)), params.promotion_squares(us));
        let is_pawn = of_side(extras.pawns, us).contains(kind);
        // A piece that strikes these squares stays where it is.
        let shot = if extras.has(Flag::CaptorsStay) { position.side(!us) } else { position.sturdy() };
        let promoting = (zone & !shot).only_if(is_pawn && !extras.has(Flag::SittuyinPromotion));
        if let Some(ep) = position.en_passant
            && of_side(extras.en_passant_by, us).contains(kind)
            && position.takes_en_passant(army, from)
        {
            empty.discard(ep.skipped);
        }
        let wanted = if stage == Stage::Noisy { empty & promoting } else { empty };
        let targets = movement.targets(from, position.blockers(), [prey, wanted]);
        if targets.is_empty() {
            return;
        }
        if stage != Stage::Quiet && targets.intersects(promoting) {
            for kind in of_side(params.promotions, us).iter().rev().filter(|&kind| position.may_gain(army, kind)) {
                self.emit(from, targets & promoting, MoveKind::Promotion(kind), params.is_royal(kind), sink);
            }
        }
        let targets = if stage == Stage::Noisy { targets & prey } else { targets };
        let mut plain = targets & !promoting.only_if(!extras.has(Flag::OptionalPawnPromotion));
        let piece = army.piece(kind);
        let may_flip = |&other: &Kind| {
            if piece.is_promoted { extras.has(Flag::FlipsBack) } else { position.may_gain(army, other) }
        };
        if let Some(other) = piece.other_side.filter(may_flip) {
            let mut flips = targets & !shot & if zone.contains(from) && !is_pawn { Set::<F>::FULL } else { zone };
            flips &= if extras.has(Flag::FlipsOnCapture) { prey } else { flips };
            plain &= !flips.only_if(extras.has(Flag::CompulsoryFlips) && !is_pawn);
            self.emit(from, flips, MoveKind::Flip, params.is_royal(other), sink);
        }
        if extras.has(Flag::NoDeadPieces) {
            plain &= movement.alive.fit() | shot;
        }
        self.emit(from, plain, MoveKind::Plain, false, sink);
    }

    #[inline(always)]
    fn emit(self, from: Square, targets: Set<F>, kind: MoveKind, is_doubtful: bool, sink: &mut impl Sink) {
        let is_doubtful = is_doubtful || self.safety.pieces_to_verify.contains(from);
        let doubtful = if is_doubtful { targets } else { targets & self.safety.targets_to_verify };
        let is_illegal = |&to: &Square| !self.position.is_legal_once_made(Move::new(from, to, kind));
        sink.take_from(from, targets & !doubtful.into_iter().filter(is_illegal).collect::<Set<F>>(), kind);
    }

    /// A pawn in the zone, or the last one, promotes where it stands or by a step of the new piece that threatens nothing.
    fn sittuyin_promotions(self, sink: &mut impl Sink) {
        let (position, params, us) = (self.position, self.position.params(), self.position.turn);
        let pawns = position.of_kinds(us, of_side(params.extras().pawns, us));
        let pawns = if pawns.more_than_one() { pawns & params.promotion_squares(us) } else { pawns };
        let kinds = of_side(params.promotions, us).iter().filter(|&kind| position.may_gain(self.army, kind));
        for (kind, from) in kinds.flat_map(|kind| (pawns & self.from).into_iter().map(move |from| (kind, from))) {
            let attacks = |at: Square| params.attacks(us, kind, at, position.occupied().without(from));
            let is_harmless = |&to: &Square| {
                let mut after = *position;
                after.move_pieces(Move::new(from, to, MoveKind::Promotion(kind)));
                !attacks(to).intersects(position.side(!us)) && after.checkers_of(!us).is_empty()
            };
            let targets = (attacks(from) & !position.blockers()).with(from) & self.to;
            let targets: Set<F> = targets.only_if(!self.must_capture).into_iter().filter(is_harmless).collect();
            LegalOnly::new(position, sink).take_from(from, targets, MoveKind::Promotion(kind));
        }
    }
}

impl<F: Family> Position<F> {
    /// Whether a promotion may give the mover another piece of `kind`.
    #[inline]
    fn may_gain(&self, army: &Army, kind: Kind) -> bool {
        let piece = army.piece(kind);
        piece.limit == u8::MAX || self.like(self.turn, piece.counts_as).count() < piece.limit.into()
    }

    /// Whether the pawn on `from` captures on the square that was skipped.
    pub(crate) fn takes_en_passant(&self, army: &Army, from: Square) -> bool {
        let (movement, is_of_chess) = (army.movement(self.code_at(from)), self.kind_on(from) == Role::Pawn.into());
        self.en_passant.is_some_and(|ep| {
            let is_step = if is_of_chess {
                ep.skipped.rank() == from.rank()
            } else {
                movement.moves(from).hits(ep.skipped, self.blockers())
            };
            movement.captures[from as usize].hits(ep.skipped, self.blockers())
                && !is_step
                && !self.blockers().contains(ep.skipped)
        })
    }
}
