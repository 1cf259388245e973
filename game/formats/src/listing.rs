//! The variants, layouts and presets as JSON, for `flenn variants` and for the board.

use flenn_rules::{Catalog, LAYOUTS, Layout, PRESETS, Preset, Rules, SpecError};
use serde_json::{Value, json};

/// Every game that `catalog` names, and all that a spec can be made of.
pub fn variants_json(catalog: &Catalog) -> Result<Value, SpecError> {
    let variants = catalog.variants().iter().map(|variant| {
        let fen = catalog.rules(&variant.name)?.start().to_string();
        Ok(json!({"name": variant.name, "spec": variant.spec, "fen": fen}))
    });
    let mut listing = parts_json(catalog);
    listing["variants"] = variants.collect::<Result<Value, SpecError>>()?;
    Ok(listing)
}

/// The same without the variants.
pub fn parts_json(catalog: &Catalog) -> Value {
    json!({
        "refused": catalog.refusals().iter().map(|each| json!({"name": each.name, "why": each.why})).collect::<Value>(),
        "layouts": LAYOUTS.iter().map(layout_json).collect::<Value>(),
        "presets": PRESETS.iter().map(|preset| preset_json(preset)).collect::<Value>(),
    })
}

fn layout_json(layout: &Layout) -> Value {
    json!({"name": layout.name, "suggests": layout.suggests, "summary": layout.summary})
}

fn preset_json(preset: &Preset) -> Value {
    json!({
        "name": preset.name,
        "category": preset.category.to_string(),
        "summary": preset.summary,
        "requires": preset.requires,
        "incompatible": preset.incompatible().map(|other| other.name).collect::<Value>(),
        "takes_side": preset.takes_side(),
        "sides": sides(preset),
        "argument": preset.argument_help(),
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
