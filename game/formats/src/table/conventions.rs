//! What a table's numbers mean: pawns or centipawns, and White's or the mover's. Its first rows show which.

use flenn_rules::{Color, Position};

use super::columns::{Columns, is_points, known_cells};
use crate::error::{Ambiguity, Flaw};
use crate::start::Starts;
use crate::values::{self, Score, material_lead, median_size};
use crate::{Eval, GameResult, ScoreOptions, ScoreUnit, ScoreView};

/// Most scores in pawns are smaller than this, and most in centipawns larger.
const TYPICAL_SIZE_BETWEEN_UNITS: f64 = 15.0;
/// A lead in material that says who is ahead.
const CLEAR_LEAD_PAWNS: f64 = 2.0;
/// A score that says who is ahead.
const CLEAR_LEAD_CP: i32 = 100;
/// How many more rows must speak for the mover's view than against it, for it to be taken unasked.
const CONVINCING_ROWS: usize = 5;

#[derive(Clone, Copy)]
pub struct Conventions {
    scores: Result<(ScoreUnit, ScoreView), Ambiguity>,
    /// Whether the unit was judged to be centipawns, which leaves any score with a fraction unexplained.
    refuses_fractions: bool,
    /// Whether results are 1, 0 and -1, in place of 1, 0.5 and 0.
    has_signed_results: bool,
    /// Whose points a result is, if it is a number.
    results_view: ScoreView,
}

/// One of the first rows.
struct Sample<'a> {
    position: Position,
    number: Option<f64>,
    result: Option<&'a str>,
}

impl Conventions {
    pub fn of(columns: &Columns, rows: &[Vec<String>], starts: &mut Starts) -> Self {
        let is_loss = |cell| Score::parse(cell) == Some(Score::Number(-1.0));
        let mut conventions = Self {
            scores: columns.ambiguity.map_or(Ok((ScoreUnit::Centipawns, ScoreView::White)), Err),
            refuses_fractions: false,
            has_signed_results: columns.result.is_some_and(|column| known_cells(rows, column).any(is_loss)),
            results_view: ScoreView::White,
        };
        if columns.score.is_none() && columns.result.is_none() {
            return conventions;
        }
        let samples: Vec<Sample> = rows.iter().filter_map(|row| Sample::of(row, columns, starts)).collect();
        if let Some(column) = columns.score {
            let ScoreOptions { unit, view, .. } = starts.options().scores;
            let (unit, view) = (columns.heading.unit.or(unit), columns.heading.view.or(view));
            let judged = unit.map_or_else(|| judge_unit(&samples, rows, column, columns), Ok);
            conventions.refuses_fractions = unit.is_none() && matches!(judged, Ok(ScoreUnit::Centipawns));
            conventions.scores =
                judged.and_then(|unit| Ok((unit, view.map_or_else(|| conventions.judge_view(&samples, unit), Ok)?)));
        }
        conventions.results_view = conventions.judge_results_view(&samples);
        conventions
    }

    pub fn ambiguity(&self) -> Option<Ambiguity> {
        self.scores.err()
    }

    /// The score for the side to move. `None` if the table is ambiguous.
    pub fn eval(&self, score: Score, text: &str, turn: Color) -> Result<Option<Eval>, Flaw> {
        let Ok((unit, view)) = self.scores else { return Ok(None) };
        if self.refuses_fractions && score.number().is_some_and(|number| number.fract() != 0.0) {
            return Err(Flaw::value(text, "a score in whole centipawns like the others; --scores names the unit"));
        }
        Ok(Some(score.in_unit(unit).seen_by(if view == ScoreView::White { turn } else { Color::White })))
    }

    pub fn result(&self, text: &str, turn: Color) -> Option<GameResult> {
        values::result(text).or_else(|| {
            let side = if self.results_view == ScoreView::White { Color::White } else { turn };
            let lead = self.lead_of_points(text)?;
            Some(GameResult::from_winner((lead != 0.0).then_some(side ^ (lead < 0.0))))
        })
    }

    /// 1, 0 or -1 for a win, a draw or a loss that is written as a number.
    fn lead_of_points(&self, text: &str) -> Option<f64> {
        let points = Score::parse(text)?.number()?;
        let lead = if self.has_signed_results { points } else { 2.0 * points - 1.0 };
        [1.0, 0.0, -1.0].contains(&lead).then_some(lead)
    }

    /// Material decides where it can, since results that are numbers may be the mover's too.
    fn judge_view(&self, samples: &[Sample], unit: ScoreUnit) -> Result<ScoreView, Ambiguity> {
        let score = |sample: &Sample| sample.clear_score(unit);
        let result = |sample: &Sample| match self.result(sample.result?, Color::White)? {
            GameResult::Draw => None,
            result => Some(if result == GameResult::WhiteWins { 1.0 } else { -1.0 }),
        };
        let by_material = Votes::count(samples, score, |sample| sample.clear_material());
        let by_results = Votes::count(samples, score, result);
        let all = Votes { white: by_material.white + by_results.white, mover: by_material.mover + by_results.mover };
        if by_material.show_mover() || by_results.show_mover() || all.show_mover() {
            Ok(ScoreView::Mover)
        } else if by_material.mover > by_material.white || all.mover > all.white {
            Err(Ambiguity::View)
        } else {
            Ok(ScoreView::White)
        }
    }

    fn judge_results_view(&self, samples: &[Sample]) -> ScoreView {
        let points = |sample: &Sample| self.lead_of_points(sample.result?).filter(|&lead| lead != 0.0);
        let whites_lead = |sample: &Sample| match (self.scores, sample.number) {
            (Ok((unit, ScoreView::Mover)), Some(_)) => {
                Some(sample.clear_score(unit)? * sample.position.turn().fold_wb(1.0, -1.0))
            }
            (Ok((unit, ScoreView::White)), Some(_)) => sample.clear_score(unit),
            _ => sample.clear_material(),
        };
        let votes = Votes::count(samples, points, whites_lead);
        let follows_scores = matches!(self.scores, Ok((_, ScoreView::Mover))) && votes.mover > votes.white;
        if follows_scores || votes.show_mover() { ScoreView::Mover } else { ScoreView::White }
    }
}

impl<'a> Sample<'a> {
    fn of(row: &'a [String], columns: &Columns, starts: &mut Starts) -> Option<Self> {
        let cell = |column: Option<usize>| row.get(column?).map(String::as_str).filter(|c| !values::is_unknown(c));
        let position = starts.position(cell(columns.variant), Some(cell(Some(columns.fen))?)).ok()?;
        let number = cell(columns.score).and_then(Score::parse).and_then(Score::number);
        Some(Self { position, number, result: cell(columns.result) })
    }

    fn clear_score(&self, unit: ScoreUnit) -> Option<f64> {
        let is_clear = |number: &f64| matches!(Score::Number(number.abs()).in_unit(unit), Eval::Cp(CLEAR_LEAD_CP..));
        self.number.filter(is_clear)
    }

    /// In other games than chess, material may be a burden.
    fn clear_material(&self) -> Option<f64> {
        Some(material_lead(&self.position)).filter(|lead| lead.abs() >= CLEAR_LEAD_PAWNS && self.position.is_orthodox())
    }
}

fn judge_unit(
    samples: &[Sample],
    rows: &[Vec<String>],
    column: usize,
    columns: &Columns,
) -> Result<ScoreUnit, Ambiguity> {
    let numbers: Vec<f64> = known_cells(rows, column).filter_map(|cell| Score::parse(cell)?.number()).collect();
    // An unquoted decimal comma splits a score in two.
    let is_split = |row: &&Vec<String>| {
        columns.width.is_some_and(|width| row.len() == width + 1)
            && row.get(column + 1).is_some_and(|cell| cell.len() <= 2 && cell.parse::<u8>().is_ok())
    };
    let fractions =
        numbers.iter().filter(|number| number.fract() != 0.0).count() + rows.iter().filter(is_split).count();
    let are_small = median_size(numbers.iter().copied()) < TYPICAL_SIZE_BETWEEN_UNITS;
    let could_be_results = known_cells(rows, column).all(is_points) && columns.result.is_none();
    let could_be_probabilities = numbers.iter().all(|number| (0.0..=1.0).contains(number));
    // A score of 9 for a queen.
    let counts_material =
        |sample: &Sample| Some((0.3..3.0).contains(&(sample.number? / sample.clear_material()?).abs()));
    let (like_pawns, unlike): (Vec<bool>, Vec<bool>) = samples.iter().filter_map(counts_material).partition(|&is| is);
    if could_be_results && numbers.iter().any(|&number| number != 0.0) {
        Err(Ambiguity::Results)
    } else if fractions == 0 {
        if are_small && like_pawns.len() > unlike.len() { Err(Ambiguity::Unit) } else { Ok(ScoreUnit::Centipawns) }
    } else if are_small {
        if could_be_probabilities { Err(Ambiguity::Unit) } else { Ok(ScoreUnit::Pawns) }
    } else if 2 * fractions < numbers.len() {
        Ok(ScoreUnit::Centipawns)
    } else {
        Err(Ambiguity::Unit)
    }
}

/// The rows with Black to move that fit each view.
#[derive(Clone, Copy, Default)]
struct Votes {
    white: usize,
    mover: usize,
}

impl Votes {
    /// Holds the sign of each `value` against that of `whites_lead`. With White to move they agree in either view, and
    /// if they mostly do not, as in a file of puzzles, the lead is no evidence.
    fn count(
        samples: &[Sample],
        value: impl Fn(&Sample) -> Option<f64>,
        whites_lead: impl Fn(&Sample) -> Option<f64>,
    ) -> Self {
        let tally = |turn: Color| {
            let rows = samples.iter().filter(|sample| sample.position.turn() == turn);
            let agreements: Vec<bool> = rows.filter_map(|row| Some(value(row)? * whites_lead(row)? > 0.0)).collect();
            let agree = agreements.iter().filter(|&&agrees| agrees).count();
            Self { white: agree, mover: agreements.len() - agree }
        };
        let control = tally(Color::White);
        if 2 * control.white >= 3 * control.mover { tally(Color::Black) } else { Self::default() }
    }

    fn show_mover(self) -> bool {
        self.mover >= 2 * self.white + CONVINCING_ROWS
    }
}
