//! What a pawn's move achieves.

use flenn::layers::Kind;
use flenn_rules::{Bitboard, Role, Square};

use super::Scene;
use crate::board::{passed_pawns, room};
use crate::reason::{Claim, Weight};
use crate::words::{piece_on, side};

impl Scene<'_> {
    pub(super) fn pawn(&self) -> Vec<Claim> {
        if !self.before.params().pawns_keep_to_files() {
            return Vec::new();
        }
        let is_step = self.before.victim(self.mv).is_none() && !self.is_drop();
        let advance =
            is_step.then(|| self.pawn_break().or_else(|| self.space()).or_else(|| self.short_step())).flatten();
        [self.passer(), advance, self.chase()].into_iter().flatten().collect()
    }

    pub(super) fn wing(&self, square: Square) -> &'static str {
        match self.before.params().as_in_chess(square).0 {
            ..3 => "on the queenside",
            3..5 => "in the centre",
            _ => "on the kingside",
        }
    }

    fn pawn_attacks(&self) -> Bitboard {
        self.after.attacks_from(self.to, self.after.occupied())
    }

    fn passer(&self) -> Option<Claim> {
        let is_passed = passed_pawns(self.after, self.us).contains(self.to) && self.gains(&[Kind::Passer]);
        let words = match passed_pawns(self.before, self.us).contains(self.from) {
            true => format!("pushes the passed pawn {}", self.wing(self.to)),
            false => format!("makes a passed pawn {}", self.wing(self.to)),
        };
        is_passed.then(|| self.claim("passed_pawn", Weight::Theme, words))
    }

    /// The pawn attacks an enemy pawn. That undermines whatever the enemy pawn guards.
    fn pawn_break(&self) -> Option<Claim> {
        let (after, them, wing) = (self.after, !self.us, self.wing(self.to));
        let targets = self.pawn_attacks() & after.pieces(them, Role::Pawn);
        let guarded = |target| after.attacks_from(target, after.occupied()) & after.side(them) & !after.royals(them);
        let pairs = targets.into_iter().flat_map(|target| guarded(target).into_iter().map(move |at| [target, at]));
        if let Some(squares @ [target, ward]) = pairs.max_by_key(|&[_, ward]| after.value_of(after.kind_on(ward))) {
            let words = format!(
                "is a pawn break {wing} that undermines {}, by attacking its guard on {target}",
                piece_on(after, ward)
            );
            return Some(self.claim("undermining", Weight::Theme, words).about(squares));
        }
        let target = targets.first()?;
        let shields_king = after.royals(them).into_iter().any(|king| king.distance(target) == 1);
        let aim = if shields_king { format!(", which shields {}'s king", side(them)) } else { String::new() };
        let words = format!("is a pawn break {wing}, against the pawn on {target}{aim}");
        Some(self.claim("pawn_break", Weight::Theme, words).about([target]))
    }

    fn space(&self) -> Option<Claim> {
        let (after, wing, them) = (self.after, self.wing(self.to), !self.us);
        if self.rank(self.to) < 3 || passed_pawns(after, self.us).contains(self.to) {
            return None;
        }
        let is_ahead = |king: &Square| king.file().distance(self.to.file()) <= 2 && self.rank(*king) >= 6;
        let target = after.royals(them).into_iter().find(is_ahead).filter(|&king| self.wing(king) == wing);
        let may_storm = after.pieces(self.us, Role::Queen).any() && wing != "in the centre";
        if let Some(king) = target.filter(|_| may_storm && self.gains(&[Kind::Shelter, Kind::Space])) {
            let words = format!("advances {wing}, towards {}'s king", side(them));
            return Some(self.claim("pawn_storm", Weight::Aim, words).about([king]));
        }
        let fixed = after.params().forward(self.us, self.to.into()) & after.pieces(them, Role::Pawn);
        let fixing = fixed.first().map(|pawn| format!(", and fixes the pawn on {pawn}")).unwrap_or_default();
        let claim = self.claim("space", Weight::Aim, format!("gains space {wing}{fixing}")).about(fixed);
        self.gains(&[Kind::Space, Kind::Mobility]).then_some(claim)
    }

    /// A step that stays in the pawn's own camp.
    fn short_step(&self) -> Option<Claim> {
        let (before, after, us, wing) = (self.before, self.after, self.us, self.wing(self.to));
        let king =
            after.royals(us).single_square().filter(|&king| king.distance(self.from) == 1 && self.rank(king) == 0);
        let is_shut_in = |king: Square| (before.params().neighbours(king) & !before.side(us)).is_subset(king.rank());
        let has_room = after.attackers(self.from, !us, after.occupied()).is_empty();
        if let Some(king) = king.filter(|&king| is_shut_in(king) && has_room && self.gains(&[Kind::Flights])) {
            let words = format!("gives the king a flight square on {}", self.from);
            return Some(self.claim("king_shelter", Weight::Aim, words).about([king, self.from]));
        }
        let wards = self.pawn_attacks() & after.side(us) & !after.royals(us) & after.control(!us);
        if let Some(ward) = wards.first() {
            let words = format!("supports {} with a pawn {wing}", piece_on(after, ward));
            return Some(self.claim("support", Weight::Detail, words).about([ward]));
        }
        let lost = |at: Square| Some([(room(before, at) & self.pawn_attacks() & after.vacant()).first()?, at]);
        let squares @ [square, piece] = (after.officers(!us) & before.officers(!us)).into_iter().find_map(lost)?;
        let words = format!("takes {square}, {wing}, away from {}", piece_on(after, piece));
        self.gains(&[Kind::Mobility]).then(|| self.claim("restriction", Weight::Detail, words).about(squares))
    }

    /// The pawn attacks a piece, and in the line that piece goes away.
    fn chase(&self) -> Option<Claim> {
        let reply = *self.story.moves.get(1).filter(|reply| !self.after.is_noisy(**reply))?;
        let is_chased = (self.pawn_attacks() & self.after.officers(!self.us)).contains(reply.from());
        let words = format!("drives the {} away from {}", self.after.name_at(reply.from())?, reply.from());
        is_chased.then(|| self.claim("chase", Weight::Theme, words).about([reply.from()]).along(&self.story.moves[..2]))
    }
}
