//! The facts about fairy pieces.

use flenn_rules::Square;

use super::{Kind, Oracle, file};

impl Oracle<'_> {
    pub(super) fn fairy_pieces(&mut self) {
        let (position, us) = (self.position, self.us);
        for piece in position.rules().pieces().iter().filter(|piece| (2..6).contains(&(piece.kind.role() as usize))) {
            if let Some(model) = position.model_of(piece.kind) {
                self.count(Kind::FairyInHand, position.held(us, piece.kind).into(), |count| [model, count]);
            }
        }
        for at in self.officers(us) {
            let Some(model) = position.model_of(position.kind_on(at)) else { continue };
            let targets = self.squares(|to| !self.has(us, to) && self.could_capture(at, to)).len();
            let grade = [1, 2, 4, 8].iter().filter(|&&least| targets >= least).count();
            let rank = position.params().as_in_chess(at).1;
            let rank = if us.is_white() || position.params().is_race() { rank } else { 7 - rank };
            self.say(Kind::FairyReach, [model, rank, grade], Some(at));

            let [own, enemy] = [us, !us].map(|color| self.king(color).map_or(99, |king| self.distance(at, king)));
            let owner = if own <= 2 && own < enemy { us } else { !us };
            let Some(king) = self.king(owner) else { continue };
            let rank = |square: Square| position.rules().size().relative(owner, square.rank()) as usize;
            let files = file(at).abs_diff(file(king)) as usize;
            let values = [model, (owner != us).into(), files, (rank(at) + 1).saturating_sub(rank(king))];
            self.say(Kind::FairyPost, values, Some(at));
        }
    }

    /// Whether an officer attacks `to`, and could go there without uncovering its king.
    fn could_capture(&self, from: Square, to: Square) -> bool {
        let (position, us) = (self.position, self.us);
        let king = self.king(us).filter(|&king| position.royals(us).contains(king));
        let pin = king.filter(|&king| position.slider_blockers(king, !us).contains(from));
        self.attacks(from, to) && pin.is_none_or(|king| position.params().pin_line(king, from).contains(to))
    }
}
