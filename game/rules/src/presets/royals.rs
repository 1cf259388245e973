use crate::arguments::{or_default, read_role_set, unless_default, write_role_set};
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "royals",
    category: Category::King,
    summary: "The named pieces are royal, in place of the king.",
    example: Example {
        spec: "chess+royals:queen",
        fen: "3qk3/8/8/8/8/8/8/2R1KQ2 w - - 0 1",
        line: "Rc8+ Qxc8",
        point: "The queen must be kept safe, and the king is an ordinary piece.",
    },
    argument: Some(Argument {
        help: "a comma list of roles and letters; the default is queen",
        normalise: |text, _| Some(unless_default(write_role_set(read_role_set(text)?), DEFAULT)),
    }),
    excludes: &["knightmate-rules", "coregal"],
    excludes_effects: &[Effect::EndsRoyals],
    apply: |params, choice| {
        params.royal_roles = read_role_set(or_default(&choice.argument, DEFAULT)).unwrap_or(params.royal_roles);
        params.is_fairy = true;
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "queen";
