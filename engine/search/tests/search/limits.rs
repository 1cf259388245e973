//! Limits, lines and threads.

use flenn_rules::{Game, Rules};
use flenn_search::{Engine, Limits, Score, Signals, bench_positions};

use crate::game;

fn start() -> Game {
    Game::new(Rules::chess().start())
}

#[test]
fn one_thread_repeats_itself_and_stops_at_its_node_limit() {
    let mut engine = Engine::default();
    for position in bench_positions() {
        let [first, second] = [(); 2].map(|()| {
            engine.clear();
            engine.search(&Game::new(position), &Limits::nodes(5001))
        });
        assert_eq!((&first.lines, first.nodes), (&second.lines, 5001), "{position}");
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_scored_move() {
    let signals = Signals::default();
    signals.stop();
    let game = game("chess", "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1");
    let report = Engine::default().search_with(&game, &Limits::default(), &signals, |_| ());
    assert_eq!(game.position().san(report.best().unwrap()), "exd5");
}

#[test]
fn every_limit_holds_where_depth_one_has_no_end() {
    const QUEENS: &str = "rnbqkbnr/qqqppqqq/qqqqqqqq/rrrrrrrr/RRRRRRRR/QQQQQQQQ/QQQPPQQQ/RNBQKBNR w";
    let stopped = Signals::default();
    stopped.stop();
    let mut timed = Limits::default();
    timed.time = Some(std::time::Duration::ZERO);
    for game in [game("chess", QUEENS), game("antichess+double-move", QUEENS), game("crazyhouse", QUEENS)] {
        for (limits, signals, most) in [
            (Limits::nodes(0), &Signals::default(), 0),
            (Limits::nodes(77), &Signals::default(), 77),
            (timed.clone(), &Signals::default(), 1100),
            (Limits::default(), &stopped, 1100),
        ] {
            let report = Engine::default().search_with(&game, &limits, signals, |_| ());
            assert!(report.nodes <= most && game.position().is_legal(report.best().unwrap()), "{report:?}");
        }
    }
}

#[test]
fn a_win_on_the_spot_needs_no_node() {
    let report = Engine::default().search(&game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w"), &Limits::nodes(1));
    assert_eq!(report.lines[0].score, Score::Mate(1));
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    let mut limits = Limits::depth(6);
    limits.lines = 99;
    let lines = Engine::default().search(&start(), &limits).lines;
    let firsts: std::collections::HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!((lines.len(), firsts.len()), (20, 20));
    assert!(lines.is_sorted_by(|a, b| matches!((a.score, b.score), (Score::Cp(a), Score::Cp(b)) if a >= b)));
}

#[test]
fn only_the_given_moves_are_searched() {
    let (game, mut limits) = (game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), Limits::depth(6));
    limits.moves = ["Kd1", "Kf1"].map(|text| game.position().parse_move(text).unwrap()).to_vec();
    assert!(limits.moves.contains(&Engine::default().search(&game, &limits).best().unwrap()));
}

#[test]
fn a_search_for_mate_ends_with_or_without_one() {
    let mut limits = Limits::default();
    limits.mate = Some(2);
    let found = Engine::default().search(&game("chess", "5r1k/6pp/7N/8/8/1Q6/8/K7 w - - 0 1"), &limits);
    assert_eq!(found.lines[0].score, Score::Mate(2));
    let not_found = Engine::default().search(&game("chess", "8/8/4k3/4p3/4P3/4K3/8/8 w - - 0 1"), &limits);
    assert!(matches!(not_found.lines[0].score, Score::Cp(_)));
}

#[test]
fn a_position_without_moves_has_a_score_and_no_move() {
    for (fen, score) in
        [("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", Score::Mate(0)), ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", Score::Cp(0))]
    {
        let report = Engine::default().search(&game("chess", fen), &Limits::depth(3));
        assert_eq!((report.best(), report.lines[0].score), (None, score));
    }
}

#[test]
fn threads_share_the_work_and_find_the_mate() {
    let mut engine = Engine::default();
    engine.set_threads(4).unwrap();
    let game = game("chess", "4r2k/6pp/8/6N1/8/1Q6/8/K7 w - - 0 1");
    let mut limits = Limits::default();
    limits.mate = Some(4);
    assert_eq!(engine.search(&game, &limits).lines[0].score, Score::Mate(4));
    assert!(engine.search(&start(), &Limits::nodes(200_000)).nodes >= 200_000);
}

#[test]
fn threads_are_kept_between_searches_and_clear_the_whole_table() {
    let (mut engine, alone) = (Engine::default(), Engine::default().search(&start(), &Limits::depth(8)));
    for threads in [3, 3, 5] {
        engine.set_threads(threads).unwrap();
        let best = engine.search(&start(), &Limits::nodes(100_000)).best();
        assert!(start().position().is_legal(best.unwrap()));
    }
    engine.clear();
    engine.set_threads(1).unwrap();
    assert_eq!(engine.search(&start(), &Limits::depth(8)).nodes, alone.nodes);
}

#[test]
fn the_deepest_search_ends() {
    let report = Engine::default().search(&game("chess", "8/8/4k3/8/8/8/8/4KN2 w - - 0 1"), &Limits::depth(u32::MAX));
    assert!(report.lines[0].depth >= 100);
}
