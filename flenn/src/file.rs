//! The net file: safetensors of 16-bit integers, with a format version, a checksum and the recipe in its metadata.
//! It may be compressed with zstd.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use flenn_rules::excerpt;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::inputs::VARIANT_FACTS;
use crate::motifs::WIDTH;
use crate::net::{Net, Part};

const FORMAT_VERSION: &str = "3";
/// Version 2 has no rows for the facts of variants.
const VERSION_2_EVIDENCE: &[usize] = &[VARIANT_FACTS, WIDTH];
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const MAX_MEBIBYTES: u64 = 64;

/// Why a net could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// The file could not be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// The file is far larger than any net.
    #[error("larger than {MAX_MEBIBYTES} MiB, so not a net")]
    TooLarge,
    /// The container is broken.
    #[error("not a net, or cut short ({0})")]
    NotSafetensors(String),
    /// It is safetensors, but not flenn's.
    #[error("not a flenn net: its metadata has no {0}")]
    NoMetadata(&'static str),
    /// No release up to this one wrote it.
    #[error("net format version {0}, but this release reads versions 2 and {FORMAT_VERSION}")]
    Version(String),
    /// A tensor is missing, or has another type or shape.
    #[error("damaged: it has no tensor {name} of 16-bit integers and shape {shape:?}")]
    Tensor {
        /// The tensor's name.
        name: &'static str,
        /// The shape that it should have.
        shape: &'static [usize],
    },
    /// The weights or the recipe have changed since they were written.
    #[error("damaged: its checksum does not match")]
    Checksum,
    /// Any of the others, in a named file.
    #[error("net file {}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<NetError>,
    },
}

impl Net {
    /// Reads a net file.
    pub fn load(path: &Path) -> Result<Self, NetError> {
        let net = read_limited(path).and_then(|bytes| Self::from_bytes(&bytes));
        net.map_err(|cause| NetError::InFile { path: path.to_owned(), cause: Box::new(cause) })
    }

    /// Reads the contents of a net file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        if bytes.starts_with(&ZSTD_MAGIC) { Self::parse(&decompress(bytes)?) } else { Self::parse(bytes) }
    }

    /// Eight hexadecimal digits that tell it from other nets: the checksum of its weights and recipe.
    pub fn identity(&self) -> String {
        self.identity.get_or_init(|| checksum(&self.stored_parts(), self.recipe())).clone()
    }

    fn stored_parts(&self) -> [Vec<u8>; Part::ALL.len()] {
        Part::ALL.map(|part| self.values(part).iter().flat_map(|value| value.to_le_bytes()).collect())
    }

    fn parse(bytes: &[u8]) -> Result<Self, NetError> {
        let broken = |error: safetensors::SafeTensorError| NetError::NotSafetensors(excerpt(&error.to_string()));
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(broken)?;
        let entry = |key| header.metadata().as_ref().and_then(|map| map.get(key)).ok_or(NetError::NoMetadata(key));
        let evidence_shape = match entry("format_version")?.as_str() {
            "2" => VERSION_2_EVIDENCE,
            FORMAT_VERSION => Part::Evidence.shape(),
            version => return Err(NetError::Version(excerpt(version))),
        };
        let tensors = SafeTensors::deserialize(bytes).map_err(broken)?;
        let data = |part: Part| {
            let shape = if part == Part::Evidence { evidence_shape } else { part.shape() };
            let tensor = tensors.tensor(part.name()).ok();
            let fitting = tensor.filter(|tensor| tensor.dtype() == Dtype::I16 && tensor.shape() == shape);
            fitting.map(|tensor| tensor.data()).ok_or(NetError::Tensor { name: part.name(), shape })
        };
        let parts = Part::ALL.into_iter().map(data).collect::<Result<Vec<_>, _>>()?;
        let recipe = entry("recipe")?;
        if *entry("crc32")? != checksum(&parts, recipe) {
            return Err(NetError::Checksum);
        }
        Ok(Self::assemble(recipe.clone(), |part, values| {
            for (value, &bytes) in values.iter_mut().zip(parts[part as usize].as_chunks().0) {
                *value = i16::from_le_bytes(bytes);
            }
        }))
    }

    /// The contents of this net's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let parts = self.stored_parts();
        let metadata = HashMap::from([
            ("format_version".to_owned(), FORMAT_VERSION.to_owned()),
            ("crc32".to_owned(), checksum(&parts, self.recipe())),
            ("recipe".to_owned(), self.recipe().to_owned()),
        ]);
        let tensors = Part::ALL.map(|part| {
            let view = TensorView::new(Dtype::I16, part.shape().to_vec(), &parts[part as usize]);
            (part.name(), view.expect("each part fills its shape"))
        });
        safetensors::serialize(tensors, Some(metadata)).expect("the header is small and every tensor is whole")
    }
}

fn checksum(parts: &[impl AsRef<[u8]>], recipe: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part.as_ref()));
    hasher.update(recipe.as_bytes());
    format!("{:08x}", hasher.finalize())
}

fn decompress(bytes: &[u8]) -> Result<Vec<u8>, NetError> {
    let (mut plain, limit) = (Vec::with_capacity(2 * bytes.len()), MAX_MEBIBYTES << 20);
    let read = zstd::Decoder::with_buffer(bytes).and_then(|decoder| decoder.take(limit + 1).read_to_end(&mut plain));
    let length = read.map_err(|error| NetError::NotSafetensors(error.to_string()))?;
    if length as u64 > limit { Err(NetError::TooLarge) } else { Ok(plain) }
}

fn read_limited(path: &Path) -> Result<Vec<u8>, NetError> {
    // Opening a pipe could wait for ever.
    let metadata = std::fs::metadata(path).map_err(NetError::Unreadable)?;
    if !metadata.is_file() {
        return Err(NetError::Unreadable(std::io::Error::other("not a file")));
    }
    if metadata.len() > MAX_MEBIBYTES << 20 {
        return Err(NetError::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(NetError::Unreadable)?;
    Ok(bytes)
}
