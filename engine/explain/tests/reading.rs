//! A score as a sum of facts, and as a sum of terms.

use std::sync::Arc;

use fastrand::Rng;
use flenn::layers::Wiring;
use flenn::{Evaluator, Net};
use flenn_explain::{Reading, ReadingError, piece_values, read};
use flenn_rules::testing::random_positions;
use flenn_rules::{Color, Position, Role, Rules, Square, role_name};

/// Every weight is in play, those of the variants too.
fn random_net(seed: u64) -> Arc<Net> {
    let mut rng = Rng::with_seed(seed);
    Arc::new(Net::assemble("{}".to_owned(), Wiring::default(), |_, values| values.fill_with(|| rng.i16(-220..=330))))
}

fn chess(fen: &str) -> Position {
    Rules::chess().position(fen).unwrap()
}

fn shipped(fen: &str) -> Reading {
    read(&mut Evaluator::default(), &chess(fen), &[]).unwrap()
}

fn share(reading: &Reading, words: &str) -> f64 {
    reading
        .facts
        .iter()
        .find(|fact| fact.text.contains(words))
        .unwrap_or_else(|| panic!("no '{words}': {:#?}", reading.facts))
        .cp
}

#[test]
fn facts_and_terms_each_add_up_to_the_score_in_every_game() {
    for mut evaluator in [Evaluator::new(random_net(8)), Evaluator::default()] {
        for position in random_positions(9, 6000).iter().step_by(40) {
            let reading = read(&mut evaluator, position, &[]).unwrap();
            assert!(
                reading.cp == evaluator.score(position) && reading.bias.abs() < 3.0,
                "{position:?}: {}",
                reading.bias
            );
            for sum in
                [reading.terms.iter().map(|term| term.cp).sum::<f64>(), reading.facts.iter().map(|fact| fact.cp).sum()]
            {
                assert!((reading.bias + sum - f64::from(reading.cp)).abs() < 1e-6, "{position:?}");
            }
            assert!(reading.terms.iter().all(|term| (0.0..=1.0).contains(&term.truth)));
        }
    }
}

/// The worth of the move is what the shares leave over, so this fails unless they are exact.
#[test]
fn the_move_is_worth_the_mean_of_the_scores_with_either_side_to_move() {
    let (mut evaluator, mut cases) = (Evaluator::new(random_net(17)), 0);
    for position in
        random_positions(18, 6000).iter().step_by(30).filter(|position| position.rules().params().sides_alternate())
    {
        let Some(passed) = position.with_turn(!position.turn()) else { continue };
        let reading = read(&mut evaluator, position, &[]).unwrap();
        let Some(tempo) = reading.facts.iter().find(|fact| fact.topic == "tempo") else { continue };
        let mean = f64::from(evaluator.net_score(position) + evaluator.net_score(&passed)) / 2.0;
        assert!((tempo.cp - mean).abs() < 2.0, "{position:?}: {} against {mean}", tempo.cp);
        cases += 1;
    }
    assert!(cases > 50);
}

/// Every piece that a text puts on a square is there, and every role that it names exists or is said to be missing.
fn assert_true(position: &Position, text: &str) {
    let words: Vec<&str> = text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()).collect();
    for (at, word) in words.iter().enumerate() {
        let Some(role) = Role::ALL.into_iter().find(|&role| word.trim_end_matches('s') == role_name(role)) else {
            continue;
        };
        let is_held = Color::ALL.iter().any(|&color| position.pocket(color, role) > 0);
        let is_missing = words[..at].iter().rev().take(2).any(|&word| word == "no");
        assert!(position.role(role).any() || is_held || is_missing, "{position:?}: {text}");
        let place = words[at + 1..].iter().find(|&&word| word != "stands").filter(|&&word| word == "on");
        let square = words[at + 1..].iter().take(3).find_map(|word| word.parse::<Square>().ok());
        if let Some(square) = square.filter(|_| place.is_some()) {
            let owner =
                words[..at].iter().rev().take(2).find_map(|word| word.strip_suffix("'s")?.to_lowercase().parse().ok());
            let piece = position.piece_at(square);
            assert!(
                piece.is_some_and(|piece| piece.role == role && owner.is_none_or(|owner| piece.color == owner)),
                "{position:?}: {text}"
            );
        }
    }
}

#[test]
fn no_text_names_what_is_not_on_the_board() {
    let mut evaluator = Evaluator::new(random_net(15));
    for position in random_positions(15, 12_000).iter().step_by(37) {
        let reading = read(&mut evaluator, position, &[]).unwrap();
        for fact in reading.facts.iter().filter(|fact| fact.topic != "ending") {
            assert_true(position, &fact.text);
            let mut pieces = fact.squares.iter().filter_map(|square| position.piece_at(square.parse().unwrap()));
            let is_named = |piece: flenn_rules::Piece| {
                (Some(piece.color.to_string()), Some(role_name(piece.role))) == (fact.color.clone(), fact.role)
            };
            assert!(fact.role.is_none() || pieces.any(is_named), "{position:?}: {fact:?}");
        }
        reading.terms.iter().filter(|term| term.node != "ending").for_each(|term| assert_true(position, &term.detail));
    }
}

#[test]
fn the_shipped_net_reads_positions_as_a_player_would() {
    assert!(shipped(&Rules::chess().start().to_string()).facts.iter().all(|fact| fact.topic == "tempo"));
    let extra_knight = shipped("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert_eq!(extra_knight.facts[0].text, "White has two knights against one");
    assert!(extra_knight.facts[0].cp > 0.7 * f64::from(extra_knight.cp));
    assert!(share(&shipped("r5k1/5ppp/3P4/8/8/8/5PPP/3R2K1 b - - 0 30"), "passed pawn on d6") < -10.0);
    assert!(
        share(&shipped("r3k3/pp3ppp/8/3n4/4P3/5N2/PP3PPP/R3K3 w - - 0 20"), "knight on d5 is attacked by a pawn")
            > 50.0
    );
}

#[test]
fn a_piece_is_worth_what_its_side_would_lose_with_it() {
    let (mut evaluator, position) =
        (Evaluator::default(), chess("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"));
    let values = piece_values(&mut evaluator, &position);
    let without = evaluator.score(&chess("2bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQk - 2 3"));
    assert!(values.contains(&(Square::A8, without - evaluator.score(&position))));
    assert!(values.len() == 30 && values.iter().all(|&(_, cp)| cp > 0), "{values:?}");
}

#[test]
fn forcing_a_pattern_recomputes_its_gate_and_nothing_else() {
    let (mut evaluator, position) = (Evaluator::new(random_net(10)), Rules::chess().start());
    let mut forcing = |node: &str, truth| read(&mut evaluator, &position, &[(node.to_owned(), truth)]);
    let [off, on] = [0.0, 1.0].map(|truth| forcing("pattern.own.147", truth).unwrap());
    let changed =
        on.terms.iter().filter(|term| off.terms.iter().any(|other| other.node == term.node && other.cp != term.cp));
    assert_eq!(changed.map(|term| term.label.as_str()).collect::<Vec<_>>(), ["king"]);
    assert!((on.bias + on.facts.iter().map(|fact| fact.cp).sum::<f64>() - f64::from(on.cp)).abs() <= 0.5);

    assert!(matches!(forcing("pattern.own.9999", 1.0), Err(ReadingError::UnknownNode(_))));
    assert!(matches!(forcing("material.stage", f64::NAN), Err(ReadingError::NoTruth(..))));
}

#[test]
fn forcing_a_term_false_takes_its_share_from_the_score() {
    let (mut evaluator, position) =
        (Evaluator::default(), chess("r1bq1rk1/pp2bppp/4pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9"));
    let total = |reading: &Reading| reading.bias + reading.terms.iter().map(|term| term.cp).sum::<f64>();
    let before = read(&mut evaluator, &position, &[]).unwrap();
    for kind in ["material.own.", "and.", "and-not.", "or.", "xor."] {
        let term = before.terms.iter().find(|term| term.node.starts_with(kind)).unwrap();
        let after = read(&mut evaluator, &position, &[(term.node.clone(), 0.0)]).unwrap();
        assert!(term.cp.abs() > 0.1 && (total(&before) - total(&after) - term.cp).abs() < 1e-6, "{term:?}");
    }
}

#[test]
fn what_variants_add_has_a_topic_of_its_own() {
    let (board, smothered) = ("4k3/3p4/8/8/8/8/3PN3/4K3", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1");
    for (spec, fen, topic, text) in [
        ("crazyhouse", format!("{board}[NN] w - - 0 1"), "hand", "White has two knights in hand"),
        (
            "crazyhouse",
            smothered.to_owned(),
            "hand",
            "White eyes a safe check by a knight dropped on f7, covering every flight square",
        ),
        (
            "crazyhouse",
            smothered.to_owned(),
            "checks",
            "Beside Black's king, Black's pawn on g7 is not attacked and is guarded by another piece",
        ),
        ("3check", format!("{board} w - - 2+3 0 1"), "checks", "White needs two more checks to win"),
        (
            "3check",
            "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 1+3 0 3".to_owned(),
            "checks",
            "White, with one check to go, eyes a bishop check by a capture on f7, which Black guards",
        ),
        (
            "antichess",
            "8/8/2p5/8/8/8/8/2R5 b".to_owned(),
            "captures",
            "White's rook on c1 has at least four waiting moves; Black could bait it by a move to c5",
        ),
        (
            "racingkings",
            "8/8/8/r7/8/7K/8/k7 w".to_owned(),
            "goal",
            "White's king on h3 can climb one rank over free, unattacked squares",
        ),
        (
            "horde",
            "4k3/8/8/8/8/P6P/1r6/8 w".to_owned(),
            "horde",
            "Black's rook on b2 is behind two pawns of the horde and reaches nine safe squares in its half",
        ),
        (
            "doublemove",
            "4k3/8/8/8/q7/8/8/1N2K3 w".to_owned(),
            "tempo",
            "Black's queen on a4 is undefended and two moves away from a knight, and White has two moves to make",
        ),
        (
            "royaltransfer",
            format!("{board} w - - 0 1 royals=d2,e8 spent=w"),
            "royals",
            "White's pawn on d2 is royal, and reaches two unattacked squares",
        ),
        (
            "royaltransfer",
            format!("{board} w - - 0 1 royals=d2,e8 spent=w"),
            "royals",
            "Black's king on e8 is royal, and reaches four unattacked squares; Black may still pass royalty on",
        ),
        ("chess+piece-hp", format!("{board} w - - 0 1 hurt=e2"), "wounds", "White's knight on e2 is hurt"),
        (
            "hitpoints",
            "4k3/8/8/3r4/8/2N5/8/4K3 b - - 0 1 hurt=d5".to_owned(),
            "wounds",
            "White's knight on c3 is unhurt and attacks the hurt rook on d5",
        ),
        (
            "atomic",
            "4k3/5p2/8/8/8/5N2/8/4K3 b".to_owned(),
            "blast",
            "A knight of White's would threaten to blow up Black's king from e5 or g5",
        ),
        (
            "atomic",
            "k4r2/5p2/8/4N3/8/8/8/4K3 b".to_owned(),
            "blast",
            "A knight of White's attacks Black's pawn on f7, which would blow up a rook too",
        ),
        (
            "coregal",
            "q3k3/8/8/3N4/8/8/8/1Q2K3 b".to_owned(),
            "royals",
            "From c7, a knight of White's would attack two of Black's royals",
        ),
        ("minishogi", "4k/5/2G2/5/K4[S] w".to_owned(), "fairy", "White's gold on c3 could capture on six squares"),
        (
            "minishogi",
            "4k/5/2G2/5/K4[S] w".to_owned(),
            "fairy",
            "White's gold on c3 is two ranks in front of Black's king, two files aside",
        ),
        ("minishogi", "4k/5/2G2/5/K4[S] w".to_owned(), "hand", "White holds one silver to drop"),
        ("kingofthehill", "4k3/8/8/8/8/4K3/P7/8 b".to_owned(), "goal", "White's king on e3 is one step from the goal"),
    ] {
        let position = Rules::parse(spec).unwrap().position(&fen).unwrap();
        let facts = read(&mut Evaluator::new(random_net(11)), &position, &[]).unwrap().facts;
        assert!(facts.iter().any(|fact| (fact.topic, fact.text.as_str()) == (topic, text)), "{facts:#?}");
    }
}

#[test]
fn a_queen_is_not_blamed_for_its_rival_being_royal() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1 royals=e1,d8 spent=b";
    let position = Rules::parse("royaltransfer").unwrap().position(fen).unwrap();
    let facts = read(&mut Evaluator::default(), &position, &[]).unwrap().facts;
    assert!(facts.iter().filter(|fact| fact.topic == "activity").all(|fact| fact.cp.abs() < 80.0), "{facts:#?}");
}

#[test]
fn a_known_ending_is_a_term_and_a_fact() {
    let reading = shipped("7k/8/8/7P/8/8/4B3/4K3 w");
    let ending = reading.terms.iter().find(|term| term.node == "ending").unwrap();
    assert!(reading.cp == 0 && ending.cp < -50.0 && share(&reading, "wrong bishop") == ending.cp, "{ending:?}");
}

#[test]
fn an_older_net_has_a_score_and_no_facts() {
    let net = Net::from_bytes(include_bytes!("../../../flenn/fixtures/version-3.safetensors.zst")).unwrap();
    let position = chess("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
    let reading = read(&mut Evaluator::new(net.into()), &position, &[]).unwrap();
    assert!(reading.cp == 528 && reading.bias == 528.0 && reading.facts.is_empty() && reading.terms.is_empty());
}
