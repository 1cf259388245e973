//! Users' variants.

use flenn_formats::ReadOptions;

use crate::support::*;

#[test]
fn a_variant_is_a_base_a_layout_or_a_fen_with_presets() {
    let catalog = catalog(VARIANTS).unwrap();
    for (name, spec) in [("hill-bomb", "atomic+king-of-the-hill"), ("mates", "knightmate+three-check")] {
        assert_eq!(catalog.rules(name).unwrap().spec(), catalog.rules(spec).unwrap().spec());
    }
    let read =
        contents_with("[Variant \"Pawn-Ending\"]\n1... e5 *", &ReadOptions { catalog, ..ReadOptions::default() });
    assert_eq!(read.records[0].game.start().to_string(), "4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 1");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (good, bad, expected) in [
        ("version = 1", "version = 2\nlater = true", ":2: the file has version 2"),
        ("base =", "bass =", ":6: unknown field `bass`"),
        ("\"atomic\"", "atomic", ":6: "),
        ("\"atomic\"", "\"atomik\"", ":5: unknown variant 'atomik'; did you mean 'atomic'?"),
        ("\"mates\"", "\"horde\"", ":14: 'horde' cannot name a variant"),
        ("layout =", "base = \"chess\"\nlayout =", ":14: a variant has a base or a layout, not both"),
        (VARIANTS, "\n", " is empty"),
    ] {
        let message = catalog(VARIANTS.replace(good, bad)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
