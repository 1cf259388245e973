use crate::params::Stalemate;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "stalemate-loses",
    category: Category::Objective,
    summary: "The side that gives stalemate loses.",
    example: Example {
        spec: "chess+stalemate-loses",
        fen: "4k3/4P3/3K4/8/8/8/8/8 w - - 0 1",
        line: "Ke6",
        point: "Black has no move, and so has won.",
    },
    argument: Some(Argument {
        help: "count (the side with fewer pieces wins, and equal numbers draw)",
        normalise: |text, _| (text == "count").then(|| text.to_owned()),
    }),
    effects: &[Effect::ChangesStalemate],
    excludes_effects: &[Effect::ChangesStalemate],
    apply: |params, choice| {
        params.stalemate = if choice.argument.is_empty() { Stalemate::Wins } else { Stalemate::FewerPiecesWin };
    },
    ..Preset::BLANK
};
