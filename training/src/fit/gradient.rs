//! The gradient of a step on a CPU, by plain loops that are shared among threads.

use std::ops::{Deref, DerefMut};

use flenn::Net;
use flenn::layers::{Block, Part};
use rayon::prelude::*;

use super::backprop::{Errors, Pass};
use super::loss::Scales;
use super::samples::Chunk;

/// By `Part as usize`.
pub struct Gradients(pub [Table; Part::LAYERS.len()]);

/// Numbers that start on a cache line, so that no vector straddles two.
pub struct Table(Vec<Block>, usize);

impl Deref for Table {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.0)[..self.1]
    }
}

impl DerefMut for Table {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.0)[..self.1]
    }
}

impl Default for Gradients {
    fn default() -> Self {
        Self(Part::LAYERS.map(|part| {
            Table(vec![Block::default(); (part.size() * size_of::<f32>()).div_ceil(size_of::<Block>())], part.size())
        }))
    }
}

impl Gradients {
    /// Leaves the gradient in the first of `shares`. There is one for each thread.
    pub fn by_loops(shares: &mut [Self], net: &Net, chunks: &[Chunk], scales: Scales) {
        let (pass, threads) = (Pass::new(net), shares.len().min(chunks.len()).max(1));
        shares[..threads].par_iter_mut().enumerate().for_each(|(thread, share)| {
            share.0.iter_mut().for_each(|gradient| gradient.fill(0.0));
            for chunk in chunks.iter().skip(thread).step_by(threads) {
                pass.run(chunk, &mut Errors::default(), Some((share, scales)));
            }
        });
        let (sum, others) = shares[..threads].split_at_mut(1);
        for (part, sums) in sum[0].0.iter_mut().enumerate().filter(|_| threads > 1) {
            const SPAN: usize = 1 << 14;
            sums.par_chunks_mut(SPAN).enumerate().for_each(|(span, sums)| {
                for other in &*others {
                    sums.iter_mut().zip(&other.0[part][span * SPAN..]).for_each(|(sum, value)| *sum += value);
                }
            });
        }
    }
}
