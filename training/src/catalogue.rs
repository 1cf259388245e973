//! `flenn-train motifs`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use flenn::torch::ODDS_CP;
use flenn::{Evaluator, Net};
use flenn_command::Common;
use flenn_explain::Catalogue;
use flenn_formats::write_atomically;
use flenn_rules::Position;

use crate::fit::{Recipe, ScoreSample, Shuffle, Sources};
use crate::import::ReadingArgs;
use crate::lesson::Lesson;

/// Positions taken from one game.
const EACH: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train motifs my.safetensors games.pgn --out catalogue")]
pub struct Args {
    /// The net file
    net: PathBuf,
    /// Folders of shards, shards, or files that import reads
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Write patterns.md, discoveries.md and their diagrams into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The most positions to look at
    #[arg(long, default_value_t = 10_000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50_000))]
    positions: u32,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let mut evaluator = Evaluator::new(Arc::new(Net::load(&args.net)?));
    let sources = Sources::of(&args.data, &args.reading.options(common)?)?;
    let (recipe, count) = (Recipe::default(), args.positions as usize);
    let scored = |lesson: &Lesson, ply: usize, position: &Position| {
        let sample = ScoreSample::of(lesson, ply, position, &recipe)?;
        Some((*position, Some(sample.targets(&recipe, None)[0])))
    };
    let mut samples = Shuffle::new(&sources.shards, 0).draw(count, EACH, |_| true, scored)?;
    if samples.is_empty() {
        samples =
            Shuffle::new(&sources.shards, 0).draw(count, EACH, |_| true, |_, _, position| Some((*position, None)))?;
    }
    ensure!(!samples.is_empty(), "the data holds no positions");
    let catalogue = Catalogue::of(&mut evaluator, &samples, ODDS_CP);
    if let Some(folder) = &args.out {
        for (name, text) in catalogue.files(&command(args)) {
            let path = folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| write_atomically(&path, text.as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    common.print(serde_json::to_value(&catalogue)?, || catalogue.to_string())
}

/// For the pages to quote, without this machine's folders.
fn command(args: &Args) -> String {
    let name = |path: &Path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    let data: Vec<String> = args.data.iter().map(|path| name(path)).collect();
    format!("flenn-train motifs {} {} --positions {} --out DIR", name(&args.net), data.join(" "), args.positions)
}
