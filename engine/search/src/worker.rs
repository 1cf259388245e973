//! One thread of a search: what it remembers, the line that it is in, and when it must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;
use flenn::layers::HugeBox;
use flenn::{Evaluator, KnownEnding, MAX_SCORE};
use flenn_rules::{Color, Family, Game, Move, MoveSet, Outcome, Position, Set};
use web_time::Instant;

use crate::correction::Corrections;
use crate::duck::DuckMemory;
use crate::history::{Context, FromTo, History, PieceTo};
use crate::logic::{Judge, RuleLog, Sampler};
use crate::move_info::MoveInfo;
use crate::move_picker::Sets;
use crate::move_stack::{BATCH_CAPACITY, MoveStack};
use crate::policy_cache::PolicyCache;
use crate::root::RootMove;
use crate::score::{DRAW, MAX_PLY, disputed_win_at, win_at};
use crate::static_eval::StaticEval;
use crate::tablebase::{Tablebases, TbRank};
use crate::time::Budget;
use crate::tt::{Entry, TranspositionTable};
use crate::{Limits, Line, Signals, WinModel};

/// Few enough for a back end that takes a millisecond a node.
const NODES_BETWEEN_POLLS: u64 = 32;
/// A search that is stopped or out of time may still use this many nodes to finish depth 1. It nearly always can, and a
/// fraction of a millisecond is a small price for a move that has been looked at.
const NODES_OF_GRACE: u64 = 1000;

/// The search was told to stop, or met a limit.
pub(crate) struct Stopped;

/// What a thread keeps from one search to the next.
pub(crate) struct ThreadData {
    pub evaluator: Evaluator,
    pub history: HugeBox<History>,
    pub corrections: Box<Corrections>,
    pub ducks: Box<DuckMemory>,
    pub rule_log: RuleLog,
    /// Only while the rules are being fitted.
    pub sampler: Option<Sampler>,
    pub policy_cache: PolicyCache,
    pub sets: Box<Sets>,
}

impl ThreadData {
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            evaluator,
            history: HugeBox::zeroed(),
            corrections: bytemuck::zeroed_box(),
            ducks: bytemuck::zeroed_box(),
            rule_log: RuleLog::default(),
            sampler: None,
            policy_cache: PolicyCache::default(),
            sets: Box::new([MoveSet::default(); BATCH_CAPACITY]),
        }
    }

    pub fn clear(&mut self) {
        self.policy_cache.clear();
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
        bytemuck::write_zeroes(&mut *self.ducks);
    }
}

/// On a cache line of its own, so that threads do not slow each other by counting.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct NodeCount(AtomicU64);

/// What all threads of one search share.
pub(crate) struct Shared<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub tt: &'a TranspositionTable,
    pub judge: &'a Judge,
    pub win_model: WinModel,
    pub tablebases: &'a Tablebases,
    /// Empty unless the root is in the endgame tables, or is bishop and knight against a bare king.
    pub tb_ranks: Vec<(Move, TbRank)>,
    pub tb_hits: AtomicU64,
    pub budget: Budget,
    pub started: Instant,
    pub node_counts: Vec<NodeCount>,
    /// Set by the first thread when it has its answer.
    pub finished: AtomicBool,
}

impl Shared<'_> {
    pub fn nodes(&self) -> u64 {
        self.node_counts.iter().map(|count| count.0.load(Relaxed)).sum()
    }
}

/// What the search knows of one ply of the current line.
#[derive(Clone, Copy)]
pub(crate) struct StackEntry {
    /// The corrected evaluation for White; `None` in check, or under a threat to win at once.
    pub white_eval: Option<i32>,
    /// The move that led here; none after a null move.
    pub piece_to: PieceTo,
    /// The same move, if it was quiet and passed the turn.
    pub quiet_from_to: Option<FromTo>,
    pub quiet_move: Option<Move>,
    /// The plies by which that move's search is reduced.
    pub reduction: i32,
    /// How many plies back a repetition of this position could lie.
    pub repetition_window: usize,
    /// A quiet move that refuted a sibling.
    pub killer: Option<Move>,
    /// [`Position::must_defend`], once it has been asked.
    must_defend: Option<bool>,
    /// The recent beta cutoffs at this ply.
    pub cutoffs: u32,
    /// Whether the hash table held no search result for it.
    is_new: bool,
}

impl StackEntry {
    const BLANK: Self = Self {
        white_eval: None,
        piece_to: PieceTo::NONE,
        quiet_from_to: None,
        quiet_move: None,
        reduction: 0,
        repetition_window: 0,
        killer: None,
        must_defend: None,
        cutoffs: 0,
        is_new: false,
    };
}

pub(crate) type PrincipalVariation = ArrayVec<Move, MAX_PLY>;

pub(crate) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub tt: &'a TranspositionTable,
    pub judge: &'a Judge,
    pub data: &'a mut ThreadData,
    /// Thread zero decides when to stop.
    pub number: usize,
    pub nodes: u64,
    next_poll: u64,
    pub stack: [StackEntry; MAX_PLY + 2],
    /// The game's positions that could come again, then those of the current line.
    pub hashes: Vec<u64>,
    pub root_index: usize,
    pub moves: MoveStack,
    /// The best line found from each ply.
    pub pvs: Vec<PrincipalVariation>,
    pub root_moves: Vec<RootMove>,
    /// The root moves before this one have their lines for this iteration.
    pub line_number: usize,
    pub iteration: i32,
    pub deepest_ply: usize,
    /// No null move is tried before this ply, while an earlier one is being verified.
    pub null_move_min_ply: usize,
    /// The most pieces that the endgame tables are asked about. Zero once they have ranked the root moves.
    pub tb_pieces: usize,
    pub logs_rules: bool,
    /// False in a game with drops that has gone on past the fifty moves, as it does on Lichess and in Cute Chess.
    pub has_fifty_move_rule: bool,
    /// A win that the mate solver has proven.
    pub proven_mate: Option<Line>,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData, number: usize) -> Self {
        let mut hashes = shared.game.repeatable().to_vec();
        let (root, root_index) = (shared.game.position(), hashes.len());
        hashes.resize(root_index + MAX_PLY + 1, shared.game.position().hash());
        let mut stack = [StackEntry::BLANK; MAX_PLY + 2];
        stack[0].repetition_window = root_index;
        data.rule_log = RuleLog::default();
        data.history.begin_search();
        Self {
            shared,
            tt: shared.tt,
            judge: shared.judge,
            data,
            number,
            nodes: 0,
            next_poll: 0,
            stack,
            hashes,
            root_index,
            moves: MoveStack::default(),
            pvs: vec![PrincipalVariation::new(); MAX_PLY + 1],
            root_moves: Vec::new(),
            line_number: 0,
            iteration: 0,
            deepest_ply: 0,
            null_move_min_ply: 0,
            logs_rules: shared.limits.logs_rules,
            has_fifty_move_rule: !root.params().has_drops() || root.move_limit_used() < 100,
            proven_mate: None,
            tb_pieces: if shared.tb_ranks.is_empty() { shared.tablebases.most_pieces() } else { 0 },
        }
    }

    /// Makes a move on `child`, a copy of the position at `ply`. Returning a position would copy it again.
    #[inline(always)]
    pub fn play<F: Family>(&mut self, ply: usize, child: &mut Position<F>, move_info: MoveInfo) -> Result<(), Stopped> {
        child.make(move_info.mv);
        self.advance(ply, child, PieceTo::of(move_info))
    }

    /// Counts a move made at `ply`, and notes where it leads.
    #[inline(always)]
    pub fn advance<F: Family>(&mut self, ply: usize, child: &Position<F>, piece_to: PieceTo) -> Result<(), Stopped> {
        self.tt.prefetch(child.hash());
        self.data.corrections.prefetch(child);
        self.count_node()?;
        let reversible = if child.params().has_drops() { 100 } else { child.quiet_half_moves().into() };
        let repetition_window =
            if piece_to == PieceTo::NONE { 0 } else { reversible.min(self.stack[ply].repetition_window + 1) };
        let step = &mut self.stack[ply + 1];
        (step.piece_to, step.quiet_from_to, step.quiet_move, step.reduction, step.repetition_window) =
            (piece_to, None, None, 0, repetition_window);
        step.must_defend = None;
        self.hashes[self.root_index + ply + 1] = child.hash();
        Ok(())
    }

    /// Counts a move that is made, unless the search must stop.
    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// What the hash table knows of the position at `ply`.
    #[inline(always)]
    pub fn probe_tt<F: Family>(&mut self, position: &Position<F>, ply: usize) -> Option<Entry> {
        // The child of a position that missed the table will probably miss too, so the net starts during the probe.
        if self.stack[ply.saturating_sub(1)].is_new && !self.is_forced(position, ply) {
            self.data.evaluator.prepare(position, ply);
        }
        let entry = self.tt.probe(position.hash(), ply);
        self.stack[ply].is_new = entry.is_none_or(|entry| entry.bound.is_none());
        entry
    }

    /// [`Position::must_defend`] for the position at `ply`, which is worked out only once.
    #[inline(always)]
    pub fn must_defend<F: Family>(&mut self, position: &Position<F>, ply: usize) -> bool {
        if !position.params().has_sudden_wins() {
            return position.in_check();
        }
        *self.stack[ply].must_defend.get_or_insert_with(|| position.must_defend())
    }

    /// Whether the mover must defend or capture. The net has not learned to score such a position, and is not asked.
    #[inline(always)]
    pub fn is_forced<F: Family>(&mut self, position: &Position<F>, ply: usize) -> bool {
        position.must_capture() || self.must_defend(position, ply)
    }

    pub fn publish_nodes(&self) {
        self.shared.node_counts[self.number].0.store(self.nodes, Relaxed);
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let shared = self.shared;
        self.publish_nodes();
        self.next_poll = self.nodes + NODES_BETWEEN_POLLS;
        if self.number > 0 {
            return if shared.finished.load(Relaxed) { Err(Stopped) } else { Ok(()) };
        }
        let is_in_grace = self.iteration <= 1 && self.nodes < NODES_OF_GRACE;
        let level_nodes = shared.limits.level_nodes.filter(|_| self.iteration > 1 || self.nodes > 100 * NODES_OF_GRACE);
        let limit = shared.limits.nodes.into_iter().chain(level_nodes).min();
        let nodes_left = limit.map_or(u64::MAX, |limit| limit.saturating_sub(shared.nodes()));
        self.next_poll = self.nodes + nodes_left.min(NODES_BETWEEN_POLLS);
        let is_late = !shared.signals.is_pondering()
            && shared.budget.hard_limit.is_some_and(|most| shared.started.elapsed() >= most);
        if nodes_left == 0 || (is_late || shared.signals.is_stopped()) && !is_in_grace { Err(Stopped) } else { Ok(()) }
    }

    /// The score of a position below the root that is decided, or is won by the next move, or is too deep to search.
    #[inline(always)]
    pub fn terminal_score<F: Family>(&mut self, position: &Position<F>, ply: usize) -> Option<i32> {
        let params = position.params();
        let may_be_stuck = params.stalemate_decides()
            || !params.checkmate_wins() && position.in_check()
            || position.move_limit_used() >= 100;
        if !F::ORTHODOX && position.verdict().is_some() || may_be_stuck && position.is_stuck() {
            return Some(score_of(position.outcome_without_moves(), position, ply));
        }
        let is_dead = (position.quiet_half_moves() == 0 || ply == 1) && position.is_dead();
        if is_dead || position.move_limit_used() >= 100 && self.has_fifty_move_rule {
            return Some(unproven_score(position.winner_of_draws(), position, ply));
        }
        if let Some(half_moves) = self.repeats(position, ply) {
            let is_draw = params.repetition_draws() && !params.is_fairy();
            return Some(if is_draw {
                DRAW
            } else {
                unproven_score(position.outcome_of_repetition(half_moves).winner, position, ply)
            });
        }
        if KnownEnding::is_drawn_pawn_ending(position) {
            return Some(DRAW);
        }
        if ply >= MAX_PLY - 1 {
            return Some(self.data.evaluator.score_at(position, ply));
        }
        let winning = position.sudden_win()?;
        self.pvs[ply].clear();
        self.pvs[ply].push(winning);
        Some(if position.is_disputed_draw() { disputed_win_at(ply + 1) } else { win_at(ply + 1) })
    }

    #[inline(always)]
    pub fn evaluate<F: Family>(&mut self, position: &Position<F>, ply: usize) -> StaticEval {
        let (eval, danger) = self.data.evaluator.score_and_danger_at(position, ply);
        StaticEval::new(eval, danger)
    }

    /// The net's score, scaled down as the fifty moves run out, plus the correction history.
    #[inline(always)]
    pub fn corrected<F: Family>(&self, position: &Position<F>, ply: usize, eval: i32) -> i32 {
        // Against a bare king the score is known, and its small steps must not be drowned.
        if KnownEnding::has_bare_king(position) && (F::ORTHODOX || position.is_orthodox()) {
            return eval;
        }
        let damped = eval * (256 - i32::from(position.move_limit_used())) / 256;
        // With so few pieces, what is learned from the won positions would spill onto the drawn ones.
        let most_pieces = if eval == DRAW { 8 } else { 4 };
        if position.occupied().count() <= most_pieces && (F::ORTHODOX || position.is_orthodox()) {
            return damped;
        }
        (damped + self.data.corrections.of(position, self.last_two_moves(ply))).clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// The last first.
    #[inline(always)]
    pub fn last_two_moves(&self, ply: usize) -> [PieceTo; 2] {
        [0, 1].map(|back| self.stack[ply.saturating_sub(back)].piece_to)
    }

    /// The moves that led to `ply`, and to one and three plies before it.
    #[inline(always)]
    pub fn earlier_moves(&self, ply: usize) -> [PieceTo; 3] {
        [0, 1, 3].map(|back| self.stack[ply.saturating_sub(back)].piece_to)
    }

    /// Gives `bonus` to the move that led to `ply`.
    #[inline(always)]
    pub fn update_continuations_of_last_move(&mut self, ply: usize, bonus: i32) {
        let (piece_to, earlier) = (self.stack[ply].piece_to, self.earlier_moves(ply - 1));
        self.data.history.update_continuations(piece_to, &earlier, bonus);
    }

    /// What the history of a quiet move at `ply` depends on.
    #[inline(always)]
    pub fn context<F: Family>(&self, position: &Position<F>, ply: usize, threatened: Set<F>) -> Context<F> {
        Context { threatened, earlier: self.earlier_moves(ply), pawn_key: position.pawn_key() as u16, ply }
    }

    /// Makes `mv`, and the line found after it, the best line from `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        let (upper, lower) = self.pvs.split_at_mut(ply + 1);
        upper[ply].clear();
        upper[ply].extend([mv].into_iter().chain(lower[0].iter().copied()));
    }
}

/// A result that depends on the path. The hash table forgets that, so it is never scored as a proven win.
#[inline(always)]
fn unproven_score<F: Family>(winner: Option<Color>, position: &Position<F>, ply: usize) -> i32 {
    winner.map_or(DRAW, |winner| (MAX_SCORE - ply as i32) * if winner == position.turn() { 1 } else { -1 })
}

pub(crate) fn score_of<F: Family>(outcome: Outcome, position: &Position<F>, ply: usize) -> i32 {
    outcome.winner.map_or(DRAW, |winner| if winner == position.turn() { win_at(ply) } else { -win_at(ply) })
}
