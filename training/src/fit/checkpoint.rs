//! The state of an unfinished run: safetensors of the weights and the optimiser's memory, beside the net's path.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use flenn::Net;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde_json::Value;

use super::model::Model;
use super::older_checkpoint;

const FORMAT_VERSION: &str = "4";

pub struct Checkpoint {
    path: PathBuf,
    /// Describes the run, so that no other resumes from it.
    run: Value,
}

#[derive(Default)]
pub struct Restored {
    pub steps_done: u64,
    /// The weights of a checkpoint of version 3.
    pub older_net: Option<Net>,
}

/// A checkpoint's tensors, which must be taken in the order of its checksum.
pub struct Tensors<'a> {
    file: SafeTensors<'a>,
    hasher: crc32fast::Hasher,
}

impl Tensors<'_> {
    pub fn take(&mut self, name: &str, size: usize) -> anyhow::Result<Vec<f32>> {
        let data = self.file.tensor(name).context("damaged")?.data();
        self.hasher.update(data);
        ensure!(data.len() == size * size_of::<f32>(), "damaged: {name} has the wrong size");
        Ok(data.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
    }
}

impl Checkpoint {
    pub fn beside(net: &Path, run: Value) -> Self {
        Self { path: net.with_added_extension("checkpoint"), run }
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn save(&self, model: &mut Model, steps_done: u64) -> anyhow::Result<()> {
        let (mut hasher, updates) = (crc32fast::Hasher::new(), model.updates.to_string());
        hasher.update(format!("{steps_done} {updates}").as_bytes());
        let tensors: Vec<(String, Vec<u8>)> = (model.parameters.iter_mut().flat_map(|parameter| parameter.state()))
            .map(|(name, values)| (name, values.iter().flat_map(|value| value.to_le_bytes()).collect()))
            .collect();
        tensors.iter().for_each(|(_, bytes)| hasher.update(bytes));
        let views = tensors.iter().map(|(name, bytes)| {
            TensorView::new(Dtype::F32, vec![bytes.len() / size_of::<f32>()], bytes).map(|view| (name, view))
        });
        let metadata = [
            ("format_version", FORMAT_VERSION.to_owned()),
            ("run", self.run.to_string()),
            ("steps_done", steps_done.to_string()),
            ("updates", updates),
            ("crc32", format!("{:08x}", hasher.finalize())),
        ];
        let metadata: HashMap<_, _> = metadata.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let bytes = safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, Some(metadata))?;
        flenn_formats::write_atomically(&self.path, &bytes).with_context(|| format!("writing {self}"))
    }

    /// Overwrites the model's state, unless the checkpoint is of an older net. `parent` is the run's.
    pub fn restore(&self, model: &mut Model, parent: Option<&Net>) -> anyhow::Result<Restored> {
        let mut restore = || {
            let bytes = std::fs::read(&self.path)?;
            let (_, header) = SafeTensors::read_metadata(&bytes).context("damaged")?;
            let entry = |key: &str| header.metadata().as_ref().and_then(|map| map.get(key)).context("damaged");
            let (version, steps_done) = (entry("format_version")?, entry("steps_done")?);
            let is_older = version == older_checkpoint::VERSION;
            ensure!(
                version == FORMAT_VERSION || is_older,
                "format version {version}, but this release reads versions 3 and {FORMAT_VERSION}"
            );
            // Both go through text, so that their numbers are rounded alike.
            let ours: Value = serde_json::from_str(&self.run.to_string())?;
            let theirs: Value = serde_json::from_str(entry("run")?).context("damaged")?;
            // An older run may have started from a shipped net that has since been replaced.
            let has_same_parent = ours["parent"] == theirs["parent"] || is_older && !parent.is_some_and(Net::is_older);
            let is_same_run = has_same_parent && ["settings", "data"].iter().all(|key| ours[key] == theirs[key]);
            ensure!(is_same_run, "it comes from a run with another recipe, parent or data");

            let mut tensors = Tensors { file: SafeTensors::deserialize(&bytes)?, hasher: crc32fast::Hasher::new() };
            tensors.hasher.update(steps_done.as_bytes());
            let older_net = is_older.then(|| older_checkpoint::net(&mut tensors, parent)).transpose()?;
            if !is_older {
                tensors.hasher.update(format!(" {}", entry("updates")?).as_bytes());
                model.updates = entry("updates")?.parse().context("damaged")?;
                for (name, values) in model.parameters.iter_mut().flat_map(|parameter| parameter.state()) {
                    values.copy_from_slice(&tensors.take(&name, values.len())?);
                }
            }
            ensure!(
                *entry("crc32")? == format!("{:08x}", tensors.hasher.finalize()),
                "damaged: its checksum does not match"
            );
            Ok(Restored { steps_done: steps_done.parse()?, older_net })
        };
        restore().with_context(|| self.to_string())
    }

    pub fn discard(&self) -> anyhow::Result<()> {
        if self.exists() {
            std::fs::remove_file(&self.path).with_context(|| format!("removing {self}"))
        } else {
            Ok(())
        }
    }
}

impl std::fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "checkpoint {}", self.path.display())
    }
}
