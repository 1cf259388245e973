//! The `flenn` program: one module a command, each only parsing and printing.

mod args;
mod common;
mod matches;
mod moves;

mod perft;
mod variants;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use common::Common;

/// A chess-variant engine. Without a command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "flenn", version)]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the legal moves, and say whether the game is over
    Moves(moves::Args),
    /// Count the leaves of the move tree
    Perft(perft::Args),
    /// List the variants, layouts and presets
    Variants,
    /// Referee a match or a tournament between engines
    Match(matches::Args),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let common = &cli.common;
    match cli.command {
        Command::Moves(args) => moves::run(&args, common),
        Command::Perft(args) => perft::run(&args, common),
        Command::Variants => variants::run(common),
        Command::Match(args) => matches::run(&args, common),
    }
}

fn main() -> ExitCode {
    common::exit_status(Cli::try_parse().map_err(Into::into).and_then(run))
}
