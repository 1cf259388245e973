//! Fairy-Stockfish's `variants.ini`. Each section becomes a spec and a start position, or is refused by itself, so that
//! the other games of the file can still be played.

mod drops;
mod endings;
mod keys;
mod pieces;
mod promotions;
mod sections;
mod start;
mod translate;

use std::collections::HashMap;

use flenn_rules::{Catalog, excerpt};

use crate::VariantsError;
use keys::Keys;
use sections::Section;

/// Fairy-Stockfish's own games, as far as flenn can play them.
const PARENTS: &str = include_str!("parents.ini");

/// What is wrong, and on which line of the file.
#[derive(Clone, Debug)]
struct Fault {
    line: usize,
    message: String,
}

/// The games that a section may inherit from.
type Parents<'a> = HashMap<&'a str, Result<Keys<'a>, Fault>>;

/// Whether a settings file begins with an ini's section. TOML's tables of variants begin with two brackets.
pub fn looks_like_ini(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(['#', ';']));
    first.is_some_and(|line| line.starts_with('[') && !line.starts_with("[["))
}

/// The built-in variants, and those that the `text` of a `variants.ini` defines. Errors call it `file`.
pub fn read(text: &str, file: &str) -> Result<Catalog, VariantsError> {
    let error = |Fault { line, message }| VariantsError::Syntax { file: file.to_owned(), line, message };
    let mut parents = Parents::new();
    for section in sections::split(PARENTS).expect("the built-in parents are well formed") {
        parents.insert(section.name, inherit(&section, &parents).map(Keys::without_lines));
    }
    let mut catalog = Catalog::default();
    for section in sections::split(text).map_err(error)? {
        let defined = if parents.contains_key(section.name) {
            Err(Fault { line: section.line, message: "the name is taken".to_owned() })
        } else {
            let keys = inherit(&section, &parents);
            parents.insert(section.name, keys.clone());
            keys.and_then(|keys| define(&mut catalog, &section, keys))
        };
        if let Err(Fault { line, message }) = defined {
            let message = format!("[{}] cannot be played: {message}", excerpt(section.name));
            catalog.refuse(section.name, error(Fault { line, message }).to_string());
        }
    }
    if catalog.variants().iter().all(|variant| variant.is_built_in) {
        let none = || format!("{file}: the file defines no variant");
        return Err(VariantsError::NonePlayable(
            catalog.refusals().first().map_or_else(none, |first| first.why.clone()),
        ));
    }
    Ok(catalog)
}

fn inherit<'a>(section: &Section<'a>, parents: &Parents<'a>) -> Result<Keys<'a>, Fault> {
    let unknown = |name| Fault {
        line: section.line,
        message: format!("its parent '{}' is neither a game that flenn has nor an earlier section", excerpt(name)),
    };
    let inherited = match section.parent {
        Some(name) => parents.get(name).cloned().ok_or_else(|| unknown(name))??,
        None => Keys::default(),
    };
    inherited.overridden_by(section)
}

fn define(catalog: &mut Catalog, section: &Section, keys: Keys) -> Result<(), Fault> {
    let (spec, fen) = translate::spec_and_start(&keys)?;
    let defined = catalog.define(section.name, &spec, Some(&fen));
    defined.map_err(|cause| Fault { line: section.line, message: cause.to_string() })
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use flenn_rules::Rules;

    use super::*;

    const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/src/fairy/games.txt");
    const COMMAND: &str = "FLENN_WRITE_GAMES=1 cargo test -p flenn-formats built_in";

    #[test]
    fn the_built_in_fairy_games_are_the_parents() {
        let (mut parents, mut table) =
            (Parents::new(), format!("# Made from game/formats/src/ini/parents.ini by {COMMAND}\n"));
        for section in sections::split(PARENTS).unwrap() {
            let keys = inherit(&section, &parents).unwrap();
            parents.insert(section.name, Ok(keys.clone()));
            let (spec, fen) =
                translate::spec_and_start(&keys).unwrap_or_else(|fault| panic!("{}: {fault:?}", section.name));
            let rules = Rules::parse(&spec).unwrap_or_else(|error| panic!("{}: {error}", section.name));
            let start = rules.position(&fen).unwrap_or_else(|error| panic!("{}: {error}", section.name));
            if rules.is_fairy() {
                let own_start = if start.hash() == rules.start().hash() { String::new() } else { format!(" {start}") };
                writeln!(table, "{} {}{own_start}", section.name, rules.full_spec()).unwrap();
            }
        }
        if std::env::var_os("FLENN_WRITE_GAMES").is_some() {
            std::fs::write(GAMES, &table).unwrap();
        }
        assert!(std::fs::read_to_string(GAMES).unwrap() == table, "the table is out of date; run {COMMAND}");
    }
}
