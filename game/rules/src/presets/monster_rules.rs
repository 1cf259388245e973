use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "monster-rules",
    category: Category::MultiMove,
    summary: "One side, White by default, makes two half-moves a turn.",
    example: Example {
        spec: "monster",
        fen: "8/8/4k3/8/4K3/8/8/8 w - - 0 1",
        line: "Ke5 Kxe6#",
        point: "The monster king takes anything within two steps.",
    },
    scope: Scope::WhiteByDefault,
    effects: &[Effect::LengthensTurns],
    excludes_effects: &[Effect::LengthensTurns],
    excludes: &["suicide-chess", "capture-all"],
    apply: |params, choice| choice.assign(&mut params.moves_twice, true),
    ..Preset::BLANK
};
