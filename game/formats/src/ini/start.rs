//! The key `startFen`, which may lack any field but the board.

use flenn_rules::{Color, Role};

use super::Fault;
use super::keys::Keys;
use super::pieces::Pieces;

const KEY: &str = "startFen";
pub const USUAL_BOARD: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

pub struct Start<'a> {
    pub board: &'a str,
    /// Empty in a game without drops.
    pocket: &'a str,
    turn: &'a str,
    castling: &'a str,
    en_passant: &'a str,
    checks: Option<&'a str>,
    counters: Vec<&'a str>,
    pieces: &'a Pieces,
}

impl<'a> Start<'a> {
    pub fn read(keys: &Keys<'a>, pieces: &'a Pieces) -> Result<Self, Fault> {
        let fen = keys.text(KEY).unwrap_or("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");
        let mut words = fen.split_whitespace();
        let placement = words.next().unwrap_or_default();
        let (board, pocket) = placement.split_once('[').unwrap_or((placement, ""));
        let pocket = if keys.flag("pieceDrops", false)? { pocket.trim_matches([']', '-']) } else { "" };
        let is_known = |letter: char| "12345678/".contains(letter) || pieces.role(letter).is_some();
        if let Some(letter) = board.chars().chain(pocket.chars()).find(|&letter| !is_known(letter)) {
            return Err(keys.refuse(KEY, &format!("'{}' is not a piece of this game", letter.escape_default())));
        }
        let turn = words.next().unwrap_or("w");
        let (checks, words): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('+'));
        let (counters, fields): (Vec<_>, Vec<_>) = words.into_iter().partition(|word| word.parse::<u32>().is_ok());
        keys.require(fields.len() <= 2 && checks.len() <= 1, KEY, "it has too many fields")?;
        let [castling, en_passant] = [0, 1].map(|index| fields.get(index).copied().unwrap_or("-"));
        let checks = checks.first().copied().filter(|_| keys.text("checkCounting") == Some("true"));
        Ok(Self { board, pocket, turn, castling, en_passant, checks, counters, pieces })
    }

    fn roles_in(&self, text: &str, color: Color) -> Vec<Role> {
        let own = text.chars().filter(|letter| letter.is_ascii_uppercase() == color.is_white());
        own.filter_map(|letter| self.pieces.role(letter)).collect()
    }

    pub fn pocket(&self, color: Color) -> Vec<Role> {
        self.roles_in(self.pocket, color)
    }

    /// On the board and in the pocket.
    pub fn count(&self, color: Color, role: Role) -> usize {
        self.roles_in(self.board, color).into_iter().chain(self.pocket(color)).filter(|&own| own == role).count()
    }

    /// The checks that the side with more to give must give. Without the field, the first check wins.
    pub fn checks_to_win(&self, keys: &Keys) -> Result<u8, Fault> {
        let most = |field: &str| {
            let (white, black) = field.split_once('+')?;
            Some(white.parse::<u8>().ok()?.max(black.parse().ok()?))
        };
        match self.checks {
            None => Ok(1),
            Some(given) if given.starts_with('+') => Ok(3),
            Some(left) => most(left).ok_or_else(|| keys.refuse(KEY, "expected the checks left, such as 3+3")),
        }
    }

    /// Refuses a right that Fairy-Stockfish would grant and flenn would silently drop.
    pub fn check_castling(&self, keys: &Keys) -> Result<(), Fault> {
        for right in self.castling.chars().filter(|right| "KQkq".contains(*right)) {
            let color = Color::from_white(right.is_ascii_uppercase());
            let row = self.board.split('/').nth(color.fold_wb(7, 0)).unwrap_or_default();
            let squares = |letter: char| std::iter::repeat_n(letter, letter.to_digit(10).unwrap_or(1) as usize);
            let row: Vec<char> = row.chars().flat_map(squares).collect();
            let (king, rook) = color.fold_wb(('K', 'R'), ('k', 'r'));
            let corner = if right == king { row.last() } else { row.first() };
            let is_usual = row.get(4) == Some(&king) && corner == Some(&rook);
            let why = "flenn castles only with a king on the e-file and a rook in the corner";
            keys.require(is_usual || !row.contains(&rook), KEY, why)?;
        }
        Ok(())
    }

    pub fn fen(&self) -> String {
        let pocket = if self.pocket.is_empty() { String::new() } else { format!("[{}]", self.pocket) };
        let rest: Vec<&str> = self.checks.into_iter().chain(self.counters.iter().copied()).collect();
        format!("{}{pocket} {} {} {} {}", self.board, self.turn, self.castling, self.en_passant, rest.join(" "))
    }
}
