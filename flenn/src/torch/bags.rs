//! Sums of rows of a table, and their gradient. Autograd's own gradient of such sums is most of a training step, so
//! this one is the same operation the other way round, over lists that the loader has sorted.

use tch::{Device, Tensor};

/// A GPU sums each list in one thread, so the list of a common row is cut into runs of this length.
const LONGEST_RUN: i32 = 512;

/// Lists of row numbers, end to end.
#[derive(Default)]
pub(super) struct Bags {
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

    /// A counting sort by row.
    pub fn turned(&self, table_rows: usize) -> Turned {
        let mut next = vec![0; table_rows + 1];
        self.rows.iter().for_each(|&row| next[row as usize + 1] += 1);
        let mut turned = Turned::default();
        for row in 0..table_rows {
            next[row + 1] += next[row];
            for start in (next[row]..next[row + 1]).step_by(LONGEST_RUN as usize) {
                turned.runs.offsets.push(start);
                turned.rows.push(row as i64);
            }
        }
        turned.runs.rows = vec![0; self.rows.len()];
        let ends = self.offsets.iter().skip(1).map(|&end| end as usize).chain([self.rows.len()]);
        for (list, (&start, end)) in self.offsets.iter().zip(ends).enumerate() {
            for &row in &self.rows[start as usize..end] {
                turned.runs.rows[next[row as usize] as usize] = list as i32;
                next[row as usize] += 1;
            }
        }
        turned
    }
}

/// For each row of a table, the lists that hold it.
#[derive(Default)]
pub(super) struct Turned {
    runs: Bags,
    /// The table's row for each run.
    rows: Vec<i64>,
}

impl Turned {
    /// Adds to `table_slopes` what follows from the slopes along the sums.
    pub fn spread(&self, sum_slopes: &Tensor, table_slopes: &mut Tensor) {
        if !self.rows.is_empty() {
            let rows = upload(&self.rows, sum_slopes.device());
            let _ = table_slopes.index_add_(0, &rows, &self.runs.sum(&sum_slopes.contiguous()));
        }
    }
}

pub(super) fn upload<T: tch::kind::Element>(values: &[T], device: Device) -> Tensor {
    Tensor::from_slice(values).to(device)
}
