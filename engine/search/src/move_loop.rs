//! Searching a node's moves: extensions, reductions, and what is learned from the result.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use flenn_rules::{Family, Move, MoveGenerator, Position, Set};

use crate::duck::without_duck;
use crate::history::{Context, FromTo, PieceTo, history_bonus};
use crate::move_info::MoveInfo;
use crate::move_picker::MovePicker;
use crate::node::{Node, NodeInfo};
use crate::pruning::{Candidate, Decision, may_win_at_once, prune_move};
use crate::report::Bound;
use crate::score::{INFINITE, is_decisive, is_loss, is_win};
use crate::threats::{Threats, is_forcing};
use crate::tt::Entry;
use crate::tunables::*;
use crate::worker::{Stopped, Worker, score_of};

pub(crate) const PLY: i32 = 1024;
/// The rules learn nothing from a move that is better than the others by only this many centipawns.
const TRIFLE: i32 = 6;

/// 32 times the natural logarithm.
pub(crate) static LOGARITHMS: LazyLock<[i32; 256]> =
    LazyLock::new(|| std::array::from_fn(|number| (32.0 * (number.max(1) as f64).ln()).round() as i32));

enum Singular {
    /// Plies to add to the hash move's search.
    Extend(i32),
    /// Multi-cut: another move reaches `beta` as well, with this score.
    Cut(i32),
}

/// The result of the moves searched so far.
struct Searched {
    best_score: i32,
    /// Only a move that raised `alpha`.
    best_move: Option<Move>,
    /// The moves that failed low.
    failures: ArrayVec<Move, 32>,
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search_moves<F: Family>(&mut self, mut node: Node<F>, info: &NodeInfo) -> Result<i32, Stopped> {
        let (position, ply, is_root) = (node.position, node.ply, node.is_pv && node.ply == 0);
        let threats = Threats::against_mover(position);
        let context = self.context(position, ply, threats.all);
        let logarithms = &*LOGARITHMS;
        let slope = logarithms[node.depth as usize % 256] * reduction_slope();
        let mut picker = MovePicker::new(self, position, ply, info.tt_move);
        picker.set_threats(&threats);
        picker.asks_policy = node.depth >= forest_min_depth();
        let is_sampled = self.draws_sample(&node);
        let is_judged = self.judges_moves(&node) || is_sampled;
        picker.rules = is_judged.then(|| self.move_weights(&node, info, is_sampled));
        let mut searched = Searched { best_score: -INFINITE, best_move: None, failures: ArrayVec::new() };
        let mut number = 0;

        while let Some(mv) = picker.next(self, &threats) {
            let mv = mv.fit::<F>();
            let bare = without_duck(position, mv);
            if Some(bare) == node.excluded {
                continue;
            }
            if is_root && !self.is_open_root_move(mv) {
                picker.placements.pass_over();
                continue;
            }
            let is_retry = picker.is_retry() && number > 0;
            number += i32::from(!is_retry);
            let (move_info, is_noisy, history) =
                (MoveInfo::of(position, mv), position.is_noisy(mv), &self.data.history);
            let mut candidate = Candidate {
                move_info,
                is_noisy,
                is_killer: Some(bare) == self.stack[ply].killer,
                // The origin counts too, since leaving it may open an enemy ray to the target.
                is_unopposed: !threats.all.intersects(Set::<F>::from(move_info.from).with(mv.to())),
                number,
                history: if is_noisy {
                    history.of_noisy(position, move_info)
                } else {
                    history.of_quiet(move_info, &context)
                },
                reduction: slope * logarithms[(number as usize).min(255)] / PLY,
                verdict: None,
                is_sampled: is_sampled && number > 1,
            };
            if let Some(weights) = picker.rules.as_ref().filter(|_| number > 1) {
                let verdict =
                    self.judge_move(&node, info, (&picker, &threats), weights, &candidate, searched.best_score);
                candidate.verdict = Some(verdict);
            }
            if !is_loss(searched.best_score) && !node.is_in_first_turn() && !is_sampled {
                let decision = self.decide(&node, info, &candidate, picker.is_early());
                picker.wants_quiet &= decision != Decision::SkipQuiets;
                if decision != Decision::Search {
                    continue;
                }
            }
            self.tt.prefetch(position.likely_hash_after(mv));
            let tt_move = picker.tt_move().filter(|&tt_move| tt_move == bare && !is_retry);
            let extension = match self.singular_extension(node, info, tt_move)? {
                Singular::Extend(plies) => plies,
                Singular::Cut(score) => {
                    picker.finish(self);
                    return Ok(score);
                }
            };

            let nodes_before = self.nodes;
            let score = self.search_move(node, info, &context, &candidate, extension, searched.best_score)?;
            if candidate.is_sampled {
                self.close_sample(score > node.alpha.max(searched.best_score + TRIFLE));
            }
            if position.has_duck() {
                picker.placements.learn(self, position, ply, mv, score);
            }
            if is_root {
                self.record_root_move(&node, mv, number == 1 && !is_retry, score, self.nodes - nodes_before);
            }
            searched.best_score = searched.best_score.max(score);
            if score <= node.alpha {
                if !position.has_duck() || !picker.placements.has_next() {
                    let _ = searched.failures.try_push(bare);
                }
                continue;
            }
            searched.best_move = Some(bare);
            if node.is_pv {
                self.update_pv(ply, mv);
            }
            if score >= node.beta {
                break;
            }
            node.alpha = score;
            // A better move has been found, and a still better one is less likely.
            node.depth -= i32::from(!is_root && (3..12).contains(&node.depth) && !is_decisive(score));
            picker.rules = is_judged.then(|| self.move_weights(&node, info, is_sampled));
        }
        if let Some(eval) = info.eval.filter(|_| picker.has_left_out_moves) {
            // A move that was left out shows that the mover is neither stuck nor sure to be mated.
            searched.best_score = searched.best_score.max(eval.min(node.alpha).midpoint(node.alpha));
        }
        picker.finish(self);

        if searched.best_score == -INFINITE {
            let outcome = position.outcome_without_moves();
            return Ok(if node.excluded.is_some() { node.alpha } else { score_of(outcome, position, ply) });
        }
        if searched.best_score >= node.beta && !is_decisive(searched.best_score) && !is_decisive(node.beta) {
            // The shallower a search, the less its excess over `beta` can be trusted.
            searched.best_score = (searched.best_score * node.depth + node.beta) / (node.depth + 1);
        }
        self.update_histories(&node, &context, &searched);
        if node.excluded.is_none() && !(is_root && self.line_number > 0) {
            self.store_in_tt(&node, info, &searched);
        }
        Ok(searched.best_score)
    }

    /// Whether a late move is worth a search. It `is_early` if it comes before the quiet moves.
    #[inline(always)]
    fn decide<F: Family>(
        &mut self,
        node: &Node<F>,
        info: &NodeInfo,
        candidate: &Candidate,
        is_early: bool,
    ) -> Decision {
        let is_check = || is_forcing(node.position, candidate.move_info.mv);
        match candidate.verdict.and_then(|verdict| verdict.decision) {
            Some(Decision::Search) => Decision::Search,
            _ if may_win_at_once(node, candidate, is_check) => Decision::Search,
            Some(decision) => {
                self.log_cut(node, candidate);
                decision
            }
            _ if is_early => Decision::Search,
            _ => prune_move(node, info, candidate, is_check),
        }
    }

    /// Singular extension: searches the hash move deeper if it is far better than all the others.
    #[inline(always)]
    fn singular_extension<F: Family>(
        &mut self,
        node: Node<F>,
        info: &NodeInfo,
        tt_move: Option<Move>,
    ) -> Result<Singular, Stopped> {
        let is_candidate = node.depth >= singular_min_depth() && tt_move.is_some() && node.excluded.is_none();
        let is_trusted = |entry: &Entry| {
            entry.depth >= node.depth - 3
                && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                && !is_decisive(entry.score)
        };
        // Without a bound on the ply, a chain of extensions need never end.
        let has_room = node.ply > 0 && (node.ply as i32) < 2 * self.iteration;
        let Some(entry) = info.entry.filter(|entry| is_candidate && has_room && is_trusted(entry)) else {
            return Ok(Singular::Extend(0));
        };
        let singular_beta = entry.score - node.depth * singular_margin_per_16_plies() / 16;
        let rival = self.search(Node { excluded: tt_move, ..node.null_window(singular_beta, (node.depth - 1) / 2) })?;
        Ok(if rival < singular_beta {
            Singular::Extend(1 + i32::from(!node.is_pv && rival < singular_beta - doubly_singular_margin()))
        } else if rival >= node.beta && !is_decisive(rival) && !node.is_pv {
            Singular::Cut(rival)
        } else {
            Singular::Extend(-2 * i32::from(entry.score >= node.beta || node.is_cut_node))
        })
    }

    /// Late move reductions: a late move gets a shallow null-window search, and a full one only if it then looks best.
    #[inline(always)]
    fn search_move<F: Family>(
        &mut self,
        node: Node<F>,
        info: &NodeInfo,
        context: &Context<F>,
        candidate: &Candidate,
        extension: i32,
        best_score: i32,
    ) -> Result<i32, Stopped> {
        let (position, ply, move_info, mv) = (node.position, node.ply, candidate.move_info, candidate.move_info.mv);
        let mut child = *position;
        self.play(ply, &mut child, move_info)?;
        let is_quiet_turn = !candidate.is_noisy && (F::ORTHODOX || child.turn() != position.turn());
        self.stack[ply + 1].quiet_from_to = is_quiet_turn.then(|| FromTo::of(move_info, context.threatened));
        self.stack[ply + 1].quiet_move = is_quiet_turn.then_some(mv);

        let mut depth = node.depth - 1 + extension;
        if !F::ORTHODOX && extension == 0 && (ply as i32) < 2 * self.iteration {
            depth += i32::from(keeps_the_initiative(position, mv, || self.must_defend(&child, ply + 1)));
        }
        let mut score = INFINITE;
        if node.depth >= 2 && candidate.number > 1 + i32::from(node.is_pv) && !candidate.is_sampled {
            let threatens = self.must_defend(&child, ply + 1);
            let reduction = self.reduction(&node, info, candidate, threatens) / PLY;
            let may_extend = candidate.verdict.is_some() && (ply as i32) < self.iteration;
            let reduced = (depth - reduction).clamp(1, (depth + i32::from(may_extend)).max(1));
            self.stack[ply + 1].reduction = depth - reduced;
            score =
                self.search_child(Node { is_cut_node: false, ..node.null_window(node.alpha + 1, reduced) }, &child)?;
            self.stack[ply + 1].reduction = 0;
            if score <= node.alpha && reduced < depth {
                self.log_cut(&node, candidate);
            }
            if score > node.alpha && reduced < depth {
                depth +=
                    i32::from(score > best_score + deeper_margin() + 2 * depth) - i32::from(score < best_score + 5);
                if reduced < depth {
                    score = self.search_child(node.null_window(node.alpha + 1, depth), &child)?;
                    if !candidate.is_noisy && score > node.alpha {
                        let bonus = history_bonus(depth) * history_after_re_search() / 16;
                        self.data.history.update_continuations(PieceTo::of(move_info), &context.earlier, bonus);
                    }
                }
            }
        } else if !node.is_pv || candidate.number > 1 {
            score = self.search_child(node.null_window(node.alpha + 1, depth), &child)?;
        }
        if node.is_pv && score > node.alpha {
            score = self.search_child(Node { depth, ..node }, &child)?;
        }
        Ok(score)
    }

    /// The late move reduction, in 1024ths of a ply.
    #[inline(always)]
    fn reduction<F: Family>(&self, node: &Node<F>, info: &NodeInfo, candidate: &Candidate, gives_check: bool) -> i32 {
        if gives_check && is_win(node.alpha) {
            return 0;
        }
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let has_noisy_tt_move = info.tt_move.is_some_and(|tt_move| node.position.is_noisy(tt_move));
        // Where the net has been far wrong, a shallow search is less to be trusted.
        let correction = info.eval.map_or(usual_correction(), |eval| (eval - info.static_eval.eval()).abs().min(80));
        let by_kind = reduction_base() + candidate.reduction - when(candidate.is_noisy, reduction_for_noisy())
            + when(!info.was_pv, reduction_off_pv())
            - when(node.is_pv, reduction_relief_on_pv())
            + when(node.is_cut_node, reduction_at_cut_node())
            + when(!candidate.is_noisy, (usual_correction() - correction) * reduction_per_correction())
            - when(gives_check, reduction_for_check());
        // These guess at the move's chances, as the rules do.
        let by_heuristics = when(!info.improving, reduction_not_improving())
            + when(has_noisy_tt_move && !candidate.is_noisy, reduction_after_noisy_tt_move())
            + when(self.stack[node.ply + 1].cutoffs > 2, reduction_after_cutoffs())
            - when(candidate.is_killer, reduction_relief_for_killer())
            - candidate.history * reduction_per_1024_history() / 1024;
        by_kind
            + match candidate.verdict.as_ref().filter(|_| !is_win(node.alpha)) {
                Some(verdict) => self.reduction_by_rules(node.depth, candidate, verdict, gives_check, by_heuristics),
                None => by_heuristics,
            }
    }

    #[inline(always)]
    fn update_histories<F: Family>(&mut self, node: &Node<F>, context: &Context<F>, searched: &Searched) {
        let (position, ply, bonus) = (node.position, node.ply, history_bonus(node.depth));
        let Some(best) = searched.best_move else {
            // The node failed low, so the opponent's last move gets a history bonus.
            if let Some(from_to) = self.stack[ply].quiet_from_to.filter(|_| node.excluded.is_none()) {
                let amount =
                    bonus * if node.is_cut_node { history_after_surprise() } else { history_after_fail_low() } / 16;
                self.data.history.update_from_to(from_to, amount);
                self.update_continuations_of_last_move(ply, amount);
            }
            return;
        };
        if searched.best_score < node.beta {
            return;
        }
        self.stack[ply].cutoffs += 1;
        let (history, best_is_noisy) = (&mut self.data.history, position.is_noisy(best));
        if best_is_noisy {
            history.update_noisy(position, MoveInfo::of(position, best), bonus);
        } else {
            self.stack[ply].killer = Some(best);
            history.update_quiet(MoveInfo::of(position, best), context, bonus);
        }
        let malus = bonus * history_malus() / 16;
        for &failure in &searched.failures {
            let move_info = MoveInfo::of(position, failure);
            if position.is_noisy(failure) {
                history.update_noisy(position, move_info, -malus);
            } else if !best_is_noisy {
                history.update_quiet(move_info, context, -malus);
            }
        }
    }

    #[inline(always)]
    fn store_in_tt<F: Family>(&mut self, node: &Node<F>, info: &NodeInfo, searched: &Searched) {
        let (position, score) = (node.position, searched.best_score);
        let bound = match searched.best_move {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let (static_eval, was_pv) = (info.static_eval, info.was_pv);
        let entry = Entry { mv: searched.best_move, score, bound: Some(bound), static_eval, depth: node.depth, was_pv };
        self.tt.store(position.hash(), node.ply, entry);

        let is_quiet = searched.best_move.is_none_or(|best| !position.is_noisy(best));
        if let Some(eval) = info.eval.filter(|&eval| is_quiet && entry.decides(eval) && !is_decisive(score)) {
            let earlier = self.last_two_moves(node.ply);
            self.data.corrections.learn(position, earlier, score - eval, node.depth);
        }
    }
}

/// Whether a move is part of a forced line that costs no depth: the only capture where captures are compulsory, or a
/// safe threat where drops or blasts let one threat follow another.
#[inline(always)]
fn keeps_the_initiative<F: Family>(position: &Position<F>, mv: Move, threatens: impl FnOnce() -> bool) -> bool {
    let params = position.params();
    if position.must_capture() {
        return MoveGenerator::new(position).count() == 1;
    }
    (params.has_drops() || params.captures_explode()) && threatens() && position.exchange_gains(mv, 0)
}
