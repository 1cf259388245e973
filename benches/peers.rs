//! Times flenn beside other engines, all through UCI on one thread, and prints the ratios as Markdown.
//!
//! Each figure is the best of several rounds, in which the engines take turns.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Parser;
use flenn_rules::{Position, Rules};
use flenn_search::bench_positions;
use flenn_uci::client::{Client, Go};

const FLENN: &str = env!("CARGO_BIN_EXE_flenn");
const CHESS_PEERS: [&str; 4] = ["stockfish", "ethereal-chess", "glaurung", "toga2"];
const CHESS_PERFTS: [(&str, &str, u32); 3] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("rook ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
];
const FAIRY_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/fairy.ini");
const SHARED_GAMES: &str = "chess fischerandom knightmate pawnsonly coregal dualking weakdualking antichess giveaway \
    suicide captureall extinction berolina berolina2 horde dunsany kingofthehill 3check atomic crazyhouse racingkings";
/// A variant's perft goes deep enough to count at least this many leaves.
const LEAST_LEAVES: u64 = 3_000_000;
const SEARCH_TIME: Duration = Duration::from_millis(100);

#[derive(Parser)]
struct Args {
    /// The folder that holds stockfish, ethereal-chess, glaurung and toga2
    #[arg(long, default_value = "/usr/games")]
    peers: PathBuf,
    /// A current Fairy-Stockfish
    #[arg(long)]
    fairy: Option<PathBuf>,
    /// Rounds to take the best of
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

type Measure<'a> = Box<dyn Fn() -> anyhow::Result<f64> + 'a>;

impl Args {
    fn best_of(&self, measures: &[Measure]) -> anyhow::Result<Vec<f64>> {
        let mut best = vec![0.0; measures.len()];
        for _ in 0..self.rounds {
            for (best, measure) in best.iter_mut().zip(measures) {
                *best = measure()?.max(*best);
            }
        }
        Ok(best)
    }

    fn compare_perft(&self, name: &str, peer: &str, position: &Position, depth: u32) -> anyhow::Result<()> {
        let leaves = position.perft(depth);
        let measure = |engine| Box::new(move || perft_speed(engine, position, depth, leaves)) as Measure;
        let speeds = self.best_of(&[measure(FLENN), measure(peer)])?;
        println!(
            "| {name} | {depth} | {:.0} | {:.1} | {:.2} |",
            speeds[0] / 1e6,
            speeds[1] / 1e6,
            speeds[0] / speeds[1]
        );
        Ok(())
    }

    fn compare_chess_search(&self, peers: &[String]) -> anyhow::Result<()> {
        let engines: Vec<&str> = [FLENN].into_iter().chain(peers.iter().map(String::as_str)).collect();
        let positions = &bench_positions().collect::<Vec<_>>();
        let measures: Vec<Measure> =
            engines.iter().map(|&engine| Box::new(move || search_speed(engine, positions, 1)) as _).collect();
        let speeds = self.best_of(&measures)?;
        println!("\n| chess search | thousand nodes/s | flenn's ratio |\n|---|---|---|");
        for (engine, speed) in engines.iter().zip(&speeds) {
            println!("| {} | {:.0} | {:.2} |", start(engine, &[])?.name(), speed / 1e3, speeds[0] / speed);
        }
        Ok(())
    }

    fn compare_shared_games(&self, fairy: &str) -> anyhow::Result<()> {
        println!("\n| search | flenn, thousand nodes/s | Fairy-Stockfish | ratio |\n|---|---|---|---|");
        for name in SHARED_GAMES.split(' ') {
            let positions = &game_of(name)?;
            let measure = |engine| Box::new(move || search_speed(engine, positions, 1)) as Measure;
            let speeds = self.best_of(&[measure(FLENN), measure(fairy)])?;
            println!("| {name} | {:.0} | {:.0} | {:.2} |", speeds[0] / 1e3, speeds[1] / 1e3, speeds[0] / speeds[1]);
        }
        Ok(())
    }

    fn compare_threads(&self) -> anyhow::Result<()> {
        let positions = &bench_positions().collect::<Vec<_>>();
        let measure = |threads| Box::new(move || search_speed(FLENN, positions, threads)) as Measure;
        let speeds = self.best_of(&[measure(1), measure(2)])?;
        println!("\nTwo threads search {:.2} times as many nodes a second as one.", speeds[1] / speeds[0]);
        Ok(())
    }
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let (found, missing): (Vec<_>, Vec<_>) =
        CHESS_PEERS.map(|name| args.peers.join(name)).into_iter().partition(|path| path.exists());
    missing.iter().for_each(|path| eprintln!("left out: {} is not there", path.display()));
    let peers: Vec<String> = found.iter().chain(&args.fairy).map(|path| path.display().to_string()).collect();
    let perft_heading =
        |peer: &str| println!("\n| perft | depth | flenn, million leaves/s | {peer} | ratio |\n|---|---|---|---|---|");

    if let Some(stockfish) = found.iter().find(|path| path.ends_with("stockfish")) {
        perft_heading("Stockfish");
        for (name, fen, depth) in CHESS_PERFTS {
            args.compare_perft(name, &stockfish.display().to_string(), &Rules::chess().position(fen)?, depth)?;
        }
    }
    if let Some(fairy) = &args.fairy {
        perft_heading("Fairy-Stockfish");
        for name in SHARED_GAMES.split(' ') {
            let start = Rules::parse(name)?.start();
            let depth = (1..).find(|&depth| start.perft(depth) >= LEAST_LEAVES).unwrap_or_default();
            args.compare_perft(name, &fairy.display().to_string(), &start, depth)?;
        }
    } else {
        eprintln!("left out: Fairy-Stockfish, which needs --fairy PATH");
    }
    args.compare_chess_search(&peers)?;
    args.fairy.iter().try_for_each(|fairy| args.compare_shared_games(&fairy.display().to_string()))?;
    args.compare_threads()
}

fn start(engine: &str, more: &[(&str, String)]) -> anyhow::Result<Client> {
    let options = [("Hash", "32".to_owned())].into_iter().chain(more.iter().cloned());
    let options: Vec<_> = options.map(|(name, value)| (name.to_owned(), value)).collect();
    Ok(Client::start(&format!("'{}'", engine.replace('\'', r"'\''")), &options)?)
}

fn search_speed(engine: &str, positions: &[Position], threads: usize) -> anyhow::Result<f64> {
    let mut options = Vec::new();
    if threads > 1 {
        options.push(("Threads", threads.to_string()));
    }
    if engine != FLENN && positions[0].rules().spec() != "chess" {
        options.push(("VariantPath", FAIRY_GAMES.to_owned()));
    }
    let (mut client, mut nodes, mut elapsed) = (start(engine, &options)?, 0, Duration::ZERO);
    client.set_rules(positions[0].rules())?;
    for position in positions {
        client.new_game()?;
        let answer = client.search_position(position, &Go::MoveTime(SEARCH_TIME))?;
        nodes += answer.nodes;
        elapsed += answer.elapsed;
    }
    Ok(nodes as f64 / elapsed.as_secs_f64())
}

/// Positions from the first two thirds of a game, since a forced win tells little about speed.
fn game_of(variant: &str) -> anyhow::Result<Vec<Position>> {
    let output = Command::new(FLENN).args(["bench", "--json", "--depth", "1", "--variant", variant]).output()?;
    let (bench, rules) = (serde_json::from_slice::<serde_json::Value>(&output.stdout)?, Rules::parse(variant)?);
    let fens = bench["fens"].as_array().context("bench gave no positions")?;
    fens[..fens.len() * 2 / 3].iter().map(|fen| Ok(rules.position(fen.as_str().unwrap_or_default())?)).collect()
}

fn perft_speed(engine: &str, position: &Position, depth: u32, leaves: u64) -> anyhow::Result<f64> {
    let mut child =
        Command::new(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context(engine.to_owned())?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let variant = position.rules().spec().replace("chess960", "fischerandom");
    if engine != FLENN {
        writeln!(input, "setoption name VariantPath value {FAIRY_GAMES}")?;
    }
    writeln!(input, "uci\nsetoption name UCI_Variant value {variant}\nposition fen {position}\nisready")?;
    lines.find(|line| line == "readyok").context("no readyok")?;
    let started = Instant::now();
    writeln!(input, "go perft {depth}")?;
    let counted = lines.find_map(|line| line.strip_prefix("Nodes searched: ")?.parse::<u64>().ok());
    let seconds = started.elapsed().as_secs_f64();
    writeln!(input, "quit")?;
    child.wait()?;
    let counted = counted.with_context(|| format!("{engine} gave no count for {variant}"))?;
    if counted != leaves {
        eprintln!("the rules differ: {engine} counts {counted} leaves in {variant}, and flenn {leaves}");
    }
    Ok(counted as f64 / seconds)
}
