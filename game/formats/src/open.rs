//! Opens a file as a stream of text, undoing compression and UTF-16.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::ReadError;

pub type Stream = Box<dyn Read + Send>;

/// Enough for archives made with `zstd --long=31`.
#[cfg(not(target_family = "wasm"))]
const ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub fn open(path: &Path) -> Result<Stream, ReadError> {
    let file = || path.display().to_string();
    let cannot_open = |cause| ReadError::Open { file: file(), cause };
    let damaged = |cause| ReadError::Damaged { file: file(), line: 1, cause };
    let (head, stream) = File::open(path).and_then(|file| peek(Box::new(file))).map_err(cannot_open)?;
    let (head, stream) = decompress(&head, stream).and_then(peek).map_err(damaged)?;
    if let Some(what) = foreign_format(&head) {
        return Err(ReadError::Unsupported { file: file(), what });
    }
    // This undoes UTF-16 that has a byte-order mark, and passes all else through.
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream)))
}

/// The first bytes, and the whole stream still. It does not seek, so pipes work.
fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(8).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

fn decompress(head: &[u8], stream: Stream) -> io::Result<Stream> {
    Ok(match head {
        // The second form is a skippable frame, which Lichess's archives begin with.
        #[cfg(not(target_family = "wasm"))]
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            let mut decoder = zstd::Decoder::new(stream)?;
            decoder.window_log_max(ZSTD_WINDOW_LOG)?;
            Box::new(decoder)
        }
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(stream)),
        _ => stream,
    })
}

fn foreign_format(head: &[u8]) -> Option<&'static str> {
    match head {
        [b'P', b'K', 3, 4, ..] => Some("a zip archive or a spreadsheet workbook"),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some("a bzip2 archive"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Some("an xz archive"),
        [b'7', b'z', 0xbc, 0xaf, ..] => Some("a 7z archive"),
        _ => None,
    }
}
