//! Everything that is said of one position.

use flenn_rules::{Game, Move, Outcome, Position};
use flenn_search::{Engine, Limits, Line, Rule, Score, Signals};
use flenn_tactics::Theme;
use serde::Serialize;

use crate::analyst::{Analyst, as_deep_as};
use crate::forest::{Branch, branches};
use crate::key_pieces::{KeyPiece, key_pieces};
use crate::story::Story;
use crate::terms::{Group, Share, groups, largest_on_the_board, read};
use crate::why::{Choice, Why};
use crate::words::{ScoreJson, in_san, in_uci, side};
use crate::{Fact, Reason};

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
    /// At most three.
    pub reasons: Vec<Reason>,
    /// Their sentences, and how the position stands.
    pub summary: String,
    /// The best moves, as many as were asked for, beginning with this one.
    pub lines: Vec<Alternative>,
    /// What the pieces that matter most are doing.
    pub key_pieces: Vec<KeyPiece>,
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

/// One of the best moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// In coordinates.
    #[serde(rename = "move")]
    pub uci: String,
    /// The same move in SAN.
    pub san: String,
    /// For the side to move.
    #[serde(with = "ScoreJson")]
    pub score: Score,
    /// Its line, in coordinates.
    pub pv: Vec<String>,
    /// The same line in SAN.
    pub pv_san: Vec<String>,
    /// At most three.
    pub reasons: Vec<Reason>,
    /// Their sentences, and how the position then stands.
    pub summary: String,
}

impl Alternative {
    fn of(analyst: &mut Analyst, story: &Story, rival: Option<&Story>) -> Self {
        let (position, reasons) = (story.before(), analyst.reasons_for(story, rival));
        Self {
            uci: position.uci(story.moves[0]),
            san: story.san(0),
            score: story.score,
            pv: in_uci(position, &story.moves),
            pv_san: in_san(position, &story.moves),
            summary: sentences(story, &reasons).join(" "),
            reasons,
        }
    }
}

/// They begin with the move.
fn sentences(story: &Story, reasons: &[Reason]) -> Vec<String> {
    let san = story.san(0);
    let opening = match reasons.first() {
        None => Some(format!("{san} has no one point that stands out.")),
        Some(first) => (!first.text.starts_with(&san)).then(|| format!("{san} is the move.")),
    };
    opening.into_iter().chain(reasons.iter().map(|reason| reason.text.clone())).chain(story.verdict()).collect()
}

/// How often a rule of logical pruning fired.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleCount {
    /// The rule's name.
    pub name: &'static str,
    /// When it fires.
    pub condition: String,
    /// What it then does.
    pub action: &'static str,
    /// How often it was at least half true in the search for the best move.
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
pub fn reasons(engine: &mut Engine, game: &Game, line: &Line) -> Reasons {
    let (story, reading) = (Story::of(game, line), read(engine.evaluator(), game.position()));
    Reasons {
        sentences: match story.moves.is_empty() {
            true => game.outcome().map(game_over).into_iter().collect(),
            false => {
                sentences(&story, &Analyst::without_searches(engine, &Signals::default()).reasons_for(&story, None))
            }
        },
        themes: story.themes(),
        groups: groups(&reading),
        facts: reading.facts.iter().take(TERMS_LISTED).cloned().collect(),
        terms: largest_on_the_board(&reading, TERMS_LISTED),
    }
}

/// Searches the current position of `game`, and explains its best move.
///
/// The best other move is then searched within half of the `limits`, and a few small searches test the reasons. Asking
/// `why` another move is not played costs one more search. A move that is not legal is ignored.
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
        reasons: Vec::new(),
        summary: String::new(),
        lines: Vec::new(),
        key_pieces: key_pieces(position, &reading),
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
    let mut logged = limits.clone();
    logged.logs_rules = true;
    let report = engine.search_with(game, &logged, signals, |_| ());
    let futures = crate::futures(engine.evaluator(), position, limits.opponent_rating);
    // Further searches overwrite what the engine remembers of this one.
    let (forest, rules) = (branches(engine, position, futures), rule_counts(engine, position));
    let why = why.filter(|&mv| position.is_legal(mv)).map(|mv| (mv, engine.cut_of(position, mv)));

    let (mut analyst, shown, mut lines) =
        (Analyst::after(report.nodes, engine, signals), report.lines.len(), report.lines);
    let mut others = position.legal_moves();
    others.retain(|&mv| mv != lines[0].moves[0]);
    if shown == 1 && !others.is_empty() && analyst.may_search() {
        let mut half = as_deep_as(&lines[0], limits);
        (half.nodes, half.time) = (Some(report.nodes.div_ceil(2)), limits.time.map(|time| time / 2));
        lines.push(analyst.search_among(game, &half, &others));
    }
    lines.iter_mut().for_each(|line| analyst.lengthen(game, line));
    let stories: Vec<Story> = lines.iter().map(|line| Story::of(game, line)).collect();
    let explain_line = |place: usize| Alternative::of(&mut analyst, &stories[place], stories.get(place + 1));
    let alternatives: Vec<Alternative> = (0..shown).map(explain_line).collect();
    let Alternative { uci, san, score, pv, pv_san, reasons, summary } = alternatives[0].clone();
    let choice = Choice { game, limits, line: &lines[0], reasons: &reasons };
    let why = why.map(|(mv, cut)| Why::ask(&mut analyst, &choice, mv, cut));
    Explanation {
        bestmove: Some(uci),
        san: Some(san),
        score,
        depth: lines[0].depth,
        pv,
        pv_san,
        themes: stories[0].themes(),
        reasons,
        summary,
        lines: alternatives,
        why,
        forest,
        rules,
        moves: stories[0].moves.clone(),
        ..unsearched
    }
}

fn rule_counts(engine: &mut Engine, position: &Position) -> Vec<RuleCount> {
    let calibration = engine.calibration(position.rules());
    let count = |&rule: &Rule| RuleCount {
        name: rule.name(),
        condition: rule.condition(),
        action: calibration.action_of(rule),
        fired: engine.firings(rule),
    };
    Rule::ALL.iter().map(count).collect()
}

fn game_over(Outcome { winner, reason }: Outcome) -> String {
    let result = winner.map_or_else(|| "it is drawn".to_owned(), |winner| format!("{} has won", side(winner)));
    format!("The game is over: {result} ({reason}).")
}
