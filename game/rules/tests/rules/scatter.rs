//! Random positions, which hold the pins, double checks and crowds of royals that random games seldom reach.

use fastrand::Rng;
use flenn_rules::{Color, Position, Role, Rules, Square};

/// A position that `rules` admit, with about `most_pieces` at most.
pub fn scatter(rules: &'static Rules, rng: &mut Rng, most_pieces: usize) -> Position {
    std::iter::repeat_with(|| rules.position(&random_fen(rules, rng, most_pieces)).ok()).flatten().next().unwrap()
}

fn random_fen(rules: &'static Rules, rng: &mut Rng, most_pieces: usize) -> String {
    let start = rules.start();
    let has = |name: &str| rules.presets().any(|preset| preset.name == name);
    let letter = |color: Color, role| color.fold_wb(rules.letter(role), rules.letter(role).to_ascii_lowercase());
    let mut board = ['1'; 64];
    for _ in 0..rng.usize(..=most_pieces) {
        let role = if rng.u8(..4) == 0 { Role::Pawn } else { Role::ALL[rng.usize(..6)] };
        let square = if role == Role::Pawn { rng.usize(8..56) } else { rng.usize(..64) };
        board[square] = letter(Color::from_white(rng.bool()), role);
    }
    for color in Color::ALL {
        // Pieces left at home keep their castling rights.
        let stays_home = rng.u8(..3) == 0;
        let kept = start.royals(color) | start.pieces(color, Role::King) | start.castling_rooks() & start.side(color);
        for home in kept {
            if stays_home || !start.castling_rooks().contains(home) {
                let square = if stays_home { home as usize } else { rng.usize(..64) };
                board[square] = letter(color, start.role_at(home).unwrap());
            }
        }
    }
    let mut fen = board.chunks(8).rev().map(String::from_iter).collect::<Vec<_>>().join("/");
    if rules.params().has_drops() {
        fen += &format!("[{}]", "PRBprb".chars().filter(|_| rng.u8(..5) == 0).collect::<String>());
    }
    fen += if rng.bool() { " w KQkq - 0 1" } else { " b KQkq - 0 1" };
    if has("piece-hp") {
        let hurt = Square::ALL[..64].iter().filter(|&&square| board[square as usize] != '1' && rng.bool());
        fen += &format!(" hurt={}", hurt.map(|square| square.to_string()).collect::<Vec<_>>().join(","));
    }
    fen
}
