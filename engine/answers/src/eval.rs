//! A position's score without a search, as JSON and as tables.

use flenn::Evaluator;
use flenn_explain::{Fact, Group, Reading, ReadingError, Term, groups, largest_terms, piece_values};
use flenn_rules::{Color, Move, Position, Rank, Square};
use serde_json::{Value, json};

/// How many of the largest facts the text shows, unless it is told.
pub const FACTS_SHOWN: usize = 10;
const MOVES_SHOWN: usize = 5;

/// All that the net says of one position.
pub struct Evaluation {
    position: Position,
    reading: Reading,
    moves: Vec<(Move, f64)>,
    pieces: Vec<(Square, i32)>,
    net_is_older: bool,
}

impl Evaluation {
    /// `forced` gives nodes of the net a truth other than their own.
    pub fn of(evaluator: &mut Evaluator, position: &Position, forced: &[(String, f64)]) -> Result<Self, ReadingError> {
        Ok(Self {
            position: *position,
            reading: flenn_explain::read(evaluator, position, forced)?,
            moves: evaluator.possibilities(position),
            pieces: piece_values(evaluator, position),
            net_is_older: evaluator.net().is_older(),
        })
    }

    /// As `flenn eval --json` prints it.
    pub fn json(&self) -> Value {
        let Self { position, reading, moves, pieces, .. } = self;
        let move_json =
            |&(mv, possibility)| json!({"uci": position.uci(mv), "san": position.san(mv), "possibility": possibility});
        json!({
            "cp": reading.cp,
            "bias": reading.bias,
            "groups": groups(reading),
            "facts": reading.facts,
            "pieces": pieces.iter().map(|(square, cp)| json!({"square": square.to_string(), "cp": cp})).collect::<Value>(),
            "terms": largest_terms(reading, usize::MAX),
            "moves": moves.iter().map(move_json).collect::<Value>(),
        })
    }

    /// For a person, with the `top` largest facts.
    pub fn text(&self, top: usize) -> String {
        let Self { position, reading, moves, pieces, .. } = self;
        let likeliest: Vec<String> = moves
            .iter()
            .take(MOVES_SHOWN)
            .map(|&(mv, share)| format!("{} {:.0}%", position.san(mv), share * 100.0))
            .collect();
        let likeliest = if likeliest.is_empty() { "none".to_owned() } else { likeliest.join(", ") };
        let (mover, board) = (position.turn(), piece_table(position, pieces));
        let reasons = if self.net_is_older {
            "This net is of an older format, and has no facts to read. flenn-train distil converts it.\n".to_owned()
        } else {
            let facts = fact_table(&reading.facts[..top.min(reading.facts.len())]);
            format!("{}\n{facts}\n{}", group_table(&groups(reading), mover), gate_table(&reading.terms, top))
        };
        format!(
            "{:+} cp for {mover}\n\n{reasons}\nWhat each piece is worth where it stands:\n{board}\nmoves: {likeliest}",
            reading.cp
        )
    }
}

/// Each side's column is what its own facts are worth to it.
pub fn group_table(groups: &[Group], mover: Color) -> String {
    let mut text = format!("{:10}{:>7}{:>7}{:>11}\n", "topic", "White", "Black", format!("for {mover}"));
    let (sign, whole) = (mover.fold_wb(1.0, -1.0), |cp: f64| cp.round() as i32);
    for Group { label, cp, white, black, .. } in groups {
        text += &format!("{label:10}{:>+7}{:>+7}{:>+11}\n", whole(white * sign), whole(-black * sign), whole(*cp));
    }
    text
}

/// A row for each fact.
pub fn fact_table(facts: &[Fact]) -> String {
    let rows = facts.iter().map(|Fact { topic, text, cp, .. }| format!("{cp:>+6.0}  {topic:9} {text}\n"));
    format!("{:>6}  {:9} fact\n{}", "cp", "topic", rows.collect::<String>())
}

/// The gates that depend most on a pair of facts.
fn gate_table(terms: &[Term], rows: usize) -> String {
    let mut pairs: Vec<&Term> = terms.iter().filter(|term| term.joint_cp > 0.0).collect();
    pairs.sort_by(|a, b| b.joint_cp.total_cmp(&a.joint_cp));
    let rows = pairs.into_iter().take(rows.div_ceil(2)).map(|Term { node, detail, truth, cp, .. }| {
        format!("{cp:>+6.0}  {truth:5.2}  {node:17} {}\n", detail.replacen(") ", &format!(")\n{:33}", ""), 1))
    });
    format!("{:>6}  truth  {:17} facts\n{}", "cp", "gate", rows.collect::<String>())
}

fn piece_table(position: &Position, values: &[(Square, i32)]) -> String {
    let cell = |square: Square| {
        let vacant = || format!("{:>7}", if position.walls().contains(square) { '#' } else { '.' });
        let Some(kind) = position.kind_at(square) else { return vacant() };
        let letter = position.rules().symbol(kind, position.color_on(square));
        let value = values.iter().find(|(at, _)| *at == square).map(|(_, cp)| cp.to_string());
        format!("{:>7}", format!("{letter}{}", value.unwrap_or_default()))
    };
    let (files, ranks) = (position.rules().size().files(), position.rules().size().ranks());
    let width = ranks.len().to_string().len();
    let row = |&rank: &Rank| {
        let cells: String = files.iter().map(|&file| cell(Square::from_coords(file, rank))).collect();
        format!("{:>width$}{cells}\n", rank.to_string())
    };
    let files: String = files.iter().map(|file| format!("{:>7}", file.char())).collect();
    format!("{}{:width$}{files}\n", ranks.iter().rev().map(row).collect::<String>(), "")
}
