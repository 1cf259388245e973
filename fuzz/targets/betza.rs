//! A piece in Betza's notation.
#![no_main]

use flenn_rules::{Rules, is_movement};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if is_movement(text)
        && let Ok(rules) = Rules::parse(&format!("layout:zk3/ppp2/5/5/2PPP/3KZ+pieces:z={text}"))
    {
        flenn_fuzz::exercise(&rules.start());
    }
});
