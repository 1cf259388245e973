//! Sudden wins: one move that wins by a rule other than mate, such as a step onto the hill. A threat of one must be
//! answered, as a check must.

use shakmaty::{Color, Role};

use crate::families::{Family, Set};
use crate::params::{Capture, of_side};
use crate::{Kind, Move, Position};

impl<F: Family> Position<F> {
    /// Whether `color` would lose by extinction with one piece of `kind` fewer.
    #[inline(always)]
    pub(crate) fn cannot_spare(&self, color: Color, kind: Kind) -> bool {
        let params = self.params();
        of_side(params.vital_roles, color).contains(kind)
            && !params.extinction_wins
            && self.count_of(color, kind) <= usize::from(params.extinct_at) + 1
    }

    /// The pieces of `color` that are the last of a kind which it must not lose.
    #[inline(always)]
    pub fn last_of_kind(&self, color: Color) -> Set<F> {
        let mut last = Set::<F>::EMPTY;
        for kind in of_side(self.params().vital_roles, color).iter() {
            last |= self.like(color, kind).only_if(self.cannot_spare(color, kind));
        }
        last
    }

    /// The pieces of `color` whose capture would lose it the game. A royal that check protects is not among them.
    #[inline(always)]
    pub fn fatal_targets(&self, color: Color) -> Set<F> {
        let (params, royals) = (self.params(), self.royals(color));
        if !params.has_sudden_wins() {
            return Set::<F>::EMPTY;
        }
        let is_last_royal = of_side(params.needs_royal, color) && !royals.more_than_one();
        let mut targets = self.last_of_kind(color) | if is_last_royal { royals } else { Set::<F>::EMPTY };
        if params.capture == Capture::Explodes {
            targets |= params.around(targets & !self.role(Role::Pawn)) & self.side(color);
            targets &= !params.around(self.royals(!color));
        }
        targets & !self.uncapturable_royals(color) & !self.sturdy()
    }

    /// Whether the mover is in check, or seems to face a sudden win.
    #[inline(always)]
    pub fn must_defend(&self) -> bool {
        self.in_check() || self.params().has_sudden_wins() && self.threatens_to_win(!self.turn)
    }

    /// A legal move that wins by a rule other than mate. Rare kinds, such as a discovered last check, are missed.
    #[inline(always)]
    pub fn sudden_win(&self) -> Option<Move> {
        (self.params().has_sudden_wins() && self.threatens_to_win(self.turn)).then(|| self.find_sudden_win())?
    }

    /// Whether `color` seems to have a sudden win. It ignores pins and checks, to be quick.
    #[inline(never)]
    fn threatens_to_win(&self, color: Color) -> bool {
        let (params, occupied) = (self.params(), self.occupied());
        let is_attacked = |square, by: Color| self.attackers(square, by, occupied).any();
        let moves_of_pawns = |pawns: Set<F>| {
            params.pawn_steps(color, pawns) & !occupied | params.pawn_attacks(color, pawns) & self.side(!color)
        };
        let reaches_goal = || {
            let goal = of_side(params.goals, color).fit::<F::Word>() & !self.side(color);
            if of_side(params.goal_roles, color).is_empty() {
                let steps = params.around(self.royals(color)) & goal;
                return steps.into_iter().any(|square| !is_attacked(square, !color));
            }
            let (runners, pawns) = (self.goal_pieces(color), self.role(Role::Pawn).only_if(!params.is_fairy()));
            let reaches = |from| self.attacks_from(from, occupied).intersects(goal);
            moves_of_pawns(runners & pawns).intersects(goal) || (runners & !pawns).into_iter().any(reaches)
        };
        let promotes = || moves_of_pawns(self.pieces(color, Role::Pawn)).intersects(params.promotion_squares(color));
        let targets = self.fatal_targets(!color);
        let strikes = match targets.count() {
            ..=2 => targets.into_iter().any(|target| is_attacked(target, color)),
            _ => self.control(color).intersects(targets),
        };
        strikes
            || params.goal_squares().any() && params.extras().goal_count == 1 && reaches_goal()
            || params.promotion_wins && promotes()
            || self.checks_to_go(color) == Some(1) && self.can_check(color)
    }

    /// How many more checks win for `color`, in games that count them.
    #[inline(always)]
    pub fn checks_to_go(&self, color: Color) -> Option<u8> {
        let wanted = self.params().checks_to_win;
        (wanted > 0).then(|| wanted.saturating_sub(self.checks_given(color)))
    }

    fn can_check(&self, color: Color) -> bool {
        let (params, occupied) = (self.params(), self.occupied());
        let Some(royal) = self.checkable_royals(!color).first() else { return false };
        let (pawns, open) = (self.pieces(color, Role::Pawn), !self.side(color));
        let pawn_moves = params.pawn_steps(color, pawns) & !occupied | params.pawn_attacks(color, pawns) & occupied;
        (pawn_moves & open).intersects(params.pawn_sources(color, royal))
            || [Role::Queen, Role::Knight, Role::Bishop, Role::Rook].into_iter().any(|role| {
                let checking = params.attacks(color, role, royal, occupied) & open;
                let mut pieces = self.pieces(color, role).into_iter();
                self.pocket(color, role) > 0 && (checking & !occupied).any()
                    || pieces.any(|from| self.attacks_from(from, occupied).intersects(checking))
            })
    }

    #[inline(never)]
    fn find_sudden_win(&self) -> Option<Move> {
        let (params, us) = (self.params(), self.turn);
        let mut targets = self.fatal_targets(!us) | of_side(params.goals, us).fit::<F::Word>();
        if params.promotion_wins {
            targets |= params.promotion_squares(us);
        }
        if self.checks_to_go(us) == Some(1) {
            for royal in self.royals(!us) {
                targets |= params.attacks(us, Role::Queen, royal, self.occupied())
                    | params.attacks(us, Role::Knight, royal, self.occupied());
            }
        }
        let position: Position = self.cast();
        let wins = |&mv: &Move| position.play(mv).verdict.is_some_and(|verdict| verdict.winner == Some(us));
        position.legal_moves_to(targets.fit()).into_iter().find(wins)
    }
}

#[cfg(test)]
mod tests {
    use crate::Rules;

    #[test]
    fn a_sudden_win_is_found_for_the_mover_and_the_other_side_must_defend() {
        for (spec, board, extra, win) in [
            ("atomic", "3qk3/8/8/8/8/8/8/3RK3", "", "Rxd8"),
            ("extinction", "rn2k1nr/pp4pp/3q4/2b2b2/8/3Q4/PP4PP/RNB1KBNR", "", "Qxd6"),
            ("kingofthehill", "4k3/8/8/8/8/2K5/P7/8", "", "Kd4"),
            ("pawnsonly", "8/1P6/8/6p1/8/8/8/8", "", "b8=Q"),
            ("3check", "4k3/3ppp2/8/8/8/8/8/R3K3", "1+3 ", "Ra8"),
        ] {
            let at = |turn| Rules::parse(spec).unwrap().position(&format!("{board} {turn} - - {extra}0 1")).unwrap();
            let found = at("w").sudden_win().map(|mv| at("w").san(mv));
            assert_eq!(found.as_deref().map(|san| san.trim_end_matches(['+', '#'])), Some(win), "{spec}");
            assert!(at("b").must_defend(), "{spec}");
            let start = Rules::parse(spec).unwrap().start();
            assert!(!start.must_defend() && start.sudden_win().is_none(), "{spec}");
        }
    }
}
