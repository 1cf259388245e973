//! Nets of formats 2 and 3, whose patterns see all inputs at once. They score as they always did, from scratch each time.
//!
//! The numbering here is that of their files, so nothing in this module may change.

mod inputs;

use flenn_rules::{Color, Position};

use crate::Risks;
use crate::desirability::{MAX_SCORE, material_difference, material_sign, stage};
use crate::forest::policy::{PLANS, Plans};
use crate::lanes::with_wide_vectors;
use crate::net::{Net, Part};
use crate::patterns::Wiring;
use inputs::Inputs;

const WIDTH: usize = 128;
const PATTERNS: usize = 2 * WIDTH;
const TRUE: i16 = 1024;

/// In the order of the checksum.
const TENSORS: [(&str, &[usize]); 16] = [
    ("squares.importance", &[64, 64]),
    ("patterns.evidence", &[7104, WIDTH]),
    ("patterns.bias", &[WIDTH]),
    ("forest.demand", &[PLANS, PATTERNS]),
    ("forest.bias", &[PLANS]),
    ("forest.service", &[6144, PLANS]),
    ("desirability.worth", &[8, 6 * PATTERNS]),
    ("desirability.bias", &[8]),
    ("desirability.standing", &[64]),
    ("desirability.material", &[8, 6]),
    ("desirability.risk", &[2, PATTERNS]),
    ("desirability.risk_bias", &[2]),
    ("forest.foresight", &[6192]),
    ("desirability.difficulty", &[6192]),
    ("desirability.skill", &[3]),
    ("patterns.concepts", &[WIDTH, 2]),
];
const IMPORTANCE: usize = 0;
const EVIDENCE: usize = 1;
const EVIDENCE_BIAS: usize = 2;
const DEMAND: usize = 3;
const WORTH: usize = 6;
const STAGE_BIAS: usize = 7;
const STANDING: usize = 8;
const MATERIAL: usize = 9;
const RISK: usize = 10;

type Patterns = [i16; PATTERNS];

/// The tensors of such a net.
#[derive(Clone)]
pub struct OlderNet([Vec<i16>; TENSORS.len()]);

impl OlderNet {
    pub(crate) const VERSION: &str = "3";

    /// Takes each tensor from `take`, by its name and shape. Version 2 lacks the rows of the variants' inputs.
    pub fn read<E>(version: &str, mut take: impl FnMut(&str, &[usize]) -> Result<Vec<i16>, E>) -> Result<Self, E> {
        let mut tensors: [Vec<i16>; TENSORS.len()] = Default::default();
        for (at, (name, shape)) in TENSORS.into_iter().enumerate() {
            tensors[at] = take(name, if version == "2" && at == EVIDENCE { &[7040, WIDTH] } else { shape })?;
            tensors[at].resize(shape.iter().product(), 0);
        }
        Ok(Self(tensors))
    }

    /// The name, shape and values of each tensor.
    pub fn tensors(&self) -> impl Iterator<Item = (&'static str, &'static [usize], &[i16])> {
        TENSORS.into_iter().zip(&self.0).map(|((name, shape), values)| (name, shape, &values[..]))
    }

    /// The parts that rate a move by its traits and cues are the same in every format.
    pub fn into_net(self, recipe: String) -> Net {
        let mut net = Net::assemble(recipe, Wiring::default(), |part, values| {
            let is_shared = matches!(part, Part::Service | Part::Foresight | Part::Difficulty | Part::Skill);
            if let Some((.., stored)) = self.tensors().find(|(name, ..)| is_shared && *name == part.name()) {
                values.copy_from_slice(stored);
            }
        });
        net.older = Some(self);
        net
    }

    /// Centipawns for the mover, and the danger.
    pub(crate) fn score_and_danger(&self, position: &Position) -> (i32, i32) {
        with_wide_vectors(
            #[inline(always)]
            || {
                let (inputs, patterns) = self.look(position);
                let (risks, biases) = (&self.0[RISK], &self.0[RISK + 1]);
                let danger: Patterns = std::array::from_fn(|at| risks[at].saturating_sub(risks[PATTERNS + at] / 2));
                let danger =
                    dot(&danger, &patterns) / i32::from(TRUE) + i32::from(biases[0]) - i32::from(biases[1]) / 2;
                (self.score(position, &inputs, &patterns), danger)
            },
        )
    }

    /// The mover's patterns, and then the opponent's.
    pub(crate) fn patterns(&self, position: &Position) -> Patterns {
        with_wide_vectors(
            #[inline(always)]
            || self.look(position).1,
        )
    }

    pub(crate) fn risks(&self, position: &Position) -> Risks {
        let [peril, chances] = self.heads(RISK, position);
        Risks { peril, chances }
    }

    pub(crate) fn demand(&self, position: &Position) -> Plans {
        self.heads(DEMAND, position).map(|demand| demand.clamp(0, TRUE.into()) as i16)
    }

    /// Weighted sums of the patterns. The tensor after `weights` holds their biases.
    fn heads<const N: usize>(&self, weights: usize, position: &Position) -> [i32; N] {
        let patterns = self.patterns(position);
        let sum = |at: usize| dot(&self.0[weights][at * PATTERNS..][..PATTERNS], &patterns) / i32::from(TRUE);
        std::array::from_fn(|at| sum(at) + i32::from(self.0[weights + 1][at]))
    }

    #[inline(always)]
    fn look(&self, position: &Position) -> (Inputs, Patterns) {
        let (inputs, mover, mut patterns) = (Inputs::of(position), position.turn(), [0; PATTERNS]);
        let evidence = self.0[EVIDENCE].as_chunks::<WIDTH>().0;
        for (viewer, truths) in [mover, !mover].into_iter().zip(patterns.as_chunks_mut::<WIDTH>().0) {
            let mut sums = self.0[EVIDENCE_BIAS].as_chunks::<WIDTH>().0[0];
            for rows in &inputs.rows {
                for (sum, weight) in sums.iter_mut().zip(&evidence[usize::from(rows[viewer as usize])]) {
                    *sum = sum.wrapping_add(*weight);
                }
            }
            for (truth, sum) in truths.iter_mut().zip(sums) {
                *truth = ((i32::from(sum.clamp(0, TRUE)).pow(2) + 512) >> 10) as i16;
            }
        }
        (inputs, patterns)
    }

    /// The weights of the board are 32 to a centipawn, and those of material and standing 8.
    #[inline(always)]
    fn score(&self, position: &Position, inputs: &Inputs, patterns: &Patterns) -> i32 {
        let (stage, mover) = (stage(position), position.turn());
        let worth = &self.0[WORTH].as_chunks::<PATTERNS>().0[6 * stage..][..6];
        let ring = [*patterns; 2];
        let (mut nodes, ring) = (dot(&worth[0], patterns), ring.as_flattened());
        macro_rules! gates {
            ($kind:literal, $offset:literal, |$p:ident, $q:ident| $truth:expr) => {
                let mut truths = [0; PATTERNS];
                for (truth, (&$p, &$q)) in truths.iter_mut().zip(patterns.iter().zip(&ring[$offset..])) {
                    *truth = $truth;
                }
                nodes = nodes.wrapping_add(dot(&worth[$kind], &truths));
            };
        }
        gates!(1, 16, |p, q| p.min(q));
        gates!(2, 160, |p, q| p.max(q));
        gates!(3, 48, |p, q| TRUE.wrapping_sub(p).max(q));
        gates!(4, 144, |p, q| p.min(TRUE.wrapping_sub(q)));
        gates!(5, 176, |p, q| p.min(TRUE.wrapping_sub(q)).max(q.min(TRUE.wrapping_sub(p))));

        let importance = |viewer: Color, square: usize| {
            let (flip, bucket) = inputs.views[viewer as usize];
            self.0[IMPORTANCE][64 * bucket + (square ^ flip)]
        };
        let squares = inputs.white_control.iter().enumerate().map(|(square, &control)| {
            i32::from(control)
                * i32::from(importance(Color::Black, square).wrapping_add(importance(Color::White, square)))
        });
        let material = material_difference(position)
            .map(|lead| lead / crate::desirability::PIECE)
            .into_iter()
            .zip(&self.0[MATERIAL][6 * stage..]);
        let board = nodes / i32::from(TRUE)
            + i32::from(self.0[STAGE_BIAS][stage])
            + 4 * material.map(|(count, &worth)| count * i32::from(worth)).sum::<i32>()
            + squares.sum::<i32>() * mover.fold_wb(1, -1);
        let standing =
            (0..64).map(|at| i32::from(inputs.standing[at]) * i32::from(self.0[STANDING][at ^ mover as usize]));
        let sum = board * material_sign(position) + 4 * standing.sum::<i32>();
        (sum + 16).div_euclid(32).clamp(-MAX_SCORE, MAX_SCORE)
    }
}

impl Net {
    /// Its tensors, if it is of format 2 or 3.
    #[doc(hidden)]
    pub fn older(&self) -> Option<&OlderNet> {
        self.older.as_ref()
    }
}

#[inline(always)]
fn dot(weights: &[i16], truths: &Patterns) -> i32 {
    weights.iter().zip(truths).fold(0, |sum, (&weight, &truth)| sum.wrapping_add(i32::from(weight) * i32::from(truth)))
}
