//! What the search asks of the processor and the operating system about memory.

/// Starts to bring `_value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch is only a hint.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(_value).cast());
    }
    // WebAssembly has no prefetch, but the processor overlaps a read with the work that follows.
    #[cfg(target_family = "wasm")]
    // SAFETY: the byte is inside `_value`, any contents will do, and no other thread can be writing it.
    unsafe {
        const { assert!(size_of::<T>() > 0) };
        std::ptr::from_ref(_value).cast::<std::mem::MaybeUninit<u8>>().read_volatile();
    }
}

/// Whether so much more memory could be allocated and used.
pub(crate) fn has_room_for(megabytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_promised = trial.try_reserve_exact(megabytes.saturating_mul(1 << 20)).is_ok();
    // An allocation that is never used could be optimised away.
    drop(std::hint::black_box(trial));
    megabytes == 0 || is_promised && free_megabytes().is_none_or(|free| megabytes <= free)
}

/// Linux overcommits memory, and kills a process that uses too much. Other systems fail the allocation instead, and
/// give `None` here.
fn free_megabytes() -> Option<usize> {
    let read = |path| std::fs::read_to_string(path).ok();
    let first_number = |text: &str| text.split_whitespace().next()?.parse::<usize>().ok();
    let meminfo = read("/proc/meminfo")?;
    let kilobytes = |key| meminfo.lines().find_map(|line| first_number(line.strip_prefix(key)?));
    let free = (kilobytes("MemAvailable:")? + kilobytes("SwapFree:")?) >> 10;
    let container_bytes = read("/sys/fs/cgroup/memory.max").and_then(|limit| first_number(&limit));
    Some(container_bytes.map_or(free, |bytes| free.min(bytes >> 20)))
}
