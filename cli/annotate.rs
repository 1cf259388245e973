//! `flenn annotate`

mod file;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use flenn_command::Common;
use flenn_explain::{Habits, Review};
use flenn_formats::{Entry, FirstMove, ReadOptions, read};
use flenn_rules::Color;
use flenn_search::{Limits, Signals};
use indicatif::ProgressBar;
use serde_json::json;

use crate::limit::LimitArgs;
use file::{AnnotatedFile, MARK};

const DEFAULT_NODES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Each position is searched once, by default for 100,000 nodes.\n\n\
    Example: flenn annotate games.pgn --side white --out annotated.pgn")]
pub struct Args {
    /// A PGN file
    file: PathBuf,
    #[command(flatten)]
    limit: LimitArgs,
    /// Comment only this side's moves: white or black
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    side: Option<Color>,
    /// Sum up this player's errors [default: whoever plays in most of the games]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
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
    let (mut pgn, mut reviews, mut skipped) = (String::new(), Vec::new(), Vec::new());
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
        let name = |tag| tags.iter().rfind(|(name, _)| *name == tag).map_or("?".to_owned(), |(_, name)| name.clone());
        let progress = ProgressBar::new(record.game.moves().len() as u64);
        let review =
            Review::of(&mut engine, &record.game, ["White", "Black"].map(name), &limits, &Signals::default(), || {
                progress.inc(1)
            });
        progress.finish_and_clear();
        let text = review.pgn(&tags, &record.game, &records.annotations().asides, record.result, args.side);
        reviews.push(review);
        match &mut out {
            Some(out) => out.add(&text)?,
            None if common.json => pgn += &text,
            None => match std::io::stdout().write_all(text.as_bytes()) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
                written => written?,
            },
        }
    }
    let habits = Habits::of(&reviews, args.player.as_deref());
    if let Some(player) = args.player.as_ref().filter(|_| habits.is_none()) {
        eprintln!("no game has a player named '{}'", flenn_rules::excerpt(player));
    }
    if out.is_none() && !common.json {
        // Standard output holds the games and nothing else.
        habits.inspect(|habits| eprintln!("{habits}"));
        return Ok(());
    }
    let (games, pgn) = (reviews.len(), out.is_none().then_some(pgn));
    let json = json!({"games": games, "skipped": skipped, "pgn": pgn, "reviews": reviews, "player": habits});
    common.print(json, || {
        let of_game =
            |review: &Review| format!("{} - {}\n  {}\n\n", review.white, review.black, review.sentences().join("\n  "));
        let (each, habits) = (reviews.iter().map(of_game), habits.iter().map(|habits| format!("{habits}\n\n")));
        each.chain(habits).collect::<String>() + &format!("games annotated: {games}; skipped: {}", skipped.len())
    })
}
