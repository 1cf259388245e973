//! TD(lambda) targets: each score is blended with the scores that follow it in the game. That sees further than a
//! shallow search, and is less noisy than the result.

use flenn::ODDS_CP;
use flenn_rules::Color;

use crate::lesson::Lesson;

/// Nearer to a certain result than this, expected points no longer tell scores apart, so a score is left alone.
const NEARLY_CERTAIN: f32 = 0.002;

/// Each position's expected points become `share` of the next position's, and the rest its own.
pub fn revise(lesson: &mut Lesson, share: f32) -> anyhow::Result<()> {
    let mut movers = Vec::with_capacity(lesson.labels.len());
    lesson.replay(|_, position| {
        movers.push(position.turn());
        Ok(())
    })?;
    let mut later = lesson.points(Color::White);
    for (label, mover) in lesson.labels.iter_mut().zip(movers).rev() {
        let Some(score) = &mut label.score else { continue };
        let sign = mover.fold_wb(1.0, -1.0);
        let own = 1.0 / (1.0 + (-sign * f32::from(*score) / ODDS_CP).exp());
        let revised = own + (later.unwrap_or(own) - own) * share;
        if (NEARLY_CERTAIN..1.0 - NEARLY_CERTAIN).contains(&revised) {
            *score = (sign * ODDS_CP * (revised / (1.0 - revised)).ln()).round() as i16;
        }
        later = Some(revised);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use flenn_formats::{Eval, GameResult};
    use flenn_rules::{Game, Rules};

    use super::*;

    #[test]
    fn a_win_casts_a_fading_light_back_over_its_game() {
        let mut game = Game::new(Rules::parse("doublemove").unwrap().start());
        ["e4", "d4", "e5", "d5"].iter().for_each(|mv| _ = game.play_text(mv).unwrap());
        let mut lesson = Lesson::of_game(&game, [Some(Eval::Cp(0)); 4], Some(GameResult::WhiteWins));
        revise(&mut lesson, 0.5).unwrap();
        let scores: Vec<_> = lesson.labels.iter().map(|label| label.score).collect();
        assert_eq!(scores, [Some(21), Some(43), Some(-87), Some(-187), None]);
    }
}
