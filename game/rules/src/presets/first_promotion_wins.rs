use crate::params::Stalemate;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "first-promotion-wins",
    category: Category::Objective,
    summary: "There are no royals. The first promotion wins, and a side with no move loses.",
    example: Example {
        spec: "pawnsonly",
        fen: "8/ppp5/8/PPP5/8/8/8/8 w - - 0 1",
        line: "b6 axb6 c6 bxc6 a6 b5 a7 b4 a8=Q#",
        point: "Two sacrifices clear the way for the third pawn.",
    },
    effects: &[Effect::EndsCheck, Effect::EndsRoyals, Effect::ChangesStalemate],
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, _| {
        params.abolish_royals();
        params.promotion_wins = true;
        params.stalemate = Stalemate::Loses;
    },
    ..Preset::BLANK
};
