use crate::fairy::extras::Flag;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "bare-king",
    category: Category::Objective,
    summary: "A side with only one piece left loses, unless it can leave the other side so too with its next move.",
    example: Example {
        spec: "shatranj",
        fen: "4k3/8/8/8/8/8/p6P/R3K3 w - - 0 1",
        line: "Rxa2#",
        point: "Black's king is bare, and has nothing to take.",
    },
    effects: &[Effect::ChangesExtinction],
    excludes_effects: &[Effect::ChangesExtinction],
    apply: |params, _| {
        (params.bare_at, params.extinction_first) = (Some(1), true);
        params.extras.set(Flag::BareKingClaim);
    },
    ..Preset::BLANK
};
