//! A feature factoriser. Facts of one kind that share a value, or their first value and another, are a family. Weights
//! learned for a family let a rare fact start out as the sum of its parts.

use std::collections::HashMap;

use flenn::layers::{FACTS, Fact, Part, with_wide_vectors};

/// The weights of one fact or family.
pub const ROW: usize = Part::Evidence.size() / FACTS;

pub struct Families {
    /// By the number of the fact. The first is its whole kind.
    of_facts: Vec<Vec<usize>>,
    pub count: usize,
}

impl Default for Families {
    fn default() -> Self {
        let mut numbers = HashMap::new();
        let families_of = |Fact { kind, values }: Fact| {
            let places = kind.sizes().len();
            // A family of one fact would add nothing.
            let singles = (0..places).filter(|_| places > 1).map(|at| (None, Some((at, values[at]))));
            let pairs = (1..places).filter(|_| places > 2).map(|at| (Some(values[0]), Some((at, values[at]))));
            let number = |key| {
                let next = numbers.len();
                *numbers.entry((kind, key)).or_insert(next)
            };
            [(None, None)].into_iter().chain(singles).chain(pairs).map(number).collect()
        };
        let of_facts = [Vec::new()].into_iter().chain(Fact::all().map(families_of)).collect();
        Self { of_facts, count: numbers.len() }
    }
}

impl Families {
    /// The families of a fact that tell it from others of its kind.
    pub fn telling(&self, fact: usize) -> &[usize] {
        self.of_facts[fact].get(1..).unwrap_or_default()
    }

    /// For each fact and family: one if the fact belongs to it, or else zero.
    pub fn membership(&self) -> Vec<f32> {
        let of = |families: &'_ Vec<usize>| (0..self.count).map(|at| families.contains(&at).into()).collect::<Vec<_>>();
        self.of_facts.iter().flat_map(of).collect()
    }

    /// Writes each fact's own weights plus its families', as a net holds them.
    pub fn inherit(&self, own: &[f32], families: &[f32], evidence: &mut [i16]) {
        let rows = own.as_chunks::<ROW>().0.iter().zip(evidence.as_chunks_mut::<ROW>().0).zip(&self.of_facts);
        with_wide_vectors(
            #[inline(always)]
            || {
                for ((own, values), numbers) in rows {
                    let mut sums = *own;
                    numbers.iter().for_each(|&family| add(&mut sums, &families.as_chunks().0[family]));
                    values.iter_mut().zip(sums).for_each(|(value, sum)| *value = Part::Evidence.rounded(sum));
                }
            },
        );
    }

    /// The families' gradient, given the facts'.
    pub fn gradient(&self, of_facts: &[f32]) -> Vec<f32> {
        let mut gradient = vec![[0.0; ROW]; self.count];
        with_wide_vectors(
            #[inline(always)]
            || {
                for (row, numbers) in of_facts.as_chunks().0.iter().zip(&self.of_facts) {
                    numbers.iter().for_each(|&family| add(&mut gradient[family], row));
                }
            },
        );
        gradient.into_flattened()
    }
}

#[inline(always)]
fn add(sums: &mut [f32; ROW], row: &[f32; ROW]) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
}
