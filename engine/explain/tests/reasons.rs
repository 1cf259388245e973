//! Positions whose reasons a coach would agree on.

use flenn_explain::{Explanation, explain};
use flenn_rules::{Catalog, Game};
use flenn_search::{Engine, Limits, Signals};

/// The game, its FEN or its moves, the move to explain if any, and what the summary must say.
const CASES: &str = "
chess | 8/8/4k3/8/8/3K4/4P3/8 w | | Ke4 takes the opposition
chess | 8/8/4k3/8/8/3K4/4P3/8 w | Ke4 | reaches a key square of the pawn on e2
chess | 8/3k4/p3p2p/1p2P1p1/1P1K2P1/7P/P7/8 w | | Kc5 wins by zugzwang, with a3 to spare
chess | 6r1/1p2Q1pk/2p2p1p/3p1P1P/p1nP4/PqP1P3/1P2RN2/2K5 b | Qa2 | invades
chess | 6r1/1p2Q1pk/2p2p1p/3p1P1P/p1nP4/PqP1P3/1P2RN2/2K5 b | Qa2 | threatens Qa1+
chess | 1qr2rk1/4ppbp/6p1/pp1b4/2NP4/4B3/PPB2PPP/2RQR2K b | bxc4 | bxc4 takes the knight on c4 and restores the material
chess | e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 | Qb3 | attacks b7 and f7
chess | 8/8/8/6k1/1P6/8/8/7K b | | steps into the square of the pawn on b4
chess | 8/8/8/6k1/1P6/8/8/K7 w | b5 | outside the square of the pawn on b5
chess | 1K6/1P2k3/8/8/8/8/r7/3R4 w | Rd4 | starts to build a bridge
chess | 8/8/6k1/8/1PK5/8/7r/R7 w | Re1 | cuts Black's king off from the pawn on b4, along the e-file
chess | 8/5k2/8/7P/6K1/3B4/8/8 b | | an edge pawn with the wrong bishop
chess | r1bq1rk1/pp2bppp/3p4/4p3/4P3/2N5/PPP1BPPP/R2Q1RK1 w | Nd5 | puts the knight on the outpost d5
chess | r4rk1/pp3ppp/4p3/8/8/4P3/PP3PPP/2R2RK1 w | Rc7 | the seventh rank
chess | r4rk1/pp3ppp/4p3/8/8/4P3/PP3PPP/R4RK1 w | Rfd1 | takes the open d-file
chess | e4 e6 d4 d5 e5 | c5 | undermines the pawn on e5, by attacking its guard on d4
chess | e4 e5 Nf3 Nc6 Bb5 a6 | Bxc6 | trades the bishop for the knight on c6
atomic | Nf3 a6 | Ne5 | a blast that takes
antichess | e3 b5 Bxb5 | Bb7 | forced chain
racingkings | | Kh3 | gains ground in the race
3check | e4 e5 Bc4 Nc6 | Bxf7+ | leaves two checks to go
crazyhouse | r1bq1rk1/pppp1p1p/2n3p1/8/8/2N5/PPPP1PPP/R1BQ1RK1[N] w | N@h6+ | drops into the hole on h6
xiangqi | | Che3 | aims the cannon on e3 at the soldier on e7, with the soldier on e4 as its screen";

fn explained(spec: &str, start: &str, only: &str) -> Explanation {
    let rules = Catalog::default().rules(spec).unwrap();
    let mut game = Game::new(rules.position(start).unwrap_or(rules.start()));
    start.split_whitespace().filter(|_| !start.contains('/')).for_each(|text| _ = game.play_text(text).unwrap());
    let mut limits = Limits::nodes(100_000);
    limits.moves.extend((!only.is_empty()).then(|| game.position().parse_move(only).unwrap()));
    explain(&mut Engine::default(), &game, &limits, &Signals::default(), None)
}

#[test]
fn each_idea_is_put_in_a_players_words() {
    let fault = |case: &str| {
        let [spec, start, only, words] = case.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let found = explained(spec, start, only);
        assert!(found.reasons.len() <= 3 && found.reasons.iter().all(|reason| found.summary.contains(&reason.text)));
        (!found.summary.contains(words)).then(|| format!("{case}\n    {}", found.summary))
    };
    let faults: Vec<String> = CASES.trim().lines().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_recapture_is_no_gain_and_a_mate_is_no_fork() {
    let found = explained("chess", "1qr2rk1/4ppbp/6p1/pp1b4/2NP4/4B3/PPB2PPP/2RQR2K b", "bxc4");
    assert!(!found.summary.contains("has won"), "{}", found.summary);
    let found = explained("chess", "e4 e5 Bc4 Nc6 Qh5 Nf6", "");
    assert_eq!(
        (&*found.summary, found.themes.iter().any(|theme| theme.name() == "fork")),
        ("Qxf7# is checkmate.", false)
    );
}

#[test]
fn a_line_is_long_enough_to_show_something() {
    assert!(explained("racingkings", "", "").pv.len() >= 8);
}
