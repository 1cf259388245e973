use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "king-heals",
    category: Category::Pieces,
    summary: "At the end of its side's turn, a hurt royal that is not attacked heals.",
    example: Example {
        spec: "hitpoints+king-heals",
        fen: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1",
        line: "Rxe8+ Kd7",
        point: "The hit is check; once the king steps aside it is whole again.",
    },
    requires: &["piece-hp"],
    excludes_effects: &[Effect::EndsRoyals],
    excludes: &["atomic"],
    apply: |params, _| params.royals_heal = true,
    ..Preset::BLANK
};
