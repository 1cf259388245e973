//! The loop: play, fit, match, promote.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use flenn::Net;
use flenn_tournament::client::Go;
use indicatif::ProgressBar;

use super::Args;
use super::duel::Duel;
use super::plan::{Plan, WINDOW};
use super::workshop::{self, Journal, Pairs, Round, Workshop};
use crate::fit::{Job, Recipe};
use crate::selfplay::{Openings, Series, Trust};
use crate::teacher::Teacher;
use crate::{progress, shard};

/// The share of the time that is kept for the closing match.
const CLOSING_SHARE: f64 = 0.04;
const CLOSING_PAIRS: u64 = 500;
/// Until a round has shown it, fitting and matching are taken to need this share of the time.
const JUDGING_SHARE: f64 = 0.4;
/// After that, they are taken to need this many times what they last did.
const JUDGING_GROWTH: f64 = 2.0;
/// A match plays this many even when its time is up.
const FEWEST_PAIRS: u64 = 8;
const FIT_CHECKPOINTS: Duration = Duration::from_secs(30);

pub struct Learner<'a> {
    args: &'a Args,
    workshop: Workshop,
    openings: &'a Openings,
    recipe: Option<Recipe>,
    device: tch::Device,
    bar: ProgressBar,
}

impl<'a> Learner<'a> {
    pub fn new(
        args: &'a Args,
        workshop: Workshop,
        openings: &'a Openings,
        recipe: Option<Recipe>,
        device: tch::Device,
    ) -> Self {
        Self { args, workshop, openings, recipe, device, bar: progress::status() }
    }

    pub fn run(mut self) -> anyhow::Result<Workshop> {
        // A net that is there already is replaced only by a better one, or at the end.
        if !self.args.out.exists() || self.workshop.journal.best() > 0 {
            self.publish()?;
        }
        while let Some(round) = self.workshop.journal.open.map_or_else(|| self.play(), |open| Ok(Some(open)))? {
            self.judge(round)?;
        }
        let best = self.workshop.journal.best();
        if best > 0 {
            let pairs = CLOSING_PAIRS.min(self.plan().games);
            self.duel([best, 0], pairs, 60.0 * self.args.minutes, |journal| &mut journal.closing)?;
        }
        self.publish()?;
        Ok(self.workshop)
    }

    /// The round under way, counted from 1.
    fn number(&self) -> usize {
        self.workshop.journal.rounds.len() + 1
    }

    fn plan(&self) -> Plan {
        let rounds = &self.workshop.journal.rounds;
        Plan::new(self.args.first, rounds.len(), rounds.iter().filter(|round| !round.promoted).count())
    }

    /// The clock at which the last round must end.
    fn deadline(&self) -> f64 {
        60.0 * self.args.minutes * (1.0 - CLOSING_SHARE)
    }

    fn seed(&self, purpose: &str) -> u32 {
        crc32fast::hash(format!("{} {} {purpose}", self.args.seed, self.number()).as_bytes())
    }

    fn load(&self, round: usize) -> anyhow::Result<Arc<Net>> {
        Ok(Net::load(&self.workshop.net(round))?.into())
    }

    fn publish(&self) -> anyhow::Result<()> {
        workshop::write(&self.args.out, &self.load(self.workshop.journal.best())?.to_bytes())
    }

    fn time_left(&self) -> String {
        let seconds = (60.0 * self.args.minutes - self.workshop.clock()).max(0.0) as u64;
        format!("{}:{:02} left", seconds / 60, seconds % 60)
    }

    /// Shows the progress, and breaks once the clock has passed `until`.
    fn tick(&mut self, doing: &str, until: f64) -> anyhow::Result<ControlFlow<()>> {
        self.bar.set_message(format!("round {}: {doing}; {}", self.number(), self.time_left()));
        self.workshop.save_if_due()?;
        Ok(if self.workshop.clock() > until { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Plays a round's games, if there is time for one.
    fn play(&mut self) -> anyhow::Result<Option<Round>> {
        let (number, plan, args) = (self.number(), self.plan(), self.args);
        let judging =
            self.workshop.journal.judging_seconds.map_or(JUDGING_SHARE * self.deadline(), |last| JUDGING_GROWTH * last);
        let is_late =
            self.workshop.clock() + 1.5 * judging > self.deadline() || self.workshop.journal.closing.count() > 0;
        if number > 1 && is_late || args.rounds.is_some_and(|most| number > most as usize) {
            return Ok(None);
        }
        let (net, folder) = (self.load(self.workshop.journal.best())?, self.workshop.games(number));
        let teachers = (0..args.threads.count()).map(|_| Teacher::own(Some(&net), Go::Nodes(plan.nodes)));
        let series = Series {
            folder: &folder,
            games: plan.games,
            seed: self.seed("games"),
            openings: self.openings,
            trust: Trust::Never,
            incentives: args.incentives,
            net: &net,
            interval: args.interval,
        };
        let stored = series.play(&mut teachers.collect::<anyhow::Result<Vec<_>>>()?, |stored| {
            let until = if stored.games < FEWEST_PAIRS { f64::INFINITY } else { self.deadline() - judging };
            self.tick(&format!("{}/{} games", stored.games, plan.games), until)
        })?;
        let (games, positions, played_at) = (stored.games, stored.positions, self.workshop.clock());
        self.workshop.journal.open = Some(Round { games, positions, nodes: plan.nodes, played_at, ..Round::default() });
        self.workshop.save().map(|()| self.workshop.journal.open)
    }

    fn judge(&mut self, round: Round) -> anyhow::Result<()> {
        let (number, best) = (self.number(), self.workshop.journal.best());
        if self.workshop.net(number).exists() {
            // The fit was killed between writing its net and tidying up.
            _ = std::fs::remove_file(self.workshop.net(number).with_added_extension("checkpoint"));
        } else {
            self.fit(round)?;
        }
        let pairs = self.duel([number, best], self.plan().pairs, self.deadline(), |journal| {
            &mut journal.open.get_or_insert_default().pairs
        })?;
        // One standard error ahead, or two if the clock cut the match short.
        let (elo, error) = pairs.elo().unwrap_or_default();
        let promoted = elo > if pairs.count() < self.plan().pairs { error } else { error / 2.0 };
        self.workshop.journal.judging_seconds = Some(self.workshop.clock() - round.played_at);
        self.workshop.journal.open = None;
        self.workshop.journal.rounds.push(Round { pairs, promoted, ..round });
        self.workshop.save()?;
        if promoted {
            self.publish()?;
        }
        self.workshop.prune();
        let (Round { games, nodes, .. }, verdict) = (round, if promoted { "promoted" } else { "rejected" });
        let line = format!("round {number}: {games} games at {nodes} nodes, {elo:+.0} ± {error:.0} Elo, {verdict}");
        self.bar.suspend(|| eprintln!("{line}; {}", self.time_left()));
        Ok(())
    }

    fn fit(&mut self, round: Round) -> anyhow::Result<()> {
        _ = self.tick("fitting", f64::INFINITY)?;
        let (number, journal) = (self.number(), &self.workshop.journal);
        let earlier: usize = journal.rounds.iter().rev().take(WINDOW - 1).map(|round| round.positions).sum();
        let mut recipe = self.recipe.clone().unwrap_or_else(|| self.plan().recipe(earlier + round.positions));
        recipe.seed ^= self.seed("fit");
        let folders = (1..=number).rev().take(WINDOW).map(|round| shard::list(&self.workshop.games(round)));
        let job = Job {
            data: folders.collect::<anyhow::Result<Vec<_>>>()?.concat(),
            out: self.workshop.net(number),
            parent: Some(self.load(journal.best())?),
            recipe,
            device: self.device,
            threads: self.args.threads.count(),
            resume: true,
            checkpoint_every: FIT_CHECKPOINTS,
            reports: false,
        };
        job.run().and_then(|_| self.workshop.save())
    }

    /// Plays the nets of two rounds against each other, and keeps the count in the journal at `record`.
    fn duel(
        &mut self,
        [challenger, holder]: [usize; 2],
        pairs: u64,
        until: f64,
        record: fn(&mut Journal) -> &mut Pairs,
    ) -> anyhow::Result<Pairs> {
        let duel = Duel {
            nets: [&self.load(challenger)?, &self.load(holder)?],
            openings: self.openings,
            nodes: self.plan().nodes,
            seed: self.seed(&format!("match of {challenger}")),
            threads: self.args.threads.count(),
        };
        duel.play(record(&mut self.workshop.journal).count()..pairs, |half_points| {
            let record = record(&mut self.workshop.journal);
            half_points.into_iter().for_each(|half_points| record.0[half_points] += 1);
            let played = record.count();
            self.tick(
                &format!("{played}/{pairs} pairs of the match"),
                if played < FEWEST_PAIRS { f64::INFINITY } else { until },
            )
        })?;
        Ok(*record(&mut self.workshop.journal))
    }
}
