//! The `flenn-train` program.

fn main() -> std::process::ExitCode {
    flenn_command::exit_status(flenn_train::run(std::env::args_os().collect()))
}
