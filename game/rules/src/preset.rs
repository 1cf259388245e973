//! What a preset declares about itself.

use std::fmt;

use shakmaty::Color;

use crate::params::RuleParams;
use crate::{PRESETS, Size};

/// The heading that a preset is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// Which pieces are royal.
    King,
    /// How the game is won.
    Objective,
    /// How long a turn is.
    MultiMove,
    /// How pieces move.
    Movement,
    /// What a capture does.
    Pieces,
}

impl Category {
    /// Every category, in the order of listings.
    pub const ALL: [Self; 5] = [Self::King, Self::Objective, Self::MultiMove, Self::Movement, Self::Pieces];
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["king", "objective", "multi-move", "movement", "pieces"][*self as usize])
    }
}

/// Something that a preset changes. Presets list the effects that they conflict with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    ChoosesRoyalRoles,
    MovesRoyalty,
    EndsCheck,
    EndsRoyals,
    LengthensTurns,
    ChangesPawns,
    ChangesEdges,
    ChangesCaptures,
    ChangesExtinction,
    ChangesCheckmate,
    ChangesStalemate,
    ChangesRepetition,
    SetsGoals,
}

/// Whether `@white` or `@black` may follow the name, and what holds without either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Unscoped,
    BothByDefault,
    WhiteByDefault,
}

/// The text after a preset's colon.
#[derive(Debug)]
pub(crate) struct Argument {
    pub help: &'static str,
    /// Returns the canonical spelling, which is empty for the default; `None` if the text is not valid.
    pub normalise: fn(&str, Size) -> Option<String>,
}

/// A preset as a spec names it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    pub side: Option<Color>,
    pub argument: String,
}

impl Choice {
    /// Sets `value` for the chosen side, or for both.
    pub fn assign<T: Copy>(&self, by_color: &mut [T; 2], value: T) {
        self.sides().for_each(|side| by_color[side] = value);
    }

    /// The chosen side, or both, as `Color as usize`.
    pub fn sides(&self) -> impl Iterator<Item = usize> {
        Color::ALL.into_iter().filter(|&color| self.side.is_none_or(|side| side == color)).map(|color| color as usize)
    }
}

/// A position that shows a preset at work.
#[derive(Debug)]
pub struct Example {
    /// A game that has the preset.
    pub spec: &'static str,
    /// The position.
    pub fen: &'static str,
    /// Legal moves from it, in SAN.
    pub line: &'static str,
    /// What to notice.
    pub point: &'static str,
}

/// One change to the rules.
#[derive(Debug)]
pub struct Preset {
    /// The name in a spec.
    pub name: &'static str,
    /// Where it is listed.
    pub category: Category,
    /// The rule, in a sentence or two.
    pub summary: &'static str,
    /// The presets that must be named with it.
    pub requires: &'static [&'static str],
    /// An instructive position.
    pub example: Example,
    pub(crate) scope: Scope,
    pub(crate) argument: Option<Argument>,
    /// Whether naming it again adds to its argument. Its letters then keep their case.
    pub(crate) is_list: bool,
    pub(crate) effects: &'static [Effect],
    pub(crate) excludes_effects: &'static [Effect],
    pub(crate) excludes: &'static [&'static str],
    pub(crate) apply: fn(&mut RuleParams, &Choice),
}

impl Preset {
    /// A preset states only what differs from this.
    pub(crate) const BLANK: Self = Self {
        name: "",
        category: Category::Pieces,
        summary: "",
        requires: &[],
        example: Example { spec: "", fen: "", line: "", point: "" },
        scope: Scope::Unscoped,
        argument: None,
        is_list: false,
        effects: &[],
        excludes_effects: &[],
        excludes: &[],
        apply: |_, _| {},
    };

    fn objects_to(&self, other: &Self) -> bool {
        self.excludes.contains(&other.name) || other.effects.iter().any(|effect| self.excludes_effects.contains(effect))
    }

    pub(crate) fn conflicts_with(&self, other: &Self) -> bool {
        self.name != other.name && (self.objects_to(other) || other.objects_to(self))
    }

    /// The presets that it cannot be combined with.
    pub fn incompatible(&self) -> impl Iterator<Item = &'static Preset> {
        PRESETS.iter().copied().filter(|other| self.conflicts_with(other))
    }

    /// Whether it can be limited to one side with `@white` or `@black`.
    pub fn takes_side(&self) -> bool {
        self.scope != Scope::Unscoped
    }

    /// What may follow its name after a colon, if anything.
    pub fn argument_help(&self) -> Option<&'static str> {
        self.argument.as_ref().map(|argument| argument.help)
    }
}
