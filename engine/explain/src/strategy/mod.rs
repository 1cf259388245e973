//! Strategy, in players' words. Each claim is read off the board. One about where a piece stands is made only if the
//! net's facts about that piece favour this line over the best other one.

mod king;
mod pawns;
mod pieces;
mod plan;
mod trades;

use flenn::layers::Kind;
use flenn_rules::{Color, Move, MoveKind, Position, Role, Square};

use crate::analyst::Analyst;
use crate::board::rank_for;
use crate::contrast::Contrast;
use crate::reason::{Claim, Weight};
use crate::story::Story;

/// The first move of a line.
#[derive(Clone, Copy)]
struct Scene<'a> {
    story: &'a Story,
    contrast: &'a Contrast<'a>,
    before: &'a Position,
    after: &'a Position,
    us: Color,
    mv: Move,
    from: Square,
    to: Square,
}

pub fn of(analyst: &mut Analyst, story: &Story, contrast: &Contrast) -> Vec<Claim> {
    let (before, after, us, mv) = (story.before(), story.after(), story.mover(), story.moves[0]);
    let (scene, params) =
        (Scene { story, contrast, before, after, us, mv, from: mv.from(), to: mv.to() }, before.params());
    let has_arrived = after.side(us).contains(mv.to()) && !before.side(us).contains(mv.to());
    // Where the aim is to lose pieces or to run, what is good in chess means nothing.
    if params.material_is_a_burden() || params.is_race() || !has_arrived {
        return Vec::from_iter(scene.castling());
    }
    let mut claims = Vec::from_iter(scene.trade(analyst));
    // A piece that is traded at once has no use for its square.
    if before.victim(mv).is_none() || !story.is_taken_back() {
        claims.extend(match after.role_at(mv.to()) {
            _ if after.royals(us).contains(mv.to()) => scene.king(),
            Some(Role::Pawn) => scene.pawn(),
            _ => scene.officer(),
        });
        claims.extend(scene.opened_line().into_iter().chain(scene.plan()));
    }
    claims
}

impl Scene<'_> {
    fn claim(&self, kind: &'static str, weight: Weight, words: impl Into<String>) -> Claim {
        self.story.claim(kind, weight, words.into())
    }

    fn name(&self) -> &'static str {
        self.after.name_of(self.after.kind_on(self.to))
    }

    /// Whether the piece that moves is that piece of chess.
    fn is(&self, role: Role) -> bool {
        self.after.kind_at(self.to) == Some(role.into())
    }

    fn is_drop(&self) -> bool {
        matches!(self.mv.kind(), MoveKind::Drop(_))
    }

    fn rank(&self, square: Square) -> usize {
        rank_for(self.before, self.us, square)
    }

    fn steps_to_centre(&self, square: Square) -> u32 {
        self.before.rules().size().centre().into_iter().map(|centre| centre.distance(square)).min().unwrap_or(0)
    }

    /// Whether the net likes this line better for the piece that moves, or for these kinds of fact about either side.
    fn gains(&self, kinds: &[Kind]) -> bool {
        let is_about_its_place = |kind: Kind| !matches!(kind, Kind::Attacked | Kind::Loose);
        self.contrast.favours(|change| change.origin == Some(self.from) && is_about_its_place(change.holding.fact.kind))
            || kinds.iter().any(|&kind| self.contrast.favours(|change| change.holding.fact.kind == kind))
    }
}
