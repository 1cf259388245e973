//! Tells text inside a comment from text outside one, by looking ahead for its closing brace.

use std::io;

use crate::limits::MAX_COMMENT_LINES;
use crate::lines::Lines;

/// Whether the first brace from `distance` lines on is a closing one.
pub fn closes_ahead(lines: &mut Lines, distance: usize) -> bool {
    closing_line(lines, distance).is_some()
}

fn closing_line(lines: &mut Lines, first: usize) -> Option<usize> {
    for distance in first..MAX_COMMENT_LINES {
        if let Some(brace) = lines.peek(distance)?.bytes().find(|byte| b"{}".contains(byte)) {
            return (brace == b'}').then_some(distance);
        }
    }
    None
}

/// If the current line has nothing from `offset` on but comments, of which the last runs over lines, moves to the line
/// on which that one closes. Returns the offset from which to read on.
pub fn pass_leading_comment(lines: &mut Lines, offset: usize) -> io::Result<usize> {
    let is_open = after_comments(&lines.text()[offset..]).starts_with('{');
    let Some(distance) = is_open.then(|| closing_line(lines, 1)).flatten() else { return Ok(offset) };
    for _ in 0..distance {
        lines.advance()?;
    }
    Ok(lines.text().find('}').map_or(0, |brace| brace + 1))
}

/// A line without the comments that it begins with, the first of which may have opened on an earlier line.
pub fn after_comments(line: &str) -> &str {
    let mut text = line.trim_start();
    if let Some(at) = text.find(['{', '}']).filter(|&at| text[at..].starts_with('}') && !text.starts_with(['[', '1'])) {
        text = text[at + 1..].trim_start();
    }
    while let Some((_, rest)) = text.strip_prefix('{').and_then(|comment| comment.split_once('}')) {
        text = rest.trim_start();
    }
    text
}
