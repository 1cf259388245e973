//! `flenn-train calibrate`

mod refit;
mod regression;
mod samples;
mod spsa;
mod win_model;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use fastrand::Rng;
use flenn::{LOGIT_UNIT, Net};
use flenn_command::Common;
use flenn_rules::Rules;
use flenn_search::{Calibration, FITTED_DEPTHS, Rule, Thresholds};
use flenn_tournament::Pentanomial;
use flenn_tournament::client::Go;
use serde_json::{Map, Value, json};

use crate::lesson::Lesson;
use crate::net_file::{NetFile, kept_note};
use crate::net_match::{NetMatch, Pairs};
use crate::selfplay::{Adjudicate, Openings, Style};
use crate::teacher::Teacher;
use crate::threads::Threads;
use crate::{progress, threads};
use refit::{FEWEST_NODES, MOST_NODES};
pub use refit::{calibrated, refit};

const NODES_A_MOVE: u64 = 500;
/// Fewer would not reach the depths that the thresholds are for.
const NODES_A_MATCH_MOVE: u64 = 3000;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn-train calibrate --variant atomic --from my.safetensors --out my.safetensors")]
pub struct Args {
    /// The game; give several for a net that plays them all
    #[arg(long, default_value = "chess", value_name = "SPEC")]
    variant: Vec<String>,
    /// The net to calibrate [default: the shipped net for the first game]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// The net file to write
    #[arg(long, value_name = "NET")]
    out: PathBuf,
    /// Games of self-play, for the chances of winning and for positions to search
    #[arg(long, default_value_t = 400, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// Nodes to search in all, for the rules' weights
    #[arg(long, default_value_t = 15_000_000, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(FEWEST_NODES..=MOST_NODES))]
    search_nodes: u64,
    /// Games for tuning the thresholds, which takes thousands
    #[arg(long, default_value_t = 0, value_name = "N")]
    match_games: u32,
    /// For the openings and the samples
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u32,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let games: Vec<&Rules> = args.variant.iter().map(|spec| common.rules(spec)).collect::<anyhow::Result<_>>()?;
    let out = NetFile::claim(&common.output_rule(&[]), &args.out)?;
    let net = match &args.from {
        Some(path) => Arc::new(Net::load(path)?),
        None => Net::builtin_for(games[0]),
    };
    ensure!(!net.is_older(), "a net of format 2 or 3 cannot hold a calibration: convert it with flenn-train distil");

    let lessons = play_games(args, &net, &games)?;
    let (bar, sizes) = (progress::percent(args.search_nodes), (args.search_nodes, args.seed, args.threads.count()));
    let mut calibration = refit(&net, &Calibration::of(&net, games[0]), &lessons, sizes, |nodes| bar.inc(nodes))?;
    bar.finish_and_clear();
    calibration.thresholds = tune_thresholds(args, &net, &calibration, &games)?;

    let Args { games: played, search_nodes, match_games, seed, .. } = args;
    let specs: Vec<&str> = games.iter().map(|rules| rules.spec()).collect();
    let note = json!({"variants": specs, "games": played, "search_nodes": search_nodes, "match_games": match_games,
        "seed": seed});
    let previous = out.replace(&calibrated(&net, &calibration, note))?.map(|path| path.display().to_string());
    let mut json = as_json(&calibration);
    (json["net"], json["previous"]) = (json!(args.out.to_string_lossy()), json!(previous));
    let kept = kept_note(previous.as_deref());
    common.print(json, || format!("{}\nwrote {}{kept}", as_text(&calibration), args.out.display()))
}

fn play_games(args: &Args, net: &Arc<Net>, games: &[&'static Rules]) -> anyhow::Result<Vec<Lesson>> {
    let teacher = |_| Teacher::own(Some(net), Go::Nodes(NODES_A_MOVE));
    let play = |teacher: &mut Teacher, number: u64| {
        let openings = &Openings { rules: games[number as usize % games.len()], starts: Vec::new() };
        let style = Style::plain(openings, Adjudicate::InChess);
        style.play(teacher, &mut threads::rng_of_job(args.seed, number))
    };
    let (mut lessons, bar) = (Vec::new(), progress::bar(Some(args.games), "games"));
    threads::in_order(&mut Vec::from_iter((0..args.threads.count()).map(teacher)), 0..args.games, play, |lesson| {
        lessons.push(lesson);
        bar.inc(1);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(lessons)
}

fn tune_thresholds(
    args: &Args,
    net: &Net,
    fitted: &Calibration,
    games: &[&'static Rules],
) -> anyhow::Result<Thresholds> {
    let bar = progress::bar(Some(args.match_games.into()), "games of the match");
    let play = |sides: [Thresholds; 2], seed: u32| {
        let side = |thresholds| Arc::new(calibrated(net, &Calibration { thresholds, ..fitted.clone() }, Value::Null));
        let rules = games[seed as usize % games.len()];
        let (net_match, mut lead) =
            (NetMatch { nets: sides.map(side), rules, nodes: NODES_A_MATCH_MOVE, seed, threads: 1 }, 0.0);
        net_match.play(Pairs::default(), 1, |pairs| {
            lead = Pentanomial(pairs.0).points() * 2.0 - 1.0;
            Ok(ControlFlow::Continue(()))
        })?;
        bar.inc(2);
        Ok(lead)
    };
    let (pairs, mut rng) = (u64::from(args.match_games).div_ceil(2), Rng::with_seed(args.seed.into()));
    spsa::tune(fitted.thresholds, pairs, &mut rng, args.threads.count(), play)
}

fn in_logits(weight: i16) -> f64 {
    (100.0 * f64::from(weight) / f64::from(LOGIT_UNIT)).round() / 100.0
}

fn as_json(calibration: &Calibration) -> Value {
    let rules = Rule::ALL.iter().zip(calibration.weights).map(|(rule, weights)| {
        json!({"name": rule.name(), "condition": rule.condition(), "weights": weights.map(in_logits)})
    });
    let thresholds = Thresholds::ALL.iter().zip(calibration.thresholds.values());
    let thresholds: Map<_, _> =
        thresholds.map(|(threshold, value)| (threshold.name.to_owned(), value.into())).collect();
    json!({"depths": FITTED_DEPTHS, "rules": Value::from_iter(rules), "thresholds": thresholds,
        "win_model": calibration.win_model.numbers()})
}

fn as_text(calibration: &Calibration) -> String {
    let (weighted, unused): (Vec<_>, Vec<_>) =
        Rule::ALL.iter().zip(calibration.weights).partition(|(_, weights)| weights.iter().any(|&weight| weight != 0));
    let mut text = String::new();
    for (judges_nodes, heading) in [(false, "a move raises alpha"), (true, "a node fails low")] {
        text +=
            &format!("{heading:20}{}  (logits, by depth)\n", FITTED_DEPTHS.map(|depth| format!("{depth:6}")).concat());
        for (rule, weights) in weighted.iter().filter(|(rule, _)| rule.judges_nodes() == judges_nodes) {
            let weights = weights.map(|weight| format!("{:+6.1}", in_logits(weight))).concat();
            text += &format!("{:20}{weights}  {}\n", rule.name(), rule.condition());
        }
        text += "\n";
    }
    let unused = unused.iter().filter(|(rule, _)| rule.fixed_weight().is_none()).map(|(rule, _)| rule.name());
    let [empty, full, ..] = calibration.win_model.numbers();
    text + &format!(
        "Rules of no use here: {}.\nHalf of the games are won from {full:+} cp on a full board, and {empty:+} on an empty one.",
        unused.collect::<Vec<_>>().join(", ")
    )
}
