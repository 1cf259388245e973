//! What an engine says of itself after `protover 2`.

use flenn_formats::Coordinates;
use flenn_rules::{Move, MoveKind, Position, excerpt};

use crate::client::ClientError;
use crate::client::engine_options::{EngineOptions, Values};

pub(super) struct Features {
    pub name: Option<String>,
    pub variants: Vec<String>,
    pub done: Option<bool>,
    pub ping: bool,
    pub setboard: bool,
    pub reuse: bool,
    pub time: bool,
    pub nps: bool,
    /// Chess960 castling is written as in UCI, not as `O-O`. No feature says so: it is learned from a refusal.
    pub castles_onto_rook: bool,
    usermove: bool,
    san: bool,
    options: EngineOptions,
    /// Settings that have commands of their own, under their UCI names.
    resources: EngineOptions,
}

impl Default for Features {
    fn default() -> Self {
        Self {
            name: None,
            variants: vec!["normal".to_owned()],
            done: None,
            ping: false,
            setboard: false,
            reuse: true,
            time: true,
            nps: false,
            castles_onto_rook: false,
            usermove: false,
            san: false,
            options: EngineOptions::default(),
            resources: EngineOptions::default(),
        }
    }
}

impl Features {
    /// Takes in a line and adds the replies to it. Returns whether it was one of features.
    pub fn read(&mut self, line: &str, replies: &mut String) -> bool {
        // A prompt may come first.
        let Some((_, mut rest)) = line.split_once("feature ").filter(|_| !line.starts_with("tell")) else {
            return false;
        };
        let mut found = false;
        while let Some((name, tail)) = rest.split_once('=') {
            let value;
            (value, rest) = match tail.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => tail.split_once(char::is_whitespace).unwrap_or((tail, "")),
            };
            let name = name.split_whitespace().next_back().unwrap_or_default();
            *replies += &format!("{} {name}\n", if self.take(name, value) { "accepted" } else { "rejected" });
            found = true;
        }
        found
    }

    /// Returns whether the feature is honoured.
    fn take(&mut self, name: &str, value: &str) -> bool {
        let is_on = value == "1";
        match name {
            "myname" => self.name = Some(excerpt(value.trim())).filter(|name| !name.is_empty()),
            "variants" => self.variants = value.split(',').map(|name| name.trim().to_owned()).collect(),
            "done" => self.done = Some(is_on),
            "ping" => self.ping = is_on,
            "setboard" => self.setboard = is_on,
            "reuse" => self.reuse = is_on,
            "time" => self.time = is_on,
            "nps" => self.nps = is_on,
            "usermove" => self.usermove = is_on,
            "san" => self.san = is_on,
            "memory" if is_on => self.resources.insert("Hash", Values::Range(1..=i32::MAX.into())),
            "smp" if is_on => self.resources.insert("Threads", Values::Range(1..=i32::MAX.into())),
            "egt" if value.contains("syzygy") => self.resources.insert("SyzygyPath", Values::Text),
            "option" => return read_option(value).map(|(name, values)| self.options.insert(name, values)).is_some(),
            // Signals are never sent.
            "sigint" | "sigterm" => return !is_on,
            "memory" | "smp" | "egt" | "colors" | "draw" | "playother" | "analyze" | "name" | "debug" => {}
            _ => return false,
        }
        true
    }

    /// The line that sets an option.
    pub fn option_command(&self, name: &str, value: &str) -> Result<String, ClientError> {
        let (name, value) = match self.options.check(name, value) {
            Err(ClientError::UnknownOption { .. }) => {
                let (name, value) = self.resources.check(name, value)?;
                let command = match name {
                    "Hash" => "memory",
                    "Threads" => "cores",
                    _ => "egtpath syzygy",
                };
                return Ok(format!("{command} {}\n", value.unwrap_or_default()));
            }
            checked => checked?,
        };
        Ok(value.map_or_else(|| format!("option {name}\n"), |value| format!("option {name}={value}\n")))
    }

    /// A move as the engine wants it written.
    pub fn move_text(&self, position: &Position, mv: Move) -> String {
        if mv.kind() == MoveKind::Castle && position.rules().is_chess960() && !self.castles_onto_rook {
            String::from(if mv.to() > mv.from() { "O-O" } else { "O-O-O" })
        } else {
            let text = if self.san { position.san(mv) } else { position.uci(mv) };
            Coordinates::of_xboard(position.rules()).respell(position.rules(), &text)
        }
    }

    pub fn move_command(&self, text: &str) -> String {
        format!("{}{text}\n", if self.usermove { "usermove " } else { "" })
    }
}

/// `NAME -KIND ...`, where the name may hold spaces and hyphens.
fn read_option(text: &str) -> Option<(&str, Values)> {
    text.match_indices(" -").find_map(|(at, _)| {
        let (kind, rest) = text[at + 2..].split_once(' ').unwrap_or((&text[at + 2..], ""));
        let number = |index| rest.split_whitespace().nth(index)?.parse().ok();
        let values = match kind {
            "spin" | "slider" => Values::Range(number(1).unwrap_or(i64::MIN)..=number(2).unwrap_or(i64::MAX)),
            "check" => Values::Bit,
            "combo" => {
                Values::OneOf(rest.split("///").map(|each| each.trim().trim_start_matches('*').into()).collect())
            }
            "button" | "save" | "reset" => Values::Button,
            "string" | "file" | "path" => Values::Text,
            _ => return None,
        };
        Some((text[..at].trim(), values))
    })
}
