//! A game while it is being read, and the record that it becomes.

use flenn_rules::{Game, Position};

use super::RULES_TAG;
use super::marks::Marks;
use super::tags::{Tag, Tags};
use crate::error::{Fault, Flaw};
use crate::limits::MAX_TAGS;
use crate::puzzle::{self, Ending};
use crate::record::Found;
use crate::start::Starts;
use crate::{Annotations, Eval, FirstMove, GameResult, Kind, Record, move_text, values};

/// A longer line from a set-up position is a game, unless its tags call it a puzzle.
const LONGEST_UNMARKED_PUZZLE: usize = 30;

pub struct Draft {
    line: u64,
    tags: Tags,
    game: Option<Game>,
    /// For White, by the number of moves played.
    evals: Vec<(usize, Eval)>,
    marks: Marks,
    /// The line of the main line's first null move.
    cut: Option<u64>,
    has_lost_moves: bool,
    fault: Option<Fault>,
}

impl Draft {
    pub fn new(line: u64) -> Self {
        let (tags, marks) = Default::default();
        Self { line, tags, game: None, evals: Vec::new(), marks, cut: None, has_lost_moves: false, fault: None }
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tags.find(name).is_some()
    }

    pub fn is_untagged(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn add_tag(&mut self, tag: Tag) {
        if self.tags.0.len() < MAX_TAGS { self.tags.0.push(tag) } else { self.spoil(Flaw::ManyTags.at(tag.line)) }
    }

    /// Keeps the first fault; the rest of the game is only passed over.
    pub fn spoil(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Ends the main line here.
    pub fn cut(&mut self, line: u64) {
        self.cut.get_or_insert(line);
    }

    fn played(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.moves().len())
    }

    /// Takes any mark from a word of the main line, once its move is played.
    pub fn mark(&mut self, word: &str) {
        if self.cut.is_none() {
            self.marks.main_word(word, self.played());
        }
    }

    pub fn open_variation(&mut self) {
        self.marks.open_variation(self.played() + usize::from(self.cut.is_some()));
    }

    pub fn variation_word(&mut self, word: &str) {
        self.marks.variation_word(word);
    }

    pub fn play(&mut self, text: &str, line: u64, starts: &mut Starts) {
        self.has_lost_moves = self.cut.is_some();
        if self.has_lost_moves || self.fault.is_some() {
            return;
        }
        if self.game.is_none() {
            match self.start(starts) {
                Ok(start) => self.game = Some(Game::new(start)),
                Err(fault) => self.spoil(fault),
            }
        }
        if let Some(Err(flaw)) = self.game.as_mut().map(|game| move_text::play(game, text)) {
            self.spoil(flaw.at(line));
        }
    }

    /// Takes the score from a comment on the main line.
    pub fn comment(&mut self, text: &str) {
        let score = text.split_once("[%eval").and_then(|(_, rest)| rest.split([']', ',']).next());
        let played = self.played();
        if self.cut.is_none() && self.evals.last().is_none_or(|&(scored, _)| scored != played) {
            self.evals.extend(score.and_then(|text| values::pawns(text.trim())).map(|eval| (played, eval)));
        }
    }

    fn start(&self, starts: &mut Starts) -> Result<Position, Fault> {
        let (variant, fen) = (self.tags.variant(), self.tags.known("FEN"));
        starts.position(variant.map(|tag| tag.value.trim()), fen.map(|tag| tag.value.trim())).map_err(|flaw| {
            let culprit = if matches!(flaw, Flaw::Variant(_)) { variant } else { fen };
            flaw.at(culprit.map_or(self.line, |tag| tag.line))
        })
    }

    /// `ending` is the result that closed the moves.
    pub fn finish(
        mut self,
        ending: Option<GameResult>,
        starts: &mut Starts,
        first_move: FirstMove,
    ) -> Result<Found, Fault> {
        let played = self.played();
        let record = self.record(ending, starts, first_move)?;
        let marked = self.marks.on(&record.game, played - record.game.moves().len());
        let ratings = self.tags.ratings();
        let tags = self.tags.0.into_iter().map(|tag| (tag.name, tag.value)).collect();
        Ok(Found {
            record,
            annotations: Annotations { marked, shortened: None, tags, ratings },
            shortened: self.cut.filter(|_| self.has_lost_moves).map(|line| Flaw::NullMove.at(line)),
        })
    }

    fn record(
        &mut self,
        ending: Option<GameResult>,
        starts: &mut Starts,
        first_move: FirstMove,
    ) -> Result<Record, Fault> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let game = self.game.take().map_or_else(|| self.start(starts).map(Game::new), Ok)?;
        let mut record = Record::unlabelled(self.line, Kind::Game, game);
        self.copy_evals(&mut record);
        let tags = &self.tags;
        record.result = tags.value("Result").and_then(values::result).or(ending);
        record.id = tags.id().map(str::to_owned);
        record.themes = tags.themes().map(values::themes).unwrap_or_default();
        record.mate_in = tags.mate_in();
        if let Some(ending) = self.puzzle_ending(&record.game) {
            record.rating = tags.puzzle_rating();
            return puzzle::pose(record, first_move, ending).map_err(|flaw| flaw.at(self.line));
        }
        record.rating = tags.players_rating();
        // A game that flenn saved reads back as one, even if it was forfeited before its first move.
        if record.game.moves().is_empty() && tags.known(RULES_TAG).is_none() {
            tags.known("FEN").ok_or(Flaw::NoMoves.at(self.line))?;
            record.kind = Kind::Position;
        }
        Ok(record)
    }

    fn copy_evals(&self, record: &mut Record) {
        if self.evals.is_empty() {
            return;
        }
        let mut turns: Vec<_> = record.game.replay().map(|(position, _)| position.turn()).collect();
        turns.push(record.game.position().turn());
        for &(played, eval) in &self.evals {
            record.evals[played] = Some(eval.seen_by(turns[played]));
        }
    }

    fn puzzle_ending(&self, game: &Game) -> Option<Ending> {
        if game.moves().is_empty() || self.tags.known("FEN").is_none() {
            return None;
        }
        let is_opening_array = game.start().occupied() == game.start().rules().start().occupied();
        let is_short = game.moves().len() <= LONGEST_UNMARKED_PUZZLE;
        let looks_like_one = is_short && !is_opening_array && !self.tags.show_play();
        self.tags.puzzle_ending().or(looks_like_one.then_some(Ending::Anywhere))
    }
}
