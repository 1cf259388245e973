//! `flenn annotate`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use flenn_command::Common;
use flenn_explain::{Note, annotate, annotated_pgn};
use flenn_formats::{Entry, FirstMove, ReadOptions, read, write_atomically};
use flenn_rules::{Color, Game};
use flenn_search::{Engine, Limits};
use indicatif::ProgressBar;
use serde_json::json;

use crate::limit::LimitArgs;

const USUAL_NODES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Each move is searched twice, without a limit for 100,000 nodes.\n\n\
    Example: flenn annotate games.pgn --side white --out annotated.pgn")]
pub struct Args {
    /// A PGN file
    file: PathBuf,
    #[command(flatten)]
    limit: LimitArgs,
    /// Comment only this side's moves: white or black
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    side: Option<Color>,
    /// Write the games here, in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The game of records that name none
    #[arg(long, value_name = "SPEC")]
    variant: Option<String>,
}

fn colour(text: &str) -> Result<Color, &'static str> {
    text.to_ascii_lowercase().parse().map_err(|_| "expected white or black")
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let rules = args.variant.as_deref().map(|spec| common.rules(spec)).transpose()?;
    // Whatever looks like a puzzle keeps its first move.
    let options = ReadOptions { catalog: common.catalog()?, rules, first_move: FirstMove::Solver };
    let mut records = read(&args.file, &options)?;
    args.out.as_deref().map(|out| check_output(out, &args.file)).transpose()?;
    let (mut engine, limits) = (args.limit.engine()?, args.limit.limits_or(Limits::nodes(USUAL_NODES)));
    let (mut pgn, mut games, mut skipped, mut damage) = (String::new(), 0, Vec::new(), None);
    while let Some(entry) = records.next() {
        let (record, fault) = match entry {
            Ok(Entry::Record(record)) => (Some(record), records.annotations().shortened.clone()),
            Ok(Entry::Skipped(fault)) => (None, Some(fault)),
            // The games before the damage are still written.
            Err(error) if games > 0 => {
                damage = Some(error);
                break;
            }
            Err(error) => return Err(error.into()),
        };
        skipped.extend(fault);
        let Some(record) = record else { continue };
        // A later tag replaces an earlier one of the same name.
        let mut tags = vec![("Annotator", "flenn".to_owned())];
        tags.extend(records.annotations().tags.iter().map(|(name, value)| (name.as_str(), value.clone())));
        let notes = notes(&mut engine, &record.game, &limits, args.side);
        let text = annotated_pgn(&tags, &record.game, &notes, record.result);
        games += 1;
        if args.out.is_some() || common.json {
            pgn += &text;
            continue;
        }
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            written => written?,
        }
    }
    skipped.iter().for_each(|fault| eprintln!("skipped {fault}"));
    if let Some(out) = &args.out {
        write_atomically(out, pgn.as_bytes()).with_context(|| format!("cannot write {}", out.display()))?;
    }
    if let Some(error) = damage {
        return Err(error.into());
    }
    if args.out.is_none() && !common.json {
        return Ok(());
    }
    let json = json!({"games": games, "skipped": skipped, "pgn": args.out.is_none().then_some(pgn)});
    common.print(json, || format!("games annotated: {games}; skipped: {}", skipped.len()))
}

/// Refuses before the searches what would fail, or do harm, after them.
fn check_output(out: &Path, input: &Path) -> anyhow::Result<()> {
    let is_input = out.canonicalize().is_ok_and(|out| input.canonicalize().is_ok_and(|input| input == out));
    ensure!(!is_input, "--out is the input file, whose comments and variations would be lost: name another");
    let has_folder = out.parent().is_none_or(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    ensure!(has_folder, "cannot write {}: its folder does not exist", out.display());
    ensure!(!out.is_dir(), "cannot write {}: it is a folder", out.display());
    Ok(())
}

fn notes(engine: &mut Engine, whole: &Game, limits: &Limits, side: Option<Color>) -> Vec<Option<Note>> {
    let (mut game, mut notes) = (Game::new(*whole.start()), Vec::new());
    let progress = ProgressBar::new(whole.moves().len() as u64);
    engine.clear();
    for &mv in whole.moves() {
        let is_wanted = side.is_none_or(|side| side == game.position().turn());
        notes.push(is_wanted.then(|| annotate(engine, &game, mv, limits)));
        game.play(mv);
        progress.inc(1);
    }
    progress.finish_and_clear();
    notes
}
