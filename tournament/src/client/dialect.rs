//! Naming a game, and writing its positions, in the terms that an engine knows.

use flenn_rules::{Color, Move, Position, Rules, excerpt};

use super::ClientError;
use super::engine_options::EngineOptions;

/// Other engines' names for games, tried after flenn's own.
const SYNONYMS: &[(&str, &str)] = &[
    ("chess", "standard"),
    ("chess", "normal"),
    ("3check", "threecheck"),
    ("kingofthehill", "koth"),
    ("berolina2", "berolinaplus"),
];

/// How one engine is told about one game.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub rules: &'static Rules,
    /// Castling rights are written `HAha`, as `UCI_Chess960` asks.
    rook_files: bool,
}

impl Dialect {
    /// The dialect, and the commands that put the engine into it. `named` is the name to try last.
    pub fn choose(
        rules: &'static Rules,
        engine_options: &EngineOptions,
        named: Option<&str>,
    ) -> Result<(Self, String), ClientError> {
        if let Ok(command) = engine_options.setoption("Rules", rules.spec()) {
            return Ok((Self { rules, rook_files: false }, command));
        }
        let game = name_apart_from_array(rules);
        let variant = synonyms(game).chain(named).find_map(|name| engine_options.setoption("UCI_Variant", name).ok());
        let chess960 = engine_options.setoption("UCI_Chess960", &rules.is_chess960().to_string()).ok();
        if variant.is_none() && game != "chess" || chess960.is_none() && rules.is_chess960() {
            return Err(ClientError::UnknownRules { spec: excerpt(rules.spec()) });
        }
        Ok((Self { rules, rook_files: rules.is_chess960() }, variant.into_iter().chain(chess960).collect()))
    }

    /// Always a FEN, since engines differ over where some variants start.
    pub fn position_command(self, start: &Position, line: &[Move]) -> String {
        let mut command =
            format!("position fen {}", if self.rook_files { with_rook_files(start) } else { start.to_string() });
        if !line.is_empty() {
            command.push_str(" moves");
        }
        for (position, mv) in start.along(line.iter().copied()) {
            command.push(' ');
            command.push_str(&position.uci(mv));
        }
        command
    }
}

/// `game`, then other engines' names for it.
pub(super) fn synonyms(game: &str) -> impl Iterator<Item = &str> {
    let others = SYNONYMS.iter().filter(move |&&(ours, _)| ours == game).map(|&(_, theirs)| theirs);
    [game].into_iter().chain(others)
}

/// To other engines Chess960 is a switch beside the variant: `layout:chess960+atomic` is `atomic`.
pub(super) fn name_apart_from_array(rules: &'static Rules) -> &'static str {
    let spec = rules.spec();
    if !rules.is_chess960() || rules.is_fairy() {
        return spec;
    }
    let presets = spec.find('+').map_or("", |plus| &spec[plus..]);
    Rules::parse(&format!("chess{presets}")).map_or(spec, Rules::spec)
}

pub(super) fn with_rook_files(position: &Position) -> String {
    let files = |color: Color| {
        let rooks = position.castling_rooks() & position.side(color);
        rooks.into_iter().rev().map(|rook| rook.file().char()).collect::<String>()
    };
    let rights = files(Color::White).to_ascii_uppercase() + &files(Color::Black);
    let fen = position.to_string();
    let fields = fen.split(' ').enumerate().map(|(at, field)| if at == 2 && field != "-" { &rights } else { field });
    fields.collect::<Vec<_>>().join(" ")
}
