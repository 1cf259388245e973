//! The client against a scripted engine.

use super::*;

const PLAYS_E4: &str = "echo 'info depth 3 score cp 31 nodes 420 pv e2e4'; echo bestmove e2e4";
pub(super) const TELLS_WHAT_IT_HEARD: &str = "echo \"$heard$line\" >&2; exit";
const HASH: &str = "Hash type spin default 16 min 1 max 64";
const CHESS960: &str = "UCI_Chess960 type check default false";
const VARIANTS: &str = "UCI_Variant type combo default standard var standard var atomic";

pub(super) fn mock(on_go: &str, offered: &[&str]) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/src/client/mock.sh");
    shell_words::join(["sh", script, on_go].iter().chain(offered))
}

fn search(on_go: &str) -> Result<Answer, ClientError> {
    Client::start(&mock(on_go, &[]), &[])?.search(&flenn_rules::Game::new(Rules::chess().start()), &Go::Depth(3))
}

fn heard(offered: &[&str], spec: &str, moves: &[&str]) -> String {
    let mut game = Game::new(Rules::parse(spec).unwrap().start());
    moves.iter().for_each(|text| _ = game.play_text(text).unwrap());
    let mut client = Client::start(&mock(TELLS_WHAT_IT_HEARD, offered), &[]).unwrap();
    client.search(&game, &Go::Nodes(9)).unwrap_err().to_string()
}

#[test]
fn reads_the_name_and_the_answer() {
    assert_eq!(Client::start(&mock(PLAYS_E4, &[]), &[]).unwrap().name(), "Mock 1.0");
    let Answer { best, score, depth, nodes, .. } = search(PLAYS_E4).unwrap();
    assert_eq!(
        (&*Rules::chess().start().uci(best), score, depth, nodes),
        ("e2e4", Some(flenn_formats::Eval::Cp(31)), 3, 420)
    );
}

#[test]
fn refuses_bad_commands_and_options() {
    assert!(matches!(Client::start("'open", &[]), Err(ClientError::Command { .. })));
    assert!(matches!(Client::start("no-such-engine-anywhere", &[]), Err(ClientError::Spawn { .. })));
    let command = mock(PLAYS_E4, &[HASH, "EvalFile type string default"]);
    let with = |name: &str, value: &str| Client::start(&command, &[(name.into(), value.into())]);
    assert!(with("hash", "64").is_ok());
    assert!(matches!(with("Hash", "65"), Err(ClientError::OptionValue { .. })));
    assert!(matches!(with("EvalFile", "a\nquit"), Err(ClientError::OptionValue { .. })));
    assert!(matches!(with("EvalFile", "refuse-this"), Err(ClientError::Refused { .. })));
    assert!(matches!(with("Threads", "1"), Err(ClientError::UnknownOption { .. })));
}

#[test]
fn names_each_game_in_the_terms_of_the_engine() {
    let told = heard(&["Rules type string default", VARIANTS], "chess+double-move+atomic", &["e4", "d4"]);
    assert!(told.contains("name Rules value ") && told.contains("moves e2e4 d2d4; go nodes 9"), "{told}");
    let told = heard(&[VARIANTS, "OwnBook type check default true"], "chess", &[]);
    assert!(told.contains("OwnBook value false; setoption name UCI_Variant value standard;"), "{told}");
    let told = heard(&[VARIANTS, CHESS960], "layout:chess960:0+atomic", &[]);
    assert!(told.contains("value atomic; setoption name UCI_Chess960 value true;"), "{told}");
    assert!(told.contains("BBQNNRKR w HFhf - 0 1"), "{told}");
    assert_eq!(heard(&[VARIANTS, CHESS960], "horde", &[]), "the engine does not play horde");
    assert_eq!(heard(&[VARIANTS], "chess960", &[]), "the engine does not play chess960");
}

#[test]
fn the_options_may_name_a_game_that_the_engine_knows_by_another_name() {
    let options = [("UCI_Variant".into(), "atomic".into())];
    let mut client = Client::start(&mock(TELLS_WHAT_IT_HEARD, &[VARIANTS]), &options).unwrap();
    let position = Rules::parse("horde").unwrap().start();
    let told = client.search(&flenn_rules::Game::new(position), &Go::Depth(1)).unwrap_err().to_string();
    assert!(told.contains("UCI_Variant value atomic; position fen"), "{told}");
}

#[test]
fn tells_faults_apart() {
    assert!(matches!(search("exit 3"), Err(ClientError::Crashed { .. })));
    assert!(matches!(search("yes info depth 1 currmove e2e4 currmovenumber 1"), Err(ClientError::Flooded { .. })));
    assert!(matches!(search("cat /dev/zero"), Err(ClientError::Flooded { .. })));
    assert!(matches!(search("echo bestmove e2e5"), Err(ClientError::IllegalMove { .. })));
    assert!(matches!(search("echo bestmove"), Err(ClientError::IllegalMove { .. })));
}

#[test]
fn an_engine_that_hung_is_not_asked_again() {
    let timeouts = Timeouts { overrun: Duration::ZERO, ..Timeouts::default() };
    let mut client = Client::start_with(&mock(":", &[]), &[], timeouts).unwrap();
    let answer =
        client.search(&flenn_rules::Game::new(Rules::chess().start()), &Go::MoveTime(Duration::from_millis(20)));
    assert!(matches!(answer, Err(ClientError::Hung { .. })));
    assert!(matches!(client.new_game(), Err(ClientError::Stopped)));
}

#[test]
#[cfg(target_os = "linux")]
fn what_an_engine_started_ends_with_it() {
    // The engine reports the process id of its child as a node count.
    let child = search("sleep 600 & echo info nodes $!; echo bestmove e2e4").unwrap().nodes;
    let is_alive = || {
        let state = std::fs::read_to_string(format!("/proc/{child}/stat"));
        state.is_ok_and(|state| !state.contains(") Z "))
    };
    let deadline = Instant::now() + Duration::from_secs(30);
    while is_alive() {
        assert!(Instant::now() < deadline, "process {child} lives on");
        std::thread::sleep(Duration::from_millis(5));
    }
}
