//! Moves, thinking lines, results and highlights as XBoard reads them.

use flenn_formats::Coordinates;
use flenn_rules::{Move, MoveError, MoveKind, Outcome, Position, Rank, Square};
use flenn_search::{Line, Report, Score};

const MATE: i32 = 100_000;

pub fn move_text(position: &Position, mv: Move) -> String {
    match mv.kind() {
        MoveKind::Castle if position.rules().is_chess960() => {
            (if mv.to() > mv.from() { "O-O" } else { "O-O-O" }).into()
        }
        _ => Coordinates::of_xboard(position.rules()).write(position, mv),
    }
}

pub fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    Coordinates::of_xboard(position.rules()).read(position, text)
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

/// Marks where the piece on the square `lifted` may go. The waiting side's pieces get no answer, which leaves premoves free.
pub fn highlight(position: &Position, lifted: &str) -> Option<String> {
    let (rules, size) = (position.rules(), position.rules().size());
    let from = size
        .squares()
        .into_iter()
        .find(|at| Coordinates::of_xboard(rules).respell(rules, &at.to_string()) == lifted)?;
    if !position.side(position.turn()).contains(from) {
        return None;
    }
    let (mut marks, mut promotions) = (['1'; Square::ALL.len()], Vec::new());
    for mv in position.legal_moves().into_iter().filter(|mv| mv.from() == from && mv.gate().is_none()) {
        // Castling ends where the move's coordinates say.
        let text = position.uci(mv);
        let (to, _) = Square::split_off(Square::split_off(&text)?.1)?;
        marks[to.to_usize()] = match (mv.promotion(), position.victim(mv)) {
            (Some(_), _) => 'M',
            (None, Some(_)) => 'R',
            (None, None) => 'Y',
        };
        promotions.extend(mv.promotion().map(|kind| rules.letter(kind)));
    }
    let row = |&rank: &Rank| {
        let squares: Vec<char> =
            size.files().iter().map(|&file| marks[Square::from_coords(file, rank).to_usize()]).collect();
        let run = |run: &[char]| if run[0] == '1' { run.len().to_string() } else { run.iter().collect() };
        squares.chunk_by(PartialEq::eq).map(run).collect::<String>()
    };
    let board = size.ranks().iter().rev().map(row).collect::<Vec<_>>().join("/");
    let choice: String = "QRBNMKACDEFGHIJLOPSTUVWXYZ".chars().filter(|letter| promotions.contains(letter)).collect();
    Some(if choice.is_empty() { format!("highlight {board}") } else { format!("choice {choice}\nhighlight {board}") })
}
