//! Material with which neither side can win. Where that is not certain, the game goes on.

use shakmaty::{Bitboard, Color, Role};

use crate::Position;
use crate::families::Family;
use crate::params::{Capture, Check, RoleSet};

fn on_one_shade(pieces: Bitboard) -> bool {
    pieces.is_subset(Bitboard::DARK_SQUARES) || pieces.is_subset(Bitboard::LIGHT_SQUARES)
}

impl Position {
    /// Whether no sequence of moves can win for either side.
    #[inline(always)]
    pub fn is_dead<F: Family>(&self) -> bool {
        let heavy = self.role(Role::Pawn) | self.role(Role::Queen);
        heavy.is_empty() && self.light_material_is_dead::<F>()
    }

    fn light_material_is_dead<F: Family>(&self) -> bool {
        let params = F::params(self);
        let has_both_sides = Color::ALL.iter().all(|&color| self.side(color).any());
        if params.goal_squares().any() || !params.repetition_draws() || !has_both_sides {
            return false;
        }
        if self.royals.is_empty() {
            let only_bishops = self.occupied() == self.role(Role::Bishop) && self.pockets == [[0; 8]; 2];
            return only_bishops && self.bishops_never_meet();
        }
        let one_royal_each = Color::ALL.iter().all(|&color| self.royals(color).single_square().is_some());
        // Royals that can be taken or hit may attack each other, and then a lone royal can win.
        let royals_keep_apart = params.check != Check::Off && params.capture != Capture::HurtsFirst;
        let a_capture_may_decide = params.vital_roles != [RoleSet::NONE; 2] || params.bare_at > Some(0);
        if !one_royal_each || !royals_keep_apart || params.stalemate_decides() || a_capture_may_decide {
            return false;
        }
        let others = self.occupied() & !self.royals;
        let pocketed = |role: Role| usize::from(self.pocket(Color::White, role) + self.pocket(Color::Black, role));
        let in_pockets: usize = Role::ALL.into_iter().map(pocketed).sum();
        if others.is_empty() && in_pockets == 0 {
            return [Role::King, Role::Knight].iter().any(|&role| self.role(role) == self.royals);
        }
        let has_heir = |&color: &Color| !self.transfer_spent[color as usize] && others.intersects(self.side(color));
        let may_transfer = params.transfers && Color::ALL.iter().any(has_heir);
        if self.royals != self.role(Role::King) || params.checks_to_win > 0 || may_transfer {
            return false;
        }
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        match params.capture {
            _ if in_pockets > 0 && params.capture != Capture::Pockets => false,
            Capture::Explodes if Color::ALL.iter().all(|&color| others.intersects(self.side(color))) => {
                // Two bishops can wall their own king into a corner.
                others == bishops && bishops.count() == 2 && self.bishops_never_meet()
            }
            Capture::Explodes => others.count() == 1 || others == knights && knights.count() == 2,
            Capture::Pockets => {
                let minors = (knights | bishops).count() + pocketed(Role::Knight) + pocketed(Role::Bishop);
                others.count() + in_pockets == 1 && minors == 1 && self.promoted.is_empty()
            }
            _ => others == knights && knights.count() == 1 || others == bishops && on_one_shade(bishops),
        }
    }

    /// Each side's bishops keep to a shade of their own.
    fn bishops_never_meet(&self) -> bool {
        let [black, white] = [Color::Black, Color::White].map(|color| self.pieces(color, Role::Bishop));
        on_one_shade(white) && on_one_shade(black) && !on_one_shade(white | black)
    }
}
