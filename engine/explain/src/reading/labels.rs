//! Words and squares for the nodes of one position.

use flenn::Net;
use flenn::layers::{Facts, Gate, Part, Standing, TRUE, WIDTH, seen_role};
use flenn_rules::{Bitboard, Color, General, Position, Role, Square, role_name};

use super::concepts::{Concept, Feature};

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
    facts.for_each_row(|rows, square| holding.push((rows, square)));
    let meanings = |viewer: Color| {
        let rows: Vec<Fact> = holding.iter().map(|&(rows, square)| (rows[viewer as usize], square)).collect();
        (0..WIDTH).map(move |pattern| of_pattern(net, position, viewer, &rows, pattern))
    };
    [position.turn(), !position.turn()].into_iter().flat_map(meanings).collect()
}

/// A row that holds for the viewer, with its piece's square if it has one.
type Fact = (usize, Option<Square>);

/// Describes a pattern by one of its concepts that holds in the position, or else by the same aspect of another piece.
fn of_pattern(net: &Net, position: &Position, viewer: Color, facts: &[Fact], pattern: usize) -> (Meaning, String) {
    /// A tenth of the evidence that makes a pattern true.
    const MIN_CONTRIBUTION: i16 = TRUE / 10;
    let instances = |feature: Feature| facts.iter().filter(move |&&(row, _)| feature.covers(row));
    let [first, second] = [0, 1].map(|rank| Concept::of(net.values(Part::Concepts)[2 * pattern + rank]));
    let Some(first) = first else { return (Meaning::plain("an idle pattern".to_owned()), "idle".to_owned()) };
    let mut holding = [Some(first), second].into_iter().flatten().filter(|&concept| match concept {
        Concept::Named(_) => true,
        Concept::Learned(feature) => feature.is_lacking || instances(feature).next().is_some(),
    });
    let like_first = || {
        let Concept::Learned(feature) = first else { return None };
        let evidence = |&(row, _): &Fact| net.values(Part::Evidence)[row * WIDTH + pattern];
        let mut others = Role::ALL.into_iter().rev().map(|role| Feature { role, ..feature });
        others.find(|&other| instances(other).any(|fact| evidence(fact) >= MIN_CONTRIBUTION)).map(Concept::Learned)
    };
    let found = holding.next().or_else(like_first);
    let concept = found.unwrap_or(first);
    let squares = match concept {
        Concept::Named(motif) => motif.squares(position, viewer),
        Concept::Learned(feature) => instances(feature).filter_map(|&(_, square)| square).collect(),
    };
    let words_of = |concept: Concept| {
        let is_absent = matches!(concept, Concept::Learned(feature) if instances(feature).next().is_none());
        concept.words(position, viewer, is_absent)
    };
    let words = format!("{}{}", if found.is_some() { "" } else { "akin to " }, words_of(concept));
    let also = holding.find(|&other| other != concept).map(words_of);
    let detail = also.map_or_else(|| words.clone(), |also| format!("{words}, {also}"));
    (Meaning { label: concept.label(position), detail, squares }, words)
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
