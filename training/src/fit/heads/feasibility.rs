//! Puzzle ratings teach how hard a move is, and rated games whether a player finds one that is clearly best.

use std::sync::Arc;

use flenn::layers::{Cue, Cues, MIDDLE_RATING, Part, RATING_STEP, analyse_moves};
use flenn::{Evaluator, Net};
use flenn_rules::{Color, Move, Position};
use tch::{Kind, Reduction, Tensor};

use super::super::job::Plan;
use super::super::samples::is_rated_puzzle;
use super::{Tables, map_samples, regression};
use crate::lesson::Lesson;

/// Ratings are in steps from the middle.
enum Sample {
    Puzzle { solution: Vec<Cues>, rating: f32 },
    Game { best: Box<Cues>, rating: f32, was_found: bool },
}

/// A solver's or a player's moves, each with its position.
type Turns = (Vec<(Position, Move)>, u16);

pub fn fit(net: &Arc<Net>, plan: &Plan) -> anyhow::Result<Tables> {
    let count = plan.recipe.forest_positions;
    let puzzles = plan.data.draw(count / 2, plan.recipe.seed, is_rated_puzzle, |lesson, ply, start| {
        let (mut position, mut turns) = (*start, Vec::new());
        for &mv in lesson.moves.iter().take_while(|_| ply == 0) {
            turns.extend((position.turn() == start.turn()).then_some((position, mv)));
            position = position.is_legal(mv).then(|| position.play(mv))?;
        }
        Some((turns, lesson.heading.rating?)).filter(|(turns, _)| !turns.is_empty())
    })?;
    let is_rated_game = |lesson: &Lesson| Color::ALL.into_iter().any(|color| lesson.rating_of(color).is_some());
    let played = plan.data.draw(count, plan.recipe.seed, is_rated_game, |lesson, ply, position| {
        Some((vec![(*position, *lesson.moves.get(ply)?)], lesson.rating_of(position.turn())?))
    })?;
    let mut samples = map_samples(net, &puzzles, of_puzzle);
    samples.extend(map_samples(net, &played, of_game));
    Ok(regression::fit(net, &[Part::Difficulty, Part::Skill], &samples, loss))
}

fn in_steps(rating: u16) -> f32 {
    (f32::from(rating) - MIDDLE_RATING) / RATING_STEP
}

fn of_puzzle(evaluator: &mut Evaluator, (turns, rating): &Turns) -> Option<Sample> {
    let cues = |(position, mv): &(Position, Move)| {
        analyse_moves(evaluator, position).1.into_iter().find(|cues| cues.mv == *mv)
    };
    Some(Sample::Puzzle { solution: turns.iter().map(cues).collect::<Option<_>>()?, rating: in_steps(*rating) })
}

fn of_game(evaluator: &mut Evaluator, (turns, rating): &Turns) -> Option<Sample> {
    let (position, played) = turns.first()?;
    let moves = Some(analyse_moves(evaluator, position).1).filter(|moves| moves.len() > 1)?;
    let best = moves.into_iter().max_by(|a, b| a.possibility.total_cmp(&b.possibility))?;
    let (is_clear, was_found) = (best.truths[Cue::LeadsClearly as usize] >= 0.5, best.mv == *played);
    is_clear.then(|| Sample::Game { best: Box::new(best), rating: in_steps(*rating), was_found })
}

fn loss(tables: &[Tensor], batch: &[&Sample]) -> Tensor {
    let (mut moves, mut owners, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    for (number, sample) in batch.iter().enumerate() {
        match sample {
            Sample::Puzzle { solution, rating } => {
                moves.extend(solution);
                numbers.extend([*rating, 1.0, 0.0]);
            }
            Sample::Game { best, rating, was_found } => {
                moves.push(best);
                numbers.extend([*rating, 0.0, f32::from(*was_found)]);
            }
        }
        owners.resize(moves.len(), number as i64);
    }
    let numbers = Tensor::from_slice(&numbers).view([-1, 3]).unbind(1);
    let (rating, is_puzzle, was_found) = (&numbers[0], &numbers[1], &numbers[2]);
    let odds_against = regression::weigh(&tables[0], moves.into_iter()).clamp(-30.0, 30.0).exp();
    let difficulty = rating.zeros_like().index_add(0, &Tensor::from_slice(&owners), &odds_against).log();

    let skill = tables[1].unbind(0);
    let finds = rating * &skill[0] - &difficulty * &skill[1] + &skill[2];
    let in_games = finds.binary_cross_entropy_with_logits::<Tensor>(was_found, None, None, Reduction::None);
    let in_puzzles = difficulty.smooth_l1_loss(rating, Reduction::None, 0.5);
    in_games.lerp_tensor(&in_puzzles, is_puzzle).mean(Kind::Float)
}
