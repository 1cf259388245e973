//! An engine that scores positions: any UCI engine, or flenn's own search.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use flenn::{Evaluator, Net};
use flenn_formats::Eval;
use flenn_rules::{Game, Move, Rules};
use flenn_search::{Engine, Limits};
use flenn_tournament::client::{Client, Go, Score};
use rayon::prelude::*;

use crate::crew::Threads;

const USUAL_NODES: u64 = 5000;
/// Searches are short, and the table is cleared for each game.
const OWN_HASH_MB: usize = 2;

#[derive(clap::Args)]
pub struct TeacherArgs {
    /// The command that starts a UCI engine [default: flenn's own search]
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// One of that engine's options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value, requires = "engine")]
    options: Vec<(String, String)>,
    /// The net for flenn's own search [default: the shipped net for each game]
    #[arg(long, value_name = "FILE", conflicts_with = "engine")]
    net: Option<PathBuf>,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct Limit {
    /// Search each position this deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes of each position [default: 5000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position this long
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

impl TeacherArgs {
    /// The net of flenn's own search in a game.
    pub fn net(&self, rules: &Rules) -> anyhow::Result<Arc<Net>> {
        Ok(self.chosen_net()?.unwrap_or_else(|| Net::builtin_for(rules)))
    }

    fn chosen_net(&self) -> anyhow::Result<Option<Arc<Net>>> {
        Ok(self.net.as_deref().map(Net::load).transpose()?.map(Arc::new))
    }

    /// Starts a copy of the engine for each thread, but no more than there are `jobs`.
    pub fn start(&self, jobs: u64) -> anyhow::Result<Vec<Teacher>> {
        let Limit { depth, nodes, movetime } = self.limit;
        let time = movetime.map(Duration::from_millis);
        let go = depth.map(Go::Depth).or(time.map(Go::MoveTime)).unwrap_or(Go::Nodes(nodes.unwrap_or(USUAL_NODES)));
        let (net, count) = (self.chosen_net()?, jobs.min(self.threads.count() as u64) as usize);
        let start = |_| match &self.engine {
            Some(command) => {
                let client = Client::start(command, &self.options).with_context(|| format!("engine {command}"))?;
                Ok(Teacher::new(client.name().to_owned(), Searcher::Other(client, go), go))
            }
            None => Teacher::own(net.as_ref(), go),
        };
        (0..count).into_par_iter().map(start).collect()
    }
}

enum Searcher {
    Own(Engine, Limits),
    Other(Client, Go),
}

pub struct Teacher {
    name: String,
    searcher: Searcher,
}

impl Teacher {
    fn new(engine: String, searcher: Searcher, go: Go) -> Self {
        Self { name: format!("{engine}, {}", go.to_string().trim_start_matches("go ")), searcher }
    }

    /// flenn's own search, with `net` or else the shipped ones.
    pub fn own(net: Option<&Arc<Net>>, go: Go) -> anyhow::Result<Self> {
        let evaluator = net.cloned().map_or_else(Evaluator::default, Evaluator::new);
        let (mut engine, mut limits) = (Engine::new(evaluator), Limits::default());
        engine.set_hash(OWN_HASH_MB)?;
        match go {
            Go::Depth(depth) => limits.depth = Some(depth),
            Go::MoveTime(time) => limits.time = Some(time),
            Go::Nodes(nodes) => limits.nodes = Some(nodes),
            Go::Clock { .. } => anyhow::bail!("a teacher has no clock"),
        }
        let name = match net {
            Some(net) => format!("flenn with net {:08x}", crc32fast::hash(net.recipe().as_bytes())),
            None => concat!("flenn ", env!("CARGO_PKG_VERSION")).to_owned(),
        };
        Ok(Self::new(name, Searcher::Own(engine, limits), go))
    }

    /// The engine and its limit, as shards record them.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// Forgets earlier searches, so that a game depends on its seed alone.
    pub fn new_game(&mut self) -> anyhow::Result<()> {
        match &mut self.searcher {
            Searcher::Own(engine, _) => engine.clear(),
            Searcher::Other(client, _) => client.new_game().with_context(|| format!("engine {}", self.name))?,
        }
        Ok(())
    }

    /// The best move where `game` stands, if it has one, and the score if the engine gives one.
    pub fn judge(&mut self, game: &Game) -> anyhow::Result<(Move, Option<Eval>)> {
        match &mut self.searcher {
            Searcher::Own(engine, limits) => {
                let report = engine.search(game, limits);
                let eval = match report.lines[0].score {
                    flenn_search::Score::Cp(cp) => Eval::Cp(cp),
                    flenn_search::Score::Mate(turns) => Eval::Mate(turns),
                };
                Ok((report.best().with_context(|| format!("no legal move in {}", game.position()))?, Some(eval)))
            }
            Searcher::Other(client, go) => {
                let answer = client.search(game, go).with_context(|| format!("engine {}", self.name))?;
                let eval = answer.score.map(|score| match score {
                    Score::Cp(cp) => Eval::Cp(cp),
                    Score::Mate(moves) => Eval::Mate(moves),
                });
                Ok((answer.best, eval))
            }
        }
    }
}
