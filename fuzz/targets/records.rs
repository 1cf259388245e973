//! A file of games, puzzles or positions.
#![no_main]

use flenn_formats::ReadOptions;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    flenn_fuzz::in_file(bytes, |path| flenn_formats::read(path, &ReadOptions::default()).map(Iterator::count).ok());
});
