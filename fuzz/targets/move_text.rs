//! A spec, then a move on each line. A line that is no move picks a legal one, so that games go on.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((rules, moves)) = flenn_fuzz::rules_and_rest(text) else { return };
    let mut position = rules.start();
    for line in moves.lines() {
        let legal = position.legal_moves();
        let picked = legal.get(line.bytes().map(usize::from).sum::<usize>() % legal.len().max(1)).copied();
        let Some(mv) = position.parse_move(line).ok().or(picked) else { return };
        assert!(legal.contains(&mv));
        for written in [position.san(mv), position.uci(mv)] {
            assert_eq!(position.parse_move(&written).ok(), Some(mv), "{written} in {position:?}");
        }
        position = position.play(mv);
    }
});
