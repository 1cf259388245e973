//! Properties that hold in every position, under any compatible presets.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use flenn_rules::testing::{random_fairy_rules, random_game, random_move, random_rules};
use flenn_rules::{Family, General, Move, MoveGenerator, MoveKind, Orthodox, PRESETS, Position, Reason, Rules, Stage};

use crate::plain::{Plain, State};
use crate::scatter::scatter;
use crate::seeds;

/// For each seed, the positions of one game from the start and of a few short ones from scattered pieces.
fn for_each_classic_position(rounds: u64, mut check: impl FnMut(&Position, &mut Rng)) {
    for seed in seeds(rounds) {
        let rng = &mut Rng::with_seed(seed);
        let rules = if seed % 16 == 0 { Rules::chess() } else { random_rules(rng) };
        let mut starts = vec![(rules.start(), 60)];
        starts.extend((0..8).map(|_| (scatter(rules, rng, 16), 8)));
        for (mut position, plies) in starts {
            for _ in 0..plies {
                check(&position, rng);
                let Some(mv) = random_move(&position, rng) else { break };
                position = position.play(mv);
            }
        }
    }
}

/// Those, and the positions of half as many fairy games.
fn for_each_position(rounds: u64, mut check: impl FnMut(&Position, &mut Rng)) {
    for_each_classic_position(rounds, &mut check);
    for seed in seeds(rounds / 2) {
        let rng = &mut Rng::with_seed(seed);
        let game = random_game(random_fairy_rules(rng), rng, 120);
        // Walls give thousands of moves.
        let step = if game.start().rules().has_preset("walls") { 40 } else { 1 };
        game.replay().step_by(step).for_each(|(position, _)| check(&position, rng));
    }
}

/// A FEN cannot say that a promotion has won.
fn won_by_promotion(position: &Position) -> bool {
    position.verdict().is_some_and(|outcome| outcome.reason == Reason::FirstPromotion)
}

fn generated<F: Family>(position: &Position, stages: &[Stage]) -> Vec<Move> {
    let mut moves = Vec::new();
    stages.iter().for_each(|&stage| MoveGenerator::<F>::new(&position.cast()).for_each(stage, |mv| moves.push(mv)));
    moves.sort_by_key(|mv| mv.to_bits());
    moves
}

#[test]
fn random_rules_reach_every_preset() {
    let rng = &mut Rng::with_seed(0);
    let seen: HashSet<&str> = (0..600)
        .flat_map(|_| random_rules(rng).presets().chain(random_fairy_rules(rng).presets()))
        .map(|preset| preset.name)
        .collect();
    assert_eq!(seen.len(), PRESETS.len());
}

#[test]
fn a_seed_always_gives_the_same_game() {
    let game = |rng: &mut Rng| format!("{:?}", random_game(random_rules(rng), rng, 50));
    assert_eq!(game(&mut Rng::with_seed(7)), game(&mut Rng::with_seed(7)));
}

#[test]
fn moves_and_their_results_equal_the_plain_ones() {
    for_each_classic_position(200, |position, _| {
        if won_by_promotion(position) {
            return assert!(position.legal_moves().is_empty(), "{position:?}");
        }
        let (plain, state) = (Plain::new(position.rules()), State::of(position));
        assert_eq!(position.in_check(), plain.in_check(&state, state.turn), "{position:?}");
        let mut expected = plain.successors(&state);
        if expected.is_empty() {
            assert_eq!(position.outcome().unwrap().winner, plain.result_without_moves(&state), "{position:?}");
        }
        for mv in position.legal_moves() {
            let found = expected.iter().position(|e| (e.from, e.to, e.kind) == (mv.from(), mv.to(), mv.kind()));
            let index = found.unwrap_or_else(|| panic!("{position:?}: {} is not legal", position.uci(mv)));
            let (mut successor, after) = (expected.swap_remove(index), position.play(mv));
            let takes_en_passant = |state| plain.successors(state).iter().any(|e| e.kind == MoveKind::EnPassant);
            if successor.state.en_passant.is_some() && !takes_en_passant(&successor.state) {
                successor.state.en_passant = None;
            }
            assert_eq!(position.victim(mv).is_some(), successor.captures, "{position:?}: {}", position.uci(mv));
            assert!(State::of(&after) == successor.state, "{position:?}: {} gives {after}", position.uci(mv));
        }
        let missing: Vec<_> = expected.iter().map(|e| (e.from, e.to, e.kind)).collect();
        assert!(missing.is_empty(), "{position:?} lacks {missing:?}");
    });
}

#[test]
fn a_fen_gives_back_its_position_and_keys() {
    let keys = |p: &Position| (p.hash(), p.pawn_key(), flenn_rules::Color::ALL.map(|color| p.piece_key(color)));
    for_each_position(600, |position, _| {
        let fen = position.to_string();
        let read = position.rules().position(&fen).unwrap_or_else(|error| panic!("{position:?}: {error}"));
        assert_eq!(read.to_string(), fen, "{position:?}");
        assert_eq!(keys(&read), keys(position), "{position:?}");
        if !won_by_promotion(position) {
            assert_eq!(read.legal_moves(), position.legal_moves(), "{position:?}");
            assert_eq!(read.outcome(), position.outcome(), "{position:?}");
        }
    });
}

#[test]
fn hashes_are_equal_exactly_when_fens_are_but_for_their_counters() {
    let (mut by_hash, mut by_fen) = (HashMap::new(), HashMap::new());
    for_each_position(200, |position, _| {
        let counters = format!(" {} {} ", position.quiet_half_moves(), position.move_number());
        let (spec, fen) = (position.rules().spec(), format!("{position} ").replacen(&counters, " ", 1));
        assert_eq!(*by_hash.entry((spec, position.hash())).or_insert(fen.clone()), fen, "{spec}");
        assert_eq!(*by_fen.entry((spec, fen)).or_insert(position.hash()), position.hash(), "{position:?}");
    });
}

#[test]
fn san_and_coordinates_give_back_their_move() {
    for_each_position(200, |position, _| {
        for mv in position.legal_moves() {
            for text in [position.san(mv), position.uci(mv)] {
                assert_eq!(position.parse_move(&text).map_err(|error| error.to_string()), Ok(mv), "{position:?}");
            }
        }
    });
}

#[test]
fn noisy_and_quiet_moves_make_up_all() {
    fn check<F: Family>(position: &Position) {
        let all = generated::<General>(position, &[Stage::All]);
        assert_eq!(generated::<F>(position, &[Stage::Noisy, Stage::Quiet]), all, "{position:?}");
        assert_eq!(MoveGenerator::<F>::new(&position.cast()).count(), all.len() as u64, "{position:?}");
        let noisy: Vec<Move> = all.iter().copied().filter(|&mv| position.is_noisy(mv)).collect();
        assert_eq!(generated::<F>(position, &[Stage::Noisy]), noisy, "{position:?}");
        for mv in all {
            assert_eq!(position.cast::<F>().after(mv).hash(), position.after(mv).hash(), "{position:?}");
        }
    }
    for_each_position(400, |position, _| {
        if position.is_orthodox() { check::<Orthodox>(position) } else { check::<General>(position) }
    });
}

#[test]
fn sets_hold_the_same_moves_and_can_lose_any_one() {
    for_each_position(200, |position, rng| {
        let (generator, mut sets) = (MoveGenerator::new(position), Vec::new());
        generator.for_each_set(Stage::All, |set| sets.push(set));
        let legal = position.legal_moves();
        for gone in [None, random_move(position, rng), Move::from_bits(rng.u16(..).into())] {
            let left = sets.iter().flat_map(|set| set.without(gone).moves());
            assert!(left.eq(legal.iter().copied().filter(|&mv| Some(mv) != gone)), "{position:?}");
        }
    });
}

#[test]
fn the_generator_allows_its_own_moves_and_no_other_sixteen_bits() {
    fn check<F: Family>(position: &Position, every_value: bool) {
        let own = position.cast::<F>();
        let (generator, legal) = (MoveGenerator::new(&own), generated::<F>(position, &[Stage::All]));
        assert!(legal.iter().all(|&mv| generator.allows(mv)), "{position:?}");
        for from in position.side(position.turn()) {
            let plain = (0..64).filter_map(|to| Move::from_bits(1 << 12 | (from as u32 % 64) << 6 | to));
            assert!(plain.filter(|&mv| generator.allows(mv)).all(|mv| legal.contains(&mv)), "{position:?}");
        }
        if every_value {
            let allowed = (0..1 << 16).filter_map(Move::from_bits).filter(|&mv| generator.allows(mv));
            assert!(allowed.eq(legal.into_iter().filter(|mv| mv.to_bits() < 1 << 16)), "{position:?}");
        }
    }
    for_each_position(200, |position, rng| {
        let every_value = rng.u8(..100) == 0;
        check::<General>(position, every_value);
        if position.is_orthodox() {
            check::<Orthodox>(position, every_value);
        }
    });
}

#[test]
fn an_exchange_that_meets_a_threshold_meets_every_lower_one() {
    for_each_position(300, |position, _| {
        for mv in position.legal_moves() {
            let thresholds = [i32::MIN, -900, -200, -1, 0, 1, 200, 900, i32::MAX];
            let gains = thresholds.map(|threshold| position.exchange_gains(mv, threshold));
            assert!(gains[0] && gains.is_sorted_by(|a, b| a >= b), "{position:?}: {}: {gains:?}", position.uci(mv));
            if position.is_orthodox() {
                assert_eq!(
                    thresholds.map(|threshold| position.cast::<Orthodox>().exchange_gains(mv, threshold)),
                    gains
                );
            }
        }
    });
}

#[test]
fn a_pass_gives_the_position_with_the_other_side_to_move() {
    for_each_position(600, |position, _| {
        if position.in_check() || position.is_mid_turn() || position.verdict().is_some() {
            return;
        }
        let passed = position.after_pass();
        let read = position.rules().position(&passed.to_string()).unwrap();
        assert_eq!(passed.turn(), !position.turn());
        assert_eq!((passed.hash(), passed.outcome()), (read.hash(), read.outcome()), "{position:?}");
    });
}

#[test]
fn a_pass_forfeits_the_move_that_would_draw_a_race() {
    let position = Rules::parse("racingkings").unwrap().position("6K1/1k6/8/8/8/8/8/8 b").unwrap();
    assert_eq!(position.after_pass().verdict().map(|outcome| outcome.score()), Some("1-0"));
}

#[test]
fn nobody_wins_from_a_dead_position() {
    let mut dead = 0;
    for seed in seeds(1500) {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_rules(rng);
        for _ in 0..10 {
            let start = scatter(rules, rng, 3);
            if start.outcome().is_none_or(|outcome| outcome.reason != Reason::InsufficientMaterial) {
                continue;
            }
            dead += 1;
            let mut position = start;
            for _ in 0..100 {
                let Some(mv) = random_move(&position, rng) else {
                    assert_eq!(position.outcome_without_moves().winner, None, "{start:?} leads to {position}");
                    break;
                };
                position = position.play(mv);
            }
        }
    }
    assert!(dead > 100, "only {dead} dead positions");
}
