//! Which game is played.

use flenn_rules::{Catalog, Rules};

use super::text;

/// The options that together say which game is played.
#[derive(Clone)]
pub struct GameChoice {
    pub catalog: Catalog,
    pub variant: String,
    pub spec: String,
    pub chess960: bool,
}

impl GameChoice {
    pub fn rules(&self) -> Result<&'static Rules, String> {
        let named = self.catalog.rules(if self.spec.is_empty() { &self.variant } else { &self.spec }).map_err(text)?;
        if !self.chess960 {
            return Ok(named);
        }
        // The switch swaps the standard layout for Chess960's, and means nothing on any other.
        let built_in = Catalog::default();
        let listed = built_in.variants().iter().find(|variant| variant.name == named.spec());
        let spec = listed.map_or(named.spec(), |variant| &variant.spec);
        match spec.strip_prefix("layout:standard").or(spec.strip_prefix("chess")) {
            Some(presets) if presets.is_empty() || presets.starts_with('+') => {
                Rules::parse(&format!("layout:chess960{presets}")).map_err(text)
            }
            _ => Ok(named),
        }
    }
}
