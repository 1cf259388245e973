//! The facts that tell a fairy piece from others of its role, by the model piece that it moves most like.

use flenn_rules::{Family, Role, Set};

use super::{Finder, Kind, Notes, View};

/// By the number of squares that a piece could capture on.
const REACH_GRADES: [u8; 9] = [0, 1, 2, 2, 3, 3, 3, 3, 4];
/// A piece within this many steps of its own king guards it, unless the enemy's is as near.
const GUARD_DISTANCE: u32 = 2;

impl<F: Family, N: Notes> Finder<'_, F, N> {
    /// These take all the slots that are left, so they come last.
    #[inline(always)]
    pub(super) fn fairy_pieces(&mut self) {
        let View { position, color, own, enemy } = self.view;
        let (params, end) = (position.params(), 64 * (color as usize + 1));
        for piece in position.rules().pieces().iter().filter(|_| params.has_drops()) {
            let is_officer = (Role::Knight..Role::King).contains(&piece.kind.role()) && !piece.is_promoted;
            if let Some(model) = position.model_of(piece.kind).filter(|_| is_officer && self.slot < end) {
                let held = usize::from(position.held(color, piece.kind));
                self.put_if(held > 0, Kind::FairyInHand.with([model, held.wrapping_sub(1)]).of(color));
            }
        }
        for officer in &own.officers {
            let square = officer.square;
            let Some(model) = position.model_of(position.kind_on(square)).filter(|_| self.slot + 2 <= end) else {
                continue;
            };
            let targets = officer.reach & !position.side(color);
            let grade = REACH_GRADES[targets.count().min(REACH_GRADES.len() - 1)].into();
            let reach = Kind::FairyReach.exactly([model, self.view.rank(square), grade]);
            self.put_if(true, reach.of(color).on(square).about(targets));

            let to_enemy = enemy.king.map_or(u32::MAX, |king| params.distance(square, king));
            let guarded = own.king.filter(|&king| params.distance(square, king) < to_enemy.min(GUARD_DISTANCE + 1));
            let (king, owner) = guarded.map_or((enemy.king, !color), |king| (Some(king), color));
            let Some(king) = king else { continue };
            let in_front = (square.rank() as i32 - king.rank() as i32) * owner.fold_wb(1, -1);
            let files = params.file_distance(square, king) as usize;
            let post = Kind::FairyPost.with([model, (owner != color).into(), files, (in_front + 1).max(0) as usize]);
            self.put_if(true, post.of(color).on(square).about(Set::<F>::from(king)));
        }
    }
}
