//! An engine that scores positions: any UCI engine, or flenn's own search.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use flenn::{Evaluator, Net};
use flenn_formats::Eval;
use flenn_rules::{Game, Move, Position};
use flenn_search::{Engine, Limits};
use flenn_uci::client::{Client, Go, Score};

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
    /// The net for flenn's own search [default: the shipped net]
    #[arg(long, value_name = "FILE", conflicts_with = "engine")]
    net: Option<PathBuf>,
    #[command(flatten)]
    limit: Limit,
    /// Copies of the engine to run at once [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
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
    fn start(&self) -> anyhow::Result<Teacher> {
        let Limit { depth, nodes, movetime } = self.limit;
        let time = movetime.map(Duration::from_millis);
        let go = depth.map(Go::Depth).or(time.map(Go::MoveTime)).unwrap_or(Go::Nodes(nodes.unwrap_or(USUAL_NODES)));
        let (name, searcher) = if let Some(command) = &self.engine {
            let client = Client::start(command, &self.options).with_context(|| format!("engine {command}"))?;
            (client.name().to_owned(), Searcher::Other(client))
        } else {
            let net = self.net.as_deref().map(Net::load).transpose()?.map_or_else(Net::builtin, Arc::new);
            let name = format!("flenn with net {:08x}", crc32fast::hash(net.recipe().as_bytes()));
            let (mut engine, mut limits) = (Engine::new(Evaluator::new(net)), Limits::default());
            engine.set_hash(OWN_HASH_MB)?;
            (limits.depth, limits.time) = (depth, time);
            limits.nodes = if let Go::Nodes(nodes) = go { Some(nodes) } else { None };
            (name, Searcher::Own(engine, limits))
        };
        Ok(Teacher { name: format!("{name}, {}", go.to_string().trim_start_matches("go ")), searcher, go })
    }

    /// Does each job with one of the engine's copies, and stops at the first failure.
    pub fn share_out<Job: Send>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(&mut Teacher, Job) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?;
        let queue = std::sync::Mutex::new(Some(jobs));
        let next = || queue.lock().ok()?.as_mut()?.next();
        let serve = || {
            let mut teacher = self.start()?;
            std::iter::from_fn(next).try_for_each(|job| work(&mut teacher, job))
        };
        let outcomes = pool.broadcast(|_| serve().inspect_err(|_| drop(queue.lock().map(|mut jobs| jobs.take()))));
        outcomes.into_iter().collect()
    }
}

enum Searcher {
    Own(Engine, Limits),
    Other(Client),
}

pub struct Teacher {
    name: String,
    searcher: Searcher,
    go: Go,
}

impl Teacher {
    /// The engine and its limit, as shards record them.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// Forgets earlier searches, so that a game depends on its seed alone.
    pub fn new_game(&mut self) -> anyhow::Result<()> {
        match &mut self.searcher {
            Searcher::Own(engine, _) => engine.clear(),
            Searcher::Other(client) => client.new_game().with_context(|| format!("engine {}", self.name))?,
        }
        Ok(())
    }

    /// The best move of a position that has one, and the score if the engine gives one.
    pub fn judge(&mut self, position: &Position) -> anyhow::Result<(Move, Option<Eval>)> {
        match &mut self.searcher {
            Searcher::Own(engine, limits) => {
                let report = engine.search(&Game::new(*position), limits);
                let eval = match report.lines[0].score {
                    flenn_search::Score::Cp(cp) => Eval::Cp(cp),
                    flenn_search::Score::Mate(turns) => Eval::Mate(turns),
                };
                Ok((report.best().with_context(|| format!("no legal move in {position}"))?, Some(eval)))
            }
            Searcher::Other(client) => {
                let answer =
                    client.search_position(position, &self.go).with_context(|| format!("engine {}", self.name))?;
                let eval = answer.score.map(|score| match score {
                    Score::Cp(cp) => Eval::Cp(cp),
                    Score::Mate(moves) => Eval::Mate(moves),
                });
                Ok((answer.best, eval))
            }
        }
    }
}
