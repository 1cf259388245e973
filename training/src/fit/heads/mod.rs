//! The small tables that are fitted after the layers are trained: labels, risks, foresight and feasibility.
//!
//! Each is a regression on a sample of the data, in this order because each feeds the next.

mod feasibility;
mod foresight;
mod regression;
mod risk;

use std::sync::Arc;

use flenn::layers::Part;
use flenn::{Evaluator, Net};
use flenn_rules::Position;
use rayon::prelude::*;
use tch::{Kind, Tensor};

use super::data::is_held_out;
use super::job::Plan;
use super::shuffle::Shuffle;
use crate::lesson::Lesson;

const NAMING_POSITIONS: usize = 20_000;

/// New values for some parts; none if the data has nothing to teach them.
type Tables = Vec<(Part, Tensor)>;
type Head = fn(&Arc<Net>, &Plan) -> anyhow::Result<Tables>;

pub fn fit(layers: Net, plan: &Plan, say: impl Fn(&str)) -> anyhow::Result<Arc<Net>> {
    let (patterns_changed, wants_forest) = (plan.score_batch > 0, plan.recipe.forest_positions > 0);
    let heads: [(bool, &str, Head); 4] = [
        (patterns_changed, "naming the patterns", name_patterns),
        (patterns_changed, "fitting the risks", risk::fit),
        (wants_forest, "fitting the forest", foresight::fit),
        (wants_forest, "fitting feasibility", feasibility::fit),
    ];
    let mut net = Arc::new(layers);
    for (_, news, head) in heads.into_iter().filter(|&(is_due, ..)| is_due) {
        say(news);
        let tables = head(&net, plan)?;
        let tables: Vec<(Part, &Tensor)> = tables.iter().map(|(part, table)| (*part, table)).collect();
        net = Arc::new(net.with(net.recipe().to_owned(), &tables));
    }
    Ok(net)
}

fn name_patterns(net: &Arc<Net>, plan: &Plan) -> anyhow::Result<Tables> {
    let positions = draw(plan, NAMING_POSITIONS, |_| true, |_, _, position| Some(*position))?;
    let codes = flenn_explain::name_patterns(&mut Evaluator::new(Arc::clone(net)), &positions);
    Ok(vec![(Part::Concepts, Tensor::from_slice(codes.as_flattened()).to_kind(Kind::Float))])
}

/// Up to `count` samples, spread over the lessons that are not held out.
fn draw<T>(
    plan: &Plan,
    count: usize,
    wants: impl Fn(&Lesson) -> bool,
    make: impl FnMut(&Lesson, usize, &Position) -> Option<T>,
) -> anyhow::Result<Vec<T>> {
    let each = (4 * count).div_ceil(plan.data.counts.games.max(1)).max(2);
    let lessons = Shuffle::new(&plan.data.shards, plan.recipe.seed.into());
    lessons.draw(count, each, |lesson| wants(lesson) && !is_held_out(lesson), make)
}

/// On all threads, in order.
fn map_samples<S: Sync, T: Send>(
    net: &Arc<Net>,
    samples: &[S],
    see: impl Fn(&mut Evaluator, &S) -> Option<T> + Sync,
) -> Vec<T> {
    let evaluator = || Evaluator::new(Arc::clone(net));
    samples
        .par_iter()
        .with_min_len(64)
        .map_init(evaluator, |evaluator, sample| see(evaluator, sample))
        .flatten()
        .collect()
}
