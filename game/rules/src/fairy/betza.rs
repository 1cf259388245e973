//! Betza's notation for how a piece moves, and the pieces that have a name.

/// The longest definition that is read, in bytes.
const MAX_LENGTH: usize = 100;

/// The first name of a movement is the one that is shown.
const NAMED: &[(&str, &str)] = &[
    ("pawn", "fmWfcFifmnD"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("commoner", "K"),
    ("king", "K"),
    ("wazir", "W"),
    ("fers", "F"),
    ("alfil", "A"),
    ("dabbaba", "D"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("fers-alfil", "FA"),
    ("champion", "WAD"),
    ("wizard", "CF"),
    ("centaur", "KN"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("aiwok", "RNF"),
    ("nightrider", "NN"),
    ("grasshopper", "gQ"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogi-pawn", "fW"),
    ("lance", "fR"),
    ("shogi-knight", "fN"),
    ("silver", "FfW"),
    ("gold", "WfF"),
    ("dragon-horse", "BW"),
    ("dragon", "RF"),
    ("bers", "RF"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggi-elephant", "nZ"),
    ("cannon", "mRcpR"),
    ("banner", "RcpRnN"),
    ("breakthrough", "fmWfF"),
    ("clobber", "cW"),
    ("immobile", ""),
];

/// What lets a piece go along its way, or stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    /// It repeats its step until a piece is in the way.
    Rides,
    /// One step, which a piece on the way blocks.
    Lame,
    /// It rides on from the first piece in its way, and cannot stop before that.
    Hops,
}

/// One direction in which a piece goes, as White's does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// Files to the right, or to the left if it is negative.
    pub right: i8,
    /// Ranks ahead.
    pub forward: i8,
    /// The most times that it is taken.
    pub range: u8,
    /// What may stand in its way.
    pub gait: Gait,
    /// Whether it captures. A step that moves as well is listed twice.
    pub captures: bool,
    /// Whether it is made only from where a pawn may step twice.
    pub is_initial: bool,
}

/// How a piece moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Betza {
    pub text: String,
    pub steps: Vec<Step>,
}

impl Betza {
    /// Reads a piece's name, or Betza's notation.
    pub fn read(text: &str) -> Option<Self> {
        let text = NAMED.iter().find(|(name, _)| *name == text).map_or(text, |(_, betza)| betza);
        let (mut rest, mut steps) = (text.as_bytes(), Vec::new());
        while !rest.is_empty() && text.len() <= MAX_LENGTH {
            let (modifiers, atom) = rest.split_at(rest.iter().position(u8::is_ascii_uppercase)?);
            let range;
            (range, rest) = match *atom {
                [_, digit @ b'0'..=b'9', ..] => (Some(digit - b'0'), &atom[2..]),
                [first, second, ..] if first == second => (Some(0), &atom[2..]),
                _ => (b"RBQ".contains(&atom[0]).then_some(0), &atom[1..]),
            };
            steps.extend(steps_of(modifiers, atom[0], range)?);
        }
        steps.sort();
        steps.dedup();
        rest.is_empty().then(|| Self { text: text.to_owned(), steps })
    }

    pub fn name(&self) -> Option<&'static str> {
        let is_same = |betza: &str| Self::read(betza).is_some_and(|named| named.steps == self.steps);
        NAMED.iter().find(|(_, betza)| is_same(betza)).map(|&(name, _)| name)
    }
}

/// The names that stand for a movement.
pub fn piece_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMED.iter().copied()
}

/// The steps of a piece's name or of Betza's notation, and the name of that movement if it has one.
pub fn movement(text: &str) -> Option<(Vec<Step>, Option<&'static str>)> {
    Betza::read(text).map(|betza| (betza.steps.clone(), betza.name()))
}

/// Whether `text` is a piece's name or a movement in the Betza notation that flenn reads.
pub fn is_movement(text: &str) -> bool {
    Betza::read(text).is_some()
}

/// `range` is `None` for a leaper, and zero for a rider without a limit.
fn steps_of(modifiers: &[u8], atom: u8, range: Option<u8>) -> Option<Vec<Step>> {
    let leaps: &[(i8, i8)] = match atom {
        b'W' | b'R' => &[(1, 0)],
        b'F' | b'B' => &[(1, 1)],
        b'K' | b'Q' => &[(1, 0), (1, 1)],
        b'D' => &[(2, 0)],
        b'N' => &[(2, 1)],
        b'A' => &[(2, 2)],
        b'H' => &[(3, 0)],
        b'C' | b'L' => &[(3, 1)],
        b'Z' | b'J' => &[(3, 2)],
        b'G' => &[(3, 3)],
        _ => return None,
    };
    let has = |modifier: u8| modifiers.contains(&modifier);
    let limit = |range: u8| if range == 0 { u8::MAX } else { range };
    let (gait, range) = match range {
        _ if has(b'n') && (range.is_some() || has(b'p') || has(b'g')) => return None,
        _ if has(b'g') => (Gait::Hops, range.unwrap_or(1).max(1)),
        _ if has(b'p') => (Gait::Hops, limit(range.unwrap_or(0))),
        None if has(b'n') => (Gait::Lame, 1),
        _ => (Gait::Rides, range.map_or(1, limit)),
    };
    let (directions, mut steps) = (directions(modifiers, matches!(leaps, [(_, 0)]))?, Vec::new());
    // An initial move never captures.
    let uses = [(false, has(b'm') || !has(b'c')), (true, (has(b'c') || !has(b'm')) && !has(b'i'))];
    for (&(long, short), image) in leaps.iter().flat_map(|leap| (0..8).map(move |image| (leap, image))) {
        let (is_steep, x, y) = (image & 4 == 0, 1 - (image & 2), 1 - 2 * (image & 1));
        if directions.is_empty() || directions.iter().any(|&direction| allows(direction, is_steep, x, y)) {
            let (right, forward) = if is_steep { (x * short, y * long) } else { (x * long, y * short) };
            let step = |(captures, _)| Step { right, forward, range, gait, captures, is_initial: has(b'i') };
            steps.extend(uses.into_iter().filter(|&(_, is_used)| is_used).map(step));
        }
    }
    Some(steps)
}

/// Each direction as two letters: the half of the board, and then the way that the longer part of the leap goes.
fn directions(mut modifiers: &[u8], is_orthogonal: bool) -> Option<Vec<[u8; 2]>> {
    let (is_vertical, is_horizontal) = (|c: u8| b"fbvh".contains(&c), |c: u8| b"lrsh".contains(&c));
    let mut directions = Vec::new();
    while let [first, rest @ ..] = modifiers {
        modifiers = rest;
        if is_vertical(*first) || is_horizontal(*first) {
            let pairs = |&&c: &&u8| {
                c == *first || is_vertical(*first) && is_horizontal(c) || is_horizontal(*first) && is_vertical(c)
            };
            let second = rest.first().filter(pairs).inspect(|_| modifiers = &rest[1..]).unwrap_or(first);
            match is_orthogonal {
                true => directions.extend([[*first; 2], [*second; 2]]),
                false => directions.push([*first, *second]),
            }
        } else if !b"mcpgnie".contains(first) {
            return None;
        }
    }
    Some(directions)
}

/// `x` and `y` are the signs of the leap to the right and forward.
fn allows([first, second]: [u8; 2], is_steep: bool, x: i8, y: i8) -> bool {
    let leads = |letter: u8| match letter {
        b'f' => y > 0,
        b'b' => y < 0,
        b'r' => x > 0,
        b'l' => x < 0,
        _ => letter != b'h',
    };
    match (first, second) {
        (b'h', b'r' | b'l') => ((x == y) == is_steep) == (second == b'r'),
        (_, b'h') => leads(first),
        _ => is_steep == b"fbv".contains(&second) && leads(first) && leads(second),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quiet_leaps(text: &str) -> Vec<(i8, i8)> {
        let steps = Betza::read(text).unwrap().steps;
        steps.iter().filter(|step| !step.captures).map(|step| (step.right, step.forward)).collect()
    }

    #[test]
    fn directions_choose_among_the_leaps() {
        assert_eq!(quiet_leaps("fN"), [(-1, 2), (1, 2)]);
        assert_eq!(quiet_leaps("fsN"), [(-2, 1), (2, 1)]);
        assert_eq!(quiet_leaps("fhN").len(), 4);
        assert_eq!(quiet_leaps("fsW"), [(-1, 0), (0, 1), (1, 0)]);
        assert_eq!(quiet_leaps("lbF"), [(-1, -1)]);
        assert_eq!(quiet_leaps("cQ"), []);
    }

    #[test]
    fn a_movement_has_its_name_however_it_is_spelled() {
        assert_eq!(Betza::read("NFF").unwrap().name(), Some("archbishop"));
        assert_eq!(Betza::read("R4").unwrap().name(), None);
    }

    #[test]
    fn what_is_not_understood_is_refused() {
        for text in ["f", "X", "oR", "nNN", "N N", "rooks", "Né", &"N".repeat(101)] {
            assert_eq!(Betza::read(text), None, "{text}");
        }
    }
}
