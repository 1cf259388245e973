//! Legal move generation: pseudo-legal moves, restricted by checks and pins and then by the variant's move filter.

use shakmaty::Role;

use crate::{Bitboard, Rank, Square};

use crate::fairy::movegen::Request;
use crate::families::{Classic, Fairy, Family, Orthodox, Set};
use crate::params::{Check, PawnStyle, of_side};
use crate::safety::Safety;
use crate::sink::{Count, Each, EachSet, LegalOnly, Sink};
use crate::{Move, MoveKind, MoveSet, Position};

/// Which moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Every legal move.
    All,
    /// Captures, hits and promotions.
    Noisy,
    /// All the others.
    Quiet,
}

/// Where pieces may go.
#[derive(Clone, Copy)]
struct Targets<F: Family> {
    captures: Set<F>,
    steps: Set<F>,
    /// Empty squares for pawns: promotions among them count as noisy.
    pawn_steps: Set<F>,
}

impl<F: Family> Targets<F> {
    #[inline(always)]
    fn within(self, squares: Set<F>) -> Self {
        Self { captures: self.captures & squares, steps: self.steps & squares, pawn_steps: self.pawn_steps & squares }
    }
}

/// Generates the legal moves of one position, stage by stage, working out pins and checks only once.
pub struct MoveGenerator<'a, F: Family> {
    position: &'a Position<F>,
    safety: Safety<F::Word>,
    must_capture: bool,
    places_ducks: bool,
    /// Every square that the opponent attacks, where that is known and is all that a royal must avoid.
    attacked: Option<Set<F>>,
}

impl<'a, F: Family> MoveGenerator<'a, F> {
    /// Prepares to generate the moves of `position`.
    #[inline(always)]
    pub fn new(position: &'a Position<F>) -> Self {
        Self {
            position,
            safety: position.safety(),
            must_capture: position.must_capture(),
            places_ducks: true,
            attacked: None,
        }
    }

    /// The same, but each move comes once, and the caller places the duck.
    #[doc(hidden)]
    #[inline(always)]
    pub fn without_ducks(position: &'a Position<F>) -> Self {
        Self { places_ducks: false, ..Self::new(position) }
    }

    /// Saves work for a caller that has the opponent's [`Position::control`] already.
    #[doc(hidden)]
    #[inline(always)]
    pub fn know_attacked(&mut self, control: Set<F>) {
        // In check this is not enough, since the checking ray continues behind the royal once it has moved.
        let is_enough = !self.position.in_check() && !self.position.params().captures_explode();
        self.attacked = is_enough.then_some(control);
    }

    /// Calls `visit` with each legal move of `stage`.
    #[inline(always)]
    pub fn for_each(&self, stage: Stage, visit: impl FnMut(Move)) {
        self.generate(stage, Set::<F>::FULL, Set::<F>::FULL, &mut Each(visit));
    }

    /// [`MoveGenerator::for_each`], with one piece's moves together. A set may be empty.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_set(&self, stage: Stage, visit: impl FnMut(MoveSet)) {
        self.generate(stage, Set::<F>::FULL, Set::<F>::FULL, &mut EachSet(visit));
    }

    /// The number of legal moves.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        let mut count = Count(0);
        self.generate(Stage::All, Set::<F>::FULL, Set::<F>::FULL, &mut count);
        count.0
    }

    /// Whether `mv`, which may come from any position, is legal in this one.
    #[inline(never)]
    pub fn allows(&self, mv: Move) -> bool {
        let mut found = false;
        self.generate(Stage::All, mv.from().into(), mv.to().into(), &mut Each(|legal| found |= legal == mv));
        found
    }

    /// The first legal move that has these low bits. They are all the bits of a move, except in a fairy game.
    #[doc(hidden)]
    #[inline(never)]
    pub fn with_low_bits(&self, low: Move) -> Option<Move> {
        let [from, to] = [low.from(), low.to()]
            .map(|square| Bitboard((1_u128 << 64 | 1) << (square as u8 % 64)).fit() & self.position.params().board());
        let (mut found, wanted) = (None, low.to_bits() as u16);
        self.generate(
            Stage::All,
            from,
            to,
            &mut Each(|mv: Move| found = found.or(Some(mv).filter(|mv| mv.to_bits() as u16 == wanted))),
        );
        found
    }

    /// The legal moves of `stage` from a square of `from` to a square of `to`.
    #[inline(always)]
    pub(crate) fn generate(&self, stage: Stage, from: Set<F>, to: Set<F>, sink: &mut impl Sink) {
        let (position, safety) = (self.position, &self.safety);
        if !F::ORTHODOX && position.verdict.is_some() {
            return;
        }
        let (us, params) = (position.turn, position.params());
        if let Some(army) = params.army() {
            let (to, must_capture) = (to & params.board(), self.must_capture);
            return Request { position, army, safety, stage, from, to, must_capture }
                .generate(self.places_ducks, &mut |set| sink.take_set(set));
        }
        let empty = (position.vacant() & to).only_if(!self.must_capture);
        let prey = position.side(!us) & !position.uncapturable_royals(!us) & to;
        let promoting = params.promotion_squares(us);
        let targets = match stage {
            Stage::All => Targets { captures: prey, steps: empty, pawn_steps: empty },
            Stage::Noisy => Targets { captures: prey, steps: Set::<F>::EMPTY, pawn_steps: empty & promoting },
            Stage::Quiet => Targets { captures: Set::<F>::EMPTY, steps: empty, pawn_steps: empty & !promoting },
        };
        let movers = position.side(us) & from;
        let targets_to_verify = safety.targets_to_verify & (targets.captures | targets.steps | targets.pawn_steps);
        if F::ORTHODOX || (safety.pieces_to_verify & movers | targets_to_verify).is_empty() {
            self.piece_moves(movers, targets, sink);
        } else {
            self.piece_moves_verified(movers, targets, &mut |set| sink.take_set(set));
        }
        if stage != Stage::Quiet && position.en_passant.is_some() {
            position.en_passant_captures(movers, to, sink);
        }
        if stage != Stage::Noisy && !self.must_capture {
            position.castlings(movers, to, sink);
            if params.has_drops() {
                self.drops(empty & from, sink);
            }
            if params.transfers {
                position.transfers(movers, to, sink);
            }
        }
    }

    /// `visit` is dynamic so that this is compiled only once for each family.
    #[inline(never)]
    fn piece_moves_verified(&self, movers: Set<F>, targets: Targets<F>, visit: &mut dyn FnMut(MoveSet)) {
        let sink = &mut EachSet(visit);
        let Safety { pieces_to_verify, targets_to_verify, .. } = self.safety;
        if !movers.is_subset(pieces_to_verify) {
            self.piece_moves(movers & !pieces_to_verify, targets.within(!targets_to_verify), sink);
        }
        let mut legal_only = LegalOnly::new(self.position, sink);
        for (movers, squares) in
            [(movers & pieces_to_verify, Set::<F>::FULL), (movers & !pieces_to_verify, targets_to_verify)]
        {
            if movers.any() && squares.any() {
                self.piece_moves(movers, targets.within(squares), &mut legal_only);
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, movers: Set<F>, targets: Targets<F>, sink: &mut impl Sink) {
        let (position, safety) = (self.position, &self.safety);
        let (us, params, occupied) = (position.turn, position.params(), position.occupied());
        if safety.check_mask.any() {
            let others = movers & !safety.masked_royals;
            let (free, answering) = (others & !safety.pinned, targets.within(safety.check_mask));
            self.pawn_moves(free & position.role(Role::Pawn), answering, sink);
            let open = answering.captures | answering.steps;
            self.officer_moves(Role::Knight, free, open, sink);
            self.officer_moves(Role::Bishop, free, open, sink);
            self.officer_moves(Role::Rook, free, open, sink);
            self.officer_moves(Role::Queen, free, open, sink);
            if !F::ORTHODOX {
                self.officer_moves(Role::King, free, open, sink);
            }
            for from in others & safety.pinned {
                let line = safety.masked_royals.first().map_or(Set::<F>::EMPTY, |royal| params.pin_line(royal, from));
                self.moves_of(from, answering.within(line), sink);
            }
        }
        for from in movers & safety.masked_royals {
            let role = if F::ORTHODOX { Role::King } else { position.role_at(from).unwrap_or(Role::King) };
            if role == Role::Pawn || params.has_hit_points() {
                // A pawn's steps are not its attacks, and a hit leaves the royal where it stands.
                self.verified_moves_of(from, targets, sink);
                continue;
            }
            let reach = params.attacks(us, role, from, occupied) & (targets.captures | targets.steps);
            let vacated = occupied.without(from);
            let mut safe = reach & !self.attacked.unwrap_or_default();
            if self.attacked.is_none() {
                for to in reach {
                    safe.set(to, position.threats_to_royal(to, us, vacated).is_empty());
                }
            }
            sink.take_from(from, safe, MoveKind::Plain);
        }
    }

    #[inline(always)]
    fn officer_moves(&self, role: Role, movers: Set<F>, open: Set<F>, sink: &mut impl Sink) {
        let position = self.position;
        let open = match self.safety.spared {
            Some(royal) if !F::ORTHODOX => {
                open & !position.params().attacks(position.turn, role, royal, position.occupied())
            }
            _ => open,
        };
        for from in movers & position.pieces(position.turn, role) {
            let attacks = position.params().attacks(position.turn, role, from, position.occupied());
            sink.take_from(from, attacks & open, MoveKind::Plain);
        }
    }

    #[inline(never)]
    fn verified_moves_of(&self, from: Square, targets: Targets<F>, sink: &mut impl Sink) {
        self.moves_of(from, targets, &mut LegalOnly::new(self.position, sink));
    }

    #[inline]
    fn moves_of(&self, from: Square, targets: Targets<F>, sink: &mut impl Sink) {
        let position = self.position;
        match position.role_at(from) {
            Some(Role::Pawn) => self.pawn_moves(from.into(), targets, sink),
            Some(role) => {
                let reach = position.params().attacks(position.turn, role, from, position.occupied());
                sink.take_from(from, reach & (targets.captures | targets.steps), MoveKind::Plain);
            }
            None => {}
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, pawns: Set<F>, targets: Targets<F>, sink: &mut impl Sink) {
        let (us, params) = (self.position.turn, self.position.params());
        let style = of_side(params.pawns, us);
        if style == PawnStyle::Orthodox {
            self.pawn_steps(pawns, 0, targets.pawn_steps, sink);
            self.pawn_arrivals(params.sideways(params.forward(us, pawns), -1) & targets.captures, 1, -1, sink);
            self.pawn_arrivals(params.sideways(params.forward(us, pawns), 1) & targets.captures, 1, 1, sink);
            let extra = of_side(params.extra_steps, us);
            if extra.backward | extra.sideways | extra.diagonal {
                self.extra_pawn_steps(pawns, targets.pawn_steps, sink);
            }
            return;
        }
        self.pawn_arrivals(params.forward(us, pawns) & targets.captures, 1, 0, sink);
        for files in [-1, 1] {
            self.pawn_steps(pawns, files, targets.pawn_steps, sink);
            if style == PawnStyle::BerolinaSideways {
                self.pawn_arrivals(params.sideways(pawns, files) & targets.captures, 0, files, sink);
            }
        }
    }

    #[inline(always)]
    fn pawn_steps(&self, pawns: Set<F>, files: i32, open: Set<F>, sink: &mut impl Sink) {
        let (us, params) = (self.position.turn, self.position.params());
        let step = |squares: Set<F>| params.sideways(params.forward(us, squares), files);
        let halfway = step(pawns & params.double_step_from[us as usize].fit()) & !self.position.occupied();
        self.pawn_arrivals(step(pawns) & open, 1, files, sink);
        self.pawn_arrivals(step(halfway) & open, 2, 2 * files, sink);
    }

    #[inline(never)]
    fn extra_pawn_steps(&self, pawns: Set<F>, open: Set<F>, sink: &mut impl Sink) {
        let (us, params) = (self.position.turn, self.position.params());
        let extra = of_side(params.extra_steps, us);
        if extra.backward {
            self.pawn_arrivals(params.backward(us, pawns) & open, -1, 0, sink);
        }
        // A diagonal step onto the skipped square is the capture en passant.
        let skipped = self.position.en_passant_square().map_or(Set::<F>::EMPTY, Set::<F>::from);
        for files in [-1, 1] {
            if extra.sideways {
                self.pawn_arrivals(params.sideways(pawns, files) & open, 0, files, sink);
            }
            if extra.diagonal {
                self.pawn_arrivals(params.sideways(params.forward(us, pawns), files) & open & !skipped, 1, files, sink);
            }
        }
    }

    /// Pawns that reach `squares` by going `ranks` forward and `files` across.
    #[inline(always)]
    fn pawn_arrivals(&self, squares: Set<F>, ranks: i32, files: i32, sink: &mut impl Sink) {
        let (position, params) = (self.position, self.position.params());
        let rise = position.turn.fold_wb(8, -8) * ranks;
        let origin = |to: Square| Square::new(((to as i32 - rise) & 56 | (to as i32 - files) & 7) as u32);
        let zone = if F::ORTHODOX && ranks == 2 { Set::<F>::EMPTY } else { params.promotion_squares(position.turn) };
        let promoting = squares & zone & !position.sturdy();
        if params.wraps {
            sink.take(squares & !promoting, |to| Move::new(origin(to), to, MoveKind::Plain));
        } else {
            sink.take_set(MoveSet::in_parallel((squares & !promoting).fit(), rise + files));
        }
        if promoting.any() {
            self.promotions(promoting, origin, sink);
        }
    }

    #[inline(never)]
    fn promotions(&self, squares: Set<F>, origin: impl Fn(Square) -> Square, sink: &mut impl Sink) {
        let params = self.position.params();
        for role in of_side(params.promotions, self.position.turn).iter().rev() {
            let to_move = |to| Move::new(origin(to), to, MoveKind::Promotion(role));
            if params.is_royal(role) && params.check != Check::Off {
                LegalOnly::new(self.position, sink).take(squares, to_move);
            } else {
                sink.take(squares, to_move);
            }
        }
    }

    #[inline]
    fn drops(&self, empty: Set<F>, sink: &mut impl Sink) {
        let (position, us, params) = (self.position, self.position.turn, self.position.params());
        let first_rank =
            if params.first_rank_drops { Set::<F>::EMPTY } else { params.size().rank(us, Rank::First).fit() };
        for role in Role::ALL.into_iter().filter(|&role| position.pocket(us, role) > 0) {
            let barred = if role == Role::Pawn { first_rank | params.promotion_squares(us) } else { Set::<F>::EMPTY };
            let squares = empty & params.drop_squares(us) & self.safety.check_mask & !barred;
            let set = MoveSet::from_one_square(Square::A1, squares.fit(), MoveKind::Drop(role.into()));
            if self.safety.pieces_to_verify == Set::<F>::FULL || params.checks_forbidden {
                LegalOnly::new(position, sink).take_set(set);
            } else {
                sink.take_set(set);
            }
        }
    }
}

// These are not generic, so that they are compiled once, and not in every crate that calls them.
impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves_to(Bitboard::FULL)
    }

    pub(crate) fn legal_moves_to(&self, to: Bitboard) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(Stage::All, Bitboard::FULL, to, |mv| moves.push(mv));
        moves
    }

    /// Whether `mv` is one of [`Position::legal_moves`].
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        self.for_each_move(Stage::All, mv.from().into(), mv.to().into(), |legal| found |= legal == mv);
        found
    }

    /// The number of legal moves.
    pub fn move_count(&self) -> usize {
        let mut count = Count(0);
        self.for_each_set(Stage::All, Bitboard::FULL, Bitboard::FULL, &mut |set| count.take_set(set));
        count.0 as usize
    }

    /// Calls `visit` with each legal move of `stage` from a square of `from` to a square of `to`.
    pub fn for_each_move(&self, stage: Stage, from: Bitboard, to: Bitboard, visit: impl FnMut(Move)) {
        let mut each = Each(visit);
        self.for_each_set(stage, from, to, &mut |set| each.take_set(set));
    }

    /// Calls `visit` with each legal capture, hit and promotion.
    pub fn for_each_noisy_move(&self, visit: impl FnMut(Move)) {
        self.for_each_move(Stage::Noisy, Bitboard::FULL, Bitboard::FULL, visit);
    }

    fn for_each_set(&self, stage: Stage, from: Bitboard, to: Bitboard, visit: &mut dyn FnMut(MoveSet)) {
        let sink = &mut EachSet(visit);
        match () {
            _ if self.is_orthodox() => {
                MoveGenerator::<Orthodox>::new(&self.cast()).generate(stage, from.fit(), to.fit(), sink)
            }
            _ if self.rules.is_fairy() => MoveGenerator::<Fairy>::new(&self.cast()).generate(stage, from, to, sink),
            _ => MoveGenerator::<Classic>::new(&self.cast()).generate(stage, from.fit(), to.fit(), sink),
        }
    }
}

impl<F: Family> Position<F> {
    #[inline(never)]
    pub(crate) fn transfers(&self, movers: Set<F>, to: Set<F>, sink: &mut impl Sink) {
        let (position, us) = (self, self.turn);
        if !position.has_transfer(us) || position.in_check() {
            return;
        }
        for from in movers & position.royals {
            let heirs = position.side(us) & !position.royals & to;
            LegalOnly::new(position, sink).take_from(from, heirs, MoveKind::Transfer);
        }
    }

    /// Whether the move filter leaves the mover nothing but captures.
    #[inline(always)]
    pub fn must_capture(&self) -> bool {
        self.params().compulsory_captures && self.is_compelled
    }

    #[inline(always)]
    pub(crate) fn note_compulsion(&mut self) {
        let params = self.params();
        self.is_compelled = params.compulsory_captures
            && (self.en_passant.is_some() || self.control(self.turn).intersects(self.side(!self.turn)));
        // Without royals every capture is legal. With them, the moves that are counted now are the legal captures.
        if self.is_compelled && (!params.royal_roles.is_empty() || params.is_fairy()) {
            self.is_compelled = self.count_moves() > 0;
        }
    }

    /// Whether the mover has no legal move.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_stuck(&self) -> bool {
        let (params, us) = (self.params(), self.turn);
        if let Some(army) = params.army() {
            return !self.has_fairy_move(army);
        }
        // A pawn that has nothing to promote to cannot make its last step.
        let pawn_steps = params.pawn_steps(us, self.pieces(us, Role::Pawn)) & !params.promotion_squares(us);
        let steps = pawn_steps | params.around(self.pieces(us, Role::King));
        let is_free = params.check == Check::Off && !params.checks_forbidden && self.verdict.is_none();
        let plainly_moves = is_free && (self.must_capture() || !steps.is_subset(self.occupied()));
        !plainly_moves && self.count_moves() == 0
    }

    #[inline(never)]
    pub(crate) fn count_moves(&self) -> u64 {
        MoveGenerator::new(self).count()
    }

    #[inline(never)]
    pub(crate) fn en_passant_captures(&self, movers: Set<F>, to: Set<F>, sink: &mut impl Sink) {
        let Some(ep) = self.en_passant.filter(|ep| !self.uncapturable_royals(!self.turn).contains(ep.pawn)) else {
            return;
        };
        for from in self.pawns_beside(ep.skipped) & movers {
            LegalOnly::new(self, sink).take_from(from, to & ep.skipped, MoveKind::EnPassant);
        }
    }

    /// The mover's pawns that could capture on `skipped`, which is the square for en passant.
    #[inline(always)]
    pub(crate) fn pawns_beside(&self, skipped: Square) -> Set<F> {
        let (params, us) = (self.params(), self.turn);
        let Some(army) = params.army() else {
            return params.pawn_attacks_ahead(us, !us, skipped.into()) & self.pieces(us, Role::Pawn);
        };
        let pawns =
            self.of_kinds(us, of_side(params.extras().en_passant_by, us)) & self.possible_attackers(army, skipped, us);
        pawns.into_iter().filter(|&from| self.takes_en_passant(army, from)).collect()
    }
}
