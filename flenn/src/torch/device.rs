//! Finding the GPU, and readying the process for training.

use std::sync::OnceLock;

use crate::{BackendError, Device};

/// The libtorch device to use for the request `wish`. Call it before anything else in libtorch, or CUDA stays off for
/// good.
pub fn find_device(wish: Device) -> Result<tch::Device, BackendError> {
    // Tried even for the CPU, since a later wish may be for CUDA.
    static CUDA: OnceLock<Result<(), String>> = OnceLock::new();
    let cuda = CUDA.get_or_init(|| {
        load_cuda()?;
        if !tch::Cuda::is_available() {
            return Err("libtorch finds no NVIDIA driver or GPU".to_owned());
        }
        try_kernels(tch::Device::Cuda(0)).map_err(|error| {
            let cause = error.to_string().lines().next().unwrap_or_default().to_owned();
            format!("the GPU or its driver is too old for this libtorch, or is busy ({cause})")
        })
    });
    match (wish, cuda) {
        (Device::Auto | Device::Cuda, Ok(())) => Ok(tch::Device::Cuda(0)),
        (Device::Cuda, Err(why)) => Err(BackendError::NoCuda(why.clone())),
        _ => Ok(tch::Device::Cpu),
    }
}

/// libtorch lists a card that its kernels were not built for, and fails only when one is run.
fn try_kernels(device: tch::Device) -> Result<(), tch::TchError> {
    let ones = tch::Tensor::f_ones([2, 2], (tch::Kind::Float, device))?;
    ones.f_matmul(&ones)?.f_sum(tch::Kind::Float)?.f_double_value(&[]).map(drop)
}

/// Linking the library instead would keep the program from starting on a libtorch without CUDA.
#[cfg(target_os = "linux")]
fn load_cuda() -> Result<(), String> {
    // SAFETY: the name is a C string, and libtorch's own library may be loaded at any time.
    if !unsafe { libc::dlopen(c"libtorch_cuda.so".as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL) }.is_null() {
        return Ok(());
    }
    // SAFETY: after a failed `dlopen` on this thread, `dlerror` gives a C string that lives until the next such call.
    Err(unsafe { std::ffi::CStr::from_ptr(libc::dlerror()) }.to_string_lossy().into_owned())
}

#[cfg(windows)]
fn load_cuda() -> Result<(), String> {
    use windows_sys::Win32::System::LibraryLoader::LoadLibraryA;

    // SAFETY: the name is a C string, and libtorch's own library may be loaded at any time.
    match unsafe { LoadLibraryA(c"torch_cuda.dll".as_ptr().cast()) }.is_null() {
        true => Err(format!("cannot load torch_cuda.dll: {}", std::io::Error::last_os_error())),
        false => Ok(()),
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
fn load_cuda() -> Result<(), String> {
    Ok(())
}

/// Stops the allocator from handing each freed tensor back to the system, which would clear it again page by page.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 16 << 20), (libc::M_TRIM_THRESHOLD, 256 << 20)] {
        // SAFETY: glibc accepts these settings at any time, from any thread.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_cannot_run_kernels_is_an_error_and_no_panic() {
        assert!(try_kernels(find_device(Device::Auto).unwrap()).is_ok());
        assert!(try_kernels(tch::Device::Cuda(100)).is_err());
    }
}
