//! WebAssembly has no files, so there the set of tables stays empty.

use std::io::{self, ErrorKind::Unsupported};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shakmaty_syzygy::Tablebase;
use shakmaty_syzygy::filesystem::{Filesystem, RandomAccessFile};

use super::Tablebases;

struct NoFiles;

impl Filesystem for NoFiles {
    fn regular_file_size(&self, _: &Path) -> io::Result<u64> {
        Err(Unsupported.into())
    }

    fn read_dir(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Err(Unsupported.into())
    }

    fn open(&self, _: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        Err(Unsupported.into())
    }
}

impl Default for Tablebases {
    fn default() -> Self {
        Self { tables: Tablebase::with_filesystem(Arc::new(NoFiles)), piece_limit: None }
    }
}
