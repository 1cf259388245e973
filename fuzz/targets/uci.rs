//! What a GUI sends over UCI.
#![no_main]

libfuzzer_sys::fuzz_target!(|commands: &[u8]| flenn_fuzz::converse("uci\n", commands));
