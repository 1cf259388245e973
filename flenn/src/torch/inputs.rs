//! A batch as tensors. They are of narrow types, so that a GPU can keep many.

use tch::kind::Element;
use tch::{Device, Tensor};

use crate::batch::{Batch, Entry};
use crate::patterns::GROUPS;

/// A [`Batch`] on some device.
pub struct Inputs {
    pub(super) rows: Tensor,
    /// Where the rows of each position's groups begin.
    pub(super) starts: Tensor,
    pub(super) stages: Tensor,
    pub(super) signs: Tensor,
    pub(super) material: Tensor,
    /// Whether each position is of a variant, if any is.
    pub(super) variants: Option<Tensor>,
    pub(super) traits: Tensor,
    /// For each move, the number of its position.
    pub owners: Tensor,
}

impl Inputs {
    /// Copies `batch` to `device`.
    pub fn new(batch: &Batch, device: Device) -> Self {
        fn upload<T: Element>(values: impl Iterator<Item = T>, device: Device) -> Tensor {
            Tensor::from_slice(&values.collect::<Vec<_>>()).to(device)
        }
        let entries = || batch.entries.iter();
        let rows = |rows: &[u16]| Tensor::from_slice::<i16>(bytemuck::cast_slice(rows)).to(device);
        let owner_of_each = |(number, entry): (i64, &Entry)| entry.moves.clone().map(move |_| number);
        Self {
            rows: rows(&batch.rows),
            starts: upload(entries().flat_map(|entry| &entry.starts[..GROUPS]).map(|&at| at as i32), device),
            stages: upload(entries().map(|entry| entry.stage as i64), device).view([-1, 1]),
            signs: upload(entries().map(|entry| entry.sign), device),
            material: upload(entries().flat_map(|entry| entry.material), device).view([-1, 6]),
            variants: entries()
                .any(|entry| !entry.is_chess)
                .then(|| upload(entries().map(|entry| !entry.is_chess), device)),
            traits: rows(batch.traits.as_flattened()),
            owners: upload((0..).zip(entries()).flat_map(owner_of_each), device),
        }
    }
}
