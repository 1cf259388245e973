//! One game of self-play.

use fastrand::Rng;
use flenn_formats::{Eval, GameResult};
use flenn_rules::{Game, Position};

use super::novelty::Novelty;
use super::openings::Openings;
use super::shaping;
use super::umpire::{MAX_PLIES, Trust, Umpire};
use crate::lesson::{Lesson, stored_score};
use crate::teacher::Teacher;

/// These games may start lopsided and go on long after they are won, which teaches how to finish.
const PATIENT_SHARE: f32 = 0.15;
const LOPSIDED_CP: i32 = 700;

pub struct Style<'a> {
    pub openings: &'a Openings,
    pub trust: Trust,
    pub novelty: Option<Novelty>,
    pub shaping: u16,
}

impl Style<'_> {
    pub fn play(&self, teacher: &mut Teacher, rng: &mut Rng) -> anyhow::Result<Lesson> {
        teacher.new_game()?;
        loop {
            let (start, patient) = (self.openings.draw(rng)?, rng.f32() < PATIENT_SHARE);
            if let Some(lesson) = self.play_from(teacher, start, patient, rng)? {
                return Ok(lesson);
            }
        }
    }

    /// `None` if the start is too lopsided.
    fn play_from(
        &self,
        teacher: &mut Teacher,
        start: Position,
        patient: bool,
        rng: &mut Rng,
    ) -> anyhow::Result<Option<Lesson>> {
        let trusts_scores = self.trust.covers(&start);
        let mut umpire = trusts_scores.then(|| Umpire::new(if patient { 40 } else { 4 }));
        let mut explorer = self.novelty.as_ref().map(Novelty::explorer);
        let (mut game, mut evals, mut best_moves) = (Game::new(start), Vec::<Option<Eval>>::new(), Vec::new());
        let result = loop {
            if let Some(outcome) = game.outcome() {
                break Some(GameResult::from_winner(outcome.winner));
            }
            if evals.len() >= MAX_PLIES {
                break None;
            }
            let (mover, (best, eval)) = (game.position().turn(), teacher.judge(&game)?);
            let score = eval.map(|eval| i32::from(stored_score(eval)));
            if trusts_scores && !patient && evals.is_empty() && score.is_some_and(|cp| cp.abs() > LOPSIDED_CP) {
                return Ok(None);
            }
            let detour = match (&mut explorer, eval) {
                (Some(explorer), Some(Eval::Cp(cp))) => explorer.detour(teacher, &game, (best, cp), rng)?,
                _ => None,
            };
            game.play(detour.unwrap_or(best));
            evals.push(eval);
            best_moves.push(best);
            if let Some(result) = umpire.as_mut().and_then(|umpire| umpire.hear(mover, score)) {
                break Some(result);
            }
        };
        if self.shaping > 0 {
            shaping::shape(&game, &mut evals, self.shaping);
        }
        let mut lesson = Lesson::of_game(&game, evals, result);
        lesson.labels.iter_mut().zip(best_moves).for_each(|(label, best)| label.best = Some(best));
        Ok(Some(lesson))
    }
}
