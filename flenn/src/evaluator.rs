//! One thread's use of a net, through either back end.

use std::sync::Arc;

use flenn_rules::{Color, Family, Move, Position, Rules};

use crate::backend::{Backend, BackendError, Device};
use crate::desirability::{self, stage};
use crate::endings::KnownEnding;
use crate::forest::policy::{self, MoveFeatures, Plans};
use crate::forest::{LOGIT_UNIT, softmax};
use crate::incremental::{Accumulators, weigh};
use crate::lanes::{InstructionSet, Lanes, with_lanes};
use crate::net::{Net, Part};
use crate::patterns::{GATE_UNIT, Gates};
use crate::risks::Risks;

/// Scores positions and rates moves. Each thread needs a clone of its own.
pub struct Evaluator {
    net: Arc<Net>,
    instructions: InstructionSet,
    /// If there is one, it gives the scores and the policy.
    #[cfg(feature = "torch")]
    player: Option<crate::torch::Player>,
    accumulators: Box<Accumulators>,
    /// With the shipped nets, the rules that `net` was chosen for. `None` if the net is fixed.
    follows: Option<&'static Rules>,
    /// A net of format 2 or 3 that was chosen. It knows no fairy game, so those get the shipped nets.
    older: Option<Arc<Net>>,
}

impl Default for Evaluator {
    /// Uses the simd back end, and for each position the shipped net that suits its rules.
    fn default() -> Self {
        Self { follows: Some(Rules::chess()), ..Self::new(Net::builtin()) }
    }
}

impl Clone for Evaluator {
    fn clone(&self) -> Self {
        Self {
            follows: self.follows,
            older: self.older.clone(),
            #[cfg(feature = "torch")]
            player: self.player.clone(),
            ..Self::with_instructions(Arc::clone(&self.net), self.instructions)
        }
    }
}

impl Evaluator {
    /// Whether this build has the torch back end.
    pub const HAS_TORCH: bool = cfg!(feature = "torch");

    /// Uses the simd back end, with the widest instructions that the processor has.
    pub fn new(net: Arc<Net>) -> Self {
        Self::with_instructions(net, InstructionSet::available()[0])
    }

    /// Uses the given back end.
    pub fn on(net: Arc<Net>, backend: Backend, device: Device) -> Result<Self, BackendError> {
        match backend {
            Backend::Simd if device == Device::Cuda => Err(BackendError::SimdOnCuda),
            Backend::Simd => Ok(Self::new(net)),
            #[cfg(feature = "torch")]
            Backend::Torch => Ok(Self { player: Some(crate::torch::Player::new(&net, device)?), ..Self::new(net) }),
            #[cfg(not(feature = "torch"))]
            Backend::Torch => Err(BackendError::NoTorch),
        }
    }

    /// [`Evaluator::on`] with `net`, or without one the shipped nets, as in [`Evaluator::default`].
    pub fn with(net: Option<Arc<Net>>, backend: Backend, device: Device) -> Result<Self, BackendError> {
        let follows = net.as_ref().is_none_or(|net| net.is_older()).then(Rules::chess);
        Ok(Self { follows, ..Self::on(net.unwrap_or_else(Net::builtin), backend, device)? })
    }

    pub(crate) fn with_instructions(net: Arc<Net>, instructions: InstructionSet) -> Self {
        Self {
            accumulators: Box::new(Accumulators::new(&net)),
            older: net.is_older().then(|| Arc::clone(&net)),
            follows: net.is_older().then(Rules::chess),
            net,
            instructions,
            #[cfg(feature = "torch")]
            player: None,
        }
    }

    #[inline(always)]
    fn follow(&mut self, rules: &'static Rules) {
        if self.follows.is_some_and(|followed| !std::ptr::eq(followed, rules)) {
            self.change_net(rules);
        }
    }

    #[cold]
    fn change_net(&mut self, rules: &'static Rules) {
        let net = self.older.clone().filter(|_| !rules.is_fairy()).unwrap_or_else(|| Net::builtin_for(rules));
        self.follows = Some(rules);
        if !Arc::ptr_eq(&net, &self.net) {
            #[cfg(feature = "torch")]
            if let Some(player) = &mut self.player {
                player.change_net(&net);
            }
            (*self.accumulators, self.net) = (Accumulators::new(&net), net);
        }
    }

    /// Centipawns for the side to move, without any search.
    pub fn score(&mut self, position: &Position) -> i32 {
        self.score_at(position, 0)
    }

    /// [`Evaluator::score`] inside a search. `ply` only says which earlier work is likely to be of use.
    #[inline]
    pub fn score_at<F: Family>(&mut self, position: &Position<F>, ply: usize) -> i32 {
        self.score_and_danger_at(position, ply).0
    }

    /// [`Evaluator::score_at`], and at almost no cost the danger: [`Risks::peril`] less half of [`Risks::chances`].
    #[inline]
    pub fn score_and_danger_at<F: Family>(&mut self, position: &Position<F>, ply: usize) -> (i32, i32) {
        let (score, danger) = self.net_score_and_danger(position, ply);
        (KnownEnding::of(position, score).map_or(score, |ending| ending.cp), danger)
    }

    /// [`Evaluator::score`] without what is known of endings.
    pub fn net_score(&mut self, position: &Position) -> i32 {
        self.net_score_and_danger(position, 0).0
    }

    #[inline(always)]
    fn net_score_and_danger<F: Family>(&mut self, position: &Position<F>, ply: usize) -> (i32, i32) {
        self.follow(position.rules());
        if let Some(older) = &self.net.older {
            return older.score_and_danger(&position.cast());
        }
        let is_stale = self.observe(position, ply);
        let ([gates, danger], standing) = self.weigh(ply, is_stale, stage(position), position.turn());
        let score = desirability::score(&self.net, position, gates, standing);
        #[cfg(feature = "torch")]
        let score = self.player.as_ref().map_or(score, |player| player.score(&position.cast()));
        (score, danger / i32::from(GATE_UNIT) + self.net.danger.1)
    }

    /// Finds ahead the facts of a position that is likely to be scored next. It reads no weights.
    #[doc(hidden)]
    #[inline]
    pub fn prepare<F: Family>(&mut self, position: &Position<F>, ply: usize) {
        if !self.net.is_older() {
            self.observe(position, ply);
        }
    }

    /// Finds the facts of `position` unless they are known, and returns whether they have yet to be summed.
    #[inline(always)]
    fn observe<F: Family>(&mut self, position: &Position<F>, ply: usize) -> bool {
        let is_stale = !self.accumulators.holds(position, ply);
        if is_stale && !self.accumulators.has_observed(position) {
            self.find_facts(position, ply);
        }
        is_stale
    }

    #[inline(never)]
    fn find_facts<F: Family>(&mut self, position: &Position<F>, ply: usize) {
        let accumulators = &mut *self.accumulators;
        #[cfg(target_arch = "x86_64")]
        match self.instructions.avx2() {
            Some(avx2) => avx2.run(
                #[inline(always)]
                || accumulators.observe(position, ply),
            ),
            // All variants share one copy for older processors, to keep the build small.
            None => observe_portably(accumulators, &position.cast(), ply),
        }
        #[cfg(not(target_arch = "x86_64"))]
        accumulators.observe(position, ply);
    }

    /// The gates' weighted sums for the score and the danger, and White's standing.
    #[inline(never)]
    fn weigh(&mut self, ply: usize, is_stale: bool, stage: usize, mover: Color) -> ([i32; 2], i32) {
        let (net, accumulators) = (&*self.net, &mut *self.accumulators);
        with_lanes!(self.instructions, |lanes| {
            let accumulator = accumulators.at(lanes, net, ply, is_stale);
            let tables = [&net.rows(Part::Worth)[stage], &net.danger.0];
            (accumulator.weigh(lanes, &net.wiring, mover, tables), accumulator.standing)
        })
    }

    #[inline(never)]
    fn gates(&mut self, ply: usize, is_stale: bool, mover: Color) -> Gates {
        if is_stale {
            self.weigh(ply, true, 0, mover);
        }
        let (net, accumulators) = (&*self.net, &mut *self.accumulators);
        with_lanes!(self.instructions, |lanes| accumulators.at(lanes, net, ply, false).gates(lanes, &net.wiring, mover))
    }

    #[inline(always)]
    fn gates_at<F: Family>(&mut self, position: &Position<F>, ply: usize) -> Gates {
        let is_stale = self.observe(position, ply);
        self.gates(ply, is_stale, position.turn())
    }

    #[inline(never)]
    fn demand(&self, gates: &Gates) -> Plans {
        with_lanes!(self.instructions, |lanes| policy::demand(lanes, &self.net, gates))
    }

    /// Writes beside each move its logit, in units of [`LOGIT_UNIT`]. Only their differences have a meaning.
    pub fn rate_at<F: Family>(&mut self, position: &Position<F>, ply: usize, moves: &mut [(Move, i32)]) {
        self.follow(position.rules());
        #[cfg(feature = "torch")]
        if let Some(player) = self.player.as_ref().filter(|_| !self.net.is_older()) {
            return player.rate(&position.cast(), moves);
        }
        let demand = match &self.net.older {
            Some(older) => older.demand(&position.cast()),
            None => {
                let gates = self.gates_at(position, ply);
                self.demand(&gates)
            }
        };
        let (features, services) = (MoveFeatures::new(position), self.net.rows(Part::Service));
        for (mv, logit) in moves {
            *logit = policy::logit(services, &demand, features.traits(*mv));
        }
    }

    /// How likely the score is to be wrong. It is cheapest just after the score of the same position.
    #[inline]
    pub fn risks_at<F: Family>(&mut self, position: &Position<F>, ply: usize) -> Risks {
        self.follow(position.rules());
        if let Some(older) = &self.net.older {
            return older.risks(&position.cast());
        }
        let gates = self.gates_at(position, ply);
        self.risks(&gates)
    }

    #[inline(never)]
    fn risks(&self, gates: &Gates) -> Risks {
        let (weights, biases) = (self.net.rows(Part::Risk), self.net.values(Part::RiskBias));
        let sums = with_lanes!(self.instructions, |lanes| [
            weigh(lanes, gates, &weights[0]),
            weigh(lanes, gates, &weights[1])
        ]);
        Risks { peril: sums[0] + i32::from(biases[0]), chances: sums[1] + i32::from(biases[1]) }
    }

    /// Every legal move with its probability, from the policy alone. It grows no tree, so it is a hundred times as fast
    /// as [`Evaluator::possibilities`].
    pub fn policy(&mut self, position: &Position) -> Vec<(Move, f64)> {
        self.policy_at(position, 0)
    }

    pub(crate) fn policy_at(&mut self, position: &Position, ply: usize) -> Vec<(Move, f64)> {
        let mut moves: Vec<(Move, i32)> = position.legal_moves().iter().map(|&mv| (mv, 0)).collect();
        self.rate_at(position, ply, &mut moves);
        moves.sort_by_key(|&(_, logit)| std::cmp::Reverse(logit));
        let logits: Vec<f32> = moves.iter().map(|&(_, logit)| logit as f32 / LOGIT_UNIT as f32).collect();
        moves.iter().map(|&(mv, _)| mv).zip(softmax(&logits)).collect()
    }

    /// The net that it computes, or last computed.
    pub fn net(&self) -> &Net {
        &self.net
    }

    /// The net that it computes under these rules.
    pub fn net_for(&mut self, rules: &'static Rules) -> &Net {
        self.follow(rules);
        &self.net
    }

    /// The product of every gate, in the order of its weights. An older net gives its patterns instead.
    pub fn products(&mut self, position: &Position) -> Vec<f32> {
        self.follow(position.rules());
        let scaled = |values: &[i16]| values.iter().map(|&value| f32::from(value) / f32::from(GATE_UNIT)).collect();
        match &self.net.older {
            Some(older) => scaled(&older.patterns(position)),
            None => scaled(bytemuck::cast_slice(&self.gates_at(position, 0))),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn observe_portably(accumulators: &mut Accumulators, position: &Position, ply: usize) {
    match position.is_orthodox() {
        true => accumulators.observe::<flenn_rules::Orthodox>(&position.cast(), ply),
        false => accumulators.observe(position, ply),
    }
}
