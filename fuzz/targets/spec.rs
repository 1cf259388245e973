//! A spec.
#![no_main]

use flenn_rules::Rules;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rules) = Rules::parse(text) {
        assert!(std::ptr::eq(rules, Rules::parse(rules.spec()).expect("its canonical form is accepted")));
        flenn_fuzz::exercise(&rules.start());
    }
});
