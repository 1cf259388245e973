//! The hash table and the threads (Lazy SMP: each thread searches the whole tree, and they share only the hash table).

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use flenn::{BishopAndKnight, Evaluator};
use flenn_rules::{Game, Move, Position, Rules};
use web_time::Instant;

use crate::disputes::disputed_moves;
use crate::system::has_room_for;
use crate::tablebase::{Tablebases, TbRank};
use crate::time::Budget;
use crate::traps::STRONG_RATING;
use crate::tt::{HashError, TranspositionTable};
use crate::worker::{NodeCount, Shared, ThreadData, Worker};
use crate::{Limits, Report, Rule, Signals};

/// The hash table's size until it is set.
pub const DEFAULT_HASH_MB: usize = 16;
/// The largest hash table.
pub const MAX_HASH_MB: usize = if usize::BITS < 64 { 1 << 10 } else { 1 << 20 };
/// The most threads.
pub const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 1024 };
/// An upper bound on the memory of a thread's history tables and stack.
const MOST_MB_A_THREAD: usize = 6;
/// About how long one step of solving bishop and knight takes.
const SOLVING_STEP: Duration = Duration::from_millis(5);

/// The memory for so many threads could not be had.
#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory for {0} threads")]
pub struct ThreadsError(usize);

/// Searches positions, and remembers from one search to the next. With one thread and no limit of time or Elo it is
/// deterministic.
pub struct Engine {
    tt: TranspositionTable,
    /// One for each thread.
    pub(crate) threads: Vec<ThreadData>,
    tablebases: Tablebases,
    bishop_and_knight: BishopAndKnight,
    /// Draws the moves of play at a chosen Elo.
    pub(crate) rng: fastrand::Rng,
    /// The rules under which the tables were filled.
    rules: Option<&'static Rules>,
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
            tablebases,
            bishop_and_knight: BishopAndKnight::default(),
            rng,
            rules: None,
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
        if self.rules.take().is_some() {
            self.tt.clear();
            self.threads.iter_mut().for_each(ThreadData::clear);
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
        match (limits.elo, limits.opponent_rating) {
            (Some(elo), _) => self.search_at_elo(elo, game, limits, signals, &mut watch),
            _ if !disputed.is_empty() => self.search_avoiding(&disputed, game, limits, signals, &mut watch),
            (None, Some(rating @ ..STRONG_RATING)) => self.search_against(rating, game, limits, signals, &mut watch),
            _ => self.run(game, limits, signals, &mut watch),
        }
    }

    /// The net that it searches with.
    pub fn evaluator(&mut self) -> &mut Evaluator {
        &mut self.threads[0].evaluator
    }

    /// How often a rule of logical pruning fired in the last search.
    pub fn firings(&self, rule: Rule) -> u64 {
        self.threads.iter().map(|data| data.rule_log.counts[rule as usize]).sum()
    }

    /// The rule that pruned or reduced a legal move at the end of the last search, within three plies of its root.
    pub fn pruned_by(&self, position: &Position, mv: Move) -> Option<Rule> {
        self.threads[0].rule_log.rule_that_cut(position, mv)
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
        if self.rules.is_some_and(|earlier| !earlier.plays_like(rules)) {
            self.clear();
        }
        self.rules = Some(rules);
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
            tablebases,
            tb_hits,
            tb_ranks,
            budget,
            started,
            node_counts: self.threads.iter().map(|_| NodeCount::default()).collect(),
            finished: AtomicBool::new(false),
        };
        let (first, others) = self.threads.split_at_mut(1);
        let report = std::thread::scope(|scope| {
            for (number, data) in (1..).zip(others) {
                let help = move || drop(Worker::new(shared, data, number).iterative_deepening(&mut |_| ()));
                // If the system refuses a thread, the rest do without it.
                drop(std::thread::Builder::new().spawn_scoped(scope, help));
            }
            let report = Worker::new(shared, &mut first[0], 0).iterative_deepening(watch);
            shared.finished.store(true, Relaxed);
            report
        });
        Report { nodes: shared.nodes(), ..report }
    }
}
