//! Tag pairs, and what they say about a game.

use super::RULES_TAG;
use crate::puzzle::Ending;
use crate::values;

const QUOTES: [char; 3] = ['"', '“', '”'];

pub struct Tag {
    pub name: String,
    pub value: String,
    pub line: u64,
}

/// The name of the tag that `text` begins with, and the text after its opening quote.
pub fn opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))?);
    Some((name, rest.trim_start().strip_prefix(QUOTES)?)).filter(|_| !name.is_empty())
}

/// A tag's value, and the text after the tag. Many programs escape nothing, so only a quote that is followed by `]`
/// ends the value. If that quote looks escaped and no other follows, as in `"C:\games\"]`, the value is taken as it
/// stands. With no such quote, a `]` that ends the line ends the value.
pub fn closing(text: &str) -> Option<(String, &str)> {
    let (mut value, mut escaped, mut unescaped) = (String::new(), false, None);
    for (at, character) in text.char_indices() {
        if QUOTES.contains(&character)
            && let Some(rest) = text[at + character.len_utf8()..].trim_start().strip_prefix(']')
        {
            if !escaped && character == '"' {
                return Some((value, rest));
            }
            unescaped = Some((&text[..at], rest));
        }
        if escaped && matches!(character, '"' | '\\') {
            value.pop();
        }
        escaped = !escaped && character == '\\';
        value.push(character);
    }
    let (value, rest) = unescaped.or_else(|| Some((text.trim_end().strip_suffix(']')?, "")))?;
    Some((value.to_owned(), rest))
}

#[derive(Default)]
pub struct Tags(pub Vec<Tag>);

impl Tags {
    pub fn find(&self, name: &str) -> Option<&Tag> {
        self.0.iter().rfind(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn known(&self, name: &str) -> Option<&Tag> {
        self.find(name).filter(|tag| !values::is_unknown(tag.value.trim()))
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.known(name).map(|tag| tag.value.trim())
    }

    pub fn variant(&self) -> Option<&Tag> {
        self.known(RULES_TAG).or_else(|| self.known("Variant"))
    }

    pub fn id(&self) -> Option<&str> {
        let from_site = || self.value("Site")?.split_once("lichess.org/")?.1.rsplit('/').next();
        self.value("PuzzleId").or_else(|| self.value("GameId")).or_else(from_site)
    }

    pub fn themes(&self) -> Option<&str> {
        self.value("Themes").or_else(|| self.value("PuzzleThemes"))
    }

    pub fn puzzle_rating(&self) -> Option<u16> {
        values::rating(self.value("PuzzleRating").or_else(|| self.value("Rating"))?)
    }

    /// White's, then Black's.
    pub fn ratings(&self) -> [Option<u16>; 2] {
        ["WhiteElo", "BlackElo"].map(|name| self.value(name)?.parse().ok().filter(|&elo| elo > 0))
    }

    pub fn players_rating(&self) -> Option<u16> {
        let [white, black] = self.ratings();
        white.zip(black).map(|(white, black)| u16::midpoint(white, black)).or(white).or(black)
    }

    pub fn mate_in(&self) -> Option<i32> {
        let goal = self.value("Termination").filter(|_| self.sets_goal() && self.known("FEN").is_some())?;
        goal.to_ascii_lowercase().strip_prefix("mate in ")?.parse().ok()
    }

    /// How the line ends, if the tags call it a puzzle.
    pub fn puzzle_ending(&self) -> Option<Ending> {
        if self.themes().is_some() || self.value("PuzzleId").is_some() || self.mentions("Site", "/training/") {
            Some(Ending::SolversMove)
        } else {
            (self.sets_goal() || self.mentions("Event", "puzzle") && !self.show_play()).then_some(Ending::Anywhere)
        }
    }

    /// A Lichess study keeps its goal in `Termination`: `mate in 2`, `+300cp in 3`, `promotion with +100cp`.
    fn sets_goal(&self) -> bool {
        let moves = self.value("Termination").and_then(|goal| goal.rsplit_once(" in ")?.1.parse::<u16>().ok());
        self.known(RULES_TAG).is_none() && (moves.is_some() || self.mentions("Termination", "promotion with"))
    }

    fn mentions(&self, name: &str, words: &str) -> bool {
        self.value(name).is_some_and(|value| value.to_ascii_lowercase().contains(words))
    }

    /// Whether the tags show that somebody played the moves.
    pub fn show_play(&self) -> bool {
        [RULES_TAG, "TimeControl", "Termination"].iter().any(|name| self.value(name).is_some())
    }
}
