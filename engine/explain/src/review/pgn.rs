//! A review as PGN, and as a few lines of text.

use flenn_formats::{Aside, GameResult, Judgement, write_annotated_pgn};
use flenn_rules::{Color, Game, Move, Position};
use flenn_search::Score;

use super::{Note, Review};
use crate::words::{amount, numbered, side};

fn eval(score: Score) -> String {
    format!("[%eval {}]", score.to_string().trim_start_matches('+'))
}

impl Review {
    /// Each side's accuracy and errors, and the turning points, a sentence each.
    pub fn sentences(&self) -> Vec<String> {
        let of_side = |color: Color| {
            let (accuracy, errors) = (self.accuracy.of(color)?, self.errors.of(color));
            let inaccuracies = amount(errors.inaccuracies, "inaccuracy").replace("cys", "cies");
            let [mistakes, blunders] =
                [(errors.mistakes, "mistake"), (errors.blunders, "blunder")].map(|(count, noun)| amount(count, noun));
            Some(format!("{}: accuracy {accuracy:.0}%, with {inaccuracies}, {mistakes} and {blunders}.", side(color)))
        };
        let turning_points = self.turning_points.iter().map(|point| format!("Turning point: {}", point.text));
        Color::ALL.into_iter().filter_map(of_side).chain(turning_points).collect()
    }

    /// The game with this review's marks, comments and better lines, for the moves of `only` or else of both sides.
    /// `asides` are the game's own, which follow.
    pub fn pgn(
        &self,
        tags: &[(&str, String)],
        game: &Game,
        asides: &[Vec<Aside>],
        result: Option<GameResult>,
        only: Option<Color>,
    ) -> String {
        let notes = game.replay().zip(&self.moves).map(|((position, mv), note)| {
            let is_wanted = mv != Move::NULL && only.is_none_or(|side| side == note.mover);
            if is_wanted { note.asides(&position, mv) } else { Default::default() }
        });
        let opening = [vec![Aside::Comment(self.sentences().join(" "))], Vec::new()];
        let merge = |(place, [remarks, variation]): (usize, [Vec<Aside>; 2])| {
            let own = asides.get(place).map_or(&[][..], Vec::as_slice);
            // A game that is reviewed twice says nothing twice.
            let is_new = |new: &[Aside]| new.is_empty() || !own.windows(new.len()).any(|old| old == new);
            let remarks = remarks.into_iter().filter(|remark| is_new(std::slice::from_ref(remark)));
            remarks
                .chain(own.iter().cloned())
                .chain(Some(variation).filter(|new| is_new(new)).unwrap_or_default())
                .collect()
        };
        let merged: Vec<Vec<Aside>> = [opening].into_iter().chain(notes).enumerate().map(merge).collect();
        write_annotated_pgn(tags, game, &merged, result)
    }
}

impl Note {
    /// Its mark and comment, and the better line.
    fn asides(&self, position: &Position, mv: Move) -> [Vec<Aside>; 2] {
        let after = position.play(mv);
        let score = match self.score {
            Score::Mate(turns @ 2..) if after.turn() != self.mover => Score::Mate(turns - 1),
            score => score,
        };
        let mut words = Vec::from_iter(after.has_move().then(|| eval(self.for_white(score))));
        let mut variation = Vec::new();
        if let Some((mark, &rival)) = self.mark.zip(self.rival.first()) {
            let verdict = [
                (Judgement::Blunder, "Blunder."),
                (Judgement::Mistake, "Mistake."),
                (Judgement::Dubious, "Inaccuracy."),
            ];
            words.extend(verdict.into_iter().filter(|&(error, _)| error == mark).map(|(_, word)| word.to_owned()));
            words.extend(self.reasons.iter().map(|reason| reason.text.clone()));
            if mark == Judgement::Good {
                words.push(format!("The next best move was {}.", position.san(rival)));
            } else {
                let moves = numbered(position, &self.rival);
                let line = moves.split(' ').map(|word| Aside::Word(word.to_owned()));
                let end = [Aside::Comment(format!("Better: {}", self.for_white(self.best_score))), Aside::Close];
                variation = [Aside::Open].into_iter().chain(line).chain(end).collect();
            }
        }
        [self.mark.map(Aside::Mark).into_iter().chain([Aside::Comment(words.join(" "))]).collect(), variation]
    }
}
