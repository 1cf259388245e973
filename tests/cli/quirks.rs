//! What each known client sends that a plain reading of the protocols would not expect.

use std::process::Command;

use flenn_rules::Rules;

use crate::gui::{Gui, count};
use crate::xboard::{answers, greeted};

fn fen_after(gui: &mut Gui, commands: &str) -> String {
    let said = gui.ask(&format!("{commands}\nd"), "Fen: ");
    assert_eq!(said.len(), 1, "{said:?}");
    said[0]["Fen: ".len()..].to_owned()
}

#[test]
fn each_clients_fen_dialect_gives_the_same_position() {
    let mut gui = Gui::start();
    let (usual, zh) = ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "4k3/8/8/8/8/8/8/Q~3K3");
    let berolina = "4k3/8/8/8/3pP3/8/8/4K3 b -";
    for (variant, dialects) in [
        ("fischerandom", vec![format!("{usual} w KQkq - 0 1"), format!("{usual} w HAha - 0 1")]),
        ("crazyhouse", vec![format!("{usual}[] w KQkq - 0 1"), format!("{usual}[-] w KQkq - 0 1")]),
        ("crazyhouse", vec![format!("{zh}[QNpp] w - - 0 1"), format!("{zh}/QNpp w - - 0 1")]),
        ("3check", vec![format!("{usual} w KQkq - 2+3 0 1"), format!("{usual} w KQkq - 0 1 +1+0")]),
        ("3check", vec![format!("{usual} w KQkq - 3+3 0 1"), format!("{usual} w KQkq - 0 1")]),
        ("suicide", vec![format!("{usual} w - - 0 1"), format!("{usual} w KQkq - 0 1")]),
        ("berolina", vec![format!("{berolina} d3e4 0 1"), format!("{berolina} d3 0 1")]),
        ("standard", vec!["4k3/8/8/8/4P3/8/8/4K3 b - - 0 1".into(), "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1".into()]),
    ] {
        for fen in &dialects {
            let commands = format!("setoption name UCI_Variant value {variant}\nposition fen {fen}");
            assert_eq!(fen_after(&mut gui, &commands), dialects[0]);
        }
    }
}

#[test]
fn cute_chess_over_uci() {
    let mut gui = Gui::start();
    let greeting = gui.ask("uci", "uciok");
    for option in greeting.iter().filter_map(|line| line.strip_prefix("option name ")) {
        let name = option.split_once(" type ").unwrap().0;
        assert!(name.split(' ').all(|word| !["name", "default", "min", "max", "var"].contains(&word)), "{name}");
    }
    let opening = "setoption name UCI_Variant value knightmate\nucinewgame\nsetoption name Ponder value false\n\
        setoption name UCI_Opponent value none none computer Some Engine\nposition startpos\nposition startpos moves e1f3";
    assert!(fen_after(&mut gui, opening).contains("/5K2/PPPPPPPP/RMBQ1BMR b"));
    assert_ne!(gui.best_move("isready\ngo wtime 40 btime -12 depth 3 nodes 900"), "0000");
}

#[test]
fn cute_chess_over_xboard() {
    let mut gui = greeted();
    let opening = "rejected sigint\nnew\nvariant racingkings\nforce\nb2b3\n\
        setboard 8/8/8/8/8/7K/krbnNBR1/qrbnNBRQ b - - 1 1\nst 0\npost\neasy\ntime 2\notim 0\ngo";
    let said = answers(&mut gui, opening);
    assert_eq!((count(&said, "Illegal"), count(&said, "move ")), (0, 1), "{said:?}");
    assert_eq!(answers(&mut gui, "?\nforce\nresult 1-0 {White wins}"), [""; 0]);
}

#[test]
fn chess960_castling_is_spelled_out_for_xboard() {
    let castling_mates = "new\nvariant fischerandom\nforce\nsd 1\nsetboard 4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1";
    let mut gui = greeted();
    assert_eq!(answers(&mut gui, &format!("{castling_mates}\ngo")), ["move O-O", "1-0 {checkmate}"]);
    assert_eq!(answers(&mut gui, &format!("{castling_mates}\nusermove O-O")), [""; 0]);
}

#[test]
fn arena_greets_in_both_protocols_and_spells_out_castling() {
    let mut gui = Gui::start();
    assert_eq!(count(&gui.ask("xboard\r\nuci\r", "uciok"), "id name"), 1);
    assert_eq!(gui.ask("new\nrandom\nlevel 0 5 0\nisready", "readyok").len(), 4);
    let castle = "setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/1K5R w H - 0 1 moves O-O";
    assert!(fen_after(&mut gui, castle).contains("/5RK1 b"));
}

#[test]
fn xboard_opens_a_game_and_lets_a_user_try_a_forbidden_move() {
    let mut gui = greeted();
    let opening = "accepted highlight\nmemory 68\negtpath syzygy /no such folder\ncores 1\nnew\nrandom\nvariant atomic\n\
        level 40 5 0\npost\nhard\ncomputer\nname Some One\nrating 0 1500\nics -\nforce";
    assert!(answers(&mut gui, opening).iter().all(|line| line.starts_with('#')));
    assert_eq!(answers(&mut gui, "setboard 4k3/8/8/8/8/8/r7/4K3 w - - 0 1\nusermove e1e2"), ["Illegal move: e1e2"]);
    let two_pawns_fit = "new\nvariant berolina\nsetboard 4k3/8/8/8/2PpP3/8/8/4K3 b - d3 0 1";
    assert_eq!(count(&answers(&mut gui, two_pawns_fit), "tellusererror"), 0);
}

#[test]
fn xboard_saves_a_royal_knights_castling_as_its_own_move() {
    let rules = Rules::parse("knightmate").unwrap();
    let position = rules.position("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1").unwrap();
    assert_eq!(position.san(position.parse_move("Kc1").unwrap()), "O-O-O");
    assert!(Rules::chess().position(&position.to_string()).unwrap().parse_move("Nc1").is_err());
}

#[test]
fn fastchess_gets_a_score_whatever_the_overhead() {
    let said = Gui::start().ask("setoption name Move Overhead value 5000\ngo wtime 100", "bestmove");
    assert!(said[0].starts_with("info depth 1 ") && said[0].contains(" score cp "), "{said:?}");
}

#[test]
fn lichess_bot_starts_with_its_default_options() {
    let mut gui = Gui::start();
    for (name, value) in
        [("Move Overhead", "100"), ("Threads", "4"), ("SyzygyPath", "./syzygy/"), ("UCI_ShowWDL", "true")]
    {
        let said = gui.ask(&format!("setoption name {name} value {value}\nisready"), "readyok");
        assert_eq!(count(&said, "info string error"), 0, "{said:?}");
    }
    let said = gui.ask("position startpos\ngo wtime 1 btime 60000 searchmoves 0000", "bestmove");
    let chances = said[0].split_once(" wdl ").unwrap().1.split(' ').take(3);
    assert_eq!(chances.map(|number| number.parse::<u32>().unwrap()).sum::<u32>(), 1000);
}

#[test]
fn a_limit_of_strength_shortens_play_but_not_analysis() {
    let mut gui = Gui::start();
    let options = "setoption name UCI_Elo value 800\nsetoption name UCI_LimitStrength value true";
    assert_eq!(count(&gui.ask(&format!("{options}\ngo depth 9"), "bestmove"), "info depth 9 "), 0);
    gui.ask("go infinite", "info depth 9 ");
}

#[test]
fn openbench_gets_its_openings() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("dfrc.epd"), "bqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/NRKRBBQN w DBhf - 0 1\n")
        .unwrap();
    let run = |command: &str| Command::new(crate::FLENN).current_dir(&folder).args([command, "quit"]).output().unwrap();
    let fens = |command: &str| {
        let text = String::from_utf8(run(command).stdout).unwrap();
        text.lines().map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned()).collect::<Vec<_>>()
    };
    for (book, spec) in [("None", "chess"), ("dfrc.epd", "chess960")] {
        let [first, again, other] = [1, 1, u64::MAX].map(|seed| fens(&format!("genfens 5 seed {seed} book {book}")));
        assert!(first.len() == 5 && first == again && first != other, "{first:?}");
        for fen in first {
            assert!(fen.split(' ').count() == 6 && Rules::parse(spec).unwrap().position(&fen).is_ok(), "{fen}");
        }
    }
    assert_eq!(run("genfens 5 seed 1 book missing.epd").status.code(), Some(2));
}
