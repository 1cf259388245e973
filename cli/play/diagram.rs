//! The board as text, with the pockets, the checks given and a legend beside it.

use flenn_rules::{Bitboard, Color, Game, Position, Role, Square};

const ROYAL_MARK: char = '*';
const HURT_MARK: char = '!';

/// Backgrounds among a terminal's 256 colours, for dark and light squares.
const WOOD: [u8; 2] = [137, 180];
const LAST_MOVE: [u8; 2] = [100, 143];
const GOAL: [u8; 2] = [67, 110];
const CHECK: [u8; 2] = [167, 167];

pub fn side_name(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// The current position from the side of `bottom`.
pub fn draw(game: &Game, bottom: Color, has_colour: bool) -> String {
    let position = game.position();
    let last_move = game.moves().last().map_or(Bitboard::EMPTY, |mv| Bitboard::from(mv.from()).with(mv.to()));
    let size = position.rules().size();
    let (mut ranks, mut files) = (size.ranks().to_vec(), size.files().to_vec());
    if bottom.is_white() {
        ranks.reverse()
    } else {
        files.reverse()
    }
    let (mut notes, width) = (vec![String::new(); ranks.len()], ranks.len().to_string().len());
    notes.iter_mut().skip(2).zip(legend(position)).for_each(|(note, line)| *note = line);
    notes[0] = holdings(position, !bottom);
    notes[ranks.len() - 1] += &holdings(position, bottom);
    let mut text = String::new();
    for (rank, note) in ranks.into_iter().zip(notes) {
        let squares = files.iter().map(|&file| Square::from_coords(file, rank));
        let cell =
            |square| if has_colour { painted(position, square, last_move) } else { cell(position, square, false) };
        text += format!(" {:>width$} {}  {note}", rank.to_string(), squares.map(cell).collect::<String>()).trim_end();
        text.push('\n');
    }
    let files: Vec<String> = files.iter().map(ToString::to_string).collect();
    format!("{text}{:width$}   {}{}", "", files.join("  "), new_pieces(position))
}

/// Three columns: the mark of a hurt piece, the piece, and the mark of a royal one.
fn cell(position: &Position, square: Square, has_colour: bool) -> String {
    let vacant = if position.walls().contains(square) {
        " # "
    } else if has_colour {
        "   "
    } else {
        " . "
    };
    let Some(kind) = position.kind_at(square) else { return vacant.to_owned() };
    let hurt = if position.hurt().contains(square) { HURT_MARK } else { ' ' };
    let royal = if marked_royals(position).contains(square) { ROYAL_MARK } else { ' ' };
    let letters = position.rules().symbol(kind, position.color_on(square));
    let symbol = if has_colour && kind.is_of_chess() && letters.len() == 1 { figurine(kind.role()) } else { &letters };
    // The sign of a promoted form takes the first column, unless the piece is hurt.
    match symbol.strip_prefix('+') {
        Some(letter) if hurt == HURT_MARK => format!("+{letter}{hurt}"),
        Some(_) => format!("{symbol}{royal}"),
        None => format!("{hurt}{symbol}{royal}"),
    }
}

fn painted(position: &Position, square: Square, last_move: Bitboard) -> String {
    let goals = position.rules().params().goal_squares();
    let layers = [(position.checked_royals(), CHECK), (last_move, LAST_MOVE), (goals, GOAL)];
    let shades = layers.into_iter().find(|(squares, _)| squares.contains(square)).map_or(WOOD, |(_, shades)| shades);
    let ink = if position.side(Color::White).contains(square) { 231 } else { 16 };
    format!("\x1b[48;5;{};38;5;{ink}m{}\x1b[0m", shades[usize::from(square.is_light())], cell(position, square, true))
}

/// The solid shapes, which take either colour. The pawn's selector keeps it from being drawn as an emoji.
fn figurine(role: Role) -> &'static str {
    ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][role as usize - 1]
}

/// A line that names the pieces which chess lacks, if there are any.
fn new_pieces(position: &Position) -> String {
    let new = position.rules().pieces().iter().filter(|piece| !piece.kind.is_of_chess() && !piece.is_promoted);
    let names: Vec<String> = new.map(|piece| format!("{} {}", piece.letter, piece.name)).collect();
    if names.is_empty() { String::new() } else { format!("\n {}", names.join(", ")) }
}

/// The royal pieces. None is marked in the usual case of one king for each side.
fn marked_royals(position: &Position) -> Bitboard {
    let royals = position.royals(Color::White) | position.royals(Color::Black);
    let is_usual =
        royals == position.role(Role::King) && Color::ALL.iter().all(|&side| position.royals(side).count() <= 1);
    if is_usual { Bitboard::EMPTY } else { royals }
}

/// A side's pocket, and the checks that it has given.
fn holdings(position: &Position, color: Color) -> String {
    let mut parts = Vec::new();
    if position.rules().params().has_drops() {
        let held = |kind| position.rules().symbol(kind, Color::White).repeat(position.held(color, kind).into());
        let pocket: String = position.rules().pieces().iter().rev().map(|piece| held(piece.kind)).collect();
        parts.push(format!("pocket [{pocket}]"));
    }
    if let Some(to_win) = position.rules().params().checks_to_win() {
        parts.push(format!("{} of {to_win} checks given", position.checks_given(color)));
    }
    if parts.is_empty() { String::new() } else { format!("{}: {}", side_name(color), parts.join(", ")) }
}

fn legend(position: &Position) -> impl Iterator<Item = String> {
    let royal = marked_royals(position).any().then(|| format!("{ROYAL_MARK} royal"));
    let hurt =
        position.rules().has_preset("piece-hp").then(|| format!("{HURT_MARK} 1 hit point left; the others have 2"));
    royal.into_iter().chain(hurt)
}
