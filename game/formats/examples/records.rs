//! Shows how a file is read: `records [--count] FILE [SPEC]`.

use std::process::ExitCode;

use flenn_formats::{Entry, ReadOptions, Record, read};
use flenn_rules::{Move, Rules};

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).peekable();
    let only_count = arguments.next_if_eq("--count").is_some();
    let file = arguments.next().ok_or("usage: records [--count] FILE [SPEC]")?;
    let rules = arguments.next().map(|spec| Rules::parse(&spec)).transpose()?;
    let (mut by_kind, mut plies, mut evals) = ([0; 3], 0, 0);
    let mut records = read(file.as_ref(), &ReadOptions { rules, ..ReadOptions::default() })?;
    while let Some(entry) = records.next() {
        match entry? {
            Entry::Skipped(skipped) => eprintln!("{skipped}"),
            Entry::Record(record) => {
                records.annotations().shortened.iter().for_each(|note| eprintln!("{note}"));
                by_kind[record.kind as usize] += 1;
                plies += record.game.moves().len();
                evals += record.evals.iter().flatten().count();
                if !only_count {
                    show(&record);
                }
            }
        }
    }
    let [games, puzzles, positions] = by_kind;
    println!("{games} games, {puzzles} puzzles, {positions} positions, {plies} half-moves, {evals} scores");
    Ok(())
}

fn show(record: &Record) {
    let Record { kind, game, result, mate_in, id, rating, themes, .. } = record;
    let start = game.start();
    let line: Vec<String> = game.replay().map(|(position, mv)| position.san(mv)).collect();
    let named = |moves: &[Move]| moves.iter().map(|&mv| start.san(mv)).collect::<Vec<_>>();
    let scores: Vec<_> = record.evals.iter().flatten().collect();
    println!("{kind:?} {id:?} {} {start}: {} {result:?}", start.rules().spec(), line.join(" "));
    println!("  best {:?} avoid {:?} mate {mate_in:?}", named(&record.best), named(&record.avoid));
    println!("  rating {rating:?} themes {themes:?} scores {scores:?}");
}
