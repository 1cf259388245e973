//! Words and squares for the nodes of one position.

use flenn_rules::{Bitboard, Color, General, Position, Role, Square, role_name};

use crate::concepts::Concept;
use crate::motifs::{Gate, WIDTH};
use crate::net::Net;
use crate::relations::Facts;
use crate::squares::seen_role;
use crate::standing::Standing;

#[derive(Clone)]
pub(crate) struct Meaning {
    pub label: String,
    pub detail: String,
    pub squares: Bitboard,
}

impl Meaning {
    pub fn plain(label: String) -> Self {
        Self { detail: label.clone(), label, squares: Bitboard::EMPTY }
    }
}

/// A gate's name in node names, and its word in details.
pub(crate) fn of_gate(gate: Gate) -> (&'static str, &'static str) {
    match gate {
        Gate::And => ("and", "AND"),
        Gate::Or => ("or", "OR"),
        Gate::Implies => ("implies", "IMPLIES"),
        Gate::AndNot => ("and-not", "AND NOT"),
        Gate::Xor => ("xor", "XOR"),
    }
}

/// In the order of the ring, each with the few words that stand for it in a gate.
pub(crate) fn of_patterns(net: &Net, position: &Position, facts: &Facts) -> Vec<(Meaning, String)> {
    let mut holding = Vec::new();
    facts.for_each_row(|rows, square| holding.extend(square.map(|square| (rows, square))));
    let meaning = |viewer: Color, pattern: usize| {
        let [first, second] = net.concepts(pattern);
        let Some(first) = first else { return (Meaning::plain("an idle pattern".to_owned()), "idle".to_owned()) };
        let squares = match first {
            Concept::Named(motif) => motif.squares(position, viewer),
            Concept::Learned(feature) => {
                holding.iter().filter(|(rows, _)| feature.covers(rows[viewer as usize])).map(|&(_, at)| at).collect()
            }
        };
        let words = first.words(position, viewer);
        let second = second.filter(|&second| second != first).map(|second| second.words(position, viewer));
        let detail = second.map_or_else(|| words.clone(), |second| format!("{words}, {second}"));
        (Meaning { label: first.label(position), detail, squares }, words)
    };
    let ring =
        [position.turn(), !position.turn()].into_iter().flat_map(|viewer| (0..WIDTH).map(move |at| (viewer, at)));
    ring.map(|(viewer, pattern)| meaning(viewer, pattern)).collect()
}

pub(crate) fn of_square(position: &Position, square: Square) -> Meaning {
    let is_near = |color: Color| position.royals(color).into_iter().any(|royal| royal.distance(square) <= 1);
    let label = if Color::ALL.into_iter().any(is_near) { "control around the royals" } else { "control of the board" };
    Meaning {
        label: label.to_owned(),
        detail: format!("{} controls {square}", position.turn()),
        squares: square.into(),
    }
}

pub(crate) fn of_material(position: &Position, seen: Role, color: Color) -> Meaning {
    let role = seen_role::<General>(position, seen);
    let detail = format!("{color} has an extra {}", role_name(role));
    Meaning { label: "material".to_owned(), detail, squares: position.pieces(color, role) }
}

pub(crate) fn of_standing(position: &Position, what: Standing, color: Color) -> Meaning {
    let name = |seen: Role| role_name(seen_role::<General>(position, seen));
    Meaning::plain(match what {
        Standing::InPocket(role) => format!("{color} has a {} in hand", name(role)),
        Standing::Hurt(role) => format!("a {color} {} is hurt", name(role)),
        Standing::CheckGiven(number) => format!("{color} has given check number {number}"),
        Standing::MidTurn => format!("{color} has used half of its turn"),
        Standing::NearHill(steps) => format!("{color} is {steps} from the hill"),
        Standing::NearFinish(ranks) => format!("{color} is {ranks} from the eighth rank"),
    })
}
