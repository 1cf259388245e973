//! Themes of a line that ends in a win.

use flenn_rules::{Role, Square};

use super::plies::Ply;
use super::{Finding, Theme};
use crate::queries::PieceQueries;

fn mated_royal(ply: Ply) -> Option<Square> {
    (ply.wins() && ply.after().verdict().is_none()).then(|| ply.checked().first())?
}

pub fn back_rank_mate(ply: Ply) -> Option<Finding> {
    let (position, royal, loser) = (ply.after(), mated_royal(ply)?, !ply.mover());
    let rank = position.rules().size().last_rank(!loser);
    let checker = (position.attackers_of(royal) & rank).first()?;
    // Lichess calls it a back-rank mate only if the king's own pieces block every escape square.
    let wall = position.side(loser) & !position.control(ply.mover());
    let is_walled_in = rank.contains(royal) && (position.reach_of(royal) & !rank).is_subset(wall);
    ply.finding(Theme::BackRankMate, checker, [royal]).filter(|_| is_walled_in)
}

pub fn smothered_mate(ply: Ply) -> Option<Finding> {
    let (position, royal) = (ply.after(), mated_royal(ply)?);
    let knight = (position.attackers_of(royal) & position.like(ply.mover(), Role::Knight.into())).first()?;
    let is_smothered = position.reach_of(royal).is_subset(position.side(!ply.mover()));
    ply.finding(Theme::SmotheredMate, knight, [royal]).filter(|_| is_smothered)
}

pub fn mate_in(ply: Ply) -> Option<Finding> {
    if !ply.wins() {
        return None;
    }
    let theme = match ply.line.solver_plies().filter(|own| own.index == 0 || !own.before().is_mid_turn()).count() {
        1 => Theme::MateIn1,
        2 => Theme::MateIn2,
        3 => Theme::MateIn3,
        4 => Theme::MateIn4,
        _ => Theme::MateIn5,
    };
    ply.finding(theme, ply.to(), ply.checked())
}
