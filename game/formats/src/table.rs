//! Tables with a FEN column: Lichess's puzzles, `FEN,Evaluation` and `FEN | score | result`.

use std::io;

use flenn_rules::Game;

use crate::cells::Splitter;
use crate::error::Flaw;
use crate::format::is_blank_or_comment;
use crate::limits::MAX_LINE_BYTES;
use crate::lines::Lines;
use crate::move_text::{moves_in, play};
use crate::puzzle::{self, Ending};
use crate::start::{Starts, squashed};
use crate::{FirstMove, Kind, Record, epd, values};

const SEPARATORS: [u8; 4] = *b"|\t;,";

/// Where each value stands in a row.
#[derive(Clone, Default)]
struct Columns {
    fen: usize,
    id: Option<usize>,
    moves: Option<usize>,
    rating: Option<usize>,
    themes: Option<usize>,
    score: Option<usize>,
    result: Option<usize>,
    variant: Option<usize>,
    /// There is no header, and values stand before the FEN that could be anything.
    unknown_order: bool,
}

impl Columns {
    fn from_header(cells: &[String]) -> Option<Self> {
        let names: Vec<String> = cells.iter().map(|cell| squashed(cell)).collect();
        let find = |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
        Some(Self {
            fen: find(&["fen"])?,
            id: find(&["puzzleid", "id"]),
            moves: find(&["moves", "solution"]),
            rating: find(&["rating"]),
            themes: find(&["themes"]),
            score: find(&["evaluation", "eval", "score", "cp"]),
            result: find(&["result"]),
            variant: find(&["variant"]),
            unknown_order: false,
        })
    }

    /// Without a header, the cell after the FEN tells scores from puzzles, and the rest are in their usual order.
    fn from_row(cells: &[String], separator: u8) -> Option<Self> {
        let fen = cells.iter().position(|cell| epd::is_bare_fen(cell))?;
        let next = cells.get(fen + 1).map_or("", String::as_str);
        let after = |offset: usize| Some(fen + offset).filter(|&column| column < cells.len());
        let is_coordinates = |word: &str| matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', ..]);
        // Numbers that start at 0 or 1 are more likely to count the rows.
        let leads_with_score = fen == 1 && values::centipawns(&cells[0]).is_some() && !["0", "1"].contains(&&*cells[0]);
        if leads_with_score && (next.is_empty() || values::result(next).is_some()) {
            Some(Self { fen, score: Some(0), result: after(1), ..Self::default() })
        } else if fen > 0 && next.is_empty() {
            Some(Self { fen, unknown_order: true, ..Self::default() })
        } else if values::result(next).is_some() {
            Some(Self { fen, result: after(1), ..Self::default() })
        } else if values::pawns(next).is_some() || separator == b'|' && fen == 0 && !is_coordinates(next) {
            let is_result = |cell: &str| values::is_unknown(cell) || values::result_or_points(cell).is_some();
            let result = after(2).filter(|&column| separator == b'|' || is_result(&cells[column]));
            Some(Self { fen, score: after(1), result, ..Self::default() })
        } else if fen > 0 || is_coordinates(next) {
            let id = fen.checked_sub(1);
            Some(Self { fen, id, moves: after(1), rating: after(2), themes: after(6), ..Self::default() })
        } else {
            None
        }
    }
}

#[derive(Clone)]
pub struct Table {
    splitter: Splitter,
    columns: Columns,
    /// The row that `columns` was found from.
    header: String,
}

impl Table {
    /// The table that `line` is the header or a row of.
    pub fn recognise(line: &str) -> Option<Self> {
        SEPARATORS.into_iter().filter(|separator| line.as_bytes().contains(separator)).find_map(|separator| {
            let mut splitter = Splitter::new(separator);
            let cells = Some(splitter.split(line)).filter(|cells| cells.len() > 1)?;
            let columns = Columns::from_header(&cells).or_else(|| Columns::from_row(&cells, separator))?;
            Some(Self { splitter, columns, header: line.to_owned() })
        })
    }

    pub fn header(&self) -> &str {
        &self.header
    }

    /// The current line, with those that a quoted cell runs on into. A line that is a row by itself shows that the
    /// quote was a stray one.
    pub fn whole_row(&mut self, lines: &mut Lines) -> io::Result<String> {
        let mut row = lines.text().to_owned();
        let mut quoted = self.splitter.ends_in_quotes(&row, false) && !is_blank_or_comment(row.trim());
        while quoted && lines.advance()? {
            let line = lines.text();
            let is_row = !self.splitter.closes_a_cell(line) && self.has_board(line);
            if is_row || lines.is_overlong() || row.len() + line.len() >= MAX_LINE_BYTES {
                lines.hold();
                break;
            }
            quoted = self.splitter.ends_in_quotes(line, true);
            row.extend(["\n", line]);
        }
        Ok(row)
    }

    fn has_board(&mut self, row: &str) -> bool {
        self.splitter.split(row).get(self.columns.fen).is_some_and(|cell| values::starts_with_board(cell))
    }

    /// If `row` is a header, it names the columns from there on.
    pub fn take_header(&mut self, row: &str) -> bool {
        // A board has seven slashes, and this test is far quicker than splitting.
        let is_candidate = row.bytes().filter(|&byte| byte == b'/').count() < 7 && !is_blank_or_comment(row.trim());
        let Some(columns) = is_candidate.then(|| Columns::from_header(&self.splitter.split(row))).flatten() else {
            return false;
        };
        (self.columns, self.header) = (columns, row.to_owned());
        true
    }

    /// Reads a row. A header gives no record.
    pub fn read(
        &mut self,
        text: &str,
        line: u64,
        starts: &mut Starts,
        first_move: FirstMove,
    ) -> Result<Option<Record>, Flaw> {
        if self.take_header(text) {
            return Ok(None);
        }
        let (cells, columns) = (self.splitter.split(text), &self.columns);
        if columns.unknown_order {
            return Err(Flaw::UnknownOrder);
        }
        let cell = |column: Option<usize>| cells.get(column?).map(String::as_str).filter(|c| !values::is_unknown(c));
        let required = |column: usize, name| cell(Some(column)).ok_or(Flaw::Missing(name));
        let start = starts.position(cell(columns.variant), Some(required(columns.fen, "FEN")?))?;
        let mut game = Game::new(start);
        if let Some(column) = columns.moves {
            moves_in(required(column, "moves")?).try_for_each(|text| play(&mut game, text))?;
        }
        let mut record = Record::unlabelled(line, Kind::Position, game);
        if let Some(column) = columns.score {
            let score = parsed(required(column, "score")?, values::centipawns, "a score in whole centipawns")?;
            record.label(score.seen_by(start.turn()));
        }
        // A row that stops before its rating may have lost the end of its moves too.
        if columns.rating.is_some_and(|column| column >= cells.len()) {
            return Err(Flaw::Missing("rating"));
        }
        record.rating = cell(columns.rating).map(|text| parsed(text, values::rating, "a rating")).transpose()?;
        let result = |text| parsed(text, values::result_or_points, "a result such as 1-0 or 0.5");
        record.result = cell(columns.result).map(result).transpose()?;
        record.id = cell(columns.id).map(str::to_owned);
        record.themes = cell(columns.themes).map(values::themes).unwrap_or_default();
        if columns.moves.is_some() {
            record = puzzle::pose(record, first_move, Ending::SolversMove)?;
        }
        Ok(Some(record))
    }
}

fn parsed<T>(text: &str, parse: fn(&str) -> Option<T>, expected: &'static str) -> Result<T, Flaw> {
    parse(text).ok_or_else(|| Flaw::value(text, expected))
}
