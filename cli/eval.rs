//! `flenn eval`

use flenn::{Reading, Term};
use serde_json::{Value, json};

use crate::args::PositionArgs;
use crate::common::Common;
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
    /// How many of the largest terms to show; --json gives them all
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
    let (reading, moves) = (evaluator.read(position, &args.set)?, evaluator.possibilities(position));
    let term_json = |Term { node, label, truth, cp, squares, .. }: &Term| {
        let squares: Vec<String> = squares.iter().map(ToString::to_string).collect();
        json!({"node": node, "label": label, "truth": truth, "cp": cp, "squares": squares})
    };
    let move_json =
        |&(mv, possibility)| json!({"uci": position.uci(mv), "san": position.san(mv), "possibility": possibility});
    let json = json!({
        "cp": reading.cp,
        "bias": reading.bias,
        "terms": reading.terms.iter().map(term_json).collect::<Value>(),
        "moves": moves.iter().map(move_json).collect::<Value>(),
    });
    common.print(json, || {
        let likeliest: Vec<String> = moves
            .iter()
            .take(MOVES_SHOWN)
            .map(|&(mv, share)| format!("{} {:.0}%", position.san(mv), share * 100.0))
            .collect();
        let likeliest = if likeliest.is_empty() { "none".to_owned() } else { likeliest.join(", ") };
        format!("{}{:>+8}  for {}\n\nmoves: {likeliest}", table(&reading, args.top), reading.cp, position.turn())
    })
}

fn table(reading: &Reading, rows: usize) -> String {
    let (shown, others) = reading.terms.split_at(rows.min(reading.terms.len()));
    let mut text = format!("{:>8}  {:5}  {:17}  label\n", "cp", "truth", "node");
    for Term { node, label, truth, cp, .. } in shown {
        text += &format!("{cp:>+8.1}  {truth:5.2}  {node:17}  {label}\n");
    }
    let rest: f64 = others.iter().map(|term| term.cp).sum();
    text + &format!("{rest:>+8.1}  {} smaller terms\n{:>+8.1}  bias\n", others.len(), reading.bias)
}
