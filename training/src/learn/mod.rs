//! `flenn-train learn`

mod duel;
mod plan;
mod rounds;
mod workshop;

use std::path::PathBuf;

use anyhow::ensure;
use flenn::{Device, Net};
use flenn_command::Common;
use flenn_rules::Rules;
use serde_json::{Value, json};

use crate::crew::{Interval, Threads};
use crate::fit::Recipe;
use crate::selfplay::{Incentives, Openings};
use plan::FirstRound;
use rounds::Learner;
use workshop::{Journal, Pairs, Workshop};

#[derive(clap::Args)]
#[command(after_help = "An unfinished run is kept in the folder NET.learn, and the same command goes on from it.\n\n\
    Example: flenn-train learn --variant chess+suicide-chess+berolina-pawns --out my.safetensors --minutes 10")]
#[command(mut_arg("shaping", |shaping| shaping.default_value("20")))]
pub struct Args {
    /// The game to learn
    #[arg(long, default_value = "chess", value_name = "SPEC")]
    variant: String,
    /// The net file, which always holds the best net so far
    #[arg(long, value_name = "NET")]
    out: PathBuf,
    /// The net to start from [default: NET if it exists, else the shipped net for the game]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// The time to take, counting any before an interruption
    #[arg(long, default_value = "30", value_name = "N", value_parser = minutes)]
    minutes: f64,
    /// Stop after this many rounds, even with time left
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    #[command(flatten)]
    first: FirstRound,
    /// A TOML file of settings for every fit [default: chosen round by round]
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// For the openings and the shuffles
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u32,
    #[command(flatten)]
    incentives: Incentives,
    #[command(flatten)]
    threads: Threads,
    /// Where to fit: auto, cpu or cuda
    #[arg(long, default_value = "auto")]
    device: Device,
    #[command(flatten)]
    interval: Interval,
    /// Changes nothing: a rerun always resumes
    #[arg(long, hide = true)]
    resume: bool,
}

fn minutes(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&minutes| minutes > 0.0 && minutes <= 1e6)
        .ok_or("expected a number above 0, up to a million")
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let openings = Openings { rules: common.rules(&args.variant)?, starts: Vec::new() };
    let recipe = args.recipe.as_deref().map(Recipe::load).transpose()?;
    let device = flenn::torch::find_device(args.device)?;
    let device_name = if device.is_cuda() { "cuda" } else { "cpu" };
    ensure!(!args.out.is_dir(), "--out {} is a folder: name a file", args.out.display());
    let start = starting_net(args, openings.rules)?;

    let (spec, fen) = (openings.rules.spec(), openings.rules.start());
    let settings = format!("{spec} {fen} {} {:?} {:?} {}", args.seed, args.first, args.incentives, json!(recipe));
    let mut workshop = Workshop::open(&args.out, settings, args.interval)?;
    let resumed = !workshop.is_new;
    if workshop.is_new {
        workshop.clear();
        workshop::write(&workshop.net(0), &start.to_bytes())?;
        workshop.save()?;
    }
    let (verb, threads) = (if resumed { "resuming" } else { "learning" }, args.threads.count());
    eprintln!("{verb} {spec} on {threads} threads, and fitting on {device_name}");
    let mut workshop = Learner::new(args, workshop, &openings, recipe, device).run()?;

    workshop.save()?;
    let mut json = summary(&workshop.journal);
    (json["net"], json["variant"]) = (json!(args.out.to_string_lossy()), json!(spec));
    (json["device"], json["resumed"]) = (json!(device_name), json!(resumed));
    let Journal { rounds, closing, .. } = &workshop.journal;
    let text = match closing.elo() {
        Some((elo, error)) => {
            format!("{elo:+.0} ± {error:.0} Elo over the starting net in {} games", 2 * closing.count())
        }
        None => "no candidate beat the starting net, so it is unchanged".to_owned(),
    };
    let text = format!("wrote {} after {} rounds: {text}", args.out.display(), rounds.len());
    workshop.remove()?;
    common.print(json, || text)
}

fn starting_net(args: &Args, rules: &Rules) -> anyhow::Result<std::sync::Arc<Net>> {
    Ok(match args.from.as_deref().or(args.out.exists().then_some(&args.out)) {
        None => Net::builtin_for(rules),
        Some(path) => Net::load(path)?.into(),
    })
}

fn summary(journal: &Journal) -> Value {
    let result = |pairs: Pairs| {
        let (elo, error) = pairs.elo().unzip();
        json!({"games": 2 * pairs.count(), "elo": elo, "error": error})
    };
    let rounds = journal.rounds.iter().map(|round| {
        json!({"games": round.games, "positions": round.positions, "nodes": round.nodes, "match": result(round.pairs),
            "promoted": round.promoted})
    });
    json!({"seconds": journal.seconds, "rounds": rounds.collect::<Vec<_>>(), "against_start": result(journal.closing),
        "promotions": journal.rounds.iter().filter(|round| round.promoted).count()})
}
