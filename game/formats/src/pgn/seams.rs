//! Finds where one game ends and the next begins, without reading either.

use super::tags;

/// Follows the lines of a piece of PGN.
#[derive(Default)]
pub struct Seams {
    /// How the first game begins: its first tag up to the value, or `1.`.
    opening: Option<String>,
    after_moves: bool,
    after_blank_line: bool,
}

impl Seams {
    /// Takes the next line, and says whether to cut before it. A tag that follows moves surely begins a game. A line
    /// that begins like the first very likely does, which must do for files without tags or without moves.
    pub fn is_before(&mut self, line: &str, wants_sure: bool, wants_likely: bool) -> bool {
        let text = line.trim_start();
        let after_blank_line = std::mem::replace(&mut self.after_blank_line, text.is_empty());
        if text.is_empty() {
            return false;
        }
        let after_moves = std::mem::replace(&mut self.after_moves, !text.starts_with(['[', '%', ';', '{']));
        let opening = self.opening.get_or_insert_with(|| {
            tags::opening(text).map_or("1.", |(_, rest)| &text[..text.len() - rest.len()]).to_owned()
        });
        let is_sure =
            || after_moves && tags::opening(text).is_some_and(|(name, _)| after_blank_line || name == "Event");
        wants_sure && is_sure() || wants_likely && text.starts_with(&**opening) && !text.starts_with("1..")
    }
}
