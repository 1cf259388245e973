use crate::params::Check;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "capture-to-win",
    category: Category::Objective,
    summary: "There is no check. A side that loses all its royals loses.",
    example: Example {
        spec: "chess+capture-to-win",
        fen: "4k3/7p/8/8/8/8/8/K3R3 b - - 0 1",
        line: "h6 Rxe8#",
        point: "Black may leave the king attacked, and loses it.",
    },
    effects: &[Effect::EndsCheck],
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, _| params.check = Check::Off,
    ..Preset::BLANK
};
