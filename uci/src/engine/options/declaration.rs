//! Option declarations, independent of the protocol.

use std::ops::RangeInclusive;

use flenn_rules::excerpt;

pub struct Declaration {
    /// As UCI spells it.
    pub name: &'static str,
    pub kind: Kind,
}

/// The three kinds of text are empty by default.
pub enum Kind {
    Spin(i64, RangeInclusive<i64>),
    Check(bool),
    Button,
    /// The first choice is the default.
    Combo(Vec<String>),
    Text,
    File,
    Folders,
}

pub struct Spin {
    pub name: &'static str,
    pub default: i64,
    pub range: RangeInclusive<i64>,
}

impl Spin {
    pub fn declaration(&self) -> Declaration {
        Declaration { name: self.name, kind: Kind::Spin(self.default, self.range.clone()) }
    }

    pub fn read(&self, value: &str) -> Result<i64, String> {
        let (name, least, most) = (self.name, self.range.start(), self.range.end());
        let number = value.parse().ok().filter(|number| self.range.contains(number));
        number.ok_or_else(|| format!("{name} must be a whole number from {least} to {most}, not '{}'", excerpt(value)))
    }
}
