//! What the pages that set up and invent games are told: the choices, and what one of them comes to.

use flenn_rules::{Catalog, Category, Game, LAYOUTS, Position, Rules, SpecError, piece_names};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use crate::army::piece;
use crate::army::{self, About};
use crate::limits::{MAX_NAME_CHARS, STRENGTHS};
use crate::refusal::Refusal;
use crate::tree::ROOT;
use crate::{pgn, view};

/// The start of a game of `spec`, which is `fen` if that is given.
pub fn start_position(catalog: &Catalog, spec: &str, fen: Option<&str>) -> Result<Position, Refusal> {
    match (catalog.rules(spec), fen) {
        (Ok(rules), None) => Ok(rules.start()),
        (Ok(rules), Some(fen)) => Ok(rules.position_or_chess960(fen)?),
        // Some games can be played only from a position of their own.
        (Err(SpecError::Start { .. } | SpecError::OverAtStart { .. }), Some(fen)) => {
            const NAME: &str = "from-its-own-position";
            let mut catalog = catalog.clone();
            catalog.define(NAME, spec, Some(fen))?;
            Ok(catalog.rules(NAME)?.start())
        }
        (Err(error), _) => Err(error.into()),
    }
}

/// Whether the game's spec alone gives this position.
pub(crate) fn is_usual_start(start: &Position) -> bool {
    Rules::parse(start.rules().spec()).is_ok_and(|rules| rules.start().to_string() == start.to_string())
}

/// A game's rules, as the pages show them.
#[derive(Serialize)]
pub(crate) struct Description {
    spec: &'static str,
    layout: String,
    /// As a spec writes them.
    presets: Vec<String>,
    /// The start, unless the spec gives it.
    fen: Option<String>,
    files: usize,
    ranks: usize,
    army: Vec<About>,
}

impl Description {
    pub fn of(start: &Position) -> Self {
        let (rules, full_spec) = (start.rules(), start.rules().full_spec());
        let mut parts = full_spec.split('+').map(str::to_owned);
        Self {
            spec: rules.spec(),
            layout: parts.next().filter(|base| base != "chess").unwrap_or_else(|| "layout:standard".to_owned()),
            presets: parts.collect(),
            fen: (!is_usual_start(start)).then(|| start.to_string()),
            files: rules.size().files().len(),
            ranks: rules.size().ranks().len(),
            army: army::of(start),
        }
    }
}

/// The body of `POST /api/preview`.
#[derive(Deserialize)]
pub struct Preview {
    spec: String,
    fen: Option<String>,
    pgn: Option<String>,
}

impl Preview {
    /// The rules and the start. For a PGN they are those of its first game, with its last position.
    pub fn answer(self, catalog: &Catalog) -> Result<Value, Refusal> {
        let start = start_position(catalog, &self.spec, self.fen.as_deref())?;
        let mut game = Game::new(start);
        if let Some(text) = self.pgn {
            let mut games = pgn::import(text, catalog, Some(start.rules()))?;
            if let Some(first) = games.next() {
                game = first.or_else(|fault| games.find_map(Result::ok).ok_or(fault))?.game().clone();
            }
        }
        let mut preview = json!(Description::of(game.start()));
        preview["position"] = json!(view::position(ROOT, &game, None, game.outcome().is_none()));
        Ok(preview)
    }
}

/// What `flenn variants` lists, with a picture of each layout and the limits of the form.
pub fn choices(catalog: &Catalog) -> Value {
    let mut choices = flenn_formats::parts_json(catalog);
    for (index, layout) in LAYOUTS.iter().enumerate() {
        // Chess960's default array would look like chess.
        let array = if layout.name == "chess960" { ":0" } else { "" };
        let start = Rules::parse(&format!("layout:{}{array}", layout.name)).ok().map(Rules::start);
        choices["layouts"][index]["pieces"] = json!(start.as_ref().map(view::pieces));
    }
    choices["variants"] = catalog.variants().iter().map(|variant| variant.name.as_str()).collect();
    choices["specs"] =
        catalog.variants().iter().map(|variant| (variant.name.as_str(), variant.spec.as_str())).collect();
    choices["categories"] = Category::ALL.iter().map(Category::to_string).collect();
    choices["movements"] = piece_names().collect();
    choices["strengths"] = json!([STRENGTHS.start(), STRENGTHS.end()]);
    choices["longest_name"] = json!(MAX_NAME_CHARS);
    choices
}

/// The games that the text of a variants file defines, and those in it that cannot be played.
pub fn definitions(text: &str) -> Result<Value, Refusal> {
    let catalog = flenn_formats::read_variants_text(Refusal::TEXT, text).map_err(Refusal::in_text)?;
    let describe = |name: &str| {
        let Description { spec, fen, .. } = Description::of(&catalog.rules(name)?.start());
        Ok(json!({"name": name, "spec": spec, "fen": fen}))
    };
    let games = catalog.variants().iter().filter(|variant| !variant.is_built_in).map(|variant| describe(&variant.name));
    let refused: Vec<_> = catalog.refusals().iter().map(|each| Refusal::in_text(&each.why).to_string()).collect();
    Ok(json!({"games": games.collect::<Result<Value, Refusal>>()?, "refused": refused}))
}
