//! A written game reads back whole, whatever its rules and whatever text goes with it.

use fastrand::Rng;
use flenn_formats::{Eval, GameResult, Kind, Record, write_pgn};
use flenn_rules::testing::{random_game, random_rules};
use flenn_rules::{Catalog, Game, Rules};

use crate::support::*;

const RESULTS: [Option<GameResult>; 4] =
    [None, Some(GameResult::WhiteWins), Some(GameResult::Draw), Some(GameResult::BlackWins)];

#[track_caller]
fn assert_same(record: &Record, game: &Game, text: &str) {
    let identity = |game: &Game| (game.start().rules().spec(), game.start().to_string(), game.moves().to_vec());
    assert_eq!(identity(&record.game), identity(game), "{text}");
    assert_eq!(record.kind, Kind::Game, "{text}");
}

/// The part of `game` after its first `plies`.
fn continuation(game: &Game, plies: usize) -> Game {
    let mut rest = Game::new(game.replay().nth(plies).map_or(*game.position(), |(position, _)| position));
    game.moves().iter().skip(plies).for_each(|&mv| rest.play(mv));
    rest
}

#[test]
fn games_of_every_variant_and_of_random_combinations() {
    let mut rng = Rng::with_seed(1);
    let catalog = Catalog::default();
    let mut all_rules: Vec<_> = catalog.variants().iter().map(|variant| Rules::parse(&variant.name).unwrap()).collect();
    all_rules.extend((0..200).map(|_| random_rules(&mut rng)));
    for rules in all_rules {
        let whole = random_game(rules, &mut rng, 120);
        let games = [0, rng.usize(..=whole.moves().len()), usize::MAX].map(|plies| continuation(&whole, plies));
        let result = RESULTS[rng.usize(..RESULTS.len())];
        let comments: Vec<_> = (0..60).map(|_| rng.bool().then(|| "a note".to_owned())).collect();
        let text: String = games.iter().map(|game| write_pgn(&[], game, &comments, result)).collect();
        let read = records(&text);
        assert_eq!(read.len(), games.len(), "{text}");
        for (record, game) in read.iter().zip(&games) {
            assert_same(record, game, &text);
            assert_eq!(record.result, result);
        }
    }
}

#[test]
fn a_users_variant_reads_back_without_its_file() {
    let in_check = "[[variant]]\nname = \"in-check\"\nfen = \"k7/8/8/8/8/8/8/R3K3 b - - 0 1\"\n";
    let catalog = catalog(format!("{VARIANTS}{in_check}")).unwrap();
    for name in ["hill-bomb", "pawn-ending", "mates", "in-check"] {
        let game = random_game(catalog.rules(name).unwrap(), &mut Rng::with_seed(2), 20);
        let text = write_pgn(&[], &game, &[], None);
        assert_same(&only_record(&text), &game, &text);
    }
}

#[test]
fn users_text_stays_text() {
    const PIECES: &str = "\"|\\|]|[|{|}|(|)|;|%|\n|\r|\n\n| | |\0|\u{200b}|\u{feff}|\u{2028}|”|é|1-0|*|e4|puzzle|\
                          mate in 2|[Event \"x\"]| \u{200b}[Event \"x\"]|\"] [Variant \"atomic\"]";
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let mut rng = Rng::with_seed(3);
    let game = continuation(&random_game(Rules::chess(), &mut rng, 16), 8);
    let mut noise = || (0..rng.usize(..30)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
    for _ in 0..500 {
        let name = noise();
        let tags = ["Event", "White", "Termination", "FEN", "rules", "Result", &name].map(|name| (name, noise()));
        let comments: Vec<_> = game.moves().iter().map(|_| Some(noise())).collect();
        let text = write_pgn(&tags, &game, &comments, None);
        let record = only_record(&text);
        assert_same(&record, &game, &text);
        assert_eq!((record.result, record.mate_in), (None, None), "{text}");
        assert!(!text.contains("\n%"), "{text}");
    }
}

#[test]
fn the_text_is_standard_pgn() {
    let mut game = Game::new(Rules::chess().start());
    for text in ["e4", "e5", "Nf3"] {
        game.play_text(text).unwrap();
    }
    let id = r#"a "b" \"#;
    let tags = [("White", "Zoë".to_owned()), ("GameId", id.to_owned())];
    let text = write_pgn(&tags, &game, &[Some("[%eval 0.3] {best}".to_owned())], Some(GameResult::Draw));
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Zoë"]
[Black "?"]
[Result "1/2-1/2"]
[GameId "a \"b\" \\"]
[Variant "Standard"]
[Rules "chess"]

1. e4 {[%eval 0.3] (best)} 1... e5 2. Nf3 1/2-1/2

"#;
    assert_eq!(text, expected);
    let record = only_record(text);
    assert_eq!((record.id.as_deref(), record.evals[1]), (Some(id), Some(Eval::Cp(-30))));
}
