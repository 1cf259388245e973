use crate::preset::{Category, Effect, Example, Preset};
use crate::params::Capture;

pub const PRESET: Preset = Preset {
    name: "crazyhouse",
    category: Category::Pieces,
    summary: "A captured piece changes sides and may be dropped on an empty square in place of a move.",
    example: Example {
        spec: "crazyhouse",
        fen: "6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1",
        line: "N@f7#",
        point: "The knight comes from the pocket.",
    },
    effects: &[Effect::ChangesCaptures],
    excludes_effects: &[Effect::ChangesCaptures, Effect::MovesRoyalty],
    excludes: &["suicide-chess", "capture-all", "extinction-chess"],
    apply: |params, _| params.capture = Capture::Pockets,
    ..Preset::BLANK
};
