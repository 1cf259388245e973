//! A game review: a score for every position, and from those the marks, the accuracy and the turning points.
//!
//! A game is searched from its end. In each position only the moves that were not played are searched, and the one that
//! was played has the score of the next position. So a mark follows from the scores before and after its move.

mod habits;
mod pgn;

use flenn_formats::Judgement;
use flenn_rules::{Color, Game, Move};
use flenn_search::{Engine, Limits, Score, Signals};
use serde::Serialize;

use crate::Reason;
use crate::analyst::Analyst;
use crate::case::Oversight;
use crate::story::Story;
use crate::words::{ScoreJson, in_san, numbered, opposite, side, worth};
pub use habits::{Habit, Habits};

/// The lead that multiplies the odds of winning by e in games between people.
const ODDS_CP: f64 = 270.0;
/// The expected points that a move must lose for each mark.
const ERRORS: [(f64, Judgement); 3] =
    [(0.15, Judgement::Blunder), (0.1, Judgement::Mistake), (0.05, Judgement::Dubious)];
/// A move is marked good if every other loses this much.
const LEAD_OF_A_GOOD_MOVE: f64 = 0.15;
/// From this lead the game is won anyway, so missing a forced win is only an inaccuracy.
const DECIDED_CP: i32 = 1000;
/// With more expected points than this, a side has the upper hand.
const UPPER_HAND: f64 = 0.62;
const MOST_TURNING_POINTS: usize = 3;
const LONGEST_LINE: usize = 20;
const BETTER_LINE_PLIES: usize = 8;

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct BySide<T> {
    pub white: T,
    pub black: T,
}

impl<T: Copy> BySide<T> {
    fn from_fn(value: impl Fn(Color) -> T) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }

    /// That side's.
    pub fn of(&self, color: Color) -> T {
        color.fold_wb(self.white, self.black)
    }
}

/// How many moves got each mark.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Errors {
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

/// What is said of one move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The move.
    pub san: String,
    /// After it, for the side that played it.
    #[serde(with = "ScoreJson")]
    pub score: Score,
    /// `?!`, `?`, `??` or `!`.
    #[serde(serialize_with = "as_suffix")]
    pub mark: Option<Judgement>,
    /// The best move, in SAN. It is the move itself if no other scores more.
    pub best: String,
    /// The score of that, for the same side.
    #[serde(with = "ScoreJson")]
    pub best_score: Score,
    /// The play that begins with it, in SAN.
    pub best_line: Vec<String>,
    /// What an error missed or allowed, or what speaks for a best move.
    pub reasons: Vec<Reason>,
    #[serde(skip)]
    mover: Color,
    /// In expected points.
    #[serde(skip)]
    loss: f64,
    #[serde(skip)]
    oversight: Option<Oversight>,
    /// The line of the best other move.
    #[serde(skip)]
    rival: Vec<Move>,
}

fn as_suffix<S: serde::Serializer>(mark: &Option<Judgement>, serializer: S) -> Result<S::Ok, S::Error> {
    mark.map(Judgement::suffix).serialize(serializer)
}

/// An error that changed who stood better.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TurningPoint {
    /// Its place among the moves, from zero.
    pub ply: usize,
    /// One sentence.
    pub text: String,
}

/// A game's review. It serialises as an entry of `reviews` in `flenn annotate --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The player's name.
    pub white: String,
    /// The same.
    pub black: String,
    /// From 0 to 100; `None` for a side that made no move.
    pub accuracy: BySide<Option<f64>>,
    /// The counts of the marks.
    pub errors: BySide<Errors>,
    /// In the order of play.
    pub turning_points: Vec<TurningPoint>,
    /// One for each move.
    pub moves: Vec<Note>,
}

fn points(score: Score) -> f64 {
    1.0 / (1.0 + (-f64::from(worth(score)) / ODDS_CP).exp())
}

impl Review {
    /// Searches each position of `game` once within `limits`, and calls `advance` after each move.
    pub fn of(
        engine: &mut Engine,
        game: &Game,
        [white, black]: [String; 2],
        limits: &Limits,
        signals: &Signals,
        mut advance: impl FnMut(),
    ) -> Self {
        engine.clear();
        let last = engine.search_with(game, limits, signals, |_| ());
        let mut analyst = Analyst::after(limits.nodes.unwrap_or(last.nodes), engine, signals);
        let (mut best, mut moves) = (Story::of(game, &last.lines[0]), Vec::new());
        for (ply, &mv) in game.moves().iter().enumerate().rev() {
            let played = best.preceded_by(game.truncated(ply), mv, LONGEST_LINE);
            let mut others = played.before().legal_moves();
            others.retain(|other| *other != mv);
            let rival = (!others.is_empty()).then(|| {
                let mut line = analyst.search_among(&played.game, limits, &others);
                if worth(line.score) > worth(played.score) {
                    analyst.lengthen(&played.game, &mut line);
                }
                Story::of(&played.game, &line)
            });
            moves.push(Note::of(&mut analyst, mv, &played, rival.as_ref()));
            best = rival.filter(|rival| mv == Move::NULL || worth(rival.score) > worth(played.score)).unwrap_or(played);
            advance();
        }
        moves.reverse();
        let notes = |color: Color| moves.iter().filter(move |note| note.mover == color);
        let count = |color, mark| notes(color).filter(|note| note.mark == Some(mark)).count();
        Self {
            white,
            black,
            accuracy: BySide::from_fn(|color| accuracy(notes(color))),
            errors: BySide::from_fn(|color| Errors {
                inaccuracies: count(color, Judgement::Dubious),
                mistakes: count(color, Judgement::Mistake),
                blunders: count(color, Judgement::Blunder),
            }),
            turning_points: turning_points(game, &moves),
            moves,
        }
    }
}

/// It falls with the root mean square of the losses, so one blunder costs more than many small slips.
fn accuracy<'a>(notes: impl Iterator<Item = &'a Note>) -> Option<f64> {
    let squares: Vec<f64> = notes.map(|note| note.loss * note.loss).collect();
    let typical_loss = (squares.iter().sum::<f64>() / squares.len() as f64).sqrt();
    (!squares.is_empty()).then(|| (1000.0 * (-5.0 * typical_loss).exp()).round() / 10.0)
}

fn turning_points(game: &Game, notes: &[Note]) -> Vec<TurningPoint> {
    let standing = |score: Score| i32::from(points(score) > UPPER_HAND) - i32::from(points(score) < 1.0 - UPPER_HAND);
    let turns =
        |note: &Note| note.mark.is_some_and(Judgement::is_error) && standing(note.best_score) != standing(note.score);
    let mut found: Vec<_> = game.replay().zip(notes).enumerate().filter(|(_, (_, note))| turns(note)).collect();
    found.sort_by(|(_, (_, a)), (_, (_, b))| b.loss.total_cmp(&a.loss));
    found.truncate(MOST_TURNING_POINTS);
    found.sort_by_key(|&(ply, _)| ply);
    let describe = |(ply, ((position, mv), note)): (usize, ((_, Move), &Note))| {
        let change = match (standing(note.best_score), standing(note.score)) {
            (1, 0) => format!("lets {}'s advantage go", side(note.mover)),
            (1, _) => format!("turns {}'s advantage into {}'s", side(note.mover), side(!note.mover)),
            _ => format!("gives {} the upper hand", side(!note.mover)),
        };
        let mark = note.mark.map_or("", Judgement::suffix);
        TurningPoint { ply, text: format!("{}{mark} {change}.", numbered(&position, &[mv])) }
    };
    found.into_iter().map(describe).collect()
}

impl Note {
    /// `rival` is the best line of the other moves.
    fn of(analyst: &mut Analyst, mv: Move, played: &Story, rival: Option<&Story>) -> Self {
        let (position, rival) = (played.before(), rival.filter(|_| mv != Move::NULL));
        let better = rival.filter(|rival| worth(rival.score) > worth(played.score));
        let (best, lead) =
            (better.unwrap_or(played), rival.map_or(0.0, |rival| points(played.score) - points(rival.score)));
        // Expected points barely change when a forced win is missed or allowed, so such a move gets a minimum loss.
        let loss = match (played.score, best.score) {
            (Score::Cp(cp), Score::Mate(1..)) | (Score::Mate(..=0), Score::Cp(cp)) => {
                (-lead).max(ERRORS[if cp.abs() < DECIDED_CP { 1 } else { 2 }].0)
            }
            _ => (-lead).max(0.0),
        };
        let error = ERRORS.iter().find(|(least, _)| loss >= *least).map(|&(_, mark)| mark);
        let is_good = lead >= LEAD_OF_A_GOOD_MOVE && !played.is_obvious();
        let (reasons, oversight) = match (error, better) {
            (Some(_), _) => {
                let (reasons, oversight) = analyst.reasons_against(played, best);
                (reasons, Some(oversight))
            }
            (None, None) if is_good => (analyst.reasons_for(played, rival), None),
            (None, None) if mv != Move::NULL => {
                (Analyst::without_searches(analyst.engine, &Signals::default()).reasons_for(played, rival), None)
            }
            _ => (Vec::new(), None),
        };
        let best_line = in_san(position, &best.moves[..best.moves.len().min(BETTER_LINE_PLIES)]);
        Self {
            san: position.san(mv),
            score: played.score,
            mark: error.or(is_good.then_some(Judgement::Good)),
            best: best_line.first().cloned().unwrap_or_default(),
            best_score: best.score,
            best_line,
            reasons,
            mover: position.turn(),
            loss,
            oversight,
            rival: rival.map_or(Vec::new(), |rival| rival.moves.iter().copied().take(BETTER_LINE_PLIES).collect()),
        }
    }

    fn for_white(&self, score: Score) -> Score {
        if self.mover.is_white() { score } else { opposite(score) }
    }
}
