//! Every row of `themes.txt`.

use flenn_rules::{Game, Move, Position, Rules};
use flenn_tactics::{Finding, Theme, findings, findings_after, themes};

fn line(start: Position, text: &str) -> Vec<Move> {
    let mut game = Game::new(start);
    text.split_whitespace().map(|word| game.play_text(word).unwrap_or_else(|error| panic!("{text}: {error}"))).collect()
}

fn describe(finding: &Finding) -> String {
    let pieces = [finding.actor].into_iter().chain(finding.targets.iter().copied()).chain(finding.partner);
    pieces.fold(finding.ply.to_string(), |text, at| format!("{text} {}{}", at.piece.char(), at.square))
}

#[test]
fn each_line_has_its_theme_where_written() {
    let (mut failures, mut untested) = (Vec::new(), Theme::ALL.to_vec());
    for (row, position, cells) in crate::cases(include_str!("themes.txt")) {
        let [moves, name, expected] = cells[..] else { panic!("{row}: expected five cells") };
        let all = findings(&position, &line(position, moves));
        let found = all.iter().find(|finding| finding.theme.name() == name);
        untested.retain(|&theme| found.is_none_or(|finding| finding.theme != theme));
        if found.map_or("none".to_owned(), describe) != expected {
            failures.push(format!("{row}\n    found {:?}", found.map(describe)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_eq!(untested, []);
}

#[test]
fn a_recapture_takes_no_hanging_piece() {
    for (fen, is_hanging) in [("4k3/8/2n5/8/3N4/8/8/3QK3 b", false), ("4k3/8/2n5/8/8/8/8/3QK3 b", true)] {
        let mut game = Game::new(Rules::chess().position(fen).unwrap());
        game.play_text("c6d4").unwrap();
        let found = findings_after(&game, &line(*game.position(), "Qxd4"));
        assert_eq!(found.iter().any(|finding| finding.theme == Theme::HangingPiece), is_hanging, "{fen}");
    }
}

#[test]
fn a_line_ends_at_an_illegal_move() {
    let position = Rules::chess().position("8/P6k/8/8/8/8/8/K7 w").unwrap();
    let promotion = line(position, "a8=Q")[0];
    assert_eq!(themes(&position, &[promotion, promotion]), [Theme::Promotion]);
    assert_eq!(themes(&Rules::chess().start(), &[promotion]), []);
}
