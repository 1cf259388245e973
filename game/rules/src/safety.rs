//! The second seam: who is in check, and which moves might leave the mover so.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use crate::families::{Family, General};
use crate::seams::{Capture, Check, of_side};
use crate::{Move, Position};

/// What the safety of the mover's royals allows. Moves that masks cannot judge are marked for a trial.
#[derive(Clone, Copy)]
pub(crate) struct Safety {
    /// Royals that may go to any square that is not attacked.
    pub wary: Bitboard,
    /// Where the other pieces may go: everywhere, or the squares that answer a check.
    pub answers: Bitboard,
    /// Pieces held on their line to the one wary royal.
    pub pinned: Bitboard,
    /// An enemy royal that must not be checked, where leaving out the squares that attack it is enough.
    pub spared: Option<Square>,
    pub doubtful_pieces: Bitboard,
    pub doubtful_targets: Bitboard,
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
            .flat_map(|color| self.exposed::<General>(color))
            .filter(|&royal| self.threats_to_royal::<General>(royal, self.color_on(royal), self.occupied()).any())
            .collect()
    }

    fn color_on(&self, square: Square) -> Color {
        Color::from_white(self.side(Color::White).contains(square))
    }

    /// The royals that an attack can put in check.
    #[inline(always)]
    pub(crate) fn exposed<F: Family>(&self, color: Color) -> Bitboard {
        let seams = F::seams(self);
        let (royals, sturdy) = (self.royals(color), self.sturdy(seams));
        match seams.check {
            Check::Off => Bitboard::EMPTY,
            Check::OneSafe if royals.intersects(sturdy) => Bitboard::EMPTY,
            _ => royals & !sturdy,
        }
    }

    /// The royals that cannot be captured.
    #[inline(always)]
    pub(crate) fn guarded<F: Family>(&self, color: Color) -> Bitboard {
        let spare = F::seams(self).check == Check::OneSafe && self.royals(color).more_than_one();
        if spare { Bitboard::EMPTY } else { self.exposed::<F>(color) }
    }

    /// The pieces that could capture a royal of `color` on `square`.
    #[inline(always)]
    pub(crate) fn threats_to_royal<F: Family>(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let seams = F::seams(self);
        if seams.capture == Capture::Explodes {
            // A capture may not blow up the capturer's own royal, and a side whose royals are gone has lost.
            let enemies = self.royals(!color);
            let beaten = enemies.is_empty() && of_side(seams.needs_royal, !color);
            if beaten || seams.neighbours(square).intersects(enemies) {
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
            if threats.is_empty() && F::seams(self).check == Check::OneSafe {
                return Bitboard::EMPTY;
            }
            checkers |= threats;
        }
        checkers
    }

    #[inline(always)]
    pub(crate) fn checkers_of<F: Family>(&self, color: Color) -> Bitboard {
        self.checkers_if::<F>(color, self.exposed::<F>(color), self.occupied())
    }

    #[inline(always)]
    fn sliders_on<F: Family>(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let (seams, queens) = (F::seams(self), self.pieces(by, Role::Queen));
        seams.diagonal_attacks(by, square, occupied) & (self.pieces(by, Role::Bishop) | queens)
            | seams.orthogonal_attacks(square, occupied) & (self.pieces(by, Role::Rook) | queens)
    }

    /// The pieces, of either side, that alone stand between `square` and a slider of `by`.
    #[inline(always)]
    pub fn screens<F: Family>(&self, square: Square, by: Color) -> Bitboard {
        let (seams, occupied) = (F::seams(self), self.occupied());
        let sliders = |occupied: Bitboard| self.sliders_on::<F>(square, by, occupied);
        let mut screens = Bitboard::EMPTY;
        if seams.rays_are_straight() {
            for slider in self.sliders_on::<F>(square, by, Bitboard::EMPTY) {
                let between = attacks::between(square, slider) & occupied;
                screens |= if between.more_than_one() { Bitboard::EMPTY } else { between };
            }
        } else if sliders(Bitboard::EMPTY).any() {
            let direct = sliders(occupied);
            let nearest = seams.attacks(by, Role::Queen, square, occupied) & occupied;
            screens.extend(nearest.into_iter().filter(|&piece| sliders(occupied.without(piece)) != direct));
        }
        screens
    }

    #[inline(always)]
    pub(crate) fn safety<F: Family>(&self) -> Safety {
        let (seams, us) = (F::seams(self), self.turn);
        let exposed = self.exposed::<F>(us);
        let mut safety = Safety {
            wary: Bitboard::EMPTY,
            answers: Bitboard::FULL,
            pinned: Bitboard::EMPTY,
            spared: None,
            doubtful_pieces: Bitboard::EMPTY,
            doubtful_targets: Bitboard::EMPTY,
        };
        let explodes = seams.capture == Capture::Explodes;
        // With one royal and straight rays, masks are exact; unless a capture can fail to remove its victim.
        let masks_are_exact = F::ORTHODOX
            || !exposed.more_than_one() && seams.rays_are_straight() && seams.capture != Capture::HurtsFirst;
        let removes_along_lines =
            seams.rays_are_straight() && matches!(seams.capture, Capture::Removes | Capture::Pockets);
        match exposed.first() {
            None => {}
            Some(royal) if masks_are_exact && !explodes => {
                safety.wary = exposed;
                safety.pinned = self.screens::<F>(royal, !us) & self.side(us);
                if let Some(checker) = self.checkers.first() {
                    let line = attacks::between(royal, checker).with(checker);
                    safety.answers = if self.checkers.more_than_one() { Bitboard::EMPTY } else { line };
                }
            }
            Some(_) if self.in_check() && seams.check == Check::EachSafe && removes_along_lines => {
                // Whatever else a move must do, it must answer each checker of each royal.
                (safety.wary, safety.doubtful_pieces) = (exposed, Bitboard::FULL);
                for royal in exposed {
                    for checker in self.threats_to_royal::<F>(royal, us, self.occupied()) {
                        safety.answers &= attacks::between(royal, checker).with(checker);
                    }
                }
            }
            Some(_) if self.in_check() => safety.doubtful_pieces = Bitboard::FULL,
            Some(_) if seams.check == Check::OneSafe => {
                // Any move that keeps one unattacked royal unattacked is legal.
                let is_safe = |&royal: &Square| self.threats_to_royal::<F>(royal, us, self.occupied()).is_empty();
                safety.doubtful_pieces = Bitboard::FULL;
                for anchor in exposed.into_iter().filter(is_safe).take(if explodes { 1 } else { 2 }) {
                    safety.doubtful_pieces &= self.screens::<F>(anchor, !us).with(anchor);
                }
            }
            Some(_) => {
                safety.wary = exposed;
                for royal in exposed {
                    safety.doubtful_pieces |= self.screens::<F>(royal, !us);
                }
            }
        }
        if explodes && self.royals.any() {
            safety.doubtful_targets = self.side(!us) & self.risky_blasts::<F>();
        }
        let spares_by_mask = seams.checks_forbidden
            && masks_are_exact
            && seams.capture == Capture::Removes
            && (self.royals & !self.role(Role::King)).is_empty()
            && exposed == self.royals(us);
        if let Some(royal) = self.exposed::<F>(!us).single_square().filter(|_| spares_by_mask) {
            safety.spared = Some(royal);
            safety.doubtful_pieces |= self.role(Role::Pawn) | safety.pinned | self.screens::<F>(royal, us);
        } else if seams.checks_forbidden {
            // A promoted piece can give check through the square that its pawn has left.
            safety.doubtful_pieces |= self.pieces(us, Role::Pawn) & us.relative_rank(Rank::Seventh);
            for royal in self.royals(!us) {
                safety.doubtful_pieces |= self.screens::<F>(royal, us);
                safety.doubtful_targets |=
                    seams.attacks(us, Role::Queen, royal, self.occupied()) | seams.knight_attacks(royal);
            }
        }
        safety
    }

    /// The centres of the blasts that could reach the mover's royal, or open a line to it.
    #[inline(always)]
    fn risky_blasts<F: Family>(&self) -> Bitboard {
        let (seams, them) = (F::seams(self), !self.turn);
        let is_simple = seams.rays_are_straight() && !seams.checks_forbidden && !self.royals(them).more_than_one();
        let Some(royal) = self.royals(self.turn).single_square().filter(|_| is_simple) else { return Bitboard::FULL };
        let mut shelter = Bitboard::from(royal);
        for slider in self.sliders_on::<F>(royal, them, Bitboard::EMPTY) {
            shelter |= attacks::between(royal, slider) & self.occupied();
        }
        shelter | seams.around(shelter & !self.role(Role::Pawn))
    }

    /// Tries `mv`, which the piece can make, against the royals and the ban on checks.
    pub(crate) fn is_sound<F: Family>(&self, mv: Move) -> bool {
        let (seams, us) = (F::seams(self), self.turn);
        let mut after = *self;
        after.move_pieces::<F>(mv);
        let blows_up_own_royal =
            seams.capture == Capture::Explodes && after.royals(us).count() < self.royals(us).count();
        !blows_up_own_royal
            && after.checkers_of::<F>(us).is_empty()
            && !(seams.checks_forbidden && after.checkers_of::<F>(!us).any())
    }
}
