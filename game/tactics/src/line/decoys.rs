//! Themes in which one move removes, moves or blocks a piece, so that the next works.

use flenn_rules::{Role, Square};

use super::plies::{Ply, is_en_prise, passes_through};
use super::{Finding, Theme};
use crate::queries::PieceQueries;

pub fn deflection(ply: Ply) -> Option<Finding> {
    let ((set_up, reply), square) = (ply.lead_up()?, ply.mv().to());
    let promotes = ply.mv().promotion().is_some();
    let (guard, position) = (reply.from(), reply.before());
    let was_forced = reply.to() == set_up.to() || set_up.gives_check();
    let guarded = position.reach_of(guard);
    let left_its_post = (guarded.contains(square)
        || promotes && ply.victim().is_none() && guarded.contains(ply.from()))
        && !ply.before().reach_of(reply.to()).contains(square);
    let offer = set_up.victim().map_or(0, |victim| set_up.before().value(victim));
    let is_deflection = (ply.victim().is_some() || promotes)
        && was_forced
        && left_its_post
        && square != reply.to()
        && square != set_up.to()
        && ply.before().value(square) <= ply.before().value(ply.from())
        && (reply.victim().is_none() || offer < position.value(set_up.to()));
    let prey = ply.victim().filter(|&prey| position.side(reply.mover()).contains(prey));
    set_up.finding(Theme::Deflection, set_up.to(), [guard].into_iter().chain(prey)).filter(|_| is_deflection)
}

pub fn attraction(ply: Ply) -> Option<Finding> {
    let (set_up, reply) = ply.lead_up()?;
    let (square, position) = (set_up.to(), ply.after());
    let is_attacked = reply.to() == square && position.reach_of(ply.to()).contains(square);
    let is_won = || {
        matches!(reply.role(), Role::Queen | Role::Rook) && ply.next().is_some_and(|next| next.victim() == Some(square))
    };
    set_up
        .finding(Theme::Attraction, square, [reply.from()])
        .filter(|_| is_attacked && (position.is_royal(square) || is_won()))
}

/// The capture of a piece that has no defender left: the move before, the reply, and the piece.
fn free_capture(ply: Ply<'_>) -> Option<(Ply<'_>, Ply<'_>, Square)> {
    let ((set_up, reply), prey) = (ply.lead_up()?, ply.victim()?);
    (reply.to() != prey && ply.before().defenders_of(prey).is_empty()).then_some((set_up, reply, prey))
}

pub fn interference(ply: Ply) -> Option<Finding> {
    let (set_up, reply, prey) = free_capture(ply)?;
    // The solver blocks the line, or makes the opponent block it.
    let defender = [set_up, reply].into_iter().find_map(|block| {
        let position = block.before();
        let mut defenders = position.defenders_of(prey).without(block.from()).into_iter();
        defenders.find(|&defender| passes_through(position, defender, block.to(), prey))
    })?;
    set_up.finding(Theme::Interference, set_up.to(), [defender, prey])
}

pub fn clearance(ply: Ply) -> Option<Finding> {
    let (set_up, reply) = ply.lead_up()?;
    let position = ply.before();
    let uses_the_space = ply.to() == set_up.from() || passes_through(position, ply.from(), set_up.from(), ply.to());
    let is_clearance = position.sliders().contains(ply.from())
        && ply.victim().is_none()
        && uses_the_space
        && ![ply.from(), ply.to()].contains(&set_up.to())
        && set_up.mv().promotion().is_none()
        && !position.in_check()
        && !(ply.gives_check() && reply.role() == Role::King)
        && (set_up.victim().is_none() || is_en_prise(set_up.after(), set_up.to()));
    set_up.with_partner(set_up.finding(Theme::Clearance, set_up.to(), []).filter(|_| is_clearance), ply.from())
}

pub fn capturing_defender(ply: Ply) -> Option<Finding> {
    let ((set_up, reply), square) = (ply.lead_up()?, ply.mv().to());
    let (defender, position) = (set_up.victim()?, ply.before());
    let collects = free_capture(ply).is_some()
        && !position.is_royal(ply.from())
        && position.value(square) <= position.value(ply.from());
    let was_defended = set_up.before().reach_of(defender).contains(square) && !set_up.gives_check();
    let prey = ply.victim().filter(|&prey| prey != reply.to());
    let finding = set_up.finding(Theme::CapturingDefender, set_up.to(), [defender].into_iter().chain(prey));
    finding.filter(|_| was_defended && (collects || ply.wins()) && ply.from() != set_up.to())
}
