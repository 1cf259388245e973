//! The arguments that presets share: squares and pieces, for both sides alike or as `WHITE/BLACK`.

use shakmaty::Role;

use crate::fairy::extras::Flag;
use crate::notation::file_or_rank;
use crate::params::RuleParams;
use crate::piece::KindSet;
use crate::{Bitboard, Kind, Size, Square, role_name};

/// Reads `WHITE/BLACK`, or one value that `for_black` adapts. The result is by `Color as usize`.
fn read_by_side<T: Clone>(text: &str, read: impl Fn(&str) -> Option<T>, for_black: impl Fn(T) -> T) -> Option<[T; 2]> {
    match text.split_once('/') {
        Some((white, black)) => Some([read(black)?, read(white)?]),
        None => read(text).map(|white| [for_black(white.clone()), white]),
    }
}

fn write_by_side<T: Clone + Eq>(
    [black, white]: [T; 2],
    write: impl Fn(T) -> String,
    for_black: impl Fn(T) -> T,
) -> String {
    if black == for_black(white.clone()) { write(white) } else { format!("{}/{}", write(white), write(black)) }
}

/// The items of a comma list, which is `none` if it is empty.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(move |_| text.trim() != "none")
}

fn list(items: &[String]) -> String {
    if items.is_empty() { "none".to_owned() } else { items.join(",") }
}

/// An argument as a spec leaves it: empty if it is the default.
pub(crate) fn unless_default(canonical: String, default: &str) -> String {
    if canonical == default { String::new() } else { canonical }
}

/// The reverse of [`unless_default`].
pub(crate) fn or_default<'a>(argument: &'a str, default: &'a str) -> &'a str {
    if argument.is_empty() { default } else { argument }
}

/// A number that `is_allowed`, as a spec leaves it.
pub(crate) fn normalise_number(text: &str, default: &str, is_allowed: fn(u16) -> bool) -> Option<String> {
    Some(unless_default(text.parse().ok().filter(|&number| is_allowed(number))?.to_string(), default))
}

/// The number in an argument that [`normalise_number`] has passed.
pub(crate) fn number_in<T: std::str::FromStr + Default>(argument: &str, default: &str) -> T {
    or_default(argument, default).parse().unwrap_or_default()
}

/// Reads squares, ranks and files, such as `2,3` or `d4,e4/a`. Black's mirror White's, unless they are given.
pub(crate) fn read_squares(text: &str, size: Size) -> Option<[Bitboard; 2]> {
    let area = |item: &str| {
        let area = file_or_rank(item).or(item.parse::<Square>().ok().map(Bitboard::from));
        area.or((item == "all").then_some(Bitboard::FULL)).map(|area| area & size.squares()).filter(|area| area.any())
    };
    let read = |text: &str| items(text).try_fold(Bitboard::EMPTY, |all, item| Some(all | area(item)?));
    read_by_side(text, read, |squares| size.mirror(squares))
}

/// Each side's squares, by `Color as usize`, as the argument of a preset.
pub fn squares_argument(squares: [Bitboard; 2], size: Size) -> String {
    let write = |squares: Bitboard| {
        if squares == size.squares() {
            return "all".to_owned();
        }
        let ranks = size.ranks().iter().map(|&rank| (size.squares() & rank, rank.to_string()));
        let files = size.files().iter().map(|&file| (size.squares() & file, file.to_string()));
        let singles = squares.into_iter().map(|square| (Bitboard::from(square), square.to_string()));
        let (mut left, mut names) = (squares, Vec::new());
        for (area, name) in ranks.chain(files).chain(singles) {
            if area.is_subset(squares) && area.intersects(left) {
                left &= !area;
                names.push(name);
            }
        }
        list(&names)
    };
    write_by_side(squares.map(|squares| squares & size.squares()), write, |squares| size.mirror(squares))
}

/// Reads a role's name or a piece's letter, as a [`Kind::slot`].
pub(crate) fn read_piece(name: &str) -> Option<Kind> {
    let role = Role::ALL.into_iter().find(|&role| role_name(role) == name.trim());
    role.map(Kind::from).or(name.trim().parse().ok().and_then(Kind::slot))
}

fn write_piece(slot: Kind) -> String {
    if slot.is_of_chess() { role_name(slot.role()).to_owned() } else { slot.letter_of_slot().into() }
}

/// Reads `all`, or a comma list of pieces.
pub(crate) fn read_role_set(text: &str) -> Option<KindSet> {
    if text == "all" { Some(KindSet::ALL) } else { items(text).map(read_piece).collect() }
}

pub(crate) fn write_role_set(pieces: KindSet) -> String {
    if pieces == KindSet::ALL { "all".to_owned() } else { list(&pieces.iter().map(write_piece).collect::<Vec<_>>()) }
}

pub(crate) fn read_roles(text: &str) -> Option<[KindSet; 2]> {
    read_by_side(text, read_role_set, |roles| roles)
}

pub(crate) fn write_roles(roles: [KindSet; 2]) -> String {
    write_by_side(roles, write_role_set, |roles| roles)
}

/// Reads a name for each piece, such as `knight,pawn,pawn`.
pub(crate) fn read_pockets(text: &str) -> Option<[Vec<Kind>; 2]> {
    let read = |text: &str| {
        let mut pocket = items(text).map(read_piece).collect::<Option<Vec<Kind>>>()?;
        pocket.sort();
        Some(pocket)
    };
    read_by_side(text, read, |pocket| pocket)
}

pub(crate) fn write_pockets(pockets: [Vec<Kind>; 2]) -> String {
    write_by_side(pockets, |pocket| list(&pocket.into_iter().map(write_piece).collect::<Vec<_>>()), |pocket| pocket)
}

/// Reads `LETTER=VALUE` items between separators. Of two for one letter, the later holds.
pub(crate) fn read_by_letter(text: &str, separator: char) -> Option<std::collections::BTreeMap<char, &str>> {
    let item = |item| {
        let (piece, value) = str::split_once(item, '=')?;
        Some((read_piece(&piece.to_ascii_lowercase())?.letter_of_slot(), value.trim()))
    };
    text.split(separator).map(item).collect()
}

/// The canonical form of such a list, given that of a value.
pub(crate) fn normalise_by_letter(
    text: &str,
    separator: char,
    value: impl Fn(&str) -> Option<String>,
) -> Option<String> {
    let item = |(letter, text)| Some(format!("{letter}={}", value(text)?));
    Some(
        read_by_letter(text, separator)?
            .into_iter()
            .map(item)
            .collect::<Option<Vec<_>>>()?
            .join(&separator.to_string()),
    )
}

/// The words that a preset takes, each with the rule that it turns on. Without an argument, the first is meant.
pub(crate) struct Words(pub &'static [(&'static str, Flag)]);

impl Words {
    pub fn normalise(&self, text: &str) -> Option<String> {
        let named =
            self.0.iter().map(|&(word, _)| word).filter(|word| text.split(',').any(|item| item.trim() == *word));
        let is_known = |item: &str| self.0.iter().any(|&(word, _)| word == item.trim());
        text.split(',').all(is_known).then(|| unless_default(named.collect::<Vec<_>>().join(","), self.0[0].0))
    }

    pub fn apply(&self, params: &mut RuleParams, argument: &str) {
        let is_named = |word: &str| or_default(argument, self.0[0].0).split(',').any(|item| item == word);
        self.0.iter().filter(|(word, _)| is_named(word)).for_each(|&(_, flag)| params.extras.set(flag));
    }
}
