//! Checks the numbers that bound a search.

use std::ops::RangeInclusive;
use std::time::Duration;

use flenn_search::Limits;
use pyo3::PyResult;

use crate::errors::{Error, raise};

const USUAL_TIME: Duration = Duration::from_secs(1);

pub fn within(name: &str, value: i64, range: RangeInclusive<i64>) -> PyResult<i64> {
    match (range.start(), range.end()) {
        _ if range.contains(&value) => Ok(value),
        (least, &i64::MAX) => Err(raise::<Error>(format!("{name} must be at least {least}, not {value}"))),
        (least, most) => Err(raise::<Error>(format!("{name} must be from {least} to {most}, not {value}"))),
    }
}

/// The keywords of a search, named as the flags of the command line are.
pub struct Keywords {
    pub depth: Option<i64>,
    pub nodes: Option<i64>,
    pub movetime: Option<i64>,
    pub multipv: i64,
    pub broad: bool,
    pub opponent_rating: Option<i64>,
}

impl Keywords {
    pub fn limits(&self) -> PyResult<Limits> {
        let up_to = |name, value: Option<i64>, most| value.map(|value| within(name, value, 1..=most)).transpose();
        let mut limits = Limits::default();
        limits.depth = up_to("depth", self.depth, i64::MAX)?.map(|depth| depth.try_into().unwrap_or(u32::MAX));
        limits.nodes = up_to("nodes", self.nodes, i64::MAX)?.map(i64::unsigned_abs);
        limits.time = up_to("movetime", self.movetime, i64::MAX)?.map(|ms| Duration::from_millis(ms.unsigned_abs()));
        if self.depth.or(self.nodes).or(self.movetime).is_none() {
            limits.time = Some(USUAL_TIME);
        }
        limits.lines = within("multipv", self.multipv, 1..=u16::MAX.into())? as usize;
        limits.opponent_rating = up_to("opponent_rating", self.opponent_rating, 4000)?.map(|rating| rating as u32);
        limits.broad = self.broad;
        Ok(limits)
    }
}
