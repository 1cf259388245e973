//! The exploration bonus: now and then a game leaves the best move for one that fires rarer gates.

use std::sync::Arc;

use fastrand::Rng;
use flenn::{Evaluator, Net};
use flenn_formats::Eval;
use flenn_rules::{Game, Move, Position};

use super::openings::Openings;
use crate::teacher::Teacher;

/// A gate fires when its product is more than this.
const FIRES: f32 = 0.5;
/// The share of moves at which a detour is weighed; each costs one more search.
const DETOUR_SHARE: f32 = 0.25;
/// The most possible moves, among which the survey plays and a detour is sought.
const CANDIDATES: usize = 4;
const SURVEY_GAMES: usize = 50;
const SURVEY_PLIES: usize = 80;

pub struct Novelty {
    net: Arc<Net>,
    /// For each node, the information in its firing: minus the logarithm of how often it does.
    surprises: Vec<f32>,
    bonus_cp: i32,
}

impl Novelty {
    /// Counts the firings in fixed games without search. Counting in the real games would make each depend on others.
    pub fn survey(net: &Arc<Net>, openings: &Openings, bonus_cp: u16) -> Self {
        let (mut evaluator, mut rng) = (Evaluator::new(Arc::clone(net)), Rng::with_seed(0));
        let (mut firings, mut positions) = (vec![1.0f32; evaluator.products(&openings.rules.start()).len()], 1.0);
        for _ in 0..SURVEY_GAMES {
            let mut position = openings.draw(&mut rng);
            for _ in 0..SURVEY_PLIES {
                let Some(mv) = rng.choice(candidates(&mut evaluator, &position)) else { break };
                position = position.play(mv);
                positions += 1.0;
                for (count, truth) in firings.iter_mut().zip(evaluator.products(&position)) {
                    *count += f32::from(truth > FIRES);
                }
            }
        }
        let surprises = firings.iter().map(|count| (positions / count).ln()).collect();
        Self { net: Arc::clone(net), surprises, bonus_cp: bonus_cp.into() }
    }

    pub fn explorer(&self) -> Explorer<'_> {
        Explorer {
            evaluator: Evaluator::new(Arc::clone(&self.net)),
            surprises: &self.surprises,
            bonus_cp: self.bonus_cp,
        }
    }
}

/// One game's use of a survey.
pub struct Explorer<'a> {
    evaluator: Evaluator,
    surprises: &'a [f32],
    bonus_cp: i32,
}

impl Explorer<'_> {
    fn novelty(&mut self, position: &Position) -> f32 {
        let nodes = self.evaluator.products(position).into_iter().zip(self.surprises);
        nodes.filter(|&(truth, _)| truth > FIRES).map(|(_, surprise)| surprise).sum()
    }

    /// The most novel move, if that is not `best` and the teacher scores it within the bonus of `best_cp`.
    pub fn detour(
        &mut self,
        teacher: &mut Teacher,
        game: &Game,
        (best, best_cp): (Move, i32),
        rng: &mut Rng,
    ) -> anyhow::Result<Option<Move>> {
        if rng.f32() >= DETOUR_SHARE {
            return Ok(None);
        }
        let position = game.position();
        let moves = candidates(&mut self.evaluator, position).into_iter().chain([best]);
        let rarest = moves.map(|mv| (self.novelty(&position.play(mv)), mv)).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, mv)) = rarest.filter(|&(_, mv)| mv != best) else { return Ok(None) };
        let mut after = game.clone();
        after.play(mv);
        if after.outcome().is_some() {
            return Ok(None);
        }
        // In some games a side moves twice.
        let sign = if after.position().turn() == position.turn() { 1 } else { -1 };
        let is_near = matches!(teacher.judge(&after)?.score, Some(Eval::Cp(cp)) if cp.saturating_mul(sign) >= best_cp.saturating_sub(self.bonus_cp));
        Ok(is_near.then_some(mv))
    }
}

fn candidates(evaluator: &mut Evaluator, position: &Position) -> Vec<Move> {
    evaluator.possibilities(position).into_iter().take(CANDIDATES).map(|(mv, _)| mv).collect()
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;
    use flenn_tournament::client::Go;

    use super::*;
    use crate::teacher::Advice;

    #[test]
    fn a_detour_is_more_novel_than_the_best_move_and_a_larger_bonus_takes_more() {
        let (net, openings) = (Net::builtin(), Openings { rules: Rules::chess(), starts: Vec::new() });
        let detours = [1, 1000].map(|bonus| {
            let survey = Novelty::survey(&net, &openings, bonus);
            let mut explorer = survey.explorer();
            let (mut teacher, mut rng) = (Teacher::own(Some(&net), Go::Nodes(100)), Rng::with_seed(1));
            let takes_one = |_: &u32| {
                let game = Game::new(openings.draw(&mut rng));
                let Advice { best, score: Some(Eval::Cp(cp)), .. } = teacher.judge(&game).unwrap() else {
                    return false;
                };
                let Some(mv) = explorer.detour(&mut teacher, &game, (best, cp), &mut rng).unwrap() else {
                    return false;
                };
                assert!(explorer.novelty(&game.position().play(mv)) > explorer.novelty(&game.position().play(best)));
                true
            };
            (0..200).filter(takes_one).count()
        });
        assert!(detours[0] < detours[1], "{detours:?}");
    }
}
