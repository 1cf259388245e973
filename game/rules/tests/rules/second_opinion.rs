//! Random games beside shakmaty, in the games that it knows.

use fastrand::Rng;
use flenn_rules::testing::random_move;
use flenn_rules::{Position, Reason, Rules};
use shakmaty::fen::Fen;
use shakmaty::san::San;
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{CastlingMode, EnPassantMode, Position as _};

use crate::seeds;

fn compare_moves(ours: &Position, theirs: &VariantPosition, mode: CastlingMode) {
    let mut our_moves: Vec<_> = ours.legal_moves().iter().map(|&mv| (ours.uci(mv), ours.san(mv))).collect();
    let mut their_moves = Vec::new();
    for mv in theirs.legal_moves() {
        let mut after = theirs.clone();
        after.play_unchecked(mv);
        let wins = after.outcome().winner() == Some(theirs.turn());
        let mark = if wins { "#" } else { ["", "+"][usize::from(after.is_check())] };
        // Only shakmaty leaves out the letter of a dropped pawn.
        let san = San::from_move(theirs, mv).to_string();
        let pawn = if san.starts_with('@') { "P" } else { "" };
        their_moves.push((mv.to_uci(mode).to_string(), format!("{pawn}{san}{mark}")));
    }
    our_moves.sort();
    their_moves.sort();
    assert_eq!(our_moves, their_moves, "{ours:?}");
}

fn compare_fens(ours: &Position, theirs: &VariantPosition) {
    let their_fen = Fen::from_position(theirs, EnPassantMode::Legal);
    assert_eq!(ours.to_string().parse::<Fen>().unwrap(), their_fen, "{ours:?}");
    assert_eq!(ours.rules().position(&their_fen.to_string()).unwrap().to_string(), ours.to_string());
    // The order of a pocket is free.
    if !ours.rules().params().has_drops() {
        assert_eq!(ours.to_string(), their_fen.to_string());
    }
}

fn compare_outcomes(ours: &Position, theirs: &VariantPosition) {
    // Shakmaty leaves the fifty-move rule to its caller.
    let outcome = ours.outcome().filter(|outcome| outcome.reason != Reason::FiftyMoves);
    assert_eq!(outcome.map_or("*", |outcome| outcome.score()), theirs.outcome().as_str(), "{ours:?}");
}

fn play_beside(variant: Variant, spec: impl Fn(&mut Rng) -> String) {
    for seed in seeds(25) {
        let rng = &mut Rng::with_seed(seed);
        let mut ours = Rules::parse(&spec(rng)).unwrap().start();
        let mode = CastlingMode::from_chess960(ours.rules().is_chess960());
        let mut theirs = VariantPosition::new(variant);
        if ours.rules().is_chess960() {
            let setup = ours.to_string().parse::<Fen>().unwrap().into_setup();
            theirs = VariantPosition::from_setup(variant, setup, mode).unwrap();
        }
        for _ in 0..300 {
            compare_moves(&ours, &theirs, mode);
            compare_fens(&ours, &theirs);
            compare_outcomes(&ours, &theirs);
            let Some(mv) = random_move(&ours, rng) else { break };
            let same = theirs.legal_moves().into_iter().find(|their| their.to_uci(mode).to_string() == ours.uci(mv));
            theirs.play_unchecked(same.unwrap());
            ours = ours.play(mv);
        }
    }
}

macro_rules! agree {
    ($($test:ident: $variant:ident, $spec:literal;)*) => {$(
        #[test]
        fn $test() {
            play_beside(Variant::$variant, |_| $spec.to_owned());
        }
    )*};
}

agree! {
    chess: Chess, "chess";
    antichess: Antichess, "antichess";
    atomic: Atomic, "atomic";
    crazyhouse: Crazyhouse, "crazyhouse";
    horde: Horde, "horde";
    king_of_the_hill: KingOfTheHill, "kingofthehill";
    racing_kings: RacingKings, "racingkings";
    three_check: ThreeCheck, "3check";
}

#[test]
fn chess960() {
    play_beside(Variant::Chess, |rng| format!("layout:chess960:{}", rng.usize(..960)));
}

#[test]
fn atomic_chess960() {
    play_beside(Variant::Atomic, |rng| format!("layout:chess960:{}+atomic", rng.usize(..960)));
}
