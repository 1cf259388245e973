use super::extinction_loses::{TARGETS, set_targets};
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "extinction-wins",
    category: Category::Objective,
    summary: "A side that has too few left of a target role, or too few pieces in all, wins. Royals stay royal.",
    example: Example {
        spec: "codrus",
        fen: "7k/8/1r6/8/8/8/P7/K7 w - - 0 1",
        line: "Kb2 Rxb2",
        point: "Black must take the king, so White wins.",
    },
    argument: Some(TARGETS),
    effects: &[Effect::ChangesExtinction],
    excludes_effects: &[Effect::ChangesExtinction],
    apply: |params, choice| {
        set_targets(params, choice);
        params.extinction_wins = true;
    },
    ..Preset::BLANK
};
