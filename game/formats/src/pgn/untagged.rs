//! Games without tags: how they differ from prose, and where one ends.

use flenn_rules::Game;

use super::comments::after_comments;
use crate::lines::Lines;
use crate::move_text::{Word, is_shaped_like_a_move, moves_in, play};
use crate::start::Starts;

/// The lines that show whether a file has one game on each.
const SAMPLED_LINES: usize = 20;

/// Whether a line is moves and not a title. The moves need not be legal, so that a bad game is counted as skipped.
pub fn looks_like_moves(line: &str) -> bool {
    let text = after_comments(line);
    let shapes: Vec<bool> = main_moves(text).take(2).map(is_shaped_like_a_move).collect();
    let begins_with_move = text.starts_with(|c: char| c.is_alphanumeric() || ('♔'..='♟').contains(&c));
    begins_with_move && shapes.first() == Some(&true) && (text.starts_with("1.") || !shapes.contains(&false))
}

/// Whether a line begins with White's first move, as in `1. e4` or `1 e4`.
pub fn begins_at_move_one(line: &str) -> bool {
    let rest = after_comments(line).strip_prefix('1').and_then(|rest| rest.strip_prefix(['.', ' ']));
    rest.is_some_and(|rest| !rest.trim_start().starts_with(['.', '…'])) && looks_like_moves(line)
}

pub fn has_move_numbers(line: &str) -> bool {
    after_comments(line).starts_with(|c: char| c.is_ascii_digit())
}

/// Without move numbers, the lines after the current one are games of their own if most can be played from the start.
/// `None` if a blank line comes next, so that they show nothing.
pub fn has_one_game_a_line(lines: &mut Lines, starts: &mut Starts) -> Option<bool> {
    let start = starts.position(None, None).ok()?;
    let (mut playable, mut all) = (0, 0);
    while all < SAMPLED_LINES
        && let Some(line) = lines.peek(all + 1).filter(|line| looks_like_moves(line))
    {
        // Results part the games by themselves.
        if line.split_whitespace().any(|word| matches!(Word::of(word), Word::End(_))) {
            return Some(false);
        }
        let mut game = Game::new(start);
        playable += usize::from(main_moves(after_comments(line)).all(|text| play(&mut game, text).is_ok()));
        all += 1;
    }
    (all > 0).then_some(3 * playable > 2 * all)
}

/// The moves before the first comment or variation.
fn main_moves(text: &str) -> impl Iterator<Item = &str> {
    moves_in(text.split(['{', '(', ';', '$']).next().unwrap_or_default())
}
