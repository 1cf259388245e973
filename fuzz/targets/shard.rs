//! A shard; and, since a checksum would refuse nearly all of those, what one holds before it is compressed.
#![no_main]

use flenn_train::Shard;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = [b"FLENNSHD\x01\0\0\0", &zstd::bulk::compress(bytes, 1).unwrap()[..]].concat();
    for shard in [bytes, &whole].into_iter().flat_map(Shard::from_bytes) {
        for lesson in &shard.lessons {
            _ = lesson.replay(|ply, position| {
                _ = (lesson.judgement(ply), lesson.labels[ply].best.map(|best| position.is_legal(best)));
                Ok(())
            });
        }
    }
});
