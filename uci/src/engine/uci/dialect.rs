//! USI and UCCI, the forms of UCI that the GUIs of shogi and xiangqi speak. Their commands are put into UCI's words.

use flenn_formats::Coordinates;

use crate::engine::options::Declaration;
use crate::engine::split_word;

/// The longest run of one piece that a hand may name.
const MAX_HELD: usize = 99;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    Usi,
    Ucci,
}

impl Dialect {
    pub fn of_greeting(word: &str) -> Option<Self> {
        [("uci", Self::Uci), ("usi", Self::Usi), ("ucci", Self::Ucci)]
            .into_iter()
            .find(|each| each.0 == word)
            .map(|each| each.1)
    }

    /// The game that its GUIs play without saying so.
    pub fn game(self) -> Option<&'static str> {
        match self {
            Self::Uci => None,
            Self::Usi => Some("shogi"),
            Self::Ucci => Some("xiangqi"),
        }
    }

    pub fn coordinates(self) -> Coordinates {
        match self {
            Self::Uci => Coordinates::Uci,
            Self::Usi => Coordinates::Usi,
            Self::Ucci => Coordinates::RanksFromZero,
        }
    }

    pub fn no_move(self) -> &'static str {
        match self {
            Self::Uci => "bestmove 0000",
            Self::Usi => "bestmove resign",
            Self::Ucci => "nobestmove",
        }
    }

    /// Only UCI allows spaces in it.
    pub fn option_name(self, name: &str) -> String {
        if self == Self::Uci { name.to_owned() } else { name.replace(' ', "_") }
    }

    /// The option of `declared` that `name` means.
    pub fn meant_option<'a>(self, name: &'a str, declared: &[Declaration]) -> &'a str {
        let bare = if name == "hashsize" { "Hash" } else { name.strip_prefix("USI_").unwrap_or(name) };
        let is_meant = |known: &&str| {
            [*known, known.trim_start_matches("UCI_")]
                .iter()
                .any(|known| self.option_name(known).eq_ignore_ascii_case(bare))
        };
        declared.iter().map(|each| each.name).filter(|_| self != Self::Uci).find(is_meant).unwrap_or(name)
    }

    /// The text after `go`. In UCCI a unit of the clock is `unit_ms` long.
    pub fn go(self, text: &str, unit_ms: u64) -> String {
        let words: Vec<&str> = text.split_whitespace().collect();
        let number = |name| words.windows(2).find(|pair| pair[0] == name).and_then(|pair| pair[1].parse::<u64>().ok());
        let without = |numbered: &[&str]| {
            let is_named = |at: usize| numbered.contains(&words[at]);
            let kept = (0..words.len()).filter(|&at| !is_named(at) && !at.checked_sub(1).is_some_and(is_named));
            kept.map(|at| words[at]).filter(|&word| word != "draw").collect::<Vec<_>>().join(" ")
        };
        match self {
            Self::Uci => text.to_owned(),
            // Black moves first in shogi. Byoyomi is an increment that comes before the move.
            Self::Usi => {
                let byoyomi = number("byoyomi").unwrap_or(0);
                let clock = |time, increment, ours: char| {
                    let [time, increment] =
                        [number(time).or(number("byoyomi").map(|_| 0))?, number(increment).unwrap_or(0)];
                    Some(format!(
                        " {ours}time {} {ours}inc {}",
                        time.saturating_add(byoyomi),
                        increment.saturating_add(byoyomi)
                    ))
                };
                let clocks = [clock("btime", "binc", 'w'), clock("wtime", "winc", 'b')].into_iter().flatten();
                clocks.fold(without(&["btime", "wtime", "binc", "winc", "byoyomi"]), |text, clock| text + &clock)
            }
            Self::Ucci => {
                let rest = without(&["time", "increment", "opptime", "oppincrement", "oppmovestogo"])
                    .replace("depth infinite", "infinite");
                let [time, increment] =
                    ["time", "increment"].map(|name| number(name).map(|units| units.saturating_mul(unit_ms)));
                let increment = increment.unwrap_or(0);
                time.map_or(rest.clone(), |time| format!("{rest} wtime {time} winc {increment} binc {increment}"))
            }
        }
    }
}

/// The FEN of an SFEN, whose `b` is the side that moves first, and whose hand counts its pieces: `S2Pb3p`.
pub fn fen_of_sfen(sfen: &str) -> String {
    let (board, rest) = split_word(sfen);
    let (turn, rest) = split_word(rest);
    let turn = [("b", "w"), ("w", "b")].into_iter().find(|each| each.0 == turn).map_or(turn, |each| each.1);
    let run = |run: &str| {
        let letter = run.trim_start_matches(|sign: char| sign.is_ascii_digit());
        letter.repeat(run[..run.len() - letter.len()].parse().unwrap_or(1).min(MAX_HELD))
    };
    let hand: String = split_word(rest).0.split_inclusive(char::is_alphabetic).map(run).collect();
    format!("{board}[{hand}] {turn}")
}
