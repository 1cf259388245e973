//! Games with other boards and pieces, through every protocol and command.

use crate::commands::{json, text};
use crate::gui::{Gui, count};
use crate::xboard::{answers, greeted};

#[test]
fn usi_plays_shogi_in_its_own_coordinates() {
    let mut gui = Gui::start();
    gui.ask("usi", "usiok");
    let said =
        gui.ask("usinewgame\nposition startpos moves 7g7f 3c3d 8h2b+\ngo btime 0 wtime 0 byoyomi 300", "bestmove");
    assert!(["bestmove 3a2b", "bestmove 8b2b"].iter().any(|takes| said.last().unwrap().starts_with(takes)), "{said:?}");
    assert_eq!(gui.best_move("position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G2p 1\ngo depth 4"), "G*5b");
    assert_eq!(gui.best_move("position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1\ngo depth 4"), "resign");
}

#[test]
fn ucci_plays_xiangqi_with_ranks_from_zero() {
    let mut gui = Gui::start();
    gui.ask("ucci", "ucciok");
    let position = "position fen 4k4/1R7/R8/9/9/9/9/9/9/3K5 w - - 0 1";
    assert_eq!(gui.best_move(&format!("{position}\ngo depth 4")), "a7a9");
    assert_ne!(gui.best_move(&format!("{position}\nbanmoves a7a9\ngo depth 4")), "a7a9");
    gui.ask(&format!("{position} moves a7a9\ngo time 1"), "nobestmove");
}

#[test]
fn xboard_is_told_the_board_and_the_pieces_of_a_game_that_it_lacks() {
    let said = answers(&mut greeted(), "new\nvariant shako\nforce\nusermove e2e4");
    assert!(said[0].starts_with("setup (") && said[0].contains(" 10x10+0_fairy c8c/"), "{said:?}");
    assert_eq!((count(&said, "piece C& mRcpR"), count(&said, "Illegal move")), (1, 0), "{said:?}");
}

#[test]
fn balance_finds_a_rigged_game_unfair() {
    let found = json(&["balance", "--variant", "layout:2k2/ppppp/5/5/PPPPP/RQKQR", "--games", "12", "--nodes", "300"]);
    assert!(found["score"].as_f64().unwrap() - found["error"].as_f64().unwrap() > 0.5, "{found}");
    assert_eq!(found["endings"]["checkmate"], 12);
    assert!(found["piece_values"]["queen"].as_i64() > found["piece_values"]["pawn"].as_i64(), "{found}");
}

#[test]
fn every_command_names_new_pieces() {
    let position = ["--variant", "capablanca", "--fen", "r3k5/10/10/3A6/10/10/PP8/4K5 w - - 0 1"];
    let output = |command: &[&str]| text(&[command, &position].concat());
    assert!(output(&["eval"]).contains("archbishop"));
    assert!(output(&["explain", "--depth", "5"]).contains("xa8"));
    assert!(output(&["tactics"]).contains("archbishop"));
}

#[test]
fn a_pgn_carries_the_definition_of_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let [ini, pgn] = ["games.ini", "games.pgn"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let board = "maxFile = 6\nmaxRank = 6\nstartFen = rzqkzr/pppppp/6/6/PPPPPP/RZQKZR w - - 0 1";
    std::fs::write(&ini, format!("[mine:losalamos]\n{board}\ncustomPiece1 = z:mNcK\n")).unwrap();
    let engines = ["--engine", crate::FLENN, "--engine", crate::FLENN];
    let settings = ["--variants-file", &ini, "--variant", "mine", "--games", "2", "--nodes", "200", "--pgn", &pgn];
    let report = json(&[&["match"][..], &engines, &settings].concat());
    assert_eq!((report["games"].as_u64(), report["forfeits"].as_array().unwrap().len()), (Some(2), 0));
    assert!(text(&["annotate", &pgn, "--nodes", "100"]).contains("mNcK"));
}
