//! The ways of computing the net, held to each other.

use std::sync::Arc;

use fastrand::Rng;
use flenn_rules::testing::random_positions;
use flenn_rules::{Move, Orthodox, Position, Rules};

use crate::lanes::InstructionSet;
use crate::layers::{Kind, OlderNet, Part, Wiring};
use crate::{Evaluator, Net, NetError};

/// Every weight is in play, those of the variants too.
fn random_net(seed: u64) -> Arc<Net> {
    let mut rng = Rng::with_seed(seed);
    Arc::new(Net::assemble("{}".to_owned(), Wiring::default(), |_, values| values.fill_with(|| rng.i16(-120..=130))))
}

fn logits(evaluator: &mut Evaluator, position: &Position) -> Vec<(Move, i32)> {
    let mut moves: Vec<(Move, i32)> = position.legal_moves().into_iter().map(|mv| (mv, 0)).collect();
    evaluator.rate_at(position, 0, &mut moves);
    moves
}

fn chess(fen: &str) -> Position {
    Rules::chess().position(fen).unwrap()
}

#[test]
fn incremental_scores_equal_those_from_scratch() {
    let mut rng = Rng::with_seed(1);
    for net in [random_net(1), Net::builtin()] {
        let mut running = Evaluator::new(net);
        let positions = random_positions(2, 5000);
        for (at, position) in positions.iter().enumerate() {
            let ply = if rng.u8(..8) == 0 { rng.usize(..300) } else { at };
            if rng.bool() {
                // The search may prepare for a position that it then does not score.
                running.prepare(&positions[at.saturating_sub(rng.usize(..2))], ply);
            }
            let score = match position.is_orthodox() {
                true => running.score_at::<Orthodox>(&position.cast(), ply),
                false => running.score_at(position, ply),
            };
            assert_eq!(score, running.clone().score(position), "{position:?}");
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    for net in [random_net(3), Net::builtin()] {
        let evaluator = |set| Evaluator::with_instructions(net.clone(), set);
        let mut evaluators: Vec<Evaluator> = InstructionSet::available().into_iter().map(evaluator).collect();
        println!("comparing {} instruction sets", evaluators.len());
        for position in random_positions(4, 5000) {
            let results = |evaluator: &mut Evaluator| {
                let score = evaluator.score_and_danger_at(&position, 0);
                (score, evaluator.risks_at(&position, 0), logits(evaluator, &position))
            };
            let results: Vec<_> = evaluators.iter_mut().map(results).collect();
            assert!(results.iter().all(|result| *result == results[0]), "{position:?}");
        }
    }
}

#[cfg(feature = "torch")]
#[test]
fn torch_and_simd_agree() {
    use crate::{Backend, Device};
    for (net, count) in [(Net::builtin(), 10_000), (random_net(5), 2000)] {
        let mut torch = Evaluator::on(net.clone(), Backend::Torch, Device::Auto).unwrap();
        let mut simd = Evaluator::new(net);
        let positions = random_positions(6, count);
        let gaps: Vec<i32> =
            positions.iter().map(|position| (torch.score(position) - simd.score(position)).abs()).collect();
        let (mean, worst) = (f64::from(gaps.iter().sum::<i32>()) / count as f64, gaps.iter().max().unwrap());
        println!("{count} positions: mean gap {mean:.2} cp, worst {worst} cp");
        assert!(mean < 1.0 && *worst <= 10);
        for position in positions.iter().step_by(20) {
            for (a, b) in logits(&mut torch, position).into_iter().zip(logits(&mut simd, position)) {
                assert!((a.1 - b.1).abs() < crate::LOGIT_UNIT / 16, "{position:?}: {a:?} against {b:?}");
            }
        }
    }
}

#[test]
fn a_position_scores_the_same_with_the_colours_swapped() {
    let mut evaluator = Evaluator::new(random_net(7));
    let mut score = |fen| evaluator.score(&chess(fen));
    let original = score("1r4k1/p4pb1/2n3p1/3Pq2p/1P6/P1N2Q1P/5BP1/3R2K1 w - - 0 1");
    assert_eq!(original, score("3r2k1/5bp1/p1n2q1p/1p6/3pQ2P/2N3P1/P4PB1/1R4K1 b - - 0 1"));
    assert_ne!(original, score("1r4k1/p4pb1/2n3p1/3Pq2p/1P6/P1N2Q1P/5BP1/3R2K1 b - - 0 1"));
}

#[test]
fn a_net_survives_its_file() {
    let tables = [("rules.late".to_owned(), vec![-3, 4]), ("empty".to_owned(), Vec::new())].into();
    let net = random_net(12).with_search_tables("{}".to_owned(), tables);
    let read = Net::from_bytes(&net.to_bytes()).unwrap();
    assert!(Part::ALL.iter().all(|&part| read.values(part) == net.values(part)));
    assert_eq!((read.recipe(), read.search_tables()), (net.recipe(), net.search_tables()));
}

#[test]
fn a_tensor_takes_a_byte_for_each_value_only_if_all_of_them_fit() {
    let tables = [("narrow", [-128, 127]), ("high", [0, 128]), ("low", [-129, 0])];
    let tables = tables.map(|(name, values)| (name.to_owned(), values.to_vec())).into();
    let net = random_net(16).with_search_tables("{}".to_owned(), tables);
    let bytes = net.to_bytes();
    let file = safetensors::SafeTensors::deserialize(&bytes).unwrap();
    let bits = |name| file.tensor(name).unwrap().dtype().bitsize();
    assert_eq!(["facts.threats.fork", "search.narrow", "search.high", "search.low"].map(bits), [8, 8, 16, 16]);
    assert_eq!(Net::from_bytes(&bytes).unwrap().search_tables(), net.search_tables());
}

#[test]
fn a_kind_of_fact_that_a_file_lacks_is_all_zeros() {
    let (whole, row) = (random_net(15), Part::Evidence.size() / crate::layers::FACTS);
    let lacking = Net::assemble("{}".to_owned(), Wiring::default(), |part, values| {
        values.copy_from_slice(whole.values(part));
        if part == Part::Evidence {
            Kind::Xray.numbers().for_each(|fact| values[fact * row..][..row].fill(0));
        }
    });
    let bytes = lacking.to_bytes();
    let names = safetensors::SafeTensors::deserialize(&bytes).unwrap().names().join(" ");
    assert!(names.contains("facts.threats.fork") && !names.contains("facts.threats.xray"), "{names}");
    assert!(Net::from_bytes(&bytes).unwrap().values(Part::Evidence) == lacking.values(Part::Evidence));
}

/// The scores are those that version 0.1.0 gives with this net.
#[test]
fn an_older_net_scores_every_game_as_it_did() {
    let mut rng = Rng::with_seed(16);
    let weights =
        |_: &str, shape: &[usize]| (0..shape.iter().product()).map(|_| Ok::<_, ()>(rng.i16(-120..=130))).collect();
    let bytes = OlderNet::read("3", weights).unwrap().into_net("{}".to_owned()).to_bytes();
    let mut evaluator = Evaluator::new(Net::from_bytes(&bytes).unwrap().into());
    let scores = include_str!("../fixtures/older-scores.txt").lines().map(|line| line.split('|').collect::<Vec<_>>());
    for fields in scores {
        let position = Rules::parse(fields[0]).unwrap().position(fields[1]).unwrap();
        assert_eq!(evaluator.net_score(&position).to_string(), fields[2], "{position:?}");
    }
}

#[test]
fn nets_of_versions_2_and_3_score_and_rate_as_they_did() {
    let position = chess("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
    let second = &include_bytes!("../fixtures/version-2.safetensors.zst")[..];
    for file in [second, include_bytes!("../fixtures/version-3.safetensors.zst")] {
        let mut evaluator = Evaluator::new(Arc::new(Net::from_bytes(file).unwrap()));
        let (first, possibility) = evaluator.possibilities(&position)[0];
        assert_eq!((evaluator.score(&position), position.san(first).as_str()), (528, "d5"));
        assert!((possibility - 0.035_396).abs() < 1e-5);
    }
}

#[test]
fn a_damaged_net_file_is_refused() {
    let bytes = random_net(13).to_bytes();
    let mut rng = Rng::with_seed(14);
    for trial in 0..200 {
        let mut damaged = bytes.clone();
        // Half of the trials hit the header.
        damaged[rng.usize(..if trial % 2 == 0 { 800 } else { bytes.len() })] ^= 1 << rng.u8(..8);
        assert!(Net::from_bytes(&damaged).is_err());
        assert!(Net::from_bytes(&bytes[..rng.usize(..bytes.len())]).is_err());
    }
    let key = b"\"format_version\":\"";
    let mut later = bytes.clone();
    later[bytes.windows(key.len()).position(|window| window == key).unwrap() + key.len()] = b'9';
    assert!(matches!(Net::from_bytes(&later), Err(NetError::Version(version)) if version == "9"));

    let folder = tempfile::tempdir().unwrap();
    let error = Net::load(&folder.path().join("gone.safetensors")).err().unwrap().to_string();
    assert!(error.contains("gone.safetensors"), "{error}");
}
