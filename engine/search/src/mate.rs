//! The mate solver: a search without pruning that proves or refutes a win within some number of turns.
//!
//! The ordinary search drops quiet moves that look pointless, and the key of a mate problem is often one. The solver
//! runs between its iterations: with half of the nodes for `go mate`, and in play with a few, to see every mate in two.

use std::collections::HashSet;

use flenn_rules::{Move, MoveKind, Orthodox, Position};

use crate::score::{MAX_PLY, win_at};
use crate::threats::forcing_squares;
use crate::worker::{Stopped, Worker};
use crate::{Bound, Line, Score};

const TURNS_IN_PLAY: u32 = 2;
/// In play the solver has one node for this many of the search.
const SHARE_IN_PLAY: u64 = 32;
/// From this iteration it has as many as it needs, unless a turn has two moves.
const CERTAIN_DEPTH: i32 = 12;
/// With fewer nodes it would only start and stop.
const LEAST_NODES: u64 = 500;
const SLOTS_IN_PLAY: usize = 1 << 8;
const SLOTS_FOR_GO_MATE: usize = 1 << 20;

/// What is known of a position. Distances are in half-moves.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    /// Zero if no win is known.
    won_within: u8,
    not_won_within: u8,
    /// The move that last won or defended here.
    best: Option<Move>,
}

/// It keeps its work from one iteration to the next.
#[derive(Default)]
pub(crate) struct MateSolver {
    slots: Vec<Slot>,
    /// The positions that the game has seen twice, so that a third time is a draw.
    drawn: HashSet<u64>,
    /// By the half-moves that are left: the last move that defended.
    killers: Vec<Option<Move>>,
    /// There is no win in this many turns.
    refuted_turns: u32,
    nodes: u64,
    node_limit: u64,
}

impl Worker<'_> {
    /// Goes on with the proof for as long as its share of the nodes allows, or `to_the_end`. The ordinary search has
    /// come to `score`.
    pub fn look_for_mate(&mut self, solver: &mut MateSolver, score: Score, to_the_end: bool) {
        let (root, asked) = (self.shared.game.position(), self.shared.limits.mate);
        let (params, turns) = (root.params(), asked.unwrap_or(TURNS_IN_PLAY));
        let is_certain = asked.is_none() && self.iteration >= CERTAIN_DEPTH && params.sides_alternate();
        let share = (self.nodes - solver.nodes) / if asked.is_some() { 1 } else { SHARE_IN_PLAY };
        let allowed = if to_the_end || is_certain { u64::MAX } else { share.saturating_sub(solver.nodes) };
        let is_found = matches!(score, Score::Mate(found @ 1..) if found as u32 <= turns) || self.proven_mate.is_some();
        if is_found || solver.refuted_turns >= turns || allowed < LEAST_NODES {
            return;
        }
        if solver.slots.is_empty() {
            solver.slots = vec![Slot::default(); if turns > TURNS_IN_PLAY { SLOTS_FOR_GO_MATE } else { SLOTS_IN_PLAY }];
            solver.killers = vec![None; MAX_PLY];
            let mut seen = HashSet::from([root.hash()]);
            solver.drawn = self.shared.game.repeatable().iter().copied().filter(|&hash| !seen.insert(hash)).collect();
        }
        let before = self.nodes;
        solver.node_limit = before.saturating_add(allowed);
        // If the whole search must stop, its next node will say so.
        _ = self.prove_root(solver, turns);
        solver.nodes += self.nodes - before;
    }

    fn prove_root(&mut self, solver: &mut MateSolver, turns: u32) -> Result<(), Stopped> {
        let root = self.shared.game.position();
        let round: usize = [root.turn(), !root.turn()].map(|side| root.params().half_moves_per_turn(side)).iter().sum();
        while solver.refuted_turns < turns {
            // In chess the defender's move never ends the game in the attacker's favour.
            let plies =
                (solver.refuted_turns as usize + 1) * round - usize::from(root.is_mid_turn() || root.is_orthodox());
            if plies >= MAX_PLY {
                return Ok(());
            }
            for mv in self.root_moves.iter().map(|root_move| root_move.mv).collect::<Vec<_>>() {
                let child = self.solver_move(solver, root, mv)?;
                if self.is_won(solver, &child, plies - 1)? {
                    return self.record_mate(solver, mv, plies);
                }
            }
            solver.refuted_turns += 1;
        }
        Ok(())
    }

    /// Notes the win, and then finds its line: the quickest attack against the longest defence.
    fn record_mate(&mut self, solver: &mut MateSolver, first: Move, plies: usize) -> Result<(), Stopped> {
        let root = self.shared.game.position();
        let line = |moves: &[Move]| Line {
            moves: moves.to_vec(),
            score: Score::at(root, win_at(plies)),
            bound: Bound::Exact,
            depth: 0,
            selective_depth: plies as u32,
        };
        let (mut moves, mut position, mut left) = (vec![first], root.play(first), plies - 1);
        solver.node_limit = u64::MAX;
        loop {
            self.proven_mate = Some(line(&moves));
            let mut distances = Vec::new();
            for mv in position.legal_moves().into_iter().filter(|_| left > 0) {
                let child = self.solver_move(solver, &position, mv)?;
                for distance in 0..left {
                    if self.is_won(solver, &child, distance)? {
                        distances.push((distance, mv));
                        break;
                    }
                }
            }
            distances.sort_by_key(|&(distance, _)| distance);
            let chosen = if position.turn() == root.turn() { distances.first() } else { distances.last() };
            let Some(&(distance, mv)) = chosen else { return Ok(()) };
            moves.push(mv);
            (position, left) = (position.play(mv), distance);
        }
    }

    fn solver_move(&mut self, solver: &MateSolver, position: &Position, mv: Move) -> Result<Position, Stopped> {
        if self.nodes >= solver.node_limit {
            return Err(Stopped);
        }
        self.count_node()?;
        Ok(position.play(mv))
    }

    /// Whether the side to move at the root wins from `position` within `plies` half-moves.
    fn is_won(&mut self, solver: &mut MateSolver, position: &Position, plies: usize) -> Result<bool, Stopped> {
        let attacker = self.shared.game.position().turn();
        if plies == 0 && position.is_orthodox() && !position.in_check() {
            return Ok(false);
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(position.outcome_without_moves().winner == Some(attacker));
        }
        let clock = usize::from(position.move_limit_used()) * usize::from(self.has_fifty_move_rule);
        // In play, the ordinary search chooses among wins that a referee might call a draw.
        let is_disputed = self.shared.limits.mate.is_none() && position.is_disputed_draw();
        if plies == 0 || clock >= 100 || position.is_dead() || is_disputed || solver.drawn.contains(&position.hash()) {
            return Ok(false);
        }
        let attacks = position.turn() == attacker;
        if attacks && plies == 1 && position.is_orthodox() {
            keep_possible_checks(position, &mut moves);
        }

        // Near the fifty-move limit, the result depends on the count.
        let key = position.hash()
            ^ if clock + plies > 100 { (clock as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) } else { 0 };
        let index = key as usize % solver.slots.len();
        let mut slot =
            Some(solver.slots[index]).filter(|slot| slot.key == key).unwrap_or(Slot { key, ..Slot::default() });
        if (1..=plies).contains(&slot.won_within.into()) || plies <= slot.not_won_within.into() {
            return Ok(plies > slot.not_won_within.into());
        }
        let urgency = |mv: Move| match () {
            _ if Some(mv) == slot.best => 0,
            _ if !attacks && Some(mv) == solver.killers[plies] => 1,
            // The attacker first tries the moves that leave the fewest replies.
            _ if attacks && plies >= 5 => 2 + position.play(mv).move_count() as u64,
            _ => 3 - u64::from(position.is_noisy(mv)),
        };
        if plies > 1 {
            moves.sort_by_cached_key(|&mv| urgency(mv));
        }
        let mut decisive = None;
        for &mv in &moves {
            let child = self.solver_move(solver, position, mv)?;
            if self.is_won(solver, &child, plies - 1)? == attacks {
                decisive = Some(mv);
                break;
            }
        }
        let is_won = decisive.is_some() == attacks;
        *(if is_won { &mut slot.won_within } else { &mut slot.not_won_within }) = plies as u8;
        slot.best = decisive.or(slot.best);
        solver.killers[plies] = decisive.filter(|_| !attacks).or(solver.killers[plies]);
        if plies > 1 {
            solver.slots[index] = slot;
        }
        Ok(is_won)
    }
}

/// In chess, only a check can mate.
fn keep_possible_checks(position: &Position, moves: &mut Vec<Move>) {
    let position = &position.cast::<Orthodox>();
    let Some(king) = position.royals(!position.turn()).first() else { return };
    let (checking, slider_blockers) =
        (forcing_squares::<Orthodox>(position), position.slider_blockers(king, position.turn()));
    moves.retain(|&mv| {
        let checks = checking[position.moved_role(mv) as usize].contains(mv.to());
        checks || slider_blockers.contains(mv.from()) || mv.kind() != MoveKind::Plain
    });
}
