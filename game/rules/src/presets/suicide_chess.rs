use crate::params::Stalemate;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "suicide-chess",
    category: Category::Objective,
    summary: "Captures are compulsory and there are no royals. A side with no pieces or no move wins.",
    example: Example {
        spec: "antichess",
        fen: "8/8/8/8/8/1r6/8/R7 w - - 0 1",
        line: "Rb1 Rxb1",
        point: "Black must capture, so White wins.",
    },
    argument: Some(Argument {
        help: "giveaway (castling is allowed) or fics (in stalemate, fewer pieces win)",
        normalise: |text, _| matches!(text, "giveaway" | "fics").then(|| text.to_owned()),
    }),
    effects: &[Effect::EndsCheck, Effect::EndsRoyals, Effect::ChangesExtinction, Effect::ChangesStalemate],
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, choice| {
        params.abolish_royals();
        params.allow_promotion_to_king();
        params.compulsory_captures = true;
        params.extinction_wins = true;
        params.castling = choice.argument == "giveaway";
        params.stalemate = if choice.argument == "fics" { Stalemate::FewerPiecesWin } else { Stalemate::Wins };
    },
    ..Preset::BLANK
};
