//! The settings of a training run.

use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::ablation::LeftOut;

const MAX_BATCH: usize = 1 << 18;

/// docs/fitting.md explains each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub version: u32,
    pub steps: u64,
    pub batch: usize,
    pub move_batch: usize,
    /// Has no effect, like `upgrade`, but stored recipes have it.
    pub motif_batch: usize,
    pub forest_positions: usize,
    /// Without one, a new net learns fast and a trained one gently.
    pub learning_rate: Option<f64>,
    pub weight_decay: f64,
    pub detail_decay: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail_rate: Option<f32>,
    pub result_share: f32,
    /// The keys marked so are not written at their defaults, so that checkpoints without them still match their run.
    #[serde(skip_serializing_if = "is_default")]
    pub hindsight: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub played_moves: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub tense_lines: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shuffle: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub mover_bias: i16,
    pub parent_share: f32,
    pub sparsity: f64,
    pub least_rating: u16,
    pub curriculum: bool,
    pub upgrade: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<LeftOut>,
    pub seed: u32,
    pub note: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            version: 1,
            steps: 1000,
            batch: 8192,
            move_batch: 1024,
            motif_batch: 256,
            forest_positions: 10_000,
            learning_rate: None,
            weight_decay: 0.01,
            detail_decay: 0.1,
            detail_rate: None,
            result_share: 0.1,
            hindsight: 0.0,
            played_moves: false,
            repeats: 0,
            tense_lines: false,
            shuffle: None,
            mover_bias: 0,
            parent_share: 0.0,
            sparsity: 0.0,
            least_rating: 0,
            curriculum: false,
            upgrade: false,
            without: Vec::new(),
            seed: 0,
            note: String::new(),
        }
    }
}

impl Recipe {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let text = flenn_formats::read_settings(path)?;
        let read = || -> anyhow::Result<Self> {
            let recipe: Self = toml::from_str(&text).map_err(|error| {
                let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
                anyhow::anyhow!("line {line}: {}", error.message())
            })?;
            recipe.check().map(|()| recipe)
        };
        read().with_context(|| format!("recipe {}", path.display()))
    }

    fn check(&self) -> anyhow::Result<()> {
        ensure!(self.version == 1, "version {}, but this release reads version 1", self.version);
        ensure!(self.steps > 0, "steps must be at least 1");
        ensure!(
            [self.batch, self.move_batch, self.forest_positions].iter().all(|&size| size <= MAX_BATCH),
            "batch, move_batch and forest_positions must be at most {MAX_BATCH}"
        );
        ensure!(
            self.learning_rate.is_none_or(|rate| rate > 0.0 && rate <= 0.1),
            "learning_rate must be above 0 and at most 0.1"
        );
        ensure!((0.0..=1.0).contains(&self.weight_decay), "weight_decay must be from 0 to 1");
        ensure!((0.0..=5.0).contains(&self.detail_decay), "detail_decay must be from 0 to 5");
        ensure!(self.detail_rate.is_none_or(|rate| (0.01..=1.0).contains(&rate)), "detail_rate must be from 0.01 to 1");
        ensure!((0.0..=1.0).contains(&self.result_share), "result_share must be from 0 to 1");
        ensure!((0.0..=0.99).contains(&self.hindsight), "hindsight must be from 0 to 0.99");
        ensure!((0.0..=1.0).contains(&self.parent_share), "parent_share must be from 0 to 1");
        ensure!((0.0..=0.001).contains(&self.sparsity), "sparsity must be from 0 to 0.001");
        let rewirings = [LeftOut::Gates, LeftOut::Topics].iter().filter(|left_out| self.without.contains(left_out));
        ensure!(rewirings.count() < 2, "without cannot have both gates and topics");
        Ok(())
    }

    /// The learning rate at `step`: a short rise, then half a cosine down to a hundredth.
    pub fn rate(&self, step: u64) -> f64 {
        let done = step as f64 / self.steps as f64;
        let warmed = ((step + 1) as f64 / (self.steps as f64 / 20.0).min(300.0)).min(1.0);
        self.learning_rate.unwrap_or(0.0) * warmed * (0.01 + 0.99 * (1.0 + (done * std::f64::consts::PI).cos()) / 2.0)
    }
}
