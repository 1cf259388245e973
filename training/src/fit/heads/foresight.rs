//! Fits the weights of the forest's cues, so that it predicts the best move.

use std::sync::Arc;

use flenn::Net;
use flenn::layers::{Cue, Cues, Part, analyse_moves};
use tch::{Kind, Tensor};

use super::super::job::Plan;
use super::super::loss::cross_entropy;
use super::super::samples::MoveSample;
use super::{Tables, map_samples, regression};

struct Choice {
    moves: Vec<Cues>,
    best: usize,
    weight: f32,
}

pub fn fit(net: &Arc<Net>, plan: &Plan) -> anyhow::Result<Tables> {
    let sample = |lesson: &_, ply, position: &_| MoveSample::of(lesson, ply, position, &plan.recipe);
    let samples = plan.data.draw(plan.recipe.forest_positions, plan.recipe.seed, |_| true, sample)?;
    let choices = map_samples(net, &samples, |evaluator, sample| {
        let mut moves = analyse_moves(evaluator, &sample.position).1;
        // Surprise is computed from the possibility, so it cannot be an input to it.
        moves.iter_mut().for_each(|cues| cues.truths[Cue::Surprise as usize] = 0.0);
        let best = moves.iter().position(|cues| cues.mv == sample.best)?;
        Some(Choice { moves, best, weight: sample.weight })
    });
    Ok(regression::fit(net, &[Part::Foresight], &choices, |tables, batch| {
        let (mut owners, mut best) = (Vec::new(), Vec::new());
        for (number, choice) in batch.iter().enumerate() {
            best.push((owners.len() + choice.best) as i64);
            owners.resize(owners.len() + choice.moves.len(), number as i64);
        }
        let logits = regression::weigh(&tables[0], batch.iter().flat_map(|choice| &choice.moves));
        let weights: Vec<f32> = batch.iter().map(|choice| choice.weight).collect();
        let errors = cross_entropy(&logits, &Tensor::from_slice(&owners), &Tensor::from_slice(&best));
        (errors * Tensor::from_slice(&weights)).mean(Kind::Float)
    }))
}
