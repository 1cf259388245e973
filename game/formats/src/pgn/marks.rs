//! Gathers a game's marks, and the variations that correct its errors.

use flenn_rules::Game;

use crate::move_text::{Word, parse_move};
use crate::{Judgement, MarkedMove};

/// How far the reader is into a variation that corrects the last marked move.
#[derive(Default, PartialEq, Eq)]
enum Correction {
    #[default]
    Outside,
    BeforeItsMove,
    AfterItsMove,
}

#[derive(Default)]
pub struct Marks {
    /// Each mark with its ply, and the text of a better move.
    found: Vec<(usize, Judgement, Option<String>)>,
    correction: Correction,
}

impl Marks {
    /// Takes a word of the main line, `played` moves into it. A move's first mark stands.
    pub fn main_word(&mut self, word: &str, played: usize) {
        if let Some(judgement) = Judgement::in_word(word)
            && let Some(ply) = played.checked_sub(1)
            && self.found.last().is_none_or(|&(marked, ..)| marked != ply)
        {
            self.found.push((ply, judgement, None));
        }
    }

    /// A variation leaves the main line, `played` moves into it.
    pub fn open_variation(&mut self, played: usize) {
        let needs_one = matches!(self.found.last(), Some((ply, mark, None)) if ply + 1 == played && mark.is_error());
        self.correction = if needs_one { Correction::BeforeItsMove } else { Correction::Outside };
    }

    pub fn variation_word(&mut self, word: &str) {
        let Some((.., better)) = self.found.last_mut().filter(|_| self.correction != Correction::Outside) else {
            return;
        };
        match Word::of(word) {
            Word::Move(text) if self.correction == Correction::BeforeItsMove => {
                *better = Some(text.to_owned());
                self.correction = Correction::AfterItsMove;
            }
            Word::Decoration => {}
            _ => return self.correction = Correction::Outside,
        }
        better.take_if(|_| Judgement::in_word(word).is_some_and(Judgement::is_error));
    }

    /// `game` has lost its first `set_up` moves, if it is a puzzle.
    pub fn on(self, game: &Game, set_up: usize) -> Vec<MarkedMove> {
        let mut steps = game.replay().enumerate();
        let place = |(ply, judgement, text): (usize, Judgement, Option<String>)| {
            let ply = ply.checked_sub(set_up).filter(|&ply| ply < game.moves().len())?;
            let better = text.and_then(|text| {
                let (_, (position, played)) = steps.find(|&(at, _)| at == ply)?;
                parse_move(&position, &text).ok().filter(|&mv| mv != played)
            });
            Some(MarkedMove { ply, judgement, better })
        };
        self.found.into_iter().filter_map(place).collect()
    }
}
