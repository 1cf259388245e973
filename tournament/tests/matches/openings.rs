//! Books and random openings.

use std::collections::HashSet;

use flenn_formats::Spelling;
use flenn_tournament::MatchError;

use crate::Trial;

/// Plays the match, and returns the FEN that each pair of games reached after `plies`.
fn openings(trial: &Trial, plies: usize) -> Vec<String> {
    trial.play();
    let fens: Vec<_> =
        trial.records().iter().map(|record| record.game.replay().nth(plies).unwrap().0.to_string()).collect();
    assert!(fens.chunks(2).all(|pair| pair[0] == pair[1]), "{fens:?}");
    fens.into_iter().step_by(2).collect()
}

fn trial(spec: &str, games: u32, seed: u64) -> Trial {
    let mut trial = Trial::new(spec, &["greedy", "aimless"], games);
    trial.plan.seed = seed;
    trial.plan.adjudication.max_moves = 1;
    trial
}

#[test]
fn the_seed_alone_chooses_random_openings() {
    let first = openings(&trial("chess960", 8, 0), 8);
    assert_eq!(openings(&trial("chess960", 4, 0), 8), first[..2]);
    let all: HashSet<_> = first.into_iter().chain(openings(&trial("chess960", 8, 1), 8)).collect();
    assert_eq!(all.len(), 8);
}

#[test]
fn a_book_is_shuffled_and_used_up_before_it_repeats() {
    let book = "aabcdefgh".chars().map(|file| format!("[Event \"?\"]\n\n1. {file}3 e5 *\n\n")).collect::<String>();
    let long = trial("chess", 18, 0).with_book(&book);
    assert!(long.prepare().unwrap().warnings()[0].contains("repeat after 16 games"));
    let drawn = openings(&long, 2);
    assert_eq!((drawn.iter().collect::<HashSet<_>>().len(), &drawn[8]), (8, &drawn[0]));
    assert_eq!(openings(&trial("chess", 6, 0).with_book(&book), 2), drawn[..3]);
    assert_ne!(openings(&trial("chess", 18, 1).with_book(&book), 2), drawn);
}

#[test]
fn a_long_line_is_cut_to_length() {
    let mut trial = trial("chess", 2, 0).with_book("[Event \"?\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n");
    assert!(trial.refusal().to_string().contains("already over (checkmate)"));
    trial.plan.opening_plies = Some(1);
    assert_eq!(openings(&trial, 1), ["rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1"]);
}

#[test]
fn bad_entries_are_skipped_with_a_warning() {
    let good = "4k3/pppp4/8/8/8/8/4PPPP/4K3 b - - 0 1";
    let trial = trial("chess", 2, 0).with_book(&format!("{good}\n4k3/8/8/8/8/8/8/4K3 w - -\n9/9 w - -\n"));
    let warnings = trial.prepare().unwrap().warnings().join("\n");
    assert!(warnings.contains("book:2: ") && warnings.contains("2 of the book's entries"), "{warnings}");
    assert_eq!(openings(&trial, 0), [good]);
}

#[test]
fn a_book_with_nothing_to_play_is_refused() {
    assert!(matches!(trial("chess", 2, 0).with_book("").refusal(), MatchError::Book(_)));
    let other_game = trial("chess", 2, 0).with_book("[Variant \"Atomic\"]\n\n1. e4 *\n");
    assert!(other_game.refusal().to_string().contains("the game is atomic, not chess"));
}

#[test]
fn an_engine_against_itself_plays_no_game_twice() {
    let mut twins = Trial::new("chess", &["greedy", "greedy"], 6);
    twins.plan.adjudication.max_moves = 3;
    assert_eq!(twins.play().repeated, 0);
    // These differ in an option that changes no move.
    twins.plan.entrants[0].options.push(("Score".to_owned(), "1".to_owned()));
    assert_eq!(twins.play().repeated, 3);
}

#[test]
fn a_book_of_chess960_makes_the_match_chess960() {
    let arrays = ["rnbbnkrq", "rkrbbnnq", "rnbqkbnr"];
    let book = arrays.map(|rank| format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq -\n", rank.to_uppercase()));
    let trial = trial("atomic", 6, 0).with_book(&book.concat());
    assert_eq!(openings(&trial, 0).into_iter().collect::<HashSet<_>>().len(), 3);
    assert_eq!(trial.tags("Rules"), ["layout:chess960+atomic"; 6]);
}

#[test]
fn the_variant_tag_can_suit_cute_chess() {
    for (spec, spelling, tag) in [
        ("3check", Spelling::Lichess, "Three-check"),
        ("3check", Spelling::CuteChess, "3check"),
        ("chess960", Spelling::Lichess, "Fischerandom"),
    ] {
        let mut trial = trial(spec, 1, 0);
        trial.plan.spelling = spelling;
        trial.play();
        assert_eq!(trial.tags("Variant"), [tag]);
    }
}
