//! The state of an unfinished run: safetensors of the weights and the optimiser's memory, beside the net's path.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use flenn::Net;
use flenn::torch::Part;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde_json::Value;
use tch::{Device, Tensor};

use super::model::Model;

const FORMAT_VERSION: &str = "3";
const EARLIER_INPUTS: i64 = 7040;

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

    /// Overwrites the model's state, and returns the number of steps done and the net that the other tables come from.
    pub fn restore(&self, model: &Model, start: Arc<Net>) -> anyhow::Result<(u64, Arc<Net>)> {
        let restore = || {
            let bytes = std::fs::read(&self.path)?;
            let (_, header) = SafeTensors::read_metadata(&bytes).context("damaged")?;
            let entry = |key: &str| header.metadata().as_ref().and_then(|map| map.get(key)).context("damaged");
            let version = entry("format_version")?;
            let is_first_version = version == "1";
            let is_earlier = is_first_version || version == "2";
            let is_known = is_earlier || version == FORMAT_VERSION;
            ensure!(is_known, "format version {version}, but this release reads up to {FORMAT_VERSION}");
            // Earlier versions knew fewer settings, and their default parent was another net.
            let ours: Value = serde_json::from_str(&self.run.to_string())?;
            let is_same_run = match serde_json::from_str::<Value>(entry("run")?).context("damaged")? {
                run if is_earlier => {
                    let mut settings = run["settings"].as_object().into_iter().flatten();
                    settings.all(|(key, value)| *value == ours["settings"][key])
                        && run["data"]["games"] == ours["data"]["games"]
                }
                run => run == ours,
            };
            ensure!(is_same_run, "it comes from a run with another recipe, parent or data");
            let (tensors, mut hasher) = (SafeTensors::deserialize(&bytes)?, crc32fast::Hasher::new());
            hasher.update(entry("steps_done")?.as_bytes());
            for (name, mut tensor) in model.parameters.iter().flat_map(|parameter| parameter.state()) {
                if is_first_version && name.starts_with(Part::Material.name()) {
                    let _ = tensor.zero_();
                    continue;
                }
                let data = tensors.tensor(&name).context("damaged")?.data();
                hasher.update(data);
                // Earlier versions lack the last rows of evidence, those of the omens.
                let is_short = is_earlier && name.starts_with(Part::Evidence.name());
                let mut stored = if is_short { tensor.zero_().narrow(0, 0, EARLIER_INPUTS) } else { tensor };
                ensure!(data.len() == stored.numel() * size_of::<f32>(), "damaged: {name} has the wrong size");
                stored.copy_(&Tensor::from_data_size(data, &stored.size(), tch::Kind::Float));
            }
            ensure!(*entry("crc32")? == format!("{:08x}", hasher.finalize()), "damaged: its checksum does not match");
            // Version 1 had no named patterns, and nothing was read off its layers.
            let start = if is_first_version { Arc::new(flenn::torch::untaught()) } else { start };
            Ok((entry("steps_done")?.parse()?, start))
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
