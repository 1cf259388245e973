//! The key `startFen`, which may lack any field but the board.

use flenn_rules::Color;

use super::Fault;
use super::keys::Keys;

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
}

fn own(letters: &str, color: Color) -> impl Iterator<Item = char> {
    let is_own = move |letter: &char| color.fold_wb(letter.is_ascii_uppercase(), letter.is_ascii_lowercase());
    letters.chars().filter(is_own).map(|letter| letter.to_ascii_lowercase())
}

impl<'a> Start<'a> {
    pub fn read(keys: &Keys<'a>) -> Result<Self, Fault> {
        let fen = keys.text(KEY).unwrap_or("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");
        let mut words = fen.split_whitespace();
        let placement = words.next().unwrap_or_default();
        let (board, pocket) = placement.split_once('[').unwrap_or((placement, ""));
        let has_pockets = keys.flag("pieceDrops", false)? || keys.flag("seirawanGating", false)?;
        let pocket = if has_pockets { pocket.trim_matches([']', '-']) } else { "" };
        let is_known = |letter: char| "0123456789/*+~".contains(letter) || keys.pieces.lettered(letter).is_some();
        if let Some(letter) = board.chars().chain(pocket.chars()).find(|&letter| !is_known(letter)) {
            return Err(keys.refuse(KEY, &format!("'{}' is not a piece of this game", letter.escape_default())));
        }
        let turn = words.next().unwrap_or("w");
        let (checks, words): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('+'));
        let (counters, fields): (Vec<_>, Vec<_>) = words.into_iter().partition(|word| word.parse::<u32>().is_ok());
        keys.require(fields.len() <= 2 && checks.len() <= 1, KEY, "it has too many fields")?;
        let [castling, en_passant] = [0, 1].map(|index| fields.get(index).copied().unwrap_or("-"));
        let checks = checks.first().copied().filter(|_| keys.text("checkCounting") == Some("true"));
        Ok(Self { board: board.trim_end_matches('/'), pocket, turn, castling, en_passant, checks, counters })
    }

    /// The board as a spec has it, where `+` would begin a preset.
    pub fn layout(&self) -> String {
        self.board.replace(['+', '~'], "") + if self.board.contains('/') { "" } else { "/" }
    }

    pub fn pocket(&self, color: Color) -> String {
        own(self.pocket, color).collect()
    }

    /// On the board and in the pocket.
    pub fn count(&self, color: Color, letter: char) -> usize {
        own(self.board, color).chain(own(self.pocket, color)).filter(|&own| own == letter).count()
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

    pub fn has_castling_rights(&self) -> bool {
        self.castling != "-"
    }

    /// Whether each right is that of a king on the e-file and a rook in the corner, or has no rook at all.
    pub fn castles_as_in_chess(&self) -> bool {
        self.castling.chars().filter(|right| "KQkq".contains(*right)).all(|right| {
            let color = Color::from_white(right.is_ascii_uppercase());
            let row = self.board.split('/').nth(color.fold_wb(7, 0)).unwrap_or_default();
            let squares = |letter: char| std::iter::repeat_n(letter, letter.to_digit(10).unwrap_or(1) as usize);
            let row: Vec<char> = row.chars().flat_map(squares).collect();
            let (king, rook) = color.fold_wb(('K', 'R'), ('k', 'r'));
            let corner = if right == king { row.last() } else { row.first() };
            row.get(4) == Some(&king) && corner == Some(&rook) || !row.contains(&rook)
        })
    }

    pub fn fen(&self) -> String {
        let pocket = if self.pocket.is_empty() { String::new() } else { format!("[{}]", self.pocket) };
        let rest: Vec<&str> = self.checks.into_iter().chain(self.counters.iter().copied()).collect();
        format!("{}{pocket} {} {} {} {}", self.board, self.turn, self.castling, self.en_passant, rest.join(" "))
    }
}
