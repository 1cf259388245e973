//! Every move, and the state that it leads to.

use flenn_rules::{Color, File, MoveKind, Rank, Role, Size, Square};

use super::state::Man;
use super::{Plain, State, back_rank};

pub struct Successor {
    pub from: Square,
    pub to: Square,
    pub kind: MoveKind,
    pub captures: bool,
    pub state: State,
}

impl Plain {
    pub fn successors(&self, state: &State) -> Vec<Successor> {
        if self.end_by_rule(state).is_some() {
            return Vec::new();
        }
        let us = state.turn;
        let mut base = state.clone();
        base.en_passant = None;
        base.quiet_half_moves = base.quiet_half_moves.saturating_add(1);
        let mut moves = Vec::new();
        for from in state.squares(|man| man.color == us) {
            self.piece_moves(&base, from, &mut moves);
            self.en_passant(state, &base, from, &mut moves);
        }
        // A diagonal step onto the skipped square is a capture, if any pawn can make that capture.
        if let Some((skipped, _)) = state.en_passant
            && moves.iter().any(|mv| mv.kind == MoveKind::EnPassant && self.is_legal(state, mv))
        {
            let is_pawn = |square| state.at(square).unwrap().role == Role::Pawn;
            let is_diagonal = |mv: &Successor| self.forward_captures(us, mv.from).contains(&skipped);
            moves.retain(|mv| mv.captures || mv.to != skipped || !is_pawn(mv.from) || !is_diagonal(mv));
        }
        self.drops(&base, &mut moves);
        if !self.in_check(state, us) {
            self.castlings(&base, &mut moves);
            self.transfers(&base, &mut moves);
        }
        moves.retain(|mv| self.is_legal(state, mv));
        if (self.has("suicide-chess") || self.has("compulsory-captures")) && moves.iter().any(|mv| mv.captures) {
            moves.retain(|mv| mv.captures);
        }
        moves.iter_mut().for_each(|mv| self.end_half_move(&mut mv.state));
        moves
    }

    fn is_legal(&self, state: &State, mv: &Successor) -> bool {
        let us = state.turn;
        !self.in_check(&mv.state, us)
            && mv.state.royals(us).len() >= state.royals(us).len()
            && !(self.forbids_checks() && self.in_check(&mv.state, !us))
    }

    fn piece_moves(&self, base: &State, from: Square, moves: &mut Vec<Successor>) {
        let (us, is_pawn) = (base.turn, base.at(from).unwrap().role == Role::Pawn);
        for to in self.attacks(base, from) {
            match base.at(to) {
                Some(man) if man.color != us => self.travel(base, from, to, Some(to), moves),
                None if !is_pawn => self.travel(base, from, to, None, moves),
                _ => {}
            }
        }
        if !is_pawn {
            return;
        }
        let rank = Size::CHESS.relative(us, from.rank());
        let steps_twice = match (self.layout, us) {
            ("dunsany", Color::White) => false,
            ("horde", Color::White) => rank <= Rank::Second,
            _ => rank == Rank::Second,
        };
        let steps_twice = self.names_square("double-steps", "all", us, from).unwrap_or(steps_twice);
        let up = us.fold_wb(1, -1);
        for (preset, directions) in [
            ("pawns-move-backward", if rank > Rank::Second { vec![(0, -up)] } else { Vec::new() }),
            ("pawns-move-sideways", vec![(-1, 0), (1, 0)]),
            ("pawn-diagonal-no-capture", vec![(-1, up), (1, up)]),
        ] {
            for to in self.steps(from, &directions) {
                if self.has_for(preset, us) && base.at(to).is_none() {
                    self.travel(base, from, to, None, moves);
                }
            }
        }
        for &files in if self.is_berolina(us) { &[-1, 1][..] } else { &[0] } {
            let step = |at| self.step(at, (files, up)).filter(|&to| base.at(to).is_none());
            let Some(once) = step(from) else { continue };
            self.travel(base, from, once, None, moves);
            if let Some(twice) = step(once).filter(|_| steps_twice) {
                self.travel(base, from, twice, None, moves);
                let is_exposed = (rank == Rank::Second || self.has("double-steps"))
                    && !self.promotes_on(us, twice)
                    && self.names_square("no-en-passant", "all", !us, once) != Some(true);
                moves.last_mut().unwrap().state.en_passant = is_exposed.then_some((once, twice));
            }
        }
    }

    fn en_passant(&self, state: &State, base: &State, from: Square, moves: &mut Vec<Successor>) {
        let Some((skipped, pawn)) = state.en_passant else { return };
        if state.at(from).unwrap().role == Role::Pawn && self.forward_captures(state.turn, from).contains(&skipped) {
            self.travel(base, from, skipped, Some(pawn), moves);
        }
    }

    fn travel(&self, base: &State, from: Square, to: Square, victim: Option<Square>, moves: &mut Vec<Successor>) {
        if victim.is_some_and(|victim| self.is_guarded(base, victim)) {
            return;
        }
        let (man, captures, mut state) = (base.at(from).unwrap(), victim.is_some(), base.clone());
        let kind = if captures && victim != Some(to) { MoveKind::EnPassant } else { MoveKind::Plain };
        if let Some(victim) = victim.filter(|&victim| self.survives_a_capture(base, victim)) {
            state.slot(victim).as_mut().unwrap().hurt = true;
            return moves.push(Successor { from, to, kind, captures, state });
        }
        let promotes = man.role == Role::Pawn && kind == MoveKind::Plain && self.promotes_on(man.color, to);
        let may_be_undone = self.has_for("pawns-move-backward", man.color) || from.rank() == to.rank();
        if captures || promotes || man.role == Role::Pawn && !may_be_undone {
            state.quiet_half_moves = 0;
        }
        if let Some(victim) = victim {
            let taken = self.lift(&mut state, victim);
            if self.has("crazyhouse") && !taken.royal {
                let role = if taken.promoted { Role::Pawn } else { taken.role };
                state.pockets[man.color as usize][role as usize - 1] += 1;
            }
        }
        self.lift(&mut state, from);
        if self.has("leftmost-king") && man.royal {
            state.castling_rooks.retain(|rook| rook.rank() != back_rank(man.color));
        }
        let mut arrive = |kind, arrival: Man| {
            let mut state = state.clone();
            *state.slot(to) = Some(arrival);
            if captures && self.has("atomic") {
                self.explode(&mut state, to);
            }
            moves.push(Successor { from, to, kind, captures, state });
        };
        if !promotes {
            return arrive(kind, man);
        }
        for role in self.promotions(man.color) {
            let royal = man.royal || self.is_royal(role);
            arrive(
                MoveKind::Promotion(role.into()),
                Man { role, royal, promoted: self.suffix("crazyhouse") == Some(""), ..man },
            );
        }
    }

    fn explode(&self, state: &mut State, centre: Square) {
        self.lift(state, centre);
        for square in self.neighbours(centre) {
            if state.at(square).is_some_and(|man| man.role != Role::Pawn) {
                self.lift(state, square);
            }
        }
    }

    /// Takes a piece off the board, with the castling rights that depend on it.
    fn lift(&self, state: &mut State, square: Square) -> Man {
        let man = state.at(square).unwrap();
        let castles = self.castler(state, man.color) == Some(square);
        state.castling_rooks.retain(|&rook| rook != square && !(castles && rook.rank() == square.rank()));
        *state.slot(square) = None;
        man
    }

    fn drops(&self, base: &State, moves: &mut Vec<Successor>) {
        let color = base.turn;
        for role in Role::ALL.into_iter().filter(|&role| base.pockets[color as usize][role as usize - 1] > 0) {
            let is_home = |to: Square| to.rank() == back_rank(color) && !self.has("first-rank-drops");
            let barred = |to: Square| {
                role == Role::Pawn && (is_home(to) || self.promotes_on(color, to))
                    || self.names_square("drop-squares", "1,2,3,4", color, to) == Some(false)
            };
            for to in Square::ALL[..64].iter().copied().filter(|&to| base.at(to).is_none() && !barred(to)) {
                let mut state = base.clone();
                state.pockets[color as usize][role as usize - 1] -= 1;
                *state.slot(to) = Some(Man { color, role, royal: false, hurt: false, promoted: false });
                if role == Role::Pawn {
                    state.quiet_half_moves = 0;
                }
                moves.push(Successor { from: to, to, kind: MoveKind::Drop(role.into()), captures: false, state });
            }
        }
    }

    fn castlings(&self, base: &State, moves: &mut Vec<Successor>) {
        let us = base.turn;
        let span = |a: Square, b: Square| Square::ALL[a.min(b) as usize..=a.max(b) as usize].iter().copied();
        for &rook in base.castling_rooks.iter().filter(|rook| rook.rank() == back_rank(us)) {
            let from = self.castler(base, us).unwrap();
            let files = if rook > from { [File::G, File::F] } else { [File::C, File::D] };
            let [castler_to, rook_to] = files.map(|file| Square::from_coords(file, back_rank(us)));
            let mut state = base.clone();
            let (castler, rook_man) = (self.lift(&mut state, from), self.lift(&mut state, rook));
            let blocked = span(from, castler_to).chain(span(rook, rook_to)).any(|square| state.at(square).is_some());
            let crosses_check = span(from, castler_to).filter(|&square| square != castler_to).any(|square| {
                let mut crossing = base.clone();
                *crossing.slot(from) = None;
                *crossing.slot(square) = Some(if square == rook && !castler.royal { rook_man } else { castler });
                if self.has("leftmost-king") {
                    *crossing.slot(square) = Some(castler);
                    return self.is_attacked(&crossing, square, !us);
                }
                self.in_check(&crossing, us)
            });
            let is_attacked = self.has("leftmost-king") && self.is_attacked(base, from, !us);
            if !blocked && !crosses_check && !is_attacked {
                (*state.slot(castler_to), *state.slot(rook_to)) = (Some(castler), Some(rook_man));
                moves.push(Successor { from, to: rook, kind: MoveKind::Castle, captures: false, state });
            }
        }
    }

    fn transfers(&self, base: &State, moves: &mut Vec<Successor>) {
        let us = base.turn;
        if !self.has("transferable-royalty") || base.transfer_spent[us as usize] {
            return;
        }
        for from in base.royals(us) {
            for to in base.squares(|man| man.color == us && !man.royal) {
                let mut state = base.clone();
                *state.slot(from) = Some(Man { royal: false, ..self.lift(&mut state, from) });
                state.slot(to).as_mut().unwrap().royal = true;
                state.transfer_spent[us as usize] = true;
                moves.push(Successor { from, to, kind: MoveKind::Transfer, captures: false, state });
            }
        }
    }

    fn end_half_move(&self, state: &mut State) {
        let us = state.turn;
        state.mid_turn = self.moves_twice(us) && !state.mid_turn;
        if state.mid_turn {
            state.en_passant = None;
            return;
        }
        for royal in state.royals(us) {
            if self.has("king-heals") && !self.is_attacked(state, royal, !us) {
                state.slot(royal).as_mut().unwrap().hurt = false;
            }
        }
        state.checks[us as usize] += u8::from(self.checks_to_win().is_some() && self.in_check(state, !us));
        state.move_number = state.move_number.saturating_add(us.fold_wb(0, 1));
        state.turn = !us;
    }
}
