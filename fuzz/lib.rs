//! What the fuzz targets share.

use std::cell::RefCell;
use std::io::{Cursor, sink};
use std::path::Path;

use flenn_rules::{Catalog, Game, Position, Rules};
use flenn_search::{Engine, Limits};
use tempfile::NamedTempFile;

/// Commands that would let the fuzzer read any file, or take all the memory or time.
const BARRED: [&str; 10] = ["hash", "memory", "threads", "cores", "path", "file", "egt", "perft", "multipv", "bench"];

/// The game that the first line names, and the rest of the text.
pub fn rules_and_rest(text: &str) -> Option<(&'static Rules, &str)> {
    let (spec, rest) = text.split_once('\n')?;
    Some((Rules::parse(spec).ok()?, rest))
}

/// A position that was accepted must survive its own FEN, and a search must find it a legal move if it has one.
pub fn exercise(position: &Position) {
    thread_local!(static ENGINE: RefCell<Engine> = RefCell::new(small_engine()));
    let again = position.rules().position(&position.to_string()).expect("its own FEN is accepted");
    assert_eq!((again.to_string(), again.hash()), (position.to_string(), position.hash()));
    let mut limits = Limits::depth(3);
    limits.nodes = Some(200);
    let best = ENGINE.with_borrow_mut(|engine| engine.search(&Game::new(*position), &limits).best());
    assert!(best.map_or(position.legal_moves().is_empty(), |best| position.is_legal(best)));
}

fn small_engine() -> Engine {
    let mut engine = Engine::default();
    engine.set_hash(1).unwrap();
    engine
}

/// Runs a whole session of the engine, which must end when its input does.
pub fn converse(greeting: &str, commands: &[u8]) {
    let lower = String::from_utf8_lossy(commands).to_lowercase();
    if !BARRED.iter().any(|word| lower.contains(word)) {
        let input = [greeting.as_bytes(), commands].concat();
        flenn_uci::engine::serve(Cursor::new(input), sink(), Catalog::default()).unwrap();
    }
}

/// For the readers that take a path.
pub fn in_file<T>(bytes: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    thread_local!(static FILE: NamedTempFile = NamedTempFile::new().unwrap());
    FILE.with(|file| {
        std::fs::write(file, bytes).unwrap();
        read(file.path())
    })
}
