//! XBoard's names for games, and its FENs.

use flenn_rules::{Catalog, FenError, Position, Rules};

use super::{fairy_setup, setup};
use crate::engine::options::Options;

/// Stands for the game of the `Rules` option.
const ANY_GAME: &str = "fairy";
/// flenn's name, then XBoard's. XBoard would take `berolina2` for `berolina`.
const RENAMED: [(&str, &str); 3] = [("chess", "normal"), ("chess960", "fischerandom"), ("berolina2", "berolinaplus")];
/// The games that both know. XBoard needs no `setup` for them.
const SHARED: [&str; 24] = [
    "normal",
    "fischerandom",
    "crazyhouse",
    "atomic",
    "giveaway",
    "suicide",
    "3check",
    "knightmate",
    "berolina",
    "cylinder",
    "losers",
    "shatranj",
    "courier",
    "makruk",
    "asean",
    "capablanca",
    "caparandom",
    "gothic",
    "janus",
    "grand",
    "seirawan",
    "spartan",
    "shogi",
    "xiangqi",
];
/// XBoard takes a name for one of its own games if it holds one of these,
const RESERVED_ANYWHERE: &str = "normal wild nocastle fischerandom bughouse crazyhouse losers suicide giveaway twokings \
    kriegspiel atomic 3check shatranj 960 frc";
/// or if its first word is one of these.
const RESERVED_FIRST: &str = "shogi chu courier gothic capablanca knightmate fairy cylinder falcon caparandom berolina \
    janus super great twilight makruk seirawan grand spartan xiangqi asean lion";
const HIDDEN: [&str; 5] = ["multi", "dark", "alien", "go", "checkers"];

fn is_misread(name: &str) -> bool {
    let first_word = name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_wild_number = name.split_once('w').is_some_and(|(_, rest)| rest.contains(|c: char| c.is_ascii_digit()));
    RESERVED_ANYWHERE.split(' ').any(|word| name.contains(word))
        || RESERVED_FIRST.split(' ').any(|word| word == first_word)
        || HIDDEN.contains(&name)
        || is_wild_number
}

/// The games that the protocol can carry under their names.
pub fn offered(catalog: &Catalog) -> Vec<&str> {
    let carried = catalog.variants().iter().map(|variant| variant.name.as_str());
    let carried = carried.filter(|name| catalog.rules(name).is_ok_and(|rules| description(rules, name).is_ok()));
    let renamed = carried.map(|name| RENAMED.iter().find(|(ours, _)| *ours == name).map_or(name, |(_, theirs)| theirs));
    renamed.filter(|name| SHARED.contains(name) || !is_misread(name)).chain([ANY_GAME]).collect()
}

/// The rules that `variant NAME` asks for, and the lines that describe them to the GUI.
pub fn choose(name: &str, options: &Options) -> Result<(&'static Rules, Vec<String>), String> {
    let spec = match name {
        ANY_GAME if options.spec().is_empty() => "chess",
        ANY_GAME => options.spec(),
        _ => RENAMED.iter().find(|(_, theirs)| *theirs == name).map_or(name, |(ours, _)| ours),
    };
    let rules = options.catalog().rules(spec).map_err(|cause| cause.to_string())?;
    Ok((rules, description(rules, name).map_err(|what| format!("the XBoard protocol cannot carry {what}"))?))
}

fn description(rules: &'static Rules, name: &str) -> Result<Vec<String>, &'static str> {
    if rules.is_fairy() {
        return if SHARED.contains(&name) { Ok(Vec::new()) } else { fairy_setup::lines(rules) };
    }
    let parent = setup::parent(rules)?;
    Ok(match name {
        "knightmate" => Vec::new(),
        _ if SHARED.contains(&name) => setup::pieces(rules),
        _ => [vec![setup::board(rules, parent)], setup::pieces(rules)].concat(),
    })
}

/// XBoard's en passant square does not say which berolina pawn has stepped, so one that fits two is left out.
pub fn read_fen(rules: &'static Rules, fen: &str) -> Result<Position, FenError> {
    rules.position(fen).or_else(|cause| {
        let fields = fen.split_whitespace().enumerate().map(|(number, field)| if number == 3 { "-" } else { field });
        match cause {
            FenError::Impossible(_) => rules.position(&fields.collect::<Vec<_>>().join(" ")),
            _ => Err(cause),
        }
    })
}
