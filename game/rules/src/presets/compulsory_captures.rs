use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "compulsory-captures",
    category: Category::Objective,
    summary: "A side that has a legal capture must capture.",
    example: Example {
        spec: "losers",
        fen: "4k3/8/1r6/8/8/8/8/R3K3 w - - 0 1",
        line: "Ra6 Rxa6",
        point: "Black must capture. White has only a king left, which wins in losers.",
    },
    excludes: &["suicide-chess"],
    apply: |params, _| params.compulsory_captures = true,
    ..Preset::BLANK
};
