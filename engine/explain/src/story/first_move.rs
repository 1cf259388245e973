//! Describes what a line's first move does: captures, checks, threats and manoeuvres.

use flenn_rules::{Bitboard, Color, Move, MoveKind, Position, Role, Square};
use flenn_tactics::{Motif, Theme};

use super::Story;
use super::themes::can_win;
use crate::words::{counted, listed, piece_on, side};

/// After this, a piece on its first square has more likely come back than stayed.
const OPENING_MOVES: u32 = 20;

impl Story {
    /// What it takes or turns into.
    pub(super) fn action(&self) -> Option<String> {
        let (before, after, mv) = (&self.positions[0], &self.positions[1], self.moves[0]);
        let capture = before.victim_square(mv).map(|square| {
            let (role, enemies) =
                (before.name_of(before.kind_on(square)), |at: &Position| at.side(!self.mover()).count());
            match enemies(before) - enemies(after) {
                0 => format!("hits the {role} on {square}"),
                1 if self.recaptures() => format!("recaptures on {square}"),
                1 if self.themes().contains(&Theme::HangingPiece) => format!("takes the undefended {role} on {square}"),
                1 if self.trades_like_for_like() => format!("trades {role}s on {square}"),
                1 => format!("takes the {role} on {square}"),
                lost => {
                    format!("takes the {role} on {square} and blows up {} beside it", counted(lost - 1, "enemy piece"))
                }
            }
        });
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
        Some(listed(capture.into_iter().chain(other).chain(gate))).filter(|action| !action.is_empty())
    }

    fn recaptures(&self) -> bool {
        let square = self.moves.first().and_then(|&mv| self.positions[0].victim_square(mv));
        self.game.replay().last().is_some_and(|(before, mv)| before.victim(mv).is_some() && Some(mv.to()) == square)
    }

    fn trades_like_for_like(&self) -> bool {
        let (before, after, mv) = (&self.positions[0], &self.positions[1], self.moves[0]);
        let is_retaken = self.moves.get(1).is_some_and(|&reply| after.victim_square(reply) == Some(mv.to()));
        // Where pieces have hit points, a reply may only hurt.
        let is_gone = || !self.positions[2].side(self.mover()).contains(mv.to());
        is_retaken && is_gone() && before.victim(mv) == after.role_at(mv.to())
    }

    /// What else is true of it, the most pressing first.
    pub(super) fn purposes(&self) -> Vec<String> {
        let (before, after, us) = (&self.positions[0], &self.positions[1], self.mover());
        let passes_turn = after.turn() != us;
        let win = if before.is_orthodox() { "mate" } else { "an immediate win" };
        let threatens = |position: &Position, color| Motif::MateThreat.squares(position, color).any();
        let is_checked = |position: &Position, color| position.checked_royals().intersects(position.side(color));
        let goes_on = !passes_turn && self.moves.len() > 1;
        let mut purposes = Vec::from_iter(goes_on.then(|| format!("is followed by {} in the same turn", self.san(1))));
        let mut note = |holds: bool, words: &str| purposes.extend(holds.then(|| words.to_owned()));
        note(is_checked(before, us) && !is_checked(after, us) && self.action().is_none(), "gets out of check");
        note(is_checked(after, !us) && !is_checked(before, !us), "gives check");
        // A check only delays the opponent's threat, so it does not count as stopping it.
        let is_calm = passes_turn && !after.in_check();
        note(is_calm && threatens(before, !us) && !threatens(after, !us), &format!("stops the threat of {win}"));
        note(is_calm && threatens(after, us), &format!("threatens {win}"));
        note(passes_turn && after.must_capture(), &format!("forces {} to capture", side(!us)));
        if passes_turn && !self.material_is_a_burden() {
            purposes.extend(self.rescue().into_iter().chain(self.attack()));
        }
        if purposes.is_empty() {
            purposes.extend(self.manoeuvre());
        }
        purposes
    }

    /// The dearest piece that the opponent stood to win, and no longer does.
    fn rescue(&self) -> Option<String> {
        let (before, after, mv) = (&self.positions[0], &self.positions[1], self.moves[0]);
        if before.victim(mv).is_some() || after.in_check() {
            return None;
        }
        let landing = |square| if square == mv.from() { mv.to() } else { square };
        let is_safe =
            |&square: &Square| after.side(self.mover()).contains(landing(square)) && !can_win(after, landing(square));
        let saved = most_valuable(before, winnable_pieces(before, !self.mover()).into_iter().filter(is_safe))?;
        Some(match saved == mv.from() {
            true => format!("moves the attacked {} to safety", before.name_of(before.moved_kind(mv))),
            false => format!("protects {}", piece_on(before, saved)),
        })
    }

    /// The dearest piece that it newly stands to win.
    fn attack(&self) -> Option<String> {
        let (before, after) = (&self.positions[0], &self.positions[1]);
        let (us, mv) = (self.mover(), self.moves[0]);
        let mut targets = winnable_pieces(after, us) & !winnable_pieces(before, us);
        // A check hides the threats that stood before it.
        if before.in_check() {
            targets =
                targets.into_iter().filter(|&at| after.attackers(at, us, after.occupied()).contains(mv.to())).collect();
        }
        if before.in_check() || before.victim(mv).is_some() {
            targets &= !after.role(Role::Pawn);
        }
        let target = most_valuable(after, targets)?;
        Some(format!("threatens {}", piece_on(after, target)))
    }

    fn manoeuvre(&self) -> Option<String> {
        let (before, after, mv, us) = (&self.positions[0], &self.positions[1], self.moves[0], self.mover());
        if let MoveKind::Drop(kind) = mv.kind() {
            return Some(format!("brings {} in from the hand", counted(1, before.name_of(kind))));
        }
        if mv.kind() != MoveKind::Plain || before.victim(mv).is_some() {
            return None;
        }
        let (role, from, to, start) = (before.moved_role(mv), mv.from(), mv.to(), before.rules().start());
        let (name, goal) = (before.name_of(before.moved_kind(mv)), before.params().royal_goal(us));
        let size = before.rules().size();
        let steps_to = |area: Bitboard, from: Square| area.into_iter().map(|square| square.distance(from)).min();
        let nears = |area| steps_to(area, to) < steps_to(area, from);
        let is_royal = before.royals(us).contains(from);
        let leaves_home =
            start.pieces(us, role).contains(from) && size.last_rank(!us).contains(from) && to.rank() != from.rank();
        Some(match role {
            _ if is_royal && nears(goal) => format!("brings the {name} nearer its goal"),
            _ if is_royal && !before.in_check() && nears(size.centre()) => {
                format!("brings the {name} nearer the centre")
            }
            Role::Pawn if Motif::PassedPawn.squares(before, us).contains(from) => "pushes a passed pawn".to_owned(),
            Role::Pawn if size.centre().contains(to) => "puts a pawn in the centre".to_owned(),
            Role::Knight | Role::Bishop if leaves_home && !is_royal && before.move_number() <= OPENING_MOVES => {
                format!("develops the {name}")
            }
            Role::Rook if from.file() != to.file() && !after.role(Role::Pawn).intersects(to.file()) => {
                after.role(Role::Pawn).more_than_one().then(|| format!("takes the open {}-file", to.file()))?
            }
            _ => return None,
        })
    }

    /// Whether the first move is obvious: it answers a check, ends the game, recaptures or wins material at once.
    pub fn is_obvious(&self) -> bool {
        let (before, mv) = (&self.positions[0], self.moves[0]);
        before.in_check()
            || self.ends_at_once()
            || self.recaptures()
            || before.is_noisy(mv) && before.exchange_gains(mv, 1)
    }
}

/// The pieces that `attacker` would gain by taking, if it were to move.
fn winnable_pieces(position: &Position, attacker: Color) -> Bitboard {
    let Some(position) = position.with_turn(attacker) else { return Bitboard::EMPTY };
    let gaining = |&mv: &Move| position.victim_square(mv).filter(|_| position.exchange_gains(mv, 1));
    position.legal_moves().iter().filter_map(gaining).collect()
}

fn most_valuable(position: &Position, squares: impl IntoIterator<Item = Square>) -> Option<Square> {
    squares.into_iter().max_by_key(|&square| position.kind_at(square).map(|kind| position.value_of(kind)))
}
