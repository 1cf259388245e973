//! The forest's tree as a person reads it: each move with its figures, its gates and its replies.

use std::collections::HashMap;

use flenn::layers::{
    Branch, Cue, Cues, MIDDLE_RATING, Part, WORDS, analyse_moves, chance_of_finding, material_lead, rival, sigmoid,
};
use flenn::{Evaluator, LOGIT_UNIT, MAX_SCORE, ODDS_CP};
use flenn_rules::{Move, Position};

use crate::short_mate::short_win;

/// A gate is listed from this truth.
const FIRES: f64 = 0.5;
/// A move that seems to lose more than this passes for no gain.
const TEMPTING_CP: i32 = 30;
/// A cue is listed if it adds this much to the logit.
const MIN_CONTRIBUTION: f32 = 0.25;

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
    /// The positional gain of the line, apart from material: a half is none, and more is compensation.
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

/// A future for every legal move, the most possible first; the likeliest have replies. Feasibility is against an
/// opponent of this rating, or of 1500. It takes tens of milliseconds.
pub fn futures(evaluator: &mut Evaluator, position: &Position, opponent_rating: Option<u32>) -> Vec<Future> {
    let (branches, cues) = analyse_moves(evaluator, position);
    let rating = opponent_rating.unwrap_or(MIDDLE_RATING as u32);
    let present = |(branch, cues): (&Branch, &Cues)| {
        let mut future = Future { possibility: cues.possibility, ..future_of(evaluator, position, branch, rating) };
        let xor = rival(&branches, branch).filter(|&(_, truth)| truth >= FIRES / 2.0);
        future.gates.extend(xor.map(|(other, truth)| Link {
            label: format!("{} XOR {}", position.san(branch.mv), position.san(other.mv)),
            truth,
        }));
        if future.cp > -MAX_SCORE {
            future.gates.extend(main_cues(evaluator.net().values(Part::Foresight), cues));
        }
        future
    };
    let mut moves: Vec<(&Branch, &Cues)> = branches.iter().zip(&cues).collect();
    moves.sort_by(|a, b| b.1.possibility.total_cmp(&a.1.possibility));
    // A move that also places a wall stands for all the places for that.
    let like = |mv: Move| mv.wall().map(|_| (mv.from(), mv.to(), mv.promotion()));
    let mut totals = HashMap::<_, f64>::new();
    moves.retain(|(branch, cues)| {
        let Some(key) = like(branch.mv) else { return true };
        let is_first = !totals.contains_key(&key);
        *totals.entry(key).or_default() += cues.possibility;
        is_first
    });
    let mut futures: Vec<Future> = moves.into_iter().map(present).collect();
    for future in &mut futures {
        future.possibility = like(future.mv).map_or(future.possibility, |key| totals[&key].min(1.0));
    }
    futures.sort_by(|a, b| b.possibility.total_cmp(&a.possibility));
    futures
}

fn future_of(evaluator: &mut Evaluator, before: &Position, branch: &Branch, rating: u32) -> Future {
    let score = evaluator.score(before);
    // Only a move that looks like some kind of gain is tested.
    let is_tempting = branch.value > score.min(0) - TEMPTING_CP || before.is_noisy(branch.mv);
    let is_open = is_tempting && !branch.moves_again(before) && branch.value.abs() < MAX_SCORE;
    let fatal = is_open.then(|| short_win(&branch.after)).flatten();
    let cp = if fatal.is_some() { -MAX_SCORE } else { branch.value.clamp(-MAX_SCORE, MAX_SCORE) };
    let bought = cp - score - (branch.material - material_lead(before, before.turn()));
    let replies: Vec<Future> =
        branch.replies.iter().map(|reply| future_of(evaluator, &branch.after, reply, rating)).collect();
    let forced = branch.replies.first().filter(|reply| reply.policy >= FIRES && !branch.moves_again(before));
    let implies = forced.map(|reply| Link {
        label: format!("{} IMPLIES {}", before.san(branch.mv), branch.after.san(reply.mv)),
        truth: reply.policy,
    });
    let loses = fatal.map(|win| Link { label: format!("loses by force to {}", branch.after.san(win)), truth: 1.0 });
    let (feasibility, risk) = match branch.after.outcome() {
        Some(_) => (1.0, f32::from(cp < 0)),
        None if cp == -MAX_SCORE => (feasibility_of(evaluator, before, branch, rating), 1.0),
        None => (feasibility_of(evaluator, before, branch, rating), branch.risks(evaluator, before).truths()[0]),
    };
    Future {
        mv: branch.mv,
        possibility: branch.policy,
        cp,
        desirability: sigmoid(cp as f32 / ODDS_CP).into(),
        risk: risk.into(),
        effectiveness: sigmoid(bought as f32 / ODDS_CP).into(),
        feasibility,
        gates: loses.or(implies).into_iter().collect(),
        replies,
    }
}

fn feasibility_of(evaluator: &mut Evaluator, before: &Position, branch: &Branch, rating: u32) -> f64 {
    let (branches, cues) = analyse_moves(evaluator, &branch.after);
    let Some(best) = (0..cues.len()).max_by(|&a, &b| cues[a].possibility.total_cmp(&cues[b].possibility)) else {
        return 1.0;
    };
    let main = branch.replies.first().and_then(|reply| cues.iter().position(|cues| cues.mv == reply.mv));
    match main.unwrap_or(best) {
        next if branch.moves_again(before) => feasibility_of(evaluator, &branch.after, &branches[next], rating),
        _ if cues.len() == 1 => 0.0,
        reply => 1.0 - chance_of_finding(evaluator.net(), &cues[reply], rating),
    }
}

/// The cues that speak for the move, the strongest first.
fn main_cues(weights: &[i16], cues: &Cues) -> Vec<Link> {
    let share = |cue: usize| cues.truths[cue] * f32::from(weights[cue]) / LOGIT_UNIT as f32;
    let is_main = |&cue: &usize| cue != Cue::Grown as usize && share(cue) >= MIN_CONTRIBUTION;
    let mut main: Vec<usize> = (Cue::Check as usize..Cue::InCheck as usize).filter(is_main).collect();
    main.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
    main.into_iter().map(|cue| Link { label: WORDS[cue].to_owned(), truth: cues.truths[cue].into() }).collect()
}
