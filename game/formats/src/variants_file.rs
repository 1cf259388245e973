//! The file in which users name their own games: our TOML, or an ini of Fairy-Stockfish.

use std::path::Path;

use flenn_rules::{Catalog, SpecError};
use serde::Deserialize;
use toml::Spanned;

use crate::limits::MAX_VARIANTS;
use crate::settings::plain_settings;
use crate::{ReadError, ini, read_settings};

const VERSION: i64 = 1;

/// A variants file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum VariantsError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{file}:{line}: {message}")]
    Syntax { file: String, line: usize, message: String },
    #[error("{file}:{line}: the file has version {version}; this flenn reads version {VERSION}")]
    Version { file: String, line: usize, version: i64 },
    #[error("{file}:{line}: a variant has a base or a layout, not both")]
    TwoBases { file: String, line: usize },
    #[error("{file}:{line}: {cause}")]
    Definition { file: String, line: usize, cause: Box<SpecError> },
    #[error("{0}")]
    NonePlayable(String),
}

/// Read before the rest, since a later version may have keys that this one refuses.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<i64>,
    #[serde(default)]
    variant: Vec<Definition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Definition {
    name: Spanned<String>,
    base: Option<String>,
    layout: Option<String>,
    fen: Option<String>,
    #[serde(default)]
    presets: Vec<String>,
}

impl Definition {
    /// `None` if it has two bases.
    fn spec(&self) -> Option<String> {
        let base = match (&self.base, &self.layout, &self.fen) {
            (Some(_), Some(_), _) => return None,
            (Some(base), None, _) => base.clone(),
            (None, Some(layout), _) => format!("layout:{layout}"),
            (None, None, Some(fen)) => format!("layout:{}", board_of(fen)),
            (None, None, None) => "chess".to_owned(),
        };
        Some(self.presets.iter().fold(base, |spec, preset| spec + "+" + preset))
    }
}

/// A FEN alone is its own layout, so that a side may start without a king, or with pawns on its first rank.
fn board_of(fen: &str) -> String {
    let placement = fen.trim_start().split([' ', '[']).next().unwrap_or_default();
    placement.split('/').take(8).collect::<Vec<_>>().join("/").replace('~', "")
}

/// The built-in variants, and those that the TOML or ini file at `path` defines.
pub fn read_variants(path: &Path) -> Result<Catalog, VariantsError> {
    let text = read_settings(path)?;
    let is_named = |kind: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
    let is_ini = is_named("ini") || !is_named("toml") && ini::looks_like_ini(&text);
    (if is_ini { ini::read } else { read_toml })(&text, &path.display().to_string())
}

/// [`read_variants`], for text that is in no file. Errors call it `name`.
pub fn read_variants_text(name: &str, text: &str) -> Result<Catalog, VariantsError> {
    let text = plain_settings(name, text.as_bytes())?;
    (if ini::looks_like_ini(&text) { ini::read } else { read_toml })(&text, name)
}

fn read_toml(text: &str, file: &str) -> Result<Catalog, VariantsError> {
    let file = || file.to_owned();
    let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let syntax = |error: toml::de::Error| VariantsError::Syntax {
        file: file(),
        line: line_at(error.span().map_or(0, |span| span.start)),
        message: error.message().replace(char::is_control, " "),
    };
    let stated = toml::from_str::<Versioned>(text).map_err(syntax)?.version;
    if let Some(version) = stated.filter(|version| *version.get_ref() != VERSION) {
        let line = line_at(version.span().start);
        return Err(VariantsError::Version { file: file(), line, version: version.into_inner() });
    }
    let definitions = toml::from_str::<Document>(text).map_err(syntax)?.variant;
    if let Some(excess) = definitions.get(MAX_VARIANTS) {
        let message = format!("the file defines more than {MAX_VARIANTS} variants");
        return Err(VariantsError::Syntax { file: file(), line: line_at(excess.name.span().start), message });
    }
    let mut catalog = Catalog::default();
    for definition in definitions {
        let line = || line_at(definition.name.span().start);
        let spec = definition.spec().ok_or_else(|| VariantsError::TwoBases { file: file(), line: line() })?;
        let defined = catalog.define(definition.name.get_ref(), &spec, definition.fen.as_deref());
        defined.map_err(|cause| VariantsError::Definition { file: file(), line: line(), cause: cause.into() })?;
    }
    Ok(catalog)
}
