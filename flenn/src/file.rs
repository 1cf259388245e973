//! The net file: safetensors of integers, with a format version, a checksum and the recipe in its metadata.
//! It may be compressed with zstd.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};

use flenn_rules::excerpt;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::facts::{FACTS, Kind};
use crate::net::{Net, Part, SearchTables};
use crate::older::OlderNet;
use crate::patterns::{PAIRS, Wiring};

const FORMAT_VERSION: &str = "4";
const INPUTS: &str = "gates.inputs";
const MERGED: &str = "patterns.merged";
const SEARCH: &str = "search.";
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
    #[error("net format version {0}, but this release reads versions 2 to {FORMAT_VERSION}")]
    Version(String),
    /// A tensor is missing, or has another type or shape.
    #[error("damaged: it has no tensor {name} of integers and shape {shape:?}")]
    Tensor {
        /// The tensor's name.
        name: String,
        /// The shape that it should have.
        shape: Vec<usize>,
    },
    /// A later release wrote it, with more facts.
    #[error("it has a tensor {0} that this release does not know: it needs a later one")]
    UnknownTensor(String),
    /// A gate reads a pattern that does not exist.
    #[error("damaged: its gates have inputs that it lacks")]
    Wiring,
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
        self.identity.get_or_init(|| self.contents().checksum(self.recipe())).clone()
    }

    /// The contents of this net's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let contents = self.contents();
        let metadata = HashMap::from([
            ("format_version".to_owned(), contents.version.to_owned()),
            ("crc32".to_owned(), contents.checksum(self.recipe())),
            ("recipe".to_owned(), self.recipe().to_owned()),
        ]);
        let stored: Vec<_> = contents.tensors.iter().map(|(.., values)| contents.store(values)).collect();
        let tensors = contents.tensors.iter().zip(&stored).map(|((name, shape, _), (dtype, bytes))| {
            (name, TensorView::new(*dtype, shape.clone(), bytes).expect("each tensor fills its shape"))
        });
        safetensors::serialize(tensors, Some(metadata)).expect("the header is small and every tensor is whole")
    }

    fn contents(&self) -> Contents {
        let tensor = |name: &str, shape: &[usize], values: &[i16]| (name.to_owned(), shape.to_vec(), values.to_vec());
        if let Some(older) = &self.older {
            let tensors = older.tensors().map(|(name, shape, values)| tensor(name, shape, values)).collect();
            return Contents { version: OlderNet::VERSION, tensors };
        }
        let inputs: Vec<i16> = self.wiring.inputs.as_flattened().iter().map(|&input| input as i16).collect();
        let mut tensors =
            vec![tensor(INPUTS, &[PAIRS, 2], &inputs), tensor(MERGED, &[1], &[self.wiring.is_merged.into()])];
        for part in Part::ALL {
            for Piece { name, shape, span } in pieces_of(part) {
                let values = &self.values(part)[span];
                if !part.is_by_fact() || values.iter().any(|&value| value != 0) {
                    tensors.push(tensor(&name, &shape, values));
                }
            }
        }
        for (name, values) in &self.search_tables {
            tensors.push(tensor(&format!("{SEARCH}{name}"), &[values.len()], values));
        }
        tensors.sort_by(|a, b| a.0.cmp(&b.0));
        Contents { version: FORMAT_VERSION, tensors }
    }

    fn parse(bytes: &[u8]) -> Result<Self, NetError> {
        let broken = |error: safetensors::SafeTensorError| NetError::NotSafetensors(excerpt(&error.to_string()));
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(broken)?;
        let entry = |key| header.metadata().as_ref().and_then(|map| map.get(key)).ok_or(NetError::NoMetadata(key));
        let (version, file) = (entry("format_version")?.as_str(), SafeTensors::deserialize(bytes).map_err(broken)?);
        let mut tensors = Tensors { unread: file.iter().collect(), hasher: crc32fast::Hasher::new() };
        let recipe = || entry("recipe").cloned();
        let net = match version {
            "2" | OlderNet::VERSION => {
                OlderNet::read(version, |name, shape| tensors.take_and_hash(name, shape))?.into_net(recipe()?)
            }
            FORMAT_VERSION => tensors.take_net(recipe()?)?,
            _ => return Err(NetError::Version(excerpt(version))),
        };
        tensors.hasher.update(net.recipe().as_bytes());
        let checksum = format!("{:08x}", tensors.hasher.finalize());
        if *entry("crc32")? != checksum {
            return Err(NetError::Checksum);
        }
        if version == FORMAT_VERSION {
            net.identity.get_or_init(|| checksum);
        }
        Ok(net)
    }
}

/// A file's tensors, in the order of its checksum.
struct Contents {
    version: &'static str,
    tensors: Vec<(String, Vec<usize>, Vec<i16>)>,
}

impl Contents {
    /// A byte for each value where that is enough: the facts' weights, which are most of a net, compress better so.
    fn store(&self, values: &[i16]) -> (Dtype, Vec<u8>) {
        let narrow = values.iter().map(|&value| i8::try_from(value).ok().map(i8::cast_unsigned)).collect();
        match narrow {
            Some(bytes) if self.version == FORMAT_VERSION => (Dtype::I8, bytes),
            _ => (Dtype::I16, wide_bytes(values)),
        }
    }

    fn checksum(&self, recipe: &str) -> String {
        let mut hasher = crc32fast::Hasher::new();
        for (name, _, values) in &self.tensors {
            if self.version == FORMAT_VERSION {
                hasher.update(name.as_bytes());
            }
            hasher.update(&wide_bytes(values));
        }
        hasher.update(recipe.as_bytes());
        format!("{:08x}", hasher.finalize())
    }
}

/// One tensor of a part, and where its values lie.
struct Piece {
    name: String,
    shape: Vec<usize>,
    span: std::ops::Range<usize>,
}

/// A part with a row for each fact has a tensor for each kind, so that a release can add kinds.
fn pieces_of(part: Part) -> Vec<Piece> {
    if !part.is_by_fact() {
        return vec![Piece { name: part.name().to_owned(), shape: part.shape().to_vec(), span: 0..part.size() }];
    }
    let piece = |kind: &Kind| Piece {
        name: format!("{}.{}.{}", part.name(), kind.topic().name(), kind.name()),
        shape: [kind.sizes(), &part.shape()[1..]].concat(),
        span: kind.numbers().start * (part.size() / FACTS)..kind.numbers().end * (part.size() / FACTS),
    };
    Kind::ALL.iter().map(piece).collect()
}

struct Tensors<'a> {
    unread: BTreeMap<&'a str, TensorView<'a>>,
    hasher: crc32fast::Hasher,
}

impl<'a> Tensors<'a> {
    fn take(&mut self, name: &str, shape: &[usize]) -> Result<TensorView<'a>, NetError> {
        let suits = |tensor: &TensorView| matches!(tensor.dtype(), Dtype::I8 | Dtype::I16) && tensor.shape() == shape;
        self.unread
            .remove(name)
            .filter(suits)
            .ok_or_else(|| NetError::Tensor { name: name.to_owned(), shape: shape.to_vec() })
    }

    fn take_and_hash(&mut self, name: &str, shape: &[usize]) -> Result<Vec<i16>, NetError> {
        let values = numbers(&self.take(name, shape)?);
        self.hasher.update(&wide_bytes(&values));
        Ok(values)
    }

    /// A kind of fact that the file lacks is all zeros.
    fn take_net(&mut self, recipe: String) -> Result<Net, NetError> {
        for (name, tensor) in &self.unread {
            self.hasher.update(name.as_bytes());
            self.hasher.update(&wide_bytes(&numbers(tensor)));
        }
        let mut wiring = Wiring { is_merged: numbers(&self.take(MERGED, &[1])?) != [0], ..Wiring::default() };
        for (input, number) in
            wiring.inputs.as_flattened_mut().iter_mut().zip(numbers(&self.take(INPUTS, &[PAIRS, 2])?))
        {
            *input = number.cast_unsigned().into();
        }
        let mut pieces = Vec::new();
        for part in Part::ALL {
            for Piece { name, shape, span } in pieces_of(part) {
                if !part.is_by_fact() || self.unread.contains_key(name.as_str()) {
                    pieces.push((part, span, self.take(&name, &shape)?));
                }
            }
        }
        let search_tables = self.take_search_tables()?;
        if let Some(name) = self.unread.keys().next() {
            return Err(NetError::UnknownTensor(excerpt(name)));
        }
        let fill = |part: Part, values: &mut [i16]| {
            for (_, span, tensor) in pieces.iter().filter(|piece| piece.0 == part) {
                values[span.clone()].copy_from_slice(&numbers(tensor));
            }
        };
        let mut net = wiring.is_sound().then(|| Net::assemble(recipe, wiring, fill)).ok_or(NetError::Wiring)?;
        net.search_tables = search_tables;
        Ok(net)
    }

    fn take_search_tables(&mut self) -> Result<SearchTables, NetError> {
        let tables = self.unread.iter().filter(|(name, _)| name.starts_with(SEARCH));
        let lengths: Vec<(&str, usize)> =
            tables.map(|(&name, tensor)| (name, tensor.shape().iter().product())).collect();
        let take = |(name, length): (&str, usize)| {
            Ok((name[SEARCH.len()..].to_owned(), numbers(&self.take(name, &[length])?)))
        };
        lengths.into_iter().map(take).collect()
    }
}

fn numbers(tensor: &TensorView) -> Vec<i16> {
    match tensor.dtype() {
        Dtype::I8 => tensor.data().iter().map(|&byte| byte.cast_signed().into()).collect(),
        _ => tensor.data().as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect(),
    }
}

/// Two bytes for each value. The checksum is of these, so that it does not depend on how a tensor is stored.
fn wide_bytes(values: &[i16]) -> Vec<u8> {
    values.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

fn decompress(bytes: &[u8]) -> Result<Vec<u8>, NetError> {
    let (mut plain, limit) = (Vec::with_capacity(2 * bytes.len()), MAX_MEBIBYTES << 20);
    #[cfg(not(target_family = "wasm"))]
    let decoder = zstd::Decoder::with_buffer(bytes);
    #[cfg(target_family = "wasm")]
    let decoder = ruzstd::decoding::StreamingDecoder::new(bytes).map_err(std::io::Error::other);
    let read = decoder.and_then(|decoder| decoder.take(limit + 1).read_to_end(&mut plain));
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
