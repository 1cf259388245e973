//! Play at a chosen Elo.

use std::collections::HashSet;

use flenn_rules::{Catalog, Color, Game, Rules};
use flenn_search::{Engine, Limits, MIN_ELO};

use crate::game;

fn at_elo(elo: u32) -> Limits {
    let mut limits = Limits::default();
    limits.elo = Some(elo);
    limits
}

fn seeded() -> Engine {
    let mut engine = Engine::default();
    engine.set_seed(1);
    engine
}

fn choices(game: &Game, elo: u32) -> HashSet<String> {
    let mut engine = seeded();
    (0..100).map(|_| game.position().san(engine.search(game, &at_elo(elo)).best().unwrap())).collect()
}

#[test]
fn a_club_player_varies_but_keeps_the_queen() {
    let attacked = game("chess", "rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR b KQkq - 1 3");
    let safe = ["Qa5", "Qd6", "Qd8", "Qd7", "Qe5+", "Qe6+", "Qf5", "Qc5", "Qc6", "Qd4", "Qg5"];
    let played = choices(&attacked, 1800);
    assert!(played.len() > 1 && played.iter().all(|san| safe.contains(&san.as_str())), "{played:?}");
}

#[test]
fn a_beginner_takes_a_mate_in_one() {
    assert_eq!(choices(&game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), 0), HashSet::from(["Ra8#".to_owned()]));
}

#[test]
fn a_much_higher_elo_wins_a_match() {
    let mut engine = seeded();
    let mut wins_as = |strong: Color| {
        let mut game = Game::new(Rules::chess().start());
        while game.outcome().is_none() {
            let elo = if game.position().turn() == strong { 1800 } else { MIN_ELO };
            engine.clear();
            game.play(engine.search(&game, &at_elo(elo)).best().unwrap());
        }
        game.outcome().unwrap().winner == Some(strong)
    };
    assert!(Color::ALL.repeat(3).into_iter().filter(|&color| wins_as(color)).count() >= 5);
}

#[test]
fn every_variant_gets_a_legal_move_and_the_lines_asked_for() {
    let (mut engine, mut limits) = (seeded(), at_elo(1000));
    limits.lines = 2;
    for variant in Catalog::default().variants() {
        let game = Game::new(Rules::parse(&variant.name).unwrap().start());
        let report = engine.search(&game, &limits);
        assert!(game.position().is_legal(report.best().unwrap()) && report.lines.len() == 2, "{}", variant.name);
    }
    assert_eq!(engine.search(&game("chess", "R5k1/5ppp/8/8/8/8/8/4K3 b"), &limits).best(), None);
}
