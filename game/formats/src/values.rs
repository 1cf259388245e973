//! Scores, results, ratings and themes as files spell them.

use flenn_rules::{Color, Position, Role, exchange_value};

use crate::{Eval, GameResult, ScoreUnit};

/// Whether `text` begins with a FEN's board, perhaps a faulty one.
pub fn starts_with_board(text: &str) -> bool {
    let board = text.split(|c: char| !c.is_ascii_alphanumeric() && !"/~".contains(c)).next().unwrap_or_default();
    let has_turn = matches!(text.as_bytes()[board.len()..], [b' ', b'w' | b'b', b' ', ..]);
    !board.starts_with('/') && board.matches('/').count() >= if has_turn { 2 } else { 6 }
}

/// Whether `text` is a way to say that a value is not known.
pub fn is_unknown(text: &str) -> bool {
    ["", "?", "-", "*", "na", "n/a", "nan", "null", "none"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A score before its unit is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Mate(i32),
    Number(f64),
}

impl Score {
    /// `+56`, `0.56`, `0,56`, `#-2` or `-M2`. In `1,250` the comma could mean two things, so that is no score.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((sign, moves)) = text.split_once(['#', 'M']) {
            let moves: i32 = moves.parse().ok()?;
            return match sign {
                "" | "+" => Some(Self::Mate(moves)),
                "-" if moves >= 0 => Some(Self::Mate(-moves)),
                _ => None,
            };
        }
        let number: f64 = match text.split_once(',') {
            Some((whole, fraction)) if fraction.len() != 3 || whole.trim_start_matches(['+', '-']) == "0" => {
                format!("{whole}.{fraction}").parse().ok()?
            }
            _ => text.parse().ok()?,
        };
        number.is_finite().then_some(Self::Number(number))
    }

    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn in_unit(self, unit: ScoreUnit) -> Eval {
        match (self, unit) {
            (Self::Mate(moves), _) => Eval::Mate(moves),
            (Self::Number(cp), ScoreUnit::Centipawns) => Eval::Cp(cp.round() as i32),
            (Self::Number(pawns), ScoreUnit::Pawns) => Eval::Cp((pawns * 100.0).round() as i32),
        }
    }
}

/// White's lead in material, in pawns.
pub fn material_lead(position: &Position) -> f64 {
    let count = |color, role| position.pieces(color, role).count() as i32;
    let lead = |role| (count(Color::White, role) - count(Color::Black, role)) * exchange_value(role);
    f64::from(Role::ALL.into_iter().filter(|&role| role != Role::King).map(lead).sum::<i32>()) / 100.0
}

/// The middle one of the numbers' sizes, or zero if there are none.
pub fn median_size(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut sizes: Vec<f64> = numbers.map(f64::abs).collect();
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len() / 2).copied().unwrap_or_default()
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
