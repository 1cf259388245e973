//! What is known of the endings of chess, where a net that has seen few of them goes wrong. It holds under the rules
//! of chess and Chess960 alone.

mod kbnk;
mod kpk;
mod mating;

use flenn_rules::{Bitboard, Color, Family, File, Position, Rank, Role, Size, Square};

pub use kbnk::BishopAndKnight;

const CHESS: Size = Size::CHESS;

/// A won ending of king and pawn, which is worth less than the queen that it will bring.
const WON_PAWN_ENDING_CP: i32 = 600;
/// An ending that is drawn unless something is won at once scores less than this,
const DRAWISH_LIMIT_CP: i32 = 40;
/// and half of it when the net gives this.
const DRAWISH_MIDPOINT_CP: i32 = 300;

const WRONG_BISHOP: &str = "an edge pawn with the wrong bishop";

/// An ending whose score is not the net's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownEnding {
    /// What is known, as a player would say it.
    pub name: &'static str,
    /// Centipawns for the side to move.
    pub cp: i32,
}

impl KnownEnding {
    /// What is known of `position`, to which the net gives `net_cp`.
    #[inline(always)]
    pub fn of<F: Family>(position: &Position<F>, net_cp: i32) -> Option<Self> {
        let leader = position.turn() ^ (net_cp < 0);
        let pawns = position.pieces(leader, Role::Pawn);
        let has_few_pawns = pawns.without(File::A).without(File::H).count() <= 1;
        let may_be_known = has_few_pawns && position.occupied().count() <= 12 || Self::has_bare_king(position);
        (may_be_known && (F::ORTHODOX || position.is_orthodox())).then(|| Self::find(&position.cast(), net_cp))?
    }

    /// Whether a bare king holds the draw against one pawn, or against the wrong bishop. Both are exact, so no search can do
    /// better.
    #[inline(always)]
    pub fn is_drawn_pawn_ending<F: Family>(position: &Position<F>) -> bool {
        Self::has_bare_king(position)
            && position.role(Role::Pawn).any()
            && (F::ORTHODOX || position.is_orthodox())
            && Self::bare_king_holds(&position.cast())
    }

    #[inline(never)]
    fn bare_king_holds(position: &Position) -> bool {
        let is_exact =
            |ending: Self| ending.cp == 0 && (position.occupied().count() == 3 || ending.name == WRONG_BISHOP);
        Self::find(position, 0).is_some_and(is_exact)
    }

    /// Whether a side has one piece left.
    #[inline(always)]
    pub fn has_bare_king<F: Family>(position: &Position<F>) -> bool {
        !position.side(Color::White).more_than_one() || !position.side(Color::Black).more_than_one()
    }

    #[inline(never)]
    fn find(position: &Position, net_cp: i32) -> Option<Self> {
        let bare = Color::ALL.into_iter().find(|&color| !position.side(color).more_than_one());
        let strong = bare.map_or(position.turn() ^ (net_cp < 0), |bare| !bare);
        let king = |color| position.pieces(color, Role::King).first();
        let ending = Ending { position, strong, king: king(strong)?, weak_king: king(!strong)? };
        let sign = if strong == position.turn() { 1 } else { -1 };
        let squeezed = net_cp * DRAWISH_LIMIT_CP / (net_cp.abs() + DRAWISH_MIDPOINT_CP);
        let draw = || ending.fortress().map(|name| (name, 0));
        let (name, cp) = (bare.and_then(|_| ending.against_bare_king()).or_else(draw))
            .or_else(|| Some((ending.drawish()?, sign * squeezed)))?;
        Some(Self { name, cp: sign * cp })
    }
}

/// A position as the side that stands better sees it.
struct Ending<'a> {
    position: &'a Position,
    strong: Color,
    king: Square,
    weak_king: Square,
}

impl Ending<'_> {
    fn own(&self, role: Role) -> Bitboard {
        self.position.pieces(self.strong, role)
    }

    /// All that `color` has besides its king and pawns.
    fn officers(&self, color: Color) -> Bitboard {
        self.position.side(color) & !self.position.role(Role::Pawn) & !self.position.role(Role::King)
    }

    /// The officers' worth in pawns.
    fn points(&self, color: Color) -> usize {
        let worths = [(Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)];
        worths.into_iter().map(|(role, worth)| worth * self.position.pieces(color, role).count()).sum()
    }

    fn against_bare_king(&self) -> Option<(&'static str, i32)> {
        let Self { position, strong, king, weak_king } = *self;
        if position.turn() != strong && !position.in_check() && position.cast::<flenn_rules::Orthodox>().is_stuck() {
            return Some(("stalemate", 0));
        }
        if mating::has_mating_material(position, strong) {
            return Some(("a bare king will be mated", mating::score(position, strong, [king, weak_king])));
        }
        let pawn = self.own(Role::Pawn).single_square().filter(|_| self.officers(strong).is_empty())?;
        Some(match kpk::wins(strong, king, pawn, weak_king, position.turn()) {
            true => ("the pawn will promote", WON_PAWN_ENDING_CP + 40 * CHESS.relative(strong, pawn.rank()) as i32),
            false => ("the king holds the draw against one pawn", 0),
        })
    }

    /// Where the stronger side's pawns promote, if they are all on one edge.
    fn corner(&self) -> Option<Square> {
        let pawns = self.own(Role::Pawn);
        let file = [File::A, File::H].into_iter().find(|&file| pawns.any() && pawns.is_subset(file))?;
        Some(Square::from_coords(file, CHESS.relative(self.strong, Rank::Eighth)))
    }

    fn has_wrong_bishop(&self, corner: Square) -> bool {
        let (bishops, next_file) = (self.own(Role::Bishop), if corner.file() == File::A { File::B } else { File::G });
        let corner_shade = if corner.is_light() { !Bitboard::DARK_SQUARES } else { Bitboard::DARK_SQUARES };
        // Pawns on the next file could be forced forward and taken, which would change the pawn's file.
        let may_change_file = self.position.pieces(!self.strong, Role::Pawn).intersects(next_file);
        bishops.any() && self.officers(self.strong) == bishops && !bishops.intersects(corner_shade) && !may_change_file
    }

    /// The name of a draw that the stronger side cannot break.
    fn fortress(&self) -> Option<&'static str> {
        let (pawns, officers) = (self.own(Role::Pawn), self.officers(self.strong));
        let knights = self.own(Role::Knight);
        if pawns.is_empty() {
            let weak_has_pawns = self.position.pieces(!self.strong, Role::Pawn).any();
            return match self.points(self.strong) {
                0..=3 => Some("too little material to force mate"),
                6 if officers == knights && !weak_has_pawns => Some("two knights cannot force mate"),
                _ => None,
            };
        }
        let corner = self.corner().filter(|&corner| self.weak_king.distance(corner) <= 1)?;
        let is_on_seventh = pawns.is_subset(CHESS.relative(self.strong, Rank::Seventh));
        if officers.is_empty() && self.position.pieces(!self.strong, Role::Pawn).is_empty() {
            Some("the king holds the corner against edge pawns")
        } else if self.has_wrong_bishop(corner) {
            Some(WRONG_BISHOP)
        } else if officers == knights && knights.count() == 1 && is_on_seventh {
            Some("a knight cannot free an edge pawn on the seventh rank")
        } else {
            None
        }
    }

    /// The name of an ending that is drawn, unless the search finds that something is won at once.
    fn drawish(&self) -> Option<&'static str> {
        let (position, strong, weak) = (self.position, self.strong, !self.strong);
        let (own, other, pawns) = (self.points(strong), self.points(weak), self.own(Role::Pawn));
        if pawns.any() {
            let is_lone_pawn = !pawns.more_than_one() && own == 0 && (3..=5).contains(&other);
            return is_lone_pawn.then_some("a piece will give itself up for the last pawn");
        }
        let weak_pawn = position.pieces(weak, Role::Pawn).single_square();
        if let Some(pawn) = weak_pawn.filter(|_| other == 0 && self.officers(strong).count() == 1) {
            let is_on_seventh = CHESS.relative(weak, pawn.rank()) == Rank::Seventh;
            let stalemates = matches!(pawn.file(), File::A | File::C | File::F | File::H);
            let is_held =
                is_on_seventh && stalemates && self.weak_king.distance(pawn) == 1 && self.king.distance(pawn) > 2;
            return (is_held && own == 9).then_some("stalemate keeps the queen from beating this pawn");
        }
        let has_bishop_pair_against_knight =
            self.own(Role::Bishop).count() == 2 && position.pieces(weak, Role::Bishop).is_empty();
        let has_queen_against_minors = self.own(Role::Queen).any()
            && self.officers(weak) == position.side(weak) & (position.role(Role::Knight) | position.role(Role::Bishop));
        let is_small_lead = own <= other + 3 && !has_bishop_pair_against_knight && !has_queen_against_minors;
        is_small_lead.then_some("without pawns, so small a lead does not win")
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;

    #[test]
    fn endings_are_known_for_either_colour_and_only_in_chess() {
        for (board, turn, expected) in [
            ("7k/8/8/7P/8/8/4B3/4K3", "w", 0..=0),
            ("7k/8/7P/7P/7P/8/4B3/4K3", "b", 0..=0),
            ("7k/8/8/7P/8/8/3B4/4K3", "w", 300..=300),
            ("8/8/3k4/8/8/2NN4/4K3/8", "w", 0..=0),
            ("k7/P7/8/8/8/2N5/4K3/8", "w", 0..=0),
            ("8/8/8/3k4/8/3K4/3P4/8", "w", 0..=0),
            ("8/8/8/3k4/8/3K4/3P4/8", "b", 600..=999),
            ("8/8/8/3k4/8/3P4/3K4/8", "b", 0..=0),
            ("8/8/8/3kb3/8/8/3K4/R7", "w", 0..=49),
            ("8/8/8/3k4/8/8/3K4/R7", "b", 1500..=2500),
            ("k7/2Q5/8/8/8/8/3K4/8", "b", 0..=0),
        ] {
            let swap = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
            let mirrored: String = board.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap).collect();
            let sign = if turn == "w" { 1 } else { -1 };
            for fen in [format!("{board} {turn}"), format!("{mirrored} {}", if turn == "w" { "b" } else { "w" })] {
                let known = |spec| KnownEnding::of(&Rules::parse(spec).unwrap().position(&fen).unwrap(), sign * 300);
                assert!(expected.contains(&known("chess").map_or(300, |ending| sign * ending.cp)), "{fen}");
                assert_eq!(known("3check"), None);
            }
        }
    }
}
