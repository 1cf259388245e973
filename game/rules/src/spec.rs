//! The text that names a game: `BASE[+PRESET[@white|@black][:ARG]]...`.

use std::collections::BTreeMap;
use std::fmt;

use shakmaty::Color;

use crate::fen::Placement;
use crate::preset::{Choice, Scope};
use crate::{FenError, LAYOUTS, Layout, PRESETS, Preset, Size, excerpt};

/// The longest spec that is read, in bytes.
pub(crate) const MAX_SPEC_LENGTH: usize = 4096;

const PRESET_ALIASES: &[(&str, &str)] = &[("last-piece-standing", "capture-all")];

/// A spec that names no game.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SpecError {
    #[error("the variant spec is longer than {MAX_SPEC_LENGTH} characters")]
    TooLong,
    #[error("unknown {kind} '{name}'{}", .suggestion.as_ref().map(|s| format!("; did you mean '{s}'?")).unwrap_or_default())]
    Unknown { kind: &'static str, name: String, suggestion: Option<String> },
    #[error("{first} cannot be combined with {second}")]
    Conflict { first: &'static str, second: &'static str },
    #[error("{preset} needs {missing}")]
    Unmet { preset: &'static str, missing: &'static str },
    #[error("{preset} is named twice, differently")]
    NamedTwice { preset: &'static str },
    #[error("{preset} cannot take '@{side}': {help}")]
    Side { preset: &'static str, side: String, help: &'static str },
    #[error("{name} cannot take ':{argument}': it takes {help}")]
    Argument { name: &'static str, argument: String, help: &'static str },
    #[error("{spec} cannot start: {cause}")]
    Start { spec: String, cause: FenError },
    #[error("{spec} cannot be played: {why}")]
    Pieces { spec: String, why: String },
    #[error("{spec} is over before it starts: {reason}")]
    OverAtStart { spec: String, reason: crate::Reason },
    #[error("'{name}' cannot name a variant: {why}")]
    Name { name: String, why: &'static str },
    #[error("{why}")]
    Refused { why: String },
}

impl SpecError {
    pub(crate) fn unknown<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let likeness = |other: &str| strsim::jaro_winkler(name, other);
        let nearest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let suggestion = nearest.filter(|other| likeness(other) > 0.8).map(str::to_owned);
        Self::Unknown { kind, name: excerpt(name), suggestion }
    }
}

/// Where a game's pieces start.
#[derive(Clone, Debug)]
pub(crate) enum Base {
    Named(&'static Layout),
    Chess960(usize),
    /// The first field of a FEN, in the game's own piece letters.
    Custom(String),
}

impl Base {
    /// Reads what follows `layout:`.
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        if text.contains('/') && !text.contains(char::is_whitespace) {
            return Ok(Self::Custom(text.to_owned()));
        }
        let text = text.to_ascii_lowercase();
        let (name, argument) = text.split_once(':').map_or((&*text, None), |(name, rest)| (name, Some(rest)));
        let layout = LAYOUTS.iter().find(|layout| layout.name == name);
        let layout = layout.ok_or_else(|| SpecError::unknown("layout", name, LAYOUTS.iter().map(|l| l.name)))?;
        let refuse = |argument, help| SpecError::Argument { name: layout.name, argument: excerpt(argument), help };
        match (name, argument) {
            ("chess960", None) => Ok(Self::Chess960(Self::USUAL_ARRAY)),
            ("chess960", Some(number)) => match number.parse() {
                Ok(number @ ..960) => Ok(Self::Chess960(number)),
                _ => Err(refuse(number, "a number from 0 to 959")),
            },
            (_, None) => Ok(Self::Named(layout)),
            (_, Some(argument)) => Err(refuse(argument, "no argument")),
        }
    }

    /// The Chess960 number of the array that chess starts from.
    pub const USUAL_ARRAY: usize = 518;
}

/// A layout and presets. It displays in one canonical form that needs no variants file.
#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub base: Base,
    pub size: Size,
    /// By place in the registry, so the order in which they were named is forgotten.
    choices: BTreeMap<usize, Choice>,
}

impl Spec {
    pub fn new(base: Base) -> Result<Self, SpecError> {
        let size = match &base {
            Base::Custom(placement) => Placement::size_of(placement)
                .map_err(|cause| SpecError::Start { spec: excerpt(&format!("layout:{placement}")), cause })?,
            _ => Size::CHESS,
        };
        Ok(Self { base, size, choices: BTreeMap::new() })
    }

    /// The argument of a preset, if that is in force.
    pub fn argument(&self, wanted: &Preset) -> Option<&str> {
        self.presets().find(|(preset, _)| preset.name == wanted.name).map(|(_, choice)| choice.argument.as_str())
    }

    pub fn presets(&self) -> impl Iterator<Item = (&'static Preset, &Choice)> {
        self.choices.iter().map(|(&index, choice)| (PRESETS[index], choice))
    }

    /// Adds one `PRESET[@SIDE][:ARG]`.
    pub fn add(&mut self, text: &str) -> Result<(), SpecError> {
        let (head, argument) =
            text.trim().split_once(':').map_or((text.trim(), None), |(head, rest)| (head, Some(rest)));
        let head = &*head.to_ascii_lowercase();
        let (name, side) = head.split_once('@').map_or((head, None), |(name, side)| (name, Some(side)));
        let name = PRESET_ALIASES.iter().find(|&&(alias, _)| alias == name).map_or(name, |&(_, meant)| meant);
        let index = PRESETS.iter().position(|preset| preset.name == name);
        let index = index.ok_or_else(|| SpecError::unknown("preset", name, PRESETS.iter().map(|p| p.name)))?;
        let preset = PRESETS[index];
        let earlier = self.argument(preset).filter(|earlier| preset.is_list && !earlier.is_empty());
        let argument = match (earlier, argument) {
            (Some(earlier), Some(more)) => Some(format!("{earlier},{more}")),
            _ if preset.is_list => argument.or(earlier).map(str::to_owned),
            _ => argument.map(str::to_ascii_lowercase),
        };
        let choice =
            Choice { side: read_side(preset, side)?, argument: read_argument(preset, argument.as_deref(), self.size)? };
        if preset.is_list {
            self.choices.remove(&index);
        }
        if *self.choices.entry(index).or_insert_with(|| choice.clone()) != choice {
            return Err(SpecError::NamedTwice { preset: preset.name });
        }
        Ok(())
    }

    pub fn check_combination(&self) -> Result<(), SpecError> {
        for (preset, _) in self.presets() {
            if let Some((other, _)) = self.presets().find(|(other, _)| preset.conflicts_with(other)) {
                return Err(SpecError::Conflict { first: preset.name, second: other.name });
            }
        }
        for (preset, _) in self.presets() {
            let is_missing = |name: &&&str| self.presets().all(|(other, _)| other.name != **name);
            if let Some(missing) = preset.requires.iter().find(is_missing) {
                return Err(SpecError::Unmet { preset: preset.name, missing });
            }
        }
        Ok(())
    }
}

fn read_side(preset: &Preset, side: Option<&str>) -> Result<Option<Color>, SpecError> {
    let Some(side) = side else { return Ok((preset.scope == Scope::WhiteByDefault).then_some(Color::White)) };
    let refuse = |help| SpecError::Side { preset: preset.name, side: excerpt(side), help };
    if !preset.takes_side() {
        return Err(refuse("it always applies to both sides"));
    }
    side.parse().map(Some).map_err(|_| refuse("the side is white or black"))
}

fn read_argument(preset: &Preset, text: Option<&str>, size: Size) -> Result<String, SpecError> {
    let Some(text) = text else { return Ok(String::new()) };
    let help = preset.argument_help().unwrap_or("no argument");
    let normalised = preset.argument.as_ref().and_then(|argument| (argument.normalise)(text, size));
    normalised.ok_or_else(|| SpecError::Argument { name: preset.name, argument: excerpt(text), help })
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.base {
            Base::Named(layout) if layout.name == "standard" && !self.choices.is_empty() => f.write_str("chess")?,
            Base::Named(layout) => write!(f, "layout:{}", layout.name)?,
            Base::Chess960(Base::USUAL_ARRAY) => f.write_str("layout:chess960")?,
            Base::Chess960(number) => write!(f, "layout:chess960:{number}")?,
            Base::Custom(placement) => write!(f, "layout:{placement}")?,
        }
        for (preset, choice) in self.presets() {
            write!(f, "+{}", preset.name)?;
            if let Some(side) = choice.side.filter(|side| side.is_black() || preset.scope != Scope::WhiteByDefault) {
                write!(f, "@{side}")?;
            }
            if !choice.argument.is_empty() {
                write!(f, ":{}", choice.argument)?;
            }
        }
        Ok(())
    }
}
