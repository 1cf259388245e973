//! What the page that sets up a game is told: the choices, and what one of them comes to.

use flenn_rules::{Catalog, Game, LAYOUTS, Position, Rules, SpecError};
use serde_json::{Value, json};

use crate::limits::{MAX_NAME_CHARS, STRENGTHS};
use crate::refusal::Refusal;
use crate::view;

pub fn start_position(catalog: &Catalog, spec: &str, fen: Option<&str>) -> Result<Position, Refusal> {
    if catalog.is_fairy(spec)? {
        return Err(Refusal::Fairy);
    }
    match (catalog.rules(spec), fen) {
        (Ok(rules), None) => Ok(rules.start()),
        (Ok(rules), Some(fen)) => Ok(rules.position_or_chess960(fen)?),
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

/// What `flenn variants` lists, with a picture of each layout and the limits of the form.
pub fn choices(catalog: &Catalog) -> Value {
    let is_shown = |spec: &str| catalog.is_fairy(spec).is_ok_and(|is_fairy| !is_fairy);
    let mut choices = flenn_formats::parts_json(catalog, |preset| is_shown(preset.example.spec));
    for (index, layout) in LAYOUTS.iter().enumerate() {
        // Chess960's default array would look like chess.
        let array = if layout.name == "chess960" { ":0" } else { "" };
        let start = Rules::parse(&format!("layout:{}{array}", layout.name)).ok().map(Rules::start);
        choices["layouts"][index]["pieces"] = json!(start.as_ref().map(view::pieces));
    }
    choices["variants"] =
        catalog.variants().iter().map(|variant| variant.name.as_str()).filter(|name| is_shown(name)).collect();
    choices["strengths"] = json!([STRENGTHS.start(), STRENGTHS.end()]);
    choices["longest_name"] = json!(MAX_NAME_CHARS);
    choices
}
