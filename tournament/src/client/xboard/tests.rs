//! The XBoard client against a scripted engine.

use super::*;
use crate::client::tests::{TELLS_WHAT_IT_HEARD, mock};

const MODERN: &str = "ping=1 setboard=1 usermove=1 nps=1 done=1";
const VARIANTS: &str = r#"variants="normal,fischerandom,giveaway,King-of-the-Hill,3check,berolina""#;

fn start(on_go: &str, features: &[&str], options: &[(&str, &str)]) -> Result<XBoardClient, ClientError> {
    let options: Vec<_> = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    XBoardClient::start(&mock(on_go, features), &options, Timeouts::default())
}

fn game(spec: &str, fen: Option<&str>, moves: &str) -> Game {
    let rules = Rules::parse(spec).unwrap();
    let mut game = Game::new(fen.map_or(rules.start(), |fen| rules.position(fen).unwrap()));
    moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
    game
}

fn heard(features: &str, game: &Game, go: Go) -> String {
    let mut client = start(TELLS_WHAT_IT_HEARD, &[VARIANTS, features], &[]).unwrap();
    client.search(game, &go).unwrap_err().to_string()
}

#[test]
fn names_each_game_and_gives_its_start() {
    let checked = "4k3/8/8/8/8/8/8/R3K3 b Q - 1+3 4 30";
    for (spec, fen, moves, expected) in [
        ("chess", None, "e4", "new; force; easy; post; force; usermove e2e4; "),
        ("kingofthehill", None, "", "new; variant King-of-the-Hill; force; easy; post; force; "),
        ("antichess", None, "", "variant giveaway; force; easy; post; setboard rnbqkbnr/"),
        ("layout:chess960:3", None, "O-O", "BQNNRKRB w GEge - 0 1; force; usermove O-O; "),
        ("3check", Some(checked), "", "setboard 4k3/8/8/8/8/8/8/R3K3 b Q - 4 1 +2+0; "),
        ("horde", None, "", "the engine does not play horde"),
        ("doublemove", None, "", "cannot carry"),
    ] {
        let told = heard(MODERN, &game(spec, fen, moves), Go::Depth(2));
        assert!(told.contains(expected), "{told}");
    }
}

#[test]
fn an_engine_that_takes_a_spec_plays_any_game() {
    let features = format!(r#"variants="normal,fairy" option="Rules -string " {MODERN}"#);
    let told = heard(&features, &game("cylinder+atomic", None, ""), Go::Depth(2));
    assert!(told.contains("new; option Rules=chess+") && told.contains("; variant fairy; force; "), "{told}");
}

#[test]
fn an_engine_without_setboard_is_given_what_edit_can_say() {
    let told = |fen| heard("ping=1 san=1 done=1", &game("chess", Some(fen), "Kd7"), Go::Depth(2));
    let edited = told("4k3/8/8/8/8/8/8/R3K3 b Q - 0 1");
    assert!(edited.contains("3; edit; #; Ra1; Ke1; c; Ke8; .; force; Kd7; "), "{edited}");
    for fen in ["4k3/8/8/8/8/8/8/R3K3 b - - 0 1", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1"] {
        assert!(told(fen).contains("has no setboard"), "{fen}");
    }
}

#[test]
fn gives_each_kind_of_limit() {
    let millis = Duration::from_millis;
    let clock = |moves_to_go| Go::Clock {
        white: millis(500),
        black: millis(61_239),
        white_increment: millis(0),
        black_increment: millis(50),
        moves_to_go,
    };
    for (go, expected) in [
        (Go::Depth(4), "st 300; sd 4; "),
        (Go::Nodes(900), "st 1; nps 900; time 100; "),
        (Go::MoveTime(millis(2000)), "st 2; time 200; "),
        (Go::MoveTime(millis(200)), "level 1 0:01 0; time 20; "),
        (clock(None), "level 0 1:01 0.05; time 6123; otim 50; go"),
        (clock(Some(40)), "level 40 1:01 0.05; "),
    ] {
        let told = heard(MODERN, &game("chess", None, "e4 e5 d4"), go);
        assert!(told.contains(expected), "{told}");
    }
    assert!(heard("done=1", &game("chess", None, ""), Go::Nodes(9)).contains("no limit of nodes"));
}

#[test]
fn checks_and_sets_options() {
    let offered =
        [r#"myname="Mock 2" memory=1 option="Multi-PV -x -spin 0 0 9""#, r#"option="Resign -check 0""#, MODERN];
    let with = |options| start(TELLS_WHAT_IT_HEARD, &offered, options);
    let mut client = with(&[("hash", "8"), ("multi-pv -x", "9"), ("Resign", "true")]).unwrap();
    assert_eq!(client.name(), "Mock 2");
    let told = client.search(&game("chess", None, ""), &Go::Depth(1)).unwrap_err().to_string();
    assert!(told.contains("memory 8; option Multi-PV -x=9; option Resign=1; "), "{told}");
    assert!(matches!(with(&[("Multi-PV -x", "10")]), Err(ClientError::OptionValue { .. })));
    assert!(matches!(with(&[("Threads", "2")]), Err(ClientError::UnknownOption { .. })));
}

#[test]
fn an_engine_that_never_says_it_is_done_plays_all_the_same() {
    let mut client = start("echo '2 31 0 420 e4'; echo move e4", &["setboard=1"], &[]).unwrap();
    let Answer { score, depth, nodes, .. } = client.search(&game("chess", None, ""), &Go::Depth(2)).unwrap();
    assert_eq!((score, depth, nodes), (Some(flenn_formats::Eval::Cp(31)), 2, 420));
    assert!(!client.is_reusable());
}

#[test]
fn what_follows_a_move_is_heard_before_the_next() {
    let mut client = start("echo move e2e4; echo resign", &[MODERN], &[]).unwrap();
    client.search(&game("chess", None, ""), &Go::Depth(1)).unwrap();
    assert!(matches!(client.search(&game("chess", None, "e4 e5"), &Go::Depth(1)), Err(ClientError::Resigned)));
}
