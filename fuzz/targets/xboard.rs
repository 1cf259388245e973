//! What a GUI sends over the XBoard protocol.
#![no_main]

libfuzzer_sys::fuzz_target!(|commands: &[u8]| flenn_fuzz::converse("xboard\n", commands));
