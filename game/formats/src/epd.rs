//! One position a line: a FEN or EPD, with any operations.

use flenn_rules::{Game, Move, Position};

use crate::error::Flaw;
use crate::move_text::{moves_in, parse_move};
use crate::start::Starts;
use crate::{Eval, Kind, Record, values};

/// A line without what may stand around its FEN: a spreadsheet's quotes, or a perft suite's keyword.
pub fn unwrapped(line: &str) -> &str {
    let line = line.strip_prefix('"').map_or(line, |quoted| quoted.strip_suffix('"').unwrap_or(quoted));
    ["epd ", "fen ", "position fen "].iter().find_map(|word| line.strip_prefix(word)).unwrap_or(line).trim_start()
}

pub fn read(text: &str, line: u64, starts: &mut Starts) -> Result<Option<Record>, Flaw> {
    // A perft suite has these lines around each position.
    if text.starts_with("id ") || text.starts_with("perft ") {
        return Ok(None);
    }
    let (fields, rest) = split_fen(unwrapped(text));
    let operations = operations(rest);
    let operand = |code: &str| operations.iter().find(|(name, _)| name.eq_ignore_ascii_case(code)).map(|op| op.1);
    let mut fen = fields.join(" ");
    if fields.len() == 4 {
        fen.extend([" ", operand("hmvc").unwrap_or("0"), " ", operand("fmvn").unwrap_or("1")]);
    }
    let start = starts.position(operand("variant"), Some(&fen))?;
    let mut record = Record::unlabelled(line, Kind::Position, Game::new(start));
    let number = |text: &str| text.parse().map_err(|_| Flaw::value(text, "a whole number"));
    let best = operand("bm").unwrap_or_default();
    record.mate_in = best.strip_prefix('#').or(operand("dm")).map(number).transpose()?;
    record.best = if best.starts_with('#') { Vec::new() } else { alternatives(&start, best)? };
    record.avoid = alternatives(&start, operand("am").unwrap_or_default())?;
    record.evals[0] = record.mate_in.map(Eval::Mate).or(operand("ce").map(number).transpose()?.map(Eval::Cp));
    record.id = operand("id").filter(|id| !id.is_empty()).map(str::to_owned);
    record.result = operand("c9").and_then(values::result).or_else(|| {
        operations.iter().find_map(|(word, _)| values::result_or_points(word.strip_prefix('[')?.strip_suffix(']')?))
    });
    Ok(Some(record))
}

/// Whether `text` is a FEN with no operation after it.
pub fn is_bare_fen(text: &str) -> bool {
    values::starts_with_board(text) && split_fen(text).1.is_empty()
}

fn alternatives(position: &Position, text: &str) -> Result<Vec<Move>, Flaw> {
    moves_in(text).map(|text| Ok(parse_move(position, text)?)).collect()
}

/// The FEN's fields, and what follows them.
fn split_fen(text: &str) -> (Vec<&str>, &str) {
    let (mut fields, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start();
        let mut word = rest.split([' ', '\t', ';']).next().unwrap_or_default();
        // Some suites run an empty en passant field into the count after it.
        if fields.len() == 3 && word.strip_prefix('-').is_some_and(|count| count.parse::<u16>().is_ok()) {
            word = "-";
        }
        let is_operation = match fields.len() {
            0 | 1 => false,
            2 | 3 => ["bm", "am", "dm", "ce", "id", "c0"].contains(&word),
            _ => !word.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) && !word.contains('='),
        };
        if word.is_empty() || is_operation {
            return (fields, rest);
        }
        fields.push(word);
        rest = &rest[word.len()..];
    }
}

/// Each operation's code and operand.
fn operations(text: &str) -> Vec<(&str, &str)> {
    let mut quoted = false;
    let ends_operation = |c: char| {
        quoted ^= c == '"';
        c == ';' && !quoted
    };
    let parts =
        text.split(ends_operation).map(str::trim).map(|part| part.split_once([' ', '\t']).unwrap_or((part, "")));
    parts.map(|(code, operand)| (code, operand.trim().trim_matches('"'))).collect()
}
