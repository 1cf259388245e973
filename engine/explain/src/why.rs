//! Why a move was not chosen.

use flenn_rules::{Game, Move};
use flenn_search::{Cut, Limits, Line, RuleSet, Score};
use serde::Serialize;

use crate::Reason;
use crate::analyst::{Analyst, as_deep_as};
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
    /// How sure the rules then were that a full search would change nothing.
    pub pruned_certainty: Option<f32>,
    /// What goes wrong on the board. For a move that is no worse than the best, what speaks for it.
    pub reasons: Vec<Reason>,
    /// Those, and how the scores compare.
    pub summary: String,
    #[serde(skip)]
    pub(crate) moves: Vec<Move>,
}

/// The move that was chosen, with its reasons.
pub(crate) struct Choice<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub line: &'a Line,
    pub reasons: &'a [Reason],
}

impl Why {
    /// `cut` is why `mv` was cut short in the search for the best move.
    pub(crate) fn ask(analyst: &mut Analyst, choice: &Choice, mv: Move, cut: Option<Cut>) -> Self {
        let &Choice { game, line: best, .. } = choice;
        let (position, is_best, mut limits) = (game.position(), best.moves[0] == mv, as_deep_as(best, choice.limits));
        let (san, cut) = (position.san(mv), cut.filter(|_| !is_best));
        if cut.is_some() {
            limits.rules = RuleSet::NONE;
            // The hash table holds results of the pruned search, which must not affect this one.
            analyst.engine.clear();
        }
        let mut line = if is_best { best.clone() } else { analyst.search_among(game, &limits, &[mv]) };
        analyst.lengthen(game, &mut line);
        let (rival, loss) = (position.san(best.moves[0]), worth(best.score) - worth(line.score));
        let (story, other) = (Story::of(game, &line), Story::of(game, best));
        let is_slower_win = matches!((line.score, best.score), (Score::Mate(1..), Score::Mate(1..))) && loss > 0;
        let reasons = match loss {
            _ if is_best => choice.reasons.to_vec(),
            _ if is_slower_win => Vec::new(),
            ..=0 => analyst.reasons_for(&story, None),
            1..=NEARLY_EQUAL_CP => analyst.small_objection(&story, &other),
            _ => analyst.reasons_against(&story, &other).0,
        };
        let (it, scores) =
            (if reasons.is_empty() { &san } else { "It" }, format!("{} against {}", line.score, best.score));
        let comparison = match loss {
            _ if is_best => format!("{it} is the move that was chosen, at {}.", line.score),
            _ if is_slower_win => format!("{it} also wins, but more slowly than {rival}: {scores}."),
            ..0 => format!("{it} may be better than {rival}: a second look scores it {scores}."),
            0 => format!("{it} is as good as {rival}: both score {}.", line.score),
            1..=NEARLY_EQUAL_CP => format!("{it} is nearly as good as {rival}: {scores}."),
            _ => format!("{it} is worse than {rival}: {scores}."),
        };
        let sentences: Vec<&str> = reasons.iter().map(|reason| &*reason.text).chain([&*comparison]).collect();
        Self {
            uci: position.uci(mv),
            score: line.score,
            refutation: in_uci(position, &line.moves).split_off(1),
            refutation_san: in_san(position, &line.moves).split_off(1),
            pruned_by: cut.map(|cut| cut.rule.name()),
            pruned_certainty: cut.map(|cut| cut.certainty),
            summary: sentences.join(" "),
            san,
            reasons,
            moves: line.moves,
        }
    }
}
