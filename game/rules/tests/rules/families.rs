//! Each family of rules, and each short cut for the search, agrees with the general code.

use fastrand::Rng;
use flenn_rules::testing::{random_move, random_rules};
use flenn_rules::{Catalog, Family, ForFamily, Move, MoveGenerator, MoveKind, Position, Rules, Stage};

use crate::scatter::scatter;
use crate::seeds;

/// Gives the name of the family that it ran in.
struct Comparison(Position);

impl ForFamily for Comparison {
    type Output = &'static str;

    fn run<F: Family>(self, own: &Position<F>) -> Self::Output {
        let position = &self.0;
        let (mut generator, mut moves) = (MoveGenerator::new(own), Vec::new());
        generator.know_attacked(own.control(!position.turn()));
        generator.for_each(Stage::All, |mv| moves.push(mv));
        assert_eq!(moves, position.legal_moves()[..], "{position:?}");
        assert_eq!(own.is_stuck(), moves.is_empty(), "{position:?}");
        assert_eq!(summary(own), summary(position), "{position:?}");
        for mv in moves {
            let (after, wanted) = (own.after(mv), position.after(mv));
            assert_eq!((after.hash(), after.verdict()), (wanted.hash(), wanted.verdict()), "{position:?}");
            assert_eq!(after.must_capture(), wanted.must_capture(), "{position:?}");
            assert_eq!(own.exchange_gains(mv, 0), position.exchange_gains(mv, 0), "{position:?}");
            let is_simple = F::ORTHODOX && mv.kind() == MoveKind::Plain && after.en_passant_square().is_none();
            if is_simple && after.castling_rooks() == own.castling_rooks() {
                assert_eq!(own.likely_hash_after(mv), after.hash(), "{position:?}");
            }
        }
        std::any::type_name::<F>()
    }
}

fn summary<F: Family>(position: &Position<F>) -> (bool, bool, Option<Move>) {
    (position.must_defend(), position.is_dead(), position.sudden_win())
}

fn compare_along_games(rules: &'static Rules, rng: &mut Rng) {
    let scattered = [16, 6].into_iter().filter(|_| !rules.is_fairy()).map(|pieces| (scatter(rules, rng, pieces), 12));
    for (mut position, plies) in scattered.chain([(rules.start(), 80)]).collect::<Vec<_>>() {
        for _ in 0..plies {
            position.in_its_family(Comparison(position));
            let Some(mv) = random_move(&position, rng) else { break };
            position = position.play(mv);
        }
    }
}

#[test]
fn a_family_plays_as_the_general_code_does() {
    let catalog = Catalog::default();
    for seed in seeds(4) {
        let rng = &mut Rng::with_seed(seed);
        for variant in catalog.variants() {
            compare_along_games(catalog.rules(&variant.name).unwrap(), rng);
            compare_along_games(random_rules(rng), rng);
        }
    }
}

#[test]
fn the_games_of_lichess_have_constant_rules() {
    let is_general = |spec: &str| {
        let start = Rules::parse(spec).unwrap().start();
        start.in_its_family(Comparison(start)).ends_with("Classic")
    };
    let games = "chess chess960 antichess giveaway suicide horde kingofthehill 3check atomic crazyhouse racingkings";
    assert_eq!(games.split(' ').find(|spec| is_general(spec)), None);
    assert!(is_general("atomic+three-check"));
}

#[test]
fn a_pawn_with_nothing_to_promote_to_is_stuck_before_the_last_rank() {
    let rules = flenn_rules::Rules::parse("chess+no-royals+promote-to:none").unwrap();
    let position = rules.position("8/1P6/8/4k3/8/8/8/8 w - - 0 1").unwrap();
    assert!(position.legal_moves().is_empty());
    assert!(position.cast::<flenn_rules::Classic>().is_stuck());
}
