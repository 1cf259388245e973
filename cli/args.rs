//! The flags that give a position.

use anyhow::Context;
use flenn_command::Common;
use flenn_rules::Game;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The game: a named variant or a layout, with any presets
    #[arg(long, default_value = "chess", value_name = "SPEC")]
    variant: String,
    /// The position, if not the game's start
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, in coordinates or SAN
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
}

impl PositionArgs {
    pub fn game(&self, common: &Common) -> anyhow::Result<Game> {
        let rules = common.rules(&self.variant)?;
        let mut game = Game::new(self.fen.as_ref().map_or(Ok(rules.start()), |fen| rules.position_or_chess960(fen))?);
        for (number, text) in (1..).zip(self.moves.split_whitespace().filter_map(without_move_number)) {
            game.play_text(text).with_context(|| format!("move {number} of --moves"))?;
        }
        Ok(game)
    }
}

/// Lets `1. e4 e5 2.Nf3` be pasted as it is.
fn without_move_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { word };
    (!text.is_empty()).then_some(text)
}
