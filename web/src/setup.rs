//! What the page that sets up a game is told: the choices, and what one of them comes to.

use flenn_rules::{Catalog, Game, LAYOUTS, PRESETS, Position, Preset, Rules, SpecError};
use serde_json::{Value, json};

use crate::limits::{MAX_NAME_CHARS, STRENGTHS};
use crate::refusal::Refusal;
use crate::view;

pub fn start_position(catalog: &Catalog, spec: &str, fen: Option<&str>) -> Result<Position, Refusal> {
    match (catalog.rules(spec), fen) {
        (Ok(rules), None) => Ok(rules.start()),
        (Ok(rules), Some(fen)) => Ok(rules.position(fen)?),
        // Some games can be played only from a position of their own.
        (Err(SpecError::Start { .. } | SpecError::OverAtStart { .. }), Some(fen)) => {
            const NAME: &str = "from-its-own-position";
            let mut catalog = catalog.clone();
            catalog.define(NAME, spec, Some(fen))?;
            Ok(catalog.rules(NAME)?.start())
        }
        (Err(error), _) => Err(error.into()),
    }
}

/// Whether the game's spec alone gives this position.
pub fn is_usual_start(start: &Position) -> bool {
    Rules::parse(start.rules().spec()).is_ok_and(|rules| rules.start().to_string() == start.to_string())
}

/// A game's layout, and its presets as a spec writes them.
pub fn parts(rules: &Rules) -> (String, Vec<String>) {
    let built_in = Catalog::default();
    let named = built_in.variants().iter().find(|variant| variant.name == rules.spec());
    let mut parts = named.map_or(rules.spec(), |variant| &variant.spec).split('+').map(str::to_owned);
    let layout = parts.next().filter(|base| base != "chess").unwrap_or_else(|| "layout:standard".to_owned());
    (layout, parts.collect())
}

pub fn preview(start: &Position) -> Value {
    let (layout, presets) = parts(start.rules());
    json!({
        "spec": start.rules().spec(),
        "layout": layout,
        "presets": presets,
        "fen": (!is_usual_start(start)).then(|| start.to_string()),
        "position": view::position(&Game::new(*start)),
    })
}

pub fn choices(catalog: &Catalog) -> Value {
    let layouts = LAYOUTS.iter().map(|layout| {
        // Chess960's default array would look like chess.
        let array = if layout.name == "chess960" { ":0" } else { "" };
        let start = Rules::parse(&format!("layout:{}{array}", layout.name)).ok().map(Rules::start);
        json!({
            "name": layout.name,
            "summary": layout.summary,
            "suggests": layout.suggests,
            "pieces": start.as_ref().map(view::pieces),
        })
    });
    let presets = PRESETS.iter().map(|preset| {
        json!({
            "name": preset.name,
            "category": preset.category.to_string(),
            "summary": preset.summary,
            "requires": preset.requires,
            "incompatible": preset.incompatible().map(|other| other.name).collect::<Value>(),
            "sides": sides(preset),
            "argument": preset.argument_help(),
        })
    });
    json!({
        "variants": catalog.variants().iter().map(|variant| variant.name.as_str()).collect::<Value>(),
        "layouts": layouts.collect::<Value>(),
        "presets": presets.collect::<Value>(),
        "strengths": [STRENGTHS.start(), STRENGTHS.end()],
        "longest_name": MAX_NAME_CHARS,
    })
}

/// Whom a preset can apply to, the default first.
fn sides(preset: &Preset) -> &'static [&'static str] {
    let spec = |side: &str| Rules::parse(&format!("chess+{}{side}", preset.name)).ok().map(Rules::spec);
    match preset.takes_side() {
        false => &[],
        true if spec("") == spec("@white") => &["white", "black"],
        true => &["both", "white", "black"],
    }
}
