//! Logical pruning: the table of named rules that prune, reduce or extend, each with a switch and a counter.

use flenn_rules::{Family, Move, Position};

use crate::node::Node;
use crate::worker::Worker;

/// Cuts are logged this near the root, so that they can be explained.
const LOGGED_PLIES: usize = 3;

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
    Hopeless "hopeless" "quiet move AND NOT possible AND NOT threat AND behind" "prune",
    QuietAndBehind "quiet-and-behind" "quiet move AND behind" "reduce",
    QuietInSharp "quiet-in-sharp" "quiet move AND sharp position" "reduce",
    Contradiction "contradiction" "a move undoes its own side's last" "reduce",
    PawnRace "pawn-race" "far pawn's step AND pawn race" "look deeper",
    KingHunt "king-hunt" "sacrifice with check AND exposed king" "look deeper",
    WeakOpponent "weak-opponent" "check AND weak opponent" "look deeper",
    Doubt "doubt" "quiet move AND NOT in doubt of the score" "reduce, and in doubt the reverse",
    Hopeful "hopeful" "quiet move AND (possible OR threat OR NOT behind)" "search it, however late",
    Threat "threat" "quiet move AND (threat OR escape)" "try it earlier and reduce it less",
    VainSacrifice "vain-sacrifice" "sacrifice AND NOT check AND behind" "prune",
}

/// Some of the rules. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet(u32);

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
        Self(self.0 & !(1 << rule as u32))
    }

    /// Whether the rule is on.
    #[inline(always)]
    pub const fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }
}

struct Cut {
    /// A position's hash and a move's bits, or zero for the position itself.
    subject: (u64, u32),
    rule: Rule,
    iteration: i32,
}

/// What the rules did in one thread's last search.
#[derive(Default)]
pub(crate) struct RuleLog {
    pub counts: [u64; Rule::ALL.len()],
    /// Those of the last two iterations, in order.
    cuts: Vec<Cut>,
    pub last_iteration: i32,
}

impl RuleLog {
    /// The last iteration may have been cut short, so the one before it counts too.
    pub fn rule_that_cut(&self, position: &Position, mv: Move) -> Option<Rule> {
        let recent = || self.cuts.iter().rev().take_while(|cut| cut.iteration + 1 >= self.last_iteration);
        let subjects = [(position.hash(), mv.to_bits()), (position.play(mv).hash(), 0)];
        subjects.into_iter().find_map(|subject| Some(recent().find(|cut| cut.subject == subject)?.rule))
    }
}

impl Worker<'_> {
    /// Whether the rule is on and its condition holds; if so it is counted.
    #[inline(always)]
    pub fn fires(&mut self, rule: Rule, holds: bool) -> bool {
        let fires = holds && self.rules.contains(rule);
        self.data.rule_log.counts[rule as usize] += u64::from(fires);
        fires
    }

    /// [`Worker::fires`], for a rule that cuts `mv` short, or the whole node.
    #[inline(always)]
    pub fn cuts<F: Family>(&mut self, rule: Rule, holds: bool, node: &Node<F>, mv: Option<Move>) -> bool {
        let fires = self.fires(rule, holds);
        if fires && node.ply < LOGGED_PLIES + usize::from(mv.is_none()) {
            self.log_cut(rule, node.position.hash(), mv);
        }
        fires
    }

    #[cold]
    fn log_cut(&mut self, rule: Rule, hash: u64, mv: Option<Move>) {
        let (cuts, iteration) = (&mut self.data.rule_log.cuts, self.iteration);
        if cuts.last().is_some_and(|last| last.iteration < iteration) {
            cuts.retain(|cut| cut.iteration + 1 >= iteration);
        }
        cuts.push(Cut { subject: (hash, mv.map_or(0, Move::to_bits)), rule, iteration });
    }
}
