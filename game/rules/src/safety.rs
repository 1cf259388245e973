//! Check and pin detection: who is in check, and which moves might leave the mover in check.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::families::{Family, General};
use crate::params::{Capture, Check, of_side};
use crate::{Move, Position};

/// The check and pin masks of the side to move. Moves that masks cannot judge are verified by making them.
#[derive(Clone, Copy)]
pub(crate) struct Safety {
    /// Royals whose moves are legal whenever the target is not attacked.
    pub masked_royals: Bitboard,
    /// Where the other pieces may go: everywhere, or the squares that answer a check.
    pub check_mask: Bitboard,
    /// Pieces that are pinned to the side's only royal.
    pub pinned: Bitboard,
    /// Where checks are forbidden: the enemy royal, if masking out the squares that attack it is enough.
    pub spared: Option<Square>,
    pub pieces_to_verify: Bitboard,
    pub targets_to_verify: Bitboard,
}

impl Position {
    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The royals of either side that are in check. The waiting side's can be, in the middle of a two-move turn.
    pub fn checked_royals(&self) -> Bitboard {
        let checked = Color::ALL.into_iter().filter(|&color| self.checkers_of::<General>(color).any());
        checked
            .flat_map(|color| self.checkable_royals::<General>(color))
            .filter(|&royal| self.threats_to_royal::<General>(royal, self.color_on(royal), self.occupied()).any())
            .collect()
    }

    fn color_on(&self, square: Square) -> Color {
        Color::from_white(self.side(Color::White).contains(square))
    }

    /// The royals that an attack can put in check.
    #[inline(always)]
    pub(crate) fn checkable_royals<F: Family>(&self, color: Color) -> Bitboard {
        let params = F::params(self);
        let (royals, sturdy) = (self.royals(color), self.sturdy(params));
        match params.check {
            Check::Off => Bitboard::EMPTY,
            Check::OneSafe if royals.intersects(sturdy) => Bitboard::EMPTY,
            Check::LeftmostSafe { symmetric } => {
                let view = if symmetric { color } else { Color::White };
                let leftmost = royals.into_iter().min_by_key(|royal| (royal.file(), view.relative_rank(royal.rank())));
                leftmost.map_or(Bitboard::EMPTY, Bitboard::from) & !sturdy
            }
            _ => royals & !sturdy,
        }
    }

    /// The royals that cannot be captured.
    #[inline(always)]
    pub(crate) fn uncapturable_royals<F: Family>(&self, color: Color) -> Bitboard {
        let spare = F::params(self).check == Check::OneSafe && self.royals(color).more_than_one();
        if spare { Bitboard::EMPTY } else { self.checkable_royals::<F>(color) }
    }

    /// The pieces that could capture a royal of `color` on `square`.
    #[inline(always)]
    pub(crate) fn threats_to_royal<F: Family>(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let params = F::params(self);
        if params.capture == Capture::Explodes {
            // A capture may not blow up the capturer's own royal, and a side whose royals are gone has lost.
            let enemies = self.royals(!color);
            let beaten = enemies.is_empty() && of_side(params.needs_royal, !color);
            if beaten || params.neighbours(square).intersects(enemies) {
                return Bitboard::EMPTY;
            }
        }
        self.attackers::<F>(square, !color, occupied)
    }

    /// The pieces that would give check if the exposed royals of `color` stood on `royals`.
    #[inline(always)]
    pub(crate) fn checkers_if<F: Family>(&self, color: Color, royals: Bitboard, occupied: Bitboard) -> Bitboard {
        if F::ORTHODOX {
            let Some(king) = royals.first() else { return Bitboard::EMPTY };
            return self.threats_to_royal::<F>(king, color, occupied);
        }
        let mut checkers = Bitboard::EMPTY;
        for royal in royals {
            let threats = self.threats_to_royal::<F>(royal, color, occupied);
            if threats.is_empty() && F::params(self).check == Check::OneSafe {
                return Bitboard::EMPTY;
            }
            checkers |= threats;
        }
        checkers
    }

    #[inline(always)]
    pub(crate) fn checkers_of<F: Family>(&self, color: Color) -> Bitboard {
        self.checkers_if::<F>(color, self.checkable_royals::<F>(color), self.occupied())
    }

    #[inline(always)]
    fn sliders_on<F: Family>(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let (params, queens) = (F::params(self), self.pieces(by, Role::Queen));
        params.diagonal_attacks(by, square, occupied) & (self.pieces(by, Role::Bishop) | queens)
            | params.orthogonal_attacks(square, occupied) & (self.pieces(by, Role::Rook) | queens)
    }

    /// The pieces, of either side, that alone stand between `square` and a slider of `by`.
    #[inline(always)]
    pub fn slider_blockers<F: Family>(&self, square: Square, by: Color) -> Bitboard {
        let (params, occupied) = (F::params(self), self.occupied());
        let sliders = |occupied: Bitboard| self.sliders_on::<F>(square, by, occupied);
        let mut slider_blockers = Bitboard::EMPTY;
        if params.rays_are_straight() {
            for slider in self.sliders_on::<F>(square, by, Bitboard::EMPTY) {
                let between = attacks::between(square, slider) & occupied;
                slider_blockers |= if between.more_than_one() { Bitboard::EMPTY } else { between };
            }
        } else if sliders(Bitboard::EMPTY).any() {
            let direct = sliders(occupied);
            let nearest = params.attacks(by, Role::Queen, square, occupied) & occupied;
            slider_blockers.extend(nearest.into_iter().filter(|&piece| sliders(occupied.without(piece)) != direct));
        }
        slider_blockers
    }

    #[inline(always)]
    pub(crate) fn safety<F: Family>(&self) -> Safety {
        let (params, us) = (F::params(self), self.turn);
        let checkable_royals = self.checkable_royals::<F>(us);
        let mut safety = Safety {
            masked_royals: Bitboard::EMPTY,
            check_mask: Bitboard::FULL,
            pinned: Bitboard::EMPTY,
            spared: None,
            pieces_to_verify: Bitboard::EMPTY,
            targets_to_verify: Bitboard::EMPTY,
        };
        let explodes = params.capture == Capture::Explodes;
        let promotes_to_royal = !of_side(params.promotions, us).intersection(params.royal_roles).is_empty();
        let may_change_royal = params.check.is_leftmost() || params.check == Check::OneSafe && promotes_to_royal;
        // Masks are exact with one royal and straight rays, unless a capture can leave its victim on the board.
        let masks_are_exact = F::ORTHODOX
            || !checkable_royals.more_than_one()
                && !may_change_royal
                && params.rays_are_straight()
                && params.capture != Capture::HurtsFirst;
        let removes_along_lines =
            params.rays_are_straight() && matches!(params.capture, Capture::Removes | Capture::Pockets);
        match checkable_royals.first() {
            // An unhurt royal may hand its place as the leftmost to a hurt one.
            None if params.check.is_leftmost() => safety.pieces_to_verify = self.royals(us),
            None => {}
            Some(royal) if masks_are_exact && !explodes => {
                safety.masked_royals = checkable_royals;
                safety.pinned = self.slider_blockers::<F>(royal, !us) & self.side(us);
                if let Some(checker) = self.checkers.first() {
                    let line = attacks::between(royal, checker).with(checker);
                    safety.check_mask = if self.checkers.more_than_one() { Bitboard::EMPTY } else { line };
                }
            }
            Some(_) if self.in_check() && params.check == Check::EachSafe && removes_along_lines => {
                // Whatever else a move must do, it must answer each checker of each royal.
                (safety.masked_royals, safety.pieces_to_verify) = (checkable_royals, Bitboard::FULL);
                for royal in checkable_royals {
                    for checker in self.threats_to_royal::<F>(royal, us, self.occupied()) {
                        safety.check_mask &= attacks::between(royal, checker).with(checker);
                    }
                }
            }
            Some(_) if self.in_check() => safety.pieces_to_verify = Bitboard::FULL,
            Some(royal) if params.check.is_leftmost() => {
                safety.pieces_to_verify = self.royals(us) | self.slider_blockers::<F>(royal, !us);
            }
            Some(_) if params.check == Check::OneSafe => {
                // Any move that keeps one unattacked royal unattacked is legal.
                let is_safe = |&royal: &Square| self.threats_to_royal::<F>(royal, us, self.occupied()).is_empty();
                safety.pieces_to_verify = Bitboard::FULL;
                for anchor in checkable_royals.into_iter().filter(is_safe).take(if explodes { 1 } else { 2 }) {
                    safety.pieces_to_verify &= self.slider_blockers::<F>(anchor, !us).with(anchor);
                }
            }
            Some(_) => {
                safety.masked_royals = checkable_royals;
                for royal in checkable_royals {
                    safety.pieces_to_verify |= self.slider_blockers::<F>(royal, !us);
                }
            }
        }
        if explodes && self.royals.any() {
            safety.targets_to_verify = self.side(!us) & self.risky_blasts::<F>();
        }
        let spares_by_mask = params.checks_forbidden
            && masks_are_exact
            && params.capture == Capture::Removes
            && (self.royals & !self.role(Role::King)).is_empty()
            && checkable_royals == self.royals(us);
        if let Some(royal) = self.checkable_royals::<F>(!us).single_square().filter(|_| spares_by_mask) {
            safety.spared = Some(royal);
            safety.pieces_to_verify |= self.role(Role::Pawn) | safety.pinned | self.slider_blockers::<F>(royal, us);
        } else if params.checks_forbidden {
            // A promoted piece can give check through the square that its pawn has left.
            safety.pieces_to_verify |= self.pieces(us, Role::Pawn);
            for royal in self.royals(!us) {
                safety.pieces_to_verify |= self.slider_blockers::<F>(royal, us);
                safety.targets_to_verify |=
                    params.attacks(us, Role::Queen, royal, self.occupied()) | params.knight_attacks(royal);
            }
        }
        safety
    }

    /// The centres of the blasts that could reach the mover's royal, or open a line to it.
    #[inline(always)]
    fn risky_blasts<F: Family>(&self) -> Bitboard {
        let (params, them) = (F::params(self), !self.turn);
        let is_simple = params.rays_are_straight() && !params.checks_forbidden && !self.royals(them).more_than_one();
        let Some(royal) = self.royals(self.turn).single_square().filter(|_| is_simple) else { return Bitboard::FULL };
        let mut shelter = Bitboard::from(royal);
        for slider in self.sliders_on::<F>(royal, them, Bitboard::EMPTY) {
            shelter |= attacks::between(royal, slider) & self.occupied();
        }
        shelter | params.around(shelter & !self.role(Role::Pawn))
    }

    /// Makes the pseudo-legal `mv` on a copy, and tests that it leaves the royals safe and gives no forbidden check.
    pub(crate) fn is_legal_once_made<F: Family>(&self, mv: Move) -> bool {
        let (params, us) = (F::params(self), self.turn);
        let mut after = *self;
        after.move_pieces::<F>(mv);
        let blows_up_own_royal =
            params.capture == Capture::Explodes && after.royals(us).count() < self.royals(us).count();
        !blows_up_own_royal
            && after.checkers_of::<F>(us).is_empty()
            && !(params.checks_forbidden && after.checkers_of::<F>(!us).any())
    }
}
