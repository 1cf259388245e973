//! A UCI engine that scores positions.

use std::time::Duration;

use anyhow::Context;
use flenn_formats::Eval;
use flenn_rules::{Move, Position};
use flenn_uci::client::{Client, Go, Score};

#[derive(clap::Args)]
pub struct TeacherArgs {
    /// The command that starts a UCI engine
    #[arg(long, value_name = "CMD")]
    engine: String,
    /// One of its options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    #[command(flatten)]
    limit: Limit,
    /// Copies of the engine to run at once [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Limit {
    /// Search each position this deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes of each position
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
    pub fn start(&self) -> anyhow::Result<Teacher> {
        let client = Client::start(&self.engine, &self.options).with_context(|| format!("engine {}", self.engine))?;
        let Limit { depth, nodes, movetime } = self.limit;
        let timed = Go::MoveTime(Duration::from_millis(movetime.unwrap_or(1)));
        Ok(Teacher { client, go: depth.map(Go::Depth).or(nodes.map(Go::Nodes)).unwrap_or(timed) })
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

pub struct Teacher {
    client: Client,
    go: Go,
}

impl Teacher {
    /// The engine and its limit, as shards record them.
    pub fn name(&self) -> String {
        format!("{}, {}", self.client.name(), self.go.to_string().trim_start_matches("go "))
    }

    /// The best move of a position that has one, and the score if the engine gives one.
    pub fn judge(&mut self, position: &Position) -> anyhow::Result<(Move, Option<Eval>)> {
        let answer = self.client.search_position(position, &self.go);
        let answer = answer.with_context(|| format!("engine {}", self.client.name()))?;
        let eval = answer.score.map(|score| match score {
            Score::Cp(cp) => Eval::Cp(cp),
            Score::Mate(moves) => Eval::Mate(moves),
        });
        Ok((answer.best, eval))
    }
}
