//! Reads PGN into trees.

use flenn_formats::{Annotations, Aside, Entry, FirstMove, GameResult, Judgement, ReadOptions, Word, parse_move};
use flenn_rules::{Catalog, Color, Move, Position, Rules};

use crate::record::{Ending, Record, Source, nag, tag};
use crate::refusal::Refusal;
use crate::tree::{NodeId, ROOT, Tree, append};

/// Each game of `text`, or why it cannot be read. `rules` are those of a game that names none.
pub fn import(
    text: String,
    catalog: &Catalog,
    rules: Option<&'static Rules>,
) -> Result<impl Iterator<Item = Result<Record, Refusal>>, Refusal> {
    let (catalog, first_move) = (catalog.clone(), FirstMove::Solver);
    let options = ReadOptions { catalog, rules, first_move, whole_games: true, ..ReadOptions::default() };
    let mut records = flenn_formats::read_text(Refusal::TEXT, text, &options).map_err(Refusal::in_text)?;
    Ok(std::iter::from_fn(move || {
        Some(match records.next()? {
            Ok(Entry::Record(game)) => record(&game, records.annotations()),
            Ok(Entry::Skipped(skipped)) => Err(Refusal::in_text(skipped)),
            Err(error) => Err(Refusal::in_text(error)),
        })
    }))
}

fn record(read: &flenn_formats::Record, annotations: &Annotations) -> Result<Record, Refusal> {
    let (mut tree, mut main_line) = (Tree::new(*read.game.start()), vec![ROOT]);
    for (position, mv) in read.game.replay() {
        main_line.push(tree.add(main_line[main_line.len() - 1], &position, mv)?);
    }
    for (&id, asides) in main_line.iter().zip(&annotations.asides) {
        Grafter { tree: &mut tree, main: id, open: Vec::new() }.take(asides)?;
    }
    let winner = |result| Color::ALL.into_iter().find(|&color| GameResult::from_winner(Some(color)) == result);
    let reason = tag(&annotations.tags, "Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
    let declared = read.result.map(|result| Ending::new(winner(result), reason.unwrap_or("the recorded result")));
    let source = Source { tags: annotations.tags.clone(), next_id: tree.next_id };
    let main_end = main_line.pop().filter(|&end| end != ROOT).unwrap_or_else(|| tree.end_of(ROOT));
    let mut record = Record::of(tree, main_end, declared);
    record.source = Some(source);
    Ok(record)
}

/// Hangs what is written after one move of the main line on the tree.
struct Grafter<'a> {
    tree: &'a mut Tree,
    main: NodeId,
    open: Vec<Variation>,
}

#[derive(Default)]
struct Variation {
    /// Its last move so far, with the position after it.
    last: Option<(NodeId, Position)>,
    /// The comments that came before its first move.
    intro: String,
    /// After a word that is no legal move, the rest of it is kept as a comment.
    is_prose: bool,
}

impl Grafter<'_> {
    fn take(&mut self, asides: &[Aside]) -> Result<(), Refusal> {
        for aside in asides {
            match aside {
                Aside::Mark(mark) => self.mark(nag(*mark)),
                Aside::Comment(text) => self.comment(text),
                Aside::Word(word) if self.open.is_empty() => self.mark(word.clone()),
                Aside::Word(word) => self.variation_word(word)?,
                Aside::Open => self.open.push(Variation { is_prose: self.is_prose(), ..Variation::default() }),
                Aside::Close => {
                    let unplaced = self.open.pop().map(|variation| variation.intro);
                    self.comment(&unplaced.unwrap_or_default());
                }
            }
        }
        Ok(())
    }

    fn is_prose(&self) -> bool {
        self.open.last().is_some_and(|variation| variation.is_prose)
    }

    /// The move that was read last, among those of the lines that are still open.
    fn current(&self) -> NodeId {
        self.open.iter().rev().find_map(|variation| Some(variation.last.as_ref()?.0)).unwrap_or(self.main)
    }

    fn comment(&mut self, text: &str) {
        match self.open.last_mut() {
            Some(Variation { last: None, intro, .. }) => append(intro, text),
            _ => self.tree.notes(self.current()).add_comment(text),
        }
    }

    fn mark(&mut self, mark: String) {
        match self.open.last() {
            Some(Variation { last: None, .. }) => self.comment(&mark),
            _ if self.current() == ROOT => self.comment(&mark),
            _ => self.tree.notes(self.current()).add_mark(mark),
        }
    }

    fn variation_word(&mut self, word: &str) -> Result<(), Refusal> {
        let is_number = word.trim_matches(|c: char| c.is_ascii_digit() || ".…".contains(c)).is_empty();
        let is_played = match Word::of(word) {
            _ if self.is_prose() => false,
            Word::Move(text) => self.play(|position| parse_move(position, text).ok())?,
            Word::NullMove => self.play(|position| position.allows_null_move().then_some(Move::NULL))?,
            Word::End(_) => false,
            Word::Decoration if is_number => return Ok(()),
            Word::Decoration => {
                self.mark(Judgement::in_word(word).map_or_else(|| word.to_owned(), nag));
                return Ok(());
            }
        };
        if is_played {
            Judgement::in_word(word).into_iter().for_each(|mark| self.mark(nag(mark)));
        } else {
            self.open.last_mut().into_iter().for_each(|variation| variation.is_prose = true);
            self.comment(word);
        }
        Ok(())
    }

    /// Returns whether `read` found a legal move.
    fn play(&mut self, read: impl Fn(&Position) -> Option<Move>) -> Result<bool, Refusal> {
        let at = |id| (id, *self.tree.game_at(id).position());
        let origins = match self.open.last().and_then(|variation| variation.last) {
            Some(last) => vec![last],
            // A variation replaces the move before it, but some annotators use one to go on after the last move.
            None => vec![at(self.tree.node(self.current()).parent), at(self.current())],
        };
        let found = origins.into_iter().find_map(|(parent, position)| Some((parent, position, read(&position)?)));
        let (Some((parent, position, mv)), Some(variation)) = (found, self.open.last_mut()) else { return Ok(false) };
        let id = self.tree.add(parent, &position, mv)?;
        append(&mut self.tree.notes(id).intro, &std::mem::take(&mut variation.intro));
        variation.last = Some((id, position.play(mv)));
        Ok(true)
    }
}
