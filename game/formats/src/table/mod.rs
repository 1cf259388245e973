//! Tables with a FEN column: Lichess's puzzles, `FEN,Evaluation` and `FEN | score | result`.

mod cells;
mod columns;
mod conventions;

use std::io;

use flenn_rules::Game;

use crate::error::Flaw;
use crate::format::is_blank_or_comment;
use crate::limits::{MAX_LINE_BYTES, MAX_ROW_LINES, SAMPLED_ROWS};
use crate::lines::Lines;
use crate::move_text::{moves_in, play};
use crate::puzzle::{self, Ending};
use crate::start::Starts;
use crate::values::{self, Score};
use crate::{Kind, Record};
use cells::Splitter;
use columns::Columns;
use conventions::Conventions;

const SEPARATORS: [u8; 4] = *b"|\t;,";

#[derive(Clone)]
pub struct Table {
    splitter: Splitter,
    columns: Columns,
    conventions: Conventions,
}

impl Table {
    /// The table that the current line is the header or a row of.
    pub fn recognise(lines: &mut Lines, starts: &mut Starts) -> Option<Self> {
        let line = lines.text().to_owned();
        SEPARATORS.into_iter().filter(|separator| line.as_bytes().contains(separator)).find_map(|separator| {
            let mut splitter = Splitter::new(separator);
            let cells = Some(splitter.split(&line)).filter(|cells| cells.len() > 1)?;
            if let Some(columns) = Columns::from_header(&cells) {
                // The reader comes to the header again, and looks at the rows then.
                return Some(Self { conventions: Conventions::of(&columns, &[], starts), splitter, columns });
            }
            let fen = Columns::fen_of_row(&cells, separator)?;
            let rows = first_rows(&mut splitter, lines, 0);
            let columns = Columns::from_rows(fen, &rows, starts.options().scores.unit.is_some());
            Some(Self { conventions: Conventions::of(&columns, &rows, starts), splitter, columns })
        })
    }

    /// The row that begins on the current line. `None` if it is a header, which names the columns from there on.
    pub fn next_row(&mut self, lines: &mut Lines, starts: &mut Starts) -> io::Result<Option<String>> {
        let (row, more_lines) = self.whole_row(lines);
        for _ in 0..more_lines {
            lines.advance()?;
        }
        let Some(columns) = header(&mut self.splitter, &row) else { return Ok(Some(row)) };
        self.conventions = Conventions::of(&columns, &first_rows(&mut self.splitter, lines, 1), starts);
        self.columns = columns;
        Ok(None)
    }

    /// The current line with those that a quoted cell runs on into, and their number. A quote that would take in the
    /// board of another row is a stray one.
    fn whole_row(&mut self, lines: &mut Lines) -> (String, usize) {
        let first = lines.text().to_owned();
        if !self.splitter.is_unfinished(&first) || is_blank_or_comment(first.trim()) {
            return (first, 0);
        }
        let mut row = first.clone();
        for distance in 1..MAX_ROW_LINES {
            let Some(line) = lines.peek(distance).filter(|line| row.len() + line.len() < MAX_LINE_BYTES) else { break };
            row.extend(["\n", line]);
            if line.contains('"') && !self.splitter.is_unfinished(&row) {
                let takes_in_a_row = |cell: &String| cell.lines().skip(1).any(could_hold_a_board);
                return if self.splitter.split(&row).iter().any(takes_in_a_row) { (first, 0) } else { (row, distance) };
            }
        }
        (first, 0)
    }

    pub fn read(&mut self, row: &str, line: u64, starts: &mut Starts) -> Result<Record, Flaw> {
        if let Some(ambiguity) = self.conventions.ambiguity().filter(|_| starts.options().scores.required) {
            return Err(ambiguity.into());
        }
        let (cells, columns) = (self.splitter.split(row), &self.columns);
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if let Some(width) = columns.width.filter(|&width| filled > width && columns.score.or(columns.result).is_some())
        {
            return Err(Flaw::ExtraCells { cells: filled, columns: width });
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
            let mate = |text: &str| Some(Score::Mate(Score::parse(text)?.number()? as i32));
            let (text, parse): (_, &dyn Fn(&str) -> _) = match (cell(Some(column)), cell(columns.mate)) {
                (None, Some(moves)) => (moves, &mate),
                _ => (required(column, "score")?, &Score::parse),
            };
            if let Some(eval) = self.conventions.eval(parsed(text, parse, "a score")?, text, start.turn())? {
                record.label(eval);
            }
        }
        // A row that stops before its rating may have lost the end of its moves too.
        if columns.rating.is_some_and(|column| column >= cells.len()) {
            return Err(Flaw::Missing("rating"));
        }
        record.rating = cell(columns.rating).map(|text| parsed(text, values::rating, "a rating")).transpose()?;
        let result = |text: &str| self.conventions.result(text, start.turn());
        record.result =
            cell(columns.result).map(|text| parsed(text, result, "a result such as 1-0 or 0.5")).transpose()?;
        record.id = cell(columns.id).map(str::to_owned);
        record.themes = cell(columns.themes).map(values::themes).unwrap_or_default();
        if columns.moves.is_some() {
            record = puzzle::pose(record, starts.options().first_move, Ending::SolversMove)?;
        }
        Ok(record)
    }
}

/// A board has seven slashes. This test is far quicker than splitting.
fn could_hold_a_board(text: &str) -> bool {
    text.bytes().filter(|&byte| byte == b'/').count() >= 7
}

fn header(splitter: &mut Splitter, row: &str) -> Option<Columns> {
    let is_candidate = !could_hold_a_board(row) && !is_blank_or_comment(row.trim());
    is_candidate.then(|| Columns::from_header(&splitter.split(row)))?
}

/// The cells of the rows that begin `distance` lines on, as far as the next header.
fn first_rows(splitter: &mut Splitter, lines: &mut Lines, distance: usize) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for distance in distance..SAMPLED_ROWS {
        match lines.peek(distance) {
            Some(line) if is_blank_or_comment(line.trim()) => {}
            Some(line) if header(splitter, line).is_none() => rows.push(splitter.split(line)),
            _ => break,
        }
    }
    rows
}

fn parsed<T>(text: &str, parse: impl Fn(&str) -> Option<T>, expected: &'static str) -> Result<T, Flaw> {
    parse(text).ok_or_else(|| Flaw::value(text, expected))
}
