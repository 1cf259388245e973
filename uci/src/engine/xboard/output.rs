//! Moves, thinking lines, results and highlights as XBoard reads them.

use flenn_rules::{Bitboard, Move, MoveKind, Outcome, Position, Rank, Square};
use flenn_search::{Line, Report, Score};

const MATE: i32 = 100_000;

pub fn move_text(position: &Position, mv: Move) -> String {
    match mv.kind() {
        MoveKind::Castle if position.rules().is_chess960() => {
            (if mv.to() > mv.from() { "O-O" } else { "O-O-O" }).into()
        }
        _ => position.uci(mv),
    }
}

/// One line of text for each line of play, the best last, since a GUI keeps the last. `guess` goes before the moves.
pub fn thinking(root: &Position, report: &Report, guess: &str) -> String {
    let text = |line: &Line| {
        let score = match line.score {
            Score::Cp(cp) => cp,
            Score::Mate(turns @ 1..) => MATE + turns,
            Score::Mate(turns) => turns - MATE,
        };
        let moves: Vec<_> = root.along(line.moves.iter().copied()).map(|(at, mv)| move_text(&at, mv)).collect();
        let (centiseconds, nodes, speed) = (report.elapsed.as_millis() / 10, report.nodes, report.speed());
        let (depth, deepest, hits) = (line.depth, line.selective_depth, report.tb_hits);
        format!("{depth} {score} {centiseconds} {nodes} {deepest} {speed} {hits}\t{guess}{}", moves.join(" "))
    };
    report.lines.iter().rev().map(text).collect::<Vec<_>>().join("\n")
}

pub fn result(outcome: Outcome) -> String {
    format!("{} {{{}}}", outcome.score(), outcome.reason)
}

/// Marks where the piece on `from` may go. The waiting side's pieces get no answer, which leaves premoves free.
pub fn highlight(position: &Position, from: Square) -> Option<String> {
    if !position.side(position.turn()).contains(from) {
        return None;
    }
    let (mut marks, mut promotions) = (['1'; 64], Vec::new());
    for mv in position.legal_moves().into_iter().filter(|mv| mv.from() == from) {
        // Castling ends where the move's coordinates say.
        let to: Square = position.uci(mv).get(2..4)?.parse().ok()?;
        marks[to.to_usize()] = match (mv.promotion(), position.victim(mv)) {
            (Some(_), _) => 'M',
            (None, Some(_)) => 'R',
            (None, None) => 'Y',
        };
        promotions.extend(mv.promotion().map(|role| position.rules().letter(role)));
    }
    let row = |rank| {
        let squares: String = Bitboard::from_rank(rank).into_iter().map(|square| marks[square.to_usize()]).collect();
        (2..=8).rev().fold(squares, |row, gap| row.replace(&"1".repeat(gap), &gap.to_string()))
    };
    let board = Rank::ALL.into_iter().rev().map(row).collect::<Vec<_>>().join("/");
    let choice: String = "QRBNMK".chars().filter(|letter| promotions.contains(letter)).collect();
    Some(if choice.is_empty() { format!("highlight {board}") } else { format!("choice {choice}\nhighlight {board}") })
}
