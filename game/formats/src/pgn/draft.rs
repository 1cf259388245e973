//! A game while it is being read, and the record that it becomes.

use flenn_rules::{Game, Move, Position};

use super::RULES_TAG;
use super::evals::Evals;
use super::marks::Marks;
use super::tags::{Tag, Tags};
use crate::error::{Fault, Flaw};
use crate::limits::{MAX_ASIDE_BYTES, MAX_TAGS};
use crate::move_text::Word;
use crate::puzzle::{self, Ending};
use crate::record::Found;
use crate::start::Starts;
use crate::{Annotations, Aside, FirstMove, GameResult, Judgement, Kind, Record, move_text, values};

/// A longer line from a set-up position is a game, unless its tags call it a puzzle.
const LONGEST_UNMARKED_PUZZLE: usize = 30;
/// The result of a game that both players lost. As a word among the moves, it is also castling.
const DOUBLE_FORFEIT: &str = "0-0";

#[derive(Default)]
pub struct Draft {
    line: u64,
    tags: Tags,
    game: Option<Game>,
    evals: Evals,
    marks: Marks,
    /// By the number of moves before them. `None` if they are not wanted.
    asides: Option<Vec<Vec<Aside>>>,
    aside_bytes: usize,
    /// The line of the first null move.
    null_move_line: Option<u64>,
    /// The number of moves before the last word, if that may be a double forfeit.
    forfeit_at: Option<usize>,
    fault: Option<Fault>,
}

impl Draft {
    pub fn new(line: u64, keeps_asides: bool) -> Self {
        Self { line, asides: keeps_asides.then(Vec::new), ..Self::default() }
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
        self.forfeit_at = None;
        self.fault.get_or_insert(fault);
    }

    pub fn played(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.moves().len())
    }

    /// Takes any mark from a word of the main line, once its move is played.
    pub fn mark(&mut self, word: &str) {
        self.marks.main_word(word, self.played());
        if self.asides.is_none() {
            return;
        }
        let is_number = word.starts_with(|c: char| c.is_ascii_digit()) || word.trim_matches(['.', '…']).is_empty();
        let is_sign = matches!(Word::of(word), Word::Decoration) && !is_number;
        match Judgement::in_word(word) {
            Some(mark) => self.aside(1, || Aside::Mark(mark)),
            None if is_sign => self.aside(word.len(), || Aside::Word(word.to_owned())),
            None => {}
        }
    }

    pub fn open_variation(&mut self) {
        self.marks.open_variation(self.played());
    }

    pub fn variation_word(&mut self, word: &str) {
        self.marks.variation_word(word);
    }

    pub fn play(&mut self, text: &str, line: u64, starts: &mut Starts) {
        let may_be_result = self.fault.is_none() && text == DOUBLE_FORFEIT && self.tags.value("Result") == Some(text);
        let played = self.played();
        self.extend(line, starts, |game| move_text::play(game, text));
        self.forfeit_at = may_be_result.then_some(played);
    }

    pub fn play_null_move(&mut self, line: u64, starts: &mut Starts) {
        self.forfeit_at = None;
        self.null_move_line.get_or_insert(line);
        self.extend(line, starts, move_text::play_null_move);
    }

    fn extend(&mut self, line: u64, starts: &mut Starts, play: impl FnOnce(&mut Game) -> Result<(), Flaw>) {
        if self.game.is_none() && self.fault.is_none() {
            match self.start(starts) {
                Ok(start) => self.game = Some(Game::new(start)),
                Err(fault) => self.spoil(fault),
            }
        }
        if let Some(Err(flaw)) = self.game.as_mut().filter(|_| self.fault.is_none()).map(play) {
            self.spoil(flaw.at(line));
        }
    }

    pub fn comment(&mut self, text: &str, is_in_main_line: bool) {
        if is_in_main_line {
            self.evals.read(text, self.played());
        }
        self.aside(text.len(), || Aside::Comment(text.split_whitespace().collect::<Vec<_>>().join(" ")));
    }

    /// Keeps an aside that has so many bytes, if they are wanted.
    pub fn aside(&mut self, bytes: usize, aside: impl FnOnce() -> Aside) {
        let played = self.played();
        let Some(asides) = &mut self.asides else { return };
        self.aside_bytes += bytes + 1;
        if self.aside_bytes > MAX_ASIDE_BYTES {
            return self.spoil(Flaw::LongNotes.at(self.line));
        }
        asides.resize(played + 1, Vec::new());
        asides[played].push(aside());
    }

    fn start(&self, starts: &mut Starts) -> Result<Position, Fault> {
        let (variant, fen) = (self.tags.variant(), self.tags.known("FEN"));
        starts.position(variant.map(|tag| tag.value.trim()), fen.map(|tag| tag.value.trim())).map_err(|flaw| {
            let culprit = if matches!(flaw, Flaw::Variant(_)) { variant } else { fen };
            flaw.at(culprit.map_or(self.line, |tag| tag.line))
        })
    }

    /// `ending` is the result token that closed the moves, if one did.
    pub fn finish(mut self, ending: Option<Option<GameResult>>, starts: &mut Starts) -> Result<Found, Fault> {
        let forfeit_at = self.forfeit_at.filter(|_| ending.is_none());
        if let Some(fault) = self.fault.take().filter(|_| forfeit_at.is_none()) {
            return Err(fault);
        }
        let mut game = self.game.take().map_or_else(|| self.start(starts).map(Game::new), Ok)?;
        let written = &game.moves()[..forfeit_at.unwrap_or(game.moves().len())];
        // A null move at the end only gives a last comment somewhere to stand.
        let played = written.iter().rposition(|&mv| mv != Move::NULL).map_or(0, |last| last + 1);
        let cut = written[..played].iter().position(|&mv| mv == Move::NULL).filter(|_| !starts.options().whole_games);
        let kept = cut.unwrap_or(played);
        if kept < game.moves().len() {
            game = game.truncated(kept);
        }
        let result = self.tags.value("Result").and_then(values::result).or(ending.flatten());
        let mut record = self.record(game, result, starts).map_err(|flaw| flaw.at(self.line))?;
        record.result.take_if(|_| cut.is_some());

        let set_up = kept - record.game.moves().len();
        let marked = self.marks.on(&record.game, set_up);
        let asides = self.asides.map_or(Vec::new(), |mut asides| {
            let later = asides.split_off((kept + 1).min(asides.len())).concat();
            asides.resize(kept + 1, Vec::new());
            asides[kept].extend(later);
            asides.split_off(set_up)
        });
        let ratings = self.tags.ratings();
        let tags = self.tags.0.into_iter().map(|tag| (tag.name, tag.value)).collect();
        Ok(Found {
            record,
            annotations: Annotations { marked, asides, shortened: None, tags, ratings },
            shortened: cut.and(self.null_move_line).map(|line| Flaw::AfterNullMove.at(line)),
        })
    }

    fn record(&self, game: Game, result: Option<GameResult>, starts: &Starts) -> Result<Record, Flaw> {
        let (options, tags) = (starts.options(), &self.tags);
        let mut record = Record::unlabelled(self.line, Kind::Game, game);
        match self.evals.along(&record.game, options.scores.unit) {
            Ok(evals) => record.evals = evals,
            Err(ambiguity) if options.scores.required => return Err(ambiguity.into()),
            Err(_) => {}
        }
        record.result = result;
        record.id = tags.id().map(str::to_owned);
        record.themes = tags.themes().map(values::themes).unwrap_or_default();
        record.mate_in = tags.mate_in();
        if let Some(ending) = self.puzzle_ending(&record, options.first_move) {
            record.rating = tags.puzzle_rating();
            return puzzle::pose(record, options.first_move, ending);
        }
        record.rating = tags.players_rating();
        // A game that flenn saved reads back as one, even if it was forfeited before its first move.
        if record.game.moves().is_empty() && tags.known(RULES_TAG).is_none() {
            tags.known("FEN").ok_or(Flaw::NoMoves)?;
            record.kind = Kind::Position;
        }
        Ok(record)
    }

    fn puzzle_ending(&self, record: &Record, first_move: FirstMove) -> Option<Ending> {
        let (game, start) = (&record.game, record.game.start());
        if game.moves().is_empty() || self.tags.known("FEN").is_none() {
            return None;
        }
        let is_opening_array = start.occupied() == start.rules().start().occupied();
        let is_short = game.moves().len() <= LONGEST_UNMARKED_PUZZLE;
        // An unmarked puzzle is won by its solver. The user's word on who that is outranks the result.
        let winner_on_board = game.position().outcome().map(|outcome| outcome.winner);
        let solver = winner_on_board.unwrap_or(Some(start.turn()));
        let solver_wins =
            solver.is_some() && record.result.is_none_or(|result| result == GameResult::from_winner(solver));
        let looks_like_one =
            is_short && !is_opening_array && !self.tags.show_play() && (solver_wins || first_move != FirstMove::Auto);
        self.tags.puzzle_ending().or(looks_like_one.then_some(Ending::Anywhere))
    }
}
