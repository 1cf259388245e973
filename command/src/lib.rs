//! What every command of both programs shares: three flags, and how results and errors are printed.
//!
//! It serves `flenn` and `flenn-train` alone, and is no stable interface.

pub mod completions;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use flenn_formats::output::OutputRule;
use flenn_rules::{Catalog, Rules};
use serde_json::Value;

// A doc comment here would become the programs' own description.
#[allow(missing_docs)]
#[derive(clap::Args)]
pub struct Common {
    /// Print one JSON value and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// A file of your own variants: TOML, or Fairy-Stockfish's variants.ini
    #[arg(long, global = true, value_name = "FILE")]
    pub variants_file: Option<PathBuf>,
    /// Use an output file even if this command did not write it, or resume a match whose engine has changed
    #[arg(long, global = true)]
    pub force: bool,
}

impl Common {
    /// The built-in variants, and those of the variants file.
    pub fn catalog(&self) -> anyhow::Result<Catalog> {
        Ok(self.variants_file.as_deref().map(flenn_formats::read_variants).transpose()?.unwrap_or_default())
    }

    /// Compiles a spec, which may name one of the user's variants.
    pub fn rules(&self, spec: &str) -> anyhow::Result<&'static Rules> {
        Ok(self.catalog()?.rules(spec)?)
    }

    /// Which files this run may write, given the files of games or positions that it reads.
    pub fn output_rule(&self, inputs: &[PathBuf]) -> OutputRule {
        OutputRule::new(self.force, inputs)
    }

    /// Prints the JSON value or the text for a person, whichever was asked for.
    pub fn print(&self, json: Value, text: impl FnOnce() -> String) -> anyhow::Result<()> {
        let shown = if self.json { json.to_string() } else { text() };
        match writeln!(std::io::stdout(), "{}", shown.trim_end()) {
            // The reader, `head` perhaps, has seen enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }
}

/// Reads the command line. `--version` lists the built-in `nets`, which are unpacked only when it is given.
pub fn parse<Cli: clap::Parser>(
    words: Vec<OsString>,
    nets: fn() -> Vec<(&'static str, String)>,
) -> anyhow::Result<Cli> {
    Cli::try_parse_from(words).map_err(|error| {
        if error.kind() != clap::error::ErrorKind::DisplayVersion {
            return error.into();
        }
        let nets: String = nets().iter().map(|(name, identity)| format!("net {name} {identity}\n")).collect();
        // Nothing is lost if the reader has gone.
        _ = write!(std::io::stdout(), "{error}{nets}");
        std::process::exit(0)
    })
}

/// Reports a failure as one line on standard error, with status 2.
pub fn exit_status(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let message = match error.downcast_ref::<clap::Error>() {
        Some(help) if !help.use_stderr() => help.exit(),
        Some(usage) => usage
            .to_string()
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"))
            .collect::<Vec<_>>()
            .join(" "),
        None => format!("error: {error:#}"),
    };
    eprintln!("{}", message.split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::from(2)
}
