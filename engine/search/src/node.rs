//! The principal variation search of one position, step by step.

use flenn_rules::{Family, Move, Position};

use crate::appraisal::Appraisal;
use crate::score::{is_decisive, win_at};
use crate::table::Entry;
use crate::tablebase::settles;
use crate::worker::{Stopped, Worker};

/// Near the fifty-move limit a stored score may belong to a line that had more time.
const TRUSTS_TABLE_UNTIL: u16 = 90;

/// A position to search, and how.
#[derive(Clone, Copy)]
pub(crate) struct Node<'p> {
    pub position: &'p Position,
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether it lies on the principal variation.
    pub is_pv: bool,
    /// Whether some move is expected to reach `beta`.
    pub expects_cut: bool,
    /// A move to leave out, to see whether any other is nearly as good.
    pub excluded: Option<Move>,
}

impl<'p> Node<'p> {
    /// The same node, asking only whether the score reaches `beta`.
    #[inline(always)]
    pub fn testing(self, beta: i32, depth: i32) -> Self {
        Self { alpha: beta - 1, beta, depth, is_pv: false, ..self }
    }

    /// Whether the mover at the root is still moving. Nothing is pruned there, so every win in one turn is found.
    #[inline(always)]
    pub fn is_in_first_turn<F: Family>(&self) -> bool {
        self.ply == 0 || !F::ORTHODOX && self.ply == 1 && self.position.is_mid_turn()
    }
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub entry: Option<Entry>,
    /// The move to try first.
    pub hint: Option<Move>,
    pub was_pv: bool,
    pub appraisal: Appraisal,
    /// The corrected score; `None` in check, or under a like threat.
    pub eval: Option<i32>,
    /// Whether the mover stands better than on its last turn.
    pub improving: bool,
    /// For logical pruning; `None` in check, near the horizon, or if that is off.
    pub risks: Option<flenn::Outlook>,
}

impl Outlook {
    /// The evaluation, or the stored score where that is known to be nearer the truth.
    #[inline(always)]
    pub fn estimate(&self) -> Option<i32> {
        let eval = self.eval?;
        Some(
            self.entry
                .filter(|entry| entry.settles(eval) && !is_decisive(entry.score))
                .map_or(eval, |entry| entry.score),
        )
    }
}

impl Worker<'_> {
    /// Searches `child`, which follows `parent` by one move, with the parent's window and from the parent's side.
    #[inline(always)]
    pub fn descend<F: Family>(&mut self, parent: Node, child: &Position) -> Result<i32, Stopped> {
        let mut node = Node { position: child, ply: parent.ply + 1, excluded: None, ..parent };
        let turn_passed = F::ORTHODOX || child.turn() != parent.position.turn();
        if turn_passed {
            (node.alpha, node.beta, node.expects_cut) =
                (-parent.beta, -parent.alpha, !parent.is_pv && !parent.expects_cut);
        } else if parent.ply == 0 {
            node.depth = node.depth.max(1);
        }
        let score = if node.depth > 0 { self.visit::<F>(node)? } else { self.quiesce::<F>(node.at_horizon())? };
        Ok(if turn_passed { -score } else { score })
    }

    /// The score of `node`, whose depth is above zero. Outside the window it is only a bound.
    pub fn visit<F: Family>(&mut self, mut node: Node) -> Result<i32, Stopped> {
        let (position, ply) = (node.position, node.ply);
        if node.is_pv {
            self.variations[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if ply > 0 {
            if let Some(score) = self.ending::<F>(position, ply) {
                return Ok(score);
            }
            // Nothing here can beat a quicker win that is already known.
            (node.alpha, node.beta) = (node.alpha.max(-win_at(ply)), node.beta.min(win_at(ply + 1)));
            if node.alpha >= node.beta {
                return Ok(node.alpha);
            }
        }

        let entry = self.recall::<F>(position, ply);
        if !node.is_pv
            && let Some(score) = entry.and_then(|entry| remembered(&node, &entry))
        {
            return Ok(score);
        }
        let known = self.consult_tables::<F>(&node);
        if let Some(known) = known.filter(|&known| settles(known, &node)) {
            return Ok(self.keep_table_score::<F>(&node, known, known));
        }
        let outlook = self.appraise::<F>(&node, entry);
        (self.steps[ply + 1].killer, self.steps[ply + 2].cutoffs) = (None, 0);

        if node.excluded.is_none() {
            node.depth += self.hindsight(&node, &outlook);
            if !node.is_pv
                && let Some(score) = self.cut_before_moving::<F>(node, &outlook)?
            {
                return Ok(score);
            }
            // Without a hint the order will be poor; a shallower search will leave one for next time.
            node.depth -= i32::from(outlook.hint.is_none() && node.depth >= 4 && (node.is_pv || node.expects_cut));
        }
        let score = self.try_moves::<F>(node, &outlook)?;
        Ok(known.filter(|_| node.is_pv).map_or(score, |known| self.keep_table_score::<F>(&node, known, score)))
    }

    #[inline(always)]
    fn appraise<F: Family>(&mut self, node: &Node, entry: Option<Entry>) -> Outlook {
        let (position, ply) = (node.position, node.ply);
        let was_pv = node.is_pv || entry.is_some_and(|entry| entry.was_pv);
        let hint = if node.is_pv && ply == 0 {
            Some(self.root_moves[self.line_number].mv)
        } else {
            entry.and_then(|entry| entry.mv)
        };
        if self.is_pressed::<F>(position, ply) {
            self.steps[ply].white_eval = None;
            return Outlook {
                entry,
                hint,
                was_pv,
                appraisal: Appraisal::default(),
                eval: None,
                improving: false,
                risks: None,
            };
        }
        let appraisal =
            entry.map_or_else(|| self.evaluate_and_store::<F>(position, ply, was_pv), |entry| entry.appraisal);
        let (eval, sign) = (self.corrected(position, ply, appraisal.eval()), position.turn().fold_wb(1, -1));
        self.steps[ply].white_eval = Some(eval * sign);

        let seams = F::seams(position);
        let round = seams.half_moves_per_turn(position.turn()) + seams.half_moves_per_turn(!position.turn());
        let earlier = |rounds: usize| self.steps[ply.checked_sub(rounds * round)?].white_eval;
        let improving = earlier(1).or_else(|| earlier(2)).is_none_or(|earlier| eval > earlier * sign);
        Outlook { entry, hint, was_pv, appraisal, eval: Some(eval), improving, risks: self.risks::<F>(node) }
    }

    #[inline(always)]
    fn evaluate_and_store<F: Family>(&mut self, position: &Position, ply: usize, was_pv: bool) -> Appraisal {
        let appraisal = self.ask_net::<F>(position, ply);
        self.table.store(position.hash(), ply, Entry::of_appraisal(appraisal, was_pv));
        appraisal
    }

    /// Judges the opponent's quiet move by what it did to the evaluation: for the order of moves elsewhere, and to
    /// mend its reduction here. Returns the plies to add.
    #[inline(always)]
    fn hindsight(&mut self, node: &Node, outlook: &Outlook) -> i32 {
        const CLEARLY_WORSE: i32 = 60;
        let step = self.steps[node.ply];
        let before = self.steps[node.ply.saturating_sub(1)].white_eval;
        let (Some(route), Some(before), Some(eval)) = (step.quiet_route, before, outlook.eval) else { return 0 };
        let our_gain = eval - before * node.position.turn().fold_wb(1, -1);
        if outlook.entry.is_none() {
            self.memory.history.reward_route(route, (300 - 16 * our_gain).clamp(-1000, 1000));
        }
        i32::from(step.reduction >= 3 && our_gain < 0)
            - i32::from(step.reduction >= 1 && node.depth >= 2 && our_gain > CLEARLY_WORSE)
    }
}

/// The stored score, if its search was deep enough to settle this one.
#[inline(always)]
fn remembered(node: &Node, entry: &Entry) -> Option<i32> {
    let is_usable = node.excluded.is_none() && node.position.quiet_half_moves() < TRUSTS_TABLE_UNTIL;
    (is_usable && entry.depth >= node.depth && entry.settles(node.beta)).then_some(entry.score)
}
