//! How each protocol writes a move's squares.

use flenn_rules::{Move, MoveError, Position, Rules, Square};

/// A way to write moves in coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// `h3h10`
    Uci,
    /// `h2h9`: UCCI, and XBoard on a board of ten ranks.
    RanksFromZero,
    /// `7g7f`, `P*5e`: USI counts files from the right, and letters ranks from the top.
    Usi,
}

impl Coordinates {
    /// Those of the XBoard protocol.
    pub fn of_xboard(rules: &Rules) -> Self {
        if rules.size().ranks().len() == 10 { Self::RanksFromZero } else { Self::Uci }
    }

    /// `mv` as text.
    pub fn write(self, position: &Position, mv: Move) -> String {
        self.respell(position.rules(), &position.uci(mv))
    }

    /// A move in UCI's coordinates or in SAN, with its squares written in these.
    pub fn respell(self, rules: &Rules, mut text: &str) -> String {
        let (files, ranks, mut respelled) = (rules.size().files().len(), rules.size().ranks().len(), String::new());
        while let Some(first) = text.chars().next() {
            let (square, rest) = Square::split_off(text).unzip();
            let place = square.map(|square| (square.file(), square.rank().to_usize()));
            respelled += &match (self, place) {
                (Self::Uci, Some((file, rank))) => format!("{file}{}", rank + 1),
                (Self::RanksFromZero, Some((file, rank))) => format!("{file}{rank}"),
                (Self::Usi, Some((file, rank))) => {
                    format!("{}{}", files - file.to_usize(), char::from(b'a' + (ranks - 1 - rank) as u8))
                }
                (Self::Usi, None) if first == '@' => String::from("*"),
                (_, None) => first.to_string(),
            };
            text = rest.unwrap_or(&text[first.len_utf8()..]);
        }
        respelled
    }

    /// Reads a legal move. A final `=` says that the piece declines to promote.
    pub fn read(self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let bare = text.strip_suffix('=').filter(|_| position.rules().is_fairy()).unwrap_or(text);
        let as_written = |error| match error {
            MoveError::Illegal { fen, .. } => MoveError::Illegal { text: flenn_rules::excerpt(text), fen },
            MoveError::Ambiguous { fen, .. } => MoveError::Ambiguous { text: flenn_rules::excerpt(text), fen },
            MoveError::Unreadable { .. } => MoveError::Unreadable { text: flenn_rules::excerpt(text) },
        };
        match self {
            Self::Uci => position.parse_move(bare),
            Self::RanksFromZero if bare.starts_with("0-0") => position.parse_move(bare),
            Self::RanksFromZero => {
                let raised = |sign: char| sign.to_digit(10).map_or(sign.to_string(), |rank| (rank + 1).to_string());
                position.parse_move(&bare.chars().map(raised).collect::<String>()).map_err(as_written)
            }
            Self::Usi => {
                let found = position.legal_moves().into_iter().find(|&mv| self.write(position, mv) == bare);
                found.ok_or_else(|| MoveError::Illegal { text: flenn_rules::excerpt(text), fen: position.to_string() })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_protocol_names_the_same_move_in_its_own_way() {
        for (game, line, coordinates, text) in [
            ("xiangqi", "h3h10", Coordinates::RanksFromZero, "h2h9"),
            ("shogi", "c3c4", Coordinates::Usi, "7g7f"),
            ("shogi", "c3c4 g7g6 b2h8+", Coordinates::Usi, "8h2b+"),
            ("shogi", "c3c4 g7g6 b2h8+ g9h8 B@e5", Coordinates::Usi, "B*5e"),
            ("minishogi", "a2a3", Coordinates::Usi, "5d5c"),
        ] {
            let mut position = Rules::parse(game).unwrap().start();
            let (before, last) = line.rsplit_once(' ').unwrap_or(("", line));
            before.split_whitespace().for_each(|text| position = position.play(position.parse_move(text).unwrap()));
            let mv = position.parse_move(last).unwrap();
            assert_eq!(coordinates.write(&position, mv), text);
            assert_eq!(coordinates.read(&position, text).unwrap(), mv);
        }
    }
}
