//! On games of chess, our reader of PGN agrees with the `pgn-reader` crate.

use std::ops::ControlFlow;

use fastrand::Rng;
use flenn_rules::testing::random_game;
use flenn_rules::{Color, Rules};
use pgn_reader::{Outcome, Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position};

use crate::support::*;

/// Gives each game's main line in SAN, and its result.
struct MainLine;

impl Visitor for MainLine {
    type Tags = ();
    type Movetext = (Chess, Vec<String>);
    type Output = String;

    fn begin_tags(&mut self) -> ControlFlow<String> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<String, Self::Movetext> {
        ControlFlow::Continue(Default::default())
    }

    fn san(&mut self, (position, words): &mut Self::Movetext, written: SanPlus) -> ControlFlow<String> {
        let mv = written.san.to_move(position).unwrap();
        words.push(SanPlus::from_move(position.clone(), mv).to_string());
        position.play_unchecked(mv);
        ControlFlow::Continue(())
    }

    fn outcome(&mut self, (_, words): &mut Self::Movetext, outcome: Outcome) -> ControlFlow<String> {
        words.push(outcome.to_string());
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (_, words): Self::Movetext) -> String {
        words.join(" ")
    }
}

/// A random game, written with as many of the liberties of the import format as chance picks.
fn decorated_game(rng: &mut Rng) -> String {
    const ASIDES: [&str; 9] = [
        "{a (comment) with 1-0; and e4}",
        "{two\nlines}",
        "{see\n[Event \"Other\"]\n}",
        "; to the end { of the line\n",
        "\n% an escaped line: Qh5\n",
        "$14",
        "(1. a3 {)} (1. h3 h6) a6 $2)",
        "{[%clk 0:01:00] [%eval 0.2]}",
        "\n",
    ];
    let (plies, result) = (rng.usize(1..120), ["1-0", "0-1", "1/2-1/2", "*"][rng.usize(..4)]);
    let mut text = format!("[Event \"a \\\"b\\\" ]\"]\n[Result \"{result}\"]\n\n");
    for (position, mv) in random_game(Rules::chess(), rng, plies).replay() {
        let dots = position.turn().fold_wb(".", "...");
        if position.turn() == Color::White || rng.u8(..4) == 0 {
            text += &format!("{}{dots}{}", position.move_number(), ["", " "][rng.usize(..2)]);
        }
        let san = position.san(mv);
        text += if rng.bool() { &san } else { san.trim_end_matches(['+', '#']) };
        text += ["!? ", "?? ", " ", " ", " ", " "][rng.usize(..6)];
        text.extend(ASIDES.get(rng.usize(..4 * ASIDES.len())).map(|aside| format!("{aside} ")));
    }
    format!("{text}{result}\n\n")
}

#[test]
fn both_readers_find_the_same_games() {
    let mut rng = Rng::with_seed(1);
    let text: String = (0..300).map(|_| decorated_game(&mut rng)).collect();
    let theirs: Vec<String> = Reader::new(text.as_bytes()).read_games(&mut MainLine).map(Result::unwrap).collect();
    let ours = records(&text);
    assert_eq!((ours.len(), theirs.len()), (300, 300));
    for (record, theirs) in ours.iter().zip(theirs) {
        let result = record.result.map_or("*".to_owned(), |result| result.to_string());
        assert_eq!(format!("{} {result}", san(record)), theirs, "line {}", record.line);
    }
}
