use crate::Rank;
use crate::arguments::{normalise_number, number_in};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "river",
    category: Category::Movement,
    summary: "A soldier steps sideways only from this rank on.",
    example: Example {
        spec: "xiangqi",
        fen: "3k5/9/9/9/9/4P4/9/9/9/4K4 w - - 0 1",
        line: "e6 Kd9 f6",
        point: "The soldier has crossed the river.",
    },
    argument: Some(Argument {
        help: "a rank from 1 to 10; the default is 6",
        normalise: |text, _| normalise_number(text, DEFAULT, |rank| matches!(rank, 1..=10)),
    }),
    apply: |params, choice| params.extras.river = Rank::new(number_in::<u32>(&choice.argument, DEFAULT) - 1),
    ..Preset::BLANK
};

const DEFAULT: &str = "6";
