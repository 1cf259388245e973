use crate::fairy::extras::Flag;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "marseillais-rules",
    category: Category::MultiMove,
    summary: "Every turn but White's first is two half-moves. A check ends the turn.",
    example: Example {
        spec: "marseillais",
        fen: "4k3/8/8/8/8/8/8/R3K3 w - - 0 2",
        line: "Ra8+ Kd7 Kc6",
        point: "White's check has ended its turn, and Black moves twice.",
    },
    effects: &[Effect::LengthensTurns],
    excludes_effects: &[Effect::LengthensTurns],
    apply: |params, _| {
        params.moves_twice = [true; 2];
        params.extras.set(Flag::Marseillais);
    },
    ..Preset::BLANK
};
