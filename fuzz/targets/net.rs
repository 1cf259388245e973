//! A net file; and, since no fuzzer finds its way through two megabytes, the header of one that has a real body.
#![no_main]

use std::sync::Arc;

use flenn::{Evaluator, Net};
use flenn_rules::Rules;

fn body() -> &'static [u8] {
    let (length, rest) = include_bytes!("../../nets/chess.safetensors").split_first_chunk().unwrap();
    &rest[u64::from_le_bytes(*length) as usize..]
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = [&(bytes.len() as u64).to_le_bytes(), bytes, body()].concat();
    for net in [bytes, &whole].into_iter().flat_map(Net::from_bytes) {
        flenn_explain::read(&mut Evaluator::new(Arc::new(net)), &Rules::chess().start(), &[]).unwrap();
    }
});
