//! The lines of an ini file.

use flenn_rules::excerpt;

use super::Fault;
use crate::limits::{MAX_INI_VALUE_BYTES, MAX_VARIANTS};

pub struct Section<'a> {
    pub name: &'a str,
    pub parent: Option<&'a str>,
    pub line: usize,
    /// Each key with its value and line.
    pub entries: Vec<(&'a str, &'a str, usize)>,
}

pub fn split(text: &str) -> Result<Vec<Section<'_>>, Fault> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let fault = |message: String| Err(Fault { line, message });
        let text = text.split(['#', ';']).next().unwrap_or_default().trim();
        if let Some(header) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            if sections.len() == MAX_VARIANTS {
                return fault(format!("the file defines more than {MAX_VARIANTS} variants"));
            }
            let (name, parent) = header.split_once(':').unwrap_or((header, ""));
            let parent = Some(parent.trim()).filter(|parent| !parent.is_empty());
            sections.push(Section { name: name.trim(), parent, line, entries: Vec::new() });
        } else if let (Some((key, value)), Some(section)) = (text.split_once('='), sections.last_mut()) {
            if value.len() > MAX_INI_VALUE_BYTES {
                return fault(format!("the value is longer than {MAX_INI_VALUE_BYTES} bytes"));
            }
            section.entries.push((key.trim(), value.trim(), line));
        } else if !text.is_empty() {
            return fault(format!("'{}' is neither [name:parent] nor a key = value under one", excerpt(text)));
        }
    }
    Ok(sections)
}
