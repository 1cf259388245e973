//! The choice of what computes the net.

use std::fmt;
use std::str::FromStr;

use flenn_rules::excerpt;

/// What computes the net.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Integer vector code that reuses the work of earlier positions.
    #[default]
    Simd,
    /// libtorch, in a build with the `torch` feature.
    Torch,
}

/// Where libtorch runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// CUDA if it is there, or else the CPU.
    #[default]
    Auto,
    /// The CPU.
    Cpu,
    /// The first CUDA GPU.
    Cuda,
}

/// Why a back end cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// The text names no back end.
    #[error("'{0}' is not simd or torch")]
    UnknownBackend(String),
    /// The text names no device.
    #[error("'{0}' is not auto, cpu or cuda")]
    UnknownDevice(String),
    /// This build has no libtorch.
    #[error("this build has no torch back end: build with `--features torch`")]
    NoTorch,
    /// Only libtorch runs on a GPU.
    #[error("the simd back end runs on the CPU only: CUDA needs the torch back end")]
    SimdOnCuda,
    /// CUDA was asked for and is not there.
    #[error("CUDA is not available: {0}")]
    NoCuda(String),
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(text: &str) -> Result<Self, BackendError> {
        match text.to_ascii_lowercase().as_str() {
            "simd" => Ok(Self::Simd),
            "torch" => Ok(Self::Torch),
            _ => Err(BackendError::UnknownBackend(excerpt(text))),
        }
    }
}

impl FromStr for Device {
    type Err = BackendError;

    fn from_str(text: &str) -> Result<Self, BackendError> {
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "cpu" => Ok(Self::Cpu),
            "cuda" => Ok(Self::Cuda),
            _ => Err(BackendError::UnknownDevice(excerpt(text))),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Simd => "simd",
            Self::Torch => "torch",
        })
    }
}
