//! Leaf counts from an independent implementation of the rules.

use flenn_rules::Rules;

fn check_counts(file: &str, cases: &str) {
    let cases: Vec<_> = (1..).zip(cases.lines()).filter(|(_, line)| !line.starts_with('#')).collect();
    assert!(!cases.is_empty());
    for (number, line) in cases {
        let [spec, fen, counts] = line.split(" ; ").collect::<Vec<_>>()[..] else { panic!("{file}:{number}") };
        let rules = Rules::parse(spec).unwrap_or_else(|error| panic!("{file}:{number}: {error}"));
        let position = rules.position(fen).unwrap_or_else(|error| panic!("{file}:{number}: {error}"));
        assert_eq!(position.to_string(), fen, "{file}:{number}");
        for (depth, count) in (1..).zip(counts.split(' ')) {
            assert_eq!(position.perft(depth).to_string(), count, "{file}:{number}: depth {depth} of {position:?}");
        }
    }
}

#[test]
fn named_variants() {
    check_counts("named.txt", include_str!("../perft/named.txt"));
}

#[test]
fn combinations() {
    check_counts("combinations.txt", include_str!("../perft/combinations.txt"));
}

#[test]
fn games_of_fairy_stockfish() {
    check_counts("fairy-stockfish.txt", include_str!("../perft/fairy-stockfish.txt"));
}
