//! The gradient of sums of a table's rows. It is the same kind of sum, over the transposed lists.

use flenn::torch::Bags;
use tch::Tensor;

/// A GPU sums each list in one thread, so the list of a common row is cut into runs of this length.
const LONGEST_RUN: usize = 512;

/// For each row of a table, the lists that hold it.
#[derive(Default)]
pub struct TransposedBags {
    runs: Bags,
    /// The table's row for each run.
    rows: Vec<i64>,
}

impl TransposedBags {
    /// A counting sort by row.
    pub fn of(bags: &Bags, table_rows: usize) -> Self {
        let mut next = vec![0; table_rows + 1];
        bags.rows.iter().for_each(|&row| next[row as usize + 1] += 1);
        let mut transposed = Self::default();
        for row in 0..table_rows {
            next[row + 1] += next[row];
            for start in (next[row]..next[row + 1]).step_by(LONGEST_RUN) {
                transposed.runs.offsets.push(start);
                transposed.rows.push(row as i64);
            }
        }
        transposed.runs.rows = vec![0; bags.rows.len()];
        let ends = bags.offsets.iter().skip(1).map(|&end| end as usize).chain([bags.rows.len()]);
        for (list, (&start, end)) in bags.offsets.iter().zip(ends).enumerate() {
            for &row in &bags.rows[start as usize..end] {
                transposed.runs.rows[next[row as usize] as usize] = list as i32;
                next[row as usize] += 1;
            }
        }
        transposed
    }

    /// Adds to `table_gradient` what follows from the gradient of the sums.
    pub fn backward(&self, sum_gradient: &Tensor, table_gradient: &mut Tensor) {
        if !self.rows.is_empty() {
            let rows = Tensor::from_slice(&self.rows).to(sum_gradient.device());
            let _ = table_gradient.index_add_(0, &rows, &self.runs.sum(&sum_gradient.contiguous()));
        }
    }
}
