//! One thread's use of a net, through either back end.

use std::sync::Arc;

use flenn_rules::{Family, General, Move, Orthodox, Position, Rules};

use crate::backend::{Backend, BackendError, Device};
use crate::endings::KnownEnding;
use crate::forest::{LOGIT_UNIT, softmax};
use crate::incremental::Accumulators;
#[cfg(target_arch = "x86_64")]
use crate::lanes::Avx2;
use crate::lanes::{Lanes, Portable};
use crate::motifs;
use crate::net::Net;
use crate::risks::Risks;

#[derive(Clone)]
pub(crate) enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable,
    #[cfg(feature = "torch")]
    Torch(crate::torch::Player),
}

impl Kernel {
    fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }
}

/// Calls a method of [`Accumulators`] with the portable kernel. All variants share one copy, to keep the build small.
macro_rules! portably {
    ($family:ident, $accumulators:ident.$method:ident($($argument:expr),*)) => {
        Portable.run(|| match $family::ORTHODOX {
            true => $accumulators.$method::<Orthodox, _>(Portable, $($argument),*),
            false => $accumulators.$method::<General, _>(Portable, $($argument),*),
        })
    };
}

/// Scores positions and rates moves. Each thread needs a clone of its own.
pub struct Evaluator {
    net: Arc<Net>,
    kernel: Kernel,
    accumulators: Box<Accumulators>,
    /// With the shipped nets, the rules that `net` was chosen for. `None` if the net is fixed.
    follows: Option<&'static Rules>,
}

impl Default for Evaluator {
    /// Uses the simd back end, and for each position the shipped net that suits its rules.
    fn default() -> Self {
        Self { follows: Some(Rules::chess()), ..Self::new(Net::builtin()) }
    }
}

impl Clone for Evaluator {
    fn clone(&self) -> Self {
        Self { follows: self.follows, ..Self::with_kernel(Arc::clone(&self.net), self.kernel.clone()) }
    }
}

impl Evaluator {
    /// Whether this build has the torch back end.
    pub const HAS_TORCH: bool = cfg!(feature = "torch");

    /// Uses the simd back end, with the widest instructions that the processor has.
    pub fn new(net: Arc<Net>) -> Self {
        Self::with_kernel(net, Kernel::fastest())
    }

    /// Uses the given back end.
    pub fn on(net: Arc<Net>, backend: Backend, device: Device) -> Result<Self, BackendError> {
        match backend {
            Backend::Simd if device == Device::Cuda => Err(BackendError::SimdOnCuda),
            Backend::Simd => Ok(Self::new(net)),
            #[cfg(feature = "torch")]
            Backend::Torch => {
                let kernel = Kernel::Torch(crate::torch::Player::new(&net, device)?);
                Ok(Self::with_kernel(net, kernel))
            }
            #[cfg(not(feature = "torch"))]
            Backend::Torch => Err(BackendError::NoTorch),
        }
    }

    /// [`Evaluator::on`] with `net`, or without one the shipped nets, as in [`Evaluator::default`].
    pub fn with(net: Option<Arc<Net>>, backend: Backend, device: Device) -> Result<Self, BackendError> {
        let follows = net.is_none().then(Rules::chess);
        Ok(Self { follows, ..Self::on(net.unwrap_or_else(Net::builtin), backend, device)? })
    }

    pub(crate) fn with_kernel(net: Arc<Net>, kernel: Kernel) -> Self {
        Self { accumulators: Box::new(Accumulators::new(&net)), net, kernel, follows: None }
    }

    #[inline(always)]
    fn follow(&mut self, rules: &'static Rules) {
        if self.follows.is_some_and(|followed| !std::ptr::eq(followed, rules)) {
            self.change_net(rules);
        }
    }

    #[cold]
    fn change_net(&mut self, rules: &'static Rules) {
        let net = Net::builtin_for(rules);
        self.follows = Some(rules);
        if !Arc::ptr_eq(&net, &self.net) {
            #[cfg(feature = "torch")]
            if let Kernel::Torch(player) = &mut self.kernel {
                player.change_net(&net);
            }
            (*self.accumulators, self.net) = (Accumulators::new(&net), net);
        }
    }

    /// Centipawns for the side to move, without any search.
    pub fn score(&mut self, position: &Position) -> i32 {
        self.score_at::<General>(position, 0)
    }

    /// [`Evaluator::score`] inside a search. `ply` only says which earlier work is likely to be of use.
    #[inline]
    pub fn score_at<F: Family>(&mut self, position: &Position, ply: usize) -> i32 {
        self.score_and_danger_at::<F>(position, ply).0
    }

    /// [`Evaluator::score_at`], and at almost no cost the danger: [`Risks::peril`] less half of [`Risks::chances`].
    #[inline]
    pub fn score_and_danger_at<F: Family>(&mut self, position: &Position, ply: usize) -> (i32, i32) {
        self.follow(position.rules());
        let (net, accumulators) = (&*self.net, &mut *self.accumulators);
        let (score, danger) = match self.kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || accumulators.score_and_danger::<F, _>(avx2, net, position, ply),
            ),
            Kernel::Portable => portably!(F, accumulators.score_and_danger(net, position, ply)),
            #[cfg(feature = "torch")]
            Kernel::Torch(ref player) => {
                (player.score(position), portably!(F, accumulators.score_and_danger(net, position, ply)).1)
            }
        };
        (KnownEnding::of::<F>(position, score).map_or(score, |ending| ending.cp), danger)
    }

    /// Computes ahead the input features of a position that is likely to be scored next. It reads no weights.
    #[doc(hidden)]
    #[inline]
    pub fn prepare<F: Family>(&mut self, position: &Position) {
        #[cfg(target_arch = "x86_64")]
        if let Kernel::Avx2(avx2) = self.kernel {
            self.accumulators.observe::<F, _>(avx2, &self.net, position);
        }
    }

    /// Writes beside each move its logit, in units of [`LOGIT_UNIT`]. Only their differences have a meaning.
    pub fn rate_at<F: Family>(&mut self, position: &Position, ply: usize, moves: &mut [(Move, i32)]) {
        self.follow(position.rules());
        let (net, accumulators) = (&*self.net, &mut *self.accumulators);
        match self.kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || accumulators.rate::<F, _>(avx2, net, position, ply, moves),
            ),
            Kernel::Portable => portably!(F, accumulators.rate(net, position, ply, moves)),
            #[cfg(feature = "torch")]
            Kernel::Torch(ref player) => player.rate(position, moves),
        }
    }

    /// The risks and named truths that steer a search. It is cheapest just after the score of the same position.
    #[inline]
    pub fn risks_at<F: Family>(&mut self, position: &Position, ply: usize) -> Risks {
        self.follow(position.rules());
        let (net, accumulators) = (&*self.net, &mut *self.accumulators);
        match self.kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || accumulators.risks::<F, _>(avx2, net, position, ply),
            ),
            _ => portably!(F, accumulators.risks(net, position, ply)),
        }
    }

    /// Every legal move with its probability, from the policy alone. It grows no tree, so it is a hundred times as fast
    /// as [`Evaluator::possibilities`].
    pub fn policy(&mut self, position: &Position) -> Vec<(Move, f64)> {
        self.policy_at(position, 0)
    }

    pub(crate) fn policy_at(&mut self, position: &Position, ply: usize) -> Vec<(Move, f64)> {
        let mut moves: Vec<(Move, i32)> = position.legal_moves().iter().map(|&mv| (mv, 0)).collect();
        self.rate_at::<General>(position, ply, &mut moves);
        moves.sort_by_key(|&(_, logit)| std::cmp::Reverse(logit));
        let logits: Vec<f32> = moves.iter().map(|&(_, logit)| logit as f32 / LOGIT_UNIT as f32).collect();
        moves.iter().map(|&(mv, _)| mv).zip(softmax(&logits)).collect()
    }

    /// The net that it computes, or last computed.
    pub fn net(&self) -> &Net {
        &self.net
    }

    /// The truth of every pattern and then of every gate, in an order that is the same in every position.
    pub fn truths(&mut self, position: &Position) -> Vec<f32> {
        motifs::with_gates(&self.patterns(position))
    }

    /// The truths of the patterns: the mover's, then the opponent's.
    pub fn patterns(&mut self, position: &Position) -> Vec<f64> {
        self.follow(position.rules());
        match self.kernel {
            #[cfg(feature = "torch")]
            Kernel::Torch(ref player) => player.patterns(position),
            _ => motifs::truths(&self.accumulators.update_to::<General, _>(Portable, &self.net, position, 0).1),
        }
    }
}
