//! The command line of `flenn-train`.

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use flenn::Net;
use flenn_command::{Common, completions};

use crate::{assess, calibrate, catalogue, fit, import, label, learn, selfplay};

/// Makes training data for flenn, and fits nets to it.
#[derive(Parser)]
#[command(name = "flenn-train", version)]
#[command(after_help = "Example: flenn-train learn --variant berolina+three-check --out my.safetensors --minutes 10")]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Turn games, puzzles and scored positions into shards
    Import(import::Args),
    /// Give every position in a folder of shards an engine's score and best move
    Label(label::Args),
    /// Let an engine play itself, and store the scored games as shards
    Selfplay(selfplay::Args),
    /// Train a net
    Fit(fit::Args),
    /// Train a net on positions that an engine plays or labels meanwhile, and store none of them
    Stream(fit::stream::Args),
    /// Teach a net the scores of another, such as one of an older format
    Distil(fit::distil::Args),
    /// Teach a net a game from its rules alone: self-play, fit, match and promote
    Learn(learn::Args),
    /// Fit a net's logical pruning, and its chances of winning, to a game
    Calibrate(calibrate::Args),
    /// Measure a net on data: its loss and move match
    Test(assess::Args),
    /// Show what the gates of a net mean, and which pairs of facts it has discovered
    Motifs(catalogue::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example: source <(flenn-train completions bash)")]
    Completions(completions::Args),
}

/// Carries out a command line, which begins with the name of the program.
pub fn run(words: Vec<OsString>) -> anyhow::Result<()> {
    let cli: Cli = flenn_command::parse(words, Net::builtins)?;
    let common = &cli.common;
    match cli.command {
        Command::Import(args) => import::run(&args, common),
        Command::Label(args) => label::run(&args, common),
        Command::Selfplay(args) => selfplay::run(&args, common),
        Command::Fit(args) => fit::run(&args, common),
        Command::Stream(args) => fit::stream::run(&args, common),
        Command::Distil(args) => fit::distil::run(&args, common),
        Command::Learn(args) => learn::run(&args, common),
        Command::Calibrate(args) => calibrate::run(&args, common),
        Command::Test(args) => assess::run(&args, common),
        Command::Motifs(args) => catalogue::run(&args, common),
        Command::Completions(args) => completions::run::<Cli>(&args, common),
    }
}
