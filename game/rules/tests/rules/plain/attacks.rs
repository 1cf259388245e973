//! What a piece attacks, and who is in check.

use flenn_rules::{Color, Role, Square};

use super::{Plain, State};

/// Files, then ranks.
pub type Direction = (i32, i32);

const STRAIGHT: [Direction; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Direction; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
const LEAPS: [Direction; 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

impl Plain {
    pub(super) fn step(&self, from: Square, (files, ranks): Direction) -> Option<Square> {
        let (file, rank) = (from.file() as i32 + files, from.rank() as i32 + ranks);
        let file = if (0..8).contains(&file) || !self.has("wrap-board") { file } else { file.rem_euclid(8) };
        ((0..8).contains(&file) && (0..8).contains(&rank)).then(|| Square::new((rank * 8 + file) as u32))
    }

    pub(super) fn steps(&self, from: Square, directions: &[Direction]) -> Vec<Square> {
        directions.iter().filter_map(|&direction| self.step(from, direction)).collect()
    }

    pub(super) fn neighbours(&self, square: Square) -> Vec<Square> {
        self.steps(square, &[STRAIGHT, DIAGONAL].concat())
    }

    pub(super) fn is_berolina(&self, color: Color) -> bool {
        self.has_for("berolina-pawns", color) || self.has_for("berolina-pawns-2", color)
    }

    pub(super) fn forward_captures(&self, color: Color, from: Square) -> Vec<Square> {
        let up = color.fold_wb(1, -1);
        if self.is_berolina(color) { self.steps(from, &[(0, up)]) } else { self.steps(from, &[(-1, up), (1, up)]) }
    }

    fn rays(&self, state: &State, from: Square, color: Color, directions: &[Direction]) -> Vec<Square> {
        let ranks_reflect = self.has_for("bouncing-pieces-2", color);
        let files_reflect = ranks_reflect || self.has_for("bouncing-pieces", color);
        let mut reached = Vec::new();
        for &(mut files, mut ranks) in directions {
            let (mut here, mut reflections) = (from, 0);
            while let Some(next) = self.step(here, (files, ranks)).filter(|&next| next != from) {
                here = next;
                reached.push(here);
                if state.at(here).is_some() {
                    break;
                }
                if files != 0 && ranks != 0 && reflections < 2 {
                    match ([0, 7].contains(&(here.file() as i32)), [0, 7].contains(&(here.rank() as i32))) {
                        (true, false) if files_reflect => (files, reflections) = (-files, reflections + 1),
                        (false, true) if ranks_reflect => (ranks, reflections) = (-ranks, reflections + 1),
                        _ => {}
                    }
                }
            }
        }
        reached.sort();
        reached.dedup();
        reached
    }

    pub(super) fn attacks(&self, state: &State, from: Square) -> Vec<Square> {
        let man = state.at(from).unwrap();
        match man.role {
            Role::Pawn if self.has_for("berolina-pawns-2", man.color) => {
                [self.forward_captures(man.color, from), self.steps(from, &[(-1, 0), (1, 0)])].concat()
            }
            Role::Pawn => self.forward_captures(man.color, from),
            Role::Knight => self.steps(from, &LEAPS),
            Role::Bishop => self.rays(state, from, man.color, &DIAGONAL),
            Role::Rook => self.rays(state, from, man.color, &STRAIGHT),
            Role::Queen => self.rays(state, from, man.color, &[STRAIGHT, DIAGONAL].concat()),
            Role::King => self.neighbours(from),
        }
    }

    pub(super) fn is_attacked(&self, state: &State, square: Square, by: Color) -> bool {
        state.squares(|man| man.color == by).into_iter().any(|from| self.attacks(state, from).contains(&square))
    }

    pub(super) fn survives_a_capture(&self, state: &State, square: Square) -> bool {
        self.has("piece-hp") && !state.at(square).unwrap().hurt
    }

    fn exposed_royals(&self, state: &State, color: Color) -> Vec<Square> {
        let mut royals = state.royals(color);
        if let Some(form) = self.suffix("leftmost-king") {
            if form == ":symmetric" && color.is_black() {
                royals.reverse();
            }
            royals.sort_by_key(|royal| royal.file());
            royals.truncate(1);
        }
        royals
    }

    pub fn in_check(&self, state: &State, color: Color) -> bool {
        let (royals, enemies) = (self.exposed_royals(state, color), state.royals(!color));
        let enemy_blown_up = self.has("atomic") && enemies.is_empty() && self.starts_with_royal(!color);
        if self.has("capture-to-win") || royals.is_empty() || enemy_blown_up {
            return false;
        }
        let in_danger = |&royal: &Square| {
            let sheltered = self.has("atomic") && self.neighbours(royal).iter().any(|at| enemies.contains(at));
            !sheltered && !self.survives_a_capture(state, royal) && self.is_attacked(state, royal, !color)
        };
        if self.one_safe_royal_is_enough() { royals.iter().all(in_danger) } else { royals.iter().any(in_danger) }
    }

    pub(super) fn is_guarded(&self, state: &State, square: Square) -> bool {
        let man = state.at(square).unwrap();
        let is_spare = self.one_safe_royal_is_enough() && state.royals(man.color).len() > 1;
        self.exposed_royals(state, man.color).contains(&square)
            && !is_spare
            && !self.has("capture-to-win")
            && !self.survives_a_capture(state, square)
    }
}
