//! Samples with random damage give sound records or one-line faults, and never a panic.

use fastrand::Rng;
use flenn_formats::{Kind, Record};

use crate::support::*;

const ROUNDS: usize = 1500;
const INSERTS: &str = "\" { } ( ) [ ] \\ ; , | / \n \r \0 # % $ - + = @ é ♘ ” … \u{feff} 1. 1-0 * -- 0 65535 \
                       -2147483648 4294967295 99999999999999999999 1e999 [%eval";

fn mutated(sample: &str, rng: &mut Rng) -> Vec<u8> {
    let inserts: Vec<&str> = INSERTS.split(' ').collect();
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..3).pow(3));
        let replacement = match rng.u8(..5) {
            0 => Vec::new(),
            1 => vec![rng.u8(..)],
            2 => sample.bytes().skip(rng.usize(..sample.len())).take(rng.usize(..80)).collect(),
            _ => inserts[rng.usize(..inserts.len())].into(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

fn is_sound(record: &Record) -> bool {
    let game = &record.game;
    record.evals.len() == game.moves().len() + 1
        && game.replay().all(|(position, mv)| position.is_legal(mv))
        && record.best.iter().chain(&record.avoid).all(|&mv| game.start().is_legal(mv))
        && (record.kind != Kind::Puzzle || !game.moves().is_empty())
        && (record.kind != Kind::Position || game.moves().is_empty())
}

fn is_one_line(message: &str) -> bool {
    !message.is_empty() && !message.contains(char::is_control)
}

#[test]
fn damaged_records() {
    let mut rng = Rng::with_seed(4);
    for sample in SAMPLES {
        for _ in 0..ROUNDS {
            let bytes = mutated(sample, &mut rng);
            let (read, shown) = (contents(&bytes), bytes.escape_ascii());
            let lines = 1..=bytes.split(|byte| b"\r\n".contains(byte)).count() as u64;
            assert!(read.records.iter().all(|record| is_sound(record) && lines.contains(&record.line)), "{shown}");
            assert!(read.skipped.iter().all(|skip| is_one_line(&skip.why) && lines.contains(&skip.line)), "{shown}");
            assert!(read.error.map_or(!read.records.is_empty(), |error| is_one_line(&error.to_string())), "{shown}");
        }
    }
}

#[test]
fn damaged_variants_files() {
    let mut rng = Rng::with_seed(5);
    let ini = "[a:5check]\nstartFen = r3k3/8/8/8/8/8/7P/4K2R[Nn] w Kq - 2+5 0 1\npieceDrops = true\n\
        [b:a]\nflagRegion = d4 *5\nextinctionValue = win\nextinctionPieceTypes = r*\npromotionPieceTypes = qn\n";
    for original in [VARIANTS, ini].into_iter().cycle().take(2 * ROUNDS) {
        let bytes = mutated(original, &mut rng);
        match catalog(&bytes) {
            Ok(catalog) => assert!(catalog.variants().iter().all(|variant| catalog.rules(&variant.name).is_ok())),
            Err(error) => assert!(is_one_line(&error.to_string()), "{}", bytes.escape_ascii()),
        }
    }
}
