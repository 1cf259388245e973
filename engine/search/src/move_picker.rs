//! Hands out a node's moves, the likeliest first, generating each kind only when it is needed.

use flenn_rules::{Family, Move, MoveGenerator, MoveSet, Position, Stage, Word};

use crate::duck::{Placements, without_duck};
use crate::logic::{MoveWeights, QuietTactics};
use crate::margins;
use crate::move_info::MoveInfo;
use crate::move_stack::{BATCH_CAPACITY, Batch, MAX_BATCH};
use crate::ordering::{Rater, add_policy, surprise_in};
use crate::threats::Threats;
use crate::worker::{ThreadData, Worker};

/// A buffer for moves that have been generated but not yet rated.
pub(crate) type Sets = [MoveSet; BATCH_CAPACITY];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// A staged move generator. Its moves lie on top of the worker's move stack.
pub(crate) struct MovePicker<'p, F: Family> {
    position: &'p Position<F>,
    generator: MoveGenerator<'p, F>,
    ply: usize,
    phase: Phase,
    tt_move: Option<Move>,
    killer: Option<Move>,
    floor: usize,
    waiting: Batch,
    deferred: Batch,
    /// Once this is false, no more quiet moves come.
    pub wants_quiet: bool,
    /// Whether a losing capture waits until the quiet moves are done.
    pub defers_losing_captures: bool,
    /// Whether the policy (layer 4) helps to rate the quiet moves.
    pub asks_policy: bool,
    /// With logical pruning, the rules rate the quiet moves.
    pub rules: Option<MoveWeights>,
    /// Whether the rules found some legal moves not even worth rating.
    pub has_left_out_moves: bool,
    /// For the rules, once the quiet moves have their turn.
    tactics: Option<QuietTactics<F>>,
    /// The rating of the last quiet move handed out.
    quiet_rating: i32,
    /// Where the duck may go after the last move handed out.
    pub placements: Placements<F>,
}

impl<'p, F: Family> MovePicker<'p, F> {
    /// `tt_move` comes first if it is legal.
    #[inline(always)]
    pub fn new(worker: &Worker, position: &'p Position<F>, ply: usize, tt_move: Option<Move>) -> Self {
        Self {
            position,
            generator: MoveGenerator::without_ducks(position),
            ply,
            phase: Phase::TtMove,
            tt_move: tt_move.map(|mv| without_duck(position, mv)),
            killer: None,
            floor: worker.moves.height(),
            waiting: Batch::default(),
            deferred: Batch::default(),
            wants_quiet: true,
            defers_losing_captures: true,
            asks_policy: false,
            rules: None,
            has_left_out_moves: false,
            tactics: None,
            quiet_rating: 0,
            placements: Placements::NONE,
        }
    }

    #[inline(always)]
    pub fn set_threats(&mut self, threats: &Threats<F>) {
        self.generator.know_attacked(threats.all);
    }

    /// Takes its moves off the worker's stack.
    #[inline(always)]
    pub fn finish(self, worker: &mut Worker) {
        worker.moves.truncate(self.floor);
    }

    /// The hash move, once the first move has been handed out.
    #[inline(always)]
    pub fn tt_move(&self) -> Option<Move> {
        self.tt_move
    }

    /// Whether the last move handed out came before the quiet ones.
    #[inline(always)]
    pub fn is_early(&self) -> bool {
        self.phase <= Phase::GoodNoisy
    }

    /// Minus the logarithm of the last move's possibility among the quiet ones, in logit units, if the rules asked.
    #[inline(always)]
    pub fn surprise(&self) -> Option<i32> {
        (self.asks_policy && self.rules.is_some() && self.phase == Phase::Quiet)
            .then_some(surprise_in(self.quiet_rating))
    }

    /// For the rules, from the first quiet move after the hash move.
    #[inline(always)]
    pub fn tactics(&self) -> Option<&QuietTactics<F>> {
        self.tactics.as_ref()
    }

    /// Whether the last move handed out differs from the one before only in where the duck goes.
    #[inline(always)]
    pub fn is_retry(&self) -> bool {
        self.position.has_duck() && self.placements.is_retry
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker, threats: &Threats<F>) -> Option<Move> {
        let has_duck = self.position.has_duck();
        if has_duck && let Some(mv) = self.placements.next() {
            return Some(mv);
        }
        loop {
            let mv = self.next_without_duck(worker, threats)?;
            let placed = if has_duck { self.placements.first(&worker.data.ducks, self.position, mv) } else { Some(mv) };
            if placed.is_some() {
                return placed;
            }
        }
    }

    #[inline(always)]
    fn next_without_duck(&mut self, worker: &mut Worker, threats: &Threats<F>) -> Option<Move> {
        if self.phase == Phase::TtMove {
            self.phase = Phase::GenerateNoisy;
            // The hash table holds only the low bits of a fairy game's move.
            let is_fairy = self.position.params().is_fairy();
            if is_fairy && self.ply > 0 {
                self.tt_move = self.tt_move.and_then(|low| self.generator.with_low_bits(low));
            }
            let is_wanted = |&mv: &Move| {
                (self.wants_quiet || self.position.is_noisy(mv))
                    && (is_fairy && self.ply > 0 || self.generator.allows(mv))
            };
            if let Some(tt_move) = self.tt_move.filter(is_wanted) {
                return Some(tt_move);
            }
        }
        if self.phase == Phase::GenerateNoisy {
            self.phase = Phase::GoodNoisy;
            self.waiting = self.generate_noisy(worker);
        }
        if self.phase == Phase::GoodNoisy {
            while let Some((mv, rating)) = worker.moves.take_best(&mut self.waiting) {
                if !self.defers_losing_captures || margins::gains(self.position, mv, -rating / 48) {
                    return Some(mv);
                }
                worker.moves.defer(mv, &self.waiting, &mut self.deferred);
            }
            self.phase = Phase::Killer;
        }
        if self.phase < Phase::BadNoisy {
            if let Some(mv) = if self.wants_quiet { self.next_quiet(worker, threats) } else { None } {
                return Some(mv);
            }
            self.phase = Phase::BadNoisy;
        }
        worker.moves.take_next(&mut self.deferred)
    }

    #[inline(always)]
    fn next_quiet(&mut self, worker: &mut Worker, threats: &Threats<F>) -> Option<Move> {
        if self.phase == Phase::Killer {
            self.phase = Phase::GenerateQuiet;
            worker.data.history.prefetch_replies(worker.stack[self.ply].piece_to, self.position.turn());
            if self.rules.is_some() {
                let own_last_move = worker.stack[self.ply.saturating_sub(1)].quiet_move;
                self.tactics = Some(QuietTactics::of(self.position, threats, own_last_move));
            }
            let is_new =
                |&mv: &Move| Some(mv) != self.tt_move && !self.position.is_noisy(mv) && self.generator.allows(mv);
            self.killer = worker.stack[self.ply].killer.filter(is_new);
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.phase == Phase::GenerateQuiet {
            self.phase = Phase::Quiet;
            self.waiting = self.generate_quiet(worker, threats);
        }
        let mv;
        (mv, self.quiet_rating) = worker.moves.take_best(&mut self.waiting)?;
        Some(mv)
    }

    #[inline(never)]
    fn generate_noisy(&self, worker: &mut Worker) -> Batch {
        let ThreadData { history, sets, .. } = worker.data;
        let rater = Rater { position: self.position, history, stack: &mut worker.moves, tried: [self.tt_move, None] };
        rater.noisy(self.generate(Stage::Noisy, sets))
    }

    #[inline(never)]
    fn generate_quiet(&mut self, worker: &mut Worker, threats: &Threats<F>) -> Batch {
        let context = &worker.context(self.position, self.ply, threats.all);
        let (position, ThreadData { evaluator, history, policy_cache, sets, .. }) = (self.position, &mut *worker.data);
        let (sets, tried) = (self.generate(Stage::Quiet, sets), [self.tt_move, self.killer]);
        // The policy rates all quiet moves together, and a set holds only half of a large board.
        let wants_only_shots =
            self.rules.as_ref().is_some_and(|rules| rules.wants_only_shots) && !self.asks_policy && !F::Word::IS_WIDE;
        if let Some(tactics) = self.tactics.as_ref().filter(|_| wants_only_shots) {
            for set in &mut *sets {
                let Some(target) = set.targets.first() else { continue };
                let shots = tactics.shots_like(position, MoveInfo::of(position, set.move_to(target)));
                let kept = set.targets & shots.fit();
                self.has_left_out_moves |= std::mem::replace(&mut set.targets, kept) != kept;
            }
        }
        let rater = Rater { position, history, stack: &mut worker.moves, tried };
        let weights = self.rules.as_ref().map(|rules| &rules.weights);
        let batch = match self.tactics.as_ref().zip(weights) {
            Some((tactics, weights)) => rater.quiet_by_rules(sets, context, threats, tactics, weights),
            None => rater.quiet_by_threats(sets, context, threats),
        };
        if self.asks_policy {
            let logits = policy_cache.at(evaluator, position, self.ply, sets);
            add_policy(&mut worker.moves, &batch, logits, tried, weights);
        }
        batch
    }

    #[inline(never)]
    fn generate<'s>(&self, stage: Stage, sets: &'s mut Sets) -> &'s mut [MoveSet] {
        let mut count = 0;
        self.generator.for_each_set(
            stage,
            #[inline(always)]
            |set| {
                sets[count % BATCH_CAPACITY] = set;
                count += usize::from(set.targets.any() && (!F::HAS_FAIRY_GAMES || count < MAX_BATCH));
            },
        );
        &mut sets[..count]
    }
}
