//! Logical pruning: named rules over layers 3 to 5 that prune, reduce or extend, each with a switch and a counter.

use std::collections::HashMap;

use flenn::Outlook as Risks;
use flenn_rules::{Family, Move, Position, Role};

use crate::node::{Node, Outlook};
use crate::pruning::Candidate;
use crate::tunables::*;
use crate::worker::Worker;

/// Rulings are remembered this near the root, so that they can be explained.
const REMEMBERED_PLIES: usize = 3;

macro_rules! rules {
    ($($rule:ident $name:literal $condition:literal $action:literal,)*) => {
        /// A rule of logical pruning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule { $(#[doc = concat!($condition, ": ", $action, ".")] $rule),* }

        impl Rule {
            /// The whole table.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// Its name in options and JSON.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// When it fires.
            pub const fn condition(self) -> &'static str {
                [$($condition),*][self as usize]
            }

            /// What it then does.
            pub const fn action(self) -> &'static str {
                [$($action),*][self as usize]
            }
        }
    };
}

rules! {
    CalmAndAhead "calm-and-ahead" "ahead AND NOT in peril" "trust the score",
    PerilAndAhead "peril-and-ahead" "ahead AND in peril" "verify the risk first",
    Possibility "possibility" "quiet move AND NOT possible" "try it later and reduce it, and the possible ones the reverse",
    Hopeless "hopeless" "quiet move AND NOT possible AND behind" "prune",
    QuietAndBehind "quiet-and-behind" "quiet move AND behind" "reduce",
    QuietInSharp "quiet-in-sharp" "quiet move AND sharp position" "reduce",
    Contradiction "contradiction" "a move undoes its own side's last" "reduce",
    PawnRace "pawn-race" "far pawn's step AND pawn race" "look deeper",
    KingHunt "king-hunt" "sacrifice with check AND exposed king" "look deeper",
    WeakOpponent "weak-opponent" "check AND weak opponent" "look deeper",
    Doubt "doubt" "quiet move AND NOT in doubt of the score" "reduce, and in doubt the reverse",
}

/// Some of the rules. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet(u16);

impl Default for RuleSet {
    fn default() -> Self {
        Self((1 << Rule::ALL.len()) - 1)
    }
}

impl RuleSet {
    /// An ordinary alpha-beta search.
    pub const NONE: Self = Self(0);

    /// The same, with one rule switched off.
    #[must_use]
    pub const fn without(self, rule: Rule) -> Self {
        Self(self.0 & !(1 << rule as u16))
    }

    /// Whether the rule is on.
    #[inline(always)]
    pub const fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u16 & 1 == 1
    }
}

/// What the rules did in one thread's last search.
#[derive(Default)]
pub(crate) struct Ledger {
    pub counts: [u64; Rule::ALL.len()],
    /// By a position's hash and a move's bits, or zero for the position itself: the rule, and the iteration.
    rulings: HashMap<(u64, u16), (Rule, i32)>,
    pub last_iteration: i32,
}

impl Ledger {
    /// The last iteration may have been cut short, so the one before it counts too.
    pub fn ruling_on(&self, position: &Position, mv: Move) -> Option<Rule> {
        let keys = [(position.hash(), mv.to_bits()), (position.play(mv).hash(), 0)];
        let rulings = keys.into_iter().filter_map(|key| self.rulings.get(&key));
        rulings.filter(|(_, iteration)| iteration + 1 >= self.last_iteration).map(|&(rule, _)| rule).next()
    }
}

/// What the rules say of a move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Advice {
    pub prunes: bool,
    /// It must be searched, whatever the usual pruning says.
    pub spares: bool,
    /// In 1024ths of a ply.
    pub reduction: i32,
}

impl Worker<'_> {
    /// Near the horizon they would cost more than they save.
    #[inline(always)]
    pub fn risks<F: Family>(&mut self, node: &Node) -> Option<Risks> {
        let is_worth_it = self.rules != RuleSet::NONE && node.depth >= risk_min_depth();
        is_worth_it.then(|| self.memory.evaluator.outlook_at::<F>(node.position, node.ply))
    }

    /// Whether the rule is on and its condition holds; if so it is counted.
    #[inline(always)]
    fn fires(&mut self, rule: Rule, holds: bool) -> bool {
        let fires = holds && self.rules.contains(rule);
        self.memory.ledger.counts[rule as usize] += u64::from(fires);
        fires
    }

    /// [`Worker::fires`], for a rule that cuts `mv` short, or the whole node.
    #[inline(always)]
    fn cuts(&mut self, rule: Rule, holds: bool, node: &Node, mv: Option<Move>) -> bool {
        let fires = self.fires(rule, holds);
        if fires && node.ply < REMEMBERED_PLIES + usize::from(mv.is_none()) {
            self.remember_ruling(rule, node.position, mv);
        }
        fires
    }

    #[cold]
    fn remember_ruling(&mut self, rule: Rule, position: &Position, mv: Option<Move>) {
        self.memory.ledger.rulings.insert((position.hash(), mv.map_or(0, Move::to_bits)), (rule, self.iteration));
    }

    /// Whether a node that stands `lead` above `beta` is settled, where the usual test asks for `margin`.
    #[inline(always)]
    pub fn lead_settles(&mut self, node: &Node, outlook: &Outlook, lead: i32, margin: i32) -> bool {
        if self.rules == RuleSet::NONE {
            return lead >= margin;
        }
        let wanted = margin + (outlook.appraisal.danger() - usual_peril()) * margin_per_peril() / 1024;
        if lead >= margin {
            !self.fires(Rule::PerilAndAhead, lead < wanted)
        } else {
            self.cuts(Rule::CalmAndAhead, lead >= wanted.max(0), node, None)
        }
    }

    /// Whether a lead is too small, for the danger, to be worth testing by a pass.
    #[inline(always)]
    pub fn dares_not_pass(&mut self, outlook: &Outlook, lead: i32) -> bool {
        self.fires(
            Rule::PerilAndAhead,
            lead < (outlook.appraisal.danger() - usual_peril()) * pass_lead_per_peril() / 1024,
        )
    }

    /// `may_prune` is false where the usual pruning would not look either.
    #[inline(always)]
    pub fn advise<F: Family>(
        &mut self,
        node: &Node,
        outlook: &Outlook,
        candidate: &Candidate,
        may_prune: bool,
        is_check: impl Fn() -> bool,
    ) -> Advice {
        let (mut advice, position, mv) = (Advice::default(), node.position, candidate.mv);
        let Some(eval) = outlook.eval.filter(|_| self.rules != RuleSet::NONE) else { return advice };
        if let Some(deeper) = outlook.risks.and_then(|risks| self.look_deeper::<F>(node, &risks, candidate, &is_check))
        {
            return deeper;
        }
        if candidate.is_noisy || F::seams(position).captures_are_compulsory() {
            return advice;
        }
        let Some(surprise) = candidate.surprise.or((candidate.number > 2).then(usual_surprise)) else { return advice };
        let (excess, deficit) = (surprise - usual_surprise(), node.alpha - eval);
        let left = candidate.depth_left(node.depth);
        let hope = hopeless_base() + hopeless_per_ply() * left - excess * hope_per_surprise() / 1024;
        // Outside chess a quiet move can win on the spot.
        let is_hopeless = F::ORTHODOX && may_prune && left < 6 && deficit >= hope && !is_check();
        if self.cuts(Rule::Hopeless, is_hopeless, node, Some(mv)) {
            return Advice { prunes: true, ..advice };
        }
        if node.depth < 2 {
            return advice;
        }
        let sharpness = outlook.risks.map_or(0, |risks| risks.peril + risks.chances - sharp_from());
        let undoes = self.own_last_move(node).is_some_and(|last| (last.from(), last.to()) == (mv.to(), mv.from()));
        let mut reduce = |rule: Rule, reduction: i32| {
            // Less than half a ply is not worth remembering.
            let _ = self.cuts(rule, reduction >= 512, node, Some(mv)) || self.fires(rule, reduction != 0);
            advice.reduction += if self.rules.contains(rule) { reduction } else { 0 };
        };
        reduce(Rule::Possibility, excess * reduction_per_surprise() / 1024);
        reduce(Rule::QuietAndBehind, deficit.clamp(0, 150) * reduction_per_deficit());
        reduce(Rule::QuietInSharp, sharpness.clamp(0, 4096) * sharp_reduction() / 1024);
        reduce(Rule::Doubt, (usual_doubt() - (eval - outlook.appraisal.eval()).abs().min(80)) * reduction_per_doubt());
        reduce(Rule::Contradiction, i32::from(undoes) * contradiction_reduction());
        advice
    }

    /// The rules that spare a move from pruning, and search it deeper.
    #[inline(always)]
    fn look_deeper<F: Family>(
        &mut self,
        node: &Node,
        risks: &Risks,
        candidate: &Candidate,
        is_check: impl Fn() -> bool,
    ) -> Option<Advice> {
        let (position, mv) = (node.position, candidate.mv);
        let is_hunt = risks.hunts_royal[0] && node.depth >= hunt_min_depth();
        let is_race = risks.leads_pawn_race != [false; 2];
        let extension = if self.fires(Rule::KingHunt, is_hunt && is_check() && !position.exchange_gains::<F>(mv, 0))
            || self.fires(Rule::WeakOpponent, self.faces_weak_opponent(position) && is_check())
        {
            hunt_extension()
        } else if self.fires(Rule::PawnRace, is_race && is_far_pawn_step(position, mv)) {
            race_extension()
        } else {
            return None;
        };
        Some(Advice { prunes: false, spares: true, reduction: -extension })
    }

    #[inline(always)]
    fn faces_weak_opponent(&self, position: &Position) -> bool {
        self.hunter == Some(position.turn())
    }

    /// The mover's quiet move two plies ago, if the line has one.
    #[inline(always)]
    fn own_last_move(&self, node: &Node) -> Option<Move> {
        self.steps[node.ply.checked_sub(1)?].quiet_move
    }
}

#[inline(always)]
fn is_far_pawn_step(position: &Position, mv: Move) -> bool {
    position.moved_role(mv) == Role::Pawn && position.turn().relative_rank(mv.to().rank()) as u8 >= 4
}
