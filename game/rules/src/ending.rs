//! How a game ends.

use std::fmt;

use shakmaty::{Bitboard, Color, Rank, Role};

use crate::Position;
use crate::families::{Family, General};
use crate::params::{Stalemate, of_side};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// In check, with no move.
    Checkmate,
    /// Not in check, with no move.
    Stalemate,
    /// A side has no pieces.
    NoPieces,
    /// A side's last royal was captured or blown up.
    RoyalsLost,
    /// A side has too few left of a target role.
    Extinction,
    /// A side has too few pieces in all.
    TooFewPieces,
    /// A pawn promoted, where that wins.
    FirstPromotion,
    /// A royal reached the centre.
    Hill,
    /// A piece reached a goal other than the centre.
    Goal,
    /// A royal reached the eighth rank.
    Race,
    /// A side gave its third check.
    ThreeChecks,
    /// A side gave its last check, where the number is not three.
    LastCheck,
    /// The same position stood three times.
    Repetition,
    /// A hundred half-moves passed without a capture or a pawn move.
    FiftyMoves,
    /// Neither side can ever win.
    InsufficientMaterial,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::NoPieces => "no pieces left",
            Self::RoyalsLost => "no royals left",
            Self::Extinction => "extinction",
            Self::TooFewPieces => "too few pieces left",
            Self::FirstPromotion => "first promotion",
            Self::Hill => "king of the hill",
            Self::Goal => "goal reached",
            Self::Race => "race to the eighth rank",
            Self::ThreeChecks => "three checks",
            Self::LastCheck => "last check given",
            Self::Repetition => "threefold repetition",
            Self::FiftyMoves => "fifty-move rule",
            Self::InsufficientMaterial => "insufficient material",
        })
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The rule that ended it.
    pub reason: Reason,
}

impl Outcome {
    pub(crate) fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub(crate) fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn score(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.fold_wb("1-0", "0-1"))
    }
}

impl Position {
    /// The outcome, if a variant's rule has already ended the game. Mate and stalemate are not included.
    #[inline(always)]
    pub fn verdict(&self) -> Option<Outcome> {
        self.verdict
    }

    /// The end of the game, given that the mover has no legal move.
    pub fn outcome_without_moves(&self) -> Outcome {
        let us = self.turn;
        if let Some(verdict) = self.verdict {
            return verdict;
        }
        if self.in_check() {
            return Outcome { winner: self.rules.params.checkmate.winner(!us), reason: Reason::Checkmate };
        }
        let (ours, theirs) = (self.side(us).count(), self.side(!us).count());
        let winner = match self.rules.params.stalemate {
            Stalemate::Draws => None,
            Stalemate::Loses => Some(!us),
            Stalemate::Wins => Some(us),
            Stalemate::FewerPiecesWin => (ours != theirs).then_some(us ^ (ours > theirs)),
        };
        Outcome { winner, reason: Reason::Stalemate }
    }

    /// The end of the game, given that the position stands for the third time.
    pub fn outcome_of_repetition(&self) -> Outcome {
        Outcome { winner: self.rules.params.repetition.winner(self.last_mover()), reason: Reason::Repetition }
    }

    #[inline(always)]
    pub(crate) fn last_mover(&self) -> Color {
        self.turn ^ !self.mid_turn
    }

    /// Every end that the position shows by itself: all but repetition, which [`Game`](crate::Game) adds.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.legal_moves().is_empty() {
            Some(self.outcome_without_moves())
        } else if self.is_dead::<General>() {
            Some(Outcome::draw(Reason::InsufficientMaterial))
        } else {
            (self.quiet_half_moves >= 100).then(|| Outcome::draw(Reason::FiftyMoves))
        }
    }

    /// Looks for a win by rule. Where both sides have one, the side that moved last wins.
    #[inline(always)]
    pub(crate) fn judge<F: Family>(&self) -> Option<Outcome> {
        let params = F::params(self);
        let last_mover = self.last_mover();
        if params.extinction_first {
            for color in [last_mover, !last_mover] {
                if let Some(reason) = self.extinction::<F>(color) {
                    return Some(Outcome::win(color ^ !params.extinction_wins, reason));
                }
            }
        }
        if params.race && self.royals.intersects(Rank::Eighth) {
            return self.judge_race();
        }
        for color in [last_mover, !last_mover] {
            if let Some(reason) = self.win_by_rule::<F>(color) {
                return Some(Outcome::win(color, reason));
            }
        }
        None
    }

    #[inline(always)]
    fn win_by_rule<F: Family>(&self, color: Color) -> Option<Reason> {
        let (params, enemy) = (F::params(self), !color);
        if self.royals(enemy).is_empty() && of_side(params.needs_royal, enemy) {
            Some(Reason::RoyalsLost)
        } else if let Some(reason) = self.extinction::<F>(color ^ !params.extinction_wins) {
            Some(reason)
        } else if !params.race && self.goal_pieces::<F>(color).intersects(of_side(params.goals, color)) {
            Some(if params.royal_goal(color) == Bitboard::CENTER { Reason::Hill } else { Reason::Goal })
        } else if params.checks_to_win > 0 && self.checks_given(color) >= params.checks_to_win {
            Some(if params.checks_to_win == 3 { Reason::ThreeChecks } else { Reason::LastCheck })
        } else {
            None
        }
    }

    /// The pieces of `color` that win by reaching its goal, if it has one.
    #[inline(always)]
    pub(crate) fn goal_pieces<F: Family>(&self, color: Color) -> Bitboard {
        let roles = of_side(F::params(self).goal_roles, color);
        if roles.is_empty() {
            return self.royals(color);
        }
        roles.iter().fold(Bitboard::EMPTY, |all, role| all | self.pieces(color, role))
    }

    /// How many pieces of `role` a side has, on the board and in its pocket.
    #[inline(always)]
    pub(crate) fn count_of<F: Family>(&self, color: Color, role: Role) -> usize {
        let pocketed = if F::params(self).has_drops() { self.pocket(color, role) } else { 0 };
        self.pieces(color, role).count() + usize::from(pocketed)
    }

    /// How `color` has run out of pieces, if it has.
    #[inline(always)]
    fn extinction<F: Family>(&self, color: Color) -> Option<Reason> {
        let params = F::params(self);
        let vital = of_side(params.vital_roles, color);
        if !vital.is_empty() && vital.iter().any(|role| self.count_of::<F>(color, role) <= params.extinct_at.into()) {
            return Some(Reason::Extinction);
        }
        match params.bare_at? {
            0 => (self.side(color).is_empty() && self.pockets[color as usize] == [0; 8]).then_some(Reason::NoPieces),
            bare_at => {
                let total: usize = Role::ALL.into_iter().map(|role| self.count_of::<F>(color, role)).sum();
                (total <= bare_at.into()).then_some(Reason::TooFewPieces)
            }
        }
    }

    /// In racing kings, Black has one more move in which to reach the goal too, which draws.
    fn judge_race(&self) -> Option<Outcome> {
        let goal = Bitboard::from_rank(Rank::Eighth);
        let arrived = |color: Color| self.royals(color).intersects(goal);
        let black_can_follow = || {
            let steps = |king| self.rules.params.attacks(Color::Black, Role::King, king, self.occupied());
            let open = goal & !self.side(Color::Black) & !self.control::<General>(Color::White);
            self.turn.is_black() && self.royals(Color::Black).into_iter().any(|king| steps(king).intersects(open))
        };
        match (arrived(Color::White), arrived(Color::Black)) {
            (true, true) => Some(Outcome::draw(Reason::Race)),
            (true, false) if black_can_follow() => None,
            (white, _) => Some(Outcome::win(Color::from_white(white), Reason::Race)),
        }
    }
}
