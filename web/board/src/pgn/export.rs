//! Writes a tree as PGN.

use flenn_formats::{Aside, GameResult, Judgement, write_annotated_pgn};
use flenn_rules::Color;

use crate::record::{Record, Tags};
use crate::seat::Side;
use crate::tree::{Node, NodeId, ROOT, Tree};

pub fn export(record: &Record, tags: &Tags) -> String {
    let (tree, game) = (&record.tree, record.tree.game_at(record.main_end));
    let mut asides = vec![vec![Aside::Comment(tree.node(ROOT).notes.comment.clone())]];
    for node in tree.path(record.main_end) {
        asides.last_mut().into_iter().for_each(|before| before.push(Aside::Comment(node.notes.intro.clone())));
        let mut after = Vec::from_iter(node.notes.marks.iter().map(|word| mark(word)));
        after.push(Aside::Comment(node.notes.comment.clone()));
        siblings(tree, node, &mut after);
        if node.id == record.main_end {
            // Analysis after the game's end is a variation that repeats the last move.
            for &next in &node.children {
                after.extend([Aside::Open, Aside::Word(numbered(node))]);
                line(tree, next, &mut after);
            }
        }
        asides.push(after);
    }
    // A loaded game keeps its own result, even `*`.
    let ending = if record.was_loaded(record.main_end) {
        record.declared.clone()
    } else {
        record.ending_at(record.main_end, &game)
    };
    let result = ending.map(|ending| GameResult::from_winner(ending.winner.map(Color::from)));
    let tags: Vec<_> = tags.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
    write_annotated_pgn(&tags, &game, &asides, result)
}

fn mark(word: &str) -> Aside {
    Judgement::in_word(word).map_or_else(|| Aside::Word(word.to_owned()), Aside::Mark)
}

fn numbered(node: &Node) -> String {
    format!("{}{} {}", node.number, if node.color == Side::White { "." } else { "..." }, node.san)
}

/// The variations that replace `node`, which is the first of its parent's moves.
fn siblings(tree: &Tree, node: &Node, asides: &mut Vec<Aside>) {
    for &sibling in &tree.node(node.parent).children[1..] {
        asides.push(Aside::Open);
        line(tree, sibling, asides);
    }
}

/// The moves from `first` to the end of its variation, and the closing bracket.
fn line(tree: &Tree, first: NodeId, asides: &mut Vec<Aside>) {
    let (mut next, mut needs_number) = (Some(first), true);
    while let Some(node) = next.map(|id| tree.node(id)) {
        let comment = |text: &String| (!text.is_empty()).then(|| Aside::Comment(text.clone()));
        asides.extend(comment(&node.notes.intro));
        let begins_turn = node.color == Side::White && tree.node(node.parent).color == Side::Black;
        let mut word = if needs_number || begins_turn { numbered(node) } else { node.san.clone() };
        let mut marks = node.notes.marks.iter().map(|word| mark(word)).peekable();
        if let Some(Aside::Mark(judgement)) = marks.next_if(|mark| matches!(mark, Aside::Mark(_))) {
            word += judgement.suffix();
        }
        asides.push(Aside::Word(word));
        let bare = asides.len();
        asides.extend(marks.chain(comment(&node.notes.comment)));
        if node.id != first {
            siblings(tree, node, asides);
        }
        (next, needs_number) = (node.children.first().copied(), asides.len() > bare);
    }
    asides.push(Aside::Close);
}
