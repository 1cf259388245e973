//! Which column of a table holds what: from its header, or else from its rows.

use crate::error::Ambiguity;
use crate::start::squashed;
use crate::values::{self, Score};
use crate::{ScoreUnit, ScoreView, epd};

/// Where each value stands in a row.
#[derive(Clone, Default)]
pub struct Columns {
    pub fen: usize,
    pub id: Option<usize>,
    pub moves: Option<usize>,
    pub rating: Option<usize>,
    pub themes: Option<usize>,
    pub score: Option<usize>,
    /// Moves to mate, in the rows that have no score.
    pub mate: Option<usize>,
    pub result: Option<usize>,
    pub variant: Option<usize>,
    /// How many columns the header names, if there is one.
    pub width: Option<usize>,
    pub heading: ScoreHeading,
    /// Why no column could be taken for the score.
    pub ambiguity: Option<Ambiguity>,
}

/// What the name of a score column says, as in `eval_cp` or `Score (mover)`.
#[derive(Clone, Copy, Default)]
pub struct ScoreHeading {
    pub unit: Option<ScoreUnit>,
    pub view: Option<ScoreView>,
}

impl ScoreHeading {
    /// `None` unless every word of the name belongs to a score: `eval_depth` and `white_pawns` are other things.
    fn parse(name: &str) -> Option<Self> {
        const SCORE: [&str; 7] = ["evaluations", "evaluation", "evals", "eval", "scores", "score", "value"];
        const CENTIPAWNS: [&str; 4] = ["centipawns", "centipawn", "cps", "cp"];
        const PAWNS: [&str; 2] = ["pawns", "pawn"];
        const MOVER: [&str; 4] = ["mover", "stm", "sidetomove", "relative"];
        const OTHER: [&str; 8] = ["stockfish", "sf", "engine", "position", "static", "for", "in", "pov"];
        let (mut heading, mut is_score, mut rest) = (Self::default(), name == "pawns", name);
        while !rest.is_empty() {
            let mut takes = |words: &[&str]| {
                words.iter().find_map(|word| rest.strip_prefix(word)).map(|after| rest = after).is_some()
            };
            if takes(&SCORE) {
                is_score = true;
            } else if takes(&CENTIPAWNS) {
                (is_score, heading.unit) = (true, Some(ScoreUnit::Centipawns));
            } else if takes(&PAWNS) {
                heading.unit = Some(ScoreUnit::Pawns);
            } else if takes(&MOVER) {
                heading.view = Some(ScoreView::Mover);
            } else if takes(&["white"]) {
                heading.view = Some(ScoreView::White);
            } else if !takes(&OTHER) {
                return None;
            }
        }
        is_score.then_some(heading)
    }
}

impl Columns {
    pub fn from_header(cells: &[String]) -> Option<Self> {
        let names: Vec<String> = cells.iter().map(|cell| squashed(cell)).collect();
        let find = |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
        let fen = find(&["fen"])?;
        let score = find(&["evaluation", "eval", "score", "cp"])
            .or_else(|| names.iter().position(|name| ScoreHeading::parse(name).is_some()));
        Some(Self {
            fen,
            id: find(&["puzzleid", "id"]),
            moves: find(&["moves", "solution"]),
            rating: find(&["rating"]),
            themes: find(&["themes"]),
            score,
            mate: find(&["mate"]).filter(|_| score.is_some()),
            result: find(&["result", "outcome", "wdl"]),
            variant: find(&["variant"]),
            width: Some(cells.len()),
            heading: score.and_then(|column| ScoreHeading::parse(&names[column])).unwrap_or_default(),
            ambiguity: None,
        })
    }

    /// The FEN's column, if `cells` could be a row of a table without a header.
    pub fn fen_of_row(cells: &[String], separator: u8) -> Option<usize> {
        let fen = cells.iter().position(|cell| epd::is_bare_fen(cell))?;
        let next = cells.get(fen + 1).map_or("", String::as_str);
        let is_value = Score::parse(next).is_some() || values::result(next).is_some() || is_coordinates(next);
        // A separator after a lone FEN may as well begin the operations of EPD.
        (fen > 0 || is_value || separator == b'|').then_some(fen)
    }

    /// Without a header, puzzles are in Lichess's order, and the columns of other tables are told by what they hold.
    /// `has_scores` is the user's word that one of them holds scores.
    pub fn from_rows(fen: usize, rows: &[Vec<String>], has_scores: bool) -> Self {
        let width = rows.first().map_or(0, Vec::len);
        let holding = |wanted: &[Content]| -> Vec<usize> {
            (0..width).filter(|&column| column != fen && wanted.contains(&Content::of(rows, column))).collect()
        };
        if holding(&[Content::Moves]).contains(&(fen + 1)) {
            let after = |offset: usize| Some(fen + offset).filter(|&column| column < width);
            let id = fen.checked_sub(1);
            return Self { fen, id, moves: after(1), rating: after(2), themes: after(6), ..Self::default() };
        }
        let written_result = holding(&[Content::Results]).first().copied();
        let (mut numbers, points) = (holding(&[Content::Numbers]), holding(&[Content::Points]));
        let (counters, rising) = (holding(&[Content::RowNumbers]), holding(&[Content::Rising]));
        // A column that only rises numbers the rows if it stands first and another could hold the score.
        numbers.extend(rising.iter().filter(|&&column| column > fen || numbers.is_empty()).collect::<Vec<_>>());
        let is_doubtful = |column: usize| !has_scores && rising.contains(&column) && (column < fen || rows.len() > 8);
        let is_mostly_points =
            |column| 2 * known_cells(rows, column).filter(|cell| is_points(cell)).count() > rows.len();
        let score_and_result = match (&numbers[..], &points[..]) {
            (&[score], [] | [_]) if is_doubtful(score) => Err(Ambiguity::RowNumbers),
            (&[score], [] | [_]) => Ok((Some(score), points.first().copied())),
            (&[score, result], []) if is_mostly_points(result) => Ok((Some(score), Some(result))),
            ([], &[score, result]) if score > fen => Ok((Some(score), Some(result))),
            ([], &[score]) if has_scores || written_result.is_some() && score > fen => Ok((Some(score), None)),
            ([], &[result]) if has_draws(rows, result) => Ok((None, Some(result))),
            ([], [_]) => Err(Ambiguity::Results),
            ([], []) if has_scores => Ok((counters.last().copied(), None)),
            ([], []) => Ok((None, None)),
            _ => Err(Ambiguity::Columns),
        };
        let (score, result) = score_and_result.unwrap_or_default();
        Self { fen, score, result: written_result.or(result), ambiguity: score_and_result.err(), ..Self::default() }
    }
}

/// What most cells of a column are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Moves,
    /// As PGN writes them.
    Results,
    /// Numbers that could all be results: 1, 0.5, 0 or -1.
    Points,
    /// Whole numbers that rise by one.
    RowNumbers,
    /// Whole numbers that rise with gaps, as the row numbers of a filtered table do, and as sorted scores do.
    Rising,
    Numbers,
    Other,
}

impl Content {
    fn of(rows: &[Vec<String>], column: usize) -> Self {
        let cells: Vec<&str> = known_cells(rows, column).collect();
        let mostly = |is_so: fn(&str) -> bool| 2 * cells.iter().filter(|cell| is_so(cell)).count() > cells.len();
        let counts: Option<Vec<u64>> =
            cells.iter().map(|cell| cell.parse().ok().filter(|_| !cell.starts_with('+'))).collect();
        let steps = |is_so: fn(u64, u64) -> bool| {
            counts.as_ref().is_some_and(|counts| counts.len() > 1 && counts.windows(2).all(|two| is_so(two[0], two[1])))
        };
        // Many true scores are zero, so a column of points may have hardly any other number.
        let others = cells.iter().filter(|cell| !is_points(cell)).count();
        if mostly(|cell| values::result(cell).is_some()) {
            Self::Results
        } else if mostly(is_coordinates) {
            Self::Moves
        } else if !mostly(|cell| Score::parse(cell).is_some()) {
            if mostly(|cell| cell.split(' ').any(crate::move_text::is_shaped_like_a_move)) {
                Self::Moves
            } else {
                Self::Other
            }
        } else if others <= cells.len() / 100 {
            Self::Points
        } else if steps(|first, second| second.checked_sub(first) == Some(1)) {
            Self::RowNumbers
        } else if steps(|first, second| second > first) {
            Self::Rising
        } else {
            Self::Numbers
        }
    }
}

pub fn known_cells(rows: &[Vec<String>], column: usize) -> impl Iterator<Item = &str> {
    rows.iter().filter_map(move |row| row.get(column)).map(String::as_str).filter(|cell| !values::is_unknown(cell))
}

pub fn is_points(cell: &str) -> bool {
    Score::parse(cell).and_then(Score::number).is_some_and(|number| [1.0, 0.5, 0.0, -1.0].contains(&number))
}

fn has_draws(rows: &[Vec<String>], column: usize) -> bool {
    let has = |points: f64| known_cells(rows, column).any(|cell| Score::parse(cell) == Some(Score::Number(points)));
    has(0.5) && (has(0.0) || has(1.0)) && !has(-1.0)
}

fn is_coordinates(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', ..])
}
