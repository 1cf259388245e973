//! The small tables that are fitted after the layers are trained: risks, foresight and feasibility.
//!
//! Each is a regression on a sample of the data, in this order because each feeds the next.

mod feasibility;
mod foresight;
mod regression;
mod risk;

use std::sync::Arc;

use flenn::layers::Part;
use flenn::{Evaluator, Net};
use rayon::prelude::*;

use super::job::Plan;

/// New values for some parts; none if the data has nothing to teach them.
type Tables = Vec<(Part, Vec<f32>)>;
type Head = fn(&Arc<Net>, &Plan) -> anyhow::Result<Tables>;

pub fn fit(layers: Net, plan: &Plan, say: impl Fn(&str)) -> anyhow::Result<Arc<Net>> {
    let (patterns_changed, wants_forest) = (plan.score_batch > 0, plan.recipe.forest_positions > 0);
    let heads: [(bool, &str, Head); 3] = [
        (patterns_changed || wants_forest, "fitting the risks", risk::fit),
        (wants_forest, "fitting the forest", foresight::fit),
        (wants_forest, "fitting feasibility", feasibility::fit),
    ];
    let mut net = Arc::new(layers);
    for (_, news, head) in heads.into_iter().filter(|&(is_due, ..)| is_due) {
        say(news);
        let tables = head(&net, plan)?;
        net = Arc::new(net.with(net.recipe().to_owned(), &tables));
    }
    Ok(net)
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
