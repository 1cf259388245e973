//! flenn as an XBoard engine, through its pipes.

use flenn_formats::Coordinates;
use flenn_rules::{Game, Rules};

use crate::gui::{Gui, count};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

pub fn greeted() -> Gui {
    let mut gui = Gui::start();
    gui.ask("xboard\nprotover 2", "feature done=1");
    gui
}

/// All that is said to `commands`, once they are done.
pub fn answers(gui: &mut Gui, commands: &str) -> Vec<String> {
    let mut said = gui.ask(&format!("{commands}\nping 7"), "pong 7");
    said.pop();
    said
}

fn variants(greeting: &[String]) -> Vec<String> {
    let list = greeting.iter().find_map(|line| line.strip_prefix("feature variants=")).unwrap();
    list.trim_matches('"').split(',').map(str::to_owned).collect()
}

fn first_move(thinking: &str) -> &str {
    thinking.split_once('\t').unwrap().1.split(' ').next().unwrap()
}

#[test]
fn every_option_takes_its_own_default() {
    let mut gui = Gui::start();
    let greeting = gui.ask("xboard\nprotover 2", "feature done=1");
    let options: Vec<_> = greeting.iter().filter_map(|line| line.strip_prefix("feature option=")).collect();
    assert!(options.len() > 8 && greeting[0] == "feature done=0" && greeting[1].contains(" sigint=0"));
    for option in options {
        let words: Vec<&str> = option.trim_matches('"').split(' ').collect();
        assert!(words[1].starts_with('-'), "{option}");
        let value = words.get(2).map(|value| format!("={}", value.trim_start_matches('*'))).unwrap_or_default();
        assert_eq!(count(&answers(&mut gui, &format!("option {}{value}", words[0])), "Error"), 0, "{option}");
    }
}

#[test]
fn offered_variants_are_played_to_a_true_claim() {
    let mut gui = Gui::start();
    let names = variants(&gui.ask("xboard\nprotover 2", "feature done=1"));
    assert!(names.len() > 90, "{names:?}");
    for name in names.iter().filter(|name| *name != "fairy" && flenn_rules::testing::is_sampled(name)) {
        let mut game = Game::new(Rules::parse(&name.replace("berolinaplus", "berolina2")).unwrap().start());
        answers(&mut gui, &format!("new\nvariant {name}\nforce\nnps 1\nst 300"));
        let mut said = Vec::new();
        while game.outcome().is_none() {
            said = answers(&mut gui, "go");
            let text =
                said.iter().find_map(|line| line.strip_prefix("move ")).unwrap_or_else(|| panic!("{name}: {said:?}"));
            game.play(Coordinates::of_xboard(game.start().rules()).read(game.position(), text).unwrap());
        }
        let outcome = game.outcome().unwrap();
        let is_claimed = said.last().unwrap().starts_with(&format!("{} {{", outcome.score()));
        assert!(is_claimed || outcome.winner.is_none() && said[0] == "offer draw", "{name}: {said:?}");
    }
}

#[test]
fn a_game_that_the_protocol_cannot_carry_is_refused() {
    let mut gui = greeted();
    for name in [
        "doublemove",
        "monster",
        "dunsany",
        "hitpoints",
        "royaltransfer",
        "chess960+atomic",
        "chess+berolina-pawns@black",
    ] {
        let said = answers(&mut gui, &format!("new\nvariant {name}\ngo"));
        assert!(
            said[0].starts_with("Error (the XBoard protocol cannot carry") && count(&said, "move") == 0,
            "{said:?}"
        );
    }
}

#[test]
fn an_unknown_game_is_described() {
    let mut gui = greeted();
    let horde = answers(&mut gui, "new\nvariant horde");
    assert_eq!(horde, [format!("setup (PNBRQKpnbrqk) 8x8+0_fairy {}", Rules::parse("horde").unwrap().start())]);
    assert_eq!(answers(&mut gui, "new\nvariant berolina"), ["piece P& fmFfceWifmnA"]);
    let own = answers(&mut gui, "option Rules=knightmate+crazyhouse\nnew\nvariant fairy");
    assert!(own[0].starts_with("setup (P.BRQ.....MKp.brq.....mk) 8x8+5_crazyhouse rmbqkbmr/"), "{own:?}");
    assert_eq!(own[1..], ["piece K& NisO2"]);
}

#[test]
fn a_users_game_is_offered_unless_xboard_would_misread_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my games.toml");
    let entry = |name| format!("[[variant]]\nname = \"{name}\"\npresets = [\"wrap-board\"]\n");
    std::fs::write(&file, ["ring", "subatomic", "super-ring", "wrap2"].map(entry).concat()).unwrap();
    let names = variants(&answers(&mut greeted(), &format!("option VariantPath={}", file.display())));
    assert_eq!(names[names.len() - 3..], ["clobber10", "ring", "fairy"]);
}

#[test]
fn a_lifted_piece_shows_its_moves() {
    let mut gui = greeted();
    answers(&mut gui, "force\nsetboard 1n2k3/P7/8/8/8/8/5n2/4K2R w K - 0 1");
    assert_eq!(answers(&mut gui, "lift a7"), ["choice QRBN", "highlight MM6/8/8/8/8/8/8/8"]);
    assert_eq!(answers(&mut gui, "lift e1\nput e2\nhover f2"), ["highlight 8/8/8/8/8/8/3YYR2/5YY1"]);
    assert_eq!(answers(&mut gui, "lift e8\nlift z9"), [""; 0]);
}

#[test]
fn the_engine_moves_only_on_its_own_turn() {
    let mut gui = greeted();
    for (commands, moves) in [
        ("new\nsd 2\nusermove e2e4", 1),
        ("force\nusermove a2a3\nusermove a7a6", 0),
        ("playother", 0),
        ("usermove h2h3", 1),
        ("go", 1),
        ("result 1-0 {Black resigns}\nusermove h7h6", 0),
    ] {
        let said = answers(&mut gui, commands);
        assert_eq!((said.len(), count(&said, "move ")), (moves, moves), "{commands}: {said:?}");
    }
}

#[test]
fn moves_are_taken_back_even_beyond_the_start() {
    let mut gui = greeted();
    let script = "force\nundo\nremove\ne2e4\ne7e5\nremove\nusermove e2e4\nundo\nusermove e2e4\nusermove e2e4";
    assert_eq!(answers(&mut gui, script), ["Illegal move: e2e4"]);
}

#[test]
fn a_long_think_is_cut_short_or_called_off() {
    let mut gui = greeted();
    gui.ask("new\npost\nst 9999\ngo\nping 1", "2 ");
    assert!(gui.ask("?", "pong 1").iter().rev().nth(1).unwrap().starts_with("move "));
    gui.ask("go\nping 2", "2 ");
    assert_eq!(count(&gui.ask("force", "pong 2"), "move "), 0);
    gui.ask("go", "2 ");
    assert_eq!(count(&gui.hang_up(), "move "), 0);
}

#[test]
fn pondering_ends_in_one_move_whether_the_guess_was_right_or_wrong() {
    for is_right in [true, false] {
        let mut gui = greeted();
        let hint = gui.ask("new\nhard\npost\nsd 6\nst 9999\ngo", "Hint: ").pop().unwrap();
        let guess = &hint["Hint: ".len()..];
        assert_eq!(first_move(&gui.ask("", "6 ").pop().unwrap()), format!("({guess})"));
        assert_eq!(answers(&mut gui, "lift a7"), ["highlight 8/8/Y7/Y7/8/8/8/8"]);
        let said = answers(&mut gui, &format!("usermove {}", if is_right { guess } else { "h7h5" }));
        assert_eq!(count(&said, "move "), 1);
        assert_eq!(said[0].starts_with("move "), is_right, "{said:?}");
    }
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let mut gui = greeted();
    let line = gui.ask(&format!("force\nsetboard {BACK_RANK}\nanalyze"), "3 ").pop().unwrap();
    assert!(line.starts_with("3 100001 ") && first_move(&line) == "a1a8", "{line}");
    let mut best_after = |commands| {
        assert_eq!(count(&answers(&mut gui, &format!("exclude all\n.\n{commands}\nexclude all")), "move"), 0);
        gui.ask("include e1e2\ninclude a7a6", "3 ").pop().unwrap()
    };
    assert_eq!(first_move(&best_after("")), "e1e2");
    assert_eq!(first_move(&best_after("new\nusermove e2e4")), "a7a6");
    assert_eq!(count(&answers(&mut gui, "exit\nusermove a7a6"), "move"), 0);
}

#[test]
fn endings_are_claimed_and_a_draw_is_offered_before_the_move() {
    let mut gui = greeted();
    let mut play =
        |fen: &str, commands: &str| answers(&mut gui, &format!("new\nforce\nsd 3\nsetboard {fen}\n{commands}"));
    assert_eq!(play(BACK_RANK, "go"), ["move a1a8", "1-0 {checkmate}"]);
    assert_eq!(play(BACK_RANK, "playother\nusermove a1a8"), ["1-0 {checkmate}"]);
    let fifty = play("7k/8/8/8/8/8/r7/7K w - - 99 90", "go");
    assert_eq!(fifty, ["offer draw", "move h1g1", "1/2-1/2 {fifty-move rule}"]);
}

#[test]
fn a_win_that_xboard_cannot_verify_is_left_for_the_losing_engine_to_claim() {
    let (mut gui, won) = (greeted(), "1-0 {king of the hill}");
    let board = "new\nvariant kingofthehill\nforce\nsd 2\nsetboard 7k/p7/8/8/8/2K5/8/8 w - - 0 1";
    assert_eq!(answers(&mut gui, &format!("{board}\ngo"))[1..], ["move c3d4", won]);
    assert_eq!(answers(&mut gui, &format!("{board}\ncomputer\ngo"))[1..], ["move c3d4"]);
    assert_eq!(answers(&mut gui, "usermove a7a6"), [won]);
    assert_eq!(answers(&mut gui, &format!("{board}\ncomputer\nplayother\nusermove c3d4"))[1..], [won]);
}

#[test]
fn a_draw_is_accepted_only_when_it_suits() {
    let mut gui = greeted();
    for (turn, offers) in [("w", 0), ("b", 1)] {
        let board = format!("new\nforce\nsd 4\nsetboard 4k3/pppp4/8/8/8/8/PPPP4/3QK3 {turn} - - 0 1");
        for order in ["draw\ngo", "go\nping 1\ndraw"] {
            let said = answers(&mut gui, &format!("{board}\n{order}"));
            assert_eq!(count(&said, "offer draw"), offers, "{turn} {order}");
        }
    }
}

#[test]
fn bad_input_gets_one_error_and_a_refused_position_takes_no_move() {
    let mut gui = greeted();
    let overlong = "x".repeat(2 << 20);
    for command in
        ["dance", "level 40", "st soon", "time nan", "memory 0", "option Nothing=1", "variant flying", &overlong]
    {
        let said = answers(&mut gui, &format!("new\n{command}"));
        assert_eq!((said.len(), count(&said, "Error (")), (1, 1), "{said:?}");
    }
    let said = answers(&mut gui, "new\nsetboard 8/8 w\nusermove e2e4");
    assert!(said[0].starts_with("tellusererror Illegal position") && said[1] == "Illegal move: e2e4", "{said:?}");
}

#[test]
fn commands_in_any_order_leave_every_ping_answered() {
    let commands = "go;force;new;analyze;exit;hard;easy;?;undo;remove;playother;usermove e2e4;usermove e7e5;hint;draw;\
        memory 2;cores 2;variant atomic;setboard 8/8;exclude all;include all;result *;time 5;lift e2;ping 1;ping 1";
    let (commands, mut rng): (Vec<_>, _) = (commands.split(';').collect(), fastrand::Rng::with_seed(1));
    let mut gui = greeted();
    for _ in 0..200 {
        let script: Vec<&str> = (0..4).map(|_| commands[rng.usize(..commands.len())]).collect();
        let said = answers(&mut gui, &format!("st 0.001\n{}", script.join("\n")));
        assert_eq!(count(&said, "pong 1"), script.iter().filter(|&&command| command == "ping 1").count());
    }
}

#[test]
fn fifty_moves_are_not_claimed_in_crazyhouse() {
    let board = "4k3/8/8/8/8/8/8/R3K3[Q] b - - 99 90";
    let said = answers(&mut greeted(), &format!("new\nvariant crazyhouse\nforce\nsetboard {board}\nsd 2\ngo"));
    assert!(matches!(&said[..], [only] if only.starts_with("move ")), "{said:?}");
}
