//! Finds the games in PGN text, and the tags, comments and main line of each.

use std::io;

use super::comments::{after_comments, closes_ahead, pass_leading_comment};
use super::draft::Draft;
use super::tags::{self, Tag};
use super::untagged::{begins_at_move_one, has_move_numbers, has_one_game_a_line, looks_like_moves};
use crate::error::{Fault, Flaw};
use crate::limits::{MAX_LINE_BYTES, MAX_NESTING};
use crate::lines::Lines;
use crate::move_text::Word;
use crate::record::Found;
use crate::start::Starts;
use crate::{Aside, GameResult};

#[derive(Clone, Default)]
pub struct Reader {
    /// Where in the current line the last game ended.
    resume_at: usize,
    /// Whether games with neither tags nor move numbers take one line each, once the file has shown it.
    one_game_a_line: Option<bool>,
}

impl Reader {
    pub fn next(&mut self, lines: &mut Lines, starts: &mut Starts) -> io::Result<Option<Result<Found, Fault>>> {
        let Some(mut scan) = self.find_game(lines, starts)? else { return Ok(None) };
        while lines.advance()? {
            let line = lines.number();
            if lines.is_overlong() {
                scan.in_moves = true;
                scan.draft.spoil(Flaw::LongLine.at(line));
                continue;
            }
            // A tag inside a comment is text, but a comment that never closes must not swallow the games after it.
            let is_tag_in_comment = scan.comment_line.is_some() && scan.is_first_tag(lines.text().trim_start());
            let rest = if is_tag_in_comment && !closes_ahead(lines, 0) {
                Some(lines.text())
            } else {
                scan.read_line(lines.text()[std::mem::take(&mut self.resume_at)..].trim_start(), line, starts)
            };
            if let Some(rest) = rest {
                self.resume_at = lines.text().len() - rest.len();
                lines.hold();
                break;
            }
            if scan.is_bare && scan.is_in_main_line() && self.one_game_a_line == Some(true) {
                break;
            }
        }
        Ok(Some(scan.finish(starts)))
    }

    /// Passes over titles, comments and other prose, and holds `lines` where the next game begins.
    fn find_game(&mut self, lines: &mut Lines, starts: &mut Starts) -> io::Result<Option<Scan>> {
        while lines.advance()? {
            let offset = std::mem::take(&mut self.resume_at);
            let offset = pass_leading_comment(lines, offset)?;
            let text = after_comments(&lines.text()[offset..]);
            let is_untagged = looks_like_moves(text);
            if !is_untagged && tags::opening(text).is_none() && !lines.is_overlong() {
                continue;
            }
            self.resume_at = lines.text().len() - text.len();
            let is_bare = is_untagged && !has_move_numbers(text);
            if is_bare && self.one_game_a_line.is_none() {
                self.one_game_a_line = has_one_game_a_line(lines, starts);
            }
            lines.hold();
            return Ok(Some(Scan { is_bare, ..Scan::new(Draft::new(lines.number(), starts.options().whole_games)) }));
        }
        Ok(None)
    }
}

/// The state of the text within one game.
struct Scan {
    draft: Draft,
    /// It has neither tags nor move numbers.
    is_bare: bool,
    in_moves: bool,
    after_blank_line: bool,
    /// The line on which the open comment began.
    comment_line: Option<u64>,
    comment: String,
    /// The line on which each open variation began.
    variations: Vec<u64>,
    /// The result token, once there is one.
    ending: Option<Option<GameResult>>,
}

impl Scan {
    fn new(draft: Draft) -> Self {
        Self {
            draft,
            is_bare: false,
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
            text = self.read_comment(text);
        } else if text.starts_with('%') {
            return None;
        } else if self.begins_next_untagged_game(text, after_blank_line) {
            return Some(text);
        }
        loop {
            text = text.trim_ascii_start();
            text = match *text.as_bytes().first()? {
                b';' => {
                    self.draft.comment(&text[1..], self.variations.is_empty());
                    return None;
                }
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

    /// Whether the next line, `text`, would begin a game if no comment were open.
    fn is_first_tag(&self, text: &str) -> bool {
        tags::opening(text).is_some_and(|(name, _)| self.after_blank_line || name == "Event")
    }

    fn is_in_main_line(&self) -> bool {
        self.in_moves && self.variations.is_empty() && self.comment_line.is_none()
    }

    /// A list of opening lines has neither tags nor results to part them.
    fn begins_next_untagged_game(&self, text: &str, after_blank_line: bool) -> bool {
        let may_end = self.draft.is_untagged() || after_blank_line && self.draft.played() > 0;
        self.is_in_main_line() && may_end && (begins_at_move_one(text) || self.is_bare && after_blank_line)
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
        self.comment.push_str(inside);
        self.draft.comment(&self.comment, self.variations.is_empty());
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
                self.draft.aside(1, || Aside::Open);
            }
            ')' if self.variations.pop().is_some() => self.draft.aside(1, || Aside::Close),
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
            self.draft.aside(word.len(), || Aside::Word(word.to_owned()));
            return false;
        }
        match Word::of(word) {
            Word::Move(text) => self.draft.play(text, line, starts),
            Word::NullMove => self.draft.play_null_move(line, starts),
            Word::Decoration => {}
            Word::End(result) => {
                self.ending = Some(result);
                return true;
            }
        }
        self.draft.mark(word);
        false
    }

    fn finish(mut self, starts: &mut Starts) -> Result<Found, Fault> {
        for (bracket, line) in [('{', self.comment_line), ('(', self.variations.first().copied())] {
            if let Some(line) = line {
                self.draft.spoil(Flaw::Unclosed(bracket).at(line));
            }
        }
        self.draft.finish(self.ending, starts)
    }
}

/// Splits off the first word, which is never empty.
fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |byte: u8| matches!(byte, b' ' | b'\t' | b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$');
    text.split_at(text.bytes().skip(1).position(ends_word).map_or(text.len(), |before| before + 1))
}
