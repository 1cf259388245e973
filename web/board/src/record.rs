//! One game: its tree of moves, its tags and its result.

use flenn_formats::Judgement;
use flenn_rules::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::seat::Side;
use crate::tree::{NodeId, ROOT, Tree};

pub type Tags = Vec<(String, String)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub reason: String,
}

impl Ending {
    pub fn new(winner: Option<Color>, reason: impl ToString) -> Self {
        Self { winner: winner.map(Side::from), reason: reason.to_string() }
    }

    pub fn on_board(game: &Game) -> Option<Self> {
        game.outcome().map(|end| Self::new(end.winner, end.reason))
    }
}

/// Where a game came from, if that was a PGN.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub tags: Tags,
    /// Its moves are those with lower ids.
    pub next_id: NodeId,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub tree: Tree,
    pub source: Option<Source>,
    /// The last move of the game itself. Any moves after it are analysis.
    pub main_end: NodeId,
    /// The end of the main line, where the board does not show it: a resignation, say.
    pub declared: Option<Ending>,
    /// The last move of the current line.
    tip: NodeId,
    /// The current line.
    game: Game,
}

impl Record {
    pub fn new(start: Position) -> Self {
        Self::of(Tree::new(start), ROOT, None)
    }

    pub fn of(tree: Tree, main_end: NodeId, declared: Option<Ending>) -> Self {
        Self { game: tree.game_at(main_end), tree, source: None, main_end, declared, tip: main_end }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn tip(&self) -> NodeId {
        self.tip
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn go_to(&mut self, id: NodeId) {
        (self.tip, self.game) = (id, self.tree.game_at(id));
    }

    /// How the current line has ended.
    pub fn ending(&self) -> Option<Ending> {
        self.ending_at(self.tip, &self.game)
    }

    /// How the `game` that leads to `id` has ended. Players need not claim a draw, so a declared result outranks the
    /// board; but where they agree, the board knows the cause.
    pub fn ending_at(&self, id: NodeId, game: &Game) -> Option<Ending> {
        let declared = self.declared.clone().filter(|_| id == self.main_end);
        let agrees = |shown: &Ending| declared.as_ref().is_none_or(|declared| declared.winner == shown.winner);
        Ending::on_board(game).filter(agrees).or(declared)
    }

    pub fn was_loaded(&self, id: NodeId) -> bool {
        self.source.as_ref().is_some_and(|source| id < source.next_id)
    }

    /// The move after which the current line has `ply` half-moves.
    pub fn node_at(&self, ply: usize) -> Result<NodeId, Refusal> {
        let ids = [ROOT].into_iter().chain(self.tree.path(self.tip).into_iter().map(|node| node.id));
        ids.into_iter().nth(ply).ok_or(Refusal::NotNow("the game is not that long"))
    }

    /// Plays a legal move at the end of the current line.
    pub fn push(&mut self, mv: Move) -> Result<(), Refusal> {
        let id = self.tree.add(self.tip, self.game.position(), mv)?;
        // PGN cannot hang a variation on a game with no moves.
        if self.tip == self.main_end && (self.declared.is_none() || self.tip == ROOT) {
            self.tree.put_first(id);
            self.main_end = id;
        }
        self.tip = id;
        self.game.play(mv);
        Ok(())
    }

    /// Plays a move after `parent`, as a variation if another was played there. Its line becomes the current one.
    pub fn explore(&mut self, parent: NodeId, text: &str) -> Result<(), Refusal> {
        let (before, game) = (self.tip, self.tree.game_at(parent));
        if !game.position().has_move() {
            return Err(Refusal::GameOver);
        }
        let mv = game.position().parse_move(text)?;
        (self.tip, self.game) = (parent, game);
        self.push(mv).inspect_err(|_| self.go_to(before))
    }

    /// Deletes a move with all that follows it. A result that came after it goes too.
    pub fn delete(&mut self, id: NodeId) -> Result<(), Refusal> {
        if id == ROOT {
            return Err(Refusal::NotNow("there is no move to delete"));
        }
        let parent = self.tree.node(id).parent;
        let [ends_main_line, ends_current_line] = [self.main_end, self.tip].map(|end| self.tree.descends(end, id));
        self.tree.remove(id);
        if ends_main_line {
            (self.main_end, self.declared) = (parent, None);
            if parent == ROOT {
                self.main_end = self.tree.end_of(ROOT);
            }
        }
        if ends_current_line {
            self.go_to(parent);
        }
        Ok(())
    }

    /// Puts the variation that holds `id` in the place of the line that it branches from.
    pub fn promote(&mut self, id: NodeId) -> Result<(), Refusal> {
        let branches = |id: &NodeId| {
            let parent = self.tree.node(self.tree.node(*id).parent);
            parent.children[0] != *id || parent.id == self.main_end
        };
        let first = self.tree.path(id).iter().rev().map(|node| node.id).find(branches);
        let first = first.ok_or(Refusal::NotNow("this is the main line"))?;
        if self.tree.descends(self.main_end, self.tree.node(first).parent) {
            if self.declared.is_some() {
                return Err(Refusal::NotNow("the main line holds the game's result, so it stays the main line"));
            }
            self.main_end = self.tree.end_of(first);
        }
        self.tree.put_first(first);
        Ok(())
    }

    /// Sets a move's comment and its one mark of judgement. Its other signs stay.
    pub fn annotate(&mut self, id: NodeId, comment: String, mark: Option<Judgement>) {
        let notes = self.tree.notes(id);
        notes.comment = comment;
        notes.marks.retain(|mark| Judgement::in_word(mark).is_none());
        notes.marks.splice(..0, mark.filter(|_| id != ROOT).map(nag));
    }
}

pub fn nag(mark: Judgement) -> String {
    format!("${}", mark.nag())
}

/// A tag's value, unless it says that it is unknown.
pub fn tag<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    let (_, value) = tags.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(name))?;
    Some(value.trim()).filter(|value| value.contains(|c| !"?.-* ".contains(c)))
}
