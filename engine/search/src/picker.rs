//! Hands out a node's moves, the likeliest first, generating each kind only when it is needed.

use flenn::LOGIT_UNIT;
use flenn_rules::{Family, Move, MoveGenerator, Position, Role, Stage, exchange_value};

use crate::history::Context;
use crate::logic::{Rule, RuleSet};
use crate::move_loop::LOGARITHMS;
use crate::move_stack::MoveStack;
use crate::tactics::{Point, Tactics};
use crate::threats::{Threats, forcing_squares};
use crate::tunables::*;
use crate::worker::Worker;

const CHECK_BONUS: i32 = 6000;
/// For each centipawn of a piece that flees from a lesser one, or walks into its reach.
const ESCAPE_BONUS: i32 = 16;
/// A quiet move's surprise rides in these bits of its rating, in eighths of a logit.
const SURPRISE_BITS: i32 = 63;
const EIGHTH: i32 = LOGIT_UNIT / 8;
/// In 256ths: the odds of a move that lies this many eighths below the likeliest.
const ODDS: [i32; 64] = {
    let (mut odds, mut exact, mut eighths) = ([0; 64], 256.0, 0);
    while eighths < 64 {
        (odds[eighths], exact, eighths) = (exact as i32, exact * 0.8825, eighths + 1);
    }
    odds
};

/// What layer 4 does for a node's quiet moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forest {
    Unasked,
    /// Its logits join the histories.
    Orders,
    /// It also says how surprising each move is, for logical pruning.
    Judges,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Hint,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Its moves lie on top of the worker's list: the noisy ones that were put off, then those still to be picked.
pub(crate) struct Picker<'p, F> {
    position: &'p Position,
    generator: MoveGenerator<'p, F>,
    ply: usize,
    phase: Phase,
    hint: Option<Move>,
    killer: Option<Move>,
    first: usize,
    put_off_end: usize,
    next: usize,
    /// Once this is false, no more quiet moves come.
    pub wants_quiet: bool,
    /// Whether a losing capture waits until the quiet moves are done.
    pub puts_off_losses: bool,
    pub forest: Forest,
    /// For logical pruning, in chess, once the quiet moves have their turn.
    tactics: Option<Tactics>,
    /// The rating of the last quiet move handed out.
    quiet_rating: i32,
}

impl<'p, F: Family> Picker<'p, F> {
    /// `hint` comes first if it is legal.
    #[inline(always)]
    pub fn new(worker: &Worker, position: &'p Position, ply: usize, hint: Option<Move>) -> Self {
        let first = worker.moves.len();
        Self {
            position,
            generator: MoveGenerator::new(position),
            ply,
            phase: Phase::Hint,
            hint,
            killer: None,
            first,
            put_off_end: first,
            next: first,
            wants_quiet: true,
            puts_off_losses: true,
            forest: Forest::Unasked,
            tactics: None,
            quiet_rating: 0,
        }
    }

    #[inline(always)]
    pub fn know(&mut self, threats: &Threats) {
        self.generator.know_attacked(threats.all);
    }

    /// Takes its moves off the worker's list.
    #[inline(always)]
    pub fn finish(self, worker: &mut Worker) {
        worker.moves.truncate(self.first);
    }

    /// Whether the last move handed out came before the quiet ones.
    #[inline(always)]
    pub fn is_early(&self) -> bool {
        self.phase <= Phase::GoodNoisy
    }

    /// The history and possibility of the last move handed out, if the forest rated it.
    #[inline(always)]
    pub fn forest_rating(&self) -> Option<i32> {
        (self.forest == Forest::Orders && self.phase == Phase::Quiet).then_some(self.quiet_rating)
    }

    /// Minus the logarithm of the last move's possibility among the quiet ones, in logit units, if the forest judged it.
    #[inline(always)]
    pub fn surprise(&self) -> Option<i32> {
        (self.forest == Forest::Judges && self.phase == Phase::Quiet)
            .then_some((self.quiet_rating & SURPRISE_BITS) * EIGHTH)
    }

    /// The tactics of `mv`, the last move handed out, if it is a quiet one whose tactics are known.
    #[inline(always)]
    pub fn point_of(&self, mv: Move) -> Option<Point> {
        let tactics = self.tactics.as_ref().filter(|_| F::ORTHODOX && self.phase != Phase::BadNoisy)?;
        Some(tactics.point_of(self.position, mv))
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker, threats: &Threats) -> Option<Move> {
        if self.phase == Phase::Hint {
            self.phase = Phase::GenerateNoisy;
            let is_wanted = |&mv: &Move| (self.wants_quiet || self.position.is_noisy(mv)) && self.allows(mv);
            if let Some(hint) = self.hint.filter(is_wanted) {
                return Some(hint);
            }
        }
        if self.phase == Phase::GenerateNoisy {
            self.phase = Phase::GoodNoisy;
            self.generate_noisy(worker);
        }
        if self.phase == Phase::GoodNoisy {
            while let Some((mv, rating)) = self.take_best(&mut worker.moves) {
                if !self.puts_off_losses || self.position.exchange_gains::<F>(mv, -rating / 48) {
                    return Some(mv);
                }
                worker.moves[self.put_off_end] = (mv, rating);
                self.put_off_end += 1;
            }
            self.phase = Phase::Killer;
        }
        if self.phase < Phase::BadNoisy {
            if let Some(mv) = if self.wants_quiet { self.next_quiet(worker, threats) } else { None } {
                return Some(mv);
            }
            (self.phase, self.next) = (Phase::BadNoisy, self.first);
        }
        self.next += 1;
        (self.next <= self.put_off_end).then(|| worker.moves[self.next - 1].0)
    }

    #[inline(always)]
    fn next_quiet(&mut self, worker: &mut Worker, threats: &Threats) -> Option<Move> {
        if self.phase == Phase::Killer {
            self.phase = Phase::GenerateQuiet;
            worker.memory.history.prefetch_replies(worker.steps[self.ply].arrival, self.position.turn());
            if F::ORTHODOX && worker.rules != RuleSet::NONE && !self.position.in_check() {
                self.tactics = Some(Tactics::of::<F>(self.position, threats));
            }
            let is_new = |&mv: &Move| Some(mv) != self.hint && !self.position.is_noisy(mv) && self.allows(mv);
            self.killer = worker.steps[self.ply].killer.filter(is_new);
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.phase == Phase::GenerateQuiet {
            self.phase = Phase::Quiet;
            self.generate_quiet(worker, threats);
        }
        let mv;
        (mv, self.quiet_rating) = self.take_best(&mut worker.moves)?;
        Some(mv)
    }

    #[inline(never)]
    fn allows(&self, mv: Move) -> bool {
        self.generator.allows(mv)
    }

    #[inline(never)]
    fn take_best(&mut self, moves: &mut [(Move, i32)]) -> Option<(Move, i32)> {
        let waiting = &mut moves[self.next..];
        // The place rides in the low bits, so that the search for the best has no branch.
        let keyed = waiting.iter().enumerate().map(|(place, &(_, rating))| rating << 11 | (2047 - place as i32));
        waiting.swap(0, (2047 - (keyed.max()? & 2047)) as usize);
        self.next += 1;
        Some(waiting[0])
    }

    #[inline(never)]
    fn generate(&self, stage: Stage, moves: &mut MoveStack) {
        let [hint, killer] = [self.hint, self.killer].map(|mv| mv.map_or(0, Move::to_bits));
        let (room, mut count) = (moves.room(), 0);
        self.generator.for_each(
            stage,
            #[inline(always)]
            |mv| {
                room[count % room.len()].0 = mv;
                count += usize::from((mv.to_bits() != hint) & (mv.to_bits() != killer));
            },
        );
        moves.keep(count);
    }

    #[inline(never)]
    fn generate_noisy(&self, worker: &mut Worker) {
        let position = self.position;
        self.generate(Stage::Noisy, &mut worker.moves);
        for (mv, rating) in &mut worker.moves[self.next..] {
            let promotion = mv.promotion().map_or(0, |role| if role == Role::Queen { 800 } else { -800 });
            let gain = position.victim(*mv).map_or(0, exchange_value) + promotion;
            *rating = 8 * gain + worker.memory.history.of_noisy(position, *mv) / 2;
        }
    }

    #[inline(never)]
    fn generate_quiet(&self, worker: &mut Worker, threats: &Threats) {
        let position = self.position;
        let context = Context { threatened: threats.all, earlier: worker.earlier_arrivals(self.ply) };
        self.generate(Stage::Quiet, &mut worker.moves);
        let (moves, memory) = (&mut worker.moves[self.next..], &mut *worker.memory);
        if self.forest != Forest::Unasked {
            memory.evaluator.rate_at::<F>(position, self.ply, moves);
            let likeliest = moves.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
            let eighths_below = |logit: i32| ((likeliest - logit) / EIGHTH).min(SURPRISE_BITS);
            let total: i32 = moves.iter().map(|&(_, logit)| ODDS[eighths_below(logit) as usize]).sum();
            let least_surprise = (LOGARITHMS[(total / 16).clamp(16, 255) as usize] - LOGARITHMS[16]) / 4;
            for (mv, rating) in moves {
                let history = memory.history.of_quiet(position, *mv, &context);
                *rating = if self.forest == Forest::Judges {
                    let surprise = (least_surprise + eighths_below(*rating)).min(SURPRISE_BITS);
                    (history - surprise * EIGHTH * surprise_order_weight()) & !SURPRISE_BITS | surprise
                } else {
                    history + (*rating - likeliest + forest_par()).max(-8 * LOGIT_UNIT) * forest_order_weight()
                };
            }
            return;
        }
        if let Some(tactics) = self.tactics.as_ref().filter(|_| F::ORTHODOX && worker.rules.contains(Rule::Threat)) {
            for (mv, rating) in moves {
                let (role, point) = (position.moved_role(*mv), tactics.point_of(position, *mv));
                let promise = if threats.by_lesser_than(role).contains(mv.to()) {
                    -exchange_value(role) * ESCAPE_BONUS
                } else {
                    (i32::from(point.checks) * 2200 + point.threat - point.neglect) * threat_order_weight() / 4
                };
                *rating = memory.history.of_quiet(position, *mv, &context) + promise;
            }
            return;
        }
        let checks = forcing_squares::<F>(position);
        for (mv, rating) in moves {
            let role = position.moved_role(*mv);
            let feared = threats.by_lesser_than(role);
            let escapes = i32::from(feared.contains(mv.from())) - i32::from(feared.contains(mv.to()));
            let promise = if F::seams(position).captures_are_compulsory() {
                i32::from(threats.all.contains(mv.to())) * offer_bonus()
            } else {
                escapes * exchange_value(role) * ESCAPE_BONUS
                    + i32::from((checks[role as usize] & !feared).contains(mv.to())) * CHECK_BONUS
            };
            *rating = memory.history.of_quiet(position, *mv, &context) + promise;
        }
    }
}
