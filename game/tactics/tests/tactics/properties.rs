//! What holds in any position under any rules.

use fastrand::Rng;
use flenn_rules::testing::{random_game, random_rules};
use flenn_rules::{Bitboard, Color, Game, Position, Rules, Size};
use flenn_tactics::{Motif, Report, findings};

fn games(count: u64) -> impl Iterator<Item = Game> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let rules = if seed % 4 == 0 { Rules::chess() } else { random_rules(rng) };
        random_game(rules, rng, 120)
    })
}

fn positions() -> impl Iterator<Item = Position> {
    games(150).flat_map(|game| game.replay().map(|(at, _)| at).step_by(7).chain([*game.position()]).collect::<Vec<_>>())
}

#[test]
fn the_report_agrees_with_the_shapes_and_the_rules() {
    let mut seen = [false; Motif::ALL.len()];
    for position in positions() {
        let report = Report::of(&position);
        let attacks = |from, color, to, occupied| position.attackers(to, color, occupied).contains(from);
        for owner in Color::ALL {
            for motif in Motif::ALL {
                seen[motif as usize] |= motif.squares(&position, owner).any();
            }
            let forks = report.forks.iter().filter(|fork| fork.color == owner);
            let forked: Bitboard = forks.flat_map(|fork| fork.targets.with(fork.square)).collect();
            assert_eq!(forked, Motif::Fork.squares(&position, owner), "{position:?}");
            let hanging = Motif::Hanging.squares(&position, owner);
            assert!(hanging.is_subset(position.side(!owner) & position.control(owner)), "{position:?}");
        }
        for fork in report.forks.iter().chain(&report.double_attacks) {
            let is_attacked = |target| attacks(fork.square, fork.color, target, position.occupied());
            assert!(fork.targets.more_than_one() && fork.targets.into_iter().all(is_attacked), "{position:?}");
        }
        for piece in &report.hanging {
            let can_move = position.legal_moves().iter().any(|mv| mv.from() == piece.square);
            assert_eq!(piece.can_retreat, can_move, "{position:?}");
            let is_trapped = report.trapped.iter().any(|trapped| trapped.square == piece.square);
            assert!(!(is_trapped && piece.has_safe_square), "{position:?}");
        }
        let pins = report.pins.iter().map(|pin| &pin.line);
        for line in pins.chain(&report.skewers).chain(&report.x_rays).chain(&report.discovered_checks) {
            let reaches = |occupied| attacks(line.square, line.color, line.behind, occupied);
            assert!(!reaches(position.occupied()) && reaches(position.occupied().without(line.front)), "{position:?}");
        }
    }
    assert_eq!(seen, [true; Motif::ALL.len()]);
}

#[test]
fn mate_threats_are_the_moves_that_win() {
    for position in games(150).flat_map(|game| game.replay().collect::<Vec<_>>()).map(|(position, _)| position) {
        if position.rules().params().sides_alternate() {
            let us = position.turn();
            let wins = position
                .legal_moves()
                .into_iter()
                .filter(|&mv| position.play(mv).outcome().is_some_and(|outcome| outcome.winner == Some(us)));
            let squares: Bitboard = wins.flat_map(|mv| [mv.from(), mv.to()]).collect();
            assert_eq!(Motif::MateThreat.squares(&position, us), squares, "{position:?}");
        }
    }
}

#[test]
fn swapping_the_colours_flips_every_motif() {
    for position in positions().filter(|position| position.rules().spec() == "chess") {
        let fen = position.to_string();
        let board = fen.split(' ').next().unwrap();
        let swap_case = |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
        let flipped: String = board.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap_case).collect();
        let [original, twin] = [(board, position.turn()), (&flipped, !position.turn())]
            .map(|(board, turn)| Rules::chess().position(&format!("{board} {}", turn.char())).unwrap());
        for (motif, owner) in Motif::ALL.into_iter().flat_map(|motif| Color::ALL.map(|owner| (motif, owner))) {
            // Of two runners equally fast, the one on the lower square is named.
            let (ours, theirs) = (motif.squares(&original, owner), Size::CHESS.mirror(motif.squares(&twin, !owner)));
            assert!(ours == theirs || motif == Motif::PawnRace && ours.any() && theirs.any(), "{motif:?} {fen}");
        }
    }
}

#[test]
fn findings_name_the_solvers_moves_and_real_pieces() {
    for game in games(300) {
        let plies: Vec<_> = game.replay().collect();
        for (first, (start, _)) in plies.iter().enumerate().rev().step_by(3) {
            let line = &game.moves()[first..plies.len().min(first + 7)];
            for finding in findings(start, line) {
                let (before, mv) = plies[first + finding.ply];
                assert_eq!([before.turn(), finding.actor.piece.color], [start.turn(); 2], "{start:?} {finding:?}");
                for target in &finding.targets {
                    let stands =
                        [before, before.play(mv)].iter().any(|at| at.piece_at(target.square) == Some(target.piece));
                    assert!(stands && target.piece.color != start.turn(), "{start:?} {finding:?}");
                }
            }
        }
    }
}
