//! The net that `fit` or `learn` writes.

use std::path::Path;

use anyhow::Context;
use flenn::Net;
use flenn_formats::output::{FileKind, Output, OutputRule};

const NET: FileKind = FileKind { name: "a flenn net", matches: |path| Net::load(path).is_ok() };

pub struct NetFile {
    net: Output,
    /// `NET.previous`, if there is a file to keep there.
    previous: Option<Output>,
}

impl NetFile {
    /// Checks that a net may be written at `path`, and writes nothing.
    pub fn claim(rule: &OutputRule, path: &Path) -> anyhow::Result<Self> {
        let net = rule.claim(path, NET)?;
        let previous = is_worth_keeping(path).then(|| rule.claim(&path.with_added_extension("previous"), NET));
        Ok(Self { net, previous: previous.transpose()? })
    }

    pub fn path(&self) -> &Path {
        self.net.path()
    }

    /// Writes `net`. The net that was there when the file was claimed is kept as `NET.previous`, whose path is returned.
    pub fn replace(&self, net: &Net) -> anyhow::Result<Option<&Path>> {
        let path = self.path();
        if Net::load(path).is_ok_and(|old| old.identity() == net.identity()) {
            return Ok(None);
        }
        let previous = self.previous.as_ref().filter(|_| is_worth_keeping(path));
        if let Some(previous) = previous {
            previous.write(&std::fs::read(path).with_context(|| format!("reading {}", path.display()))?)?;
        }
        self.overwrite(net)?;
        Ok(previous.map(Output::path))
    }

    /// Writes `net` over one that this run wrote.
    pub fn overwrite(&self, net: &Net) -> anyhow::Result<()> {
        Ok(self.net.write(&net.to_bytes())?)
    }
}

/// The line that tells where [`NetFile::replace`] kept a net, if it did.
pub fn kept_note(previous: Option<&str>) -> String {
    previous.map(|path| format!("\nThe net that it replaced is kept as {path}.")).unwrap_or_default()
}

fn is_worth_keeping(path: &Path) -> bool {
    (NET.matches)(path)
}
