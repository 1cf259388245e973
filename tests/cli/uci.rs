//! flenn as a UCI engine, through its pipes.

use crate::gui::{Gui, count};

#[test]
fn every_option_takes_its_own_default_and_every_variant_can_be_set() {
    let mut gui = Gui::start();
    let greeting = gui.ask("\u{feff}uci\r", "uciok");
    assert_eq!((count(&greeting, "id name flenn"), count(&greeting, "id author")), (1, 1));
    for option in greeting.iter().filter_map(|line| line.strip_prefix("option name ")) {
        let (name, rest) = option.split_once(" type ").unwrap();
        let words: Vec<&str> = rest.split(' ').collect();
        let is_offered = |pair: &&[&str]| pair[0] == "default" || pair[0] == "var" && name == "UCI_Variant";
        for pair in words.windows(2).filter(is_offered) {
            assert_eq!(gui.ask(&format!("setoption name {name} value {}\nisready", pair[1]), "readyok"), ["readyok"]);
        }
    }
}

#[test]
fn every_form_of_go_gets_a_score_and_one_move() {
    let mut gui = Gui::start();
    for go in [
        "depth 5",
        "depth 0",
        "nodes 1",
        "nodes 5000 depth 99",
        "movetime 20",
        "mate 1",
        "wtime 100",
        "btime 100",
        "wtime -5 btime 0",
        "wtime 300 btime 300 winc 10 binc 10 movestogo 1",
        "wtime 99999999999999999999999 depth 2",
    ] {
        let said = gui.ask(&format!("position startpos\ngo {go}"), "bestmove");
        let first_of_line = said[said.len() - 2].split(" pv ").nth(1).unwrap().split(' ').next().unwrap();
        assert_eq!(said.last().unwrap().split(' ').nth(1), Some(first_of_line), "{go}");
        assert!(said[said.len() - 2].contains(" score cp "), "{go}");
    }
    assert_eq!(gui.hang_up(), [""; 0]);
}

#[test]
fn searchmoves_and_multipv_narrow_and_widen_the_answer() {
    let mut gui = Gui::start();
    assert_eq!(gui.best_move("go searchmoves h2h4 depth 5"), "h2h4");
    let said = gui.ask("setoption name MultiPV value 3\ngo depth 4 searchmoves a2a3 b2b3", "bestmove");
    assert_eq!(count(&said, "info depth 4 "), 2);
    assert_eq!(count(&gui.ask("go depth 4", "bestmove"), "info depth 4 "), 3);
}

#[test]
fn an_endless_search_answers_only_when_told_to() {
    let mut gui = Gui::start();
    for (go, release) in [
        ("infinite depth 2", "stop"),
        ("ponder depth 2", "ponderhit"),
        ("ponder wtime 1", "ponderhit"),
        ("ponder", "stop"),
    ] {
        gui.ask(&format!("go {go}"), "info depth 2 ");
        assert_eq!(count(&gui.ask("isready", "readyok"), "bestmove"), 0, "{go}");
        assert_ne!(gui.best_move(release), "0000");
    }
    assert_eq!(gui.ask("stop\nponderhit\nisready", "readyok"), ["readyok"]);
}

#[test]
fn commands_in_any_order_give_one_move_for_each_go() {
    let commands = [
        "go infinite",
        "go ponder wtime 50",
        "go depth 3",
        "go",
        "stop",
        "ponderhit",
        "isready",
        "ucinewgame",
        "position startpos moves e2e4",
        "position fen 8/8 w",
        "setoption name Threads value 2",
        "setoption name Hash value 2",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let script: Vec<&str> = (0..400).map(|_| commands[rng.usize(..commands.len())]).collect();
    let mut gui = Gui::start();
    let mut said = gui.ask(&format!("uci\n{}", script.join("\n")), "uciok");
    said.extend(gui.hang_up());
    let sent = |start: &str| script.iter().filter(|command| command.starts_with(start)).count();
    assert_eq!((count(&said, "bestmove"), count(&said, "readyok")), (sent("go"), sent("isready")));
}

#[test]
fn a_refused_position_is_never_searched() {
    let mut gui = Gui::start();
    let overlong = format!("position startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(60_000));
    for position in ["position fen 9/8 w", "position startpos moves e2e4 e2e4", "position", &overlong] {
        let said = gui.ask(&format!("position startpos\n{position}\ngo depth 1"), "bestmove");
        assert!(said[0].starts_with("info string error"), "{said:?}");
        assert_eq!(said.last().unwrap(), "bestmove 0000");
    }
    assert_eq!(gui.best_move("position fen R5k1/5ppp/8/8/8/8/8/4K3 b\ngo depth 3"), "0000");
    assert_ne!(gui.best_move("position startpos\ngo depth 3"), "0000");
}

#[test]
fn a_bad_command_gets_an_error_and_the_engine_lives_on() {
    let mut gui = Gui::start();
    for command in [
        "dance",
        "setoption",
        "setoption name Hash value 0",
        "setoption name Colour value red",
        "setoption name EvalFile value /no such/net",
        "setoption name Rules value chess+flying",
        "setoption name VariantPath value .",
    ] {
        let said = gui.ask(&format!("{command}\nisready"), "readyok");
        assert_eq!((said.len(), count(&said, "info string error")), (2, 1), "{command}: {said:?}");
    }
    let said = gui.ask("go depth many", "bestmove");
    assert_eq!((count(&said, "info string error"), count(&said, "bestmove 0000")), (1, 0));
}

#[test]
fn perft_prints_as_stockfish_does() {
    let said = Gui::start().ask("position startpos\ngo perft 3", "Nodes searched");
    assert!(said.contains(&"e2e4: 600".to_owned()));
    assert_eq!(said[20..], ["", "Nodes searched: 8902"]);
}

#[test]
fn chess960_castles_onto_the_rook() {
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1h1";
    for (option, written) in [
        ("UCI_Chess960 value false", "e1g1"),
        ("UCI_Chess960 value true", "e1h1"),
        ("UCI_Variant value fischerandom", "e1h1"),
    ] {
        assert_eq!(Gui::start().best_move(&format!("setoption name {option}\n{castle}")), written);
    }
}

#[test]
fn a_users_own_game_is_offered_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my games.toml");
    std::fs::write(&file, "[[variant]]\nname = \"rush\"\npresets = [\"double-move\", \"king-of-the-hill\"]\n").unwrap();
    let mut gui = Gui::start();
    let greeting = gui.ask(&format!("setoption name VariantPath value {}\nuci", file.display()), "uciok");
    assert!(greeting.iter().any(|line| line.contains(" var rush ")), "{greeting:?}");
    gui.ask("setoption name UCI_Variant value rush\nisready", "readyok");
    assert!(gui.play_a_game("chess+double-move+king-of-the-hill", "go nodes 2000").outcome().unwrap().winner.is_some());
}

#[cfg(feature = "torch")]
#[test]
fn the_torch_back_end_plays_a_whole_game() {
    let mut gui = Gui::start();
    assert!(gui.ask("uci", "uciok").iter().any(|line| line.starts_with("option name Backend ")));
    assert_eq!(gui.ask("setoption name Backend value torch\nisready", "readyok"), ["readyok"]);
    assert!(gui.play_a_game("chess", "go nodes 200").moves().len() > 10);
}

#[test]
fn a_change_of_net_is_announced_once() {
    let mut gui = Gui::start();
    let mut announced = |rules: &str| {
        let said = gui.ask(&format!("setoption name Rules value {rules}\nposition startpos\ngo depth 1"), "bestmove");
        said.iter().find_map(|line| Some(line.strip_prefix("info string net ")?.to_owned()))
    };
    assert_eq!(announced("chess"), None);
    assert!(announced("atomic").is_some_and(|net| net.starts_with("atomic") && !net.contains("nearest")));
    assert_eq!(announced("atomic"), None);
    assert!(announced("atomic+wrap-board").is_some_and(|net| net.starts_with("atomic") && net.contains("nearest")));
    assert!(announced("chess").is_some_and(|net| net.starts_with("chess")));
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let said = Gui::start().ask("joho isready", "readyok");
    assert_eq!(said, ["info string error: unknown command 'joho'", "readyok"]);
}

#[test]
fn a_flood_of_commands_is_answered_in_full() {
    let mut gui = Gui::start();
    gui.send_bytes(("go nodes 1\n".repeat(3000) + &"isready\n".repeat(150_000)).as_bytes());
    let said = gui.hang_up();
    assert_eq!((count(&said, "bestmove"), count(&said, "readyok")), (3000, 150_000));
}

#[test]
fn a_path_may_come_in_latin_1() {
    let (folder, mut gui) = (tempfile::tempdir().unwrap(), Gui::start());
    for name in ["René", "Schachtabellen Müller", "España", "Bibliothèque", "São João"] {
        let path = folder.path().join(name);
        std::fs::create_dir(&path).unwrap();
        let line = format!("setoption name SyzygyPath value {}\n", path.display());
        gui.send_bytes(&line.chars().map(|c| u8::try_from(c).unwrap()).collect::<Vec<_>>());
        assert!(gui.ask("isready", "readyok")[0].starts_with("info string found 0 Syzygy files"), "{name}");
    }
}

#[test]
fn an_opponents_rating_changes_play_only_if_traps_are_asked_for() {
    let nodes = |options: &str| {
        let said = Gui::start().ask(&format!("{options}\nposition startpos moves d2d4\ngo depth 9"), "bestmove");
        said[said.len() - 2].split(" nodes ").nth(1).unwrap().split(' ').next().unwrap().to_owned()
    };
    let opponent = "setoption name UCI_Opponent value none 1000 human Ada";
    assert_eq!(nodes(opponent), nodes(""));
    assert_ne!(nodes(&format!("{opponent}\nsetoption name Set Traps value true")), nodes(""));
}
