//! The state of an unfinished run: safetensors of the weights and the optimiser's memory, beside the net's path.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde_json::Value;
use tch::{Device, Tensor};

use super::model::Model;

const FORMAT_VERSION: &str = "3";

pub struct Checkpoint {
    path: PathBuf,
    /// Describes the run, so that no other resumes from it.
    run: Value,
}

impl Checkpoint {
    pub fn beside(net: &Path, run: Value) -> Self {
        Self { path: net.with_added_extension("checkpoint"), run }
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn save(&self, model: &Model, steps_done: u64) -> anyhow::Result<()> {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(steps_done.to_string().as_bytes());
        let tensors: Vec<(String, Vec<u8>)> = (model.parameters.iter().flat_map(|parameter| parameter.state()))
            .map(|(name, tensor)| {
                let mut bytes = vec![0; tensor.numel() * size_of::<f32>()];
                tensor.to(Device::Cpu).contiguous().copy_data_u8(&mut bytes, tensor.numel());
                hasher.update(&bytes);
                (name, bytes)
            })
            .collect();
        let views = tensors.iter().map(|(name, bytes)| {
            TensorView::new(Dtype::F32, vec![bytes.len() / size_of::<f32>()], bytes).map(|view| (name, view))
        });
        let metadata = [
            ("format_version", FORMAT_VERSION.to_owned()),
            ("run", self.run.to_string()),
            ("steps_done", steps_done.to_string()),
            ("crc32", format!("{:08x}", hasher.finalize())),
        ];
        let metadata: HashMap<_, _> = metadata.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let bytes = safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, Some(metadata))?;
        flenn_formats::write_atomically(&self.path, &bytes).with_context(|| format!("writing {self}"))
    }

    /// Overwrites the model's state, and returns the number of steps done.
    pub fn restore(&self, model: &Model) -> anyhow::Result<u64> {
        let restore = || {
            let bytes = std::fs::read(&self.path)?;
            let (_, header) = SafeTensors::read_metadata(&bytes).context("damaged")?;
            let entry = |key: &str| header.metadata().as_ref().and_then(|map| map.get(key)).context("damaged");
            let version = entry("format_version")?;
            ensure!(
                version == FORMAT_VERSION,
                "format version {version}, but this release reads version {FORMAT_VERSION}"
            );
            // Both go through text, so that their numbers are rounded alike.
            let ours: Value = serde_json::from_str(&self.run.to_string())?;
            let is_same_run = serde_json::from_str::<Value>(entry("run")?).context("damaged")? == ours;
            ensure!(is_same_run, "it comes from a run with another recipe, parent or data");
            let (tensors, mut hasher) = (SafeTensors::deserialize(&bytes)?, crc32fast::Hasher::new());
            hasher.update(entry("steps_done")?.as_bytes());
            for (name, mut tensor) in model.parameters.iter().flat_map(|parameter| parameter.state()) {
                let data = tensors.tensor(&name).context("damaged")?.data();
                hasher.update(data);
                ensure!(data.len() == tensor.numel() * size_of::<f32>(), "damaged: {name} has the wrong size");
                tensor.copy_(&Tensor::from_data_size(data, &tensor.size(), tch::Kind::Float));
            }
            ensure!(*entry("crc32")? == format!("{:08x}", hasher.finalize()), "damaged: its checksum does not match");
            Ok(entry("steps_done")?.parse()?)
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
