//! How a game ends.

use std::fmt;

use shakmaty::{Color, Role};

use crate::{Bitboard, Square};

use crate::fairy::extras::Flag;
use crate::families::{Fairy, Family, Set};
use crate::params::{Stalemate, of_side};
use crate::{Kind, Position};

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
    /// A royal reached the last rank.
    Race,
    /// A side gave its third check.
    ThreeChecks,
    /// A side gave its last check, where the number is not three.
    LastCheck,
    /// The same position stood three times.
    Repetition,
    /// A position stood as often as the game allows, where that is not three times.
    LastRepetition,
    /// A side brought about a repetition by checking on every move.
    PerpetualCheck,
    /// The same, by chasing one piece.
    PerpetualChase,
    /// A dropped pawn gave mate, which loses.
    PawnDropMate,
    /// The moves without progress reached a limit other than fifty.
    MoveLimit,
    /// The moves that counting rules allow have passed.
    Counted,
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
            Self::LastRepetition => "repetition",
            Self::PerpetualCheck => "perpetual check",
            Self::PerpetualChase => "perpetual chase",
            Self::PawnDropMate => "mate by a dropped pawn",
            Self::MoveLimit => "move limit",
            Self::Counted => "counting rule",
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
    /// Whether the mover has a legal move.
    pub fn has_move(&self) -> bool {
        if self.params().is_fairy() { !self.cast::<Fairy>().is_stuck() } else { self.move_count() > 0 }
    }

    /// Every end that the position shows by itself: all but repetition, which [`Game`](crate::Game) adds.
    pub fn outcome(&self) -> Option<Outcome> {
        let reason = match self.fairy.count {
            _ if !self.has_move() => return Some(self.outcome_without_moves()),
            _ if self.is_dead() => Reason::InsufficientMaterial,
            _ if self.move_limit_used() < 100 => return None,
            [limit, counted] if limit > 0 && counted > limit => Reason::Counted,
            _ if self.params().extras().move_limit == 100 => Reason::FiftyMoves,
            _ => Reason::MoveLimit,
        };
        Some(Outcome { winner: self.winner_of_draws(), reason })
    }
}

impl<F: Family> Position<F> {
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
            let is_by_dropped_pawn = self.fairy.last_move_dropped && self.checkers.is_subset(self.role(Role::Pawn));
            if is_by_dropped_pawn && self.params().extras().has(Flag::PawnDropMateLoses) {
                return Outcome::win(us, Reason::PawnDropMate);
            }
            return Outcome { winner: self.params().checkmate.winner(!us), reason: Reason::Checkmate };
        }
        let (ours, theirs) = (self.side(us).count(), self.side(!us).count());
        let winner = match self.params().stalemate {
            Stalemate::Draws => None,
            Stalemate::Loses => Some(!us),
            Stalemate::Wins => Some(us),
            Stalemate::FewerPiecesWin => (ours != theirs).then_some(us ^ (ours > theirs)),
        };
        Outcome { winner: winner.or(self.winner_of_draws()), reason: Reason::Stalemate }
    }

    /// The side that wins a game which would be drawn, where one has those odds.
    #[inline(always)]
    pub fn winner_of_draws(&self) -> Option<Color> {
        self.params().extras().draw_winner
    }

    /// How often a position must stand to end the game. `None` if it may stand any number of times.
    #[inline(always)]
    pub fn repetitions_to_end(&self) -> Option<usize> {
        Some(self.params().extras().repetitions.into()).filter(|&repetitions| repetitions > 0)
    }

    /// The end of the game, given that the position stands for the last time, and first stood `half_moves` ago.
    #[inline]
    pub fn outcome_of_repetition(&self, half_moves: usize) -> Outcome {
        let extras = self.params().extras();
        let is_perpetual =
            |color: Color| 2 * usize::from(self.fairy.checks_in_a_row[color as usize]) >= half_moves.clamp(1, 500);
        let reason = if extras.repetitions == 3 { Reason::Repetition } else { Reason::LastRepetition };
        match [Color::White, Color::Black].map(|color| extras.has(Flag::PerpetualCheckLoses) && is_perpetual(color)) {
            [true, true] => Outcome::draw(Reason::PerpetualCheck),
            [false, false] => {
                let winner = extras.repetition_winner.or(self.params().repetition.winner(self.last_mover()));
                Outcome { winner: winner.or(extras.draw_winner), reason }
            }
            [_, black] => Outcome::win(Color::from_white(black), Reason::PerpetualCheck),
        }
    }

    /// How many of a hundred parts have passed of the moves that may go by without progress.
    #[inline(always)]
    pub fn move_limit_used(&self) -> u16 {
        let part = |used: u16, limit: u16| {
            (100 * u32::from(used)).checked_div(limit.into()).map_or(0, |part| part.min(100) as u16)
        };
        match self.fairy.count {
            _ if !self.params().is_fairy() => self.quiet_half_moves.min(100),
            [0, _] => part(self.quiet_half_moves, self.params().extras().move_limit),
            [limit, counted] => {
                part(counted, limit + 1).max(part(self.quiet_half_moves, self.params().extras().move_limit))
            }
        }
    }

    #[inline(always)]
    pub(crate) fn last_mover(&self) -> Color {
        self.turn ^ !self.mid_turn
    }

    /// Looks for a win by rule. Where both sides have one, the side that moved last wins.
    #[inline(always)]
    pub(crate) fn judge(&self) -> Option<Outcome> {
        let params = self.params();
        let last_mover = self.last_mover();
        if params.extinction_first {
            for color in [last_mover, !last_mover] {
                if let Some(reason) = self.extinction(color) {
                    return Some(Outcome::win(color ^ !params.extinction_wins, reason));
                }
            }
        }
        if params.race && Color::ALL.into_iter().any(|color| self.has_arrived(color)) {
            return self.judge_race();
        }
        if (params.extras().has(Flag::GoalAllowsReply) || params.extras().has(Flag::GoalMustBeSafe))
            && self.holds_goal(!last_mover)
        {
            let is_level = !params.extras().has(Flag::GoalAllowsReply) && self.holds_goal(last_mover);
            return Some(Outcome { winner: (!is_level).then_some(!last_mover), reason: Reason::Goal });
        }
        for color in [last_mover, !last_mover] {
            if let Some(reason) = self.win_by_rule(color) {
                return Some(Outcome::win(color, reason));
            }
        }
        None
    }

    #[inline(always)]
    fn win_by_rule(&self, color: Color) -> Option<Reason> {
        let (params, enemy) = (self.params(), !color);
        let waits = params.extras().has(Flag::GoalAllowsReply) && !params.extras().has(Flag::GoalMustBeSafe)
            || params.extras().has(Flag::GoalMayBeBlocked) && color != self.last_mover();
        if self.lacks_royal(enemy) {
            Some(Reason::RoyalsLost)
        } else if let Some(reason) = self.extinction(color ^ !params.extinction_wins) {
            Some(reason)
        } else if !params.race && !waits && self.holds_goal(color) {
            Some(if params.royal_goal(color) == Bitboard::CENTER.fit() && !params.is_fairy() {
                Reason::Hill
            } else {
                Reason::Goal
            })
        } else if params.checks_to_win > 0 && self.checks_given(color) >= params.checks_to_win {
            Some(if params.checks_to_win == 3 { Reason::ThreeChecks } else { Reason::LastCheck })
        } else {
            None
        }
    }

    /// Whether `color` needs a royal, and has none on the board or in its pocket.
    #[inline(always)]
    pub(crate) fn lacks_royal(&self, color: Color) -> bool {
        let params = self.params();
        let holds_one = || params.is_fairy() && params.royal_roles.iter().any(|kind| self.held(color, kind) > 0);
        self.royals(color).is_empty() && of_side(params.needs_royal, color) && !holds_one()
    }

    /// Whether `color` has enough pieces on its goal.
    #[inline(always)]
    fn holds_goal(&self, color: Color) -> bool {
        let (extras, goal) = (self.params().extras(), of_side(self.params().goals, color).fit());
        if goal.is_empty() {
            return false;
        }
        let (arrived, wanted) = (self.goal_pieces(color) & goal, usize::from(extras.goal_count));
        let is_blocked = extras.has(Flag::GoalMayBeBlocked) && !goal.intersects(self.vacant());
        let must_be_safe =
            extras.has(Flag::GoalMustBeSafe) && (!extras.has(Flag::GoalAllowsReply) || color != self.turn);
        let is_attacked = |at: Square| self.attackers(at, !color, self.occupied()).any();
        arrived.any()
            && (wanted == 1 || arrived.count() >= wanted || is_blocked)
            && !(must_be_safe && arrived.count() == wanted && arrived.into_iter().any(is_attacked))
    }

    /// The pieces of `color` that win by reaching its goal, if it has one.
    #[inline(always)]
    pub(crate) fn goal_pieces(&self, color: Color) -> Set<F> {
        let roles = of_side(self.params().goal_roles, color);
        if roles.is_empty() {
            return self.royals(color);
        }
        self.of_kinds(color, roles)
    }

    /// How many pieces of `kind` a side has, on the board and in its pocket.
    #[inline(always)]
    pub(crate) fn count_of(&self, color: Color, kind: Kind) -> usize {
        let pocketed = if self.params().has_drops() { self.held(color, kind) } else { 0 };
        self.like(color, kind).count() + usize::from(pocketed)
    }

    /// How `color` has run out of pieces, if it has.
    #[inline(always)]
    fn extinction(&self, color: Color) -> Option<Reason> {
        let params = self.params();
        let vital = of_side(params.vital_roles, color);
        if !vital.is_empty() && vital.iter().any(|role| self.count_of(color, role) <= params.extinct_at.into()) {
            return Some(Reason::Extinction);
        }
        match params.bare_at? {
            0 if params.extras().has(Flag::ExtinctionNeedsSurvivor) && self.occupied().is_empty() => None,
            0 => (self.side(color).is_empty() && self.pocket_size(color) == 0).then_some(Reason::NoPieces),
            bare_at => {
                let total = |color: Color| self.side(color).count() + self.pocket_size(color);
                // A bare king has one move in which to bare the other too.
                let may_level =
                    params.extras().has(Flag::BareKingClaim) && total(!color) <= 1 + usize::from(color == self.turn);
                (total(color) <= bare_at.into() && !may_level).then_some(Reason::TooFewPieces)
            }
        }
    }

    #[inline(always)]
    fn has_arrived(&self, color: Color) -> bool {
        self.royals(color).intersects(self.params().royal_goal(color))
    }

    /// In racing kings, Black has one more move in which to reach the goal too, which draws.
    fn judge_race(&self) -> Option<Outcome> {
        let goal = self.params().royal_goal(Color::Black);
        let black_can_follow = || {
            let steps = |king| self.attacks_from(king, self.occupied());
            let open = goal & !self.side(Color::Black) & !self.control(Color::White);
            self.turn.is_black() && self.royals(Color::Black).into_iter().any(|king| steps(king).intersects(open))
        };
        match (self.has_arrived(Color::White), self.has_arrived(Color::Black)) {
            (true, true) => Some(Outcome::draw(Reason::Race)),
            (true, false) if black_can_follow() => None,
            (white, _) => Some(Outcome::win(Color::from_white(white), Reason::Race)),
        }
    }
}
