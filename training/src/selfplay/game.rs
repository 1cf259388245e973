//! One game of self-play.

use fastrand::Rng;
use flenn_formats::{Eval, GameResult};
use flenn_rules::{Game, Move, Position};
use flenn_tournament::{Adjudication, Adjudicator, DrawRule, ResignRule};

use super::novelty::Novelty;
use super::openings::Openings;
use super::{random_lines, shaping};
use crate::lesson::{Lesson, stored_score};
use crate::teacher::Teacher;

/// A game that lasts longer is stored without a result.
pub const MAX_PLIES: usize = 400;
const WON_CP: u32 = 900;
const DRAWN: DrawRule = DrawRule { from_move: 15, moves: 6, cp: 8 };
/// These games may start lopsided and go on long after they are won, which teaches how to finish.
const PATIENT_SHARE: f32 = 0.15;
const LOPSIDED_CP: i32 = 700;

/// When scores may end a game. In one that the engine does not know, they may be far out or have the wrong sign.
#[derive(Clone, Copy)]
pub enum Adjudicate {
    Never,
    InChess,
    Always,
}

pub struct Style<'a> {
    pub openings: &'a Openings,
    pub adjudicate: Adjudicate,
    pub novelty: Option<Novelty>,
    pub shaping: u16,
    /// How many random lines are tried from each position.
    pub random_lines: u8,
}

impl<'a> Style<'a> {
    pub fn plain(openings: &'a Openings, adjudicate: Adjudicate) -> Self {
        Self { openings, adjudicate, novelty: None, shaping: 0, random_lines: 0 }
    }

    pub fn play(&self, teacher: &mut Teacher, rng: &mut Rng) -> anyhow::Result<Lesson> {
        teacher.new_game()?;
        loop {
            let (start, patient) = (self.openings.draw(rng), rng.f32() < PATIENT_SHARE);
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
        let trusts_scores = match self.adjudicate {
            Adjudicate::Never => false,
            Adjudicate::InChess => start.is_orthodox(),
            Adjudicate::Always => true,
        };
        let won = ResignRule { moves: if patient { 20 } else { 2 }, cp: WON_CP };
        let mut adjudicator =
            Adjudicator::new(Adjudication { draw: Some(DRAWN), resign: Some(won), max_moves: u32::MAX });
        let mut explorer = self.novelty.as_ref().map(Novelty::explorer);
        let (mut game, mut evals, mut best_moves) = (Game::new(start), Vec::<Option<Eval>>::new(), Vec::new());
        let mut side_lines = Vec::new();
        let result = loop {
            if let Some(outcome) = game.outcome() {
                break Some(GameResult::from_winner(outcome.winner));
            }
            if evals.len() >= MAX_PLIES {
                break None;
            }
            let (mover, advice) = (game.position().turn(), teacher.judge(&game)?);
            let (best, eval) = (advice.best, advice.score);
            let score = eval.map(|eval| i32::from(stored_score(eval)));
            if trusts_scores && !patient && evals.is_empty() && score.is_some_and(|cp| cp.abs() > LOPSIDED_CP) {
                return Ok(None);
            }
            let detour = match (&mut explorer, eval) {
                (Some(explorer), Some(Eval::Cp(cp))) => explorer.detour(teacher, &game, (best, cp), rng)?,
                _ => None,
            };
            let (ply, position) = (evals.len(), game.position());
            side_lines.extend(advice.side_lines(ply, position));
            side_lines.extend(random_lines::search(teacher, (ply, position), &advice, self.random_lines, rng)?);
            // A teacher that gives lines is not shown the game's past.
            let is_new = |&mv: &Move| !game.repeatable().contains(&game.position().play(mv).hash());
            game.play(detour.or_else(|| advice.lines.iter().map(|line| line.moves[0]).find(is_new)).unwrap_or(best));
            evals.push(eval);
            best_moves.push(best);
            let (ends_turn, moves_played) = (game.position().turn() != mover, evals.len() as u32 / 2);
            if trusts_scores
                && ends_turn
                && let Some((winner, _)) = adjudicator.judge(mover, eval, moves_played)
            {
                break Some(GameResult::from_winner(winner));
            }
        };
        if self.shaping > 0 {
            shaping::shape(&game, &mut evals, self.shaping);
        }
        let mut lesson = Lesson::of_game(&game, evals, result);
        lesson.labels.iter_mut().zip(best_moves).for_each(|(label, best)| label.best = Some(best));
        Ok(Some(Lesson { side_lines, ..lesson }))
    }
}
