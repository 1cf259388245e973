//! The loop: play, fit, match, promote.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use flenn::Net;
use flenn_formats::output::OutputRule;
use flenn_search::Calibration;
use flenn_tournament::client::Go;
use indicatif::ProgressBar;
use serde_json::json;

use super::Args;
use super::plan::{Plan, WINDOW, pairs_after};
use super::run_folder::{self, Journal, Round, RunFolder};
use crate::calibrate::{calibrated, refit};
use crate::fit::{Job, Recipe, Supply};
use crate::net_file::NetFile;
use crate::net_match::{NetMatch, Pairs};
use crate::selfplay::{Adjudicate, Openings, Series};
use crate::shard::Shard;
use crate::teacher::Teacher;
use crate::{progress, shard};

/// The share of the time that is kept for the closing match.
const CLOSING_SHARE: f64 = 0.04;
const CLOSING_PAIRS: u64 = 500;
/// Until a round has shown it, fitting and matching are taken to need this share of the time.
const JUDGING_SHARE: f64 = 0.4;
/// After that, they are taken to need this many times what they last did.
const JUDGING_GROWTH: f64 = 1.25;
/// A last, shorter round needs at least this share of the time that the one before took to judge.
const SHORTEST_ROUND: f64 = 0.5;
/// A match plays this many even when its time is up.
const FEWEST_PAIRS: u64 = 8;
/// The rules of logical pruning are fitted to searches of one node for this many of the round's games.
const NODES_A_SAMPLED_NODE: u64 = 10;
const MOST_SAMPLED_NODES: u64 = 20_000_000;
const FIT_CHECKPOINTS: Duration = Duration::from_secs(30);

pub struct Learner<'a> {
    args: &'a Args,
    out: NetFile,
    run_folder: RunFolder,
    openings: &'a Openings,
    recipe: Option<Recipe>,
    device: tch::Device,
    bar: ProgressBar,
}

impl<'a> Learner<'a> {
    pub fn new(
        args: &'a Args,
        out: NetFile,
        run_folder: RunFolder,
        openings: &'a Openings,
        recipe: Option<Recipe>,
        device: tch::Device,
    ) -> Self {
        Self { args, out, run_folder, openings, recipe, device, bar: progress::status() }
    }

    pub fn run(mut self) -> anyhow::Result<RunFolder> {
        self.distil_best()?;
        // A net that is there already is replaced only by a better one, or at the end.
        if !self.args.out.exists() || self.run_folder.journal.best() > 0 {
            self.publish()?;
        }
        while let Some(round) = self.run_folder.journal.open.map_or_else(|| self.play(), |open| Ok(Some(open)))? {
            self.judge(round)?;
            self.distil_best()?;
        }
        let best = self.run_folder.journal.best();
        if best > 0 {
            let pairs = CLOSING_PAIRS.min(self.plan().games);
            self.play_match([best, 0], pairs, 60.0 * self.args.minutes, |journal| &mut journal.closing)?;
        }
        self.publish()?;
        Ok(self.run_folder)
    }

    /// Brings the best net so far into the present form, if an earlier release made it.
    fn distil_best(&self) -> anyhow::Result<()> {
        let round = self.run_folder.journal.best();
        let Some(older) = Some(self.load(round)?).filter(|net| net.is_older()) else { return Ok(()) };
        let net = self.args.distillation.run(&older, &[self.openings.rules], self.device, self.args.threads.count())?;
        run_folder::write(&self.run_folder.net(round), &net.to_bytes())
    }

    /// The round under way, counted from 1.
    fn number(&self) -> usize {
        self.run_folder.journal.rounds.len() + 1
    }

    fn plan(&self) -> Plan {
        let rounds = &self.run_folder.journal.rounds;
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
        Ok(Net::load(&self.run_folder.net(round))?.into())
    }

    /// Writes the best net so far to `--out`. Only a net from before the run is kept as `NET.previous`.
    fn publish(&mut self) -> anyhow::Result<()> {
        let best = self.load(self.run_folder.journal.best())?;
        let journal = &mut self.run_folder.journal;
        if journal.has_published {
            return self.out.overwrite(&best);
        }
        let is_there = Net::load(self.out.path()).is_ok_and(|old| old.identity() == best.identity());
        journal.previous = self.out.replace(&best)?.map(|path| path.display().to_string());
        journal.has_published = !is_there || journal.best() > 0;
        self.run_folder.save()
    }

    fn time_left(&self) -> String {
        let seconds = (60.0 * self.args.minutes - self.run_folder.clock()).max(0.0) as u64;
        format!("{}:{:02} left", seconds / 60, seconds % 60)
    }

    /// Shows the progress, and breaks once the clock has passed `until`.
    fn tick(&mut self, doing: &str, until: f64) -> anyhow::Result<ControlFlow<()>> {
        self.bar.set_message(format!("round {}: {doing}; {}", self.number(), self.time_left()));
        self.run_folder.save_if_due()?;
        Ok(if self.run_folder.clock() > until { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Plays a round's games, if there is time for one.
    fn play(&mut self) -> anyhow::Result<Option<Round>> {
        let (number, plan, args) = (self.number(), self.plan(), self.args);
        let (left, last) = (self.deadline() - self.run_folder.clock(), self.run_folder.journal.judging_seconds);
        let judging = last.map_or(JUDGING_SHARE * self.deadline(), |last| (JUDGING_GROWTH * last).min(left * 0.75));
        let is_late = last.is_some_and(|last| left < (1.0 + SHORTEST_ROUND) * last)
            || self.run_folder.journal.closing.count() > 0;
        if number > 1 && is_late || args.rounds.is_some_and(|most| number > most as usize) {
            return Ok(None);
        }
        let (net, folder) = (self.load(self.run_folder.journal.best())?, self.run_folder.games(number));
        let mut teachers: Vec<_> =
            (0..args.threads.count()).map(|_| Teacher::own(Some(&net), Go::Nodes(plan.nodes))).collect();
        let series = Series {
            folder: &folder,
            games: plan.games,
            seed: self.seed("games"),
            openings: self.openings,
            adjudicate: Adjudicate::Never,
            incentives: args.incentives,
            random_lines: 0,
            net: &net,
            interval: args.interval,
        };
        let stored = series.play(&mut teachers, |stored| {
            let until = if stored.games < FEWEST_PAIRS { f64::INFINITY } else { self.deadline() - judging };
            self.tick(&format!("{}/{} games", stored.games, plan.games), until)
        })?;
        let (games, positions, played_at) = (stored.games, stored.positions, self.run_folder.clock());
        self.run_folder.journal.open =
            Some(Round { games, positions, nodes: plan.nodes, played_at, ..Round::default() });
        self.run_folder.save().map(|()| self.run_folder.journal.open)
    }

    fn judge(&mut self, round: Round) -> anyhow::Result<()> {
        let (number, best) = (self.number(), self.run_folder.journal.best());
        if self.run_folder.net(number).exists() {
            // The fit was killed between writing its net and tidying up.
            _ = std::fs::remove_file(self.run_folder.net(number).with_added_extension("checkpoint"));
        } else {
            self.fit(round)?;
        }
        self.calibrate(round)?;
        let wanted = pairs_after(round.games);
        let pairs = self.play_match([number, best], wanted, self.deadline(), |journal| {
            &mut journal.open.get_or_insert_default().pairs
        })?;
        // One standard error ahead, or two if the clock cut the match short.
        let (elo, error) = pairs.elo().unwrap_or_default();
        let promoted = elo > if pairs.count() < wanted { error } else { error / 2.0 };
        self.run_folder.journal.judging_seconds = Some(self.run_folder.clock() - round.played_at);
        self.run_folder.journal.open = None;
        self.run_folder.journal.rounds.push(Round { pairs, promoted, ..round });
        self.run_folder.save()?;
        if promoted {
            self.publish()?;
        }
        self.run_folder.prune();
        let (Round { games, nodes, .. }, verdict) = (round, if promoted { "promoted" } else { "rejected" });
        let line = format!("round {number}: {games} games at {nodes} nodes, {elo:+.0} ± {error:.0} Elo, {verdict}");
        self.bar.suspend(|| eprintln!("{line}; {}", self.time_left()));
        Ok(())
    }

    fn fit(&mut self, round: Round) -> anyhow::Result<()> {
        _ = self.tick("fitting", f64::INFINITY)?;
        let (number, journal) = (self.number(), &self.run_folder.journal);
        let earlier: usize = journal.rounds.iter().rev().take(WINDOW - 1).map(|round| round.positions).sum();
        let mut recipe = self.recipe.clone().unwrap_or_else(|| self.plan().recipe(earlier + round.positions));
        recipe.seed ^= self.seed("fit");
        let folders = (1..=number).rev().take(WINDOW).map(|round| shard::list(&self.run_folder.games(round)));
        let job = Job {
            keep_positions: None,
            supply: Supply { shards: folders.collect::<anyhow::Result<Vec<_>>>()?.concat(), ..Supply::default() },
            out: NetFile::claim(&OutputRule::default(), &self.run_folder.net(number))?,
            parent: Some(self.load(journal.best())?),
            recipe,
            device: self.device,
            threads: self.args.threads.count(),
            resume: true,
            checkpoint_every: FIT_CHECKPOINTS,
            distillation: self.args.distillation,
            metrics: None,
        };
        job.run().and_then(|_| self.run_folder.save())
    }

    /// Fits the candidate's pruning and its chances of winning. It starts from the best net's, so it can be repeated.
    fn calibrate(&mut self, round: Round) -> anyhow::Result<()> {
        _ = self.tick("calibrating", f64::INFINITY)?;
        let (number, best) = (self.number(), self.load(self.run_folder.journal.best())?);
        let (net, old) = (self.load(number)?, Calibration::of(&best, self.openings.rules));
        let lessons = Shard::load(&shard::list(&self.run_folder.games(number))?[0])?.lessons;
        let nodes = (round.positions as u64 * round.nodes / NODES_A_SAMPLED_NODE).min(MOST_SAMPLED_NODES);
        let new = refit(&net, &old, &lessons, (nodes, self.seed("samples"), self.args.threads.count()), drop)?;
        let note = json!({"variants": [self.openings.rules.spec()], "games": lessons.len(), "search_nodes": nodes});
        run_folder::write(&self.run_folder.net(number), &calibrated(&net, &new, note).to_bytes())
    }

    /// Plays the nets of two rounds against each other, and keeps the count in the journal at `record`.
    fn play_match(
        &mut self,
        [challenger, holder]: [usize; 2],
        pairs: u64,
        until: f64,
        record: fn(&mut Journal) -> &mut Pairs,
    ) -> anyhow::Result<Pairs> {
        let net_match = NetMatch {
            nets: [self.load(challenger)?, self.load(holder)?],
            rules: self.openings.rules,
            nodes: self.plan().nodes,
            seed: self.seed(&format!("match of {challenger}")),
            threads: self.args.threads.count(),
        };
        net_match.play(*record(&mut self.run_folder.journal), pairs, |so_far| {
            *record(&mut self.run_folder.journal) = so_far;
            let played = so_far.count();
            self.tick(
                &format!("{played}/{pairs} pairs of the match"),
                if played < FEWEST_PAIRS { f64::INFINITY } else { until },
            )
        })?;
        Ok(*record(&mut self.run_folder.journal))
    }
}
