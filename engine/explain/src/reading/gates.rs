//! Gates as logic. Each pattern is turned so that it is usually false; a product of two then reads as AND, AND NOT, OR
//! or XOR, and its words are the fact that leads each pattern.

use flenn::layers::{FIRST_XOR, LANES, Topic, WIDTH, floor};
use flenn_rules::{Bitboard, Position};

use super::circuit::{Circuit, Input, Usual, clamped};
use super::sentences::sentence;
use super::{Forcing, Term};

/// A fact is named only if taking it away lowers the gate by this much.
const LEAST_EFFECT: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
enum Logic {
    And,
    AndNot,
    Or,
    Xor,
}

/// One pattern in one view.
#[derive(Clone, Copy)]
struct Pattern {
    input: usize,
    view: usize,
    lane: usize,
    is_turned: bool,
    forced: Option<f32>,
}

impl Pattern {
    fn truth(&self, circuit: &Circuit, without: Option<&Input>) -> f32 {
        let sum = circuit.sums[self.input][self.view][self.lane] - without.map_or(0.0, |fact| self.weight(fact));
        let truth = clamped(sum, self.lane) - floor(self.lane);
        self.forced.unwrap_or(if self.is_turned { 1.0 - truth } else { truth })
    }

    fn weight(&self, fact: &Input) -> f32 {
        fact.weight(self.input, self.view, self.lane)
    }

    fn topic(&self) -> &'static str {
        Topic::OF_CHESS.get(self.input / WIDTH).map_or("variant", |topic| topic.name())
    }
}

struct Gate {
    logic: Logic,
    /// For AND NOT, the second is the one that must be false.
    patterns: [Pattern; 2],
}

impl Gate {
    /// With what its product is at rest, and what a truth of one adds to that.
    fn of(mut patterns: [Pattern; 2]) -> (Self, [f32; 2]) {
        let (logic, rest, rise) = match (patterns[0].lane >= FIRST_XOR, patterns.map(|pattern| pattern.is_turned)) {
            (true, [p, q]) if p == q => (Logic::Xor, 0.25, -0.5),
            (true, _) => (Logic::Xor, -0.25, 0.5),
            (false, [false, false]) => (Logic::And, 0.0, 1.0),
            (false, [true, true]) => (Logic::Or, 1.0, -1.0),
            (false, _) => (Logic::AndNot, 0.0, 1.0),
        };
        if logic == Logic::AndNot && patterns[0].is_turned {
            patterns.reverse();
        }
        (Self { logic, patterns }, [rest, rise])
    }

    fn truth(&self, circuit: &Circuit, without: Option<&Input>) -> f32 {
        let [p, q] = self.patterns.map(|pattern| pattern.truth(circuit, without));
        match self.logic {
            Logic::And => p * q,
            Logic::AndNot => p * (1.0 - q),
            Logic::Or => p + q - p * q,
            Logic::Xor => p + q - 2.0 * p * q,
        }
    }

    /// For each pattern, the number of the fact that does most to fire the gate through it.
    fn leading_facts(&self, circuit: &Circuit) -> [Option<usize>; 2] {
        let ([p, q], truth) = (self.patterns.map(|pattern| pattern.truth(circuit, None)), self.truth(circuit, None));
        let wants_true = match self.logic {
            Logic::And | Logic::Or => [true, true],
            Logic::AndNot => [true, false],
            Logic::Xor => [p > q, p <= q],
        };
        let mut leading = [None; 2];
        for (at, pattern) in self.patterns.iter().enumerate() {
            let push =
                |fact: &Input| pattern.weight(fact) * if wants_true[at] == pattern.is_turned { -1.0 } else { 1.0 };
            let others = circuit.inputs.iter().enumerate().filter(|&(number, _)| Some(number) != leading[0]);
            let strongest = others.map(|(number, fact)| (push(fact), number)).max_by(|a, b| a.0.total_cmp(&b.0));
            let matters = |&(push, number): &(f32, usize)| {
                push > 0.0 && truth - self.truth(circuit, Some(&circuit.inputs[number])) >= LEAST_EFFECT
            };
            leading[at] = strongest.filter(matters).map(|(_, number)| number);
        }
        if self.logic == Logic::Xor && p <= q {
            leading.reverse();
        }
        leading
    }

    /// Both facts hold. So where one keeps its pattern false, it is the fact that is negated, and NOT NOT is left out.
    fn words(&self, facts: [Option<&str>; 2], truth: f32) -> String {
        let joint = ["AND", "AND", "OR", "XOR NOT"][self.logic as usize];
        match facts {
            [Some(first), Some(second)] => format!("({first}) {joint} ({second})"),
            [Some(only), None] | [None, Some(only)] => only.to_owned(),
            [None, None] if truth == 0.0 => "the gate is at rest".to_owned(),
            [None, None] => "no single fact leads the gate".to_owned(),
        }
    }
}

/// A term for each gate, and the centipawns of all of them at rest.
pub(super) fn terms(circuit: &Circuit, usual: &Usual, position: &Position, forcing: &mut Forcing) -> (Vec<Term>, f64) {
    let sentences: Vec<_> =
        circuit.inputs.iter().map(|input| (sentence(position, &input.holding), input.holding.subject)).collect();
    let (mut terms, mut at_rest) = (Vec::new(), 0.0);
    for (pair, (inputs, worth)) in circuit.gates().enumerate() {
        for (view, lane) in (0..2).flat_map(|view| (0..LANES).map(move |lane| (view, lane))) {
            let (viewer, worth) = (["own", "enemy"][view], worth[view][lane]);
            let (gate, [rest, rise]) = Gate::of(inputs.map(|input| {
                let is_turned = usual.sums[input][0][lane] > floor(lane) + 0.5;
                let forced = forcing.take(|| format!("pattern.{viewer}.{}", input * LANES + lane));
                Pattern { input, view, lane, is_turned, forced: forced.map(|truth| truth as f32) }
            }));
            let node =
                format!("{}.{viewer}.{}", ["and", "and-not", "or", "xor"][gate.logic as usize], pair * LANES + lane);
            let (computed, leading) = (gate.truth(circuit, None), gate.leading_facts(circuit));
            let truth = forcing.take(|| node.clone()).unwrap_or(computed.clamp(0.0, 1.0).into());
            let named = leading.into_iter().flatten().map(|number| &sentences[number]);
            let squares: Bitboard =
                named.flat_map(|((_, squares), subject)| squares.into_iter().chain(*subject)).collect();
            let [p, q] = inputs.map(|input| Pattern { input, ..gate.patterns[0] }.topic());
            let effects = leading
                .map(|number| number.map_or(0.0, |at| computed - gate.truth(circuit, Some(&circuit.inputs[at]))));
            at_rest += f64::from(worth * rest);
            terms.push(Term {
                node,
                label: if p == q { p.to_owned() } else { format!("{p} and {q}") },
                detail: gate.words(leading.map(|number| Some(sentences[number?].0.0.as_str())), computed),
                truth,
                // Adding zero turns a negative zero into a plain one.
                cp: truth * f64::from(worth * rise) + 0.0,
                squares: squares.into_iter().collect(),
                joint_cp: f64::from(effects[0].min(effects[1]) * (worth * rise).abs()),
            });
        }
    }
    (terms, at_rest)
}
