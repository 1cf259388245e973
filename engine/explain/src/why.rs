//! Why a move was not chosen.

use flenn_rules::{Game, Move};
use flenn_search::{Engine, Limits, Line, RuleSet, Score, Signals};
use serde::Serialize;

use crate::story::Story;
use crate::words::{ScoreJson, in_san, in_uci, worth};

/// A move this near the best one has no refutation to speak of.
const NEARLY_EQUAL_CP: i32 = 30;

/// What a search of one move alone found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// In coordinates.
    #[serde(rename = "move")]
    pub uci: String,
    /// The same move in SAN.
    pub san: String,
    /// For the side that plays it. If a rule cut the move, it is from a search without logical pruning.
    #[serde(with = "ScoreJson")]
    pub score: Score,
    /// The best play after it, in coordinates.
    pub refutation: Vec<String>,
    /// The same in SAN.
    pub refutation_san: Vec<String>,
    /// The name of the rule that pruned or reduced it in the search for the best move.
    pub pruned_by: Option<&'static str>,
    /// A few plain sentences.
    pub summary: String,
    #[serde(skip)]
    pub(crate) moves: Vec<Move>,
}

/// The best line that begins with one of `moves`, judged objectively.
pub(crate) fn search_among(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    signals: &Signals,
    moves: &[Move],
) -> Line {
    let mut limits = limits.clone();
    (limits.moves, limits.lines, limits.opponent_rating, limits.elo) = (moves.to_vec(), 1, None, None);
    engine.search_with(game, &limits, signals, |_| ()).lines.swap_remove(0)
}

/// `limits`, stopping at the depth of `rival`. One move alone would be searched deeper, and its score would not compare.
pub(crate) fn as_deep_as(rival: &Line, limits: &Limits) -> Limits {
    let mut limits = limits.clone();
    limits.depth = Some(rival.depth.max(1));
    limits
}

impl Why {
    /// `engine` has just found `best`.
    pub(crate) fn ask(
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        best: &Line,
        mv: Move,
    ) -> Self {
        let (position, is_best) = (game.position(), best.moves[0] == mv);
        let (san, rule) = (position.san(mv), engine.pruned_by(position, mv).filter(|_| !is_best));
        let limits = &as_deep_as(best, limits);
        let mut line = if is_best { best.clone() } else { search_among(engine, game, limits, signals, &[mv]) };
        let mut sentences = Vec::new();
        if let Some(rule) = rule {
            let (mut unpruned, pruned_score) = (limits.clone(), line.score);
            unpruned.rules = RuleSet::NONE;
            // The hash table holds results of the pruned search, which must not affect this one.
            engine.clear();
            line = search_among(engine, game, &unpruned, signals, &[mv]);
            sentences.push(format!(
                "The rule {} ({}: {}) cut {san} short. Searched by itself it scores {pruned_score} with the rules, \
                 and {} in a full search.",
                rule.name(),
                rule.condition(),
                rule.action(),
                line.score
            ));
        }
        let (rival, loss) = (position.san(best.moves[0]), worth(best.score) - worth(line.score));
        let scores = format!("{} against {}", line.score, best.score);
        let is_slower_win = matches!((line.score, best.score), (Score::Mate(1..), Score::Mate(1..))) && loss > 0;
        sentences.push(match loss {
            _ if is_best => format!("{san} is the move that was chosen, at {}.", line.score),
            _ if is_slower_win => format!("{san} also wins, but more slowly than {rival}: {scores}."),
            ..0 => format!("{san} may be better than {rival}: a second look scores it {scores}."),
            0 => format!("{san} is as good as {rival}: both score {}.", line.score),
            1..=NEARLY_EQUAL_CP => format!("{san} is nearly as good as {rival}: {scores}."),
            _ => format!("{san} is worse than {rival}: {scores}."),
        });
        if loss > NEARLY_EQUAL_CP {
            sentences.extend(Story::of(game, &line).refutation(&Story::of(game, best), engine.evaluator()));
        }
        Self {
            uci: position.uci(mv),
            san,
            score: line.score,
            refutation: in_uci(position, &line.moves).split_off(1),
            refutation_san: in_san(position, &line.moves).split_off(1),
            pruned_by: rule.map(|rule| rule.name()),
            summary: sentences.join(" "),
            moves: line.moves,
        }
    }
}
