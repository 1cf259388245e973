use crate::fairy::extras::Flag;
use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "gating",
    category: Category::Pieces,
    summary: "When a piece first leaves its first rank, one from the pocket may take its place. Only crazyhouse adds ordinary drops.",
    example: Example {
        spec: "seirawan",
        fen: "4k3/8/8/8/8/8/8/1N2K3[HE] w BE - 0 1",
        line: "Nc3/H",
        point: "The hawk enters on b1.",
    },
    requires: &["pocket-pieces"],
    excludes: &["atomic", "piece-hp"],
    apply: |params, _| params.extras.set(Flag::Gating),
    ..Preset::BLANK
};
