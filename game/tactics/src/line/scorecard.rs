//! How well the themes found agree with a puzzle file's labels.

use flenn_rules::{Game, Move};

use super::{Theme, findings_after};

/// The counts of puzzles for one theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Those that carry its label.
    pub labelled: u64,
    /// Those in which it was found.
    pub found: u64,
    /// Those for which both hold.
    pub agreed: u64,
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl Tally {
    /// The share of finds that are labelled, if there are any.
    pub fn precision(self) -> Option<f64> {
        ratio(self.agreed, self.found)
    }

    /// The share of labels that were found, if there are any.
    pub fn recall(self) -> Option<f64> {
        ratio(self.agreed, self.labelled)
    }

    /// The harmonic mean of the two, if there is a find or a label.
    pub fn f1(self) -> Option<f64> {
        ratio(2 * self.agreed, self.found + self.labelled)
    }
}

/// A [`Tally`] for each theme.
#[derive(Clone, Debug, Default)]
pub struct Scorecard([Tally; Theme::ALL.len()]);

impl Scorecard {
    /// The themes that [`Scorecard::mean_f1`] covers.
    pub const MAIN_THEMES: [Theme; 10] = [
        Theme::Fork,
        Theme::Pin,
        Theme::Skewer,
        Theme::HangingPiece,
        Theme::DiscoveredAttack,
        Theme::DoubleCheck,
        Theme::BackRankMate,
        Theme::SmotheredMate,
        Theme::Promotion,
        Theme::Sacrifice,
    ];

    /// Counts one puzzle, whose solution goes on from the end of `game`.
    pub fn add(&mut self, game: &Game, solution: &[Move], labels: &[String]) {
        let found: Vec<Theme> = findings_after(game, solution).iter().map(|finding| finding.theme).collect();
        for (theme, tally) in Theme::ALL.into_iter().zip(&mut self.0) {
            let is_labelled = labels.iter().any(|label| label.eq_ignore_ascii_case(theme.name()));
            tally.labelled += u64::from(is_labelled);
            tally.found += u64::from(found.contains(&theme));
            tally.agreed += u64::from(is_labelled && found.contains(&theme));
        }
    }

    /// The counts for `theme`.
    pub fn tally(&self, theme: Theme) -> Tally {
        self.0[theme as usize]
    }

    /// The mean F1 of those of the main themes that have one.
    pub fn mean_f1(&self) -> Option<f64> {
        let scores: Vec<f64> = Self::MAIN_THEMES.into_iter().filter_map(|theme| self.tally(theme).f1()).collect();
        (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
    }
}
