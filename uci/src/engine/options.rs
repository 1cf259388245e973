//! The engine's options: how they are declared, and what setting each does.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use flenn::{Backend, Device, Evaluator, Net};
use flenn_rules::{Catalog, Rules, excerpt};
use flenn_search::{DEFAULT_HASH_MB, Engine, MAX_HASH_MB, MAX_THREADS};

const EMPTY: &str = "<empty>";
/// Cute Chess sets a variant only if it finds its own name for it.
const OTHER_NAMES: [&str; 2] = ["standard", "fischerandom"];

struct Spin {
    name: &'static str,
    default: i64,
    range: RangeInclusive<i64>,
}

const HASH: Spin = Spin { name: "Hash", default: DEFAULT_HASH_MB as i64, range: 1..=MAX_HASH_MB as i64 };
const THREADS: Spin = Spin { name: "Threads", default: 1, range: 1..=MAX_THREADS as i64 };
const LINES: Spin = Spin { name: "MultiPV", default: 1, range: 1..=500 };
const OVERHEAD: Spin = Spin { name: "Move Overhead", default: 10, range: 0..=10_000 };

impl Spin {
    fn declaration(&self) -> String {
        format!("{} type spin default {} min {} max {}", self.name, self.default, self.range.start(), self.range.end())
    }

    fn read(&self, value: &str) -> Result<i64, String> {
        let (name, least, most) = (self.name, self.range.start(), self.range.end());
        let number = value.parse().ok().filter(|number| self.range.contains(number));
        number.ok_or_else(|| format!("{name} must be a whole number from {least} to {most}, not '{}'", excerpt(value)))
    }
}

#[cfg(feature = "tune")]
fn tunables() -> impl Iterator<Item = (Spin, &'static flenn_search::Tunable)> {
    flenn_search::TUNABLES.iter().map(|tunable| {
        let range = i64::from(*tunable.range.start())..=i64::from(*tunable.range.end());
        (Spin { name: tunable.name, default: tunable.default.into(), range }, tunable)
    })
}

/// The options that together say which game is played.
#[derive(Clone)]
struct GameChoice {
    catalog: Catalog,
    variant: String,
    spec: String,
    chess960: bool,
}

impl GameChoice {
    fn rules(&self) -> Result<&'static Rules, String> {
        let named = self.catalog.rules(if self.spec.is_empty() { &self.variant } else { &self.spec }).map_err(text)?;
        if !self.chess960 {
            return Ok(named);
        }
        // The switch swaps the standard layout for Chess960's, and means nothing on any other.
        let listed = self.catalog.variants().iter().find(|variant| variant.name == named.spec());
        let spec = listed.map_or(named.spec(), |variant| &variant.spec);
        match spec.strip_prefix("layout:standard").or(spec.strip_prefix("chess")) {
            Some(presets) if presets.is_empty() || presets.starts_with('+') => {
                Rules::parse(&format!("layout:chess960{presets}")).map_err(text)
            }
            _ => Ok(named),
        }
    }
}

#[derive(Clone)]
struct NetChoice {
    net: Arc<Net>,
    backend: Backend,
    device: Device,
}

pub struct Options {
    pub lines: usize,
    pub overhead: Duration,
    game: GameChoice,
    rules: &'static Rules,
    net: NetChoice,
}

fn text(cause: impl Display) -> String {
    cause.to_string()
}

impl Options {
    pub fn new(catalog: Catalog) -> Self {
        Self {
            lines: LINES.default as usize,
            overhead: Duration::from_millis(OVERHEAD.default as u64),
            game: GameChoice { catalog, variant: "chess".to_owned(), spec: String::new(), chess960: false },
            rules: Rules::chess(),
            net: NetChoice { net: Net::builtin(), backend: Backend::Simd, device: Device::Auto },
        }
    }

    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// The `option` lines, each with its line end.
    pub fn declarations(&self) -> String {
        let names = self.game.catalog.variants().iter().map(|variant| variant.name.as_str()).chain(OTHER_NAMES);
        let mut options: Vec<String> = [HASH, THREADS, LINES, OVERHEAD].iter().map(Spin::declaration).collect();
        options.extend([
            "Ponder type check default false".to_owned(),
            "Clear Hash type button".to_owned(),
            format!("EvalFile type string default {EMPTY}"),
            format!("UCI_Variant type combo default chess var {}", names.collect::<Vec<_>>().join(" var ")),
            "UCI_Chess960 type check default false".to_owned(),
            format!("Rules type string default {EMPTY}"),
            format!("VariantPath type string default {EMPTY}"),
        ]);
        if Evaluator::HAS_TORCH {
            options.push("Backend type combo default simd var simd var torch".to_owned());
            options.push("Device type combo default auto var auto var cpu var cuda".to_owned());
        }
        #[cfg(feature = "tune")]
        options.extend(tunables().map(|(spin, _)| spin.declaration()));
        options.iter().map(|option| format!("option name {option}\n")).collect()
    }

    /// `command` follows the word `setoption`. A value that is refused changes nothing.
    pub fn set(&mut self, command: &str, engine: &mut Engine) -> Result<(), String> {
        let (name, value) = name_and_value(command).ok_or("setoption needs 'name NAME [value VALUE]'")?;
        let switch = || {
            let on = value.to_ascii_lowercase().parse::<bool>();
            on.map_err(|_| format!("{} must be true or false, not '{}'", excerpt(&name), excerpt(value)))
        };
        let (game, net, path) = (self.game.clone(), self.net.clone(), (!value.is_empty()).then_some(Path::new(value)));
        match name.to_ascii_lowercase().as_str() {
            "hash" => engine.set_hash(HASH.read(value)? as usize).map_err(text)?,
            "threads" => engine.set_threads(THREADS.read(value)? as usize),
            "multipv" => self.lines = LINES.read(value)? as usize,
            "move overhead" => self.overhead = Duration::from_millis(OVERHEAD.read(value)? as u64),
            // It only tells the engine that the GUI may send `go ponder`.
            "ponder" => drop(switch()?),
            "clear hash" => engine.clear(),
            "uci_variant" => {
                game.catalog.rules(value).map_err(text)?;
                self.choose_game(GameChoice { variant: value.to_owned(), ..game })?;
            }
            "uci_chess960" => self.choose_game(GameChoice { chess960: switch()?, ..game })?,
            "rules" => self.choose_game(GameChoice { spec: value.to_owned(), ..game })?,
            "variantpath" => {
                let catalog = path.map(flenn_formats::read_variants).transpose().map_err(text)?.unwrap_or_default();
                self.choose_game(GameChoice { catalog, ..game })?;
            }
            "evalfile" => {
                let loaded = path.map(Net::load).transpose().map_err(text)?;
                self.choose_net(NetChoice { net: loaded.map_or_else(Net::builtin, Arc::new), ..net }, engine)?;
            }
            "backend" => self.choose_net(NetChoice { backend: value.parse().map_err(text)?, ..net }, engine)?,
            "device" => self.choose_net(NetChoice { device: value.parse().map_err(text)?, ..net }, engine)?,
            _ => {
                #[cfg(feature = "tune")]
                if let Some((spin, tunable)) = tunables().find(|(spin, _)| spin.name == name) {
                    return spin.read(value).map(|value| tunable.set(value as i32));
                }
                return Err(format!("there is no option '{}'", excerpt(&name)));
            }
        }
        Ok(())
    }

    fn choose_game(&mut self, choice: GameChoice) -> Result<(), String> {
        (self.rules, self.game) = (choice.rules()?, choice);
        Ok(())
    }

    fn choose_net(&mut self, choice: NetChoice, engine: &mut Engine) -> Result<(), String> {
        // A GUI may send `Device` before `Backend`.
        let device = if choice.backend == Backend::Simd { Device::Cpu } else { choice.device };
        engine.set_evaluator(&Evaluator::on(Arc::clone(&choice.net), choice.backend, device).map_err(text)?);
        self.net = choice;
        Ok(())
    }
}

/// The value keeps its inner spaces, since it may be a path.
fn name_and_value(command: &str) -> Option<(String, &str)> {
    let mut rest = command.strip_prefix("name").filter(|rest| rest.starts_with(char::is_whitespace))?.trim_start();
    let mut name = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = super::split_command(rest);
        if word == "value" {
            break;
        }
        name.push(word);
    }
    Some((name.join(" "), if rest == EMPTY { "" } else { rest }))
}
