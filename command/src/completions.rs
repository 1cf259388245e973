//! The `completions` command.

use clap_complete::Shell;

use crate::Common;

#[allow(missing_docs)]
#[derive(clap::Args)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

/// Prints the script for the program that `Cli` describes.
pub fn run<Cli: clap::CommandFactory>(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (mut command, mut script) = (Cli::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    let script = String::from_utf8(script)?;
    common.print(serde_json::json!({"script": script}), || script.clone())
}
