//! The `position` command.

use flenn_rules::{Game, Rules, excerpt};

/// `text` follows the word `position`.
pub fn read(text: &str, rules: &'static Rules) -> Result<Game, String> {
    let mut words = text.split_whitespace();
    let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let start = match setup[..] {
        ["startpos"] => rules.start(),
        ["fen", ref fields @ ..] => rules.position(&fields.join(" ")).map_err(|cause| cause.to_string())?,
        _ => return Err(format!("position needs 'startpos' or 'fen ...', not '{}'", excerpt(&setup.join(" ")))),
    };
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(words) {
        game.play_text(text).map_err(|cause| format!("move {number}: {cause}"))?;
    }
    Ok(game)
}
