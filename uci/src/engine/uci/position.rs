//! The `position` command.

use flenn_rules::{Game, Rules, excerpt};

use super::dialect::{Dialect, fen_of_sfen};

/// `text` follows the word `position`.
pub fn read(dialect: Dialect, text: &str, rules: &'static Rules) -> Result<Game, String> {
    let mut words = text.split_whitespace();
    let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let read_fen = |fen: String| rules.position(&fen).map_err(|cause| cause.to_string());
    let start = match setup[..] {
        ["startpos"] => rules.start(),
        ["sfen", ref fields @ ..] => read_fen(fen_of_sfen(&fields.join(" ")))?,
        // Red moves first in xiangqi.
        ["fen", board, "r", ref rest @ ..] if dialect == Dialect::Ucci => {
            read_fen(format!("{board} w {}", rest.join(" ")))?
        }
        ["fen", ref fields @ ..] => read_fen(fields.join(" "))?,
        _ => return Err(format!("position needs 'startpos' or 'fen ...', not '{}'", excerpt(&setup.join(" ")))),
    };
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(words) {
        game.play(
            dialect.coordinates().read(game.position(), text).map_err(|cause| format!("move {number}: {cause}"))?,
        );
    }
    Ok(game)
}
