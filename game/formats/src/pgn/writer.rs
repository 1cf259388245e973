//! Writes a game as PGN.

use flenn_rules::{Color, Game, Position, Rules};

use super::RULES_TAG;
use crate::text::plain_form;
use crate::{Aside, GameResult};

const LINE_WIDTH: usize = 79;

/// The tags that every game has, in the standard's order, with the value that means unknown. `Result` follows them.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// The tags that only the game itself may give.
const DERIVED: [&str; 5] = ["Result", "Variant", RULES_TAG, "SetUp", "FEN"];

/// The spellings of Lichess. python-chess reads them all, and Cute Chess all but those in [`Spelling::CuteChess`].
const SITE_NAMES: &[(&str, &str)] = &[
    ("chess", "Standard"),
    ("chess960", "Fischerandom"),
    ("antichess", "Antichess"),
    ("atomic", "Atomic"),
    ("crazyhouse", "Crazyhouse"),
    ("horde", "Horde"),
    ("kingofthehill", "King of the Hill"),
    ("racingkings", "Racing Kings"),
    ("3check", "Three-check"),
];

/// Whose names the `Variant` tag gives to the games on which Lichess and Cute Chess disagree. python-chess reads both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// `King of the Hill`, `Racing Kings` and `Three-check`.
    #[default]
    Lichess,
    /// `kingofthehill`, `racingkings` and `3check`.
    CuteChess,
}

/// One game as PGN, ending in a blank line so that games can be joined. `comments` has one for after each move, and
/// may be shorter. The result, variant, spec and start position are added, and replace any such `tags`.
pub fn write_pgn(
    tags: &[(&str, String)],
    game: &Game,
    comments: &[Option<String>],
    result: Option<GameResult>,
) -> String {
    write_pgn_for(Spelling::default(), tags, game, comments, result)
}

/// [`write_pgn`], for a program that knows the variants by other names.
pub fn write_pgn_for(
    spelling: Spelling,
    tags: &[(&str, String)],
    game: &Game,
    comments: &[Option<String>],
    result: Option<GameResult>,
) -> String {
    let aside = |comment: &Option<String>| Vec::from_iter(comment.clone().map(Aside::Comment));
    write(spelling, tags, game, &[Vec::new()].into_iter().chain(comments.iter().map(aside)).collect::<Vec<_>>(), result)
}

/// [`write_pgn`] with `asides`: those before the first move, and then those after each.
pub fn write_annotated_pgn(
    tags: &[(&str, String)],
    game: &Game,
    asides: &[Vec<Aside>],
    result: Option<GameResult>,
) -> String {
    write(Spelling::default(), tags, game, asides, result)
}

fn write(
    spelling: Spelling,
    tags: &[(&str, String)],
    game: &Game,
    asides: &[Vec<Aside>],
    result: Option<GameResult>,
) -> String {
    let result = result.map_or_else(|| "*".to_owned(), |result| result.to_string());
    let mut text = tag_section(tags, game.start(), &result, spelling);
    text.push('\n');
    let mut words = move_words(game, asides);
    words.push(result);
    wrap(&words, &mut text);
    text + "\n\n"
}

fn tag_section(given: &[(&str, String)], start: &Position, result: &str, spelling: Spelling) -> String {
    let mut tags: Vec<(String, &str)> = ROSTER.iter().map(|&(name, unknown)| (name.to_owned(), unknown)).collect();
    tags.push(("Result".to_owned(), result));
    for (name, value) in given {
        let name: String = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
        if name.is_empty() || DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(&name)) {
            continue;
        }
        match tags.iter_mut().find(|(earlier, _)| earlier.eq_ignore_ascii_case(&name)) {
            Some((_, earlier)) => *earlier = value,
            None => tags.push((name, value)),
        }
    }
    let (spec, fen) = (start.rules().spec(), start.to_string());
    tags.extend([("Variant".to_owned(), site_name(spec, spelling)), (RULES_TAG.to_owned(), spec)]);
    if needs_fen(start) {
        tags.extend([("SetUp".to_owned(), "1"), ("FEN".to_owned(), &fen)]);
    }
    tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect()
}

fn site_name(spec: &str, spelling: Spelling) -> &str {
    let is_array = spec.strip_prefix("layout:chess960:").is_some_and(|number| !number.contains('+'));
    let spec = if is_array { "chess960" } else { spec };
    let is_disputed = |name: &str| name.contains([' ', '-']);
    let name = SITE_NAMES.iter().find(|&&(ours, _)| ours == spec).map(|&(_, theirs)| theirs);
    name.filter(|name| spelling == Spelling::Lichess || !is_disputed(name)).unwrap_or(spec)
}

/// Other programs need a FEN for any unusual layout. A user's own variant may also start elsewhere than its spec.
fn needs_fen(start: &Position) -> bool {
    let is_implied =
        Rules::parse(start.rules().spec()).is_ok_and(|rules| rules.start().to_string() == start.to_string());
    !is_implied
        || start.rules().is_chess960()
        || !start.to_string().starts_with("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR")
        || start.rules().is_fairy()
}

fn escaped(value: &str) -> String {
    on_one_line(value).replace('\\', "\\\\").replace('"', "\\\"")
}

/// Also drops the invisible characters that a reader drops, which could hide a tag at the start of a line.
fn on_one_line(text: &str) -> String {
    let spaced = text.chars().map(|c| if c.is_control() || c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| plain_form(c).is_some()).collect()
}

/// The pieces of move text that a line may break between.
fn move_words(game: &Game, asides: &[Vec<Aside>]) -> Vec<String> {
    let (mut words, after) = (Vec::new(), |played: usize| asides.get(played).map_or(&[][..], Vec::as_slice));
    add_asides(after(0), &mut words);
    let mut needs_number = true;
    for (index, (position, mv)) in game.replay().enumerate() {
        let (number, san) = (position.move_number(), position.san(mv));
        words.push(match position.turn() {
            Color::White if needs_number || !position.is_mid_turn() => format!("{number}. {san}"),
            Color::Black if needs_number => format!("{number}... {san}"),
            _ => san,
        });
        // A move's first mark is its suffix, and any other is a NAG.
        let mark =
            after(index + 1).iter().find_map(|aside| if let Aside::Mark(mark) = aside { Some(*mark) } else { None });
        words.last_mut().into_iter().zip(mark).for_each(|(word, mark)| *word += mark.suffix());
        let (count, is_new) = (words.len(), |aside: &&Aside| mark.is_none_or(|mark| **aside != Aside::Mark(mark)));
        add_asides(after(index + 1).iter().filter(is_new), &mut words);
        needs_number = words.len() > count;
    }
    words
}

fn add_asides<'a>(asides: impl IntoIterator<Item = &'a Aside>, words: &mut Vec<String>) {
    let mut opened = 0;
    for aside in asides {
        let first = words.len();
        match aside {
            Aside::Open => opened += 1,
            Aside::Close if opened > 0 => opened -= 1,
            Aside::Close => words.last_mut().into_iter().for_each(|word| word.push(')')),
            Aside::Mark(mark) => words.push(format!("${}", mark.nag())),
            Aside::Comment(text) if text.trim().is_empty() => {}
            Aside::Comment(text) => words.extend(comment_words(text)),
            // At the start of a line these would pass for an escape or a tag.
            Aside::Word(word) => words.push(on_one_line(word).trim_start_matches(['%', '[']).to_owned()),
        }
        if let Some(word) = words.get_mut(first) {
            word.insert_str(0, &"(".repeat(std::mem::take(&mut opened)));
        }
    }
}

fn comment_words(comment: &str) -> Vec<String> {
    // PGN has no escape for a brace.
    let comment = on_one_line(comment).replace('{', "(").replace('}', ")");
    let mut words: Vec<String> = Vec::new();
    for word in format!("{{{}}}", comment.trim()).split_whitespace() {
        // At the start of a line these would pass for an escape or a tag. A command stays whole for line-based tools.
        let is_unsafe = word.starts_with('%') || word.starts_with('[') && !word.starts_with("[%");
        match words.last_mut() {
            Some(last) if is_unsafe || last.ends_with("[%eval") || last.ends_with("[%clk") => last.extend([" ", word]),
            _ => words.push(word.to_owned()),
        }
    }
    words
}

fn wrap(words: &[String], text: &mut String) {
    let mut width = 0;
    for word in words {
        if width > 0 {
            let fits = width + 1 + word.len() <= LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        text.push_str(word);
        width += word.len();
    }
}
