//! Words for the nodes. A pattern is named after the fact that gives it the most evidence in the position at hand.

use flenn_rules::{Bitboard, Color, General, Position, Role, Square, role_name};

use crate::inputs::Input;
use crate::motifs::{Gate, WIDTH};
use crate::net::{Net, Part};
use crate::relations::{Facts, MOBILITY_STEPS, Mark, officer, pawn};
use crate::squares::{Grip, seen_role};
use crate::standing::Standing;

#[derive(Clone)]
pub(crate) struct Meaning {
    pub label: String,
    pub squares: Bitboard,
}

/// A gate's name in node names, and its word in labels.
pub(crate) fn of_gate(gate: Gate) -> (&'static str, &'static str) {
    match gate {
        Gate::And => ("and", "AND"),
        Gate::Or => ("or", "OR"),
        Gate::Implies => ("implies", "IMPLIES"),
        Gate::AndNot => ("and-not", "AND NOT"),
        Gate::Xor => ("xor", "XOR"),
    }
}

/// In the order of the ring.
pub(crate) fn of_patterns(net: &Net, position: &Position, facts: &Facts) -> Vec<Meaning> {
    let mut holding = Vec::new();
    facts.for_each_row(|rows, square| holding.push((rows, square)));
    let evidence = net.values(Part::Evidence);
    let meaning = |viewer: Color, pattern: usize| {
        let strongest = holding.iter().max_by_key(|(rows, _)| evidence[rows[viewer as usize] * WIDTH + pattern]);
        let described = strongest.and_then(|&(rows, square)| {
            let row = rows[viewer as usize];
            let label = of_input(position, Input::of(row)?, viewer ^ (row & 1 == 1), square);
            Some(Meaning { label, squares: square.into_iter().collect() })
        });
        described.unwrap_or(Meaning { label: "an empty board".to_owned(), squares: Bitboard::EMPTY })
    };
    let ring =
        [position.turn(), !position.turn()].into_iter().flat_map(|viewer| (0..WIDTH).map(move |at| (viewer, at)));
    ring.map(|(viewer, pattern)| meaning(viewer, pattern)).collect()
}

fn name(position: &Position, seen: Role) -> &'static str {
    role_name(seen_role::<General>(position, seen))
}

fn of_input(position: &Position, input: Input, color: Color, square: Option<Square>) -> String {
    let place = square.map_or(String::new(), |square| format!(" on {square}"));
    let piece = |role: Role| format!("{color} {}{place}", name(position, role));
    let grip = |verb: &str, grip: Grip| {
        let others = if grip.is_double() { " and more" } else { "" };
        grip.least().map_or(format!("not {verb}"), |role| format!("{verb} by a {}{others}", name(position, role)))
    };
    match input {
        Input::Presence(role, _) => piece(role),
        Input::Contact { role, attack, defence } => {
            format!("{}: {}, {}", piece(role), grip("attacked", attack), grip("defended", defence))
        }
        Input::Activity(Role::Pawn, code) => format!("{}: {}", piece(Role::Pawn), of_pawn(code)),
        Input::Activity(role, code) => format!("{}: {}", piece(role), of_officer(role, code)),
        Input::Marked(role, Mark::Pinned) => format!("{} is pinned", piece(role)),
        Input::Marked(role, Mark::Masking) => format!("{} can discover check", piece(role)),
        Input::Marked(role, Mark::Crowned) => format!("{} is royal", piece(role)),
        Input::Standing(what) => of_standing(position, what, color),
    }
}

fn listed(first: String, code: u8, flags: &[(u8, &str)]) -> String {
    flags.iter().filter(|(bit, _)| code & bit != 0).fold(first, |text, (_, words)| format!("{text}, {words}"))
}

fn of_pawn(code: u8) -> String {
    let path = if code & pawn::PASSED == 0 { "on an open file" } else { "with a free path" };
    let flags = [
        (pawn::PASSED, "passed"),
        (pawn::OPEN_PATH, path),
        (pawn::BLOCKED, "blocked"),
        (pawn::PHALANX, "beside another"),
        (pawn::ISOLATED, "isolated"),
    ];
    listed(format!("{} from promotion", 7 - (code & pawn::RANK)), code, &flags)
}

fn of_officer(role: Role, code: u8) -> String {
    let mobility = match usize::from(code & officer::MOBILITY) {
        0 => "no safe move".to_owned(),
        1 => "one safe move".to_owned(),
        grade => format!("at least {} safe moves", MOBILITY_STEPS[role as usize][grade - 1]),
    };
    let post = if role <= Role::Bishop { "beyond the enemy pawns' reach" } else { "on a file without its pawns" };
    let flags = [
        (3 << officer::SIEGE_SHIFT, "bearing on the enemy royal"),
        (officer::SAFE_CHECK, "with a safe check"),
        (officer::ATTACKS_TWO, "attacking two pieces"),
        (officer::POSTED, post),
    ];
    listed(mobility, code, &flags)
}

pub(crate) fn of_standing(position: &Position, what: Standing, color: Color) -> String {
    match what {
        Standing::InPocket(role) => format!("{color} has a {} in hand", name(position, role)),
        Standing::Hurt(role) => format!("a {color} {} is hurt", name(position, role)),
        Standing::CheckGiven(number) => format!("{color} has given check number {number}"),
        Standing::MidTurn => format!("{color} has used half of its turn"),
        Standing::NearHill(steps) => format!("{color} is {steps} from the hill"),
        Standing::NearFinish(ranks) => format!("{color} is {ranks} from the eighth rank"),
    }
}
