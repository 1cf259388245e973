//! Huge pages. A search reads its large tables at scattered places, so with small pages most reads would miss the TLB.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

#[repr(C, align(0x20_0000))]
struct Pages<T>(T);

/// A `Box` on huge pages of its own, where the system has them.
pub struct HugeBox<T>(Box<Pages<T>>);

impl<T: Zeroable> HugeBox<T> {
    /// All its bits are zero.
    pub fn zeroed() -> Self {
        let mut pages = Box::<Pages<T>>::new_uninit();
        ask_for_huge_pages(std::slice::from_mut(&mut *pages));
        // SAFETY: the whole allocation is written, and zeros are a valid `T`.
        Self(unsafe {
            pages.as_mut_ptr().write_bytes(0, 1);
            pages.assume_init()
        })
    }
}

impl<T> Deref for HugeBox<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T> DerefMut for HugeBox<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0.0
    }
}

/// It must be asked before the memory is first written.
pub fn ask_for_huge_pages<T>(_memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = align_of::<Pages<()>>();
        let start = _memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(_memory).checked_sub(skipped) {
            // SAFETY: the range lies within `_memory`, and this advice changes no contents. A refusal costs speed only.
            unsafe { libc::madvise(start.add(skipped).cast(), length / HUGE_PAGE * HUGE_PAGE, libc::MADV_HUGEPAGE) };
        }
    }
}
