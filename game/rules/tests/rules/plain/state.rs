//! Everything that a FEN holds.

use flenn_rules::{Color, Position, Role, Square};

use super::mirrored;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Man {
    pub color: Color,
    pub role: Role,
    pub royal: bool,
    pub hurt: bool,
    pub promoted: bool,
}

/// Arrays of two are indexed by `Color as usize`.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub board: [Option<Man>; 64],
    pub turn: Color,
    pub mid_turn: bool,
    pub castling_rooks: Vec<Square>,
    /// The skipped square, then the pawn's.
    pub en_passant: Option<(Square, Square)>,
    pub pockets: [[u8; 6]; 2],
    pub checks: [u8; 2],
    pub transfer_spent: [bool; 2],
    pub quiet_half_moves: u16,
    pub move_number: u32,
}

impl State {
    pub fn of(position: &Position) -> Self {
        let fen = position.to_string();
        let fields: Vec<&str> = fen.split(' ').collect();
        let promoted = promoted_squares(fields[0]);
        let man = |square: Square| {
            position.piece_at(square).map(|piece| Man {
                color: piece.color,
                role: piece.role,
                royal: position.royals(piece.color).contains(square),
                hurt: position.hurt().contains(square),
                promoted: promoted.contains(&square),
            })
        };
        let en_passant = fields[3].get(..2).map(|name| {
            let skipped: Square = name.parse().unwrap();
            (
                skipped,
                fields[3][2..]
                    .parse()
                    .unwrap_or(Square::new((skipped as u32).wrapping_add_signed(position.turn().fold_wb(-8, 8)))),
            )
        });
        let spent = fen.split_once("spent=").map_or("", |(_, sides)| sides);
        let sides = [Color::Black, Color::White];
        Self {
            board: std::array::from_fn(|at| man(Square::ALL[at])),
            turn: position.turn(),
            mid_turn: position.is_mid_turn(),
            castling_rooks: position.castling_rooks().into_iter().collect(),
            en_passant,
            pockets: sides.map(|color| Role::ALL.map(|role| position.pocket(color, role))),
            checks: sides.map(|color| position.checks_given(color)),
            transfer_spent: sides.map(|color| spent.contains(color.char())),
            quiet_half_moves: position.quiet_half_moves(),
            move_number: position.move_number(),
        }
    }

    pub fn at(&self, square: Square) -> Option<Man> {
        self.board[square as usize]
    }

    pub fn slot(&mut self, square: Square) -> &mut Option<Man> {
        &mut self.board[square as usize]
    }

    pub fn squares(&self, wanted: impl Fn(Man) -> bool) -> Vec<Square> {
        Square::ALL[..64].iter().copied().filter(|&square| self.at(square).is_some_and(&wanted)).collect()
    }

    /// On the board and in the pocket.
    pub fn count(&self, color: Color, role: Role) -> usize {
        let pocketed = self.pockets[color as usize][role as usize - 1];
        self.squares(|man| man.color == color && man.role == role).len() + usize::from(pocketed)
    }

    pub fn royals(&self, color: Color) -> Vec<Square> {
        self.squares(|man| man.color == color && man.royal)
    }
}

fn promoted_squares(placement: &str) -> Vec<Square> {
    let (mut passed, mut squares) = (0, Vec::new());
    for letter in placement.chars().take_while(|&letter| letter != '[') {
        match letter {
            '/' => {}
            '~' => squares.push(mirrored(Square::new(passed - 1))),
            _ => passed += letter.to_digit(10).unwrap_or(1),
        }
    }
    squares
}
