//! Damaged FENs, specs and moves are refused in one line, or mean just what they say.

use fastrand::Rng;
use flenn_rules::testing::{random_game, random_move, random_rules};
use flenn_rules::{Color, Move, MoveKind, Position, Rules, Square};

use crate::plain::{Plain, State};
use crate::seeds;

const FRAGMENTS: &str = "/ [ ] ~ + - = , : @ > x t 0 1 3 8 9 99999999999 k K q Q p P r N M w b a h H e3 d6 e4 é ♞ \0 \n \
    half=1 hurt=e1 royals=e1,e8 spent=w +1+0 @black :all O-O";

fn mutate(text: &str, rng: &mut Rng) -> String {
    let fragments: Vec<&str> = FRAGMENTS.split(' ').chain([" ", " "]).collect();
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..=2) {
        let (at, other) = (rng.usize(..=letters.len()), rng.usize(..=letters.len()));
        let next = (at + 1).min(letters.len());
        let fragment = fragments[rng.usize(..fragments.len())];
        match rng.u8(..8) {
            0 => letters.truncate(at),
            1 => drop(letters.drain(at..next)),
            2 if at.max(other) < letters.len() => letters.swap(at, other),
            3 => letters.extend(format!(" {fragment}").chars()),
            4 => drop(letters.splice(at..at, fragment.chars())),
            _ => drop(letters.splice(at..next, fragment.chars())),
        }
    }
    letters.into_iter().collect()
}

fn assert_one_line(error: impl ToString) {
    let message = error.to_string();
    assert!(!message.is_empty() && message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

fn random_position(rng: &mut Rng) -> Position {
    let plies = rng.usize(..80);
    *random_game(random_rules(rng), rng, plies).position()
}

/// The 64 squares, with a dot for each empty one, then the pocket in sorted order.
fn spelt_out(placement: &str) -> String {
    let mut letters = Vec::new();
    for letter in placement.chars().filter(|letter| !"/[]~-".contains(*letter)) {
        letters.extend(letter.to_digit(10).map_or(vec![letter], |gap| vec!['.'; gap as usize]));
    }
    letters[64..].sort();
    letters.into_iter().collect()
}

/// Only castling rights and the en passant square may be dropped, and nothing may be added.
fn assert_says(position: &Position, text: &str) {
    let fen = position.to_string();
    let (given, written): (Vec<&str>, Vec<&str>) = (text.split_whitespace().collect(), fen.split(' ').collect());
    assert_eq!(spelt_out(given[0]), spelt_out(written[0]), "{text}");
    let plain: Vec<&str> = given[1..].iter().copied().filter(|word| !word.contains(['=', '+'])).collect();
    let field = |index: usize, default| plain.get(index).copied().unwrap_or(default);
    assert_eq!(field(0, "w").to_lowercase(), written[1], "{text}");
    for color in Color::ALL {
        let stated = field(1, "-").chars().filter(|c| c.is_alphabetic() && c.is_uppercase() == color.is_white());
        assert!((position.castling_rooks() & position.side(color)).count() <= stated.count(), "{text}");
    }
    assert!(written[3].get(..2).is_none_or(|skipped| field(2, "-").contains(skipped)), "{text}");
    assert_eq!(field(3, "0").parse(), Ok(position.quiet_half_moves()), "{text}");
    assert_eq!(field(4, "1").parse().map(|number: u32| number.max(1)), Ok(position.move_number()), "{text}");
    assert_eq!(given.contains(&"half=1"), position.is_mid_turn(), "{text}");
    let listed = |name: &str| {
        let list = given.iter().find_map(|word| word.strip_prefix(name))?;
        Some(list.split_terminator(',').map(|square| square.parse::<Square>().unwrap()).collect())
    };
    assert_eq!(listed("hurt=").unwrap_or_default(), position.hurt(), "{text}");
    let royals = position.royals(Color::White) | position.royals(Color::Black);
    assert_eq!(listed("royals=").unwrap_or(royals), royals, "{text}");
}

#[test]
fn a_damaged_fen_is_refused_or_played_as_written() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in seeds(600) {
        let rng = &mut Rng::with_seed(seed);
        let original = random_position(rng);
        let (rules, plain) = (original.rules(), Plain::new(original.rules()));
        for _ in 0..100 {
            let text = mutate(&original.to_string(), rng);
            let Ok(position) = rules.position(&text).map_err(assert_one_line) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            assert_says(&position, &text);
            assert_eq!(position.perft(1), plain.successors(&State::of(&position)).len() as u64, "{rules:?} ; {text}");
            let next = random_move(&position, rng).map(|mv| position.play(mv));
            for position in [position].into_iter().chain(next) {
                let again = rules.position(&position.to_string()).map(|again| again.hash());
                assert_eq!(again.map_err(|error| error.to_string()), Ok(position.hash()), "{position:?} from {text}");
            }
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_damaged_spec_is_refused_or_names_the_presets_written() {
    for seed in seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let original = random_rules(rng).spec();
        for _ in 0..50 {
            let text = mutate(original, rng);
            let Ok(rules) = Rules::parse(&text).map_err(assert_one_line) else { continue };
            for part in text.to_lowercase().split('+').skip(1) {
                let name = part.trim().split(['@', ':']).next().unwrap();
                assert!(rules.presets().any(|preset| preset.name == name), "{text} is {rules:?}");
            }
            assert!(rules.start().perft(1) > 0, "{text}");
            assert!(std::ptr::eq(Rules::parse(rules.spec()).unwrap(), rules), "{text} is {rules:?}");
        }
    }
}

/// Whether `text` names the target of `mv`, and its promotion if it has one.
fn describes(text: &str, position: &Position, mv: Move) -> bool {
    let target = mv.to().to_string();
    match mv.kind() {
        MoveKind::Castle => text.contains('-') || text.contains(&target) || text.contains(&position.uci(mv)[2..]),
        MoveKind::Promotion(role) => text
            .rsplit_once(&target)
            .is_some_and(|(_, rest)| rest.to_uppercase().contains(position.rules().letter(role))),
        _ => text.contains(&target),
    }
}

#[test]
fn a_damaged_move_is_refused_or_is_a_legal_move_that_it_describes() {
    for seed in seeds(600) {
        let rng = &mut Rng::with_seed(seed);
        let position = random_position(rng);
        let moves = position.legal_moves();
        for original in moves.iter().flat_map(|&mv| [position.san(mv), position.uci(mv)]) {
            let text = mutate(&original, rng);
            if let Ok(mv) = position.parse_move(&text).map_err(assert_one_line) {
                let read = position.uci(mv);
                assert!(moves.contains(&mv) && describes(&text, &position, mv), "{position:?}: {text} is {read}");
            }
        }
    }
}

#[test]
fn the_fullest_boards_fit_the_move_list() {
    let ring = "QQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQQ";
    let halves = "KKKKKKKK/KKKKKKKK/KKKKKKKK/KKKKKKKK/NNNNNNNN/NNNNNNNN/NNNNNNNN/NNNNNNbb";
    for (spec, fen, at_least) in [
        ("layout:pawns-only+crazyhouse+bouncing-pieces-2", format!("{ring}[QRBNPp]"), 400),
        ("layout:pawns-only+transferable-royalty+capture-to-win", halves.to_owned(), 960),
    ] {
        let position = Rules::parse(spec).unwrap().position(&fen).unwrap();
        assert!(position.legal_moves().len() >= at_least, "{position:?}");
    }
}
