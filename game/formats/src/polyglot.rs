//! Polyglot opening books: entries of 16 bytes, sorted by the key of their position.
//!
//! A book is searched on the disk, so its size costs no memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use flenn_rules::{Color, Game, Move, Position, Role, Square};
use shakmaty::CastlingSide;
use shakmaty::zobrist::{Zobrist64, ZobristValue};

const ENTRY_BYTES: u64 = 16;
/// So many entries, spread over the file, must be in order for it to count as a book.
const SAMPLED_ENTRIES: u64 = 256;
/// More than any position has moves.
const MAX_ENTRIES_A_POSITION: usize = 1024;

/// A file that cannot be used as a book.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum BookError {
    #[error("cannot read {file}: {cause}")]
    Read { file: String, cause: io::Error },
    #[error("{file} is not a Polyglot book: {why}")]
    NotABook { file: String, why: &'static str },
}

struct Entry {
    key: u64,
    /// The target in bits 0-5, the origin in bits 6-11, and above them the promotion, from 1 for a knight.
    mv: u16,
    weight: u16,
}

/// An open book.
pub struct PolyglotBook {
    name: String,
    file: File,
    entries: u64,
}

impl PolyglotBook {
    /// Refuses a file whose size or order shows that it is something else.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let name = path.display().to_string();
        let unreadable = |cause| BookError::Read { file: name.clone(), cause };
        let refuse = |why| Err(BookError::NotABook { file: name.clone(), why });
        // Opening a pipe would wait for its writer, so look first.
        let metadata = path.metadata().map_err(unreadable)?;
        match metadata.len() {
            _ if !metadata.is_file() => return refuse("it is not a file"),
            0 => return refuse("it is empty"),
            bytes if bytes % ENTRY_BYTES != 0 => {
                return refuse(
                    "its size is no multiple of 16 bytes, so it is cut short, compressed or of another format",
                );
            }
            _ => {}
        }
        let file = File::open(path).map_err(unreadable)?;
        let book = Self { name: name.clone(), file, entries: metadata.len() / ENTRY_BYTES };
        let sample = (0..book.entries).step_by(book.entries.div_ceil(SAMPLED_ENTRIES) as usize);
        let keys: Vec<u64> = sample.map(|index| Ok(book.entry(index)?.key)).collect::<Result<_, BookError>>()?;
        if keys.is_sorted() { Ok(book) } else { refuse("its entries are not sorted") }
    }

    /// The book's legal moves in the current position, with their weights. Only chess and Chess960 have any, since
    /// a key does not say which rules it is for.
    pub fn moves(&self, game: &Game) -> Result<Vec<(Move, u16)>, BookError> {
        let mut moves = Vec::new();
        if !game.position().is_orthodox() {
            return Ok(moves);
        }
        let key = key(game);
        for index in (self.first_from(key)?..self.entries).take(MAX_ENTRIES_A_POSITION) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(decode(game.position(), entry.mv).map(|mv| (mv, entry.weight)));
        }
        Ok(moves)
    }

    /// The index of the first entry whose key is at least `key`.
    fn first_from(&self, key: u64) -> Result<u64, BookError> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.entry(middle)?.key < key { (middle + 1, high) } else { (low, middle) };
        }
        Ok(low)
    }

    fn entry(&self, index: u64) -> Result<Entry, BookError> {
        let (mut file, mut bytes) = (&self.file, [0; ENTRY_BYTES as usize]);
        let read = file.seek(SeekFrom::Start(index * ENTRY_BYTES)).and_then(|_| file.read_exact(&mut bytes));
        read.map_err(|cause| BookError::Read { file: self.name.clone(), cause })?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}

/// shakmaty's Zobrist numbers are Polyglot's.
fn key(game: &Game) -> u64 {
    let (position, mut key) = (game.position(), Zobrist64::default());
    let convert = |square: Square| shakmaty::Square::new(square.rank() as u32 * 8 + square.file() as u32);
    for (square, piece) in position.occupied().into_iter().filter_map(|at| Some((at, position.piece_at(at)?))) {
        key ^= Zobrist64::zobrist_for_piece(convert(square), piece);
    }
    for rook in position.castling_rooks() {
        let color = position.color_on(rook);
        let side = CastlingSide::from_king_side(Some(rook) > position.royals(color).first());
        key ^= Zobrist64::zobrist_for_castling_right(color, side);
    }
    if let Some(square) = position.en_passant_square().or_else(|| double_step_beside_a_pawn(game)) {
        key ^= Zobrist64::zobrist_for_en_passant_file(convert(square).file());
    }
    if position.turn() == Color::White {
        key ^= Zobrist64::zobrist_for_white_turn();
    }
    key.0
}

/// Polyglot counts en passant even when the capture is illegal, which a position does not remember.
fn double_step_beside_a_pawn(game: &Game) -> Option<Square> {
    let (position, last) = (game.position(), game.moves().last()?);
    let is_double_step = position.role_at(last.to()) == Some(Role::Pawn) && last.from().distance(last.to()) == 2;
    let is_beside = |pawn: Square| pawn.rank() == last.to().rank() && pawn.distance(last.to()) == 1;
    (is_double_step && position.pieces(position.turn(), Role::Pawn).into_iter().any(is_beside)).then_some(last.to())
}

/// Castling is stored as the king taking its rook, which the reader of moves accepts.
fn decode(position: &Position, bits: u16) -> Option<Move> {
    let square = |shift: u16| shakmaty::Square::new(u32::from(bits >> shift & 63));
    let promotion = ["", "n", "b", "r", "q"].get(usize::from(bits >> 12 & 7))?;
    position.parse_move(&format!("{}{}{promotion}", square(6), square(0))).ok()
}
