//! Layers 3 and 5 of one position in floating point, so that facts can be taken away and gates followed.

use std::array::from_fn;
use std::collections::HashMap;

use flenn::Net;
use flenn::layers::{
    CHESS_PAIRS, Fact, GROUPS, Gates, Holding, Kind, LANES, PAIRS, Part, Topic, WIDTH, floor, material_sign, stage,
};
use flenn_rules::{Color, Position, Role};

/// A block of patterns, by view and lane. The mover's view is first.
pub type Block = [[f32; LANES]; 2];
/// What a fact adds to the patterns of its group.
pub type Row = [Block; WIDTH];
/// Every pattern's sum, by `group * WIDTH + block`.
pub type Sums = [Block; GROUPS * WIDTH];

fn add(sums: &mut [Block], row: &Row, scale: f32) {
    let sums = sums.as_flattened_mut().as_flattened_mut();
    sums.iter_mut().zip(row.as_flattened().as_flattened()).for_each(|(sum, weight)| *sum += weight * scale);
}

fn swapped(row: &Row) -> Row {
    row.map(|[own, other]| [other, own])
}

/// As the fact's own side sees it first.
fn row_of(net: &Net, fact: Fact) -> Row {
    net.evidence()[fact.number()]
        .map(|block| block.0.map(|view| view.map(|weight| f32::from(weight) / Part::Evidence.unit())))
}

fn biases(net: &Net) -> Sums {
    let biases = net.values(Part::PatternBias);
    from_fn(|input| [from_fn(|lane| f32::from(biases[input * LANES + lane]) / Part::PatternBias.unit()); 2])
}

/// The facts that take each other's place: those of one kind about one role, or one model piece.
pub type Family = (Kind, Option<Role>, Option<usize>);

pub fn family(fact: Fact) -> Family {
    (fact.kind, fact.role(), fact.model())
}

/// One for the mover, and minus one for the other side.
pub fn sign(position: &Position, color: Color) -> f64 {
    if color == position.turn() { 1.0 } else { -1.0 }
}

/// The centipawns that a fact of a variant is worth to its side by itself.
fn standing_of(net: &Net, fact: Fact) -> f32 {
    let is_counted = !Topic::OF_CHESS.contains(&fact.kind.topic());
    if is_counted { f32::from(net.values(Part::Standing)[fact.number()]) / Part::Standing.unit() } else { 0.0 }
}

/// What a net is used to, by how often each fact held in its training.
pub struct Usual {
    /// The mean row and standing of each family that [`Kind::is_everywhere`].
    means: HashMap<Family, (Row, f32)>,
    /// The patterns' mean sums.
    pub sums: Sums,
}

impl Usual {
    pub fn of(net: &Net) -> Self {
        let (mut totals, mut sums) = (HashMap::<_, (Row, f32, f32)>::new(), biases(net));
        for (fact, frequency) in
            Fact::all().zip(net.weights(Part::Frequency).into_iter().skip(1)).filter(|at| at.1 > 0.0)
        {
            let (row, standing, count) = totals.entry(family(fact)).or_default();
            add(row, &row_of(net, fact), frequency);
            *standing += standing_of(net, fact) * frequency;
            *count += frequency;
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by_key(|&(family, _)| family);
        let mut means = HashMap::new();
        for (family @ (kind, ..), (total, standing, count)) in totals {
            let group = &mut sums[net.wiring().seen_by(kind.topic().group()) * WIDTH..];
            add(group, &total, 1.0);
            add(group, &swapped(&total), 1.0);
            if kind.is_everywhere() {
                add(&mut means.entry(family).or_insert((Row::default(), standing / count)).0, &total, count.recip());
            }
        }
        Self { means, sums }
    }
}

/// A fact that holds, with its weights.
pub struct Input {
    pub holding: Holding,
    /// The first block of the patterns that see it.
    pub first: usize,
    /// What any fact of its family adds on average,
    pub usual: Row,
    /// and what this one adds beyond that. To take the fact away is to leave the usual row.
    pub own: Row,
    /// The same two for what it is worth to the mover by itself.
    pub usual_standing: f64,
    pub own_standing: f64,
}

impl Input {
    /// What taking it away takes from one pattern.
    pub fn weight(&self, input: usize, view: usize, lane: usize) -> f32 {
        input.checked_sub(self.first).and_then(|block| self.own.get(block)).map_or(0.0, |block| block[view][lane])
    }
}

pub struct Circuit<'a> {
    pub net: &'a Net,
    pub inputs: Vec<Input>,
    pub sums: Sums,
    /// Centipawns for the mover, for each block of gates in use.
    pub worth: Vec<Block>,
}

/// A pattern as a gate multiplies it.
pub fn clamped(sum: f32, lane: usize) -> f32 {
    sum.clamp(floor(lane), floor(lane) + 1.0)
}

impl<'a> Circuit<'a> {
    pub fn of(net: &'a Net, usual: &Usual, position: &Position) -> Self {
        let mut sums = biases(net);
        let input = |holding: Holding| {
            let for_mover = |row: &Row| if holding.color == position.turn() { *row } else { swapped(row) };
            let first = net.wiring().seen_by(holding.fact.kind.topic().group()) * WIDTH;
            let mut own = for_mover(&row_of(net, holding.fact));
            let (usual, standing) = usual.means.get(&family(holding.fact)).copied().unwrap_or_default();
            let (usual, sign) = (for_mover(&usual), sign(position, holding.color));
            let usual_standing = f64::from(standing) * sign;
            let own_standing = f64::from(standing_of(net, holding.fact)) * sign - usual_standing;
            add(&mut sums[first..], &own, 1.0);
            add(&mut own, &usual, -1.0);
            Input { holding, first, usual, own, usual_standing, own_standing }
        };
        let inputs = Holding::all_in(position).into_iter().map(input).collect();
        let unit = material_sign(position) as f32 / Part::Worth.unit();
        let worth = &net.rows::<Gates>(Part::Worth)[stage(position)]
            [..if position.is_orthodox() { CHESS_PAIRS } else { PAIRS }];
        let worth = worth.iter().map(|block| block.0.map(|view| view.map(|weight| f32::from(weight) * unit))).collect();
        Self { net, inputs, sums, worth }
    }

    /// The blocks of gates in use: the numbers of their two inputs, and their worth.
    pub fn gates(&self) -> impl Iterator<Item = ([usize; 2], &Block)> {
        self.net.wiring().inputs.into_iter().zip(&self.worth)
    }

    /// The centipawns that the gates would lose for the mover without some facts. Only the gates that read a pattern of
    /// each group in `through` are counted, and a group is given by its first block.
    pub fn loss_without(&self, facts: &[&Input], through: [usize; 2]) -> f32 {
        let reads =
            |inputs: [usize; 2], first: usize| inputs.iter().any(|input| (first..first + WIDTH).contains(input));
        let mut loss = 0.0;
        for (inputs, worth) in self.gates().filter(|(inputs, _)| through.iter().all(|&first| reads(*inputs, first))) {
            let [with, mut without] = [inputs.map(|input| self.sums[input]); 2];
            for (fact, at) in facts.iter().flat_map(|fact| [(fact, 0), (fact, 1)]) {
                if let Some(block) = inputs[at].checked_sub(fact.first).and_then(|block| fact.own.get(block)) {
                    without[at] = from_fn(|view| from_fn(|lane| without[at][view][lane] - block[view][lane]));
                }
            }
            for (view, lane) in (0..2).flat_map(|view| (0..LANES).map(move |lane| (view, lane))) {
                let product = |[p, q]: &[Block; 2]| clamped(p[view][lane], lane) * clamped(q[view][lane], lane);
                loss += worth[view][lane] * (product(&with) - product(&without));
            }
        }
        loss
    }

    /// The score's mean slope in each pattern's sum, on the straight line from `start` to this position. A row's exact
    /// share in the difference is its change times these slopes (its Aumann-Shapley value).
    pub fn slopes_from(&self, start: &Sums) -> Sums {
        let mut slopes = [Block::default(); GROUPS * WIDTH];
        for ([p, q], worth) in self.gates() {
            for (view, lane) in (0..2).flat_map(|view| (0..LANES).map(move |lane| (view, lane))) {
                let path =
                    |input: usize| [start, &self.sums].map(|sums| f64::from(sums[input][view][lane] - floor(lane)));
                for (input, partner) in [(p, q), (q, p)] {
                    slopes[input][view][lane] +=
                        worth[view][lane] * slope_of_product(path(input), path(partner), floor(lane));
                }
            }
        }
        slopes
    }
}

/// Two sums go from their first values to their second, and are clamped between zero and one. This is the integral of
/// the partner plus `floor`, over the part of the way on which the first is not clamped.
fn slope_of_product([start, end]: [f64; 2], [partner_start, partner_end]: [f64; 2], floor: f32) -> f32 {
    const NEGLIGIBLE: f64 = 1e-7;
    let [a, b] = match (end - start).abs() < NEGLIGIBLE {
        true => [0.0, (start > 0.0 && start < 1.0).into()],
        false => [0.0, 1.0].map(|bound| ((bound - start) / (end - start)).clamp(0.0, 1.0)),
    };
    let [from, to] = [a, b].map(|time| partner_start + (partner_end - partner_start) * time);
    let integral = |sum: f64| sum.clamp(0.0, 1.0).powi(2) / 2.0 + (sum - 1.0).max(0.0);
    let mean = if (to - from).abs() < NEGLIGIBLE {
        from.clamp(0.0, 1.0)
    } else {
        (integral(to) - integral(from)) / (to - from)
    };
    ((b - a).abs() * (mean + f64::from(floor))) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_slopes_account_for_the_whole_change_in_a_product() {
        let mut rng = fastrand::Rng::with_seed(1);
        for floor in [0.0, -0.5].repeat(500) {
            let [p, q] = [(); 2].map(|()| [(); 2].map(|()| f64::from(rng.i8(-5..15)) / 10.0 + 0.01));
            let product =
                |at: usize| (p[at].clamp(0.0, 1.0) + f64::from(floor)) * (q[at].clamp(0.0, 1.0) + f64::from(floor));
            let share = |own: [f64; 2], partner| f64::from(slope_of_product(own, partner, floor)) * (own[1] - own[0]);
            assert!((share(p, q) + share(q, p) - product(1) + product(0)).abs() < 1e-6, "{p:?} {q:?}");
        }
    }
}
