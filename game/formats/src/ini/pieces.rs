//! Which pieces a game has. A key names a type of piece by the letter that the type has where the key stands, and keeps
//! that type if a later section gives its letter to another.

use std::collections::BTreeMap;

use flenn_rules::{Role, is_movement, role_name};

/// Fairy-Stockfish's types, but for the custom ones. flenn's names for them have hyphens in place of capitals.
const TYPES: &str = "pawn knight bishop rook queen fers alfil fersAlfil silver aiwok bers archbishop chancellor amazon \
    knibis biskni kniroo rookni shogiPawn lance shogiKnight gold dragonHorse clobber breakthrough immobile cannon \
    janggiCannon soldier horse elephant janggiElephant banner wazir commoner centaur king";
/// The keys whose values are lists of pieces, each with the list that holds without it.
const LISTS: [(&str, &str); 9] = [
    ("promotionPieceTypes", ""),
    ("promotionPawnTypes", "pawn"),
    ("enPassantTypes", "pawn"),
    ("nMoveRuleTypes", "pawn"),
    ("castlingKingPiece", "king"),
    ("castlingRookPieces", "rook"),
    ("extinctionPieceTypes", ""),
    ("dropNoDoubled", ""),
    ("flagPiece", EVERY),
];
const EVERY: &str = "*";

pub fn is_piece(key: &str) -> bool {
    let is_custom = |number: &str| matches!(number.parse(), Ok(1..=25));
    TYPES.split(' ').any(|name| name == key) || key.strip_prefix("customPiece").is_some_and(is_custom)
}

/// The same for a name that ends a longer key.
pub fn is_piece_in_capitals(name: &str) -> bool {
    name.split_at_checked(1).is_some_and(|(first, rest)| is_piece(&(first.to_ascii_lowercase() + rest)))
}

fn usual_list(key: &str) -> Option<&'static str> {
    let key = key.strip_suffix("White").or(key.strip_suffix("Black")).unwrap_or(key);
    LISTS.iter().find(|(list, _)| *list == key).map(|&(_, usual)| usual)
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub name: &'a str,
    pub letter: char,
    pub betza: Option<&'a str>,
}

impl Piece<'_> {
    /// As the preset `pieces` takes it.
    pub fn moves(&self) -> String {
        let hyphenate =
            |c: char| if c.is_ascii_uppercase() { format!("-{}", c.to_ascii_lowercase()) } else { c.to_string() };
        match self.betza {
            Some("") => "immobile".to_owned(),
            Some(betza) => betza.to_owned(),
            None => self.name.chars().map(hyphenate).collect(),
        }
    }

    /// Whether its letter means this piece in chess too.
    pub fn is_of_chess(&self) -> bool {
        let name = if self.name == "commoner" { "king" } else { self.name };
        Role::from_char(self.letter).is_some_and(|role| role_name(role) == name) && self.betza.is_none()
    }

    /// As the end of a key.
    pub fn in_capitals(&self) -> String {
        self.name[..1].to_ascii_uppercase() + &self.name[1..]
    }
}

#[derive(Clone, Default)]
pub struct Pieces<'a> {
    pub all: Vec<Piece<'a>>,
    lists: BTreeMap<String, Vec<&'a str>>,
    /// What each type turns into, and how many of each promotions allow.
    promoted: BTreeMap<&'a str, &'a str>,
    limits: BTreeMap<&'a str, u8>,
}

impl<'a> Pieces<'a> {
    /// Reads a key that gives a type a letter, or with `-` removes it. A type that loses its letter is no longer promoted to.
    pub fn define(&mut self, name: &'a str, value: &'a str) -> Result<(), &'static str> {
        let (letter, betza) =
            value.split_once(':').map_or((value, None), |(letter, betza)| (letter, Some(betza.trim())));
        let letter = letter.trim().parse::<char>().ok().filter(|&letter| letter.is_ascii_alphabetic() || letter == '-');
        let letter = letter.ok_or("expected a letter, or -")?.to_ascii_lowercase();
        let is_custom = name.starts_with("customPiece");
        match betza {
            _ if letter == '-' => (),
            _ if name == "janggiCannon" => return Err("flenn lacks this piece"),
            None if is_custom => return Err("expected a letter, a colon and Betza's notation"),
            Some(_) if !is_custom && name != "king" => {
                return Err("only the king and custom pieces take Betza's notation");
            }
            Some(betza) if !is_movement(betza) => return Err("flenn cannot read this Betza notation"),
            _ => (),
        }
        let gone =
            self.all.iter().find(|piece| if letter == '-' { piece.name == name } else { piece.letter == letter });
        if let Some(gone) = gone.map(|piece| piece.name) {
            for key in ["promotionPieceTypesWhite", "promotionPieceTypesBlack"] {
                let kept = self.names(key).into_iter().filter(|&name| name != gone).collect();
                self.lists.insert(key.to_owned(), kept);
            }
        }
        self.all.retain(|piece| piece.name != name && piece.letter != letter);
        self.all.extend((letter != '-').then_some(Piece { name, letter, betza }));
        self.all.sort_by_key(|piece| piece.letter);
        Ok(())
    }

    /// Notes the types that a key names, if it is one that does.
    pub fn note(&mut self, key: &str, value: &str) -> Result<(), &'static str> {
        const UNKNOWN: &str = "it names a piece that the game lacks";
        let named = |letter: &str| self.lettered(letter.parse().ok()?).map(|piece| piece.name);
        let pairs = value.split_whitespace().map(|pair| pair.split_once(':').ok_or("expected pairs such as p:g"));
        if key == "promotedPieceType" {
            let read =
                |(from, to)| Ok((named(from).ok_or(UNKNOWN)?, if to == "-" { "" } else { named(to).ok_or(UNKNOWN)? }));
            self.promoted.extend(pairs.map(|pair| read(pair?)).collect::<Result<Vec<_>, &str>>()?);
        } else if key == "promotionLimit" {
            let read =
                |(of, most): (_, &str)| Ok((named(of).ok_or(UNKNOWN)?, most.parse().map_err(|_| "expected numbers")?));
            self.limits.extend(pairs.map(|pair| read(pair?)).collect::<Result<Vec<_>, &str>>()?);
        } else if usual_list(key).is_some() {
            let name =
                |letter: char| if letter == '*' { Some(EVERY) } else { self.lettered(letter).map(|piece| piece.name) };
            let names = value.chars().filter(|letter| !"- ".contains(*letter)).map(name).collect::<Option<_>>();
            self.lists.insert(key.to_owned(), names.ok_or(UNKNOWN)?);
        }
        Ok(())
    }

    pub fn lettered(&self, letter: char) -> Option<Piece<'a>> {
        self.all.iter().copied().find(|piece| piece.letter == letter.to_ascii_lowercase())
    }

    pub fn named(&self, name: &str) -> Option<Piece<'a>> {
        self.all.iter().copied().find(|piece| piece.name == name)
    }

    fn names(&self, key: &str) -> Vec<&'a str> {
        self.lists.get(key).cloned().unwrap_or_else(|| usual_list(key).unwrap_or_default().split_whitespace().collect())
    }

    /// The letters, in order, of the pieces of the game that a key lists.
    pub fn listed(&self, key: &str) -> String {
        let names = self.names(key);
        self.all.iter().filter(|piece| names.contains(&piece.name)).map(|piece| piece.letter).collect()
    }

    pub fn lists_every(&self, key: &str) -> bool {
        self.names(key).contains(&EVERY)
    }

    /// The letter of each piece that is turned over, and of what it becomes.
    pub fn promoted(&self) -> impl Iterator<Item = (char, char)> {
        self.all.iter().filter_map(|piece| Some((piece.letter, self.named(self.promoted.get(piece.name)?)?.letter)))
    }

    pub fn limits(&self) -> impl Iterator<Item = (char, u8)> {
        self.all
            .iter()
            .filter_map(|piece| Some((piece.letter, *self.limits.get(piece.name).filter(|&&most| most > 0)?)))
    }
}
