//! The tree as callers read it.

use flenn_rules::{Move, Position};

use super::cues::{Cue, Cues, WORDS, rival, survey};
use super::feasibility::{MIDDLE_RATING, chance_of_finding};
use super::growth::{Branch, material_lead};
use super::sigmoid;
use crate::desirability::ODDS_CP;
use crate::net::Part;
use crate::{Evaluator, LOGIT_UNIT, MAX_SCORE};

/// A gate is listed from this truth.
const FIRES: f64 = 0.5;
/// A cue is listed if it adds this much to the logit.
const TELLING: f32 = 0.25;

/// A move, and what the forest makes of it. Every figure but `cp` runs from zero to one, and is for the move's own side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Future {
    /// The move.
    pub mv: Move,
    /// How far it is worth following, as a share among the legal moves.
    pub possibility: f64,
    /// Centipawns at the end of its main line; a win is [`MAX_SCORE`].
    pub cp: i32,
    /// The points to expect from that.
    pub desirability: f64,
    /// The chance that a search would find the position after it clearly worse than it looks.
    pub risk: f64,
    /// What the line buys besides material: a half is nothing, and more is compensation.
    pub effectiveness: f64,
    /// The chance that the opponent misses the best reply.
    pub feasibility: f64,
    /// The gates that fired.
    pub gates: Vec<Link>,
    /// The moves that were followed from here, the best first.
    pub replies: Vec<Future>,
}

/// A gate of the forest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Link {
    /// As `Nc7+ IMPLIES Kd8`, `Nc7+ XOR Nxf6` or `checks AND gives up material`.
    pub label: String,
    /// From zero to one.
    pub truth: f64,
}

impl Evaluator {
    /// Every legal move with its possibility, the most possible first. They add up to one.
    pub fn possibilities(&mut self, position: &Position) -> Vec<(Move, f64)> {
        let mut moves: Vec<_> = survey(self, position).1.iter().map(|cues| (cues.mv, cues.possibility)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// A future for every legal move, the most possible first; the likeliest have replies. Feasibility is against an
    /// opponent of this rating, or of 1500. It takes tens of milliseconds.
    pub fn forest(&mut self, position: &Position, opponent_rating: Option<u32>) -> Vec<Future> {
        let (branches, cues) = survey(self, position);
        let rating = opponent_rating.unwrap_or(MIDDLE_RATING as u32);
        let present = |(branch, cues): (&Branch, &Cues)| {
            let mut future = Future { possibility: cues.possibility, ..self.future(position, branch, rating) };
            let xor = rival(&branches, branch).filter(|&(_, truth)| truth >= FIRES / 2.0);
            future.gates.extend(xor.map(|(other, truth)| Link {
                label: format!("{} XOR {}", position.san(branch.mv), position.san(other.mv)),
                truth,
            }));
            future.gates.extend(telling_cues(self.net().values(Part::Foresight), cues));
            future
        };
        let mut futures: Vec<Future> = branches.iter().zip(&cues).map(present).collect();
        futures.sort_by(|a, b| b.possibility.total_cmp(&a.possibility));
        futures
    }

    fn future(&mut self, before: &Position, branch: &Branch, rating: u32) -> Future {
        let cp = branch.value.clamp(-MAX_SCORE, MAX_SCORE);
        let bought = cp - self.score(before) - (branch.material - material_lead(before, before.turn()));
        let replies: Vec<Future> =
            branch.replies.iter().map(|reply| self.future(&branch.after, reply, rating)).collect();
        let forced = branch.replies.first().filter(|reply| reply.glance >= FIRES && !branch.moves_again(before));
        let implies = forced.map(|reply| Link {
            label: format!("{} IMPLIES {}", before.san(branch.mv), branch.after.san(reply.mv)),
            truth: reply.glance,
        });
        let (feasibility, risk) = match branch.after.outcome() {
            Some(_) => (1.0, f32::from(cp < 0)),
            None => (self.feasibility(before, branch, rating), branch.outlook(self, before).truths()[0]),
        };
        Future {
            mv: branch.mv,
            possibility: branch.glance,
            cp,
            desirability: sigmoid(cp as f32 / ODDS_CP).into(),
            risk: risk.into(),
            effectiveness: sigmoid(bought as f32 / ODDS_CP).into(),
            feasibility,
            gates: implies.into_iter().collect(),
            replies,
        }
    }

    fn feasibility(&mut self, before: &Position, branch: &Branch, rating: u32) -> f64 {
        let (branches, cues) = survey(self, &branch.after);
        let Some(best) = (0..cues.len()).max_by(|&a, &b| cues[a].possibility.total_cmp(&cues[b].possibility)) else {
            return 1.0;
        };
        let main = branch.replies.first().and_then(|reply| cues.iter().position(|cues| cues.mv == reply.mv));
        match main.unwrap_or(best) {
            next if branch.moves_again(before) => self.feasibility(&branch.after, &branches[next], rating),
            _ if cues.len() == 1 => 0.0,
            reply => 1.0 - chance_of_finding(self.net(), &cues[reply], rating),
        }
    }
}

/// The cues that speak for the move, the strongest first.
fn telling_cues(weights: &[i16], cues: &Cues) -> Vec<Link> {
    let share = |cue: usize| cues.truths[cue] * f32::from(weights[cue]) / LOGIT_UNIT as f32;
    let is_telling = |&cue: &usize| cue != Cue::Grown as usize && share(cue) >= TELLING;
    let mut telling: Vec<usize> = (Cue::Check as usize..Cue::InCheck as usize).filter(is_telling).collect();
    telling.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
    telling.into_iter().map(|cue| Link { label: WORDS[cue].to_owned(), truth: cues.truths[cue].into() }).collect()
}
