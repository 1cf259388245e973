use crate::fairy::extras::Flag;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "walls",
    category: Category::Movement,
    summary: "Each move also puts a wall on the board, which no piece may enter or pass.",
    example: Example {
        spec: "duck",
        fen: "4k3/8/8/8/8/8/8/R3K3 w - - 0 1",
        line: "Ra8,b2 Ke7,a7",
        point: "The duck must go to another empty square after every move.",
    },
    argument: Some(Argument {
        help: "trail (a wall stays where the piece stood); without it there is one wall, the duck, which each move puts elsewhere",
        normalise: |text, _| (text == "trail").then(|| text.to_owned()),
    }),
    requires: &["no-royals"],
    excludes_effects: &[Effect::ChangesCaptures],
    excludes: &["gating", "pocket-pieces"],
    apply: |params, choice| params.extras.set(if choice.argument.is_empty() { Flag::Duck } else { Flag::Trail }),
    ..Preset::BLANK
};
