//! Each fact's exact share in a score.
//!
//! The shares are those in the difference from the position with the two sides' facts swapped, halved. So facts that
//! both sides have cancel, and what is left over is the worth of having the move.

use std::collections::BTreeMap;

use flenn::Net;
use flenn::layers::{Holding, Kind, LANES, PIECE, Part, Topic, material_sign, material_weight, seen_role, stage};
use flenn_rules::{Bitboard, Color, Position, Role, Square};
use serde::Serialize;

use super::circuit::{Circuit, Input, Row, Usual, family, sign};
use super::sentences::{material_lead, sentence};
use crate::words::side;

/// A true statement about the board, and its share in the score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fact {
    /// What it is about, such as `king` or `pawns`.
    pub topic: &'static str,
    /// The statement.
    pub text: String,
    /// The colour of the piece that it is about, if there is one.
    pub color: Option<String>,
    /// That piece's role. It stands on one of `squares`.
    pub role: Option<&'static str>,
    /// The squares that it is about.
    pub squares: Vec<String>,
    /// Centipawns for the side to move.
    pub cp: f64,
    /// The side that it is a fact about.
    #[serde(skip)]
    pub side: Color,
}

impl Fact {
    /// It is about `subject`, or else about the first of the side's pieces among `squares`.
    pub(super) fn new(
        position: &Position,
        topic: &'static str,
        text: String,
        side: Color,
        (subject, squares): (Option<Square>, Bitboard),
        cp: f64,
    ) -> Self {
        let piece = subject.or((squares & position.side(side)).first());
        let (color, role) =
            piece.and_then(|at| Some((position.color_on(at).to_string(), position.name_at(at)?))).unzip();
        let squares = subject.into_iter().chain(squares.into_iter().filter(|&square| Some(square) != subject));
        Self { topic, text, color, role, squares: squares.map(|square| square.to_string()).collect(), cp, side }
    }
}

/// One side's surplus of one kind of piece.
pub(super) struct Lead {
    pub kind: flenn_rules::Kind,
    /// Its role as the net sees it.
    pub seen: Role,
    pub leader: Color,
    pub count: usize,
    /// What the mover gains by each, apart from the gates.
    pub worth: f64,
}

pub(super) fn leads(circuit: &Circuit, position: &Position) -> Vec<Lead> {
    let worths = &circuit.net.values(Part::Material)[6 * stage(position)..];
    let unit = f64::from(material_sign(position)) / f64::from(Part::Material.unit()) / f64::from(PIECE);
    let lead = |kind: flenn_rules::Kind| {
        let [white, black] = [Color::White, Color::Black].map(|color| position.of_kind(color, kind).count());
        let (seen, leader) = (seen_role(position, kind.role()), Color::from_white(white > black));
        let worth = f64::from(worths[seen as usize - 1]) * f64::from(material_weight(position, kind)) * unit;
        (white != black).then(|| Lead {
            kind,
            seen,
            leader,
            count: white.abs_diff(black),
            worth: worth * sign(position, leader),
        })
    };
    position.rules().pieces().iter().filter_map(|piece| lead(piece.kind)).collect()
}

/// The facts whose shares add up to `total`, which is the net's score.
pub(super) fn facts(circuit: &Circuit, position: &Position, total: f64) -> Vec<Fact> {
    let Shares { mut by_role, by_kind, others: mut shares } = shares(circuit, position);
    let mut facts = Vec::new();
    for Lead { kind, seen, leader, count, worth } in leads(circuit, position) {
        let cp = std::mem::take(&mut by_role[seen as usize - 1]) + by_kind[kind.number()] + worth * count as f64;
        let pieces = (None, position.of_kind(leader, kind) | position.of_kind(!leader, kind));
        facts.push(Fact::new(
            position,
            Topic::Material.name(),
            material_lead(position, leader, kind),
            leader,
            pieces,
            cp,
        ));
    }
    let mut tempo =
        total - facts.iter().map(|fact| fact.cp).sum::<f64>() - shares.iter().map(|(_, cp)| cp).sum::<f64>();
    let victim = best_victim(position).filter(|_| tempo > 0.0);
    let is_the_threat = |holding: &Holding| holding.fact.kind == Kind::Attacked && holding.subject == victim;
    if let Some((_, cp)) = shares.iter_mut().find(|(holding, _)| is_the_threat(holding)) {
        *cp += std::mem::take(&mut tempo);
    }
    cancel_pairs(&mut shares);
    facts.extend(shares.into_iter().map(|(holding, cp)| {
        let (text, squares) = sentence(position, &holding);
        Fact::new(position, holding.fact.kind.topic().name(), text, holding.color, (holding.subject, squares), cp)
    }));
    let (text, nowhere) = (format!("{} is to move", side(position.turn())), (None, Bitboard::EMPTY));
    facts.extend(
        (tempo != 0.0).then(|| Fact::new(position, Topic::Tempo.name(), text, position.turn(), nowhere, tempo)),
    );
    facts
}

struct Shares {
    /// What goes to the count of each role, and of each kind of fairy piece.
    by_role: [f64; 6],
    by_kind: [f64; flenn_rules::Kind::COUNT],
    others: Vec<(Holding, f64)>,
}

fn shares(circuit: &Circuit, position: &Position) -> Shares {
    let slopes = circuit.slopes_from(&circuit.sums.map(|[mover, opponent]| [opponent, mover]));
    let share = |input: &Input, row: &Row| -> f64 {
        let lanes = slopes[input.first..].iter().zip(row).flat_map(|(slope, row)| {
            (0..LANES).map(|lane| f64::from((slope[0][lane] - slope[1][lane]) * (row[0][lane] - row[1][lane])) / 2.0)
        });
        lanes.sum()
    };
    let mut families = BTreeMap::<_, Vec<&Input>>::new();
    circuit.inputs.iter().for_each(|input| families.entry(family(input.holding.fact)).or_default().push(input));
    let count = |color: Color, role: Role| position.pieces(color, seen_role(position, role)).count() as i32;
    let lead = |role: Role| count(position.turn(), role) - count(!position.turn(), role);
    let (leads, mut material, mut shares) = (Role::ALL.map(lead), [0.0; 6], Vec::new());
    // A royal has no facts of an officer, so where it can be any piece the usual ones of its role do not cancel.
    let throne_of = |holding: &Holding| (holding.fact.kind == Kind::Throne).then_some(holding.fact.values[0]);
    let (thrones, mut to_throne) =
        (Vec::from_iter(circuit.inputs.iter().filter_map(|input| throne_of(&input.holding))), [0.0; 6]);
    let mut by_kind = [0.0; _];
    for ((kind, role, _), inputs) in families {
        let role = role.map(|role| role as usize - 1);
        let surplus: f64 = inputs.iter().map(|input| sign(position, input.holding.color)).sum();
        // The usual rows cancel, but for those of extra pieces: an extra knight is not to be praised for its mobility.
        let usual_share = |input: &&Input| share(input, &input.usual) + input.usual_standing;
        let usual: f64 = inputs.iter().map(usual_share).sum();
        let is_of_surplus = |input: &Input| sign(position, input.holding.color) * surplus > 0.0;
        let mut for_each = 0.0;
        match role {
            _ if kind.topic() == Topic::Fairy => {
                for (input, square) in inputs.iter().filter_map(|input| Some((input, input.holding.subject?))) {
                    by_kind[position.kind_on(square).number()] += usual_share(input);
                }
            }
            Some(role) if kind == Kind::Count || f64::from(leads[role]) == surplus => material[role] += usual,
            Some(role) if thrones.contains(&role) => to_throne[role] += usual,
            _ => for_each = usual / inputs.iter().filter(|input| is_of_surplus(input)).count().max(1) as f64,
        }
        for input in inputs {
            let cp = share(input, &input.own) + input.own_standing;
            match role.filter(|_| kind == Kind::Count) {
                Some(role) => material[role] += cp,
                None => shares.push((input.holding, cp + if is_of_surplus(input) { for_each } else { 0.0 })),
            }
        }
    }
    for (holding, cp) in &mut shares {
        *cp += throne_of(holding).map_or(0.0, |role| std::mem::take(&mut to_throne[role]));
    }
    Shares { by_role: material, by_kind, others: shares }
}

/// The facts that only one of two positions has, with the number of that position, and with their shares in what the
/// first is better by for the mover. Both must have the same mover.
pub(crate) fn difference(net: &Net, usual: &Usual, positions: [&Position; 2]) -> Vec<(usize, Holding, f64)> {
    let circuits = positions.map(|position| Circuit::of(net, usual, position));
    let slopes = circuits[0].slopes_from(&circuits[1].sums);
    let mut inputs = circuits.each_ref().map(|circuit| Vec::from_iter(&circuit.inputs));
    // A fact that both have cancels, first where it is about the same square.
    for is_strict in [true, false] {
        let [first, second] = &mut inputs;
        first.retain(|&&Input { holding, .. }| {
            let is_twin = |other: &&Input| {
                (other.holding.fact, other.holding.color) == (holding.fact, holding.color)
                    && (!is_strict || other.holding.subject == holding.subject)
            };
            second.iter().position(is_twin).map(|twin| second.swap_remove(twin)).is_none()
        });
    }
    let share = |at: usize, input: &Input| {
        let slopes = slopes[input.first..].as_flattened().as_flattened();
        let gates: f32 = input.own.as_flattened().as_flattened().iter().zip(slopes).map(|(a, b)| a * b).sum();
        let cp = f64::from(gates) + input.own_standing;
        (at, input.holding, if at == 0 { cp } else { -cp })
    };
    (0..2).flat_map(|at| inputs[at].iter().map(move |input| (at, input))).map(|(at, input)| share(at, input)).collect()
}

/// Leaves out the facts that both sides have, and those that the net gives no weight.
fn cancel_pairs(shares: &mut Vec<(Holding, f64)>) {
    for at in 0..shares.len() {
        let (holding, cp) = shares[at];
        let is_twin = |(other, other_cp): &&mut (Holding, f64)| {
            other.fact == holding.fact && other.color != holding.color && (cp + other_cp).abs() < 1e-6
        };
        if let Some((_, twin)) = shares[at..].iter_mut().find(is_twin) {
            (*twin, shares[at].1) = (0.0, 0.0);
        }
    }
    shares.retain(|&(_, cp)| cp != 0.0);
}

/// The piece by whose capture the mover wins the most material.
fn best_victim(position: &Position) -> Option<Square> {
    const GAINS: [i32; 5] = [100, 200, 300, 500, 900];
    let mut best = (0, None);
    position.for_each_noisy_move(|mv| {
        let gains = GAINS.iter().take_while(|&&gain| position.exchange_gains(mv, gain)).count();
        if gains > best.0 && position.victim_square(mv).is_some() {
            best = (gains, position.victim_square(mv));
        }
    });
    best.1.filter(|_| !position.rules().params().material_is_a_burden())
}
