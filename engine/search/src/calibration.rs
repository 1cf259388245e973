//! What the search has fitted to a game, and how a net stores it.

use flenn::{LOGIT_UNIT, Net, SearchTables};
use flenn_rules::Rules;

use crate::logic::{FITTED_DEPTHS, RULES, Rule, Thresholds};
use crate::wdl::WinModel;

const WIN_MODEL: &str = "win_model";
/// No sum of weights up to this size can overflow.
const LARGEST_WEIGHT: i16 = 16 * LOGIT_UNIT as i16;

/// The numbers that `flenn-train calibrate` fits. The default has no rules, so that its search is an ordinary one.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// Each rule's weight at the [`FITTED_DEPTHS`], in logit units.
    pub weights: [[i16; FITTED_DEPTHS.len()]; RULES],
    /// What turns their sum into decisions.
    pub thresholds: Thresholds,
    /// What a score says of the result.
    pub win_model: WinModel,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { weights: [Default::default(); RULES], thresholds: Thresholds::default(), win_model: WinModel::default() }
    }
}

fn rule_key(rule: Rule) -> String {
    format!("rules.{}", rule.name())
}

fn threshold_key(number: usize) -> String {
    format!("thresholds.{}", Thresholds::ALL[number].name)
}

impl Calibration {
    /// That of `net`, or if it has none, that of the shipped net for the game.
    pub fn of(net: &Net, rules: &Rules) -> Self {
        match net.search_tables() {
            tables if tables.is_empty() => Self::from_tables(Net::builtin_for(rules).search_tables()),
            tables => Self::from_tables(tables),
        }
    }

    /// Whatever the tables lack keeps its default, so a release can add rules.
    fn from_tables(tables: &SearchTables) -> Self {
        fn row<const N: usize>(tables: &SearchTables, key: &str) -> Option<[i16; N]> {
            tables.get(key)?.as_slice().try_into().ok()
        }
        let weights = |rule| row(tables, &rule_key(rule)).unwrap_or([0; FITTED_DEPTHS.len()]);
        let defaults = Thresholds::default().values();
        Self {
            weights: std::array::from_fn(|number| {
                weights(Rule::ALL[number]).map(|weight| weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT))
            }),
            thresholds: Thresholds::from_fn(|number| {
                row(tables, &threshold_key(number)).map_or(defaults[number], |[value]| value.into())
            }),
            win_model: row(tables, WIN_MODEL).map(WinModel::new).unwrap_or_default(),
        }
    }

    /// As a net stores it. A threshold that no match has moved is left out, so that it follows the search's default.
    pub fn to_tables(&self) -> SearchTables {
        let weights = Rule::ALL.iter().zip(self.weights).map(|(&rule, weights)| (rule_key(rule), weights.to_vec()));
        let (defaults, thresholds) = (Thresholds::default().values(), self.thresholds.values().into_iter().enumerate());
        let thresholds = thresholds.filter(|&(number, value)| value != defaults[number]);
        let thresholds = thresholds.map(|(number, value)| (threshold_key(number), vec![value as i16]));
        weights.chain(thresholds).chain([(WIN_MODEL.to_owned(), self.win_model.numbers().to_vec())]).collect()
    }

    /// The weights that a search gives a rule.
    pub(crate) fn weights_of(&self, rule: Rule) -> [i16; FITTED_DEPTHS.len()] {
        rule.fixed_weight().map_or(self.weights[rule as usize], |weight| [weight; FITTED_DEPTHS.len()])
    }

    /// What a rule does, by the sign of its weight.
    pub fn action_of(&self, rule: Rule) -> &'static str {
        let sum: i32 = self.weights_of(rule).into_iter().map(i32::from).sum();
        match (sum.signum(), rule.judges_nodes()) {
            (0, _) => "nothing in this game",
            (1, false) => "look deeper",
            (_, false) => "prune or reduce",
            (1, true) => "expect less of the position",
            (_, true) => "trust the score",
        }
    }

    /// Whether any rule has a weight.
    pub fn has_rules(&self) -> bool {
        self.weights.as_flattened().iter().any(|&weight| weight != 0)
    }
}
