//! A game, puzzle or position with its labels: what a shard stores.

use anyhow::{Context, ensure};
use flenn_formats::{Annotations, Eval, GameResult, Judgement, Kind, Record};
use flenn_rules::{Color, Game, Move, Position, Rules};
use serde::{Deserialize, Serialize};

/// The label of a mate in zero moves. A mate in `n` is `n` nearer to zero.
const MATE: i32 = 32_000;
/// Larger scores are stored as this.
const MAX_CP: i32 = 30_000;

/// What is known of one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label {
    /// For the side to move.
    pub score: Option<i16>,
    /// The move to learn.
    pub best: Option<Move>,
}

/// A line of play that a teacher expected from a position of a lesson. Its last position has its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideLine {
    /// The position that it starts from.
    pub ply: u16,
    /// For the side to move there.
    pub score: i16,
    /// Its moves, and then `None`s.
    pub moves: [Option<Move>; Self::MAX_MOVES],
}

impl SideLine {
    /// A longer line is cut short.
    pub const MAX_MOVES: usize = 6;

    /// `None` if it cannot be cut short where it is quiet.
    pub(crate) fn of(ply: usize, start: &Position, score: Eval, line: &[Move]) -> Option<Self> {
        let length = match line.len() {
            length @ ..=Self::MAX_MOVES => length,
            _ => {
                let steps = start.along(line.iter().copied()).enumerate().take(Self::MAX_MOVES + 1);
                steps.filter(|(_, (position, mv))| !position.is_noisy(*mv)).last()?.0
            }
        };
        let moves = std::array::from_fn(|at| line[..length].get(at).copied());
        (length > 0).then_some(Self { ply: ply.try_into().ok()?, score: stored_score(score), moves })
    }

    /// Its last position, and the score for the side to move there. `None` if it is illegal from `start`.
    pub fn end(&self, start: &Position) -> Option<(Position, i16)> {
        let play = |position: Position, &mv: &Move| position.is_legal(mv).then(|| position.play(mv));
        let end = self.moves.iter().flatten().try_fold(*start, play)?;
        Some((end, if end.turn() == start.turn() { self.score } else { self.score.saturating_neg() }))
    }
}

pub fn stored_score(eval: Eval) -> i16 {
    (match eval {
        Eval::Cp(cp) => cp.clamp(-MAX_CP, MAX_CP),
        Eval::Mate(moves @ 1..) => MATE - moves.min(1000),
        Eval::Mate(moves) => -MATE - moves.max(-1000),
    }) as i16
}

/// What is known of a lesson as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Heading {
    /// Its rules.
    pub spec: String,
    /// Its first position.
    pub fen: String,
    /// The number of its moves.
    pub plies: usize,
    /// White's half-points: 0, 1 or 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<u8>,
    /// Whether the moves are a solution.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub puzzle: bool,
    /// A puzzle's, or the mean of a game's players'.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<u16>,
    /// White's and Black's, if either is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratings: Option<[Option<u16>; 2]>,
    /// The ply and the NAG of each marked move, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<(usize, u8)>,
    /// A puzzle's themes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub themes: Vec<String>,
}

/// A game, a puzzle or a single position, with its labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// Its rules, start and result.
    pub heading: Heading,
    /// The moves played.
    pub moves: Vec<Move>,
    /// One more than the moves.
    pub labels: Vec<Label>,
    /// In the order of their plies.
    pub side_lines: Vec<SideLine>,
}

impl Lesson {
    /// Each move played counts as the best. `scores` may stop short.
    pub fn of_game(game: &Game, scores: impl IntoIterator<Item = Option<Eval>>, result: Option<GameResult>) -> Self {
        let heading = Heading {
            spec: game.start().rules().spec().to_owned(),
            fen: game.start().to_string(),
            plies: game.moves().len(),
            result: result.map(|result| match result {
                GameResult::WhiteWins => 2,
                GameResult::Draw => 1,
                GameResult::BlackWins => 0,
            }),
            puzzle: false,
            rating: None,
            ratings: None,
            marks: Vec::new(),
            themes: Vec::new(),
        };
        let mut scores = scores.into_iter();
        let label = |ply: usize| Label {
            score: scores.next().flatten().map(stored_score),
            best: game.moves().get(ply).copied(),
        };
        let labels = (0..=heading.plies).map(label).collect();
        Self { heading, moves: game.moves().to_vec(), labels, side_lines: Vec::new() }
    }

    /// A move marked `?` or `??` is not the best; a variation that replaces it is.
    pub fn of_record(record: Record, annotations: &Annotations) -> Self {
        let mut lesson = Self::of_game(&record.game, record.evals, record.result);
        lesson.labels[0].best = record.best.first().copied().or(lesson.labels[0].best);
        lesson.heading.puzzle = record.kind == Kind::Puzzle;
        lesson.heading.rating = record.rating;
        lesson.heading.themes = record.themes;
        let ratings = [Color::White, Color::Black].map(|color| annotations.rating_of(color));
        lesson.heading.ratings = (ratings != [None; 2]).then_some(ratings);
        for marked in &annotations.marked {
            lesson.heading.marks.push((marked.ply, marked.judgement.nag()));
            if marked.judgement.is_error() {
                lesson.labels[marked.ply].best = marked.better;
            }
        }
        lesson
    }

    /// The number of its positions and side lines.
    pub fn rows(&self) -> usize {
        self.labels.len() + self.side_lines.len()
    }

    /// Its first position.
    pub fn start(&self) -> anyhow::Result<Position> {
        let Heading { spec, fen, .. } = &self.heading;
        let rules = if spec == Rules::chess().spec() { Rules::chess() } else { Rules::parse(spec)? };
        rules.position(fen).with_context(|| format!("a game of {spec}"))
    }

    /// The side lines that start at `ply`.
    pub fn side_lines_at(&self, ply: usize) -> &[SideLine] {
        let before = |end: usize| self.side_lines.partition_point(|line| usize::from(line.ply) < end);
        self.side_lines.get(before(ply)..before(ply + 1)).unwrap_or_default()
    }

    /// The annotator's mark on the move played at `ply`.
    pub fn judgement(&self, ply: usize) -> Option<Judgement> {
        let marks = &self.heading.marks;
        Judgement::from_nag(marks[marks.binary_search_by_key(&ply, |&(marked, _)| marked).ok()?].1)
    }

    /// The rating of that side's player in a game. Where a shard holds only the players' mean, it stands for both.
    pub fn rating_of(&self, color: Color) -> Option<u16> {
        let Heading { puzzle, rating, ratings, .. } = self.heading;
        ratings.map_or(rating, |[white, black]| color.fold_wb(white, black)).filter(|_| !puzzle)
    }

    /// Calls `visit` with the number of each position and the position itself.
    pub fn replay(&self, mut visit: impl FnMut(usize, &Position) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let mut position = self.start()?;
        for (ply, &mv) in self.moves.iter().enumerate() {
            visit(ply, &position)?;
            ensure!(position.is_legal(mv), "a stored move is illegal in {position}");
            position = position.play(mv);
        }
        visit(self.moves.len(), &position)
    }

    /// What `side` scored, from zero to one.
    pub fn points(&self, side: Color) -> Option<f32> {
        let white = f32::from(self.heading.result?.min(2)) / 2.0;
        Some(side.fold_wb(white, 1.0 - white))
    }

    /// The same for equal games, and evenly spread.
    pub fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.heading.fen.as_bytes());
        for bytes in self.moves.iter().map(|mv| mv.to_bits().to_le_bytes()) {
            // Stored games keep their split into training and held-out ones only if a short move counts as two bytes.
            hasher.update(if bytes[2..] == [0, 0] { &bytes[..2] } else { &bytes });
        }
        hasher.finalize()
    }
}

#[cfg(test)]
mod tests {
    use flenn_formats::{Entry, ReadOptions};

    use super::*;

    #[test]
    fn an_error_is_not_the_best_move_and_each_player_keeps_a_rating() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "[WhiteElo \"2100\"]\n1. e4! f6 $2 (1... e5) 2. d4 g5?? 3. Qh5# 1-0").unwrap();
        let mut records = flenn_formats::read(file.path(), &ReadOptions::default()).unwrap();
        let Some(Ok(Entry::Record(record))) = records.next() else { panic!("no game") };
        let (lesson, mut best) = (Lesson::of_record(record, records.annotations()), Vec::new());
        let note = |ply: usize, position: &Position| {
            best.push(lesson.labels[ply].best.map_or("-".to_owned(), |mv| position.san(mv)));
            Ok(())
        };
        lesson.replay(note).unwrap();
        assert_eq!(best.join(" "), "e4 e5 d4 - Qh5# -");
        assert_eq!([0, 1, 2].map(|ply| lesson.judgement(ply)), [Some(Judgement::Good), Some(Judgement::Mistake), None]);
        assert_eq!([Color::White, Color::Black].map(|color| lesson.rating_of(color)), [Some(2100), None]);
    }
}
