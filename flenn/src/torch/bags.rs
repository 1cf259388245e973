//! Sums of rows of a table.

use tch::{Device, Tensor};

/// Lists of row numbers, end to end.
#[derive(Default)]
pub struct Bags {
    pub rows: Vec<i32>,
    /// Where each list begins.
    pub offsets: Vec<i32>,
}

impl Bags {
    pub fn push(&mut self, rows: impl IntoIterator<Item = i32>) {
        self.offsets.push(self.rows.len() as i32);
        self.rows.extend(rows);
    }

    /// For each list, the sum of those rows of `table`.
    pub fn sum(&self, table: &Tensor) -> Tensor {
        const SUM: i64 = 0;
        let (rows, offsets) = (upload(&self.rows, table.device()), upload(&self.offsets, table.device()));
        Tensor::embedding_bag(&table.detach(), &rows, &offsets, false, SUM, false, None::<Tensor>, false).0
    }
}

pub(super) fn upload<T: tch::kind::Element>(values: &[T], device: Device) -> Tensor {
    Tensor::from_slice(values).to(device)
}
