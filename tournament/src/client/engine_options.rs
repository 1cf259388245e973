//! The options that an engine offers.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use flenn_rules::excerpt;

use super::ClientError;

pub(super) enum Values {
    Range(RangeInclusive<i64>),
    OneOf(Vec<String>),
    /// True or false, written 1 or 0.
    Bit,
    Button,
    Text,
}

/// Each option's own spelling and its values, by its name in lower case.
#[derive(Default)]
pub(super) struct EngineOptions(HashMap<String, (String, Values)>);

impl EngineOptions {
    /// Takes in a line of the greeting, if it declares an option.
    pub fn read(&mut self, line: &str) {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some((name, rest)) = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type ")) else {
            return;
        };
        let number_after = |key| rest.split(' ').skip_while(|&word| word != key).nth(1)?.parse().ok();
        let values = match rest.split(' ').next() {
            Some("spin") => {
                Values::Range(number_after("min").unwrap_or(i64::MIN)..=number_after("max").unwrap_or(i64::MAX))
            }
            Some("check") => Values::OneOf(vec!["true".into(), "false".into()]),
            Some("combo") => Values::OneOf(rest.split(" var ").skip(1).map(str::to_owned).collect()),
            Some("button") => Values::Button,
            _ => Values::Text,
        };
        self.insert(name, values);
    }

    pub fn insert(&mut self, name: &str, values: Values) {
        self.0.insert(name.to_ascii_lowercase(), (name.to_owned(), values));
    }

    /// The line that sets a UCI option.
    pub fn setoption(&self, name: &str, value: &str) -> Result<String, ClientError> {
        Ok(match self.check(name, value)? {
            (name, Some(value)) => format!("setoption name {name} value {value}\n"),
            (name, None) => format!("setoption name {name}\n"),
        })
    }

    /// The engine's spelling of an option and its value, which a button lacks. Engines ignore bad ones in silence.
    pub fn check<'a>(&'a self, name: &str, value: &'a str) -> Result<(&'a str, Option<&'a str>), ClientError> {
        let offered = self.0.get(&name.to_ascii_lowercase());
        let (name, values) = offered.ok_or_else(|| ClientError::UnknownOption { name: excerpt(name) })?;
        let refuse = |takes| ClientError::OptionValue { name: excerpt(name), value: excerpt(value), takes };
        let value = match values {
            Values::Button => return Ok((name, None)),
            Values::Bit => match &*value.to_ascii_lowercase() {
                "true" | "1" => "1",
                "false" | "0" => "0",
                _ => return Err(refuse("true or false".into())),
            },
            Values::Range(range) if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                return Err(refuse(format!("a number from {} to {}", range.start(), range.end())));
            }
            Values::OneOf(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                choice.ok_or_else(|| refuse(excerpt(&choices.join(" or "))))?
            }
            _ if value.contains(['\n', '\r']) => return Err(refuse("one line of text".into())),
            _ => value,
        };
        Ok((name, Some(value)))
    }
}
