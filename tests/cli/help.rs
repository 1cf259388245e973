//! What the program says of itself.

use crate::commands::text;

fn commands() -> Vec<String> {
    let help = text(&["--help"]);
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    rows.filter_map(|row| row.split_whitespace().next()).filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let (commands, scripts) = (commands(), ["bash", "zsh", "fish", "powershell"].map(|to| text(&["completions", to])));
    assert!(commands.len() > 10, "{commands:?}");
    for command in commands {
        let help = text(&[&command, "--help"]);
        assert!(help.split_once("Example").is_some_and(|(_, example)| example.contains(&command)), "{help}");
        assert!(scripts.iter().all(|script| script.contains(&command)), "{command}");
    }
}

#[test]
fn the_version_names_each_net_as_the_ledger_does() {
    let (version, ledger) = (text(&["--version"]), include_str!("../../nets/README.md"));
    assert!(version.starts_with(concat!("flenn ", env!("CARGO_PKG_VERSION"), "\nnet chess ")), "{version}");
    for line in version.lines().skip(1) {
        let (name, identity) = line.trim_start_matches("net ").split_once(' ').unwrap();
        assert!(ledger.contains(&format!("| `{name}` | `{identity}` |")), "{line}");
    }
}
