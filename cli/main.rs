//! The `flenn` program: one module a command, each only parsing and printing.

mod annotate;
mod args;
mod balance;
mod bench;
mod bestmove;
mod eval;
mod explain;
mod genfens;
mod limit;
mod matches;
mod moves;
mod perft;
mod play;
mod puzzles;
mod serve;
#[cfg(feature = "tune")]
mod spsa;
mod tactics;
mod variants;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use flenn::Net;
use flenn_command::{Common, completions};
use flenn_rules::Catalog;

/// A chess-variant engine. Without a command it speaks UCI or XBoard on standard input and output.
#[derive(Parser)]
#[command(name = "flenn", version, after_help = "Example: flenn explain --variant atomic --moves \"Nf3 f6\"")]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Search a position for its best move
    Bestmove(bestmove::Args),
    /// Score a position without searching, term by term
    Eval(eval::Args),
    /// Find the best move, and say why it is best
    Explain(explain::Args),
    /// Comment whole games with scores, marks and reasons
    Annotate(annotate::Args),
    /// List the forks, pins and other motifs of a position or a line
    Tactics(tactics::Args),
    /// Play a game against the engine in the terminal
    Play(play::Args),
    /// Open a board in the browser
    Serve(serve::Args),
    /// Count how many puzzles of a file the engine solves
    Puzzles(puzzles::Args),
    /// Search a fixed set of positions, and print the node count and the speed
    Bench(bench::Args),
    /// List the legal moves, and say whether the game is over
    Moves(moves::Args),
    /// Count the leaves of the move tree
    Perft(perft::Args),
    /// List the variants, layouts and presets
    #[command(after_help = "Example: flenn variants --variants-file mine.toml")]
    Variants,
    /// Play a game against itself, and say whether it is fair
    Balance(balance::Args),
    /// Speak UCI or XBoard, with the games of a variants file
    #[command(after_help = "Example: flenn load variants.ini")]
    Load {
        /// As for --variants-file
        file: PathBuf,
    },
    /// Referee a match or a tournament between engines
    Match(matches::Args),
    /// Print random, level openings, for OpenBench or for a match
    Genfens(genfens::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example: source <(flenn completions bash)")]
    Completions(completions::Args),
    /// Print the numbers of the search as OpenBench's SPSA input
    #[cfg(feature = "tune")]
    #[command(after_help = "Example: flenn spsa")]
    Spsa,
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let common = &cli.common;
    let Some(command) = cli.command else { return speak_to_gui(common.catalog()?) };
    match command {
        Command::Bestmove(args) => bestmove::run(&args, common),
        Command::Eval(args) => eval::run(&args, common),
        Command::Explain(args) => explain::run(&args, common),
        Command::Annotate(args) => annotate::run(&args, common),
        Command::Tactics(args) => tactics::run(&args, common),
        Command::Play(args) => play::run(&args, common),
        Command::Serve(args) => serve::run(&args, common),
        Command::Puzzles(args) => puzzles::run(&args, common),
        Command::Bench(args) => bench::run(&args, common),
        Command::Moves(args) => moves::run(&args, common),
        Command::Perft(args) => perft::run(&args, common),
        Command::Variants => variants::run(common),
        Command::Balance(args) => balance::run(&args, common),
        Command::Load { file } => speak_to_gui(flenn_formats::read_variants(&file)?),
        Command::Match(args) => matches::run(&args, common),
        Command::Genfens(args) => genfens::run(&args, common),
        Command::Completions(args) => completions::run::<Cli>(&args, common),
        #[cfg(feature = "tune")]
        Command::Spsa => spsa::run(common),
    }
}

fn speak_to_gui(catalog: Catalog) -> anyhow::Result<()> {
    match flenn_uci::engine::serve(std::io::stdin(), std::io::stdout(), catalog) {
        // The GUI has gone.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

fn main() -> ExitCode {
    let arguments = genfens::split_into_words(std::env::args_os().collect());
    flenn_command::exit_status(flenn_command::parse(arguments, Net::builtins).and_then(run))
}
