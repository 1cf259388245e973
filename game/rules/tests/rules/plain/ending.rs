//! Who has won. A result is the winner, or `None` for a draw.

use std::cmp::Ordering;

use flenn_rules::{Color, Rank, Role, Square};

use super::{Plain, State};

impl Plain {
    pub fn result_without_moves(&self, state: &State) -> Option<Color> {
        let us = state.turn;
        let count = |color| state.squares(|man| man.color == color).len();
        let fewer = match count(us).cmp(&count(!us)) {
            Ordering::Less => Some(us),
            Ordering::Equal => None,
            Ordering::Greater => Some(!us),
        };
        let is_mate = self.in_check(state, us);
        self.end_by_rule(state).unwrap_or_else(|| {
            match self.suffix("suicide-chess").or(self.suffix("stalemate-loses")) {
                _ if is_mate && self.has("checkmate-draws") => None,
                _ if is_mate => Some(if self.has("checkmate-loses") { us } else { !us }),
                Some(":fics" | ":count") => fewer,
                Some(_) => Some(us),
                None => (self.has("first-promotion-wins") || self.has("stalemate-wins")).then_some(!us),
            }
        })
    }

    pub(super) fn end_by_rule(&self, state: &State) -> Option<Option<Color>> {
        let last_mover = if state.mid_turn { state.turn } else { !state.turn };
        for (preset, wins) in [("extinction-wins", true), ("extinction-loses", false)] {
            if let Some(color) =
                [last_mover, !last_mover].into_iter().find(|&color| self.is_short(state, preset, color))
            {
                return Some(Some(if wins { color } else { !color }));
            }
        }
        let arrived = |color| state.royals(color).iter().any(|royal| royal.rank() == Rank::Eighth);
        match (self.has("racing-kings"), arrived(Color::White), arrived(Color::Black)) {
            (true, true, true) => Some(None),
            (true, true, false) => (!self.black_can_follow(state)).then_some(Some(Color::White)),
            (true, false, true) => Some(Some(Color::Black)),
            _ => [last_mover, !last_mover].into_iter().find(|&color| self.has_won(state, color)).map(Some),
        }
    }

    /// Whether `color` has too few pieces for a preset that counts them.
    fn is_short(&self, state: &State, preset: &str, color: Color) -> bool {
        let Some(argument) = self.argument(preset, "queen") else { return false };
        let too_few = argument.split_once('=').map_or(0, |(_, count)| count.parse().unwrap());
        let is_target =
            |&role: &Role| self.names_role(preset, "queen", color, role) == Some(true) && self.starts_with(color, role);
        let total: usize = Role::ALL.into_iter().map(|role| state.count(color, role)).sum();
        Role::ALL.into_iter().filter(is_target).any(|role| state.count(color, role) <= too_few)
            || argument.contains("total") && total <= too_few
            || total == 0 && !self.has("no-royals")
    }

    fn starts_with(&self, color: Color, role: Role) -> bool {
        self.start.pieces(color, role).any() || self.start.pocket(color, role) > 0
    }

    fn has_reached_goal(&self, state: &State, us: Color) -> bool {
        let has_royals = Role::ALL.into_iter().any(|role| self.is_royal(role));
        let counts = |role, royal| {
            self.names_role("goal-pieces", "all", us, role).unwrap_or(if has_royals {
                royal
            } else {
                role == Role::King
            })
        };
        let pieces = state.squares(|man| man.color == us && counts(man.role, man.royal));
        pieces.into_iter().any(|square| self.names_square("goal-squares", "8", us, square) == Some(true))
    }

    fn black_can_follow(&self, state: &State) -> bool {
        let is_open = |square: Square| {
            square.rank() == Rank::Eighth
                && state.at(square).is_none_or(|man| man.color.is_white())
                && !self.is_attacked(state, square, Color::White)
        };
        let mut steps = state.royals(Color::Black).into_iter().flat_map(|king| self.neighbours(king));
        state.turn.is_black() && steps.any(is_open)
    }

    fn has_won(&self, state: &State, us: Color) -> bool {
        let has_nothing = |color: Color| {
            state.squares(|man| man.color == color).is_empty() && state.pockets[color as usize] == [0; 6]
        };
        let is_extinct =
            |role: Role| self.is_extinction_target(role) && self.starts_with(!us, role) && state.count(!us, role) == 0;
        let hill = [Square::D4, Square::E4, Square::D5, Square::E5];
        !self.has("no-royals") && has_nothing(if self.has("suicide-chess") { us } else { !us })
            || self.starts_with_royal(!us) && state.royals(!us).is_empty()
            || Role::ALL.into_iter().any(is_extinct)
            || self.has("king-of-the-hill") && state.royals(us).iter().any(|royal| hill.contains(royal))
            || self.has_reached_goal(state, us)
            || Some(state.checks[us as usize]) == self.checks_to_win()
    }
}
