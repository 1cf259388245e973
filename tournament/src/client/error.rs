//! What can go wrong with an engine.

use std::time::Duration;

use flenn_rules::Color;

/// An engine that cannot be started, cannot do what is asked, or misbehaves.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ClientError {
    #[error("the command '{command}' is empty or has an unclosed quote")]
    Command { command: String },
    #[error("cannot run '{program}': {cause}")]
    Spawn { program: String, cause: std::io::Error },
    #[error("the engine has no option '{name}'")]
    UnknownOption { name: String },
    #[error("option '{name}' takes {takes}, not '{value}'")]
    OptionValue { name: String, value: String, takes: String },
    #[error("the engine refused a setting: {complaint}")]
    Refused { complaint: String },
    #[error("the engine does not play {spec}")]
    UnknownRules { spec: String },
    #[error("there is no move to search in {fen}")]
    NoLegalMove { fen: String },
    #[error("the engine crashed before {awaited} ({how})")]
    Crashed { awaited: &'static str, how: String },
    #[error("the engine hung: no {awaited} in {:.1} s", .limit.as_secs_f64())]
    Hung { awaited: &'static str, limit: Duration },
    #[error("the engine flooded its output before {awaited}")]
    Flooded { awaited: &'static str },
    #[error("the engine played the illegal move '{text}' in {fen}")]
    IllegalMove { text: String, fen: String },
    #[error("the XBoard protocol cannot carry {spec}, which has turns of two moves")]
    NoTurnsOfTwo { spec: String },
    #[error("the engine takes no limit of nodes (it lacks the feature nps): give it a depth or a clock")]
    NoNodeLimit,
    #[error("the engine has no setboard, and edit cannot describe {fen}")]
    NoSetboard { fen: String },
    #[error("the engine resigned")]
    Resigned,
    #[error("the engine claimed '{claim}' in {fen}")]
    Claimed { winner: Option<Color>, claim: String, fen: String },
    #[error("the engine refused legal play with '{reply}' on the way to {fen}")]
    Rejected { reply: String, fen: String },
    #[error("the engine was stopped after an earlier fault")]
    Stopped,
}
