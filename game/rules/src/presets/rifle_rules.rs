use crate::fairy::extras::Flag;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "rifle-rules",
    category: Category::Pieces,
    summary: "A piece that captures stays where it is.",
    example: Example {
        spec: "rifle",
        fen: "4k3/8/1p6/n7/8/8/8/R3K3 w - - 0 1",
        line: "Rxa5",
        point: "The rook is still on a1, so the pawn cannot take it.",
    },
    effects: &[Effect::ChangesCaptures],
    excludes_effects: &[Effect::ChangesCaptures],
    apply: |params, _| params.extras.set(Flag::CaptorsStay),
    ..Preset::BLANK
};
