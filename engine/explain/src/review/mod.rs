//! Scores, marks and reasons for the moves of a game.

use flenn_formats::{GameResult, Judgement, write_pgn};
use flenn_rules::{Color, Game, Move};
use flenn_search::{Engine, Limits, Line, Score, Signals};

use crate::story::Story;
use crate::why::{as_deep_as, search_among};
use crate::words::{numbered, opposite, worth};

/// The lead that multiplies the odds of winning by e in games between people.
const ODDS_CP: f64 = 270.0;
/// The expected points that a move must lose for each mark.
const ERRORS: [(f64, Judgement, &str); 3] = [
    (0.15, Judgement::Blunder, "Blunder"),
    (0.1, Judgement::Mistake, "Mistake"),
    (0.05, Judgement::Dubious, "Inaccuracy"),
];
/// A move is marked good if every other loses this much.
const LEAD_OF_A_GOOD_MOVE: f64 = 0.15;
/// From this lead the game is won anyway, so missing a forced win is only an inaccuracy.
const DECIDED_CP: i32 = 1000;
const BETTER_LINE_PLIES: usize = 6;

/// What is said of one move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Note {
    /// After the move, for White; `None` if it ends the game.
    pub score: Option<Score>,
    /// `?!`, `?`, `??` or `!`.
    pub mark: Option<Judgement>,
    /// The reasons for a mark; otherwise empty.
    pub comment: String,
}

/// Searches twice within `limits` for the move `mv`, which is legal in the current position of `game`.
pub fn annotate(engine: &mut Engine, game: &Game, mv: Move, limits: &Limits) -> Note {
    let (position, signals) = (game.position(), &Signals::default());
    let mut others = position.legal_moves();
    others.retain(|other| *other != mv);
    let rival = (!others.is_empty()).then(|| search_among(engine, game, limits, signals, &others));
    // If every other move gets mated, their search depth is no guide to how deep to search this one.
    let is_open = |rival: &&Line| !matches!(rival.score, Score::Mate(..=0));
    let limits = rival.as_ref().filter(is_open).map_or_else(|| limits.clone(), |rival| as_deep_as(rival, limits));
    let played = search_among(engine, game, &limits, signals, &[mv]);
    let (mark, comment) = rival.and_then(|rival| judge(engine, game, &played, &rival)).unzip();

    let after = position.play(mv);
    let score = match played.score {
        Score::Mate(turns @ 2..) if after.turn() != position.turn() => Score::Mate(turns - 1),
        score => score,
    };
    let score = if position.turn() == Color::White { score } else { opposite(score) };
    Note { score: (!after.legal_moves().is_empty()).then_some(score), mark, comment: comment.unwrap_or_default() }
}

fn points(score: Score) -> f64 {
    1.0 / (1.0 + (-f64::from(worth(score)) / ODDS_CP).exp())
}

/// `rival` is the best line of the other moves.
fn judge(engine: &mut Engine, game: &Game, played: &Line, rival: &Line) -> Option<(Judgement, String)> {
    let (position, loss) = (game.position(), points(rival.score) - points(played.score));
    let (story, other) = (Story::of(game, played), Story::of(game, rival));
    if -loss >= LEAD_OF_A_GOOD_MOVE && !story.is_obvious() {
        let next_best = format!("The next best move was {}.", position.san(rival.moves[0]));
        return Some((Judgement::Good, format!("{} {next_best}", story.tactics().join(" "))));
    }
    // Expected points barely change when a forced win is missed or allowed, so such a move gets a minimum loss.
    let loss = match (played.score, rival.score) {
        (Score::Cp(cp), Score::Mate(1..)) | (Score::Mate(..=0), Score::Cp(cp)) => {
            loss.max(ERRORS[if cp.abs() < DECIDED_CP { 1 } else { 2 }].0)
        }
        _ => loss,
    };
    let &(_, mark, word) = ERRORS.iter().find(|(least, ..)| loss >= *least)?;
    let mut sentences = vec![format!("{word}.")];
    sentences.extend(story.refutation(&other, engine.evaluator()));
    let line = numbered(position, &rival.moves[..rival.moves.len().min(BETTER_LINE_PLIES)]);
    let score = if position.turn() == Color::White { rival.score } else { opposite(rival.score) };
    sentences.push(format!("Better was {line} ({score})."));
    sentences.extend(other.point());
    Some((mark, sentences.join(" ")))
}

/// A game as PGN. `notes` has one for each move, and may be shorter.
pub fn annotated_pgn(
    tags: &[(&str, String)],
    game: &Game,
    notes: &[Option<Note>],
    result: Option<GameResult>,
) -> String {
    let comment = |note: &Note| {
        let mark = note.mark.map_or("", |mark| ["!", "?", "!!", "??", "!?", "?!"][usize::from(mark.nag()) - 1]);
        let eval = note.score.map(|score| format!("[%eval {}]", score.to_string().trim_start_matches('+')));
        format!("{mark}{} {}", eval.unwrap_or_default(), note.comment)
    };
    let comments: Vec<Option<String>> = notes.iter().map(|note| note.as_ref().map(comment)).collect();
    let pgn = write_pgn(tags, game, &comments, result);
    // The writer takes only comments, so each mark is written at the start of its comment, and moved back to the move
    // here.
    let (tag_section, moves) = pgn.split_at(pgn.find("\n\n").unwrap_or_default());
    let mut pieces = moves.split('{');
    let mut text = format!("{tag_section}{}", pieces.next().unwrap_or_default());
    for piece in pieces {
        let rest = piece.trim_start_matches(['!', '?']);
        text.insert_str(text.trim_end().len(), &piece[..piece.len() - rest.len()]);
        text.extend(["{", rest]);
    }
    text
}
