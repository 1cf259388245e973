//! `flenn annotate`

mod file;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use flenn_command::Common;
use flenn_explain::{Note, annotate, annotated_pgn};
use flenn_formats::{Entry, FirstMove, ReadOptions, read};
use flenn_rules::{Color, Game, Move};
use flenn_search::{Engine, Limits};
use indicatif::ProgressBar;
use serde_json::json;

use crate::limit::LimitArgs;
use file::{AnnotatedFile, MARK};

const DEFAULT_NODES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Each move is searched twice, by default for 100,000 nodes.\n\n\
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
    /// The variant of games that do not name one
    #[arg(long, value_name = "SPEC")]
    variant: Option<String>,
}

fn colour(text: &str) -> Result<Color, &'static str> {
    text.to_ascii_lowercase().parse().map_err(|_| "expected white or black")
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let rules = args.variant.as_deref().map(|spec| common.rules(spec)).transpose()?;
    // With `FirstMove::Solver`, a game that looks like a puzzle keeps its first move.
    let options = ReadOptions {
        catalog: common.catalog()?,
        rules,
        first_move: FirstMove::Solver,
        whole_games: true,
        ..ReadOptions::default()
    };
    let mut records = read(&args.file, &options)?;
    let rule = common.output_rule(std::slice::from_ref(&args.file));
    let mut out = args.out.as_deref().map(|path| AnnotatedFile::claim(&rule, path)).transpose()?;
    let (mut engine, limits) = (args.limit.engine()?, args.limit.limits_or(Limits::nodes(DEFAULT_NODES)));
    let (mut pgn, mut games, mut skipped) = (String::new(), 0, Vec::new());
    while let Some(entry) = records.next() {
        let record = match entry? {
            Entry::Record(record) => record,
            Entry::Skipped(fault) => {
                eprintln!("skipped {fault}");
                skipped.push(fault);
                continue;
            }
        };
        // A later tag replaces an earlier one of the same name.
        let mut tags = vec![("Annotator", "flenn".to_owned())];
        tags.extend(records.annotations().tags.iter().map(|(name, value)| (name.as_str(), value.clone())));
        tags.push((MARK.0, MARK.1.to_owned()));
        let notes = notes(&mut engine, &record.game, &limits, args.side);
        let text = annotated_pgn(&tags, &record.game, &notes, record.result);
        games += 1;
        match &mut out {
            Some(out) => out.add(&text)?,
            None if common.json => pgn += &text,
            None => match std::io::stdout().write_all(text.as_bytes()) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
                written => written?,
            },
        }
    }
    if out.is_none() && !common.json {
        return Ok(());
    }
    let json = json!({"games": games, "skipped": skipped, "pgn": out.is_none().then_some(pgn)});
    common.print(json, || format!("games annotated: {games}; skipped: {}", skipped.len()))
}

fn notes(engine: &mut Engine, whole: &Game, limits: &Limits, side: Option<Color>) -> Vec<Option<Note>> {
    let (mut game, mut notes) = (Game::new(*whole.start()), Vec::new());
    let progress = ProgressBar::new(whole.moves().len() as u64);
    engine.clear();
    for &mv in whole.moves() {
        let is_wanted = mv != Move::NULL && side.is_none_or(|side| side == game.position().turn());
        notes.push(is_wanted.then(|| annotate(engine, &game, mv, limits)));
        game.play(mv);
        progress.inc(1);
    }
    progress.finish_and_clear();
    notes
}
