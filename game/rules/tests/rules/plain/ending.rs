//! Who has won. A result is the winner, or `None` for a draw.

use std::cmp::Ordering;

use flenn_rules::{Color, Rank, Role, Square};

use super::{Plain, State};

impl Plain {
    pub fn result_without_moves(&self, state: &State) -> Option<Color> {
        let us = state.turn;
        let count = |color| state.squares(|man| man.color == color).len();
        self.end_by_rule(state).unwrap_or_else(|| match self.suffix("suicide-chess") {
            Some(":fics") => match count(us).cmp(&count(!us)) {
                Ordering::Less => Some(us),
                Ordering::Equal => None,
                Ordering::Greater => Some(!us),
            },
            Some(_) => Some(us),
            None => (self.in_check(state, us) || self.has("first-promotion-wins")).then_some(!us),
        })
    }

    pub(super) fn end_by_rule(&self, state: &State) -> Option<Option<Color>> {
        let arrived = |color| state.royals(color).iter().any(|royal| royal.rank() == Rank::Eighth);
        match (self.has("racing-kings"), arrived(Color::White), arrived(Color::Black)) {
            (true, true, true) => Some(None),
            (true, true, false) => (!self.black_can_follow(state)).then_some(Some(Color::White)),
            (true, false, true) => Some(Some(Color::Black)),
            _ => {
                let last_mover = if state.mid_turn { state.turn } else { !state.turn };
                [last_mover, !last_mover].into_iter().find(|&color| self.has_won(state, color)).map(Some)
            }
        }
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
        let is_extinct = |role: Role| {
            self.is_extinction_target(role)
                && self.start.pieces(!us, role).any()
                && state.squares(|man| man.color != us && man.role == role).is_empty()
        };
        let hill = [Square::D4, Square::E4, Square::D5, Square::E5];
        has_nothing(if self.has("suicide-chess") { us } else { !us })
            || self.starts_with_royal(!us) && state.royals(!us).is_empty()
            || Role::ALL.into_iter().any(is_extinct)
            || self.has("king-of-the-hill") && state.royals(us).iter().any(|royal| hill.contains(royal))
            || state.checks[us as usize] == 3
    }
}
