//! Syzygy endgame tables. They are probed only in chess and Chess960 positions without castling rights.

#[cfg(target_family = "wasm")]
mod no_files;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use flenn_rules::{Family, Game, Move, Position};
use shakmaty::{Board, ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup};
use shakmaty_syzygy::{AmbiguousWdl, Dtz, MaybeRounded, Tablebase, Wdl};

use crate::Bound;
use crate::node::Node;
use crate::score::{DRAW, tb_win_at};
use crate::tt::Entry;
use crate::worker::Worker;

/// A tablebase result is stored as if its search had been this much deeper.
const EXTRA_DEPTH: i32 = 6;

/// A set of Syzygy tables; empty by default. A table that is missing or damaged answers nothing.
#[cfg_attr(not(target_family = "wasm"), derive(Default))]
pub struct Tablebases {
    tables: Tablebase<Chess>,
    piece_limit: Option<usize>,
}

/// What the tables say of a root move. Moves of a higher rank are better, and the search chooses among equals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TbRank {
    pub rank: i32,
    /// `None` if the tables were not asked.
    pub score: Option<i32>,
}

impl Tablebases {
    /// Adds the tables of a folder. Returns how many files they are, and each file that is damaged with its fault.
    pub fn add_folder(&mut self, folder: &Path) -> io::Result<(usize, Vec<(PathBuf, io::Error)>)> {
        let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        let (mut added, mut damaged) = (0, Vec::new());
        for path in paths {
            match self.tables.add_file(&path) {
                Ok(()) => added += 1,
                // Its name is not that of a table.
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
                Err(error) => damaged.push((path, error)),
            }
        }
        Ok((added, damaged))
    }

    /// Leaves positions of more than `pieces` pieces to the search.
    pub fn set_piece_limit(&mut self, pieces: usize) {
        self.piece_limit = Some(pieces);
    }

    /// The most pieces, kings included, that the tables are asked about.
    pub fn most_pieces(&self) -> usize {
        self.tables.max_pieces().min(self.piece_limit.unwrap_or(usize::MAX))
    }

    fn translate(&self, position: &Position) -> Option<Chess> {
        let is_small = position.occupied().count() <= self.most_pieces();
        if !is_small || !position.is_orthodox() || position.castling_rooks().any() {
            return None;
        }
        let narrow = |squares: flenn_rules::Bitboard| shakmaty::Bitboard(squares.fit().0);
        let by_role = ByRole::new_with(|role| narrow(position.role(role)));
        let board = Board::try_from_bitboards(by_role, ByColor::new_with(|color| narrow(position.side(color)))).ok()?;
        let ep_square = position.en_passant_square().map(|square| shakmaty::Square::new(square as u32));
        let setup = Setup { board, turn: position.turn(), ep_square, ..Setup::empty() };
        Chess::from_setup(setup, CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
    }

    /// A rank for every legal move, or for none. Playing any move of the top rank keeps the best result that the
    /// fifty-move rule and the game's past allow.
    pub(crate) fn rank_root_moves(&self, game: &Game) -> Vec<(Move, TbRank)> {
        if self.translate(game.position()).is_none() {
            return Vec::new();
        }
        let seen: Vec<u64> = game.repeatable().iter().copied().chain([game.position().hash()]).collect();
        let has_repeated = (0..seen.len()).any(|at| seen[..at].contains(&seen[at]));
        let rank = |mv| Some((mv, self.rank_move(game, mv, has_repeated)?));
        game.position().legal_moves().into_iter().map(rank).collect::<Option<_>>().unwrap_or_default()
    }

    fn rank_move(&self, game: &Game, mv: Move, has_repeated: bool) -> Option<TbRank> {
        let mut game = game.clone();
        game.play(mv);
        let quiet = game.position().quiet_half_moves();
        // Both are from the opponent's side.
        let (result, distance) = match game.outcome() {
            Some(outcome) if outcome.winner.is_some() => (AmbiguousWdl::Loss, MaybeRounded::Precise(Dtz(0))),
            Some(_) => (AmbiguousWdl::Draw, MaybeRounded::Precise(Dtz(0))),
            None => {
                let distance = self.tables.probe_dtz(&self.translate(game.position())?).ok()?;
                (AmbiguousWdl::from_dtz_and_halfmoves(distance, quiet.into()), distance)
            }
        };
        let plies = if quiet == 0 { 0 } else { distance.ignore_rounding().0.abs() };
        let (class, tie_break, score) = match result {
            // All wins rank alike until a position has repeated; then the lowest DTZ is preferred, to make progress.
            AmbiguousWdl::Loss => (3, if has_repeated { -plies } else { 0 }, tb_win_at(1)),
            AmbiguousWdl::MaybeLoss => (2, -plies, tb_win_at(1)),
            AmbiguousWdl::BlessedLoss => (1, -plies, DRAW),
            AmbiguousWdl::Draw => (0, 0, DRAW),
            AmbiguousWdl::CursedWin => (-1, plies, DRAW),
            AmbiguousWdl::MaybeWin => (-2, plies, -tb_win_at(1)),
            AmbiguousWdl::Win => (-3, 0, -tb_win_at(1)),
        };
        Some(TbRank { rank: (class << 16) + tie_break, score: Some(score) })
    }
}

impl Worker<'_> {
    /// The tables' score of a node below the root. They assume a fresh fifty-move count, so they are asked only then.
    #[inline(always)]
    pub fn probe_tablebases<F: Family>(&self, node: &Node<F>) -> Option<i32> {
        let may_be_listed = F::ORTHODOX
            && self.tb_pieces > 0
            && node.position.quiet_half_moves() == 0
            && node.position.occupied().count() <= self.tb_pieces;
        if may_be_listed && node.ply > 0 && node.excluded.is_none() { self.probe_wdl(node) } else { None }
    }

    #[cold]
    fn probe_wdl<F: Family>(&self, node: &Node<F>) -> Option<i32> {
        let tablebases = self.shared.tablebases;
        let result = tablebases.tables.probe_wdl_after_zeroing(&tablebases.translate(&node.position.cast())?).ok()?;
        self.shared.tb_hits.fetch_add(1, Relaxed);
        Some(match result {
            Wdl::Win => tb_win_at(node.ply),
            Wdl::Loss => -tb_win_at(node.ply),
            Wdl::BlessedLoss | Wdl::Draw | Wdl::CursedWin => DRAW,
        })
    }

    /// Stores and returns the tables' score `known`, or the mate that a search has `found` in its place.
    #[cold]
    pub fn store_tb_score<F: Family>(&mut self, node: &Node<F>, known: i32, found: i32) -> i32 {
        let (score, bound) = match known.signum() {
            1 => (known.max(found), Bound::Lower),
            -1 => (known.min(found), Bound::Upper),
            _ => (known, Bound::Exact),
        };
        if score == known {
            let static_eval = self.evaluate(node.position, node.ply);
            let depth = (node.depth + EXTRA_DEPTH).min(250);
            let entry = Entry { mv: None, score, bound: Some(bound), static_eval, depth, was_pv: false };
            self.tt.store(node.position.hash(), node.ply, entry);
        }
        score
    }
}

/// Whether the tables' score is all that the node needs. A win or a loss may still be bettered by finding the mate.
pub(crate) fn decides<F: Family>(known: i32, node: &Node<F>) -> bool {
    known == DRAW || if known > DRAW { known >= node.beta } else { known <= node.alpha }
}
