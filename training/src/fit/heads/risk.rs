//! Fits the risks, which predict whether a position's label lies far below or far above the net's own score.

use std::sync::Arc;

use flenn::Net;
use flenn::layers::{CLEAR_ERROR_CP, Part};
use flenn_rules::Position;
use tch::{Reduction, Tensor};

use super::super::job::Plan;
use super::{Tables, map_samples, regression};

const POSITIONS: usize = 60_000;
/// Beyond this many centipawns the game is decided, whichever way the score is wrong.
const DECIDED: i32 = 1000;

pub fn fit(net: &Arc<Net>, plan: &Plan) -> anyhow::Result<Tables> {
    let scored = plan.data.draw(
        POSITIONS,
        plan.recipe.seed,
        |lesson| lesson.labels.iter().any(|label| label.score.is_some()),
        |lesson, ply, position| Some((*position, lesson.labels[ply].score.filter(|_| !position.in_check())?)),
    )?;
    let samples = map_samples(net, &scored, |evaluator, (position, label): &(Position, i16)| {
        let score = Some(evaluator.score(position)).filter(|score| score.abs() < DECIDED)?;
        let gap = i32::from(*label) - score;
        Some((evaluator.products(position), [f32::from(gap < -CLEAR_ERROR_CP), f32::from(gap > CLEAR_ERROR_CP)]))
    });
    Ok(regression::fit(net, &[Part::Risk, Part::RiskBias], &samples, |tables, batch| {
        let (mut products, mut misleads) = (Vec::new(), Vec::new());
        for (gates, outcome) in batch {
            products.extend_from_slice(gates);
            misleads.extend_from_slice(outcome);
        }
        let logits = Tensor::from_slice(&products)
            .view([batch.len() as i64, -1])
            .linear(&tables[0].flatten(1, -1), Some(&tables[1]));
        logits.view([-1]).binary_cross_entropy_with_logits::<Tensor>(
            &Tensor::from_slice(&misleads),
            None,
            None,
            Reduction::Mean,
        )
    }))
}
