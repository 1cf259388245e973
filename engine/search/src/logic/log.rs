//! What the rules did in a search, kept when it is to be explained.

use flenn::LOGIT_UNIT;
use flenn::layers::sigmoid;
use flenn_rules::{Move, Position};

use super::rules::{RULES, Rule};
use super::truths::TRUE;

/// Cuts are logged up to this ply.
const LAST_LOGGED_PLY: usize = 3;
/// Half a logit, as a truth times a weight.
const TELLING_SHARE: i32 = TRUE * LOGIT_UNIT / 2;

/// Why the search pruned or reduced a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// The rule that weighed most against searching it. Its late place is named only for want of another.
    pub rule: Rule,
    /// The chance, by all the rules, that a full search would have changed nothing.
    pub certainty: f32,
}

struct Entry {
    /// A position's hash, and a move or else the position itself.
    subject: (u64, Option<Move>),
    cut: Cut,
    iteration: i32,
}

pub(crate) struct RuleLog {
    /// How often each rule that has a weight was at least half true.
    pub counts: [u64; RULES],
    pub iteration: i32,
    /// Those of the last two iterations, in order.
    entries: Vec<Entry>,
}

impl Default for RuleLog {
    fn default() -> Self {
        Self { counts: [0; RULES], iteration: 0, entries: Vec::new() }
    }
}

impl RuleLog {
    /// Returns what would explain a cut, if the node is near the root.
    pub(super) fn note_judgement(
        &mut self,
        truths: &[i32; RULES],
        weights: &[i32; RULES],
        logit: i32,
        ply: usize,
    ) -> Option<Cut> {
        for ((count, &truth), &weight) in self.counts.iter_mut().zip(truths).zip(weights) {
            *count += u64::from(weight != 0 && truth >= TRUE / 2);
        }
        if ply > LAST_LOGGED_PLY {
            return None;
        }
        let share = |rule: &Rule| truths[*rule as usize] * weights[*rule as usize];
        let against = Rule::ALL.iter().copied().filter(|rule| !rule.is_base_rate() && share(rule) < 0);
        // That a move came late says nothing of the move, so any other rule of some weight is named first.
        let is_telling = |rule: &Rule| !matches!(rule, Rule::Late | Rule::LateCapture) && share(rule) <= -TELLING_SHARE;
        let named = against.min_by_key(|rule| (!is_telling(rule), share(rule)));
        named.map(|rule| Cut { rule, certainty: sigmoid(-logit as f32 / LOGIT_UNIT as f32) })
    }

    #[cold]
    pub fn note_cut(&mut self, cut: Cut, hash: u64, mv: Option<Move>) {
        let iteration = self.iteration;
        if self.entries.last().is_some_and(|last| last.iteration < iteration) {
            self.entries.retain(|entry| entry.iteration + 1 >= iteration);
        }
        self.entries.push(Entry { subject: (hash, mv), cut, iteration });
    }

    /// The last iteration may have been cut short, so the one before it counts too.
    pub fn cut_of(&self, position: &Position, mv: Move) -> Option<Cut> {
        let recent = || self.entries.iter().rev().take_while(|entry| entry.iteration + 1 >= self.iteration);
        let subjects = [(position.hash(), Some(mv)), (position.play(mv).hash(), None)];
        subjects.into_iter().find_map(|subject| Some(recent().find(|entry| entry.subject == subject)?.cut))
    }
}
