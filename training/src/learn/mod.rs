//! `flenn-train learn`

mod plan;
mod rounds;
mod run_folder;

use std::path::PathBuf;

use flenn::{Device, Net};
use flenn_command::Common;
use flenn_rules::Rules;
use serde_json::{Value, json};

use crate::fit::{Distillation, Recipe};
use crate::net_file::{NetFile, kept_note};
use crate::net_match::Pairs;
use crate::selfplay::{Incentives, Openings};
use crate::threads::{Interval, Threads};
use plan::FirstRound;
use rounds::Learner;
use run_folder::{Journal, Round, RunFolder};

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
    #[command(flatten)]
    distillation: Distillation,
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
    let out = NetFile::claim(&common.output_rule(&[]), &args.out)?;
    let start = starting_net(args, openings.rules)?;

    let (spec, settings) = (openings.rules.spec(), settings(args, openings.rules, recipe.as_ref()));
    let mut run_folder = RunFolder::open(&args.out, settings, args.interval, common.force)?;
    let resumed = !run_folder.is_new;
    if run_folder.is_new {
        run_folder.clear();
        run_folder::write(&run_folder.net(0), &start.to_bytes())?;
        run_folder.save()?;
    }
    let (verb, threads) = (if resumed { "resuming" } else { "learning" }, args.threads.count());
    eprintln!("{verb} {} on {threads} threads, and fitting on {device_name}", flenn_rules::excerpt(&args.variant));
    let mut run_folder = Learner::new(args, out, run_folder, &openings, recipe, device).run()?;

    run_folder.save()?;
    let mut json = summary(&run_folder.journal);
    (json["net"], json["variant"]) = (json!(args.out.to_string_lossy()), json!(spec));
    (json["device"], json["resumed"]) = (json!(device_name), json!(resumed));
    let Journal { rounds, closing, has_published, previous, .. } = &run_folder.journal;
    let text = match closing.elo() {
        Some((elo, error)) => {
            format!("{elo:+.0} ± {error:.0} Elo over the starting net in {} games", 2 * closing.count())
        }
        None if *has_published => "no candidate beat the starting net, so it is a copy of that".to_owned(),
        None => "no candidate beat it".to_owned(),
    };
    let verb = if *has_published { "wrote" } else { "kept" };
    let kept = kept_note(previous.as_deref());
    let text = format!(
        "{verb} {} after {} rounds: {text}{kept}\n{}",
        args.out.display(),
        rounds.len(),
        advice(rounds, args.minutes)
    );
    run_folder.remove()?;
    common.print(json, || text)
}

/// What to do next, judged by the last rounds.
fn advice(rounds: &[Round], minutes: f64) -> String {
    /// With fewer games a fit learns little, and a match cannot show it.
    const ENOUGH_GAMES: u64 = 3000;
    let games: u64 = rounds.iter().map(|round| round.games).sum();
    let longer = format!("--minutes {}", (5.0 * minutes).ceil());
    match rounds.last() {
        Some(last) if last.promoted => "It was still improving. The same command goes on from this net.".to_owned(),
        Some(last) if games >= ENOUGH_GAMES => {
            format!("Games at {} nodes taught it no more. Try --nodes {} {longer}.", last.nodes, 4 * last.nodes)
        }
        _ => format!("{games} games are few to learn from. Try {longer}, or more cores."),
    }
}

fn starting_net(args: &Args, rules: &Rules) -> anyhow::Result<std::sync::Arc<Net>> {
    Ok(match &args.from {
        Some(path) => Net::load(path)?.into(),
        // A file there that is not a net can only have got this far with --force, so it is ignored.
        None => Net::load(&args.out).map_or_else(|_| Net::builtin_for(rules), Into::into),
    })
}

/// All that must be the same for a run to go on. Stored journals hold this text, so its form is fixed.
fn settings(args: &Args, rules: &Rules, recipe: Option<&Recipe>) -> String {
    let (FirstRound { games, nodes }, Incentives { exploration, shaping }) = (args.first, args.incentives);
    let first_round = format!("FirstRound {{ games: {games}, nodes: {nodes} }}");
    let incentives = format!("Incentives {{ exploration: {exploration}, shaping: {shaping} }}");
    format!("{} {} {} {first_round} {incentives} {}", rules.spec(), rules.start(), args.seed, json!(recipe))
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
        "previous": journal.previous,
        "promotions": journal.rounds.iter().filter(|round| round.promoted).count()})
}
