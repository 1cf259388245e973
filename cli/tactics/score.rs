//! `flenn tactics --score-themes`

use std::path::Path;

use anyhow::ensure;
use flenn_command::Common;
use flenn_formats::{Entry, FirstMove, Kind, ReadOptions, Record};
use flenn_rules::Game;
use flenn_tactics::{Scorecard, Theme};
use serde_json::{Map, Value, json};

const WARNINGS_SHOWN: u64 = 10;

pub fn run(file: &Path, first_move: FirstMove, common: &Common) -> anyhow::Result<()> {
    // Lines are read whole, since the move that sets a puzzle up tells a recapture from the capture of a hanging piece.
    let options = ReadOptions { catalog: common.catalog()?, first_move: FirstMove::Solver, ..ReadOptions::default() };
    let (mut card, mut puzzles, mut unlabelled, mut skipped) = (Scorecard::default(), 0, 0, 0);
    let mut warnings = Vec::new();
    for entry in flenn_formats::read(file, &options)? {
        match entry? {
            Entry::Record(record) if record.kind == Kind::Puzzle && !record.themes.is_empty() => {
                let (set_up, solution) = record.game.moves().split_at(set_up_length(&record, first_move));
                let mut game = Game::new(*record.game.start());
                set_up.iter().for_each(|&mv| game.play(mv));
                card.add(&game, solution, &record.themes);
                puzzles += 1;
            }
            Entry::Record(_) => unlabelled += 1,
            Entry::Skipped(fault) => {
                warnings.extend((skipped < WARNINGS_SHOWN).then_some(fault));
                skipped += 1;
            }
        }
    }
    ensure!(puzzles > 0, "no puzzle with themes in {}", file.display());
    warnings.iter().for_each(|fault| eprintln!("warning: skipped {fault}"));
    let by_theme: Map<String, Value> =
        Theme::ALL.into_iter().map(|theme| (theme.to_string(), row_json(&card, theme))).collect();
    let json = json!({
        "puzzles": puzzles, "unlabelled": unlabelled, "skipped": skipped, "mean_f1": card.mean_f1(), "by_theme": by_theme,
    });
    common.print(json, || {
        let header =
            format!("{:20}{:>9}{:>9}{:>10}{:>8}{:>7}", "theme", "labelled", "found", "precision", "recall", "F1");
        let rows: String = Theme::ALL.into_iter().map(|theme| row_text(&card, theme)).collect();
        format!("{header}\n{rows}{puzzles} puzzles; mean F1 of the themes marked *: {}", shown(card.mean_f1()))
    })
}

/// How many half-moves come before the solver's first.
fn set_up_length(record: &Record, first_move: FirstMove) -> usize {
    let movers: Vec<_> = record.game.replay().map(|(position, _)| position.turn()).collect();
    let first = record.game.start().turn();
    let winner = record.game.position().outcome().and_then(|outcome| outcome.winner);
    let solver = match first_move {
        FirstMove::Solver => first,
        FirstMove::Opponent => !first,
        FirstMove::Auto => winner.or(movers.last().copied()).unwrap_or(first),
    };
    movers.iter().take_while(|&&mover| mover != solver).count()
}

fn row_json(card: &Scorecard, theme: Theme) -> Value {
    let tally = card.tally(theme);
    json!({
        "labelled": tally.labelled, "found": tally.found, "agreed": tally.agreed,
        "precision": tally.precision(), "recall": tally.recall(), "f1": tally.f1(),
    })
}

fn row_text(card: &Scorecard, theme: Theme) -> String {
    let (tally, mark) = (card.tally(theme), if Scorecard::MAIN_THEMES.contains(&theme) { '*' } else { ' ' });
    let [precision, recall, f1] = [tally.precision(), tally.recall(), tally.f1()].map(shown);
    format!("{mark} {theme:18}{:9}{:9}{precision:>10}{recall:>8}{f1:>7}\n", tally.labelled, tally.found)
}

fn shown(ratio: Option<f64>) -> String {
    ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.3}"))
}
