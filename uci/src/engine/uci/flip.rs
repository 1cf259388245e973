//! A position with the colours swapped and the ranks reversed.

use flenn_rules::{Color, Position, Size, Square};

pub fn flipped_fen(position: &Position) -> String {
    let (fen, size) = (position.to_string(), position.rules().size());
    let flip = |(place, field): (usize, &str)| match (place, field.split_once('=')) {
        (0, _) => {
            let (board, pockets) = field.split_at(field.find('[').unwrap_or(field.len()));
            swap_case(&(board.rsplit('/').collect::<Vec<_>>().join("/") + pockets))
        }
        (1, _) => swap_sides(field),
        (2, _) => swap_case(field),
        (3, _) => mirror_squares(field, size),
        (_, Some(("spent", sides))) => format!("spent={}", swap_sides(sides)),
        (_, Some((name, squares))) => format!("{name}={}", mirror_squares(squares, size)),
        // The checks that each side has left, or a counter.
        (_, None) => field.rsplit('+').collect::<Vec<_>>().join("+"),
    };
    fen.split(' ').enumerate().map(flip).collect::<Vec<_>>().join(" ")
}

fn swap_case(text: &str) -> String {
    text.chars().map(|c| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }).collect()
}

fn swap_sides(text: &str) -> String {
    text.chars().filter_map(Color::from_char).map(|color| (!color).char()).collect()
}

/// Of squares that stand side by side or between commas. Other text stays as it is.
fn mirror_squares(text: &str, size: Size) -> String {
    let mirror = |mut rest: &str| {
        let mut mirrored = String::new();
        while let Some((square, after)) = Square::split_off(rest) {
            mirrored += &Square::from_coords(square.file(), size.relative(Color::Black, square.rank())).to_string();
            rest = after;
        }
        mirrored + rest
    };
    text.split(',').map(mirror).collect::<Vec<_>>().join(",")
}
