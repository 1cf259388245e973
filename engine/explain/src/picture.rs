//! An explanation drawn on its board.

use flenn::layers::white_control;
use flenn_rules::{Color, Game, Move, Position, Square};
use flenn_tactics::Report;

use crate::Explanation;
use crate::diagram::Diagram;
use crate::words::{numbered, side};

const WHITE_CONTROL: &str = "#f59e0b";
const BLACK_CONTROL: &str = "#3b82f6";
const OWN_MOVE: &str = "#15803d";
const REPLY: &str = "#475569";
const OTHER_MOVE: &str = "#0e7490";
const FORK: &str = "#dc2626";
const PIN: &str = "#9333ea";
/// The widths of the arrows of the main line.
const LINE_WIDTHS: [f64; 3] = [8.0, 5.0, 4.0];

/// The `position` of an `explanation` as SVG: the control of the squares as a heat map, and arrows for the start of the main
/// line, the move that was asked about, the pins, and the forks that stand or that the best move makes.
pub fn picture(position: &Position, explanation: &Explanation) -> String {
    let (mut diagram, mover) = (Diagram::of(position), side(position.turn()));
    diagram.caption(None, &format!("{mover} to move. {}", explanation.summary));
    draw_heat(&mut diagram, position);
    let line = &explanation.moves[..explanation.moves.len().min(LINE_WIDTHS.len())];
    for ((at, mv), width) in position.along(line.iter().copied()).zip(LINE_WIDTHS) {
        diagram.arrow(mv.from(), mv.to(), if at.turn() == position.turn() { OWN_MOVE } else { REPLY }, width);
    }
    if !line.is_empty() {
        diagram.caption(
            Some(OWN_MOVE),
            &format!("main line: {} ({} for {mover})", numbered(position, line), explanation.score),
        );
    }
    if let Some(why) = explanation.why.as_ref().filter(|why| why.moves.first() != line.first()) {
        diagram.arrow(why.moves[0].from(), why.moves[0].to(), OTHER_MOVE, LINE_WIDTHS[1]);
        diagram.caption(Some(OTHER_MOVE), &format!("instead: {} ({} for {mover})", why.san, why.score));
    }
    draw_tactics(&mut diagram, position, line.first().copied());
    diagram.finish()
}

/// The current position of a `game` as SVG, with an arrow for its last move.
pub fn game_picture(game: &Game) -> String {
    let mut diagram = Diagram::of(game.position());
    if let Some(mv) = game.moves().last() {
        diagram.arrow(mv.from(), mv.to(), REPLY, LINE_WIDTHS[1]);
    }
    let result = game.outcome().map(|outcome| format!("{} ({}).", outcome.score(), outcome.reason));
    diagram.caption(None, &result.unwrap_or_else(|| format!("{} to move.", side(game.position().turn()))));
    diagram.finish()
}

fn draw_heat(diagram: &mut Diagram, position: &Position) {
    for (square, lead) in Square::ALL.into_iter().zip(white_control(position)).filter(|&(_, lead)| lead != 0) {
        let leader = Color::from_white(lead > 0);
        let tip = format!("{} has more pieces on {square}", side(leader));
        diagram.tint(square, leader.fold_wb(WHITE_CONTROL, BLACK_CONTROL), 0.3 * f64::from(lead.abs()), &tip);
    }
    diagram.caption(Some(WHITE_CONTROL), "squares that White controls");
    diagram.caption(Some(BLACK_CONTROL), "squares that Black controls");
}

fn draw_tactics(diagram: &mut Diagram, position: &Position, best: Option<Move>) {
    let Report { mut forks, mut pins, .. } = Report::of(position);
    if let Some(mv) = best {
        let made = Report::of(&position.play(mv));
        forks.extend(made.forks.into_iter().filter(|fork| fork.square == mv.to()));
        pins.extend(made.pins.into_iter().filter(|pin| pin.line.square == mv.to()));
    }
    forks.retain(|fork| fork.wins_material || fork.is_check_fork);
    for fork in &forks {
        fork.targets.into_iter().for_each(|target| diagram.arrow(fork.square, target, FORK, 3.0));
    }
    for pin in &pins {
        diagram.arrow(pin.line.square, pin.line.behind, PIN, 3.0);
        diagram.arrow(pin.line.front, pin.line.front, PIN, 3.0);
    }
    for (colour, words, count) in [(FORK, "fork", forks.len()), (PIN, "pin, with the pinned piece ringed", pins.len())]
    {
        if count > 0 {
            diagram.caption(Some(colour), words);
        }
    }
}
