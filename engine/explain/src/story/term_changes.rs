//! Which of the net's topics a line changes.

use flenn::Evaluator;
use flenn_rules::Position;

use super::Story;
use crate::terms::{groups, read};
use crate::words::{listed, side};

/// A smaller change is not worth a reader's attention.
const MIN_CHANGE_CP: f64 = 8.0;
const TOPICS_NAMED: usize = 2;
const MAX_PLIES_AHEAD: usize = 8;

/// The positional topics, as a sentence names them.
const TOPICS: [(&str, &str); 9] = [
    ("king", "the kings' positions"),
    ("pawns", "pawn structure"),
    ("passers", "passed pawns"),
    ("activity", "piece activity"),
    ("threats", "threats"),
    ("checks", "checks"),
    ("goal", "the race to the goal"),
    ("blast", "threats of explosions"),
    ("captures", "forced captures"),
];

/// The topics whose shares rise most from one position to another with the same side to move.
fn rises(evaluator: &mut Evaluator, from: &Position, to: &Position) -> Option<String> {
    let both = [from, to].map(|position| groups(&read(evaluator, position)));
    let rise = |(topic, words): (&str, &'static str)| {
        let [before, after] = both
            .each_ref()
            .map(|groups| groups.iter().find(|group| group.label == topic).map_or(0.0, |group| group.cp));
        (words, after - before)
    };
    let mut rises: Vec<_> = TOPICS.into_iter().map(rise).filter(|&(_, cp)| cp >= MIN_CHANGE_CP).collect();
    rises.sort_by(|a, b| b.1.total_cmp(&a.1));
    let named = rises.iter().take(TOPICS_NAMED).map(|(words, cp)| format!("{words} ({:.2})", cp / 100.0));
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
