//! The flags that choose a net and bound a search.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use flenn::{Backend, Device, Evaluator, Net};
use flenn_search::{DEFAULT_HASH_MB, Engine, Limits, MAX_HASH_MB, MAX_THREADS};

#[derive(clap::Args)]
pub struct NetArgs {
    /// A net file to use in place of the shipped net for the game
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// What computes the net: simd, or torch in a build with libtorch
    #[arg(long, default_value = "simd")]
    backend: Backend,
    /// Where the torch back end runs: auto, cpu or cuda
    #[arg(long, default_value = "auto")]
    device: Device,
}

impl NetArgs {
    pub fn evaluator(&self) -> anyhow::Result<Evaluator> {
        let net = self.net.as_deref().map(Net::load).transpose()?;
        Ok(Evaluator::with(net.map(Arc::new), self.backend, self.device)?)
    }
}

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Search this many half-moves deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_THREADS as i64))]
    threads: u32,
    /// The hash table's size
    #[arg(long, default_value_t = DEFAULT_HASH_MB as u32, value_name = "MB")]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_HASH_MB as i64))]
    hash: u32,
    /// Below 2500, look deeper at your own checks and threats
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=4000))]
    opponent_rating: Option<u32>,
    /// Look harder at unlikely first and second moves [default: only for puzzles]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    broad: Option<bool>,
    #[command(flatten)]
    net: NetArgs,
}

impl LimitArgs {
    pub fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new(self.net.evaluator()?);
        engine.set_threads(self.threads as usize)?;
        if self.hash as usize != DEFAULT_HASH_MB {
            engine.set_hash(self.hash as usize)?;
        }
        Ok(engine)
    }

    /// The limits that were given, or else `usual`.
    pub fn limits_or(&self, usual: Limits) -> Limits {
        let mut limits = usual;
        if self.depth.is_some() || self.nodes.is_some() || self.movetime.is_some() {
            (limits.depth, limits.nodes) = (self.depth, self.nodes);
            limits.time = self.movetime.map(Duration::from_millis);
        }
        limits.opponent_rating = self.opponent_rating;
        limits.broad = self.broad.unwrap_or(limits.broad);
        limits
    }

    /// The limits that were given, or else one second.
    pub fn limits(&self) -> Limits {
        let mut usual = Limits::default();
        usual.time = Some(Duration::from_secs(1));
        self.limits_or(usual)
    }
}
