use crate::arguments::Words;
use crate::fairy::extras::Flag;
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "goal-rules",
    category: Category::Objective,
    summary: "Changes when a piece on a goal square wins.",
    example: Example {
        spec: "jesonmor",
        fen: "n8/9/9/9/9/9/3N5/9/9 w - - 0 1",
        line: "Ne5 Nb7",
        point: "Black had one move in which to take the knight, and has lost.",
    },
    argument: Some(Argument {
        help: "a comma list of safe (the default: it must not be attacked), reply (the other side has one more move) and blocked (a full goal needs just one)",
        normalise: |text, _| WORDS.normalise(text),
    }),
    requires: &["goal-squares"],
    apply: |params, choice| WORDS.apply(params, &choice.argument),
    ..Preset::BLANK
};

const WORDS: Words =
    Words(&[("safe", Flag::GoalMustBeSafe), ("reply", Flag::GoalAllowsReply), ("blocked", Flag::GoalMayBeBlocked)]);
