//! The arguments that presets share: squares and roles, for both sides alike or as `WHITE/BLACK`.

use shakmaty::{Bitboard, File, Rank, Role, Square};

use crate::notation::file_or_rank;
use crate::params::RoleSet;
use crate::role_name;

/// Reads `WHITE/BLACK`, or one value that `for_black` adapts. The result is by `Color as usize`.
fn read_by_side<T: Copy>(text: &str, read: fn(&str) -> Option<T>, for_black: fn(T) -> T) -> Option<[T; 2]> {
    match text.split_once('/') {
        Some((white, black)) => Some([read(black)?, read(white)?]),
        None => read(text).map(|white| [for_black(white), white]),
    }
}

fn write_by_side<T: Copy + Eq>([black, white]: [T; 2], write: fn(T) -> String, for_black: fn(T) -> T) -> String {
    if black == for_black(white) { write(white) } else { format!("{}/{}", write(white), write(black)) }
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

/// Reads squares, ranks and files, such as `2,3` or `d4,e4/a`. Black's mirror White's, unless they are given.
pub(crate) fn read_squares(text: &str) -> Option<[Bitboard; 2]> {
    fn area(item: &str) -> Option<Bitboard> {
        match *item.as_bytes() {
            _ if item == "all" => Some(Bitboard::FULL),
            [c] => file_or_rank(c),
            _ => item.parse::<Square>().ok().map(Bitboard::from),
        }
    }
    let read = |text: &str| items(text).try_fold(Bitboard::EMPTY, |all, item| Some(all | area(item)?));
    read_by_side(text, read, Bitboard::flip_vertical)
}

/// Each side's squares, by `Color as usize`, as the argument of a preset.
pub fn squares_argument(squares: [Bitboard; 2]) -> String {
    fn write(squares: Bitboard) -> String {
        if squares == Bitboard::FULL {
            return "all".to_owned();
        }
        let ranks = Rank::ALL.map(|rank| (Bitboard::from(rank), rank.to_string()));
        let files = File::ALL.map(|file| (Bitboard::from(file), file.to_string()));
        let singles = Square::ALL.map(|square| (Bitboard::from(square), square.to_string()));
        let (mut left, mut names) = (squares, Vec::new());
        for (area, name) in ranks.into_iter().chain(files).chain(singles) {
            if area.is_subset(squares) && area.intersects(left) {
                left &= !area;
                names.push(name);
            }
        }
        list(&names)
    }
    write_by_side(squares, write, Bitboard::flip_vertical)
}

fn read_role(name: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| role_name(role) == name.trim())
}

/// Reads `all`, or a comma list of roles that is not empty.
pub(crate) fn read_role_set(text: &str) -> Option<RoleSet> {
    if text == "all" {
        return Some(RoleSet::ALL);
    }
    text.split(',').try_fold(RoleSet::NONE, |set, name| Some(set.with(read_role(name)?)))
}

pub(crate) fn write_role_set(roles: RoleSet) -> String {
    if roles == RoleSet::ALL { "all".to_owned() } else { roles.iter().map(role_name).collect::<Vec<_>>().join(",") }
}

pub(crate) fn read_roles(text: &str) -> Option<[RoleSet; 2]> {
    read_by_side(text, read_role_set, |roles| roles)
}

pub(crate) fn write_roles(roles: [RoleSet; 2]) -> String {
    write_by_side(roles, write_role_set, |roles| roles)
}

/// Reads a role for each piece, such as `knight,pawn,pawn`. The counts are by `Role as usize`.
pub(crate) fn read_pockets(text: &str) -> Option<[[u8; 8]; 2]> {
    fn read(text: &str) -> Option<[u8; 8]> {
        items(text).try_fold([0_u8; 8], |mut pocket, name| {
            let role = read_role(name)? as usize;
            pocket[role] = pocket[role].checked_add(1)?;
            Some(pocket)
        })
    }
    read_by_side(text, read, |pocket| pocket)
}

pub(crate) fn write_pockets(pockets: [[u8; 8]; 2]) -> String {
    fn write(pocket: [u8; 8]) -> String {
        let held = |role: Role| std::iter::repeat_n(role_name(role).to_owned(), pocket[role as usize].into());
        list(&Role::ALL.into_iter().flat_map(held).collect::<Vec<_>>())
    }
    write_by_side(pockets, write, |pocket| pocket)
}
