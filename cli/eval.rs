//! `flenn eval`

use flenn_command::Common;
use flenn_explain::Reading;
use flenn_explain::{Group, Share, groups, largest_terms};
use serde_json::{Value, json};

use crate::args::PositionArgs;
use crate::limit::NetArgs;

const MOVES_SHOWN: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn eval --moves \"e4 e5 Nf3\" --set square.d4=1")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    net: NetArgs,
    /// Force a node's truth, from 0 to 1, and recompute the gates over it
    #[arg(long, value_name = "NODE=TRUTH", value_parser = node_and_truth)]
    set: Vec<(String, f64)>,
    /// How many of the largest labels and terms to show; --json gives them all
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
}

fn node_and_truth(text: &str) -> Result<(String, f64), &'static str> {
    let (node, truth) = text.split_once('=').ok_or("expected NODE=TRUTH")?;
    Ok((node.trim().to_owned(), truth.trim().parse().map_err(|_| "the truth is not a number")?))
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (game, mut evaluator) = (args.position.game(common)?, args.net.evaluator()?);
    let position = game.position();
    let (reading, moves) =
        (flenn_explain::read(&mut evaluator, position, &args.set)?, evaluator.possibilities(position));
    let move_json =
        |&(mv, possibility)| json!({"uci": position.uci(mv), "san": position.san(mv), "possibility": possibility});
    let json = json!({
        "cp": reading.cp,
        "bias": reading.bias,
        "groups": groups(&reading),
        "terms": largest_terms(&reading, usize::MAX),
        "moves": moves.iter().map(move_json).collect::<Value>(),
    });
    common.print(json, || {
        let likeliest: Vec<String> = moves
            .iter()
            .take(MOVES_SHOWN)
            .map(|&(mv, share)| format!("{} {:.0}%", position.san(mv), share * 100.0))
            .collect();
        let likeliest = if likeliest.is_empty() { "none".to_owned() } else { likeliest.join(", ") };
        let terms = term_table(&largest_terms(&reading, args.top));
        format!("{}{:>+8}  for {}\n\n{terms}\nmoves: {likeliest}", sum(&reading, args.top), reading.cp, position.turn())
    })
}

fn sum(reading: &Reading, rows: usize) -> String {
    format!("{}{:>+8.1}  bias\n", group_table(&groups(reading), rows), reading.bias)
}

/// The largest labels, and the rest in one row.
pub fn group_table(groups: &[Group], rows: usize) -> String {
    let (shown, others) = groups.split_at(rows.min(groups.len()));
    let mut text = format!("{:>8}  share  label\n", "cp");
    for Group { label, cp, share, .. } in shown {
        text += &format!("{cp:>+8.1}  {:4.0}%  {label}\n", share * 100.0);
    }
    if !others.is_empty() {
        let (cp, share) = others.iter().fold((0.0, 0.0), |(cp, share), group| (cp + group.cp, share + group.share));
        text += &format!("{cp:>+8.1}  {:4.0}%  {} smaller labels\n", share * 100.0, others.len());
    }
    text
}

pub fn term_table(terms: &[Share]) -> String {
    let mut text = format!("{:>8}  truth  {:23}  detail\n", "cp", "node");
    for Share { node, detail, truth, cp, squares, .. } in terms {
        let place = if squares.is_empty() { String::new() } else { format!(" [{}]", squares.join(" ")) };
        text += &format!("{cp:>+8.1}  {truth:5.2}  {node:23}  {detail}{place}\n");
    }
    text
}
