//! Material with which neither side can win. Where that is not certain, the game goes on.

use shakmaty::{Color, Role};

use crate::Bitboard;

use crate::fairy::extras::Flag;
use crate::families::Family;
use crate::params::{Capture, Check};
use crate::piece::KindSet;
use crate::{Position, Word};

pub(crate) fn on_one_shade<W: Word>(pieces: Bitboard<W>) -> bool {
    pieces.dark().is_empty() || pieces.light().is_empty()
}

impl<F: Family> Position<F> {
    /// Whether no sequence of moves can win for either side.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        let heavy = self.role(Role::Pawn) | self.role(Role::Queen);
        heavy.is_empty() && self.light_material_is_dead()
    }

    fn light_material_is_dead(&self) -> bool {
        let params = self.params();
        let has_both_sides = Color::ALL.iter().all(|&color| self.side(color).any());
        if params.goal_squares().any() || !params.repetition_draws() || !has_both_sides {
            return false;
        }
        // With other pieces or another board, only two bare kings are sure to draw.
        let is_bare = |color: Color| {
            self.side(color) == self.royals(color) & self.like(color, Role::King.into()) && self.pocket_size(color) == 0
        };
        if params.is_fairy() && !(Color::ALL.into_iter().all(is_bare) && self.walls().is_empty()) {
            return false;
        }
        if self.royals.is_empty() {
            let only_bishops = self.occupied() == self.role(Role::Bishop)
                && self.pocket_size(Color::White) + self.pocket_size(Color::Black) == 0;
            return only_bishops && self.bishops_never_meet();
        }
        let one_royal_each = Color::ALL.iter().all(|&color| self.royals(color).single_square().is_some());
        // Royals that can be taken or hit may attack each other, and then a lone royal can win.
        let royals_keep_apart = params.check != Check::Off && !params.has_hit_points();
        let a_capture_may_decide = params.vital_roles != [KindSet::NONE; 2]
            || params.bare_at > Some(0) && !params.extras().has(Flag::BareKingClaim);
        if !one_royal_each
            || !royals_keep_apart
            || params.stalemate_decides() && !params.extras().has(Flag::BareKingClaim)
            || a_capture_may_decide
        {
            return false;
        }
        let others = self.occupied() & !self.royals;
        let pocketed = |role: Role| usize::from(self.pocket(Color::White, role) + self.pocket(Color::Black, role));
        let in_pockets: usize = Role::ALL.into_iter().map(pocketed).sum();
        if others.is_empty() && in_pockets == 0 {
            return [Role::King, Role::Knight].iter().any(|&role| self.role(role) == self.royals);
        }
        let has_heir = |&color: &Color| self.has_transfer(color) && others.intersects(self.side(color));
        let may_transfer = Color::ALL.iter().any(has_heir);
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
