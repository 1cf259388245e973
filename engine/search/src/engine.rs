//! The hash table and the threads (Lazy SMP: each thread searches the whole tree, and they share only the hash table).

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use flenn::{BishopAndKnight, Evaluator};
use flenn_rules::{Game, Move, Position, Rules};
use web_time::Instant;

use crate::disputes::disputed_moves;
use crate::helpers::Helpers;
use crate::logic::{Judge, Sampler};
use crate::system::has_room_for;
use crate::tablebase::{Tablebases, TbRank};
use crate::time::Budget;
use crate::tt::{HashError, TranspositionTable};
use crate::vote::better_line;
use crate::worker::{NodeCount, Shared, ThreadData, Worker};
use crate::{Calibration, Cut, Limits, Report, Rule, Sample, Signals};

/// The hash table's size until it is set.
pub const DEFAULT_HASH_MB: usize = 16;
/// The largest hash table.
pub const MAX_HASH_MB: usize = if usize::BITS < 64 { 1 << 10 } else { 1 << 20 };
/// The most threads.
pub const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 1024 };
/// An upper bound on the memory of a thread's history tables and stack.
const MOST_MB_A_THREAD: usize = 7;
/// About how long one step of solving bishop and knight takes.
const SOLVING_STEP: Duration = Duration::from_millis(5);

/// So many threads, or their memory, could not be had.
#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory for {0} threads")]
pub struct ThreadsError(usize);

/// Searches positions, and remembers from one search to the next. With one thread and no limit of time or Elo it is
/// deterministic.
pub struct Engine {
    tt: TranspositionTable,
    /// One for each thread.
    pub(crate) threads: Vec<ThreadData>,
    helpers: Helpers,
    tablebases: Tablebases,
    bishop_and_knight: BishopAndKnight,
    /// Draws the moves of play at a chosen Elo.
    pub(crate) rng: fastrand::Rng,
    /// The rules under which the tables were filled, the net's calibration for them, and the last search's judge.
    game: Option<(&'static Rules, Calibration, Judge)>,
}

impl Default for Engine {
    /// With the shipped nets, each for the games that it suits.
    fn default() -> Self {
        Self::new(Evaluator::default())
    }
}

impl Engine {
    /// An engine with one thread.
    pub fn new(evaluator: Evaluator) -> Self {
        // A fuzzer starts an engine for each input, so it gets a small table.
        let megabytes = if cfg!(fuzzing) { 1 } else { DEFAULT_HASH_MB };
        let tt = TranspositionTable::new(megabytes).expect("the default hash table is small");
        let (tablebases, rng) = (Tablebases::default(), fastrand::Rng::new());
        Self {
            tt,
            threads: vec![ThreadData::new(evaluator)],
            helpers: Helpers::default(),
            tablebases,
            bishop_and_knight: BishopAndKnight::default(),
            rng,
            game: None,
        }
    }

    /// Changes the net or its back end, and forgets earlier searches.
    pub fn set_evaluator(&mut self, evaluator: &Evaluator) {
        self.threads.iter_mut().for_each(|data| data.evaluator = evaluator.clone());
        self.clear();
    }

    /// Replaces the hash table with an empty one of 1 to [`MAX_HASH_MB`] megabytes. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), HashError> {
        self.tt = TranspositionTable::new(megabytes.clamp(1, MAX_HASH_MB))?;
        Ok(())
    }

    /// Uses 1 to [`MAX_THREADS`] threads. If there is no memory for them, the number stays as it was.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ThreadsError> {
        let threads = threads.clamp(1, MAX_THREADS);
        if !has_room_for(threads.saturating_sub(self.threads.len()) * MOST_MB_A_THREAD) {
            return Err(ThreadsError(threads));
        }
        if threads != self.threads.len() {
            self.helpers = Helpers::start(threads - 1).ok_or(ThreadsError(threads))?;
        }
        let evaluator = self.threads[0].evaluator.clone();
        self.threads.resize_with(threads, || ThreadData::new(evaluator.clone()));
        Ok(())
    }

    /// Replaces the endgame tables, and forgets earlier searches.
    pub fn set_tablebases(&mut self, tablebases: Tablebases) {
        self.tablebases = tablebases;
        self.clear();
    }

    /// Makes play at a chosen Elo repeatable.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        if self.game.take().is_some() {
            self.tt.clear(&mut self.helpers);
            let (first, others) = self.threads.split_at_mut(1);
            self.helpers.beside(others.iter_mut(), ThreadData::clear, || first[0].clear());
        }
    }

    /// Searches the current position of `game`. A draw that could be claimed there does not stop it.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Signals::default(), |_| ())
    }

    /// [`Engine::search`], steered by `signals`. `watch` is told of each iteration but the last, which is returned.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut watch: impl FnMut(&Report),
    ) -> Report {
        let disputed = disputed_moves(game);
        match limits.elo {
            Some(elo) => self.search_at_elo(elo, game, limits, signals, &mut watch),
            _ if !disputed.is_empty() => self.search_avoiding(&disputed, game, limits, signals, &mut watch),
            _ => self.run(game, limits, signals, &mut watch),
        }
    }

    /// Searches, and returns what the rules' weights are fitted to. `seed` draws the nodes.
    pub fn sample(&mut self, game: &Game, limits: &Limits, seed: u64) -> Vec<Sample> {
        self.threads[0].sampler = Some(Sampler::new(seed));
        self.search(game, limits);
        self.threads[0].sampler.take().map(|sampler| sampler.finished).unwrap_or_default()
    }

    /// The net that it searches with.
    pub fn evaluator(&mut self) -> &mut Evaluator {
        &mut self.threads[0].evaluator
    }

    /// How often a rule of logical pruning fired in the last search, if that [logged them](Limits::logs_rules).
    pub fn firings(&self, rule: Rule) -> u64 {
        self.threads.iter().map(|data| data.rule_log.counts[rule as usize]).sum()
    }

    /// The calibration with which it searches under these rules.
    pub fn calibration(&mut self, rules: &'static Rules) -> Calibration {
        Calibration::of(self.evaluator().net_for(rules), rules)
    }

    /// Why the rules pruned or reduced a legal move at the end of such a search, in its first four plies.
    pub fn cut_of(&self, position: &Position, mv: Move) -> Option<Cut> {
        self.threads[0].rule_log.cut_of(position, mv)
    }

    pub(crate) fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        watch: &mut dyn FnMut(&Report),
    ) -> Report {
        let (started, rules) = (Instant::now(), game.position().rules());
        // A position's hash does not say which rules it is under.
        if self.game.as_ref().is_some_and(|(earlier, ..)| !earlier.plays_like(rules)) {
            self.clear();
        }
        let evaluator = &mut self.threads[0].evaluator;
        let (_, calibration, judge) = self.game.get_or_insert_with(|| {
            let calibration = Calibration::of(evaluator.net_for(rules), rules);
            let judge = Judge::new(&calibration, limits.rules);
            (rules, calibration, judge)
        });
        if judge.rules != limits.rules {
            *judge = Judge::new(calibration, limits.rules);
        }
        self.tt.begin_search();
        // Play at a human rating uses no tablebases.
        let tablebases = if limits.elo.is_some() { &Tablebases::default() } else { &self.tablebases };
        let (mut tb_ranks, budget) = (tablebases.rank_root_moves(game), Budget::new(limits, game.position()));
        let tb_hits = (tb_ranks.len() as u64).into();
        if tb_ranks.is_empty() && limits.elo.is_none() {
            let has_time = || {
                !signals.is_stopped()
                    && budget.hard_limit.is_none_or(|most| started.elapsed() + SOLVING_STEP < most / 2)
            };
            let distances = self.bishop_and_knight.distances(game.position(), has_time).unwrap_or_default();
            let rank = |distance: Option<u8>| TbRank { rank: -i32::from(distance.unwrap_or(u8::MAX)), score: None };
            tb_ranks.extend(distances.into_iter().map(|(mv, distance)| (mv, rank(distance))));
        }
        let shared = &Shared {
            game,
            limits,
            signals,
            tt: &self.tt,
            judge,
            win_model: calibration.win_model,
            tablebases,
            tb_hits,
            tb_ranks,
            budget,
            started,
            node_counts: self.threads.iter().map(|_| NodeCount::default()).collect(),
            finished: AtomicBool::new(false),
        };
        let (first, others) = self.threads.split_at_mut(1);
        let help =
            |(number, data)| Worker::new(shared, data, number).iterative_deepening(&mut |_| ()).lines.swap_remove(0);
        let (mut report, helpers_lines) = self.helpers.beside((1..).zip(others), help, || {
            let report = Worker::new(shared, &mut first[0], 0).iterative_deepening(watch);
            shared.finished.store(true, Relaxed);
            report
        });
        // A search to a depth promises that depth, and several lines must come from one thread to be comparable.
        let may_vote = limits.lines <= 1 && limits.depth.is_none() && shared.tb_ranks.is_empty();
        if may_vote && let Some(line) = better_line(&report.lines[0], &helpers_lines).cloned() {
            report.lines[0] = line;
        }
        Report { nodes: shared.nodes(), ..report }
    }
}
