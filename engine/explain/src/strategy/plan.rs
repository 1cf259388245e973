//! Where the piece that moves is heading in the line, and what the move prepares.

use flenn_rules::{MoveKind, Role};

use super::Scene;
use crate::board::{is_outpost, openness};
use crate::reason::{Claim, Weight};
use crate::threats::winnable_pieces;
use crate::words::listed;

/// A main line is too uncertain to read a plan from further on than this.
const LATEST_STEP: usize = 7;

impl Scene<'_> {
    pub(super) fn plan(&self) -> Option<Claim> {
        if self.is(Role::Pawn) { self.coming_break() } else { self.route().or_else(|| self.coming_break()) }
    }

    fn own_plies(&self) -> impl Iterator<Item = usize> {
        (1..self.story.moves.len().min(LATEST_STEP)).filter(|&ply| self.story.positions[ply].turn() == self.us)
    }

    fn route(&self) -> Option<Claim> {
        let (story, mut stops, mut end) = (self.story, vec![self.to], 0);
        for ply in self.own_plies() {
            let (position, mv) = (&story.positions[ply], story.moves[ply]);
            if mv.from() != stops[stops.len() - 1] || story.origin(mv.from(), ply) != story.origin(self.to, 1) {
                continue;
            }
            // A piece that is driven off, or goes back, follows no plan.
            let is_driven = position.in_check() || winnable_pieces(position, !self.us).contains(mv.from());
            if is_driven
                || position.is_noisy(mv)
                || mv.kind() != MoveKind::Plain
                || mv.to() == self.from
                || stops.contains(&mv.to())
            {
                break;
            }
            stops.push(mv.to());
            end = ply + 1;
        }
        let (goal, last) = (*stops[1..].last()?, &story.positions[end]);
        let is_minor = self.is(Role::Knight) || self.is(Role::Bishop);
        let file = openness(last, self.us, goal).filter(|_| self.is(Role::Rook) && goal.file() != self.to.file());
        let place = match file {
            _ if is_minor && is_outpost(last, self.us, goal) => format!("the outpost on {goal}"),
            Some(openness) => format!("the {openness} {}-file", goal.file()),
            None => goal.to_string(),
        };
        let (verb, weight) = match self.after.kind_on(self.to).role() {
            Role::King => ("walks", Weight::Aim),
            Role::Knight => ("reroutes", Weight::Aim),
            _ if place == goal.to_string() => ("sends", Weight::Aside),
            _ => ("sends", Weight::Aim),
        };
        let words = format!(
            "{verb} the {} towards {place}, by way of {}",
            self.name(),
            listed(stops[..stops.len() - 1].iter().map(ToString::to_string))
        );
        Some(self.claim("plan", weight, words).about(stops).along(&story.moves[..end]))
    }

    /// A later pawn break that this move supports, or that the same pawn makes.
    fn coming_break(&self) -> Option<Claim> {
        let (story, reach) = (self.story, self.after.attacks_from(self.to, self.after.occupied()));
        let is_prepared = |&ply: &usize| {
            let (position, mv) = (&story.positions[ply], story.moves[ply]);
            let is_step =
                position.moved_kind(mv) == Role::Pawn.into() && mv.kind() == MoveKind::Plain && !position.is_noisy(mv);
            let strikes = position
                .params()
                .pawn_attacks(self.us, mv.to().into())
                .intersects(position.pieces(!self.us, Role::Pawn));
            let is_still_there = story.origin(self.to, ply) == story.origin(self.to, 1);
            is_step && strikes && is_still_there && (reach.contains(mv.to()) || mv.from() == self.to)
        };
        let ply = self.own_plies().find(is_prepared).filter(|_| self.before.params().pawns_keep_to_files())?;
        let square = story.moves[ply].to();
        let words = format!("prepares the break {} {}", story.san(ply), self.wing(square));
        Some(self.claim("plan", Weight::Aim, words).about([square]).along(&story.moves[..=ply]))
    }
}
