//! Scores, results, ratings and themes as files spell them.

use crate::{Eval, GameResult};

/// Whether `text` begins with a FEN's board, perhaps a faulty one.
pub fn starts_with_board(text: &str) -> bool {
    let board = text.split(|c: char| !c.is_ascii_alphanumeric() && !"/~".contains(c)).next().unwrap_or_default();
    !board.starts_with('/') && board.matches('/').count() >= 6
}

/// Whether `text` is a way to say that a value is not known.
pub fn is_unknown(text: &str) -> bool {
    ["", "?", "-", "*", "na", "n/a", "nan", "null", "none"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn mate(text: &str) -> Option<Eval> {
    text.strip_prefix(['#', 'M'])?.parse().ok().map(Eval::Mate)
}

/// `+56` or `#-2`. A fraction is refused: it could be pawns.
pub fn centipawns(text: &str) -> Option<Eval> {
    mate(text).or_else(|| text.parse().ok().map(Eval::Cp))
}

/// `0.56` or `#-2`.
pub fn pawns(text: &str) -> Option<Eval> {
    let number = || text.parse::<f64>().ok().filter(|pawns| pawns.is_finite());
    mate(text).or_else(|| number().map(|pawns| Eval::Cp((pawns * 100.0).round() as i32)))
}

/// A result as PGN writes it.
pub fn result(text: &str) -> Option<GameResult> {
    match text {
        "1-0" | "1:0" => Some(GameResult::WhiteWins),
        "0-1" | "0:1" => Some(GameResult::BlackWins),
        "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" => Some(GameResult::Draw),
        _ => None,
    }
}

/// A result as PGN writes it, or as White's points.
pub fn result_or_points(text: &str) -> Option<GameResult> {
    result(text).or_else(|| match text.replace(',', ".").parse::<f32>().ok()? {
        1.0 => Some(GameResult::WhiteWins),
        0.5 => Some(GameResult::Draw),
        0.0 => Some(GameResult::BlackWins),
        _ => None,
    })
}

/// `1500`, or a spreadsheet's `1500.0`, `1,500` or `1.5E+03`. No rating is below 10, so `1.500` is not one and a half.
pub fn rating(text: &str) -> Option<u16> {
    if text.contains(['e', 'E']) {
        return text.parse::<f64>().ok()?.round().to_string().parse().ok();
    }
    let groups: Vec<&str> = text.split(['.', ',', ' ', '\'', '’']).collect();
    let (whole, fraction) = match groups[..] {
        [thousands, rest, ref fraction @ ..] if thousands.len() == 1 && rest.len() == 3 => {
            (format!("{thousands}{rest}"), fraction)
        }
        [whole, ref fraction @ ..] => (whole.to_owned(), fraction),
        [] => return None,
    };
    whole.parse().ok().filter(|_| fraction.len() <= 1 && fraction.iter().all(|digits| digits.parse::<u64>().is_ok()))
}

/// `fork short`, `fork, short` or `['fork', 'short']`.
pub fn themes(text: &str) -> Vec<String> {
    let is_separator = |c: char| c.is_whitespace() || ",;[]'\"".contains(c);
    text.split(is_separator).filter(|theme| !theme.is_empty()).map(str::to_owned).collect()
}
