//! A spec, then a FEN on the next line.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(position) = flenn_fuzz::rules_and_rest(text).and_then(|(rules, fen)| rules.position(fen).ok()) {
        flenn_fuzz::exercise(&position);
    }
});
