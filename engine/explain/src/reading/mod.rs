//! The score taken apart in two ways, each of which adds up to it: into facts, and into the terms that the net sums.

pub(crate) mod circuit;
mod gates;
pub(crate) mod sentences;
mod shares;

use std::collections::BTreeMap;

use flenn::layers::{Part, Topic, material_sign, stage};
use flenn::{Evaluator, KnownEnding, MAX_SCORE};
use flenn_rules::{Bitboard, Color, MODEL_PIECES, Position, Square, excerpt, role_name};

pub(crate) use circuit::Usual;
use circuit::{Circuit, Input};
pub use shares::Fact;
pub(crate) use shares::difference;

/// A score with its reasons. `bias` and the facts add up to `cp`, and so do `bias` and the terms.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Centipawns for the side to move.
    pub cp: i32,
    /// What is due to rounding. With a net of format 2 or 3, which has no facts or terms, it is the net's whole score.
    pub bias: f64,
    /// The facts that the two sides do not share, the largest first.
    pub facts: Vec<Fact>,
    /// Every gate, each extra piece, each count of a variant, and any known ending; the largest first.
    pub terms: Vec<Term>,
}

/// One node's share in a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Term {
    /// Its name, the same in every position: `and.own.17`, `xor.enemy.14`, `material.own.rook.0`.
    pub node: String,
    /// Its topic, or the two that a gate joins.
    pub label: String,
    /// For a gate, the facts that lead its two inputs, joined by its logic.
    pub detail: String,
    /// From zero to one.
    pub truth: f64,
    /// Centipawns for the side to move, in proportion to the truth.
    pub cp: f64,
    /// The squares that the detail is about.
    pub squares: Vec<Square>,
    /// For a gate that two facts lead: the centipawns by which the weaker of them moves it.
    pub joint_cp: f64,
}

/// Why a node could not be forced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadingError {
    /// No term has this name.
    #[error("no node is named '{0}': eval lists them, with names like and.own.17 or material.own.rook.0")]
    UnknownNode(String),
    /// The truth is out of range.
    #[error("the truth of {0} must be from 0 to 1, not {1}")]
    NoTruth(String, f64),
}

/// The forced truths by the names of their nodes, each with whether its node has been met.
#[derive(Default)]
struct Forcing<'a>(BTreeMap<&'a str, (f64, bool)>);

impl Forcing<'_> {
    fn take(&mut self, node: impl FnOnce() -> String) -> Option<f64> {
        let (truth, is_met) = (!self.0.is_empty()).then(|| self.0.get_mut(node().as_str()))??;
        *is_met = true;
        Some(*truth)
    }

    /// A term that is true unless it is forced.
    fn term(&mut self, node: String, label: &str, detail: String, squares: Bitboard, cp: f64) -> Term {
        let truth = self.take(|| node.clone()).unwrap_or(1.0);
        Term {
            node,
            label: label.to_owned(),
            detail,
            truth,
            cp: cp * truth + 0.0,
            squares: squares.into_iter().collect(),
            joint_cp: 0.0,
        }
    }
}

/// The score with its facts and its terms. Each of `forced` gives a term or a pattern, by its name, a truth from zero
/// to one; the gates over it follow.
pub fn read(evaluator: &mut Evaluator, position: &Position, forced: &[(String, f64)]) -> Result<Reading, ReadingError> {
    if let Some((node, truth)) = forced.iter().find(|(_, truth)| !(0.0..=1.0).contains(truth)) {
        return Err(ReadingError::NoTruth(excerpt(node), *truth));
    }
    let mut forcing = Forcing(forced.iter().map(|(node, truth)| (node.as_str(), (*truth, false))).collect());
    let (score, net) = (evaluator.net_score(position), evaluator.net());
    let (mut facts, mut terms, mut bias) = (Vec::new(), Vec::new(), f64::from(score));
    if !net.is_older() {
        let usual = Usual::of(net);
        let circuit = Circuit::of(net, &usual, position);
        terms = all_terms(&circuit, &usual, position, &mut Forcing::default());
        (facts, bias) = (shares::facts(&circuit, position, total(&terms)), bias - total(&terms));
        if !forced.is_empty() {
            terms = all_terms(&circuit, &usual, position, &mut forcing);
        }
    }
    let about_all = |topic, text: &str, squares, cp| {
        Fact::new(position, topic, text.to_owned(), position.turn(), (None, squares), cp)
    };
    let sum = bias + total(&terms);
    if let Some(KnownEnding { name, cp, .. }) = KnownEnding::of(position, sum.round() as i32) {
        let ending =
            forcing.term("ending".to_owned(), "ending", name.to_owned(), position.occupied(), f64::from(cp) - sum);
        facts.push(Fact { color: None, role: None, ..about_all("ending", name, position.occupied(), ending.cp) });
        terms.push(ending);
    }
    if let Some((node, _)) = forcing.0.iter().find(|(_, (_, is_met))| !is_met) {
        return Err(ReadingError::UnknownNode(excerpt(node)));
    }
    if !forced.is_empty() {
        let change = total(&terms) - facts.iter().map(|fact| fact.cp).sum::<f64>();
        facts.push(about_all("forced", "nodes are forced", Bitboard::EMPTY, change));
    }

    facts.sort_by(|a, b| b.cp.abs().total_cmp(&a.cp.abs()));
    terms.sort_by(|a, b| b.cp.abs().total_cmp(&a.cp.abs()));
    let sum = bias + total(&terms);
    let capped = sum.clamp((-MAX_SCORE).into(), MAX_SCORE.into());
    Ok(Reading { cp: capped.round() as i32, bias: bias + capped - sum, facts, terms })
}

fn total(terms: &[Term]) -> f64 {
    terms.iter().map(|term| term.cp).sum()
}

fn all_terms(circuit: &Circuit, usual: &Usual, position: &Position, forcing: &mut Forcing) -> Vec<Term> {
    let (mut terms, gates_at_rest) = gates::terms(circuit, usual, position, forcing);
    let (material, viewer) = (Topic::Material.name(), |color| if color == position.turn() { "own" } else { "enemy" });
    let stage_bias = f32::from(circuit.net.values(Part::StageBias)[stage(position)]) / Part::StageBias.unit();
    let cp = gates_at_rest + f64::from(stage_bias) * f64::from(material_sign(position));
    let detail = format!("{} pieces on the board, with every gate at rest", position.occupied().count());
    terms.push(forcing.term("material.stage".to_owned(), material, detail, Bitboard::EMPTY, cp));

    for shares::Lead { kind, seen, leader, count, worth } in shares::leads(circuit, position) {
        let key =
            if kind.is_of_chess() { role_name(seen).to_owned() } else { position.rules().symbol(kind, Color::Black) };
        for copy in 0..count {
            let node = format!("material.{}.{key}.{copy}", viewer(leader));
            let detail = format!("{} has an extra {}", crate::words::side(leader), position.name_of(kind));
            terms.push(forcing.term(node, material, detail, position.of_kind(leader, kind), worth));
        }
    }
    for Input { holding, usual_standing, own_standing, .. } in &circuit.inputs {
        let (cp, kind) = (usual_standing + own_standing, holding.fact.kind);
        if cp != 0.0 {
            let piece = holding.fact.role().map(role_name).or(holding.fact.model().map(|model| MODEL_PIECES[model]));
            let piece = piece.map(|name| format!(".{name}")).unwrap_or_default();
            let (node, (detail, squares)) = (
                format!("standing.{}.{}{piece}", viewer(holding.color), kind.name()),
                sentences::sentence(position, holding),
            );
            terms.push(forcing.term(node, kind.topic().name(), detail, squares, cp));
        }
    }
    terms
}

/// What each piece is worth to its side where it stands: the centipawns lost by taking it off the board. Royals, which
/// cannot be taken off, are left out.
pub fn piece_values(evaluator: &mut Evaluator, position: &Position) -> Vec<(Square, i32)> {
    let (score, mover) = (evaluator.score(position), position.turn());
    let value = |square: Square| {
        let loss = score - evaluator.score(&position.without(square));
        (square, if position.side(mover).contains(square) { loss } else { -loss })
    };
    (position.occupied() & !position.royals(mover) & !position.royals(!mover)).into_iter().map(value).collect()
}
