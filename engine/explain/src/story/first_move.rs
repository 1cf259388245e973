//! Describes what a line's first move does at once: captures, checks, and answers to them.

use flenn_rules::{MoveKind, Position, Role, Square};
use flenn_tactics::{Motif, Theme};

use super::Story;
use crate::board::{are_equal_officers, material_balance};
use crate::reason::{Claim, Weight};
use crate::threats::winnable_pieces;
use crate::words::{counted, listed, piece_on};

/// A smaller difference in material is none.
const EVEN_CP: i32 = 50;

impl Story {
    /// What it takes or turns into, with the kind of a claim about that.
    pub(super) fn action(&self) -> Option<(&'static str, String)> {
        let (before, after, mv) = (&self.positions[0], &self.positions[1], self.moves[0]);
        let (kind, capture) = before.victim_square(mv).map(|square| self.capture(square)).unzip();
        let other = match mv.kind() {
            MoveKind::Castle => Some(format!("castles {}", if mv.to() > mv.from() { "short" } else { "long" })),
            MoveKind::Transfer => Some(format!("makes the {} on {} royal", before.name_at(mv.to())?, mv.to())),
            MoveKind::Promotion(_) | MoveKind::Flip if after.side(self.mover()).contains(mv.to()) => {
                let verb =
                    if before.rules().piece(before.moved_kind(mv)).is_promoted { "turns back" } else { "promotes" };
                Some(format!("{verb} to {}", counted(1, after.name_at(mv.to())?)))
            }
            _ => None,
        };
        let gate = mv.gate().map(|(kind, gate)| format!("brings the {} in on {gate}", before.name_of(kind)));
        let kind = kind.unwrap_or(match mv.kind() {
            MoveKind::Castle => "castling",
            MoveKind::Promotion(_) | MoveKind::Flip => "promotion",
            MoveKind::Transfer => "transfer",
            _ => "gating",
        });
        Some((kind, listed(capture.into_iter().chain(other).chain(gate)))).filter(|(_, action)| !action.is_empty())
    }

    fn capture(&self, square: Square) -> (&'static str, String) {
        let (before, after, us) = (self.before(), self.after(), self.mover());
        let (name, own) = (before.name_of(before.kind_on(square)), before.name_of(before.moved_kind(self.moves[0])));
        let takes = format!("takes the {name} on {square}");
        match before.side(!us).count() - after.side(!us).count() {
            0 => ("capture", format!("hits the {name} on {square}")),
            1 if self.recaptures() => ("recapture", format!("recaptures on {square}")),
            1 if self.wins_back() && material_balance(after, us).abs() <= EVEN_CP => {
                ("recapture", format!("{takes} and restores the material"))
            }
            1 if self.wins_back() => ("recapture", format!("{takes} and wins back material")),
            1 if self.themes().contains(&Theme::HangingPiece) => {
                ("hangingPiece", format!("takes the undefended {name} on {square}"))
            }
            1 if self.is_even_trade() && name == own => ("trade", format!("trades {name}s on {square}")),
            1 if self.is_even_trade() => ("trade", format!("trades the {own} for the {name} on {square}")),
            1 => ("capture", takes),
            lost => ("blast", format!("{takes} and blows up {} beside it", counted(lost - 1, "enemy piece"))),
        }
    }

    /// Whether it is a recapture. Without the game's past, that is a capture which makes good a loss and little more.
    pub fn wins_back(&self) -> bool {
        let [was, is] = [self.before(), self.after()].map(|position| material_balance(position, self.mover()));
        let is_capture = self.before().victim(self.moves[0]).is_some() && !self.material_is_a_burden();
        self.recaptures() || is_capture && was < -EVEN_CP && 2 * is.abs() <= -was && 2 * self.gain() >= is - was
    }

    /// Whether the line gains nothing beyond that.
    pub(super) fn only_wins_back(&self) -> bool {
        let lead = || material_balance(self.before(), self.mover()) + self.gain();
        !self.moves.is_empty() && !self.recaptures() && self.wins_back() && lead() <= 2 * EVEN_CP
    }

    pub(super) fn recaptures(&self) -> bool {
        let square = self.moves.first().and_then(|&mv| self.positions[0].victim_square(mv));
        self.game.replay().last().is_some_and(|(before, mv)| before.victim(mv).is_some() && Some(mv.to()) == square)
    }

    /// Whether the opponent takes the piece that has moved, at once or after one other move.
    pub fn is_taken_back(&self) -> bool {
        let square = self.moves[0].to();
        let is_taken = |ply: usize| {
            let is_there =
                self.origin(square, ply) == self.origin(square, 1) && self.positions[ply].turn() != self.mover();
            // Where pieces have hit points, a reply may only hurt.
            is_there
                && self.positions[ply].side(self.mover()).contains(square)
                && !self.positions[ply + 1].side(self.mover()).contains(square)
        };
        (1..self.moves.len().min(4)).any(is_taken)
    }

    /// Whether it gives an officer for one of equal value.
    pub fn is_even_trade(&self) -> bool {
        are_equal_officers(self.before(), self.moves[0].from(), self.moves[0].to())
            && self.is_taken_back()
            && !self.recaptures()
    }

    /// What else is true of it.
    pub fn purposes(&self) -> Vec<Claim> {
        let (before, after, us, mut claims) = (self.before(), self.after(), self.mover(), Vec::new());
        let passes_turn = after.turn() != us;
        let win = if before.is_orthodox() { "mate" } else { "an immediate win" };
        let threatens = |position: &Position, color| Motif::MateThreat.squares(position, color);
        let is_checked = |position: &Position, color| position.checked_royals().intersects(position.side(color));
        if !passes_turn && self.moves.len() > 1 {
            let words = format!("is followed by {} in the same turn", self.san(1));
            claims.push(self.claim("plan", Weight::Aim, words).along(&self.moves[..2]));
        }
        if is_checked(before, us) && !is_checked(after, us) && self.action().is_none() {
            claims.push(self.claim("defence", Weight::Point, "gets out of check".to_owned()));
        }
        if is_checked(after, !us) && !is_checked(before, !us) && !self.has_tactics() && after.checks_to_go(us).is_none()
        {
            claims.push(self.claim("check", Weight::Aside, "gives check".to_owned()));
        }
        // A check only delays the opponent's threat, so it does not count as stopping it.
        let (is_calm, feared, made) = (passes_turn && !after.in_check(), threatens(before, !us), threatens(after, us));
        if is_calm
            && feared.any()
            && threatens(after, !us).is_empty()
            && !matches!(self.score, flenn_search::Score::Mate(..=0))
        {
            claims.push(self.claim("defence", Weight::Point, format!("stops the threat of {win}")).about(feared));
        }
        if is_calm && made.any() && !after.params().captures_explode() {
            claims.push(self.claim("threat", Weight::Point, format!("threatens {win}")).about(made));
        }
        claims.extend(self.rescue().filter(|_| passes_turn && !self.material_is_a_burden()));
        claims
    }

    /// The dearest piece that the opponent stood to win, and no longer does.
    fn rescue(&self) -> Option<Claim> {
        let (before, after, mv) = (self.before(), self.after(), self.moves[0]);
        if before.victim(mv).is_some() || after.in_check() {
            return None;
        }
        let landing = |square| if square == mv.from() { mv.to() } else { square };
        let is_safe = |&square: &Square| {
            after.side(self.mover()).contains(landing(square))
                && !winnable_pieces(after, after.turn()).contains(landing(square))
        };
        let saved = winnable_pieces(before, !self.mover()).into_iter().filter(is_safe);
        let saved = saved.max_by_key(|&square| before.value_of(before.kind_on(square)))?;
        let words = match saved == mv.from() {
            true => format!("moves the attacked {} to safety", before.name_of(before.moved_kind(mv))),
            false => format!("protects {}", piece_on(before, saved)),
        };
        let weight = if before.role_at(saved) == Some(Role::Pawn) { Weight::Detail } else { Weight::Theme };
        Some(self.claim("defence", weight, words).about([saved]))
    }

    /// Whether the first move is obvious: it answers a check, ends the game, recaptures or wins material at once.
    pub fn is_obvious(&self) -> bool {
        let (before, mv) = (&self.positions[0], self.moves[0]);
        before.in_check()
            || self.ends_at_once()
            || self.wins_back()
            || before.is_noisy(mv) && before.exchange_gains(mv, 1)
    }
}
