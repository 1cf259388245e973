//! What identifies a match and its engines in the PGN file.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::command_line::command_words;
use crate::{Adjudication, DrawRule, Entrant, Limit, Plan, Protocol, ResignRule, TimeControl};

/// Covers all that decides how a given game is played. The length of the match does not, so a resume may extend it.
///
/// The text that it sums belongs to version 1 of the match tag: if a character changes, no stored match resumes.
pub(crate) fn of_settings(plan: &Plan, book_checksum: Option<u64>) -> u32 {
    let entrant = |each: &Entrant| {
        let options = list(each.options.iter().map(|(name, value)| format!("({}, {})", quoted(name), quoted(value))));
        format!("({}, {options}, {})", quoted(&each.command), limit(each.limit))
    };
    let (spec, start) = (quoted(plan.rules.spec()), quoted(&plan.rules.start().to_string()));
    let (entrants, gauntlet, endings) =
        (list(plan.entrants.iter().map(entrant)), plan.gauntlet, endings(plan.adjudication));
    let openings = format!("({}, {}, {})", plan.seed, optional(plan.opening_plies), optional(book_checksum));
    let xboard = plan.entrants.iter().enumerate().filter(|(_, each)| each.protocol == Protocol::XBoard);
    let protocols: String = xboard.map(|(index, _)| format!("{index}XBoard")).collect();
    crc32fast::hash(format!("({spec}, {start}, {entrants}, {gauntlet}, {endings}, {openings}){protocols}").as_bytes())
}

fn limit(limit: Limit) -> String {
    match limit {
        Limit::Clock(TimeControl { period, base, increment }) => {
            let (period, base, increment) = (optional(period), duration(base), duration(increment));
            format!("Clock(TimeControl {{ period: {period}, base: {base}, increment: {increment} }})")
        }
        Limit::Nodes(nodes) => format!("Nodes({nodes})"),
        Limit::Depth(depth) => format!("Depth({depth})"),
        Limit::MoveTime(time) => format!("MoveTime({})", duration(time)),
    }
}

fn endings(Adjudication { draw, resign, max_moves }: Adjudication) -> String {
    let draw = draw.map(|DrawRule { from_move, moves, cp }| {
        format!("DrawRule {{ from_move: {from_move}, moves: {moves}, cp: {cp} }}")
    });
    let resign = resign.map(|ResignRule { moves, cp }| format!("ResignRule {{ moves: {moves}, cp: {cp} }}"));
    format!("Adjudication {{ draw: {}, resign: {}, max_moves: {max_moves} }}", optional(draw), optional(resign))
}

fn duration(time: Duration) -> String {
    let units = [(1_000_000_000, "s"), (1_000_000, "ms"), (1000, "µs")];
    let nanos = time.as_nanos();
    let (size, unit) = units.into_iter().find(|&(size, _)| nanos >= size).unwrap_or((1, "ns"));
    let number = format!("{}.{}", nanos / size, &(size + nanos % size).to_string()[1..]);
    format!("{}{unit}", number.trim_end_matches('0').trim_end_matches('.'))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\t', "\\t").replace('\n', "\\n"))
}

fn optional(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "None".to_owned(), |value| format!("Some({})", value.to_string()))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// Covers the name that an engine gives itself, its program, and what its arguments and options say. Where one of those
/// names a file, such as a script or a net, the contents count and the path does not.
pub(crate) fn of_engine(entrant: &Entrant, own_name: &str) -> u32 {
    let words = command_words(&entrant.command);
    let mut hasher = crc32fast::Hasher::new();
    // An engine without a name of its own goes by its command.
    if !entrant.command.starts_with(own_name.trim_end_matches("...")) || !own_name.contains(['/', '\\']) {
        hasher.update(own_name.as_bytes());
    }
    let program = words.first().map(|word| ("", on_path(word)));
    let arguments =
        words.windows(2).map(|pair| (pair[0].strip_prefix('-').unwrap_or_default(), PathBuf::from(&pair[1])));
    let options = entrant.options.iter().map(|(name, value)| (name.as_str(), PathBuf::from(value)));
    for (name, value) in program.into_iter().chain(arguments).chain(options) {
        hasher.update(name.as_bytes());
        // A log grows during the match.
        let is_log = name.to_ascii_lowercase().contains("log") || value.extension().is_some_and(|end| end == "log");
        if is_log || add_file(&mut hasher, &value).is_none() {
            hasher.update(value.as_os_str().as_encoded_bytes());
        }
    }
    hasher.finalize()
}

fn add_file(hasher: &mut crc32fast::Hasher, path: &Path) -> Option<()> {
    let mut file = BufReader::with_capacity(1 << 16, path.is_file().then(|| File::open(path))?.ok()?);
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some(())
}

fn on_path(program: &str) -> PathBuf {
    which::which(program).unwrap_or_else(|_| program.into())
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;

    /// The expected sums are those that version 0.1 wrote for these settings.
    #[test]
    fn the_settings_checksum_is_that_of_the_stored_matches() {
        let entrant = |limit| Entrant::new("./flenn", limit);
        let plain = Plan::new(Rules::chess(), vec![entrant(Limit::Nodes(10)); 2]);
        assert_eq!(of_settings(&plain, None), 0x39f2_d7eb);

        let options = vec![("Hash".to_owned(), "1".to_owned()), ("SyzygyPath".to_owned(), "c:\\é \"'".to_owned())];
        let entrants = vec![
            Entrant { options, ..entrant(Limit::Clock("40/1.5+0.0005".parse().unwrap())) },
            Entrant { protocol: Protocol::XBoard, ..entrant(Limit::Depth(1)) },
            entrant(Limit::MoveTime(Duration::from_millis(20))),
            entrant(Limit::Clock("10".parse().unwrap())),
        ];
        let adjudication = Adjudication { draw: "40,8,10".parse().ok(), resign: "3,600".parse().ok(), max_moves: 1 };
        let usual = Plan::new(Rules::parse("atomic").unwrap(), entrants);
        let full = Plan { adjudication, gauntlet: true, seed: 7, opening_plies: Some(4), ..usual };
        assert_eq!(of_settings(&full, None), 0xc9cc_afcc);
    }
}
