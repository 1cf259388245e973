//! Finds where one game ends and the next begins, without reading either.

use super::comments::closes_ahead;
use super::tags;
use crate::lines::Lines;
use crate::move_text::Word;

/// Follows the lines of a piece of PGN.
#[derive(Default)]
pub struct Boundaries {
    /// How the first game begins: its first tag up to the value, or `1.`.
    opening: Option<String>,
    after_moves: bool,
    after_result: bool,
    after_blank_line: bool,
}

impl Boundaries {
    /// Takes the current line, and says whether to cut before it. Outside a comment, a tag that follows moves surely
    /// begins a game. A line that follows a result or begins like the first very likely does, which must do for files
    /// without tags or without moves.
    pub fn is_before(&mut self, lines: &mut Lines, wants_sure: bool, wants_likely: bool) -> bool {
        let text = lines.text().trim();
        let after_blank_line = std::mem::replace(&mut self.after_blank_line, text.is_empty());
        if text.is_empty() {
            return false;
        }
        let after_moves = std::mem::replace(&mut self.after_moves, !text.starts_with(['[', '%', ';', '{']));
        let ends_game = text.rsplit(' ').next().is_some_and(|word| matches!(Word::of(word), Word::End(_)));
        let after_result = std::mem::replace(&mut self.after_result, ends_game);
        let opening = self.opening.get_or_insert_with(|| {
            tags::opening(text).map_or("1.", |(_, rest)| &text[..text.len() - rest.len()]).to_owned()
        });
        let is_sure =
            || after_moves && tags::opening(text).is_some_and(|(name, _)| after_blank_line || name == "Event");
        let is_likely = || after_result || text.starts_with(&**opening) && !text.starts_with("1..");
        (wants_sure && is_sure() || wants_likely && is_likely()) && !closes_ahead(lines, 0)
    }
}
