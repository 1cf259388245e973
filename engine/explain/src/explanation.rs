//! Everything that is said of one position.

use flenn::Evaluator;
use flenn_rules::{Game, Move, Outcome};
use flenn_search::{Engine, Limits, Line, Rule, Score, Signals};
use flenn_tactics::Theme;
use serde::Serialize;

use crate::Fact;
use crate::forest::{Branch, branches};
use crate::story::Story;
use crate::terms::{Group, Share, groups, largest_on_the_board, read};
use crate::why::Why;
use crate::words::{ScoreJson, in_san, in_uci, side};

const TERMS_LISTED: usize = 10;

/// A move with its reasons. It serialises as `flenn explain --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// In coordinates; `None` if the game is over.
    pub bestmove: Option<String>,
    /// The same move in SAN.
    pub san: Option<String>,
    /// For the side to move.
    #[serde(with = "ScoreJson")]
    pub score: Score,
    /// Of the search.
    pub depth: u32,
    /// The main line, in coordinates.
    pub pv: Vec<String>,
    /// The same line in SAN.
    pub pv_san: Vec<String>,
    /// Of the start of the main line.
    pub themes: Vec<Theme>,
    /// A few plain sentences.
    pub summary: String,
    /// The net's score without a search: `bias` and the `groups` add up to it.
    pub static_cp: i32,
    /// The part of that which is due to rounding.
    pub bias: f64,
    /// All facts, added up by topic.
    pub groups: Vec<Group>,
    /// The largest facts.
    pub facts: Vec<Fact>,
    /// The largest terms.
    pub terms: Vec<Share>,
    /// The move that was asked about.
    pub why: Option<Why>,
    /// A branch for every legal move, the most possible first.
    pub forest: Vec<Branch>,
    /// What logical pruning did in the search.
    pub rules: Vec<RuleCount>,
    #[serde(skip)]
    pub(crate) moves: Vec<Move>,
}

/// How often a rule of logical pruning fired.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleCount {
    /// The rule's name.
    pub name: &'static str,
    /// When it fires.
    pub condition: &'static str,
    /// What it then does.
    pub action: &'static str,
    /// In the search for the best move.
    pub fired: u64,
}

/// What can be said of a line without searching again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reasons {
    /// Each on one line, with its full stop.
    pub sentences: Vec<String>,
    /// Of the start of the line.
    pub themes: Vec<Theme>,
    /// The position's facts, added up by topic.
    pub groups: Vec<Group>,
    /// Its largest facts.
    pub facts: Vec<Fact>,
    /// Its largest terms.
    pub terms: Vec<Share>,
}

/// The reasons for a `line` that a search of the current position of `game` gave. It does not search.
pub fn reasons(evaluator: &mut Evaluator, game: &Game, line: &Line) -> Reasons {
    let (story, reading) = (Story::of(game, line), read(evaluator, game.position()));
    Reasons {
        sentences: match game.outcome().filter(|_| line.moves.is_empty()) {
            Some(outcome) => vec![game_over(outcome)],
            None => story.sentences(evaluator),
        },
        themes: story.themes(),
        groups: groups(&reading),
        facts: reading.facts.iter().take(TERMS_LISTED).cloned().collect(),
        terms: largest_on_the_board(&reading, TERMS_LISTED),
    }
}

/// Searches the current position of `game`, and explains its best move.
///
/// Asking `why` another move is not played costs a second search within the same `limits`, and a third if a rule cut
/// that move. A move that is not legal is ignored.
pub fn explain(engine: &mut Engine, game: &Game, limits: &Limits, signals: &Signals, why: Option<Move>) -> Explanation {
    let (position, reading) = (game.position(), read(engine.evaluator(), game.position()));
    let unsearched = Explanation {
        bestmove: None,
        san: None,
        score: Score::Cp(0),
        depth: 0,
        pv: Vec::new(),
        pv_san: Vec::new(),
        themes: Vec::new(),
        summary: String::new(),
        static_cp: reading.cp,
        bias: reading.bias,
        groups: groups(&reading),
        facts: reading.facts.iter().take(TERMS_LISTED).cloned().collect(),
        terms: largest_on_the_board(&reading, TERMS_LISTED),
        why: None,
        forest: Vec::new(),
        rules: Vec::new(),
        moves: Vec::new(),
    };
    if let Some(outcome) = game.outcome() {
        let score = outcome.winner.map_or(Score::Cp(0), |winner| Score::Mate((winner == position.turn()).into()));
        return Explanation { score, summary: game_over(outcome), ..unsearched };
    }
    let line = engine.search_with(game, limits, signals, |_| ()).lines.swap_remove(0);
    let futures = crate::futures(engine.evaluator(), position, limits.opponent_rating);
    // The searches for `why` overwrite what the engine remembers of this one.
    let (forest, rules) = (branches(engine, position, futures), rule_counts(engine));
    let why = why.filter(|&mv| position.is_legal(mv)).map(|mv| Why::ask(engine, game, limits, signals, &line, mv));
    let (story, pv, pv_san) = (Story::of(game, &line), in_uci(position, &line.moves), in_san(position, &line.moves));
    Explanation {
        bestmove: pv.first().cloned(),
        san: pv_san.first().cloned(),
        score: line.score,
        depth: line.depth,
        pv,
        pv_san,
        themes: story.themes(),
        summary: story.sentences(engine.evaluator()).join(" "),
        why,
        forest,
        rules,
        moves: line.moves,
        ..unsearched
    }
}

fn rule_counts(engine: &Engine) -> Vec<RuleCount> {
    let count = |&rule: &Rule| RuleCount {
        name: rule.name(),
        condition: rule.condition(),
        action: rule.action(),
        fired: engine.firings(rule),
    };
    Rule::ALL.iter().map(count).collect()
}

fn game_over(Outcome { winner, reason }: Outcome) -> String {
    let result = winner.map_or_else(|| "it is drawn".to_owned(), |winner| format!("{} has won", side(winner)));
    format!("The game is over: {result} ({reason}).")
}
