use crate::params::Check;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "leftmost-king",
    category: Category::King,
    summary: "Only the king nearest the a-file, and then the first rank, can be in check. The others can be taken.",
    example: Example {
        spec: "twokings",
        fen: "4k3/8/8/8/8/8/8/r1K4K w - - 0 1",
        line: "Kc2 Rxh1",
        point: "The king on h1 is not the leftmost, so it is lost like any piece.",
    },
    argument: Some(Argument {
        help: "symmetric (on one file, Black's king nearest the eighth rank counts)",
        normalise: |text, _| (text == "symmetric").then(|| text.to_owned()),
    }),
    effects: &[Effect::ChoosesRoyalRoles],
    excludes_effects: &[Effect::ChoosesRoyalRoles, Effect::EndsCheck, Effect::MovesRoyalty],
    apply: |params, choice| params.check = Check::LeftmostSafe { symmetric: !choice.argument.is_empty() },
    ..Preset::BLANK
};
