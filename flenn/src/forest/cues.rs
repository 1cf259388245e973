//! Cues: the features of each root move, as named truths taken from its tree. Their order is part of the net file's
//! format.

use flenn_rules::{General, Move, Position};

use super::growth::{self, Branch, material_lead};
use super::policy::{MoveFeatures, TRAIT_ROWS, TRAITS};
use super::{LOGIT_UNIT, softmax};
use crate::net::Part;
use crate::{Evaluator, MAX_SCORE, Net};

macro_rules! cues {
    ($($name:ident $words:literal,)*) => {
        /// A truth about a move. `Policy` and `Surprise` are logarithms instead.
        #[derive(Clone, Copy)]
        pub enum Cue { $(#[doc = $words] $name),* }
        /// Each cue in words.
        pub const WORDS: &[&str] = &[$($words),*];
    };
}

cues! {
    Always "any move",
    Policy "likely at a glance",
    Surprise "unlikely once followed",
    // What the move does at once.
    Check "checks",
    Capture "captures",
    Sacrifice "gives up material",
    Retreat "retreats",
    LooksBetter "improves the position",
    LooksWorse "worsens the position",
    SettlesBetter "wins an exchange",
    SettlesWorse "leaves something to be taken",
    Threatens "threatens",
    Loosens "gives the opponent chances",
    WinsNow "wins at once",
    FewReplies "leaves few replies",
    // What its tree shows.
    Grown "is followed",
    Forces "forces its reply",
    Excludes "excludes its rival",
    Leads "ends best",
    LeadsClearly "ends far better than any other",
    LagsALittle "ends a little worse than the best",
    Lags "ends worse than the best",
    LagsFar "ends far worse than the best",
    Gains "gains by force",
    WinsMaterial "wins material",
    LosesMaterial "loses material",
    Wins "wins by force",
    Loses "loses by force",
    Tempts "has likely replies that lose",
    Blooms "ends better than it looks",
    ThenChecks "is followed by a check",
    ThenCaptures "is followed by a capture",
    // Gates over the above.
    CheckingSacrifice "checks AND gives up material",
    ForcedGain "forces its reply AND gains by force",
    QuietThreat "threatens AND NOT (checks OR captures)",
    SoundSacrifice "gives up material AND ends best",
    CheckThenCapture "checks AND is followed by a capture",
    CheckThenCheck "checks AND is followed by a check",
    SacrificeThenCheck "gives up material AND is followed by a check",
    SharpCapture "captures AND the position is sharp",
    SharpCheck "checks AND the position is sharp",
    // The same for every move of a position, so they bear only on difficulty.
    InCheck "the mover is in check",
    ManyMoves "there are many moves",
    ManyForcing "there are many checks and captures",
    Crowded "the board is crowded",
    Ahead "the mover stands better",
    Behind "the mover stands worse",
    Sharp "the position is sharp",
}

/// The number of cues.
pub const CUES: usize = WORDS.len();
/// A table that weighs moves has a weight for each cue, and then one for each row of traits.
pub const WEIGHTS: usize = CUES + TRAIT_ROWS;

/// All that the forest knows of one first move.
#[derive(Clone)]
pub struct Cues {
    /// The move.
    pub mv: Move,
    /// By `Cue as usize`.
    pub truths: [f32; CUES],
    /// The rows of its traits.
    pub traits: [u16; TRAITS],
    /// Centipawns for the mover at the end of its main line.
    pub value: i32,
    /// Its share of the position's possibility.
    pub possibility: f64,
}

impl Cues {
    pub(crate) fn weighed(&self, net: &Net, part: Part) -> f32 {
        let (of_cues, of_traits) = net.values(part).split_at(CUES);
        let cues: f32 = self.truths.iter().zip(of_cues).map(|(truth, &weight)| truth * f32::from(weight)).sum();
        let traits: f32 = self.traits.iter().map(|&row| f32::from(of_traits[usize::from(row)])).sum();
        (cues + traits) / LOGIT_UNIT as f32
    }
}

/// Every legal move's branch and cues, in the same order.
pub fn analyse_moves(evaluator: &mut Evaluator, root: &Position) -> (Vec<Branch>, Vec<Cues>) {
    let branches = growth::grow(evaluator, root);
    let (features, context) = (MoveFeatures::<General>::new(root), RootContext::new(evaluator, root, &branches));
    let cues_of = |branch: &Branch| Cues {
        mv: branch.mv,
        truths: context.truths(evaluator, branch),
        traits: features.traits(branch.mv).map(|row| row as u16),
        value: branch.value,
        possibility: 0.0,
    };
    let mut cues: Vec<Cues> = branches.iter().map(cues_of).collect();
    set_possibilities(evaluator.net(), &mut cues);
    (branches, cues)
}

/// Gives the moves of one position their possibilities, and the surprise that follows from them.
pub fn set_possibilities(net: &Net, moves: &mut [Cues]) {
    moves.iter_mut().for_each(|cues| cues.truths[Cue::Surprise as usize] = 0.0);
    let logits: Vec<f32> = moves.iter().map(|cues| cues.weighed(net, Part::Foresight)).collect();
    for (cues, possibility) in moves.iter_mut().zip(softmax(&logits)) {
        cues.possibility = possibility;
        // The square root keeps one very unlikely move from outweighing all else.
        cues.truths[Cue::Surprise as usize] = (-possibility.max(1e-6).ln()).max(0.0).sqrt() as f32;
    }
}

/// The likeliest other move that is no longer legal after `branch` and its main reply, with the truth of their XOR.
pub fn rival<'b>(branches: &'b [Branch], branch: &Branch) -> Option<(&'b Branch, f64)> {
    let other = branches.iter().find(|other| other.mv != branch.mv)?;
    let later = &branch.replies.first()?.after;
    let is_excluded = later.turn() != branch.after.turn() && !later.is_legal(other.mv);
    let (p, q) = (branch.policy, other.policy);
    is_excluded.then(|| (other, p.min(1.0 - q).max(q.min(1.0 - p))))
}

/// Maps centipawns to a truth: zero up to 0, a half at `half`, and towards one beyond.
fn saturate(cp: i32, half: i32) -> f32 {
    cp.max(0) as f32 / (cp.max(0) + half) as f32
}

struct RootContext<'a> {
    root: &'a Position,
    branches: &'a [Branch],
    score: i32,
    /// The two highest values among the grown branches.
    best: [i32; 2],
    shared: [f32; CUES],
}

impl<'a> RootContext<'a> {
    fn new(evaluator: &mut Evaluator, root: &'a Position, branches: &'a [Branch]) -> Self {
        let mut best = [-growth::WIN; 2];
        for branch in branches.iter().filter(|branch| is_followed(branch)) {
            best = [best[0].max(branch.value), best[1].max(best[0].min(branch.value))];
        }
        let score = evaluator.score(root);
        let forcing = branches.iter().filter(|branch| branch.after.in_check() || root.is_noisy(branch.mv)).count();
        let mut shared = [0.0; CUES];
        for (cue, truth) in [
            (Cue::Always, 1.0),
            (Cue::InCheck, root.in_check().into()),
            (Cue::ManyMoves, saturate(branches.len() as i32, 20)),
            (Cue::ManyForcing, saturate(forcing as i32, 5)),
            (Cue::Crowded, (root.occupied().count() as f32 / 32.0).min(1.0)),
            (Cue::Ahead, saturate(score, 300)),
            (Cue::Behind, saturate(-score, 300)),
            (Cue::Sharp, evaluator.risks_at(root, 0).truths()[1]),
        ] {
            shared[cue as usize] = truth;
        }
        Self { root, branches, score, best, shared }
    }

    fn truths(&self, evaluator: &mut Evaluator, branch: &Branch) -> [f32; CUES] {
        use Cue::*;
        let mut truths = self.shared;
        let mut set = |cues: &[(Cue, f32)]| cues.iter().for_each(|&(cue, truth)| truths[cue as usize] = truth);
        set(&self.immediate_cues(evaluator, branch));
        if is_followed(branch) {
            set(&self.tree_cues(branch));
        }
        for (gate, p, q) in [
            (CheckingSacrifice, Check, Sacrifice),
            (ForcedGain, Forces, Gains),
            (SoundSacrifice, Sacrifice, Leads),
            (CheckThenCapture, Check, ThenCaptures),
            (CheckThenCheck, Check, ThenChecks),
            (SacrificeThenCheck, Sacrifice, ThenChecks),
            (SharpCapture, Capture, Sharp),
            (SharpCheck, Check, Sharp),
        ] {
            truths[gate as usize] = truths[p as usize].min(truths[q as usize]);
        }
        let is_forcing = truths[Check as usize].max(truths[Capture as usize]);
        truths[QuietThreat as usize] = truths[Threatens as usize].min(1.0 - is_forcing);
        truths
    }

    fn immediate_cues(&self, evaluator: &mut Evaluator, branch: &Branch) -> [(Cue, f32); 13] {
        let (root, mv) = (self.root, branch.mv);
        let [peril, chances] = branch.risks(evaluator, root).truths();
        let advance = (mv.to().rank() as i32 - mv.from().rank() as i32) * root.turn().fold_wb(1, -1);
        let replies = branch.after.move_count().max(1);
        [
            (Cue::Policy, branch.policy.max(1e-9).ln() as f32),
            (Cue::Check, branch.after.in_check().into()),
            (Cue::Capture, root.is_noisy(mv).into()),
            (Cue::Sacrifice, (!root.exchange_gains(mv, 0)).into()),
            (Cue::Retreat, (advance < 0).into()),
            (Cue::LooksBetter, saturate(branch.static_score - self.score, 100)),
            (Cue::LooksWorse, saturate(self.score - branch.static_score, 100)),
            (Cue::SettlesBetter, saturate(branch.quiet_score - self.score, 200)),
            (Cue::SettlesWorse, saturate(self.score - branch.quiet_score, 200)),
            (Cue::Threatens, chances),
            (Cue::Loosens, peril),
            (Cue::WinsNow, (branch.static_score > MAX_SCORE).into()),
            (Cue::FewReplies, 1.0 / replies as f32),
        ]
    }

    fn tree_cues(&self, branch: &Branch) -> [(Cue, f32); 17] {
        let (lag, replies) = (self.best[0] - branch.value, &branch.replies);
        let won = branch.material - material_lead(self.root, self.root.turn());
        let follow_up = replies.first().and_then(|reply| Some((reply, reply.replies.first()?)));
        let tempts = replies.iter().map(|reply| reply.policy as f32 * saturate(replies[0].value - reply.value, 200));
        [
            (Cue::Grown, 1.0),
            (Cue::Forces, replies.first().map_or(1.0, |reply| reply.policy as f32)),
            (Cue::Excludes, rival(self.branches, branch).map_or(0.0, |(_, truth)| truth as f32)),
            (Cue::Leads, (lag == 0).into()),
            (Cue::LeadsClearly, saturate(branch.value - self.best[1], 150)),
            (Cue::LagsALittle, saturate(lag, 30)),
            (Cue::Lags, saturate(lag, 150)),
            (Cue::LagsFar, saturate(lag, 600)),
            (Cue::Gains, saturate(branch.value - self.score, 200)),
            (Cue::WinsMaterial, saturate(won, 200)),
            (Cue::LosesMaterial, saturate(-won, 200)),
            (Cue::Wins, (branch.value > MAX_SCORE).into()),
            (Cue::Loses, (branch.value < -MAX_SCORE).into()),
            (Cue::Tempts, tempts.sum()),
            (Cue::Blooms, saturate(branch.value - branch.quiet_score, 200)),
            (Cue::ThenChecks, follow_up.is_some_and(|(_, next)| next.after.in_check()).into()),
            (Cue::ThenCaptures, follow_up.is_some_and(|(reply, next)| reply.after.is_noisy(next.mv)).into()),
        ]
    }
}

fn is_followed(branch: &Branch) -> bool {
    !branch.replies.is_empty() || branch.static_score.abs() > MAX_SCORE
}
