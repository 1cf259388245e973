//! Describes a game with another board or other pieces to a GUI.

use flenn_rules::{Color, PieceType, Role, Rules};

/// XBoard's pictures in its order, by the pieces that they stand for. The king's comes after them.
const PICTURES: [&str; 21] = [
    "pawn",
    "knight",
    "bishop",
    "rook",
    "queen",
    "fers",
    "alfil",
    "archbishop",
    "chancellor",
    "wazir",
    "commoner",
    "cannon",
    "nightrider",
    "dragon horse",
    "dragon",
    "grasshopper",
    "silver",
    "gold",
    "lance",
    "amazon",
    "centaur",
];

/// The `setup` line, and a `piece` line for each piece; or else what the GUI has no way to show.
pub fn lines(rules: &'static Rules) -> Result<Vec<String>, &'static str> {
    let (params, start) = (rules.params(), rules.start());
    let obstacles = [
        (!params.sides_alternate(), "two moves a turn"),
        (start.turn().is_black(), "a start with Black to move"),
        (rules.has_preset("piece-hp"), "hit points"),
        (rules.has_preset("transferable-royalty"), "a transfer of royalty"),
        (rules.has_preset("walls"), "a move that places a wall"),
    ];
    if let Some((_, what)) = obstacles.into_iter().find(|(applies, _)| *applies) {
        return Err(what);
    }
    let has_flips = rules.pieces().iter().any(|piece| piece.is_promoted);
    let parent = match () {
        _ if params.captures_explode() => "atomic",
        _ if rules.has_preset("gating") => "seirawan",
        _ if has_flips && params.has_drops() => "shogi",
        _ if params.marks_promotions() => "crazyhouse",
        _ if rules.is_chess960() => "caparandom",
        _ => "fairy",
    };
    let pictured = pictured(rules).ok_or("so many kinds of piece")?;
    let symbol =
        |piece: &Option<&PieceType>| piece.map_or(".".to_owned(), |piece| rules.symbol(piece.kind, Color::White));
    let letters = pictured.iter().map(symbol).collect::<String>().replace('+', "^");
    let last_held = pictured[..PICTURES.len()].iter().rposition(|piece| piece.is_some_and(|piece| !piece.is_promoted));
    let pockets = last_held.filter(|_| params.has_drops()).map_or(0, |place| place + 1);
    let fen = start.to_string().replace("[]", "[-]");
    // XBoard has no field for checks.
    let fields = fen.split(' ').enumerate().filter(|(number, field)| *number == 0 || !field.contains('+'));
    let fen = fields.map(|(_, field)| field).collect::<Vec<_>>().join(" ");
    let setup = format!("setup ({letters}{}) {}+{pockets}_{parent} {fen}", letters.to_lowercase(), rules.size());
    Ok([setup].into_iter().chain(rules.pieces().iter().flat_map(|piece| piece_lines(rules, piece))).collect())
}

/// The piece for each picture, and last the king. Those without a picture of their own take the first that are free.
fn pictured(rules: &Rules) -> Option<[Option<&PieceType>; PICTURES.len() + 1]> {
    let (mut pictured, mut others) = ([None; PICTURES.len() + 1], Vec::new());
    for piece in rules.pieces() {
        let own = match piece.letter {
            _ if piece.is_promoted => None,
            'K' => Some(PICTURES.len()),
            'P' if piece.kind.role() == Role::Pawn => Some(0),
            _ => PICTURES.iter().position(|name| *name == piece.name),
        };
        match own.filter(|&place| pictured[place].is_none()) {
            Some(place) => pictured[place] = Some(piece),
            None => others.push(piece),
        }
    }
    others.sort_by_key(|piece| piece.is_promoted);
    // XBoard would promote whatever has the pawn's picture.
    others.into_iter().try_for_each(|piece| {
        pictured[1..PICTURES.len()].iter_mut().find(|place| place.is_none()).map(|place| *place = Some(piece))
    })?;
    Some(pictured)
}

fn piece_lines(rules: &'static Rules, piece: &PieceType) -> Vec<String> {
    let castles = piece.letter == 'K' && rules.start().castling_rooks().any();
    let castling =
        if castles { format!("isO{}", rules.size().files().len().saturating_sub(3) / 2) } else { String::new() };
    let line = |color, both: &str| {
        format!("piece {}{both} {}{castling}", rules.symbol(piece.kind, color), rules.betza(piece.kind, color))
    };
    match rules.betza(piece.kind, Color::White) == rules.betza(piece.kind, Color::Black) {
        true => vec![line(Color::White, "&")],
        false => Color::ALL.map(|color| line(color, "")).into(),
    }
}
