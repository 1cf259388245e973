//! Which of the net's terms a line changes.

use flenn::Evaluator;
use flenn_rules::{Position, Role, role_name};

use super::Story;
use crate::terms::{MATERIAL, by_label, read};
use crate::words::{listed, side};

/// A smaller change is not worth a reader's attention.
const MIN_CHANGE_CP: f64 = 8.0;
const LABELS_NAMED: usize = 2;
const MAX_PLIES_AHEAD: usize = 8;

/// The labels whose terms rise most from one position to another with the same side to move.
fn rises(evaluator: &mut Evaluator, from: &Position, to: &Position) -> Option<String> {
    let [before, after] = [from, to].map(|position| read(evaluator, position));
    let mut changes = by_label(&after);
    for (label, cp) in by_label(&before) {
        *changes.entry(label).or_default() -= cp;
    }
    let is_absent = |role: Role| (from.role(role) | to.role(role)).is_empty();
    // Labels are approximate, so one that names a piece that is not on the board is left out.
    let is_apt = |label: &str| !Role::ALL.into_iter().any(|role| is_absent(role) && label.contains(role_name(role)));
    let is_positional = |label: &str| label != MATERIAL && !label.ends_with("in hand") && is_apt(label);
    let mut rises: Vec<_> =
        changes.into_iter().filter(|&(label, cp)| cp >= MIN_CHANGE_CP && is_positional(label)).collect();
    rises.sort_by(|a, b| b.1.total_cmp(&a.1));
    let named = rises.iter().take(LABELS_NAMED).map(|(label, cp)| format!("\"{label}\" ({:.2})", cp / 100.0));
    (!rises.is_empty()).then(|| listed(named))
}

impl Story {
    /// The first calm point at which the same side is to move, so that terms can be compared like for like.
    fn resting_point(&self) -> Option<usize> {
        let first = self.trade().map_or(0, |trade| trade.plies).max(1);
        let is_like = |ply: usize| {
            let (now, then) = (&self.positions[0], &self.positions[ply]);
            (now.turn(), now.is_mid_turn()) == (then.turn(), then.is_mid_turn())
        };
        (first..=self.moves.len().min(MAX_PLIES_AHEAD)).find(|&ply| is_like(ply) && self.is_calm(ply))
    }

    pub(super) fn positional_gains(&self, evaluator: &mut Evaluator) -> Option<String> {
        let gain = self.trade().map_or(0, |trade| trade.gain(self.mover()));
        // In check or during an exchange, the terms reflect only that, and say nothing positional.
        if gain > 0 || self.is_obvious() {
            return None;
        }
        let plies = self.resting_point()?;
        let rises = rises(evaluator, &self.positions[0], &self.positions[plies])?;
        let when =
            if self.material().is_some() { "In return".to_owned() } else { format!("After {}", self.quote(plies)) };
        Some(format!("{when} the net scores {} higher for {rises}.", side(self.mover())))
    }

    pub(super) fn positional_losses(&self, best: &Self, evaluator: &mut Evaluator) -> Option<String> {
        let (plies, rival) = (self.resting_point()?, best.resting_point()?);
        let rises = rises(evaluator, &self.positions[plies], &best.positions[rival])?;
        let (line, other) = (self.quote(plies), best.quote(rival));
        Some(format!("After {line} the net scores {} lower than after {other} for {rises}.", side(self.mover())))
    }
}
