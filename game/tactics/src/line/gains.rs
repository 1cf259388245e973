//! Themes about what is taken or given, and when.

use flenn_rules::{Role, Square};

use super::plies::Ply;
use super::{Finding, Theme};
use crate::loose::is_trapped;
use crate::material::balance;
use crate::queries::{PAWN, PieceQueries};
use crate::{Motif, alignments};

/// Whether taking `prey` at the start of the line is the second half of a trade.
fn is_recapture(ply: Ply, prey: Square) -> bool {
    let start = ply.line.start();
    match ply.line.prelude {
        Some((before, mv)) => mv.to() == prey && before.victim(mv).is_some() && before.value(prey) >= start.value(prey),
        // Without the previous move, guess from a reset fifty-move counter and a solver who is behind by that piece.
        None => start.quiet_half_moves() == 0 && -balance(start, ply.mover()) >= start.value(prey),
    }
}

pub fn hanging_piece(ply: Ply) -> Option<Finding> {
    let (position, prey) = (ply.before(), ply.victim().filter(|_| ply.index == 0)?);
    let is_free = position.officers(!ply.mover()).contains(prey) && position.defenders_of(prey).is_empty();
    let [before, after, later] =
        [position, ply.after(), ply.next().unwrap_or(ply).after()].map(|at| balance(at, ply.mover()));
    let is_kept = after > before && later >= after;
    ply.finding(Theme::HangingPiece, ply.to(), [prey]).filter(|_| is_free && is_kept && !is_recapture(ply, prey))
}

pub fn trapped_piece(ply: Ply) -> Option<Finding> {
    let ((set_up, reply), prey) = (ply.lead_up()?, ply.victim()?);
    let (position, square) = (set_up.after(), if reply.to() == prey { reply.from() } else { prey });
    let is_pinned = || alignments::with_motif(position, ply.mover(), Motif::AbsolutePin).any(|pin| pin.front == square);
    if !position.officers(reply.mover()).contains(square) || !is_trapped(position, square, reply.mover()) || is_pinned()
    {
        return None;
    }
    let hunter = position.attackers_of(square).into_iter().min_by_key(|&attacker| position.value(attacker))?;
    set_up.finding(Theme::TrappedPiece, hunter, [square])
}

pub fn intermezzo(ply: Ply) -> Option<Finding> {
    let ((set_up, reply), prey) = (ply.lead_up()?, ply.victim()?);
    let has_just_captured = match (set_up.lead_up(), ply.line.prelude) {
        (Some((_, earlier)), _) => earlier.victim() == Some(prey),
        (None, Some((before, earlier))) => before.victim_square(earlier) == Some(prey),
        (None, None) => is_recapture(set_up, prey),
    };
    let is_intermezzo = has_just_captured
        && set_up.before().is_legal(ply.mv())
        && set_up.before().victim(ply.mv()).is_some()
        && set_up.to() != prey
        && !reply.before().reach_of(reply.from()).contains(prey);
    set_up.finding(Theme::Intermezzo, set_up.to(), [prey]).filter(|_| is_intermezzo)
}

pub fn sacrifice(ply: Ply) -> Option<Finding> {
    let (us, reply, next) = (ply.mover(), ply.reply()?, ply.next()?);
    let is_down = balance(next.after(), us) <= balance(ply.line.start(), us) - 2 * PAWN;
    let enemy_promotes = ply.line.plies().any(|other| other.mover() != us && other.mv().promotion().is_some());
    ply.finding(Theme::Sacrifice, reply.victim()?, [reply.from()]).filter(|_| is_down && !enemy_promotes)
}

pub fn quiet_move(ply: Ply) -> Option<Finding> {
    let (position, us) = (ply.after(), ply.mover());
    let is_advanced_pawn =
        ply.role() == Role::Pawn && ply.before().rules().size().relative(!us, ply.to().rank()) as u8 <= 2;
    let is_quiet = ply.next().is_some()
        && !ply.before().in_check()
        && !ply.gives_check()
        && ply.victim().is_none()
        && !position.reach_of(ply.to()).intersects(position.side(!us))
        && !is_advanced_pawn
        && ply.role() != Role::King;
    ply.finding(Theme::QuietMove, ply.to(), []).filter(|_| is_quiet)
}

pub fn promotion(ply: Ply) -> Option<Finding> {
    ply.mv().promotion().and_then(|_| ply.finding(Theme::Promotion, ply.to(), []))
}
