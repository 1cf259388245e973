//! A net file; and, since no fuzzer finds its way through two megabytes, the header of one that has a real body.
#![no_main]

use std::sync::{Arc, LazyLock};

use flenn::{Evaluator, Net};
use flenn_rules::Rules;

static BODY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let file = Net::builtin().to_bytes();
    let (length, rest) = file.split_first_chunk().unwrap();
    rest[u64::from_le_bytes(*length) as usize..].to_vec()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = [&(bytes.len() as u64).to_le_bytes(), bytes, &BODY].concat();
    for net in [bytes, &whole].into_iter().flat_map(Net::from_bytes) {
        Evaluator::new(Arc::new(net)).read(&Rules::chess().start(), &[]).unwrap();
    }
});
