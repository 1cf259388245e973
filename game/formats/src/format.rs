//! Tells the formats apart by content, and hands each line to its reader.

use std::io;

use flenn_rules::excerpt;

use crate::error::{Fault, Flaw};
use crate::limits::MAX_TITLE_LINES;
use crate::lines::Lines;
use crate::record::Found;
use crate::start::Starts;
use crate::table::Table;
use crate::values::Score;
use crate::{ReadError, epd, jsonl, pgn, values};

#[derive(Clone)]
pub enum Format {
    Pgn(pgn::Reader),
    Rows(Rows),
}

/// The formats with one record a line.
#[derive(Clone)]
pub enum Rows {
    Table(Box<Table>),
    Epd,
    Jsonl,
}

impl Format {
    /// Passes over titles to the first line that shows a format, and leaves `lines` there.
    pub fn detect(lines: &mut Lines, file: &str, starts: &mut Starts) -> Result<Self, ReadError> {
        let file = || file.to_owned();
        let (mut first_text, mut titles) = (None, 0);
        let advance = |lines: &mut Lines| -> io::Result<bool> {
            let found = lines.advance()?;
            if found && !is_json(lines.text().trim()) {
                pgn::pass_leading_comment(lines, 0)?;
            }
            Ok(found)
        };
        while titles <= MAX_TITLE_LINES
            && advance(lines).map_err(|cause| ReadError::Damaged { file: file(), line: lines.number(), cause })?
        {
            if lines.is_overlong() {
                return Err(ReadError::LongLine { file: file(), line: lines.number() });
            }
            if is_blank_or_comment(lines.text().trim()) {
                continue;
            }
            if let Some(format) = Self::shown_by(lines, starts) {
                lines.hold();
                return Ok(format);
            }
            titles += 1;
            first_text.get_or_insert_with(|| (lines.number(), excerpt(lines.text().trim())));
        }
        Err(match first_text {
            Some((line, text)) => ReadError::UnknownFormat { file: file(), line, text },
            None if lines.number() == 1 => ReadError::Empty { file: file() },
            None => ReadError::NoRecords { file: file() },
        })
    }

    fn shown_by(lines: &mut Lines, starts: &mut Starts) -> Option<Self> {
        let text = lines.text().trim().to_owned();
        if pgn::opening_of_tag(&text).is_some() {
            Some(Self::Pgn(pgn::Reader::default()))
        } else if is_json(&text) {
            Some(Self::Rows(Rows::Jsonl))
        } else if let Some(table) = Table::recognise(lines, starts) {
            Some(Self::Rows(Rows::Table(Box::new(table))))
        } else if values::starts_with_board(epd::unwrapped(&text)) {
            Some(Self::Rows(Rows::Epd))
        } else {
            pgn::looks_like_moves(&text).then(|| Self::Pgn(pgn::Reader::default()))
        }
    }

    pub fn next(&mut self, lines: &mut Lines, starts: &mut Starts) -> io::Result<Option<Result<Found, Fault>>> {
        let rows = match self {
            Self::Pgn(reader) => return reader.next(lines, starts),
            Self::Rows(rows) => rows,
        };
        while lines.advance()? {
            let (text, line) = (lines.text(), lines.number());
            let record = match rows {
                _ if lines.is_overlong() => Err(Flaw::LongLine),
                _ if is_blank_or_comment(text.trim()) => Ok(None),
                Rows::Table(table) => match table.next_row(lines, starts)? {
                    Some(row) => table.read(&row, line, starts).map(Some),
                    None => Ok(None),
                },
                Rows::Epd => epd::read(text.trim(), line, starts),
                Rows::Jsonl => jsonl::read(text, line, starts).map(Some),
            };
            if let Some(record) = record.map_err(|flaw| flaw.at(line)).transpose() {
                return Ok(Some(record.map(Found::from)));
            }
        }
        Ok(None)
    }
}

fn is_json(text: &str) -> bool {
    text.starts_with('{') && (text.contains("\"fen\"") || text.starts_with("{\"") && text.contains("\":"))
}

/// A spreadsheet saves an empty row as separators alone.
pub fn is_blank_or_comment(text: &str) -> bool {
    let is_comment = ["#", "%", "//", "```"].iter().any(|mark| text.starts_with(mark));
    is_comment && !begins_with_mate_score(text) || text.chars().all(|c| " \t,;|\"".contains(c))
}

/// A row such as `#-2,FEN` looks like a comment.
fn begins_with_mate_score(text: &str) -> bool {
    let mut cells = text.split([',', ';', '|', '\t']).map(|cell| cell.trim_matches([' ', '"']));
    cells.next().and_then(Score::parse).is_some() && cells.any(values::starts_with_board)
}
