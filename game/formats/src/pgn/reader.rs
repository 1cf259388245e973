//! Finds the games in PGN text, and the tags, comments and main line of each.

use std::io;

use super::draft::Draft;
use super::tags::{self, Tag};
use crate::error::{Fault, Flaw};
use crate::limits::{MAX_LINE_BYTES, MAX_NESTING};
use crate::lines::Lines;
use crate::move_text::{Word, moves_in, parse_move};
use crate::record::Found;
use crate::start::Starts;
use crate::{FirstMove, GameResult};

/// Whether `text` begins with a tag, or with the first move of a game that has none.
pub fn begins_game(text: &str, starts: &mut Starts) -> bool {
    let first_move = || moves_in(text.split(['{', '(', ';', '$']).next()?).next();
    let is_legal = |word| starts.position(None, None).is_ok_and(|start| parse_move(&start, word).is_ok());
    tags::opening(text).is_some() || text.starts_with("1.") && first_move().is_some_and(is_legal)
}

#[derive(Clone, Default)]
pub struct Reader {
    /// Where in the current line the last game ended.
    resume_at: usize,
}

impl Reader {
    pub fn next(
        &mut self,
        lines: &mut Lines,
        starts: &mut Starts,
        first_move: FirstMove,
    ) -> io::Result<Option<Result<Found, Fault>>> {
        let mut scan: Option<Scan> = None;
        while lines.advance()? {
            let (whole, line) = (lines.text(), lines.number());
            let text = whole[std::mem::take(&mut self.resume_at)..].trim_start();
            // Between games stand titles and other prose.
            if scan.is_none() && !lines.is_overlong() && !begins_game(text, starts) {
                continue;
            }
            let scan = scan.get_or_insert_with(|| Scan::new(line));
            if lines.is_overlong() {
                scan.in_moves = true;
                scan.draft.spoil(Flaw::LongLine.at(line));
            } else if let Some(rest) = scan.read_line(text, line, starts) {
                self.resume_at = whole.len() - rest.len();
                lines.hold();
                break;
            }
        }
        Ok(scan.map(|scan| scan.finish(starts, first_move)))
    }
}

/// The state of the text within one game.
struct Scan {
    draft: Draft,
    in_moves: bool,
    after_blank_line: bool,
    /// The line on which the open comment began.
    comment_line: Option<u64>,
    comment: String,
    /// The line on which each open variation began.
    variations: Vec<u64>,
    ending: Option<GameResult>,
}

impl Scan {
    fn new(line: u64) -> Self {
        Self {
            draft: Draft::new(line),
            in_moves: false,
            after_blank_line: false,
            comment_line: None,
            comment: String::new(),
            variations: Vec::new(),
            ending: None,
        }
    }

    /// Reads a line. If the game ends within it, returns the part that is left.
    fn read_line<'a>(&mut self, mut text: &'a str, line: u64, starts: &mut Starts) -> Option<&'a str> {
        let after_blank_line = std::mem::replace(&mut self.after_blank_line, text.is_empty());
        if self.comment_line.is_some() {
            // An unclosed comment must not swallow the games after it.
            if tags::opening(text).is_some_and(|(name, _)| after_blank_line || name == "Event") {
                return Some(text);
            }
            text = self.read_comment(text);
        } else if text.starts_with('%') {
            return None;
        } else if self.begins_next_untagged_game(text, starts) {
            return Some(text);
        }
        loop {
            text = text.trim_ascii_start();
            text = match *text.as_bytes().first()? {
                b';' => return None,
                b'[' => match tags::opening(text) {
                    Some((name, _)) if self.begins_next_game(name, after_blank_line) => return Some(text),
                    Some((name, rest)) => self.read_tag(name, rest, line),
                    None => self.refuse_tag(text, line),
                },
                b'{' => {
                    self.comment_line = Some(line);
                    self.read_comment(&text[1..])
                }
                bracket @ (b'(' | b')' | b'}') => {
                    self.read_bracket(bracket.into(), line);
                    &text[1..]
                }
                _ => {
                    let (word, rest) = split_word(text);
                    if self.read_word(word, line, starts) {
                        return Some(rest);
                    }
                    rest
                }
            };
        }
    }

    /// A game may have no moves at all, so a tag that comes again also begins the next one.
    fn begins_next_game(&self, name: &str, after_blank_line: bool) -> bool {
        self.in_moves || (after_blank_line || name == "Event") && self.draft.has_tag(name)
    }

    /// A list of opening lines has neither tags nor results to part them.
    fn begins_next_untagged_game(&self, text: &str, starts: &mut Starts) -> bool {
        let is_in_main_line = self.in_moves && self.variations.is_empty();
        is_in_main_line && self.draft.is_untagged() && !text.starts_with("1..") && begins_game(text, starts)
    }

    fn read_tag<'a>(&mut self, name: &str, text: &'a str, line: u64) -> &'a str {
        let Some((value, rest)) = tags::closing(text) else {
            self.draft.spoil(Flaw::Unclosed('[').at(line));
            return "";
        };
        self.draft.add_tag(Tag { name: name.to_owned(), value, line });
        rest
    }

    fn refuse_tag(&mut self, text: &str, line: u64) -> &'static str {
        self.draft.spoil(Flaw::value(text, "a tag of the form [Name \"value\"]").at(line));
        ""
    }

    fn read_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let Some((inside, rest)) = text.split_once('}') else {
            if self.comment.len() < MAX_LINE_BYTES {
                self.comment.extend([text, " "]);
            }
            return "";
        };
        if self.variations.is_empty() {
            self.comment.push_str(inside);
            self.draft.comment(&self.comment);
        }
        self.comment.clear();
        self.comment_line = None;
        rest
    }

    fn read_bracket(&mut self, bracket: char, line: u64) {
        match bracket {
            '(' if self.variations.len() == MAX_NESTING => self.draft.spoil(Flaw::DeepNesting.at(line)),
            '(' => {
                if self.variations.is_empty() {
                    self.draft.open_variation();
                }
                self.variations.push(line);
            }
            ')' => _ = self.variations.pop(),
            // Annotators leave spare closing brackets. If an opening one is lost instead, a move will be illegal.
            _ => {}
        }
    }

    /// Returns whether the word ends the game.
    fn read_word(&mut self, word: &str, line: u64, starts: &mut Starts) -> bool {
        self.in_moves = true;
        if !self.variations.is_empty() {
            if self.variations.len() == 1 {
                self.draft.variation_word(word);
            }
            return false;
        }
        match Word::of(word) {
            Word::Move(text) => self.draft.play(text, line, starts),
            Word::NullMove => self.draft.cut(line),
            Word::Decoration => {}
            Word::End(result) => {
                self.ending = result;
                return true;
            }
        }
        self.draft.mark(word);
        false
    }

    fn finish(mut self, starts: &mut Starts, first_move: FirstMove) -> Result<Found, Fault> {
        for (bracket, line) in [('{', self.comment_line), ('(', self.variations.first().copied())] {
            if let Some(line) = line {
                self.draft.spoil(Flaw::Unclosed(bracket).at(line));
            }
        }
        self.draft.finish(self.ending, starts, first_move)
    }
}

/// Splits off the first word, which is never empty.
fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |byte: u8| matches!(byte, b' ' | b'\t' | b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$');
    text.split_at(text.bytes().skip(1).position(ends_word).map_or(text.len(), |before| before + 1))
}
