//! Which pieces a game has, and under which letters.

use flenn_rules::{Role, role_name};

use super::Fault;
use super::keys::Keys;

/// The custom pawns that flenn has a preset for, each with the keys that define it.
const CUSTOM_PAWNS: [(&str, &[(&str, &str)]); 3] = [
    ("berolina-pawns", &[("customPiece1", "p:mfFcfeWimfnA"), ("pawnTypes", "p")]),
    ("pawns-move-sideways", &[("customPiece1", "p:fsmWfceFifmnD"), ("pawnTypes", "p")]),
    (
        "pawns-move-backward",
        &[
            ("customPiece1", "p:fbmWfceFifmnD"),
            ("pawnTypes", "p"),
            ("nMoveRuleTypes", "-"),
            ("mobilityRegionWhiteCustomPiece1", "*2 *3 *4 *5 *6 *7 *8"),
            ("mobilityRegionBlackCustomPiece1", "*1 *2 *3 *4 *5 *6 *7"),
        ],
    ),
];

pub struct Pieces {
    letters: Vec<(char, Role)>,
    /// The role of Fairy-Stockfish's `king`, which is always royal. A `commoner` is not.
    pub royal: Option<Role>,
    /// The preset for a custom pawn.
    pub pawn: Option<&'static str>,
}

impl Pieces {
    /// Removes the keys of a custom pawn, if they make one that flenn has, and gives its preset.
    pub fn take_custom_pawn(keys: &mut Keys) -> Option<&'static str> {
        CUSTOM_PAWNS.iter().find(|(_, definition)| keys.take_all(definition)).map(|&(preset, _)| preset)
    }

    pub fn read(keys: &Keys, pawn: Option<&'static str>) -> Result<Self, Fault> {
        let defined = |key| keys.text(key).filter(|&letter| letter != "-");
        let royal = match defined("king") {
            None => None,
            Some("k") => Some(Role::King),
            Some("k:N") if defined("knight").is_none() => Some(Role::Knight),
            Some(_) => return Err(keys.refuse("king", "flenn has only k, or k:N in place of the knight")),
        };
        let mut letters =
            Vec::from_iter(royal.map(|role| ('k', role)).into_iter().chain(pawn.map(|_| ('p', Role::Pawn))));
        for role in Role::ALL {
            let key = if role == Role::King { "commoner" } else { role_name(role) };
            let Some(letter) = defined(key) else { continue };
            keys.require(royal != Some(role), key, "flenn cannot have it beside a king")?;
            let usual = if role == Role::King && royal.is_some() { 'm' } else { role.char() };
            keys.require(letter.chars().eq([usual]), key, &format!("flenn has this piece only as {usual}"))?;
            letters.push((usual, role));
        }
        Ok(Self { letters, royal, pawn })
    }

    pub fn role(&self, letter: char) -> Option<Role> {
        self.letters.iter().find(|&&(known, _)| known == letter.to_ascii_lowercase()).map(|&(_, role)| role)
    }

    /// The roles in `text`, which is the value of `key`, and whether it has `*`. Pieces that the game has removed are left out.
    pub fn listed(&self, keys: &Keys, key: &str, text: &str) -> Result<(Vec<Role>, bool), Fault> {
        keys.require(text.chars().all(|letter| "pnbrqkm*- ".contains(letter)), key, "expected letters of pieces")?;
        // An inherited list may still have knightmate's letter for a commoner that has since become the k.
        let commoner = |letter| (letter == 'm' && self.royal.is_none()).then(|| self.role('k'))?;
        let is_listed = |&role: &Role| text.chars().any(|letter| self.role(letter).or(commoner(letter)) == Some(role));
        Ok((Role::ALL.into_iter().filter(is_listed).collect(), text.contains('*')))
    }
}

/// Roles as the argument of a preset.
pub fn names(roles: &[Role]) -> String {
    if roles.is_empty() {
        return "none".to_owned();
    }
    roles.iter().map(|&role| role_name(role)).collect::<Vec<_>>().join(",")
}
