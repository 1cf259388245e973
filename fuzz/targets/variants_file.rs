//! A variants file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(catalog) = flenn_fuzz::in_file(bytes, flenn_formats::read_variants) {
        let last = catalog.variants().last().unwrap();
        flenn_fuzz::exercise(&catalog.rules(&last.name).expect("what was defined compiles").start());
    }
});
