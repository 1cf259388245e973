//! What the owner of a bot expects of a UCI engine: a book, a skill level, and Stockfish's commands for people.

use std::collections::HashSet;
use std::path::Path;

use crate::commands::text;
use crate::gui::{Gui, count};

/// The keys are among the examples of Polyglot's specification.
const START: u64 = 0x463b_9618_1691_fc9c;
const AFTER_E4: u64 = 0x823c_9b50_fd11_4196;

fn write_book(path: &Path, entries: &[(u64, &str, u16)]) {
    let square = |name: &[u8]| u128::from(name[0] - b'a') + 8 * u128::from(name[1] - b'1');
    let bytes = |&(key, mv, weight): &(u64, &str, u16)| {
        let mv = square(mv.as_bytes()) << 6 | square(&mv.as_bytes()[2..]);
        (u128::from(key) << 64 | mv << 48 | u128::from(weight) << 32).to_be_bytes()
    };
    std::fs::write(path, entries.iter().flat_map(bytes).collect::<Vec<u8>>()).unwrap();
}

/// An engine whose book holds moves that it would never choose itself, and an illegal one.
fn with_book(folder: &Path) -> Gui {
    let (mut gui, path) = (Gui::start(), folder.join("my böok.bin"));
    let first_moves = [("g2g4", 3), ("f2f3", 1), ("b1a3", 0), ("e2e5", 900)].map(|(mv, weight)| (START, mv, weight));
    write_book(&path, &[&first_moves[..], &[(AFTER_E4, "f7f6", 1)]].concat());
    let options = format!("setoption name BookFile value {}\nsetoption name OwnBook value true", path.display());
    assert_eq!(gui.ask(&format!("{options}\nisready"), "readyok"), ["readyok"]);
    gui
}

fn is_from_book(gui: &mut Gui, commands: &str) -> bool {
    count(&gui.ask(commands, "bestmove"), "info string book move") == 1
}

#[test]
fn book_moves_are_drawn_by_weight_and_come_with_a_score() {
    let folder = tempfile::tempdir().unwrap();
    let mut gui = with_book(folder.path());
    let moves: Vec<String> = (0..400).map(|_| gui.best_move("go movetime 1000000")).collect();
    let times = |wanted: &str| moves.iter().filter(|mv| *mv == wanted).count();
    assert_eq!(times("g2g4") + times("f2f3"), moves.len());
    assert!((45..=160).contains(&times("f2f3")), "{}", times("f2f3"));
    assert_eq!(gui.best_move("go depth 9 searchmoves e2e4 f2f3"), "f2f3");

    let said = gui.ask("position startpos moves e2e4\ngo wtime 9000000 btime 9000000", "bestmove");
    assert_eq!(said[0], "info string book move f7f6");
    assert!(said[said.len() - 2].contains(" score cp ") && said[said.len() - 1].starts_with("bestmove f7f6 ponder "));
    assert_eq!(count(&gui.ask("go ponder wtime 9000000 btime 9000000\nisready", "readyok"), "bestmove"), 0);
    assert_eq!(gui.best_move("ponderhit"), "f7f6");
}

#[test]
fn the_book_is_not_for_analysis_repetitions_or_other_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut gui = with_book(folder.path());
    for commands in [
        "go infinite\nstop",
        "go mate 1 depth 2",
        "go depth 2 searchmoves b1a3",
        "position startpos moves d2d4\ngo depth 2",
        "position startpos moves g1f3 g8f6 f3g1 f6g8\ngo depth 2",
        "setoption name UCI_Variant value atomic\ngo depth 2",
        "setoption name UCI_Variant value kingofthehill\ngo depth 2",
        "setoption name UCI_Variant value chess\nsetoption name OwnBook value false\ngo depth 2",
    ] {
        assert!(!is_from_book(&mut gui, commands), "{commands}");
    }
    assert!(is_from_book(&mut gui, "setoption name OwnBook value true\ngo depth 2"));
    assert!(!is_from_book(&mut gui, "setoption name BookFile value <empty>\ngo depth 2"));
}

#[test]
fn a_file_that_is_no_book_is_refused_and_the_old_book_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (mut gui, path) = (with_book(folder.path()), |name: &str| folder.path().join(name));
    std::fs::write(path("empty"), "").unwrap();
    std::fs::write(path("games.pgn"), "1. e4 e5 *").unwrap();
    write_book(&path("unsorted"), &[(AFTER_E4, "f7f6", 1), (START, "g2g4", 1)]);
    for (name, cause) in [
        ("missing", "cannot read"),
        ("", "not a file"),
        ("empty", "is empty"),
        ("games.pgn", "16 bytes"),
        ("unsorted", "not sorted"),
    ] {
        let said = gui.ask(&format!("setoption name BookFile value {}\nisready", path(name).display()), "readyok");
        assert!(
            said[0].starts_with("info string error") && said[0].contains(cause) && said[0].contains(name),
            "{said:?}"
        );
    }
    assert!(is_from_book(&mut gui, "go depth 2"));

    std::fs::write(path("my böok.bin"), "").unwrap();
    assert!(gui.ask("go depth 2", "bestmove")[0].starts_with("info string error: cannot read"));
}

#[test]
fn xboard_has_the_book_too() {
    let folder = tempfile::tempdir().unwrap();
    let said = with_book(folder.path()).ask("xboard\nprotover 2\nnew\nst 1000\nusermove e2e4", "move ");
    assert_eq!((count(&said, "feature option=\"OwnBook"), count(&said, "# book move f7f6")), (1, 1));
    assert_eq!(said.last().unwrap(), "move f7f6");
}

#[test]
fn a_low_skill_level_plays_at_random_and_the_highest_does_not() {
    let mut gui = Gui::start();
    let mut first_moves = |options: &str| {
        let commands = format!("setoption name {options}\nucinewgame\ngo nodes 3000");
        (0..25).map(|_| gui.best_move(&commands)).collect::<HashSet<_>>().len()
    };
    assert!(first_moves("Skill Level value 0") > 2);
    assert_eq!(first_moves("Skill Level value 20"), 1);
    assert!(gui.ask("setoption name Skill Level value 21\nisready", "readyok")[0].contains("from 0 to 20"));
}

#[test]
fn eval_prints_what_the_command_does_and_leaves_a_search_running() {
    let mut gui = Gui::start();
    let said = gui.ask("setoption name UCI_Variant value atomic\nposition startpos moves g1f3\neval", "moves:");
    assert_eq!(said.join("\n"), text(&["eval", "--variant", "atomic", "--moves", "Nf3"]).trim_end());
    assert_eq!(count(&gui.ask("go infinite\neval", "moves:"), "bestmove"), 0);
    gui.ask("stop", "bestmove");
    let said = gui.ask("position fen nonsense\neval\nflip\nisready", "readyok");
    assert_eq!(count(&said, "info string error: there is no valid position"), 2);
}

#[test]
fn bench_finishes_after_the_input_ends_with_the_count_of_the_command() {
    let mut gui = Gui::start();
    assert!(gui.ask("bench 16 1 13\nisready", "readyok")[0].contains("takes no arguments"));
    gui.best_move("setoption name UCI_Variant value 3check\ngo depth 6");
    gui.send_bytes(b"bench\nsetoption name UCI_Variant value chess\nbench\n");
    let nodes = |line: &str| line.split_once(" nodes ").unwrap().0.to_owned();
    let said: Vec<String> = gui.hang_up().iter().map(|line| nodes(line)).collect();
    assert_eq!(said, [nodes(&text(&["bench", "--variant", "3check"])), nodes(&text(&["bench"]))]);
}

#[test]
fn flip_swaps_everything_that_a_side_has() {
    let mut gui = Gui::start();
    for (spec, fen, flipped) in [
        ("chess", "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9", "4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9"),
        (
            "crazyhouse+three-check",
            "4k3/8/8/8/8/8/8/Q~3K3[Np] b - - 1+3 4 9",
            "q~3k3/8/8/8/8/8/8/4K3[Pn] w - - 3+1 4 9",
        ),
        (
            "hitpoints+double-move",
            "4k3/p7/8/8/8/8/8/R3K3 w - - 0 1 half=1 hurt=a1",
            "r3k3/8/8/8/8/8/P7/4K3 b - - 0 1 half=1 hurt=a8",
        ),
        (
            "royaltransfer",
            "4k3/8/8/8/8/8/8/R3K3 b - - 0 1 royals=a1,e8 spent=w",
            "r3k3/8/8/8/8/8/8/4K3 w - - 0 1 royals=e1,a8 spent=b",
        ),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1", "r3k4/9/9/9/9/9/9/9/9/3K5 b - - 0 1"),
    ] {
        let said = gui.ask(
            &format!("setoption name Rules value {spec}\nposition fen {fen}\nflip\nd\nflip\nd\nisready"),
            "readyok",
        );
        assert_eq!(said, [&format!("Fen: {flipped}"), &format!("Fen: {fen}"), "readyok"]);
    }
    let said = gui.ask("setoption name Rules value horde\nflip\nd", "Fen");
    assert!(said[0].contains("do not allow the flipped position") && said[1].starts_with("Fen: rnbqkbnr/"), "{said:?}");
}

#[test]
fn help_lists_only_commands_that_exist() {
    let said = Gui::start().ask("help", "Run flenn --help");
    let listed = said.iter().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<String> =
        listed.filter(|word| !["xboard", "quit"].contains(word)).map(|word| format!("{word} 1\n")).collect();
    assert!(["eval", "flip", "bench"].iter().all(|word| commands.contains(&format!("{word} 1\n"))));
    let said = Gui::start().ask(&format!("{}isready", commands.concat()), "readyok");
    assert!(!said.concat().contains("unknown command"), "{said:?}");
}
