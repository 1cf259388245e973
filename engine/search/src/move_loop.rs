//! Searching a node's moves: extensions, reductions, and what is learned from the result.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use flenn_rules::{Bitboard, Family, Move, MoveGenerator, Position};

use crate::history::{Context, Route, reward_at};
use crate::logic::Rule;
use crate::motion::Motion;
use crate::node::{Node, Outlook};
use crate::ordering::Forest;
use crate::picker::Picker;
use crate::pruning::{Candidate, Verdict, judge};
use crate::report::Bound;
use crate::score::{INFINITE, is_decisive, is_loss, is_win};
use crate::table::Entry;
use crate::threats::{Threats, is_forcing};
use crate::tunables::*;
use crate::worker::{Stopped, Worker, score_of};

const PLY: i32 = 1024;

/// 32 times the natural logarithm.
pub(crate) static LOGARITHMS: LazyLock<[i32; 256]> =
    LazyLock::new(|| std::array::from_fn(|number| (32.0 * (number.max(1) as f64).ln()).round() as i32));

enum Singularity {
    /// Plies to add to the hinted move's search.
    Extend(i32),
    /// Another move reaches `beta` as well, with this score.
    Cut(i32),
}

/// What the moves of a node have come to.
struct Tally {
    best_score: i32,
    /// Only a move that raised `alpha`.
    best_move: Option<Move>,
    /// Moves searched in vain.
    failures: ArrayVec<Move, 32>,
}

impl Worker<'_> {
    #[inline(always)]
    pub fn try_moves<F: Family>(&mut self, mut node: Node, outlook: &Outlook) -> Result<i32, Stopped> {
        let (position, ply, is_root) = (node.position, node.ply, node.is_pv && node.ply == 0);
        let threats = Threats::against_mover::<F>(position);
        let context = Context { threatened: threats.all, earlier: self.earlier_arrivals(ply) };
        let logarithms = &*LOGARITHMS;
        let slope = logarithms[node.depth as usize % 256] * reduction_slope();
        let mut picker = Picker::<F>::new(self, position, ply, outlook.hint);
        picker.know(&threats);
        // Unlike the rest of a broad search, this holds from its first iteration.
        let asks_forest_early = F::ORTHODOX && self.task.limits.broad;
        if node.depth >= if asks_forest_early { broad_forest_min_depth() } else { forest_min_depth() } {
            picker.forest = if self.rules.contains(Rule::Possibility) { Forest::Judges } else { Forest::Orders };
        }
        let mut tally = Tally { best_score: -INFINITE, best_move: None, failures: ArrayVec::new() };
        let mut number = 0;

        while let Some(mv) = picker.next(self, &threats) {
            if Some(mv) == node.excluded || is_root && !self.is_open_root_move(mv) {
                continue;
            }
            number += 1;
            let (motion, is_noisy, history) =
                (Motion::of::<F>(position, mv), position.is_noisy(mv), &self.memory.history);
            let history = match picker.forest_rating() {
                Some(rating) => rating,
                None if is_noisy => history.of_noisy(position, motion),
                None => history.of_quiet(motion, &context),
            };
            let reduction = reduction_base() + slope * logarithms[(number as usize).min(255)] / PLY;
            let (is_killer, surprise, point) =
                (Some(mv) == self.steps[ply].killer, picker.surprise(), picker.point_of(motion));
            // A ray to the target that the move itself opens must reach its origin first.
            let is_unopposed = !threats.all.intersects(Bitboard::from(motion.from).with(mv.to()));
            let mut candidate =
                Candidate { motion, is_noisy, is_killer, is_unopposed, number, history, reduction, surprise, point };

            let is_check = || is_forcing::<F>(position, mv);
            let relief = self.look_deeper::<F>(&node, outlook, mv, is_check);
            let may_prune = !picker.is_early() && !is_loss(tally.best_score) && !node.is_in_first_turn::<F>();
            if may_prune && relief.is_none() {
                let ruling = if node.is_pv { None } else { self.rule_on_hope::<F>(&node, outlook, &candidate) };
                let verdict =
                    if let Some(ruling) = ruling { ruling } else { judge::<F>(&node, outlook, &candidate, is_check) };
                picker.wants_quiet &= verdict != Verdict::SkipQuiets;
                if verdict != Verdict::Search {
                    continue;
                }
            }
            self.table.prefetch(position.likely_hash_after::<F>(mv));
            candidate.reduction += match relief {
                Some(relief) => -relief,
                None => self.logical_reduction::<F>(&node, outlook, &candidate),
            };
            let extension = match self.singularity::<F>(node, outlook, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::Cut(score) => {
                    picker.finish(self);
                    return Ok(score);
                }
            };

            let nodes_before = self.nodes;
            let score = self.search_move::<F>(node, outlook, &context, &candidate, extension, tally.best_score)?;
            if is_root {
                self.record_root_move(&node, mv, number == 1, score, self.nodes - nodes_before);
            }
            tally.best_score = tally.best_score.max(score);
            if score <= node.alpha {
                let _ = tally.failures.try_push(mv);
                continue;
            }
            tally.best_move = Some(mv);
            if node.is_pv {
                self.extend_variation(ply, mv);
            }
            if score >= node.beta {
                break;
            }
            node.alpha = score;
        }
        picker.finish(self);

        if number == 0 {
            let outcome = position.outcome_without_moves();
            return Ok(if node.excluded.is_some() { node.alpha } else { score_of(outcome, position, ply) });
        }
        self.learn_move_order::<F>(&node, &context, &tally);
        if node.excluded.is_none() && !(is_root && self.line_number > 0) {
            self.remember(&node, outlook, &tally);
        }
        Ok(tally.best_score)
    }

    /// Looks deeper at a hinted move that is far better than all the others.
    #[inline(always)]
    fn singularity<F: Family>(&mut self, node: Node, outlook: &Outlook, mv: Move) -> Result<Singularity, Stopped> {
        let min_depth = if self.is_broad { broad_singular_min_depth() } else { singular_min_depth() };
        let is_candidate = node.depth >= min_depth && Some(mv) == outlook.hint && node.excluded.is_none();
        let is_trusted = |entry: &Entry| {
            entry.depth >= node.depth - 3
                && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                && !is_decisive(entry.score)
        };
        // The bound on the ply keeps extensions from feeding on each other.
        let has_room = node.ply > 0 && (node.ply as i32) < 2 * self.iteration;
        let Some(entry) = outlook.entry.filter(|entry| is_candidate && has_room && is_trusted(entry)) else {
            return Ok(Singularity::Extend(0));
        };
        let bar = entry.score - node.depth * singular_margin_per_16_plies() / 16;
        let rival = self.visit::<F>(Node { excluded: Some(mv), ..node.testing(bar, (node.depth - 1) / 2) })?;
        Ok(if rival < bar {
            Singularity::Extend(1 + i32::from(!node.is_pv && rival < bar - doubly_singular_margin()))
        } else if rival >= node.beta && !is_decisive(rival) && !node.is_pv {
            Singularity::Cut(rival)
        } else {
            Singularity::Extend(-2 * i32::from(entry.score >= node.beta || node.expects_cut))
        })
    }

    /// Searches a late move shallowly and with a null window first, and in full only if it then looks best.
    #[inline(always)]
    fn search_move<F: Family>(
        &mut self,
        node: Node,
        outlook: &Outlook,
        context: &Context,
        candidate: &Candidate,
        extension: i32,
        best_score: i32,
    ) -> Result<i32, Stopped> {
        let (position, ply, motion, mv) = (node.position, node.ply, candidate.motion, candidate.motion.mv);
        let mut child = *position;
        self.play::<F>(ply, &mut child, motion)?;
        let is_quiet_turn = !candidate.is_noisy && (F::ORTHODOX || child.turn() != position.turn());
        self.steps[ply + 1].quiet_route = is_quiet_turn.then(|| Route::of(motion, context.threatened));
        self.steps[ply + 1].quiet_move = is_quiet_turn.then_some(mv);

        let mut depth = node.depth - 1 + extension;
        if !F::ORTHODOX && extension == 0 && (ply as i32) < 2 * self.iteration {
            depth += i32::from(keeps_the_initiative::<F>(position, mv, || self.is_pressed::<F>(&child, ply + 1)));
        }
        let mut score = INFINITE;
        if self.may_reduce(&node) && candidate.number > 1 + i32::from(node.is_pv) {
            let presses = self.is_pressed::<F>(&child, ply + 1);
            let reduction = self.reduction::<F>(&node, outlook, candidate, presses) / PLY;
            let reduced = (depth - reduction).clamp(1, depth.max(1));
            self.steps[ply + 1].reduction = depth - reduced;
            score = self.descend::<F>(Node { expects_cut: false, ..node.testing(node.alpha + 1, reduced) }, &child)?;
            self.steps[ply + 1].reduction = 0;
            if score > node.alpha && reduced < depth {
                depth +=
                    i32::from(score > best_score + deeper_margin() + 2 * depth) - i32::from(score < best_score + 5);
                if reduced < depth {
                    score = self.descend::<F>(node.testing(node.alpha + 1, depth), &child)?;
                }
            }
        } else if !node.is_pv || candidate.number > 1 {
            score = self.descend::<F>(node.testing(node.alpha + 1, depth), &child)?;
        }
        if node.is_pv && score > node.alpha {
            score = self.descend::<F>(Node { depth, ..node }, &child)?;
        }
        Ok(score)
    }

    #[inline(always)]
    pub fn may_reduce(&self, node: &Node) -> bool {
        node.depth >= 2 && !(node.ply == 0 && self.is_broad)
    }

    /// In 1024ths of a ply.
    #[inline(always)]
    fn reduction<F: Family>(&self, node: &Node, outlook: &Outlook, candidate: &Candidate, gives_check: bool) -> i32 {
        if gives_check && is_win(node.alpha) {
            return 0;
        }
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let has_noisy_hint = outlook.hint.is_some_and(|hint| node.position.is_noisy(hint));
        let has_drops = F::seams(node.position).has_drops();
        candidate.reduction - when(candidate.is_noisy, reduction_for_noisy())
            + when(!outlook.was_pv, reduction_off_pv())
            - when(node.is_pv, PLY / 2)
            + when(node.expects_cut, reduction_at_cut_node())
            + when(!outlook.improving, reduction_not_improving())
            + when(has_noisy_hint && !candidate.is_noisy, reduction_after_noisy_hint())
            + when(self.steps[node.ply + 1].cutoffs > 2, PLY * 3 / 4)
            - when(gives_check, if has_drops { reduction_for_check_with_drops() } else { reduction_for_check() })
            - when(candidate.is_killer, PLY * 3 / 4)
            - when(node.ply == 2 && self.is_broad, broad_second_move_relief())
            - candidate.history * reduction_per_1024_history() / 1024
    }

    #[inline(always)]
    fn learn_move_order<F: Family>(&mut self, node: &Node, context: &Context, tally: &Tally) {
        let (position, ply, reward) = (node.position, node.ply, reward_at(node.depth));
        let Some(best) = tally.best_move else {
            // Nothing here helped, so the opponent's last move was a good one.
            if let Some(route) = self.steps[ply].quiet_route.filter(|_| node.excluded.is_none()) {
                let (arrival, earlier) = (self.steps[ply].arrival, self.earlier_arrivals(ply - 1));
                let amount = if node.expects_cut { reward } else { reward / 4 };
                self.memory.history.reward_route(route, amount / 2);
                self.memory.history.reward_follow_up(arrival, &earlier, amount / 2);
            }
            return;
        };
        if tally.best_score < node.beta {
            return;
        }
        self.steps[ply].cutoffs += 1;
        let (history, best_is_noisy) = (&mut self.memory.history, position.is_noisy(best));
        if best_is_noisy {
            history.reward_noisy(position, Motion::of::<F>(position, best), reward);
        } else {
            self.steps[ply].killer = Some(best);
            history.reward_quiet(Motion::of::<F>(position, best), context, reward);
        }
        for &failure in &tally.failures {
            let motion = Motion::of::<F>(position, failure);
            if position.is_noisy(failure) {
                history.reward_noisy(position, motion, -reward);
            } else if !best_is_noisy {
                history.reward_quiet(motion, context, -reward);
            }
        }
    }

    #[inline(always)]
    fn remember(&mut self, node: &Node, outlook: &Outlook, tally: &Tally) {
        let (position, score) = (node.position, tally.best_score);
        let bound = match tally.best_move {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let (appraisal, was_pv) = (outlook.appraisal, outlook.was_pv);
        let entry = Entry { mv: tally.best_move, score, bound: Some(bound), appraisal, depth: node.depth, was_pv };
        self.table.store(position.hash(), node.ply, entry);

        let is_quiet = tally.best_move.is_none_or(|best| !position.is_noisy(best));
        if let Some(eval) = outlook.eval.filter(|&eval| is_quiet && entry.settles(eval) && !is_decisive(score)) {
            self.memory.corrections.learn(position, self.steps[node.ply].arrival, score - eval, node.depth);
        }
    }
}

/// Whether a move is part of a forced line that costs no depth: the only capture where captures are compulsory, or a
/// safe threat where drops or blasts let one threat follow another.
#[inline(always)]
fn keeps_the_initiative<F: Family>(position: &Position, mv: Move, presses: impl FnOnce() -> bool) -> bool {
    let seams = F::seams(position);
    if position.must_capture::<F>() {
        return MoveGenerator::<F>::new(position).count() == 1;
    }
    (seams.has_drops() || seams.captures_explode()) && presses() && position.exchange_gains::<F>(mv, 0)
}
