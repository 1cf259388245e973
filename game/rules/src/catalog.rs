//! Named variants: the built-in ones, and those that users define.

use crate::spec::{Base, MAX_SPEC_LENGTH, Spec};
use crate::{LAYOUTS, PRESETS, Rules, SpecError, excerpt};

/// The names that users cannot give to games of their own. Each spec is in canonical form.
const RESERVED: &[(&str, &str)] = &[
    ("chess", "layout:standard"),
    ("chess960", "layout:chess960"),
    ("knightmate", "layout:knightmate+knightmate-rules"),
    ("doublemove", "chess+double-move"),
    ("monster", "layout:monster+capture-to-win+monster-rules"),
    ("pawnsonly", "layout:pawns-only+first-promotion-wins"),
    ("coregal", "chess+coregal"),
    ("dualking", "layout:dual-classic+dual-king"),
    ("weakdualking", "layout:dual-classic+weak-dual-king"),
    ("antichess", "chess+suicide-chess"),
    ("giveaway", "chess+suicide-chess:giveaway"),
    ("suicide", "chess+suicide-chess:fics"),
    ("captureall", "chess+capture-all"),
    ("extinction", "chess+extinction-chess:all"),
    ("berolina", "chess+berolina-pawns"),
    ("berolina2", "chess+berolina-pawns-2"),
    ("bouncing", "chess+bouncing-pieces"),
    ("bouncing2", "chess+bouncing-pieces-2"),
    ("cylinder", "chess+wrap-board"),
    ("royaltransfer", "chess+transferable-royalty"),
    ("hitpoints", "chess+piece-hp"),
    ("horde", "layout:horde"),
    ("dunsany", "layout:dunsany"),
    ("kingofthehill", "chess+king-of-the-hill"),
    ("3check", "chess+three-check"),
    ("atomic", "chess+atomic"),
    ("crazyhouse", "chess+crazyhouse"),
    ("racingkings", "layout:racing-kings+racing-kings"),
];

/// The other built-in names. A user's game of the same name takes their place, so that a new name here breaks no file.
const REPLACEABLE: &[(&str, &str)] = &[
    ("5check", "chess+checks-to-win"),
    ("misere", "chess+checkmate-loses"),
    ("losers", "chess+extinction-wins:total=1+checkmate-loses+stalemate-loses+compulsory-captures"),
    ("codrus", "chess+no-royals+extinction-wins:king+stalemate-loses+compulsory-captures"),
    ("kinglet", "chess+extinction-chess+promote-to:king"),
    ("twokings", "layout:two-kings+leftmost-king"),
    ("twokingssymmetric", "layout:two-kings+leftmost-king:symmetric"),
    ("threekings", "layout:three-kings+no-royals+extinction-loses:king=2"),
    ("nocastle", "chess+no-castling"),
    ("raazuvaa", "chess+double-steps:none+no-castling"),
    ("torpedo", "chess+double-steps"),
    ("pawnback", "chess+pawns-move-backward"),
    ("pawnsideways", "chess+pawns-move-sideways"),
    ("nocheckatomic", "chess+no-royals+extinction-loses:king+atomic"),
    ("loop", "chess+crazyhouse:loop"),
    ("chessgi", "chess+crazyhouse:loop+first-rank-drops"),
    ("pocketknight", "chess+pocket-pieces"),
    ("marseillais", "chess+marseillais-rules"),
    ("progressive", "chess+progressive-rules"),
    ("rifle", "chess+rifle-rules"),
    ("shoot", "chess+compulsory-captures+rifle-rules"),
];

/// More such names, a line each: the name, the spec, and the start if the layout cannot say it.
const FAIRY_GAMES: &str = include_str!("fairy/games.txt");

fn built_in() -> impl Iterator<Item = (&'static str, &'static str, Option<&'static str>)> {
    let fairy = FAIRY_GAMES.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut fields = line.splitn(3, ' ');
        Some((fields.next()?, fields.next()?, fields.next()))
    });
    RESERVED.iter().chain(REPLACEABLE).map(|&(name, spec)| (name, spec, None)).chain(fairy)
}

/// Other programs' names for built-in variants.
const ALIASES: &[(&str, &str)] =
    &[("standard", "chess"), ("normal", "chess"), ("fischerandom", "chess960"), ("threecheck", "3check")];

pub(crate) fn built_in_name(canonical_spec: &str) -> Option<&'static str> {
    built_in().find(|&(_, spec, _)| spec == canonical_spec).map(|(name, ..)| name)
}

/// A name for a spec.
#[derive(Clone, Debug)]
pub struct Variant {
    /// The name, in lower case.
    pub name: String,
    /// What it stands for.
    pub spec: String,
    /// Whether flenn defines it, and not a user.
    pub is_built_in: bool,
    start: Option<String>,
}

impl Variant {
    fn is_replaceable(&self) -> bool {
        self.is_built_in && RESERVED.iter().all(|&(name, _)| name != self.name)
    }
}

/// A game that a user's file defines, but that flenn cannot play.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The name, in lower case.
    pub name: String,
    /// The cause, and where it stands in the file.
    pub why: String,
}

/// The names that a spec may begin with.
#[derive(Clone, Debug)]
pub struct Catalog {
    variants: Vec<Variant>,
    refusals: Vec<Refusal>,
}

impl Default for Catalog {
    fn default() -> Self {
        let variant = |(name, spec, start): (&str, &str, Option<&str>)| Variant {
            name: name.into(),
            spec: spec.into(),
            is_built_in: true,
            start: start.map(str::to_owned),
        };
        Self { variants: built_in().map(variant).collect(), refusals: Vec::new() }
    }
}

impl Catalog {
    /// The built-in variants, then those defined since.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// The games that were defined but cannot be played.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// Makes `why` the error of every spec that begins with `name`, unless that name is taken.
    pub fn refuse(&mut self, name: &str, why: String) {
        let name = name.to_ascii_lowercase();
        self.drop_replaceable(&name);
        self.refusals.push(Refusal { name, why });
    }

    fn drop_replaceable(&mut self, name: &str) {
        self.variants.retain(|variant| variant.name != name || !variant.is_replaceable());
    }

    /// Compiles a spec.
    pub fn rules(&self, spec: &str) -> Result<&'static Rules, SpecError> {
        let (spec, start) = self.expand(spec)?;
        Rules::compile(&spec, start)
    }

    /// [`Rules::is_fairy`], without the cost of compiling.
    pub fn is_fairy(&self, spec: &str) -> Result<bool, SpecError> {
        Ok(self.expand(spec)?.0.params().is_fairy)
    }

    /// Adds a name for `spec`, played from the FEN `start` if one is given.
    pub fn define(&mut self, name: &str, spec: &str, start: Option<&str>) -> Result<(), SpecError> {
        let name = name.to_ascii_lowercase();
        let refuse = |why| Err(SpecError::Name { name: excerpt(&name), why });
        if !(1..=64).contains(&name.len()) || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
            return refuse("a name is 1 to 64 letters, digits, hyphens and underscores");
        }
        if self.find(&name).is_some_and(|variant| !variant.is_replaceable()) {
            return refuse("the name is taken");
        }
        // GUIs split a UCI option's line at these words.
        if ["layout", "name", "type", "default", "min", "max", "var"].contains(&name.as_str()) {
            return refuse("the word is reserved");
        }
        let (spec, inherited_start) = self.expand(spec)?;
        let start = start.or(inherited_start).map(str::to_owned);
        Rules::compile(&spec, start.as_deref())?;
        self.drop_replaceable(&name);
        self.variants.push(Variant { name, spec: spec.to_string(), is_built_in: false, start });
        Ok(())
    }

    fn find(&self, name: &str) -> Option<&Variant> {
        let name = ALIASES.iter().find(|&&(alias, _)| alias == name).map_or(name, |&(_, meant)| meant);
        self.variants.iter().find(|variant| variant.name == name)
    }

    fn expand(&self, text: &str) -> Result<(Spec, Option<&str>), SpecError> {
        if text.len() > MAX_SPEC_LENGTH {
            return Err(SpecError::TooLong);
        }
        let mut parts = text.split('+');
        let base = parts.next().unwrap_or_default().trim();
        let (mut spec, start) = match base.split_once(':') {
            Some((word, layout)) if word.eq_ignore_ascii_case("layout") => (Spec::new(Base::parse(layout)?)?, None),
            _ => {
                let name = base.to_ascii_lowercase();
                let variant = self.find(&name).ok_or_else(|| self.unknown(&name))?;
                (self.expand(&variant.spec)?.0, variant.start.as_deref())
            }
        };
        parts.try_for_each(|preset| spec.add(preset))?;
        spec.check_combination()?;
        Ok((spec, start))
    }

    fn unknown(&self, name: &str) -> SpecError {
        if let Some(refusal) = self.refusals.iter().find(|refusal| refusal.name == name) {
            return SpecError::Refused { why: refusal.why.clone() };
        }
        let suggestion = if PRESETS.iter().any(|preset| preset.name == name) {
            format!("chess+{name}")
        } else if LAYOUTS.iter().any(|layout| layout.name == name) {
            format!("layout:{name}")
        } else {
            return SpecError::unknown("variant", name, self.variants.iter().map(|variant| variant.name.as_str()));
        };
        SpecError::Unknown { kind: "variant", name: name.to_owned(), suggestion: Some(suggestion) }
    }
}
