use crate::Rank;
use crate::arguments::{or_default, unless_default};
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
        normalise: |text, _| {
            Some(unless_default(
                text.parse::<u8>().ok().filter(|number| matches!(number, 1..=10))?.to_string(),
                DEFAULT,
            ))
        },
    }),
    apply: |params, choice| {
        params.extras.river =
            Rank::new(u32::from(or_default(&choice.argument, DEFAULT).parse::<u8>().unwrap_or_default()) - 1);
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "6";
