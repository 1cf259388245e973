//! A shard; and, since a checksum would refuse nearly all of those, what one holds before it is compressed.
#![no_main]

// The trainer is a program, and needs libtorch, so its two modules are borrowed.
#[allow(dead_code)]
#[path = "../../training/src/lesson.rs"]
mod lesson;
#[allow(dead_code)]
#[path = "../../training/src/shard.rs"]
mod shard;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = [b"FLENNSHD\x01\0\0\0", &zstd::bulk::compress(bytes, 1).unwrap()[..]].concat();
    for shard in [bytes, &whole].into_iter().flat_map(|file| flenn_fuzz::in_file(file, shard::Shard::load)) {
        for lesson in &shard.lessons {
            _ = lesson.replay(|ply, position| {
                _ = (lesson.judgement(ply), lesson.labels[ply].best.map(|best| position.is_legal(best)));
                Ok(())
            });
        }
    }
});
