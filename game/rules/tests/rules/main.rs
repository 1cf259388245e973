//! The tests of the rules, in one binary so that the crate is linked once.

mod behaviour;
mod combinations;
mod families;
mod gallery;
mod mutations;
mod perft;
mod plain;
mod scatter;
mod second_opinion;
mod specs;

/// How many seeded rounds a property test plays. `FLENN_TEST_SCALE=50` makes every search for bugs 50 times as long.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let scale = std::env::var("FLENN_TEST_SCALE").map_or(1, |text| text.parse().expect("a whole number"));
    0..usual * scale
}
