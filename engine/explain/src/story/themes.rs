//! The words for what the detectors of a line find.

use flenn_rules::Move;
use flenn_tactics::{Finding, Placed, Theme, wins_material};

use super::Story;
use crate::threats::winnable_pieces;
use crate::words::{listed, piece_on};

impl Story {
    /// What the move of `finding` does, as a phrase that follows the move in a sentence.
    pub(super) fn clause(&self, finding: &Finding) -> Option<String> {
        let (mv, after) = (self.moves[finding.ply], &self.positions[finding.ply + 1]);
        let name = |placed: &Placed| match after.piece_at(placed.square) {
            Some(piece) if piece == placed.piece => piece_on(after, placed.square),
            _ => format!("the {} on {}", placed.name, placed.square),
        };
        let target = |at: usize| finding.targets.get(at).map(name);
        let (actor, has_moved) = (name(&finding.actor), finding.actor.square == mv.to());
        Some(match finding.theme {
            Theme::Fork => format!("forks {}", listed(finding.targets.iter().map(name))),
            Theme::Pin if has_moved => format!("pins {} to {}", target(0)?, target(1)?),
            Theme::Pin => format!("leaves {} pinned to {}", target(0)?, target(1)?),
            Theme::Skewer if has_moved => format!("skewers {} to {}", target(0)?, target(1)?),
            Theme::Skewer => format!("leaves {} skewered to {}", target(0)?, target(1)?),
            Theme::TrappedPiece => format!("leaves {} with no safe square", target(0)?),
            Theme::DiscoveredAttack if after.checked_royals().contains(finding.targets.first()?.square) => {
                format!("uncovers a check by {actor}")
            }
            Theme::DiscoveredAttack => {
                format!("uncovers the {}'s attack on {}", finding.actor.name, target(0)?)
            }
            Theme::DoubleCheck => "gives double check".to_owned(),
            Theme::XRayAttack => format!("is backed up by {actor}, through {}", target(0)?),
            Theme::Deflection => {
                format!(
                    "draws {} away{}",
                    target(0)?,
                    target(1).map(|prey| format!(" from {prey}")).unwrap_or_default()
                )
            }
            Theme::Attraction => {
                format!("lures the {} to {}", finding.targets.first()?.name, finding.actor.square)
            }
            Theme::Interference => {
                let [guard, prey] = [finding.targets.first()?, finding.targets.get(1)?];
                let guards = after.attackers(prey.square, guard.piece.color, after.occupied());
                match guards.contains(guard.square) {
                    true => format!("provokes a block between {} and {}", name(guard), name(prey)),
                    false => format!("cuts {} off from {}", name(guard), name(prey)),
                }
            }
            Theme::Clearance => format!("clears the way for {}", name(finding.partner.as_ref()?)),
            Theme::CapturingDefender => {
                format!("removes the guard of {}", target(1).unwrap_or_else(|| "a key square".to_owned()))
            }
            Theme::Intermezzo => format!("puts off the recapture on {}", finding.targets.first()?.square),
            Theme::Sacrifice if has_moved => format!("sacrifices the {}", finding.actor.name),
            Theme::Sacrifice => format!("sacrifices {actor}"),
            _ => return None,
        })
    }

    /// The target of a fork or a skewer by the first move, if it can be won after each legal reply.
    pub(super) fn certain_loss(&self) -> Option<String> {
        let (after, is_double) = (&self.positions[1], |theme| matches!(theme, Theme::Fork | Theme::Skewer));
        let finding = self.findings.iter().find(|finding| finding.ply == 0 && is_double(finding.theme))?;
        if after.turn() == self.mover() {
            return None;
        }
        let replies = after.legal_moves();
        let falls_after = |target: &Placed, reply: Move| {
            let (next, square) =
                (after.play(reply), if reply.from() == target.square { reply.to() } else { target.square });
            next.turn() == self.mover()
                && next.piece_at(square) == Some(target.piece)
                && winnable_pieces(&next, next.turn()).contains(square)
        };
        let always = finding.targets.iter().find(|target| replies.iter().all(|&reply| falls_after(target, reply)));
        let one_always =
            || replies.iter().all(|&reply| finding.targets.iter().any(|target| falls_after(target, reply)));
        let loss = match always {
            Some(target) => format!("the {}", target.name),
            None => one_always().then(|| "one of them".to_owned())?,
        };
        wins_material(after, self.mover()).then_some(loss)
    }
}
