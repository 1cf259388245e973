//! `flenn tactics`

mod score;
mod text;

use std::path::PathBuf;

use anyhow::Context;
use flenn_command::Common;
use flenn_formats::FirstMove;
use flenn_rules::{Game, Move};
use flenn_tactics::{Report, findings_after};
use serde_json::json;

use crate::args::PositionArgs;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn tactics --fen \"r3k3/8/8/3N4/8/8/8/4K3 w\" --line \"Nc7+ Kd7 Nxa8\"")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Also name the themes of these moves, played from the position
    #[arg(long, value_name = "MOVES")]
    line: Option<String>,
    /// Instead, compare the themes found in a file's puzzles with their labels
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "fen", "moves", "line"])]
    score_themes: Option<PathBuf>,
    /// Who makes the first move of that file's lines: solver, opponent or auto [default: auto]
    #[arg(long, value_name = "WHO", requires = "score_themes")]
    first_move: Option<FirstMove>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    if let Some(file) = &args.score_themes {
        return score::run(file, args.first_move.unwrap_or_default(), common);
    }
    let game = args.position.game(common)?;
    let line = args.line.as_deref().map(|text| read_line(&game, text)).transpose()?;
    let (position, report) = (game.position(), Report::of(game.position()));
    let (mut json, mut text) = (serde_json::to_value(&report)?, text::motifs(position, &report));
    if let Some(line) = line {
        let findings = findings_after(&game, &line);
        json["themes"] = findings.iter().map(|finding| finding.theme.name()).collect();
        json["findings"] = json!(findings);
        text += &text::themes(position, &line, &findings);
    }
    common.print(json, || text)
}

fn read_line(game: &Game, text: &str) -> anyhow::Result<Vec<Move>> {
    let mut game = game.clone();
    let words = text.split_whitespace().map(|word| match word.split_once('.') {
        Some((number, rest)) if number.chars().all(|c| c.is_ascii_digit()) => rest.trim_start_matches('.'),
        _ => word,
    });
    let numbered = (1..).zip(words.filter(|word| !word.is_empty()));
    numbered.map(|(number, word)| game.play_text(word).with_context(|| format!("move {number} of --line"))).collect()
}
