//! Finds a record's rules and first position from its variant name and FEN.

use flenn_rules::{Catalog, FenError, Position, Rules, SpecError};

use crate::ReadOptions;
use crate::error::Flaw;

/// Other programs' names for built-in variants, as [`squashed`] leaves them.
const SITE_NAMES: &[(&str, &[&str])] = &[
    ("chess", &["fromposition", "classical", "orthodox", "standardchess", "blitz", "lightning", "untimed"]),
    ("chess960", &["960", "fischerrandom", "fischerrandomchess", "frc", "dfrc", "wildfr", "freestyle"]),
    ("crazyhouse", &["zh"]),
    ("kingofthehill", &["koth"]),
    ("3check", &["threechecks", "3checks"]),
];

/// Lower-case letters and digits alone, so that `King of the Hill` and `king_of_the_hill` are one name.
pub fn squashed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// Makes start positions.
pub struct Starts {
    options: ReadOptions,
    /// Files repeat one name, and compiling it costs more than reading a game.
    last_named: Option<(String, &'static Rules)>,
}

impl Starts {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), last_named: None }
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn position(&mut self, variant: Option<&str>, fen: Option<&str>) -> Result<Position, Flaw> {
        let stated = variant.map(|name| self.named(name, fen)).transpose()?.or(self.options.rules);
        let rules = stated.unwrap_or_else(Rules::chess);
        let Some(fen) = fen else { return Ok(rules.start()) };
        match rules.position_or_chess960(fen) {
            // Only pockets and check counts identify a game; other presets' marks do not.
            Err(FenError::NotInForce { needs: shown @ ("crazyhouse" | "three-check"), .. }) if stated.is_none() => {
                Ok(self.named(shown, None)?.position_or_chess960(fen)?)
            }
            position => Ok(position?),
        }
    }

    fn named(&mut self, name: &str, fen: Option<&str>) -> Result<&'static Rules, SpecError> {
        if let Some((_, rules)) = self.last_named.as_ref().filter(|(last, _)| last == name) {
            return Ok(rules);
        }
        let rules = match self.options.catalog.rules(name) {
            Ok(rules) => rules,
            // It is not remembered, since its start belongs to this record alone.
            Err(error @ (SpecError::Start { .. } | SpecError::OverAtStart { .. })) => {
                return fen.and_then(|fen| started_from(name, fen)).ok_or(error);
            }
            Err(error) => self.in_site_spelling(name).ok_or(error)?,
        };
        self.last_named = Some((name.to_owned(), rules));
        Ok(rules)
    }

    fn in_site_spelling(&self, name: &str) -> Option<&'static Rules> {
        let name = squashed(name);
        let listed = SITE_NAMES.iter().find(|(_, spellings)| spellings.contains(&name.as_str()));
        let compile = |name: &str| self.options.catalog.rules(name).ok();
        compile(listed.map_or(&name, |&(ours, _)| ours))
            .or_else(|| compile(name.strip_suffix("chess")?))
            .or_else(|| compile(name.strip_suffix("960")?)?.with_chess960_castling())
    }
}

/// A user's variant may be playable only from its own FEN, as when Black starts in check.
fn started_from(spec: &str, fen: &str) -> Option<&'static Rules> {
    let mut catalog = Catalog::default();
    catalog.define("saved", spec, Some(fen)).and_then(|()| catalog.rules("saved")).ok()
}
