//! Times flenn beside other engines, all through UCI on one thread, and prints the ratios as Markdown.
//!
//! The engines take turns at every position, so that a machine whose speed drifts slows them alike.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Parser;
use flenn_rules::{Position, Rules};
use flenn_search::bench_positions;
use flenn_tournament::client::{Client, Go};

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
    /// Rounds to take the mean of
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Args {
    fn compare_perft(&self, name: &str, peer: &str, position: &Position, depth: u32) -> anyhow::Result<()> {
        let (leaves, mut speeds) = (position.perft(depth), [Speeds::default(), Speeds::default()]);
        for _ in 0..self.rounds {
            for (speeds, engine) in speeds.iter_mut().zip([FLENN, peer]) {
                speeds.0.push(perft_speed(engine, position, depth, leaves)?);
            }
        }
        let [ours, theirs] = &speeds;
        println!(
            "| {name} | {depth} | {:.0} | {:.1} | {} |",
            ours.mean() / 1e6,
            theirs.mean() / 1e6,
            ours.over(theirs)
        );
        Ok(())
    }

    fn search_speeds(&self, clients: &mut [Client], positions: &[Position]) -> anyhow::Result<Vec<Speeds>> {
        let mut speeds = vec![Speeds::default(); clients.len()];
        for _ in 0..self.rounds {
            let mut totals = vec![(0, Duration::ZERO); clients.len()];
            for position in positions {
                for (client, (nodes, elapsed)) in clients.iter_mut().zip(&mut totals) {
                    client.new_game()?;
                    let answer = client.search(&flenn_rules::Game::new(*position), &Go::MoveTime(SEARCH_TIME))?;
                    *nodes += answer.nodes;
                    *elapsed += answer.elapsed;
                }
            }
            for (speeds, (nodes, elapsed)) in speeds.iter_mut().zip(totals) {
                speeds.0.push(nodes as f64 / elapsed.as_secs_f64());
            }
        }
        Ok(speeds)
    }

    fn compare_chess_search(&self, peers: &[String]) -> anyhow::Result<()> {
        let engines = [FLENN].into_iter().chain(peers.iter().map(String::as_str));
        let mut clients = engines.map(|engine| start(engine, Rules::chess(), 1)).collect::<Result<Vec<_>, _>>()?;
        let speeds = self.search_speeds(&mut clients, &bench_positions().collect::<Vec<_>>())?;
        println!("\n| chess search | thousand nodes/s | flenn's ratio |\n|---|---|---|");
        println!("| {} | {:.0} | |", clients[0].name(), speeds[0].mean() / 1e3);
        for (client, theirs) in clients.iter().zip(&speeds).skip(1) {
            println!("| {} | {:.0} | {} |", client.name(), theirs.mean() / 1e3, speeds[0].over(theirs));
        }
        Ok(())
    }

    fn compare_shared_games(&self, fairy: &str) -> anyhow::Result<()> {
        println!("\n| search | flenn, thousand nodes/s | Fairy-Stockfish | ratio |\n|---|---|---|---|");
        for name in SHARED_GAMES.split(' ') {
            let positions = game_of(name)?;
            let rules = positions[0].rules();
            let speeds = self.search_speeds(&mut [start(FLENN, rules, 1)?, start(fairy, rules, 1)?], &positions)?;
            let (ours, theirs) = (&speeds[0], &speeds[1]);
            println!("| {name} | {:.0} | {:.0} | {} |", ours.mean() / 1e3, theirs.mean() / 1e3, ours.over(theirs));
        }
        Ok(())
    }

    fn compare_threads(&self) -> anyhow::Result<()> {
        let clients = &mut [start(FLENN, Rules::chess(), 1)?, start(FLENN, Rules::chess(), 2)?];
        let speeds = self.search_speeds(clients, &bench_positions().collect::<Vec<_>>())?;
        println!("\nTwo threads search {} times as many nodes a second as one.", speeds[1].over(&speeds[0]));
        Ok(())
    }
}

/// One engine's speed in each round.
#[derive(Clone, Default)]
struct Speeds(Vec<f64>);

impl Speeds {
    /// Geometric, so that the ratio of two means is the mean of the rounds' ratios.
    fn mean(&self) -> f64 {
        (self.0.iter().map(|speed| speed.ln()).sum::<f64>() / self.0.len() as f64).exp()
    }

    /// The ratio, with two standard errors if there are rounds to compare.
    fn over(&self, other: &Self) -> String {
        let (ratio, rounds) = (self.mean() / other.mean(), self.0.len() as f64);
        if self.0.len() < 2 {
            return format!("{ratio:.2}");
        }
        let squares: f64 = self.0.iter().zip(&other.0).map(|(ours, theirs)| (ours / theirs - ratio).powi(2)).sum();
        format!("{ratio:.2} +/- {:.2}", 2.0 * (squares / (rounds - 1.0) / rounds).sqrt())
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

fn start(engine: &str, rules: &'static Rules, threads: usize) -> anyhow::Result<Client> {
    let mut options = vec![("Hash".to_owned(), "32".to_owned())];
    if threads > 1 {
        options.push(("Threads".to_owned(), threads.to_string()));
    }
    if engine != FLENN && rules.spec() != "chess" {
        options.push(("VariantPath".to_owned(), FAIRY_GAMES.to_owned()));
    }
    let mut client = Client::start(&format!("'{}'", engine.replace('\'', r"'\''")), &options)?;
    client.set_rules(rules)?;
    Ok(client)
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
