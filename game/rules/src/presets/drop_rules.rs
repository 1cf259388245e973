use crate::arguments::Words;
use crate::fairy::extras::Flag;
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "drop-rules",
    category: Category::Pieces,
    summary: "Where there are drops, changes which are allowed.",
    example: Example {
        spec: "placement",
        fen: "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - - 0 1",
        line: "B@a1 K@e8 B@b1",
        point: "The pieces are placed before any moves, with the bishops on opposite colours.",
    },
    argument: Some(Argument {
        help: "a comma list of compulsory (the default), no-checks, no-pawn-mate (mate by a dropped pawn loses), either-side (a piece may be dropped promoted), in-zone (a pawn, where it would promote), opposite-bishops, rooks-at-home (only on the first rank) and castling (with dropped pieces)",
        normalise: |text, _| WORDS.normalise(text),
    }),
    apply: |params, choice| WORDS.apply(params, &choice.argument),
    ..Preset::BLANK
};

const WORDS: Words = Words(&[
    ("compulsory", Flag::CompulsoryDrops),
    ("no-checks", Flag::NoDropChecks),
    ("no-pawn-mate", Flag::PawnDropMateLoses),
    ("either-side", Flag::DropsFlipped),
    ("in-zone", Flag::ZoneDrops),
    ("opposite-bishops", Flag::OppositeBishops),
    ("rooks-at-home", Flag::RooksOnFirstRank),
    ("castling", Flag::DropsCastle),
]);
