//! The generalised sequential probability ratio test, on pairs of games.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::elo::score_of;
use crate::{Pentanomial, SettingError};

/// `ELO0,ELO1[,ALPHA,BETA]`: is an engine ELO0 or ELO1 stronger, in logistic Elo? Both error rates default to 0.05.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo: [f64; 2],
    alpha: f64,
    beta: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The difference is nearer ELO0: the change fails.
    H0,
    /// The difference is nearer ELO1: the change passes.
    H1,
}

impl FromStr for Sprt {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let (elo, alpha, beta) = match numbers.as_deref() {
            Some(&[elo0, elo1]) => ([elo0, elo1], 0.05, 0.05),
            Some(&[elo0, elo1, alpha, beta]) => ([elo0, elo1], alpha, beta),
            _ => return Err(SettingError::Sprt),
        };
        let is_sound = elo[0] < elo[1]
            && elo.iter().all(|elo| elo.abs() <= 1000.0)
            && [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        is_sound.then_some(Self { elo, alpha, beta }).ok_or(SettingError::Sprt)
    }
}

impl Sprt {
    /// ELO0 and ELO1.
    pub fn elo(&self) -> [f64; 2] {
        self.elo
    }

    /// The test goes on while the log-likelihood ratio is within these.
    pub fn bounds(&self) -> RangeInclusive<f64> {
        (self.beta / (1.0 - self.alpha)).ln()..=((1.0 - self.beta) / self.alpha).ln()
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        if *pairs == Pentanomial::default() {
            return 0.0;
        }
        // Every result gets a tiny count, so that a distribution exists with any mean.
        let results = pairs.results().map(|(result, count)| (result, count.max(1e-3)));
        let [h0, h1] = self.elo.map(|elo| best_log_likelihood(&results, score_of(elo)));
        h1 - h0
    }

    /// The verdict, once there is one.
    pub fn verdict(&self, pairs: &Pentanomial) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        (!self.bounds().contains(&llr)).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 })
    }
}

/// The log-likelihood, up to a constant, of the likeliest distribution that has the given mean.
///
/// That distribution is the observed one with each frequency divided by `1 + tilt * (result - mean)`. The usual
/// normal approximation needs no such solving, but stops too early while few kinds of result have been seen.
fn best_log_likelihood(results: &[(f64, f64); 5], mean: f64) -> f64 {
    let divisor = |tilt: f64, result: f64| 1.0 + tilt * (result - mean);
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = results.iter().map(|&(result, count)| count * (result - mean) / divisor(tilt, result)).sum();
        if excess > 0.0 { low = tilt } else { high = tilt }
    }
    results.iter().map(|&(result, count)| -count * divisor(f64::midpoint(low, high), result).ln()).sum()
}
