//! The engine's options, and what setting each does.

mod book;
mod declaration;
mod game;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use flenn::{Backend, Device, Evaluator, Net};
use flenn_formats::PolyglotBook;
use flenn_rules::{Catalog, Game, Rules, excerpt};
use flenn_search::{DEFAULT_HASH_MB, Engine, MAX_ELO, MAX_HASH_MB, MAX_THREADS, MIN_ELO, Rule, RuleSet, Tablebases};

use super::job::Request;
use book::OwnBook;
use declaration::Spin;
pub use declaration::{Declaration, Kind};
use game::GameChoice;

/// Cute Chess sets a variant only if it finds its own name for it.
const OTHER_NAMES: [&str; 2] = ["standard", "fischerandom"];

const HASH: Spin = Spin { name: "Hash", default: DEFAULT_HASH_MB as i64, range: 1..=MAX_HASH_MB as i64 };
const THREADS: Spin = Spin { name: "Threads", default: 1, range: 1..=MAX_THREADS as i64 };
const LINES: Spin = Spin { name: "MultiPV", default: 1, range: 1..=500 };
const OVERHEAD: Spin = Spin { name: "Move Overhead", default: 10, range: 0..=10_000 };
const ELO: Spin = Spin { name: "UCI_Elo", default: 1500, range: MIN_ELO as i64..=MAX_ELO as i64 };
const SKILL: Spin = Spin { name: "Skill Level", default: 20, range: 0..=20 };
const ELO_PER_SKILL_LEVEL: u32 = (MAX_ELO - MIN_ELO) / SKILL.default as u32;
const TABLE_PIECES: Spin = Spin { name: "SyzygyProbeLimit", default: 7, range: 0..=7 };

#[cfg(feature = "tune")]
fn tunables() -> impl Iterator<Item = (Spin, &'static flenn_search::Tunable)> {
    flenn_search::TUNABLES.iter().map(|tunable| {
        let range = i64::from(*tunable.range.start())..=i64::from(*tunable.range.end());
        (Spin { name: tunable.name, default: tunable.default.into(), range }, tunable)
    })
}

#[derive(Clone)]
struct NetChoice {
    /// `None` for the shipped nets.
    net: Option<Arc<Net>>,
    backend: Backend,
    device: Device,
}

impl NetChoice {
    fn evaluator(&self) -> Result<Evaluator, String> {
        // A GUI may send `Device` before `Backend`.
        let device = if self.backend == Backend::Simd { Device::Cpu } else { self.device };
        Evaluator::with(self.net.clone(), self.backend, device).map_err(text)
    }
}

/// How the engine goes about choosing a move, and talks about it.
pub struct PlayStyle {
    pub logical_pruning: bool,
    /// Those that are on while `logical_pruning` is.
    pub pruning_rules: RuleSet,
    pub explains: bool,
    /// From `UCI_Opponent`, or XBoard's `rating`.
    pub opponent_rating: Option<u32>,
    /// Without this, the rating changes nothing.
    pub sets_traps: bool,
}

pub struct Options {
    pub style: PlayStyle,
    pub shows_chances: bool,
    lines: usize,
    searches_broadly: bool,
    overhead: Duration,
    limits_strength: bool,
    elo: u32,
    /// The Elo that `Skill Level` stands for; `None` at full strength.
    skill_elo: Option<u32>,
    book: OwnBook,
    hash_megabytes: i64,
    table_folders: String,
    table_pieces: usize,
    game: GameChoice,
    rules: &'static Rules,
    net: NetChoice,
    net_in_use: String,
}

fn text(cause: impl Display) -> String {
    cause.to_string()
}

fn all_rules_but(names: &str) -> Result<RuleSet, String> {
    names.split([',', ' ']).filter(|name| !name.is_empty()).try_fold(RuleSet::default(), |rules, name| {
        let known = || Rule::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", ");
        let rule = Rule::ALL.iter().find(|rule| rule.name() == name);
        rule.map(|&rule| rules.without(rule))
            .ok_or_else(|| format!("no rule is named '{}': try {}", excerpt(name), known()))
    })
}

impl Options {
    pub fn new(catalog: Catalog) -> Self {
        Self {
            style: PlayStyle {
                logical_pruning: true,
                pruning_rules: RuleSet::default(),
                explains: false,
                opponent_rating: None,
                sets_traps: false,
            },
            shows_chances: false,
            lines: LINES.default as usize,
            searches_broadly: false,
            overhead: Duration::from_millis(OVERHEAD.default as u64),
            limits_strength: false,
            elo: ELO.default as u32,
            skill_elo: None,
            book: OwnBook::default(),
            hash_megabytes: HASH.default,
            table_folders: String::new(),
            table_pieces: TABLE_PIECES.default as usize,
            game: GameChoice { catalog, variant: "chess".to_owned(), spec: String::new(), chess960: false },
            rules: Rules::chess(),
            net: NetChoice { net: None, backend: Backend::Simd, device: Device::Auto },
            net_in_use: Net::describe_builtin_for(Rules::chess()),
        }
    }

    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    pub fn catalog(&self) -> &Catalog {
        &self.game.catalog
    }

    /// The `Rules` option.
    pub fn spec(&self) -> &str {
        &self.game.spec
    }

    /// Every search of either protocol passes through here. Analysis is objective, and at full strength.
    pub fn apply(&self, game: &Game, request: &mut Request) {
        let limits = &mut request.limits;
        (limits.lines, limits.overhead, limits.broad) = (self.lines, self.overhead, self.searches_broadly);
        limits.elo = self.limits_strength.then_some(self.elo).or(self.skill_elo).filter(|_| !request.infinite);
        limits.opponent_rating = self.style.opponent_rating.filter(|_| self.style.sets_traps && !request.infinite);
        limits.rules = if self.style.logical_pruning { self.style.pruning_rules } else { RuleSet::NONE };
        request.explains = self.style.explains;
        self.book.consult(game, request);
    }

    pub fn declarations(&self) -> Vec<Declaration> {
        let combo = |choices: &[&str]| Kind::Combo(choices.iter().map(text).collect());
        let variants = self.game.catalog.variants().iter().map(|variant| variant.name.as_str()).chain(OTHER_NAMES);
        let option = |name, kind| Declaration { name, kind };
        let mut options = vec![
            HASH.declaration(),
            THREADS.declaration(),
            LINES.declaration(),
            OVERHEAD.declaration(),
            option("Ponder", Kind::Check(false)),
            option("Clear Hash", Kind::Button),
            option("EvalFile", Kind::File),
            option("SyzygyPath", Kind::Folders),
            TABLE_PIECES.declaration(),
            option("OwnBook", Kind::Check(false)),
            option("BookFile", Kind::File),
            option("UCI_Variant", combo(&variants.collect::<Vec<_>>())),
            option("UCI_Chess960", Kind::Check(false)),
            option("Rules", Kind::Text),
            option("VariantPath", Kind::File),
            option("UCI_ShowWDL", Kind::Check(false)),
            option("UCI_LimitStrength", Kind::Check(false)),
            ELO.declaration(),
            SKILL.declaration(),
            option("UCI_Opponent", Kind::Text),
            option("Set Traps", Kind::Check(false)),
            option("Logical Pruning", Kind::Check(true)),
            option("Pruning Rules Off", Kind::Text),
            option("Broad Search", Kind::Check(false)),
            option("Explain", Kind::Check(false)),
        ];
        if Evaluator::HAS_TORCH {
            options.push(option("Backend", combo(&["simd", "torch"])));
            options.push(option("Device", combo(&["auto", "cpu", "cuda"])));
        }
        if cfg!(target_family = "wasm") {
            options.retain(|option| !matches!(option.kind, Kind::File | Kind::Folders));
        }
        #[cfg(feature = "tune")]
        options.extend(tunables().map(|(spin, _)| spin.declaration()));
        options
    }

    /// Returns remarks for the user. A value that is refused changes nothing.
    pub fn set(&mut self, name: &str, value: &str, engine: &mut Engine) -> Result<Vec<String>, String> {
        let switch = || match value.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(format!("{} must be true or false, not '{}'", excerpt(name), excerpt(value))),
        };
        let (game, net, path) = (self.game.clone(), self.net.clone(), (!value.is_empty()).then_some(Path::new(value)));
        match name.to_ascii_lowercase().as_str() {
            // XBoard repeats the size before every game, and a second table might not fit beside the first.
            "hash" if HASH.read(value)? == self.hash_megabytes => engine.clear(),
            "hash" => {
                let megabytes = HASH.read(value)?;
                engine.set_hash(megabytes as usize).map_err(text)?;
                self.hash_megabytes = megabytes;
            }
            "threads" => engine.set_threads(THREADS.read(value)? as usize).map_err(text)?,
            "multipv" => self.lines = LINES.read(value)? as usize,
            "move overhead" => self.overhead = Duration::from_millis(OVERHEAD.read(value)? as u64),
            // It only tells the engine that the GUI may send `go ponder`.
            "ponder" => drop(switch()?),
            "clear hash" => engine.clear(),
            "syzygypath" => {
                self.table_folders = value.to_owned();
                return Ok(self.load_tables(engine));
            }
            "syzygyprobelimit" => {
                self.table_pieces = TABLE_PIECES.read(value)? as usize;
                self.load_tables(engine);
            }
            "ownbook" => self.book.is_on = switch()?,
            "bookfile" => self.book.file = path.map(PolyglotBook::open).transpose().map_err(text)?,
            "uci_showwdl" => self.shows_chances = switch()?,
            "uci_limitstrength" => self.limits_strength = switch()?,
            "uci_elo" => self.elo = ELO.read(value)? as u32,
            "skill level" => {
                let level = SKILL.read(value)?;
                self.skill_elo = (level < SKILL.default).then_some(MIN_ELO + level as u32 * ELO_PER_SKILL_LEVEL);
            }
            // The title, the rating or `none`, `computer` or `human`, and the name.
            "uci_opponent" => {
                let rating = value.split_whitespace().nth(1).and_then(|rating| rating.parse().ok());
                self.style.opponent_rating = rating.filter(|&rating| rating > 0);
            }
            "set traps" => self.style.sets_traps = switch()?,
            "logical pruning" => self.style.logical_pruning = switch()?,
            "pruning rules off" => self.style.pruning_rules = all_rules_but(value)?,
            "broad search" => self.searches_broadly = switch()?,
            "explain" => self.style.explains = switch()?,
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
                self.choose_net(NetChoice { net: loaded.map(Arc::new), ..net }, engine)?;
            }
            "backend" => self.choose_net(NetChoice { backend: value.parse().map_err(text)?, ..net }, engine)?,
            "device" => self.choose_net(NetChoice { device: value.parse().map_err(text)?, ..net }, engine)?,
            _ => {
                #[cfg(feature = "tune")]
                if let Some((spin, tunable)) = tunables().find(|(spin, _)| spin.name == name) {
                    return spin.read(value).map(|value| tunable.set(value as i32)).map(|()| Vec::new());
                }
                return Err(format!("there is no option '{}'", excerpt(name)));
            }
        }
        Ok(Vec::new())
    }

    /// A folder that cannot be read is only remarked on, since bots name one whether it exists or not.
    fn load_tables(&self, engine: &mut Engine) -> Vec<String> {
        if cfg!(target_family = "wasm") {
            return vec!["WebAssembly cannot read Syzygy tables".to_owned()];
        }
        let mut tablebases = Tablebases::default();
        tablebases.set_piece_limit(self.table_pieces);
        let add = |folder: PathBuf| match tablebases.add_folder(&folder) {
            Ok((files, damaged)) => {
                let remarks = damaged.iter().map(|(path, cause)| format!("cannot use {}: {cause}", path.display()));
                remarks.chain([format!("found {files} Syzygy files in {}", folder.display())]).collect()
            }
            Err(cause) => vec![format!("cannot read Syzygy tables in {}: {cause}", folder.display())],
        };
        let folders = std::env::split_paths(&self.table_folders).filter(|folder| !folder.as_os_str().is_empty());
        let remarks = folders.flat_map(add).collect();
        engine.set_tablebases(tablebases);
        remarks
    }

    fn choose_game(&mut self, choice: GameChoice) -> Result<(), String> {
        (self.rules, self.game) = (choice.rules()?, choice);
        self.net_in_use = self.describe_net();
        Ok(())
    }

    fn choose_net(&mut self, choice: NetChoice, engine: &mut Engine) -> Result<(), String> {
        engine.set_evaluator(&choice.evaluator()?);
        self.net = choice;
        self.net_in_use = self.describe_net();
        Ok(())
    }

    /// This also unpacks a shipped net, which is best done before the clock runs.
    fn describe_net(&self) -> String {
        match &self.net.net {
            Some(net) => format!("{} from EvalFile", net.identity()),
            None => Net::describe_builtin_for(self.rules),
        }
    }

    /// One that is free even while the engine searches.
    pub fn evaluator(&self) -> Result<Evaluator, String> {
        self.net.evaluator()
    }

    pub fn net_in_use(&self) -> &str {
        &self.net_in_use
    }
}
