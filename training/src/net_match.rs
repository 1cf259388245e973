//! A match between two nets.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use flenn::Net;
use flenn_rules::{Catalog, Rules};
use flenn_tournament::{Adjudication, Entrant, InProcess, Limit, Match, Pentanomial, Plan};
use serde::{Deserialize, Serialize};

use crate::selfplay::MAX_PLIES;
use crate::teacher::OwnEngine;

/// Pairs of games, counted by the challenger's half-points.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The Elo difference, and half the width of its 95% interval.
    pub fn elo(self) -> Option<(f64, f64)> {
        Pentanomial(self.0).elo().zip(Pentanomial(self.0).error())
    }
}

pub struct NetMatch {
    /// The challenger, then the holder.
    pub nets: [Arc<Net>; 2],
    pub rules: &'static Rules,
    pub nodes: u64,
    pub seed: u32,
    pub threads: usize,
}

impl NetMatch {
    /// Plays on from the pairs `so_far` until there are `wanted`, or until `watch` breaks. It sees each new count.
    pub fn play(
        self,
        so_far: Pairs,
        wanted: u64,
        mut watch: impl FnMut(Pairs) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<()> {
        let entrant = |net: Arc<Net>| Entrant {
            in_process: Some(InProcess(Arc::new(move || Box::new(OwnEngine::new(Some(&net)))))),
            ..Entrant::new("", Limit::Nodes(self.nodes))
        };
        let plan = Plan {
            games: u32::try_from(2 * wanted.saturating_sub(so_far.count()))?,
            // A resumed match must not play its first openings again.
            seed: u64::from(self.seed) << 32 | so_far.count(),
            adjudication: Adjudication { max_moves: MAX_PLIES as u32 / 2, ..Adjudication::default() },
            concurrency: NonZeroUsize::try_from(self.threads)?,
            ..Plan::new(self.rules, self.nets.map(entrant).into())
        };
        let mut outcome = Ok(ControlFlow::Continue(()));
        Match::prepare(plan, &Catalog::default())?.play_watched(|report, _| {
            let new = report.standings[0].pairs.0;
            outcome = watch(Pairs(std::array::from_fn(|points| so_far.0[points] + new[points])));
            *outcome.as_ref().unwrap_or(&ControlFlow::Break(()))
        })?;
        outcome.map(drop)
    }
}
