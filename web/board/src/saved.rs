//! A room as JSON, in this version and the one before.

use std::collections::HashMap;

use flenn_rules::{Catalog, Move, Position};
use serde::{Deserialize, Serialize};

use crate::record::{Ending, Record, Source};
use crate::refusal::Refusal;
use crate::room::{Room, RoomSettings};
use crate::setup::start_position;
use crate::shelf::Shelf;
use crate::tree::{NodeId, Notes, ROOT, Tree};

const VERSION: u64 = 2;

/// Why saved bytes are not a room.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Damage {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Game(#[from] Refusal),
    #[error("its move {0} is out of place")]
    Node(NodeId),
    #[error("it has version {0}, and this flenn reads versions up to {VERSION}")]
    Version(u64),
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedRoom<Games> {
    version: u64,
    spec: String,
    fen: String,
    #[serde(flatten)]
    settings: RoomSettings,
    #[serde(flatten)]
    games: Games,
}

#[derive(Serialize, Deserialize)]
struct Games<S> {
    /// The start first, and each move after its parent and its earlier siblings.
    nodes: Vec<SavedNode>,
    next_id: NodeId,
    main_end: NodeId,
    tip: NodeId,
    declared: Option<Ending>,
    source: Option<Source>,
    shelf: S,
}

#[derive(Serialize, Deserialize)]
struct SavedNode {
    id: NodeId,
    parent: NodeId,
    #[serde(rename = "move")]
    uci: String,
    #[serde(flatten)]
    notes: Notes,
}

/// Version 1 had the current line, and the main line if that was another.
#[derive(Deserialize)]
struct Lines {
    line: Line,
    main_line: Option<Line>,
}

#[derive(Deserialize)]
struct Line {
    moves: Vec<String>,
    /// Each with the index of the move that it follows.
    comments: Vec<(usize, String)>,
    declared: Option<Ending>,
}

impl Room {
    /// One line of JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Record { tree, main_end, declared, source, .. } = &self.record;
        let (mut nodes, mut pending) = (Vec::new(), vec![ROOT]);
        while let Some(node) = pending.pop().map(|id| tree.node(id)) {
            nodes.push(SavedNode {
                id: node.id,
                parent: node.parent,
                uci: node.uci.clone(),
                notes: node.notes.clone(),
            });
            pending.extend(node.children.iter().rev());
        }
        let (declared, source, tip) = (declared.clone(), source.clone(), self.record.tip());
        let games =
            Games { nodes, next_id: tree.next_id, main_end: *main_end, tip, declared, source, shelf: &self.shelf };
        let (spec, fen) = (self.spec().to_owned(), tree.start().to_string());
        let saved = SavedRoom { version: VERSION, spec, fen, settings: self.settings.clone(), games };
        serde_json::to_vec(&saved).expect("every map has strings for keys")
    }

    /// Reads what [`Room::to_bytes`] wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Damage> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match serde_json::from_slice::<Versioned>(bytes)?.version {
            1 => serde_json::from_slice::<SavedRoom<Lines>>(bytes)?.into_room(Lines::replay),
            VERSION => serde_json::from_slice::<SavedRoom<Games<Shelf>>>(bytes)?.into_room(Games::replay),
            other => Err(Damage::Version(other)),
        }
    }
}

impl<G> SavedRoom<G> {
    fn into_room(self, replay: impl Fn(G, Position) -> Result<(Record, Shelf), Damage>) -> Result<Room, Damage> {
        let (record, shelf) = replay(self.games, start_position(&Catalog::default(), &self.spec, Some(&self.fen))?)?;
        Ok(Room { settings: self.settings, record, shelf })
    }
}

fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    let is_null = text == position.uci(Move::NULL) && position.allows_null_move();
    Ok(if is_null { Move::NULL } else { position.parse_move(text)? })
}

impl Games<Shelf> {
    fn replay(self, start: Position) -> Result<(Record, Shelf), Damage> {
        let (mut tree, mut positions) = (Tree::new(start), HashMap::from([(ROOT, start)]));
        for SavedNode { id, parent, uci, notes } in self.nodes {
            if id != ROOT {
                let position =
                    *positions.get(&parent).filter(|_| !positions.contains_key(&id)).ok_or(Damage::Node(id))?;
                let mv = read_move(&position, &uci)?;
                positions.insert(tree.insert(id, parent, &position, mv)?, position.play(mv));
            }
            *tree.notes(id) = notes;
        }
        tree.next_id = tree.next_id.max(self.next_id);
        let (main_end, tip) = (tree.find(self.main_end)?.id, tree.find(self.tip)?.id);
        if !tree.descends(tree.end_of(ROOT), main_end) {
            return Err(Damage::Node(main_end));
        }
        let mut record = Record::of(tree, main_end, self.declared);
        record.source = self.source;
        record.go_to(tip);
        Ok((record, self.shelf))
    }
}

impl Lines {
    fn replay(self, start: Position) -> Result<(Record, Shelf), Damage> {
        let (mut tree, main_line) = (Tree::new(start), self.main_line.as_ref().unwrap_or(&self.line));
        let (main_end, tip) = (main_line.graft(&mut tree)?, self.line.graft(&mut tree)?);
        let main_end = if main_end == ROOT { tip } else { main_end };
        let mut record = Record::of(tree, main_end, main_line.declared.clone());
        record.go_to(tip);
        Ok((record, Shelf::default()))
    }
}

impl Line {
    /// Returns its last move.
    fn graft(&self, tree: &mut Tree) -> Result<NodeId, Refusal> {
        let (mut last, mut position) = (ROOT, *tree.start());
        for (index, text) in self.moves.iter().enumerate() {
            let mv = read_move(&position, text)?;
            (last, position) = (tree.add(last, &position, mv)?, position.play(mv));
            if let Some((_, comment)) = self.comments.iter().find(|(after, _)| *after == index) {
                tree.notes(last).comment.clone_from(comment);
            }
        }
        Ok(last)
    }
}
