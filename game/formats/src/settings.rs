//! Small files of settings.

use std::io::Read;
use std::path::Path;

use crate::ReadError;
use crate::limits::MAX_SETTINGS_BYTES;
use crate::open::open;
use crate::text::{decode, plain_form};

/// The text of a TOML or ini file, whatever its encoding and line ends.
pub fn read_settings(path: &Path) -> Result<String, ReadError> {
    let file = || path.display().to_string();
    let mut bytes = Vec::new();
    let read = open(path)?.take(MAX_SETTINGS_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|cause| ReadError::Open { file: file(), cause })?;
    plain_settings(&file(), &bytes)
}

pub(crate) fn plain_settings(file: &str, bytes: &[u8]) -> Result<String, ReadError> {
    let file = || file.to_owned();
    if bytes.len() as u64 > MAX_SETTINGS_BYTES {
        return Err(ReadError::TooLarge { file: file(), limit: MAX_SETTINGS_BYTES });
    }
    let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let text: String = text.chars().filter_map(|c| if c == '\n' { Some(c) } else { plain_form(c) }).collect();
    if text.trim().is_empty() {
        return Err(ReadError::Empty { file: file() });
    }
    Ok(text)
}
