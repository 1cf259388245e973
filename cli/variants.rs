//! `flenn variants`

use flenn_command::Common;
use flenn_rules::{Category, LAYOUTS, PRESETS, Preset, Refusal, Rules, Variant};

type Listed<'a> = (&'a Variant, &'static Rules);

pub fn run(common: &Common) -> anyhow::Result<()> {
    let catalog = common.catalog()?;
    let variants: Vec<Listed> = catalog
        .variants()
        .iter()
        .map(|variant| Ok((variant, catalog.rules(&variant.name)?)))
        .collect::<anyhow::Result<_>>()?;
    common.print(flenn_formats::variants_json(&catalog)?, || as_text(&variants, catalog.refusals()))
}

fn as_text(variants: &[Listed], refusals: &[Refusal]) -> String {
    let (built_in, own): (Vec<Listed>, Vec<Listed>) = variants.iter().partition(|(variant, _)| variant.is_built_in);
    let named_under = |category: Option<Category>| {
        let members = built_in.iter().filter(|(_, rules)| rules.category() == category);
        members.map(|(variant, _)| row(&variant.name, &variant.spec)).collect::<String>()
    };
    let mut text = "A game is BASE[+PRESET[@white|@black][:ARG]]..., where BASE is a variant or a layout.\n".to_owned();
    text += &format!("\nVariants without presets\n{}", named_under(None));
    for category in Category::ALL {
        let presets = PRESETS.iter().filter(|preset| preset.category == category);
        text += &format!("\nVariants: {category}\n{}", named_under(Some(category)));
        text += &format!("Presets: {category}\n{}", presets.map(|preset| preset_rows(preset)).collect::<String>());
    }
    text += "\nLayouts\n";
    for layout in LAYOUTS {
        let suggestions: String = layout.suggests.iter().map(|preset| format!(" Suggests {preset}.")).collect();
        text += &row(&format!("layout:{}", layout.name), &format!("{}{suggestions}", layout.summary));
    }
    if !own.is_empty() {
        text += "\nYour variants\n";
    }
    for (variant, rules) in own {
        text += &(row(&variant.name, &variant.spec) + &row("", &rules.start().to_string()));
    }
    if !refusals.is_empty() {
        text += "\nRefused\n";
    }
    refusals.iter().fold(text, |text, refusal| text + &row(&refusal.name, &refusal.why))
}

fn preset_rows(preset: &Preset) -> String {
    let mut rows = row(&format!("+{}", preset.name), preset.summary);
    if preset.takes_side() {
        rows += &row("", "Side: @white or @black");
    }
    if let Some(help) = preset.argument_help() {
        rows += &row("", &format!("Argument: {help}"));
    }
    if !preset.requires.is_empty() {
        rows += &row("", &format!("Needs: {}", preset.requires.join(", ")));
    }
    rows
}

fn row(name: &str, text: &str) -> String {
    format!("  {name:<25} {text}\n")
}
