//! One thread of a search: what it remembers, the line that it is in, and when it must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use arrayvec::ArrayVec;
use flenn::{Evaluator, MAX_SCORE};
use flenn_rules::{Color, Family, Game, Move, MoveSet, Outcome, Position};

use crate::appraisal::Appraisal;
use crate::correction::Corrections;
use crate::glances::Glances;
use crate::history::{Arrival, History, Route};
use crate::logic::Ledger;
use crate::motion::Motion;
use crate::move_stack::{MoveStack, ROOM};
use crate::picker::Sets;
use crate::root::RootMove;
use crate::score::{DRAW, MAX_PLY, win_at};
use crate::table::{Entry, Table};
use crate::tablebase::{Ruling, Tablebases};
use crate::time::Budget;
use crate::traps::STRONG_RATING;
use crate::{Limits, RuleSet, Signals};

/// Short enough for a back end that takes a millisecond a node.
const NODES_BETWEEN_POLLS: u64 = 32;

/// The search was told to stop, or met a limit.
pub(crate) struct Stopped;

/// What a thread keeps from one search to the next.
pub(crate) struct Memory {
    pub evaluator: Evaluator,
    pub history: Box<History>,
    pub corrections: Box<Corrections>,
    pub ledger: Ledger,
    pub glances: Glances,
    pub sets: Box<Sets>,
}

impl Memory {
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            evaluator,
            history: bytemuck::zeroed_box(),
            corrections: bytemuck::zeroed_box(),
            ledger: Ledger::default(),
            glances: Glances::default(),
            sets: Box::new([MoveSet::default(); ROOM]),
        }
    }

    pub fn clear(&mut self) {
        self.glances.clear();
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
    }
}

/// On a cache line of its own, so that threads do not slow each other by counting.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct NodeCount(AtomicU64);

/// What all threads of one search share.
pub(crate) struct Task<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub table: &'a Table,
    pub tablebases: &'a Tablebases,
    /// Empty unless the root is in the endgame tables.
    pub rulings: Vec<(Move, Ruling)>,
    pub table_hits: AtomicU64,
    pub budget: Budget,
    pub started: Instant,
    pub node_counts: Vec<NodeCount>,
    /// Set by the first thread when it has its answer.
    pub finished: AtomicBool,
}

impl Task<'_> {
    pub fn nodes(&self) -> u64 {
        self.node_counts.iter().map(|count| count.0.load(Relaxed)).sum()
    }
}

/// One position of the current line.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The corrected evaluation for White; `None` while pressed.
    pub white_eval: Option<i32>,
    /// The move that led here; none after a pass.
    pub arrival: Arrival,
    /// The same move, if it was quiet and passed the turn.
    pub quiet_route: Option<Route>,
    pub quiet_move: Option<Move>,
    /// The plies by which that move's search is reduced.
    pub reduction: i32,
    /// How many earlier positions this one could be a repetition of.
    pub reach: usize,
    /// A quiet move that refuted a sibling.
    pub killer: Option<Move>,
    /// [`Position::is_pressed`], once it has been asked.
    is_pressed: Option<bool>,
    /// The recent refutations at this ply.
    pub cutoffs: u32,
    /// Whether the hash table knew of no search of it.
    is_new: bool,
}

impl Step {
    const BLANK: Self = Self {
        white_eval: None,
        arrival: Arrival::NONE,
        quiet_route: None,
        quiet_move: None,
        reduction: 0,
        reach: 0,
        killer: None,
        is_pressed: None,
        cutoffs: 0,
        is_new: false,
    };
}

pub(crate) type Variation = ArrayVec<Move, MAX_PLY>;

pub(crate) struct Worker<'a> {
    pub task: &'a Task<'a>,
    pub table: &'a Table,
    pub memory: &'a mut Memory,
    /// Thread zero decides when to stop.
    pub number: usize,
    pub nodes: u64,
    next_poll: u64,
    pub steps: [Step; MAX_PLY + 2],
    /// The game's positions that could come again, then those of the current line.
    hashes: Vec<u64>,
    root_index: usize,
    pub moves: MoveStack,
    /// The best line found from each ply.
    pub variations: Vec<Variation>,
    pub root_moves: Vec<RootMove>,
    /// The root moves before this one have their lines for this iteration.
    pub line_number: usize,
    pub iteration: i32,
    /// Whether this iteration is [broad](crate::Limits::broad). The first few never are.
    pub is_broad: bool,
    pub deepest_ply: usize,
    /// No pass is tried before this ply, while an earlier one is being verified.
    pub passes_from: usize,
    /// The most pieces that the endgame tables are asked about. None once they have ruled on the root's moves.
    pub table_pieces: usize,
    pub rules: RuleSet,
    /// The side that plays a weak opponent, if either does.
    pub hunter: Option<Color>,
}

impl<'a> Worker<'a> {
    pub fn new(task: &'a Task<'a>, memory: &'a mut Memory, number: usize) -> Self {
        let mut hashes = task.game.repeatable().to_vec();
        let root_index = hashes.len();
        hashes.resize(root_index + MAX_PLY + 1, task.game.position().hash());
        let mut steps = [Step::BLANK; MAX_PLY + 2];
        steps[0].reach = root_index;
        memory.ledger = Ledger::default();
        let faces_weak_opponent = task.limits.opponent_rating.is_some_and(|rating| rating < STRONG_RATING);
        Self {
            task,
            table: task.table,
            memory,
            number,
            nodes: 0,
            next_poll: 0,
            steps,
            hashes,
            root_index,
            moves: MoveStack::default(),
            variations: vec![Variation::new(); MAX_PLY + 1],
            root_moves: Vec::new(),
            line_number: 0,
            iteration: 0,
            is_broad: false,
            deepest_ply: 0,
            passes_from: 0,
            rules: task.limits.rules,
            hunter: faces_weak_opponent.then(|| task.game.position().turn()),
            table_pieces: if task.rulings.is_empty() { task.tablebases.most_pieces() } else { 0 },
        }
    }

    /// Makes a move on `child`, a copy of the position at `ply`. Returning a position would copy it again.
    #[inline(always)]
    pub fn play<F: Family>(&mut self, ply: usize, child: &mut Position, motion: Motion) -> Result<(), Stopped> {
        child.make::<F>(motion.mv);
        self.advance::<F>(ply, child, Arrival::of(motion))
    }

    /// Counts a move made at `ply`, and notes where it leads.
    #[inline(always)]
    pub fn advance<F: Family>(&mut self, ply: usize, child: &Position, arrival: Arrival) -> Result<(), Stopped> {
        self.table.prefetch(child.hash());
        self.memory.corrections.prefetch(child);
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        let reversible = if F::seams(child).has_drops() { 100 } else { child.quiet_half_moves().into() };
        let reach = if arrival == Arrival::NONE { 0 } else { reversible.min(self.steps[ply].reach + 1) };
        let step = &mut self.steps[ply + 1];
        (step.arrival, step.quiet_route, step.quiet_move, step.reduction, step.reach) = (arrival, None, None, 0, reach);
        step.is_pressed = None;
        self.hashes[self.root_index + ply + 1] = child.hash();
        Ok(())
    }

    /// What the hash table knows of the position at `ply`.
    #[inline(always)]
    pub fn recall<F: Family>(&mut self, position: &Position, ply: usize) -> Option<Entry> {
        // Below a new position nearly all are new, so the net may as well begin while the entry comes from memory.
        if self.steps[ply.saturating_sub(1)].is_new && !self.is_pressed::<F>(position, ply) {
            self.memory.evaluator.prepare::<F>(position);
        }
        let entry = self.table.probe(position.hash(), ply);
        self.steps[ply].is_new = entry.is_none_or(|entry| entry.bound.is_none());
        entry
    }

    /// [`Position::is_pressed`] for the position at `ply`, which is worked out only once.
    #[inline(always)]
    pub fn is_pressed<F: Family>(&mut self, position: &Position, ply: usize) -> bool {
        if !F::seams(position).has_sudden_wins() {
            return position.in_check();
        }
        *self.steps[ply].is_pressed.get_or_insert_with(|| position.is_pressed::<F>())
    }

    pub fn publish_nodes(&self) {
        self.task.node_counts[self.number].0.store(self.nodes, Relaxed);
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let task = self.task;
        self.publish_nodes();
        self.next_poll = self.nodes + NODES_BETWEEN_POLLS;
        if self.number > 0 {
            return if task.finished.load(Relaxed) { Err(Stopped) } else { Ok(()) };
        }
        let nodes_left = task.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(task.nodes()));
        self.next_poll = self.nodes + nodes_left.min(NODES_BETWEEN_POLLS);
        let is_late =
            !task.signals.is_pondering() && task.budget.most.is_some_and(|most| task.started.elapsed() >= most);
        let must_stop = nodes_left == 0 || is_late || task.signals.is_stopped();
        if must_stop && self.iteration > 1 { Err(Stopped) } else { Ok(()) }
    }

    /// The score of a position below the root that is decided, or will be at one stroke, or is too deep to search.
    #[inline(always)]
    pub fn ending<F: Family>(&mut self, position: &Position, ply: usize) -> Option<i32> {
        let may_be_stuck = F::seams(position).stalemate_decides() || position.quiet_half_moves() >= 100;
        if !F::ORTHODOX && position.verdict().is_some() || may_be_stuck && position.is_stuck::<F>() {
            return Some(score_of(position.outcome_without_moves(), position, ply));
        }
        let is_dead = (position.quiet_half_moves() == 0 || ply == 1) && position.is_dead::<F>();
        if is_dead || position.quiet_half_moves() >= 100 || self.repeats::<F>(position, ply) {
            return Some(DRAW);
        }
        if ply >= MAX_PLY - 1 {
            return Some(self.memory.evaluator.score_at::<F>(position, ply));
        }
        let winning = position.sudden_win::<F>()?;
        self.variations[ply].clear();
        self.variations[ply].push(winning);
        Some(win_at(ply + 1))
    }

    /// One repetition within the search is a draw, since it could be repeated again; the game's past needs two.
    #[inline(always)]
    fn repeats<F: Family>(&self, position: &Position, ply: usize) -> bool {
        let stride = if F::seams(position).sides_alternate() { 2 } else { 1 };
        let (mut back, mut seen_before) = (2 * stride, false);
        while back <= self.steps[ply].reach {
            if self.hashes[self.root_index + ply - back] == position.hash() {
                if back < ply || seen_before {
                    return true;
                }
                seen_before = true;
            }
            back += stride;
        }
        false
    }

    #[inline(always)]
    pub fn ask_net<F: Family>(&mut self, position: &Position, ply: usize) -> Appraisal {
        let (eval, danger) = self.memory.evaluator.appraise_at::<F>(position, ply);
        Appraisal::new(eval, danger)
    }

    /// The net's score, drawn towards a draw as the fifty moves run out, and corrected by experience.
    #[inline(always)]
    pub fn corrected(&self, position: &Position, ply: usize, eval: i32) -> i32 {
        let damped = eval * (256 - i32::from(position.quiet_half_moves().min(100))) / 256;
        (damped + self.memory.corrections.of(position, self.steps[ply].arrival)).clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// The moves that led to `ply`, and to one and three plies before it.
    #[inline(always)]
    pub fn earlier_arrivals(&self, ply: usize) -> [Arrival; 3] {
        [0, 1, 3].map(|back| self.steps[ply.saturating_sub(back)].arrival)
    }

    /// Makes `mv`, and the line found after it, the best line from `ply`.
    pub fn extend_variation(&mut self, ply: usize, mv: Move) {
        let (upper, lower) = self.variations.split_at_mut(ply + 1);
        upper[ply].clear();
        upper[ply].extend([mv].into_iter().chain(lower[0].iter().copied()));
    }
}

pub(crate) fn score_of(outcome: Outcome, position: &Position, ply: usize) -> i32 {
    outcome.winner.map_or(DRAW, |winner| if winner == position.turn() { win_at(ply) } else { -win_at(ply) })
}
