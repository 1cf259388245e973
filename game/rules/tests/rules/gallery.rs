//! Writes docs/gallery.md from the registry, and holds the committed page to it.

use std::fmt::Write;

use flenn_rules::{
    Catalog, Category, Color, Example, Game, LAYOUTS, PRESETS, PieceType, Position, Preset, Rank, Rules, Square,
};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/gallery.md");
const COMMAND: &str = "FLENN_WRITE_GALLERY=1 cargo test -p flenn-rules gallery";

fn diagram(position: &Position) -> Vec<String> {
    let (rules, size) = (position.rules(), position.rules().size());
    let symbol = |square| match position.kind_at(square) {
        Some(kind) => rules.symbol(kind, position.color_on(square)),
        None => String::from(if position.walls().contains(square) { "*" } else { "." }),
    };
    let row = |&rank: &Rank| {
        let squares = size.files().iter().map(|&file| Square::from_coords(file, rank));
        squares.fold(format!("{:2}", rank.to_string()), |row, square| format!("{row}{:>2}", symbol(square)))
    };
    let files = size.files().iter().fold(String::from("  "), |row, file| format!("{row} {file}"));
    size.ranks().iter().rev().map(row).chain([files]).collect()
}

/// Plays the example, whose moves must be written just as SAN writes them.
fn play(example: &Example) -> Game {
    let mut game = Game::new(Rules::parse(example.spec).unwrap().position(example.fen).unwrap());
    for text in example.line.split(' ') {
        let before = *game.position();
        assert_eq!(before.san(game.play_text(text).unwrap()), text, "{}", example.spec);
    }
    game
}

fn show_example(page: &mut String, example: &Example) -> std::fmt::Result {
    let game = play(example);
    writeln!(page, "```text")?;
    for (before, after) in diagram(game.start()).iter().zip(diagram(game.position())) {
        writeln!(page, "{before}        {after}")?;
    }
    writeln!(page, "```\n\n`{}` from `{}` in `{}`. {}\n", example.line, example.fen, example.spec, example.point)
}

fn show_preset(page: &mut String, preset: &Preset) -> std::fmt::Result {
    writeln!(page, "### {}\n\n{}\n", preset.name, preset.summary)?;
    show_example(page, &preset.example)?;
    let facts = [
        ("Side", if preset.takes_side() { "`@white` or `@black`" } else { "" }.to_owned()),
        ("Argument", preset.argument_help().unwrap_or_default().to_owned()),
        ("Needs", preset.requires.join(", ")),
        ("Not with", preset.incompatible().map(|other| other.name).collect::<Vec<_>>().join(", ")),
    ];
    for (label, text) in facts.iter().filter(|(_, text)| !text.is_empty()) {
        writeln!(page, "- {label}: {text}")?;
    }
    writeln!(page)
}

fn write_page(page: &mut String) -> std::fmt::Result {
    writeln!(page, "# Gallery\n\nEvery preset, named variant and layout. [The manual](variants.md) explains specs.")?;
    writeln!(page, "Each pair of diagrams shows a position before and after its moves; White is in capitals.\n")?;
    writeln!(page, "This page is generated from the registry by `{COMMAND}`.\n")?;
    for category in Category::ALL {
        writeln!(page, "## Presets: {category}\n")?;
        PRESETS.iter().filter(|preset| preset.category == category).try_for_each(|preset| show_preset(page, preset))?;
    }
    let catalog = Catalog::default();
    writeln!(page, "## Named variants\n\n| name | spec | shown under |\n|---|---|---|")?;
    let preset_showing = |name: &str| PRESETS.iter().find(|preset| preset.example.spec == name);
    for variant in catalog.variants() {
        let heading = preset_showing(&variant.name).map_or(variant.name.as_str(), |preset| preset.name);
        writeln!(page, "| `{}` | `{}` | [{heading}](#{heading}) |", variant.name, variant.spec)?;
    }
    writeln!(page)?;
    for variant in catalog.variants().iter().filter(|variant| preset_showing(&variant.name).is_none()) {
        writeln!(page, "### {}\n", variant.name)?;
        let rules = catalog.rules(&variant.name).unwrap();
        if rules.is_fairy() {
            let piece = |piece: &PieceType| format!("{} {}", rules.symbol(piece.kind, Color::White), piece.name);
            let pieces = rules.pieces().iter().map(piece).collect::<Vec<_>>().join(", ");
            writeln!(page, "```text\n{}\n```\n\n{pieces}.\n", diagram(&rules.start()).join("\n"))?;
            continue;
        }
        show_example(page, variant.example().unwrap_or_else(|| panic!("{} has no example", variant.name)))?;
    }
    writeln!(page, "## Layouts\n")?;
    for layout in LAYOUTS {
        let spec = format!("layout:{}", layout.name);
        let suggestion: String = layout.suggests.iter().map(|preset| format!(" It suggests `{preset}`.")).collect();
        let board = diagram(&Rules::parse(&spec).unwrap().start()).join("\n");
        writeln!(page, "### {spec}\n\n{}{suggestion}\n\n```text\n{board}\n```\n", layout.summary)?;
    }
    Ok(())
}

#[test]
fn the_gallery_is_current() {
    let mut page = String::new();
    write_page(&mut page).unwrap();
    page.pop();
    if std::env::var_os("FLENN_WRITE_GALLERY").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(PAGE).unwrap().replace('\r', "") == page,
        "docs/gallery.md is stale; run {COMMAND}"
    );
}

#[test]
fn an_example_plays_the_preset_that_it_shows() {
    for preset in PRESETS {
        assert!(
            play(&preset.example).start().rules().presets().any(|used| used.name == preset.name),
            "{}",
            preset.name
        );
    }
}

#[test]
fn the_manual_has_a_row_for_every_preset() {
    let manual = concat!(include_str!("../../../../docs/variants.md"), include_str!("../../../../docs/fairy.md"));
    for preset in PRESETS {
        assert!(
            ["`", "[", ":"].iter().any(|end| manual.contains(&format!("\n| `{}{end}", preset.name))),
            "{}",
            preset.name
        );
    }
}
