//! A lock that keeps a second match out of a PGN file, and still lets a GUI read it.
//!
//! A file system without locks is no reason to refuse, so only a lock that another program holds counts as a failure.

use std::fs::File;

/// Locks `file` until it is closed. Returns `false` if another program has locked it.
#[cfg(not(windows))]
pub(crate) fn keep_other_writers_out(file: &File) -> bool {
    !matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
}

/// Windows stops others from reading the bytes that are locked, so this locks one byte far beyond the end. That still
/// collides with [`File::try_lock`], which covers every byte.
#[cfg(windows)]
pub(crate) fn keep_other_writers_out(file: &File) -> bool {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::LockFile;

    const HIGH_HALF_OF_OFFSET: u32 = 1 << 30;
    // SAFETY: the handle is open while `file` is borrowed, and the call takes no pointers.
    let is_locked = unsafe { LockFile(file.as_raw_handle(), 0, HIGH_HALF_OF_OFFSET, 1, 0) } != 0;
    is_locked || std::io::Error::last_os_error().raw_os_error() != Some(ERROR_LOCK_VIOLATION.cast_signed())
}
