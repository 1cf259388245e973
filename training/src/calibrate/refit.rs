//! Fits the rules' weights and the win model to games that a net has played.

use std::ops::ControlFlow;
use std::sync::Arc;

use flenn::{Evaluator, Net};
use flenn_rules::Game;
use flenn_search::{Calibration, Engine, WinModel};
use serde_json::Value;

use super::regression;
use super::samples::{self, NODES_A_STRETCH};
use super::win_model::{self, Outcome};
use crate::lesson::Lesson;
use crate::threads;

/// With fewer nodes of search the samples would be mostly noise, so the weights stay as they are.
pub const FEWEST_NODES: u64 = 1_000_000;
/// The samples of so many take about 2 GB.
pub const MOST_NODES: u64 = 200_000_000;
/// A larger score is a mate, or as good as one.
const LARGEST_CP: u16 = 3000;

/// `net` with `calibration`, and with `note` in its recipe.
pub fn calibrated(net: &Net, calibration: &Calibration, note: Value) -> Net {
    let mut recipe = serde_json::from_str::<serde_json::Map<_, _>>(net.recipe()).unwrap_or_default();
    recipe.insert("calibration".to_owned(), note);
    net.with_search_tables(Value::Object(recipe).to_string(), calibration.to_tables())
}

/// Searches `nodes` nodes in positions of `lessons`, with `net` and `old`. `watch` is told of the nodes as they pass.
pub fn refit(
    net: &Net,
    old: &Calibration,
    lessons: &[Lesson],
    (nodes, seed, threads): (u64, u32, usize),
    mut watch: impl FnMut(u64),
) -> anyhow::Result<Calibration> {
    let (mut games, mut outcomes) = (Vec::new(), Vec::new());
    for lesson in lessons {
        let mut game = Game::new(lesson.start()?);
        for (ply, label) in lesson.labels.iter().enumerate() {
            let position = game.position();
            let score = label.score.filter(|cp| cp.unsigned_abs() <= LARGEST_CP);
            // A game without a result was too long to finish.
            let (fullness, points) = (WinModel::fullness(position), lesson.points(position.turn()).unwrap_or(0.5));
            outcomes.extend(score.map(|cp| Outcome { cp: cp.into(), fullness, points }));
            if let Some(&mv) = lesson.moves.get(ply) {
                game.play(mv);
            }
        }
        games.push(game);
    }
    let mut new = Calibration { win_model: win_model::fit(&outcomes, old.win_model), ..old.clone() };
    if nodes < FEWEST_NODES {
        return Ok(new);
    }
    let net = Arc::new(calibrated(net, old, Value::Null));
    let mut engines: Vec<Engine> = (0..threads).map(|_| Engine::new(Evaluator::new(Arc::clone(&net)))).collect();
    let search = |engine: &mut Engine, number: u64| {
        Ok(samples::of_stretch(engine, &games, &mut threads::rng_of_job(seed, number)))
    };
    let mut samples = Vec::new();
    threads::in_order(&mut engines, 0..nodes.min(MOST_NODES) / NODES_A_STRETCH, search, |more| {
        samples.extend(more);
        watch(NODES_A_STRETCH);
        Ok(ControlFlow::Continue(()))
    })?;
    if !samples.is_empty() {
        new.weights = regression::fit(&samples, &old.weights);
    }
    Ok(new)
}
