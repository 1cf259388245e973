//! Check and pin detection: who is in check, and which moves might leave the mover in check.

use shakmaty::{Color, Role};

use crate::{Bitboard, Square};

use crate::fairy::extras::Flag;
use crate::families::{Family, Set};
use crate::params::{Capture, Check, of_side};
use crate::{Move, MoveKind, Position, Word};

/// The check and pin masks of the side to move. Moves that masks cannot judge are verified by making them.
#[derive(Clone, Copy)]
pub(crate) struct Safety<W> {
    /// Royals whose moves are legal whenever the target is not attacked.
    pub masked_royals: Bitboard<W>,
    /// Where the other pieces may go: everywhere, or the squares that answer a check.
    pub check_mask: Bitboard<W>,
    /// Pieces that are pinned to the side's only royal.
    pub pinned: Bitboard<W>,
    /// Where checks are forbidden: the enemy royal, if masking out the squares that attack it is enough.
    pub spared: Option<Square>,
    pub pieces_to_verify: Bitboard<W>,
    pub targets_to_verify: Bitboard<W>,
}

impl<W: Word> Safety<W> {
    /// Every move is safe.
    pub const FREE: Self = Self {
        masked_royals: Bitboard::EMPTY,
        check_mask: Bitboard::FULL,
        pinned: Bitboard::EMPTY,
        spared: None,
        pieces_to_verify: Bitboard::EMPTY,
        targets_to_verify: Bitboard::EMPTY,
    };
}

impl<F: Family> Position<F> {
    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The royals of either side that are in check. The waiting side's can be, in the middle of a two-move turn.
    pub fn checked_royals(&self) -> Set<F> {
        let checked = Color::ALL.into_iter().filter(|&color| self.checkers_of(color).any());
        checked
            .flat_map(|color| self.checkable_royals(color))
            .filter(|&royal| self.threats_to_royal(royal, self.color_on(royal), self.occupied()).any())
            .collect()
    }

    /// The royals that an attack can put in check.
    #[inline(always)]
    pub(crate) fn checkable_royals(&self, color: Color) -> Set<F> {
        let params = self.params();
        let (royals, sturdy) = (self.royals(color), self.sturdy());
        match params.check {
            Check::Off => Set::<F>::EMPTY,
            Check::OneSafe if royals.intersects(sturdy) => Set::<F>::EMPTY,
            Check::LastSafe if royals.more_than_one() => Set::<F>::EMPTY,
            Check::LeftmostSafe { symmetric } => {
                let view = if symmetric { color } else { Color::White };
                let leftmost =
                    royals.into_iter().min_by_key(|royal| (royal.file(), params.size().relative(view, royal.rank())));
                leftmost.map_or(Set::<F>::EMPTY, Set::<F>::from) & !sturdy
            }
            _ => royals & !sturdy,
        }
    }

    /// The royals that cannot be captured.
    #[inline(always)]
    pub(crate) fn uncapturable_royals(&self, color: Color) -> Set<F> {
        let spare = self.params().check == Check::OneSafe && self.royals(color).more_than_one();
        if spare { Set::<F>::EMPTY } else { self.checkable_royals(color) }
    }

    /// The pieces that could capture a royal of `color` on `square`.
    #[inline(always)]
    pub(crate) fn threats_to_royal(&self, square: Square, color: Color, occupied: Set<F>) -> Set<F> {
        let params = self.params();
        if params.capture == Capture::Explodes {
            // A capture may not blow up the capturer's own royal, and a side whose royals are gone has lost.
            let enemies = self.royals(!color);
            let beaten = enemies.is_empty() && of_side(params.needs_royal, !color);
            if beaten || params.neighbours(square).intersects(enemies) {
                return Set::<F>::EMPTY;
            }
        }
        let facing = params.extras().has(Flag::FlyingGeneral).then(|| self.facing_royals(square, color, occupied));
        self.attackers(square, !color, occupied) | facing.unwrap_or_default()
    }

    /// The pieces that would give check if the exposed royals of `color` stood on `royals`.
    #[inline(always)]
    pub(crate) fn checkers_if(&self, color: Color, royals: Set<F>, occupied: Set<F>) -> Set<F> {
        if F::ORTHODOX {
            let Some(king) = royals.first() else { return Set::<F>::EMPTY };
            return self.threats_to_royal(king, color, occupied);
        }
        let mut checkers = Set::<F>::EMPTY;
        for royal in royals {
            let threats = self.threats_to_royal(royal, color, occupied);
            if threats.is_empty() && self.params().check == Check::OneSafe {
                return Set::<F>::EMPTY;
            }
            checkers |= threats;
        }
        checkers
    }

    #[inline(always)]
    pub(crate) fn checkers_of(&self, color: Color) -> Set<F> {
        self.checkers_if(color, self.checkable_royals(color), self.occupied())
    }

    #[inline(always)]
    fn sliders_on(&self, square: Square, by: Color, occupied: Set<F>) -> Set<F> {
        let params = self.params();
        self.sliders_along(
            [params.diagonal_attacks(by, square, occupied), params.orthogonal_attacks(square, occupied)],
            by,
        )
    }

    #[inline(always)]
    fn sliders_along(&self, [diagonal, straight]: [Set<F>; 2], by: Color) -> Set<F> {
        let queens = self.pieces(by, Role::Queen);
        diagonal & (self.pieces(by, Role::Bishop) | queens) | straight & (self.pieces(by, Role::Rook) | queens)
    }

    /// The pieces, of either side, that alone stand between `square` and a slider of `by`.
    #[inline(always)]
    pub fn slider_blockers(&self, square: Square, by: Color) -> Set<F> {
        let (params, occupied) = (self.params(), self.occupied());
        let sliders = |occupied: Set<F>| self.sliders_on(square, by, occupied);
        let mut slider_blockers = Set::<F>::EMPTY;
        if let Some(army) = params.army() {
            for slider in self.possible_attackers(army, square, by) {
                let reach = &army.movement(self.code_at(slider)).captures[slider as usize];
                let screens = (params.between(square, slider) & occupied).only_if(reach.span.contains(square));
                let opens = |&screen: &Square| reach.hits(square, self.blockers().without(screen));
                slider_blockers.extend(screens.single_square().filter(|_| !reach.leaps.contains(square)).filter(opens));
            }
        } else if params.rays_are_straight() {
            for slider in self.sliders_along(params.lines_through(by, square), by) {
                let between = self.params().between(square, slider) & occupied;
                slider_blockers |= if between.more_than_one() { Set::<F>::EMPTY } else { between };
            }
        } else if sliders(Set::<F>::EMPTY).any() {
            let direct = sliders(occupied);
            let nearest = params.attacks(by, Role::Queen, square, occupied) & occupied;
            slider_blockers.extend(nearest.into_iter().filter(|&piece| sliders(occupied.without(piece)) != direct));
        }
        slider_blockers
    }

    #[inline(always)]
    pub(crate) fn safety(&self) -> Safety<F::Word> {
        let (params, us) = (self.params(), self.turn);
        if let Some(army) = params.army() {
            return self.fairy_safety(army);
        }
        let (checkable_royals, mut safety) = (self.checkable_royals(us), Safety::FREE);
        let explodes = params.capture == Capture::Explodes;
        let promotes_to_royal = !of_side(params.promotions, us).intersection(params.royal_roles).is_empty();
        let may_change_royal = params.check.is_leftmost() || params.check == Check::OneSafe && promotes_to_royal;
        // Masks are exact with one royal and straight rays, unless a capture can leave its victim on the board.
        let masks_are_exact = F::ORTHODOX
            || !checkable_royals.more_than_one()
                && !may_change_royal
                && params.rays_are_straight()
                && !params.has_hit_points();
        let removes_along_lines =
            params.rays_are_straight() && matches!(params.capture, Capture::Removes | Capture::Pockets);
        match checkable_royals.first() {
            // An unhurt royal may hand its place as the leftmost to a hurt one.
            None if params.check.is_leftmost() => safety.pieces_to_verify = self.royals(us),
            None => {}
            Some(royal) if masks_are_exact && !explodes => {
                safety.masked_royals = checkable_royals;
                safety.pinned = self.slider_blockers(royal, !us) & self.side(us);
                if let Some(checker) = self.checkers.first() {
                    let line = self.params().between(royal, checker).with(checker);
                    safety.check_mask = if self.checkers.more_than_one() { Set::<F>::EMPTY } else { line };
                }
            }
            Some(_) if self.in_check() && params.check == Check::EachSafe && removes_along_lines => {
                // Whatever else a move must do, it must answer each checker of each royal.
                (safety.masked_royals, safety.pieces_to_verify) = (checkable_royals, Set::<F>::FULL);
                for royal in checkable_royals {
                    for checker in self.threats_to_royal(royal, us, self.occupied()) {
                        safety.check_mask &= self.params().between(royal, checker).with(checker);
                    }
                }
            }
            Some(_) if self.in_check() => safety.pieces_to_verify = Set::<F>::FULL,
            Some(royal) if params.check.is_leftmost() => {
                safety.pieces_to_verify = self.royals(us) | self.slider_blockers(royal, !us);
            }
            Some(_) if params.check == Check::OneSafe => {
                // Any move that keeps one unattacked royal unattacked is legal.
                let is_safe = |&royal: &Square| self.threats_to_royal(royal, us, self.occupied()).is_empty();
                safety.pieces_to_verify = Set::<F>::FULL;
                for anchor in checkable_royals.into_iter().filter(is_safe).take(if explodes { 1 } else { 2 }) {
                    safety.pieces_to_verify &= self.slider_blockers(anchor, !us).with(anchor);
                }
            }
            Some(_) => {
                safety.masked_royals = checkable_royals;
                for royal in checkable_royals {
                    safety.pieces_to_verify |= self.slider_blockers(royal, !us);
                }
            }
        }
        if explodes && self.royals.any() {
            safety.targets_to_verify = self.side(!us) & self.risky_blasts();
        }
        let spares_by_mask = params.checks_forbidden
            && masks_are_exact
            && params.capture == Capture::Removes
            && (self.royals & !self.role(Role::King)).is_empty()
            && checkable_royals == self.royals(us);
        if let Some(royal) = self.checkable_royals(!us).single_square().filter(|_| spares_by_mask) {
            safety.spared = Some(royal);
            safety.pieces_to_verify |= self.role(Role::Pawn) | safety.pinned | self.slider_blockers(royal, us);
        } else if params.checks_forbidden {
            // A promoted piece can give check through the square that its pawn has left.
            safety.pieces_to_verify |= self.pieces(us, Role::Pawn);
            for royal in self.royals(!us) {
                safety.pieces_to_verify |= self.slider_blockers(royal, us);
                safety.targets_to_verify |=
                    params.attacks(us, Role::Queen, royal, self.occupied()) | params.knight_attacks(royal);
            }
        }
        safety
    }

    /// The centres of the blasts that could reach the mover's royal, or open a line to it.
    #[inline(always)]
    fn risky_blasts(&self) -> Set<F> {
        let (params, them) = (self.params(), !self.turn);
        let is_simple = params.rays_are_straight() && !params.checks_forbidden && !self.royals(them).more_than_one();
        let Some(royal) = self.royals(self.turn).single_square().filter(|_| is_simple) else { return Set::<F>::FULL };
        let mut shelter = Set::<F>::from(royal);
        for slider in self.sliders_on(royal, them, Set::<F>::EMPTY) {
            shelter |= self.params().between(royal, slider) & self.occupied();
        }
        shelter | params.around(shelter & !self.role(Role::Pawn))
    }

    /// Makes the pseudo-legal `mv` on a copy, and tests that it leaves the royals safe and gives no forbidden check.
    pub(crate) fn is_legal_once_made(&self, mv: Move) -> bool {
        let (params, us) = (self.params(), self.turn);
        let mut after = *self;
        after.move_pieces(mv);
        let blows_up_own_royal =
            params.capture == Capture::Explodes && after.royals(us).count() < self.royals(us).count();
        let is_quiet_drop = params.extras().has(Flag::NoDropChecks) && matches!(mv.kind(), MoveKind::Drop(_));
        // A piece that is turned into a second royal does not answer a check.
        let is_crowned = params.is_fairy() && params.check == Check::LastSafe && mv.kind() == MoveKind::Flip;
        let exposed = if is_crowned && !self.royals.contains(mv.from()) { self } else { &after }.checkable_royals(us);
        !blows_up_own_royal
            && after.checkers_if(us, exposed, after.occupied()).is_empty()
            && !((params.checks_forbidden || is_quiet_drop) && after.checkers_of(!us).any())
    }
}
