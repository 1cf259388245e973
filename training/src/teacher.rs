//! An engine that scores positions: any UCI engine, or flenn's own search.

mod unsearched;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use flenn::{Evaluator, Net};
use flenn_formats::Eval;
use flenn_rules::{Game, Move, Position, Rules};
use flenn_search::{Bound, Engine, Limits, Score};
use flenn_tournament::Player;
use flenn_tournament::client::{Answer, Client, ClientError, Go, Line};
use rayon::prelude::*;

use crate::lesson::SideLine;
use crate::threads::Threads;
use unsearched::Unsearched;

const DEFAULT_NODES: u64 = 5000;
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
    /// Also store the ends of this many lines from each position, with their scores
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    lines: Option<u8>,
    #[command(flatten)]
    pub threads: Threads,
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
        let go = depth.map(Go::Depth).or(time.map(Go::MoveTime)).unwrap_or(Go::Nodes(nodes.unwrap_or(DEFAULT_NODES)));
        let (net, count) = (self.chosen_net()?, jobs.min(self.threads.count() as u64) as usize);
        let (lines, mut options) = (self.lines.map_or(0, usize::from), self.options.clone());
        options.extend((lines > 1).then(|| ("MultiPV".to_owned(), lines.to_string())));
        let start = |_| match &self.engine {
            Some(command) => {
                let client = Client::start(command, &options).with_context(|| format!("engine {command}"))?;
                Ok(Teacher { engine: Box::new(client), go, lines })
            }
            None => Ok(Teacher { lines, ..Teacher::own(net.as_ref(), go) }),
        };
        (0..count).into_par_iter().map(start).collect()
    }
}

/// An engine with its limit.
pub struct Teacher {
    engine: Box<dyn Analyst>,
    go: Go,
    /// How many side lines it gives.
    lines: usize,
}

/// What a teacher says of a position.
pub struct Advice {
    pub best: Move,
    pub score: Option<Eval>,
    /// The best first.
    pub lines: Vec<Line>,
}

impl Advice {
    pub fn side_lines(&self, ply: usize, position: &Position) -> impl Iterator<Item = SideLine> {
        self.lines.iter().filter_map(move |line| SideLine::of(ply, position, line.score, &line.moves))
    }
}

trait Analyst: Send {
    fn name(&self) -> String;
    fn new_game(&mut self) -> Result<(), ClientError>;
    fn analyse(&mut self, game: &Game, go: &Go, lines: usize) -> Result<(Answer, Vec<Line>), ClientError>;
}

impl Analyst for Client {
    fn name(&self) -> String {
        self.name().to_owned()
    }

    fn new_game(&mut self) -> Result<(), ClientError> {
        self.new_game()
    }

    fn analyse(&mut self, game: &Game, go: &Go, lines: usize) -> Result<(Answer, Vec<Line>), ClientError> {
        if lines > 0 { self.analyse(game, go) } else { Ok((self.search(game, go)?, Vec::new())) }
    }
}

impl Teacher {
    /// flenn's own search, with `net` or else the shipped ones.
    pub fn own(net: Option<&Arc<Net>>, go: Go) -> Self {
        Self { engine: Box::new(OwnEngine::new(net)), go, lines: 0 }
    }

    /// `net`'s own scores of `lines` moves from each position.
    pub fn unsearched(net: &Arc<Net>, lines: usize) -> Self {
        Self { engine: Box::new(Unsearched(Evaluator::new(Arc::clone(net)))), go: Go::Depth(1), lines }
    }

    /// How many positions with a score it gives for each one with a move.
    pub fn scores_a_move(&self) -> usize {
        self.lines + 1
    }

    /// The engine and its limit, as shards record them.
    pub fn name(&self) -> String {
        let lines = if self.lines > 0 { format!(", {} lines", self.lines) } else { String::new() };
        format!("{}, {}{lines}", self.engine.name(), self.go.to_string().trim_start_matches("go "))
    }

    /// Forgets earlier searches, so that a game depends on its seed alone.
    pub fn new_game(&mut self) -> anyhow::Result<()> {
        self.engine.new_game().with_context(|| format!("engine {}", self.name()))
    }

    /// The best move where `game` stands, and the score if the engine gives one.
    pub fn judge(&mut self, game: &Game) -> anyhow::Result<Advice> {
        // A line that repeated an earlier position would give its end the score of a draw.
        let game = if self.lines > 0 { &Game::new(*game.position()) } else { game };
        let (answer, lines) =
            self.engine.analyse(game, &self.go, self.lines).with_context(|| format!("engine {}", self.name()))?;
        Ok(Advice { best: answer.best, score: answer.score, lines })
    }
}

/// flenn's search inside this process.
pub struct OwnEngine {
    name: String,
    engine: Engine,
}

impl OwnEngine {
    pub fn new(net: Option<&Arc<Net>>) -> Self {
        let mut engine = Engine::new(net.cloned().map_or_else(Evaluator::default, Evaluator::new));
        // If the allocation fails, the engine keeps its current table.
        _ = engine.set_hash(OWN_HASH_MB);
        let name = match net {
            Some(net) => format!("flenn with net {:08x}", crc32fast::hash(net.recipe().as_bytes())),
            None => concat!("flenn ", env!("CARGO_PKG_VERSION")).to_owned(),
        };
        Self { name, engine }
    }
}

impl Player for OwnEngine {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self) -> Result<(), ClientError> {
        self.engine.clear();
        Ok(())
    }

    fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError> {
        self.analyse(game, go, 0).map(|(answer, _)| answer)
    }
}

impl Analyst for OwnEngine {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn new_game(&mut self) -> Result<(), ClientError> {
        Player::new_game(self)
    }

    fn analyse(&mut self, game: &Game, go: &Go, lines: usize) -> Result<(Answer, Vec<Line>), ClientError> {
        let (mut limits, started) = (Limits::default(), Instant::now());
        limits.lines = lines;
        match *go {
            Go::Depth(depth) => limits.depth = Some(depth),
            Go::Nodes(nodes) => limits.nodes = Some(nodes),
            Go::MoveTime(_) | Go::Clock { .. } => limits.time = go.time_for(game.position().turn()),
        }
        let report = self.engine.search(game, &limits);
        let best = report.best().ok_or_else(|| ClientError::NoLegalMove { fen: game.position().to_string() })?;
        let eval = |score| match score {
            Score::Cp(cp) => Eval::Cp(cp),
            Score::Mate(turns) => Eval::Mate(turns),
        };
        let (score, depth) = (Some(eval(report.lines[0].score)), report.lines[0].depth);
        let answer = Answer { best, score, depth, nodes: report.nodes, elapsed: started.elapsed() };
        let exact = report.lines.into_iter().take(lines).filter(|line| line.bound == Bound::Exact);
        Ok((answer, exact.map(|line| Line { score: eval(line.score), moves: line.moves }).collect()))
    }
}
