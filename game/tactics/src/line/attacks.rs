//! Themes in which the solver's pieces attack two things at once, or through one another.

use std::cmp::Reverse;

use flenn_rules::{MoveKind, Role, Square};

use super::plies::{Ply, is_en_prise, passes_through};
use super::{Finding, Theme};
use crate::queries::PieceQueries;
use crate::{Alignment, Motif, alignments};

pub fn fork(ply: Ply) -> Option<Finding> {
    let (position, forker) = (ply.after(), ply.to());
    // A line's last move only takes what was won, so it is no fork unless it is the only move.
    let only_collects = ply.next().is_none() && (ply.previous().is_some() || ply.wins());
    if only_collects || position.is_royal(forker) || is_en_prise(position, forker) {
        return None;
    }
    let enemies = position.officers(!ply.mover()) | position.royals(!ply.mover());
    let mut targets: Vec<Square> = (position.reach_of(forker) & enemies).into_iter().collect();
    targets.retain(|&target| {
        position.value(target) > position.value(forker)
            || position.defenders_of(target).is_empty() && !position.reach_of(target).contains(forker)
    });
    targets.sort_by_key(|&target| Reverse(position.value(target)));
    ply.finding(Theme::Fork, forker, targets).filter(|fork| fork.targets.len() > 1)
}

pub fn pin(ply: Ply) -> Option<Finding> {
    let mut pins = alignments::with_motif(ply.after(), ply.mover(), Motif::AbsolutePin);
    let pin = pins.find(|pin| cannot_capture(ply, pin) || cannot_flee(ply, pin))?;
    ply.finding(Theme::Pin, pin.square, [pin.front, pin.behind])
}

/// Whether the pin keeps its piece from a capture that it would gain by.
fn cannot_capture(ply: Ply, pin: &Alignment) -> bool {
    let position = ply.after();
    let mut forbidden =
        pin.unmasking_squares(position).filter(|&to| to != pin.square && position.occupied().contains(to));
    forbidden.any(|prey| position.is_worth_taking(prey, pin.front))
}

/// Whether the pinned piece stands to be lost.
fn cannot_flee(ply: Ply, pin: &Alignment) -> bool {
    let position = ply.after();
    position.value(pin.front) > position.value(pin.square)
        || position.defenders_of(pin.front).is_empty()
            && !position.reach_of(pin.front).contains(pin.square)
            && pin.unmasking_squares(position).next().is_some()
}

pub fn skewer(ply: Ply) -> Option<Finding> {
    let ((set_up, reply), position, prey) = (ply.lead_up()?, ply.before(), ply.victim()?);
    let is_skewer = reply.to() != prey
        && passes_through(position, ply.from(), reply.from(), prey)
        && reply.before().value(reply.from()) > position.value(prey)
        && is_en_prise(position, prey);
    set_up.finding(Theme::Skewer, ply.from(), [reply.from(), prey]).filter(|_| is_skewer)
}

pub fn discovered_attack(ply: Ply) -> Option<Finding> {
    discovered_check(ply).or_else(|| {
        let ((set_up, reply), prey) = (ply.lead_up()?, ply.victim()?);
        let is_uncovered = reply.to() != prey
            && set_up.to() != ply.from()
            && set_up.mv().kind() != MoveKind::Castle
            && passes_through(ply.before(), ply.from(), set_up.from(), prey);
        let finding = set_up.finding(Theme::DiscoveredAttack, ply.from(), [prey]).filter(|_| is_uncovered);
        set_up.with_partner(finding, set_up.to())
    })
}

fn discovered_check(ply: Ply) -> Option<Finding> {
    let position = ply.after();
    ply.checked().into_iter().find_map(|royal| {
        let checkers = position.attackers_of(royal);
        let uncovered = (checkers & !ply.before().attackers_of(royal)).without(ply.to()).first()?;
        let finding = ply.finding(Theme::DiscoveredAttack, uncovered, [royal]).filter(|_| !checkers.more_than_one());
        ply.with_partner(finding, ply.to())
    })
}

pub fn double_check(ply: Ply) -> Option<Finding> {
    ply.checked().into_iter().find_map(|royal| {
        let checkers = ply.after().attackers_of(royal);
        let actor = if checkers.contains(ply.to()) { ply.to() } else { checkers.first()? };
        ply.with_partner(ply.finding(Theme::DoubleCheck, actor, [royal]), checkers.without(actor).first()?)
    })
}

pub fn x_ray(ply: Ply) -> Option<Finding> {
    let ((set_up, reply), square) = (ply.lead_up()?, ply.victim()?);
    let is_x_ray = set_up.to() == square
        && reply.to() == square
        && reply.role() != Role::King
        && passes_through(ply.before(), ply.from(), reply.from(), square);
    set_up.with_partner(set_up.finding(Theme::XRayAttack, ply.from(), [reply.from()]).filter(|_| is_x_ray), square)
}
