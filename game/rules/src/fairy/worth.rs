//! A first guess at what a new piece is worth, and at which piece of chess it is most like.

use shakmaty::Role;

use super::betza::{Betza, Gait, Step};
use crate::{Size, exchange_value};

/// The share of empty squares in a middlegame.
const EMPTY: f32 = 0.7;

/// How likely the way is to be open for `step` to be taken this many times.
pub fn chance_to_arrive(step: &Step, times: i32) -> f32 {
    match step.gait {
        Gait::Hops => (1.0 - EMPTY) * EMPTY.powi(times - 2) * (times - 1).min(step.range.into()) as f32,
        _ if times > step.range.into() => 0.0,
        Gait::Rides => EMPTY.powi(times - 1),
        Gait::Lame => EMPTY.powi(i32::from(step.right.abs().max(step.forward.abs())) - 1),
    }
}

/// The mean number of squares that it reaches, where a capture counts twice as much as a move.
fn mobility(steps: &[Step], size: Size) -> f32 {
    let (files, ranks) = (size.files().len() as i32, size.ranks().len() as i32);
    let of_step = |step: &Step| {
        let (right, forward) = (i32::from(step.right).abs(), i32::from(step.forward).abs());
        let at = |times: i32| {
            let origins = (files - right * times).max(0) * (ranks - forward * times).max(0);
            // A piece that only touches its neighbours is slow.
            let pace = if right.max(forward) * times == 1 { 0.8 } else { 1.0 };
            pace * chance_to_arrive(step, times) * origins as f32 / (files * ranks) as f32
        };
        let weight = if step.captures { 2.0 } else { 1.0 } * (1.0 + 0.25 * f32::from(step.forward.signum()));
        weight * (1..=12).map(at).sum::<f32>() / 3.0
    };
    steps.iter().filter(|step| !step.is_initial).map(of_step).sum()
}

/// In centipawns, on a scale through the knight, the rook and the queen of the same board.
pub fn value(steps: &[Step], size: Size) -> i32 {
    let known = |text: &str| Betza::read(text).map_or(0.0, |piece| mobility(&piece.steps, size));
    let (own, mut below) = (mobility(steps, size), (0.0, 0.0));
    for (text, role) in [("N", Role::Knight), ("R", Role::Rook), ("Q", Role::Queen)] {
        let above = (known(text).max(below.0 + 1.0), exchange_value(role) as f32);
        if own <= above.0 || role == Role::Queen {
            return (below.1 + (own - below.0) * (above.1 - below.1) / (above.0 - below.0)).clamp(30.0, 2500.0) as i32;
        }
        below = above;
    }
    unreachable!("the queen ends the loop")
}

/// The roles that suit a piece that is not royal, the best first.
pub fn roles(steps: &[Step], value: i32) -> [Role; 6] {
    use Role::*;
    let has_diagonals = steps.iter().any(|step| step.range > 1 && step.right.abs() == step.forward.abs());
    let only_creeps = steps.iter().all(|step| step.is_initial || (0..=1).contains(&step.forward) && step.range == 1);
    match value {
        ..200 if only_creeps && !steps.is_empty() => [Pawn, Knight, Bishop, King, Rook, Queen],
        ..420 if has_diagonals => [Bishop, Knight, Rook, King, Queen, Pawn],
        ..420 => [Knight, Bishop, Rook, King, Queen, Pawn],
        420..700 => [Rook, Bishop, Queen, Knight, King, Pawn],
        _ => [Queen, Rook, Bishop, Knight, King, Pawn],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_pieces_come_near_their_known_values() {
        for (name, least, most) in
            [("fers", 100, 200), ("bishop", 280, 380), ("archbishop", 650, 900), ("amazon", 1150, 1500)]
        {
            let value = value(&Betza::read(name).unwrap().steps, Size::CHESS);
            assert!((least..=most).contains(&value), "{name}: {value}");
        }
    }
}
