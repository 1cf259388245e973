//! A game's moves with their variations.

use std::collections::BTreeMap;

use flenn_rules::{Game, Move, Position};
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_NODES, MAX_PLIES};
use crate::refusal::Refusal;
use crate::seat::Side;

/// It is never given to another move of the same game, so a late message cannot mean the wrong one.
pub type NodeId = u32;

/// The start position. It has no move, but may have a comment.
pub const ROOT: NodeId = 0;

/// What an annotator wrote at one move. Comments are whole, with commands such as `[%clk 0:03:00]`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// As PGN has them: `$1`, `+-`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<String>,
    /// The comment before the first move of a variation.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub intro: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

impl Notes {
    pub fn add_comment(&mut self, text: &str) {
        append(&mut self.comment, text);
    }

    pub fn add_mark(&mut self, mark: String) {
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }
}

pub fn append(text: &mut String, more: &str) {
    text.extend([if text.is_empty() || more.is_empty() { "" } else { " " }, more]);
}

#[derive(Clone, Debug, Serialize)]
pub struct Node {
    pub id: NodeId,
    pub parent: NodeId,
    /// The first goes on with the line, and the others are variations of it.
    pub children: Vec<NodeId>,
    /// The half-moves up to here.
    pub ply: usize,
    #[serde(skip)]
    pub mv: Move,
    pub uci: String,
    pub san: String,
    pub color: Side,
    pub number: u32,
    #[serde(flatten)]
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Tree {
    start: Position,
    nodes: BTreeMap<NodeId, Node>,
    pub next_id: NodeId,
}

impl Node {
    fn new(id: NodeId, parent: NodeId, ply: usize, position: &Position, mv: Move) -> Self {
        let (uci, san, number) = (position.uci(mv), position.san(mv), position.move_number());
        let (children, notes) = Default::default();
        Self { id, parent, children, ply, mv, uci, san, color: position.turn().into(), number, notes }
    }
}

impl Tree {
    pub fn new(start: Position) -> Self {
        Self { start, nodes: [(ROOT, Node::new(ROOT, ROOT, 0, &start, Move::NULL))].into(), next_id: ROOT + 1 }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.values()
    }

    /// For an id that came from outside.
    pub fn find(&self, id: NodeId) -> Result<&Node, Refusal> {
        self.nodes.get(&id).ok_or(Refusal::NotNow("that move is no longer in the game"))
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[&id]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.nodes.get_mut(&id).expect("ids from outside are checked with `find`")
    }

    pub fn notes(&mut self, id: NodeId) -> &mut Notes {
        &mut self.node_mut(id).notes
    }

    /// The moves that lead to `id`, its own included.
    pub fn path(&self, id: NodeId) -> Vec<&Node> {
        let back = std::iter::successors(Some(self.node(id)), |node| Some(self.node(node.parent)));
        let mut path: Vec<_> = back.take_while(|node| node.id != ROOT).collect();
        path.reverse();
        path
    }

    /// Whether `id` is `ancestor`, or comes after it.
    pub fn descends(&self, id: NodeId, ancestor: NodeId) -> bool {
        ancestor == ROOT || self.path(id).iter().any(|node| node.id == ancestor)
    }

    /// The last move of the line that goes on from `id`.
    pub fn end_of(&self, id: NodeId) -> NodeId {
        std::iter::successors(Some(id), |&id| self.node(id).children.first().copied()).last().unwrap_or(id)
    }

    pub fn game_at(&self, id: NodeId) -> Game {
        let mut game = Game::new(self.start);
        self.path(id).iter().for_each(|node| game.play(node.mv));
        game
    }

    /// Adds `mv`, which is legal in the `position` after `parent`, unless it is there already.
    pub fn add(&mut self, parent: NodeId, position: &Position, mv: Move) -> Result<NodeId, Refusal> {
        if let Some(&known) = self.node(parent).children.iter().find(|&&child| self.node(child).mv == mv) {
            return Ok(known);
        }
        self.insert(self.next_id, parent, position, mv)
    }

    /// [`Tree::add`], for a move that has its id already.
    pub fn insert(&mut self, id: NodeId, parent: NodeId, position: &Position, mv: Move) -> Result<NodeId, Refusal> {
        let ply = self.node(parent).ply + 1;
        if ply > MAX_PLIES || self.nodes.len() > MAX_NODES || id == NodeId::MAX {
            return Err(Refusal::LongGame);
        }
        self.nodes.insert(id, Node::new(id, parent, ply, position, mv));
        self.node_mut(parent).children.push(id);
        self.next_id = self.next_id.max(id + 1);
        Ok(id)
    }

    /// Removes a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        self.node_mut(self.node(id).parent).children.retain(|&child| child != id);
        let mut doomed = vec![id];
        while let Some(node) = doomed.pop().and_then(|id| self.nodes.remove(&id)) {
            doomed.extend(node.children);
        }
    }

    /// Makes a move the first among its siblings.
    pub fn put_first(&mut self, id: NodeId) {
        self.node_mut(self.node(id).parent).children.sort_by_key(|&child| child != id);
    }
}
