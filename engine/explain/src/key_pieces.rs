//! What the pieces that matter most are doing.

use flenn_rules::{Bitboard, Position, Role, Square};
use serde::Serialize;

use crate::Reading;
use crate::board::{is_bad_bishop, is_outpost, openness, passed_pawns, rank_for, room};
use crate::words::{listed, piece_on, side};

const MOST_PIECES: usize = 3;
const MOST_DUTIES: usize = 2;

/// A piece that weighs on the score, and its work.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct KeyPiece {
    /// Where it stands.
    pub square: String,
    /// One sentence.
    pub text: String,
}

/// Of the pieces that are doing something, those whose facts have the largest share in the score.
pub fn key_pieces(position: &Position, reading: &Reading) -> Vec<KeyPiece> {
    let share = |square: Square| {
        let (name, facts) = (square.to_string(), reading.facts.iter().filter(|fact| fact.topic != "material"));
        facts.filter(|fact| fact.squares.first() == Some(&name)).map(|fact| fact.cp).sum::<f64>().abs()
    };
    let mut pieces: Vec<(Square, f64)> = position.occupied().into_iter().map(|at| (at, share(at))).collect();
    pieces.sort_by(|a, b| b.1.total_cmp(&a.1));
    let describe = |(square, _): (Square, f64)| {
        let duties = Some(listed(duties(position, square).take(MOST_DUTIES))).filter(|duties| !duties.is_empty())?;
        let text = format!("{}'s {} on {square} {duties}.", side(position.color_on(square)), position.name_at(square)?);
        Some(KeyPiece { square: square.to_string(), text })
    };
    pieces
        .into_iter()
        .filter(|_| !position.params().material_is_a_burden())
        .filter_map(describe)
        .take(MOST_PIECES)
        .collect()
}

/// The most pressing first.
fn duties(position: &Position, square: Square) -> impl Iterator<Item = String> {
    let (params, color, occupied) = (position.params(), position.color_on(square), position.occupied());
    let (attacks, kind) = (position.attacks_from(square, occupied), position.kind_on(square));
    let is = |role: Role| kind == role.into() && !position.royals(color).contains(square);
    let by = |at: Square, side| position.attackers(at, side, occupied);
    let naming = |verb: &str, squares: Bitboard| Some(format!("{verb} {}", piece_on(position, squares.first()?)));
    let pieces = |side, is_meant: &dyn Fn(Square) -> bool| -> Bitboard {
        (attacks & position.side(side) & !position.royals(side)).into_iter().filter(|&at| is_meant(at)).collect()
    };
    let is_prey =
        |at: Square| by(at, !color).is_empty() || position.value_of(position.kind_on(at)) > position.value_of(kind);
    let is_pinned = position
        .royals(color)
        .single_square()
        .is_some_and(|king| position.slider_blockers(king, !color).contains(square));
    let near_king = attacks & params.around(position.royals(!color));
    let is_officer = !is(Role::Pawn) && !position.royals(color).contains(square);
    let file = openness(position, color, square).filter(|_| is(Role::Rook));
    let duties = [
        is_pinned.then(|| "is pinned to its king".to_owned()),
        naming("attacks", pieces(!color, &is_prey)),
        naming("is the only guard of", pieces(color, &|at| by(at, !color).any() && by(at, color).count() == 1)),
        naming("blockades", params.forward(color, square.into()) & passed_pawns(position, !color)),
        passed_pawns(position, color).contains(square).then(|| "is passed".to_owned()),
        ((is(Role::Knight) || is(Role::Bishop)) && is_outpost(position, color, square))
            .then(|| "holds an outpost".to_owned()),
        (is(Role::Rook)
            && params.size().ranks().len() == 8
            && rank_for(position, color, square) == 6
            && !params.is_race())
        .then(|| "is on the seventh rank".to_owned()),
        file.map(|openness| format!("holds the {openness} {}-file", square.file())),
        (is_officer && near_king.any()).then(|| format!("bears on {}'s king", side(!color))),
        is_bad_bishop(position, square).then(|| "is hemmed in by its own pawns".to_owned()),
        (is_officer
            && !position.rules().is_fairy()
            && room(position, square).is_empty()
            && position.move_number() > 10)
            .then(|| "has no good square".to_owned()),
    ];
    duties.into_iter().flatten()
}
