//! Beginning a game: naming its rules, and giving its first position.

use flenn_rules::{Bitboard, Color, File, Position, Rank, Role, Rules, Square, excerpt};

use super::features::Features;
use crate::client::ClientError;
use crate::client::dialect::{name_apart_from_array, synonyms, with_rook_files};

pub(super) struct Setup<'a> {
    features: &'a Features,
    /// The lines that choose the game, after `new`.
    choice: String,
    /// The engine knows the game by its own name, and so where it starts.
    knows_start: bool,
}

impl<'a> Setup<'a> {
    /// `named` is the engine's name for the game, if the user gave one.
    pub fn new(rules: &'static Rules, features: &'a Features, named: Option<&str>) -> Result<Self, ClientError> {
        let spec = || excerpt(rules.spec());
        if !rules.params().sides_alternate() {
            return Err(ClientError::NoTurnsOfTwo { spec: spec() });
        }
        let listed = |name: &str| {
            let variant = features.variants.iter().find(|listed| letters(listed) == letters(name))?;
            Some(if variant == "normal" { String::new() } else { format!("variant {variant}\n") })
        };
        let game = match name_apart_from_array(rules) {
            "chess" if rules.is_chess960() => "fischerandom",
            "chess" => "normal",
            _ => rules.spec(),
        };
        let own_name = named.map_or_else(|| synonyms(game).find_map(listed), listed);
        let knows_start = own_name.is_some();
        // Antichess is giveaway from a position without castling rights.
        let stand_in = || (game == "antichess" && features.setboard).then(|| listed("giveaway"))?;
        // flenn takes any spec as an option, and then plays it as `fairy`.
        let whole_spec = || Some(features.option_command("Rules", rules.spec()).ok()? + &listed("fairy")?);
        let choice = if named.is_some() { own_name } else { own_name.or_else(whole_spec).or_else(stand_in) };
        let unknown = || ClientError::UnknownRules { spec: named.map_or_else(spec, excerpt) };
        Ok(Self { features, choice: choice.ok_or_else(unknown)?, knows_start })
    }

    /// Leaves the engine in force mode at `start`.
    pub fn commands(&self, start: &Position) -> Result<String, ClientError> {
        // Engines differ over where some variants start, but not those that start as chess does.
        let chess = Rules::chess().start();
        let is_plain = !start.rules().is_fairy()
            && start.turn().is_white()
            && Square::ALL.into_iter().all(|square| start.code_at(square) == chess.code_at(square));
        let position = if self.knows_start && is_usual_start(start) && (is_plain || !self.features.setboard) {
            String::new()
        } else if self.features.setboard {
            format!("setboard {}\n", fen(start))
        } else if pieces_tell_all(start) {
            self.edit(start)
        } else {
            return Err(ClientError::NoSetboard { fen: start.to_string() });
        };
        Ok(format!("new\n{}force\neasy\npost\n{position}", self.choice))
    }

    fn edit(&self, position: &Position) -> String {
        let rules = position.rules();
        let (usual, mut commands) = (rules.start(), String::new());
        // `edit` leaves the turn alone, so any move must pass it first.
        if usual.turn() != position.turn()
            && let Some(&mv) = usual.legal_moves().first()
        {
            commands += &self.features.move_command(&self.features.move_text(&usual, mv));
        }
        let pieces = |color| -> String {
            let line = |square| Some(format!("{}{square}\n", rules.letter(position.kind_at(square)?)));
            position.side(color).into_iter().filter_map(line).collect()
        };
        format!("{commands}edit\n#\n{}c\n{}.\n", pieces(Color::White), pieces(Color::Black))
    }
}

/// `King-of-the-Hill` is `kingofthehill`.
fn letters(name: &str) -> String {
    name.replace(['-', '_', ' '], "").to_ascii_lowercase()
}

/// Whether this is where the game starts for anyone who knows its name.
pub(super) fn is_usual_start(position: &Position) -> bool {
    let rules = position.rules();
    !rules.is_chess960() && Rules::parse(rules.spec()).is_ok_and(|named| named.start().hash() == position.hash())
}

/// Whether the pieces and the turn are the whole position, given that pieces on their home squares may castle.
pub(super) fn pieces_tell_all(position: &Position) -> bool {
    let (rules, fen) = (position.rules(), position.to_string());
    let board = fen.split([' ', '[']).next().unwrap_or_default().replace('~', "");
    let implied = rules.position(&format!("{board} {}", position.turn().char()));
    let usual = rules.start();
    let at_home = |color: Color| {
        let rank = rules.size().relative(color, Rank::First);
        let castler = Square::from_coords(File::E, rank);
        let rooks = usual.castling_rooks() & rank & position.pieces(color, Role::Rook);
        if position.piece_at(castler) == usual.piece_at(castler) { rooks } else { Bitboard::EMPTY }
    };
    let without_rights = rules.position(&with_field(&fen, 2, "-"));
    !rules.is_chess960()
        && !rules.is_fairy()
        && position.castling_rooks() == at_home(Color::White) | at_home(Color::Black)
        && implied.is_ok_and(|implied| without_rights.is_ok_and(|given| given.hash() == implied.hash()))
}

fn with_field(fen: &str, index: usize, text: &str) -> String {
    fen.split(' ').enumerate().map(|(at, field)| if at == index { text } else { field }).collect::<Vec<_>>().join(" ")
}

/// The six usual fields come first, since many engines read no others. Moves are counted from here.
fn fen(position: &Position) -> String {
    let ours = if position.rules().is_chess960() { with_rook_files(position) } else { position.to_string() };
    let (checks, fields): (Vec<_>, Vec<_>) =
        ours.split(' ').partition(|field| field.contains('+') && !field.contains('/'));
    let mut fen = with_field(&fields.join(" "), 5, "1").replace("[]", "[-]");
    if !checks.is_empty() {
        fen += &format!(" +{}+{}", position.checks_given(Color::White), position.checks_given(Color::Black));
    }
    fen
}
