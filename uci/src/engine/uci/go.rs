//! The `go` command.

use std::time::Duration;

use flenn_formats::Coordinates;
use flenn_rules::{MAX_PERFT_DEPTH, Position, excerpt};
use flenn_search::Clock;

use crate::engine::job::Request;

const NUMBERED: [&str; 10] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft"];
const BARE: [&str; 3] = ["infinite", "ponder", "searchmoves"];

/// Reads what it can of the text after `go`, and says what it could not.
pub fn read(text: &str, position: &Position, coordinates: Coordinates) -> (Request, Vec<String>) {
    let (mut request, mut faults) = (Request::default(), Vec::new());
    let (mut times, mut increments, mut turns_to_go) = ([None; 2], [Duration::ZERO; 2], None);
    let mut words = text.split_whitespace().peekable();
    let is_keyword = |word: &&str| NUMBERED.contains(word) || BARE.contains(word);
    while let Some(word) = words.next() {
        // Clocks can be negative when a referee allows a margin.
        let number = words.next_if(|next| NUMBERED.contains(&word) && !is_keyword(next));
        let number = number.and_then(|text| text.parse::<i128>().ok()).map(|n| n.clamp(0, u64::MAX.into()) as u64);
        let (millis, small) = (number.map(Duration::from_millis), number.map(|n| n.min(u32::MAX.into()) as u32));
        match word {
            "infinite" => request.infinite = true,
            "ponder" => request.ponder = true,
            "searchmoves" => {
                for text in std::iter::from_fn(|| words.next_if(|next| !is_keyword(next))).filter(|&mv| mv != "0000") {
                    match coordinates.read(position, text) {
                        Ok(mv) => request.limits.moves.push(mv),
                        Err(cause) => faults.push(format!("searchmoves: {cause}")),
                    }
                }
            }
            _ if !NUMBERED.contains(&word) => faults.push(format!("go does not know '{}'", excerpt(word))),
            _ if number.is_none() => faults.push(format!("go {word} needs a whole number")),
            "wtime" | "btime" => times[usize::from(word == "wtime")] = millis,
            "winc" | "binc" => increments[usize::from(word == "winc")] = millis.unwrap_or_default(),
            "movestogo" => turns_to_go = small.filter(|&turns| turns > 0),
            "depth" => request.limits.depth = small,
            "nodes" => request.limits.nodes = number,
            "mate" => request.limits.mate = small,
            "movetime" => request.limits.time = millis,
            _ if small > Some(MAX_PERFT_DEPTH) => {
                faults.push(format!("go perft goes to depth {MAX_PERFT_DEPTH} at most"))
            }
            _ => request.perft = small,
        }
    }
    let mover = position.turn() as usize;
    let left = times[mover].or(times[1 - mover]);
    request.limits.clock = left.map(|left| Clock { left, increment: increments[mover], turns_to_go });
    // The intended limit may be the part that could not be read. The GUI still expects a move, so search to depth 1.
    if !faults.is_empty() && !request.infinite && !request.has_limit() {
        request.limits.depth = Some(1);
    }
    faults.truncate(10);
    (request, faults)
}
