//! `flenn-train motifs`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use flenn::ODDS_CP;
use flenn::{Evaluator, Net};
use flenn_command::Common;
use flenn_explain::{Catalogue, Sample};
use flenn_formats::output::{FileKind, OutputRule, beginning};
use flenn_rules::{Color, Position};

use crate::fit::{Recipe, ScoreSample, Shuffle, Sources, files_of};
use crate::import::ReadingArgs;
use crate::lesson::Lesson;

/// Positions taken from one game.
const EACH: usize = 8;

const PAGE: FileKind = FileKind {
    name: "a page that flenn-train motifs wrote",
    matches: |path| beginning(path).contains(" positions, by:\n\n```sh\nflenn-train motifs "),
};
const DIAGRAM: FileKind = FileKind {
    name: "a diagram that flenn-train motifs drew",
    matches: |path| {
        Some(beginning(path)).is_some_and(|svg| svg.starts_with("<svg ") && svg.contains(" to move.</text>"))
    },
};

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
    #[arg(long, default_value_t = 10_000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let mut evaluator = Evaluator::new(Arc::new(Net::load(&args.net)?));
    if evaluator.net().is_older() {
        eprintln!("warning: this net is of an older format, and has no facts to read; distil converts it");
    }
    let sources = Sources::open(&args.data, &args.reading.options(common)?, &std::env::temp_dir())?;
    let (recipe, count) = (Recipe::default(), args.positions as usize);
    let scored = |lesson: &Lesson, ply: usize, position: &Position| {
        let sample = ScoreSample::of(lesson, ply, position, &recipe)?;
        let ratings = lesson.rating_of(Color::White).zip(lesson.rating_of(Color::Black));
        Some(Sample {
            position: *position,
            expected: Some(sample.targets(&recipe, None)[0]),
            game: lesson.fingerprint(),
            white_points: lesson.points(Color::White),
            rating_lead: ratings.map_or(0.0, |(white, black)| f32::from(white) - f32::from(black)),
        })
    };
    let mut samples = Shuffle::new(&sources.shards, 0).draw(count, EACH, |_| true, scored)?;
    if samples.is_empty() {
        samples = Shuffle::new(&sources.shards, 0).draw(
            count,
            EACH,
            |_| true,
            |_, _, position| Some(Sample::of(*position)),
        )?;
    }
    ensure!(!samples.is_empty(), "the data holds no positions");
    let catalogue = Catalogue::of(&mut evaluator, &samples, ODDS_CP);
    if let Some(folder) = &args.out {
        write(folder, &catalogue.files(&command(args)), &common.output_rule(&files_of(&args.data)?))?;
    }
    common.print(serde_json::to_value(&catalogue)?, || catalogue.to_string())
}

/// Writes nothing unless every file may be written.
fn write(folder: &Path, files: &[(String, String)], rule: &OutputRule) -> anyhow::Result<()> {
    let claim = |name: &str| {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(rule.claim(&path, if name.ends_with(".md") { PAGE } else { DIAGRAM })?)
    };
    let outputs = files.iter().rev().map(|(name, _)| claim(name)).collect::<anyhow::Result<Vec<_>>>()?;
    outputs.iter().zip(files.iter().rev()).try_for_each(|(output, (_, text))| Ok(output.write(text.as_bytes())?))
}

/// For the pages to quote, without the user's folders.
fn command(args: &Args) -> String {
    let name = |path: &Path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    let data: Vec<String> = args.data.iter().map(|path| name(path)).collect();
    format!("flenn-train motifs {} {} --positions {} --out DIR", name(&args.net), data.join(" "), args.positions)
}
