//! What training assumes before it has seen any data.

use flenn::Net;
use flenn::layers::{Fact, Kind, PLANS, Part, STAGES};

/// The centipawns of each role. A king's count only in games where the sides can have unequal numbers.
const MATERIAL: [f32; 6] = [80.0, 330.0, 350.0, 520.0, 1000.0, 350.0];

/// What a net starts from when it has no parent.
pub fn blank() -> Net {
    let standing = [0.0].into_iter().chain(Fact::all().map(standing)).collect();
    let tables =
        [(Part::Material, MATERIAL.repeat(STAGES)), (Part::Standing, standing), (Part::DemandBias, vec![0.3; PLANS])];
    Net::untaught().with(String::new(), &tables)
}

/// A guess at what a variant's fact is worth in centipawns, which chess games never move.
fn standing(Fact { kind, values: [first, second, ..] }: Fact) -> f32 {
    match kind {
        Kind::InHand => [120.0, 400.0, 380.0, 460.0, 850.0, 300.0][first] * (second + 1) as f32,
        Kind::Hurt => [-35.0, -130.0, -130.0, -200.0, -380.0, -300.0][first] * (second + 1) as f32,
        Kind::ChecksToGo => [700.0, 220.0, 0.0, 0.0][first],
        Kind::GoalDistance => [380.0, 380.0, 150.0, 50.0][first],
        Kind::FinishDistance => [1900.0, 1900.0, 1350.0, 900.0, 560.0, 310.0, 130.0, 0.0][first],
        _ => 0.0,
    }
}
