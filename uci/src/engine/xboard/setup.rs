//! Describes a game to a GUI that has never heard of it.

use flenn_rules::{Bitboard, Color, Rank, Role, Rules, Square};

/// What a pawn on d4 attacks tells how a side's pawns move.
fn pawn_targets(rules: &'static Rules, color: Color) -> Bitboard {
    rules.params().pawn_attacks(color, Square::D4.into())
}

fn has_berolina_pawns(rules: &'static Rules, color: Color) -> bool {
    pawn_targets(rules, color).contains(color.fold_wb(Square::D5, Square::D3))
}

/// The GUI's own game whose moves change the board as these rules' do, or else what it has no way to show.
pub fn parent(rules: &'static Rules) -> Result<&'static str, &'static str> {
    let (params, start) = (rules.params(), rules.start());
    let berolina = Color::ALL.map(|color| has_berolina_pawns(rules, color));
    let castles_without_king = |color: Color| {
        let castler = start.role_at(color.fold_wb(Square::E1, Square::E8)).map(|role| rules.letter(role));
        start.castling_rooks().intersects(rules.size().relative(color, Rank::First))
            && !rules.is_chess960()
            && castler != Some('K')
    };
    let has_royals = Role::ALL.into_iter().any(|role| params.is_royal(role));
    let is_losers = rules.spec() == "losers";
    let obstacles = [
        (!params.sides_alternate(), "two moves a turn"),
        (start.turn().is_black(), "a start with Black to move"),
        (rules.has_preset("piece-hp"), "hit points"),
        (rules.has_preset("transferable-royalty"), "a transfer of royalty"),
        (berolina[0] != berolina[1], "berolina pawns on one side only"),
        (rules.has_preset("promotion-squares"), "a promotion before the last rank"),
        (rules.has_preset("first-rank-drops"), "a pawn's drop on the first rank"),
        (params.has_drops() && !params.marks_promotions(), "pockets that are not filled as in crazyhouse"),
        (!params.checkmate_wins() && !is_losers, "a checkmate that does not win"),
        (rules.has_preset("leftmost-king"), "a king that is royal by its place"),
        (Color::ALL.into_iter().any(castles_without_king), "castling by a piece other than the king"),
    ];
    if let Some((_, what)) = obstacles.into_iter().find(|(applies, _)| *applies) {
        return Err(what);
    }
    let mechanics = [
        (rules.has_preset("atomic"), "atomic"),
        (params.has_drops(), "crazyhouse"),
        (berolina[0], "berolina"),
        (rules.is_chess960() && start.castling_rooks().any(), "fischerandom"),
    ];
    match mechanics.into_iter().filter(|(applies, _)| *applies).collect::<Vec<_>>()[..] {
        [(_, game)] => Ok(game),
        [] if is_losers => Ok("losers"),
        [] if rules.has_preset("suicide-chess") && rules.spec().contains("fics") => Ok("suicide"),
        // In other games, XBoard turns the win of a bare king into a draw.
        [] if params.captures_are_compulsory() && params.material_is_a_burden() && !has_royals => Ok("giveaway"),
        [] if rules.has_preset("three-check") => Ok("3check"),
        [] => Ok("fairy"),
        _ => Err("two of explosions, drops, berolina pawns and Chess960 castling in one game"),
    }
}

/// The `setup` line: the pieces' letters, the size of the board and the pockets, and the start.
pub fn board(rules: &'static Rules, parent: &str) -> String {
    // In the order of XBoard's pictures. The last is the king's, and M is its commoner.
    let letters = if rules.letter(Role::King) == 'M' { "P.BRQ.....MK" } else { "PNBRQK" };
    let pockets = if rules.params().has_drops() { 5 } else { 0 };
    let fen = rules.start().to_string().replace("[]", "[-]");
    // XBoard has no field for checks.
    let fen = fen.split(' ').filter(|field| !field.contains('+')).collect::<Vec<_>>().join(" ");
    format!("setup ({letters}{}) 8x8+{pockets}_{parent} {fen}", letters.to_lowercase())
}

/// A `piece` line, in Betza's notation, for each piece that does not move as its picture suggests. The notation has
/// no bounces, which only the highlights show.
pub fn pieces(rules: &'static Rules) -> Vec<String> {
    let wraps = rules.params().neighbours(Square::A4).contains(Square::H4);
    let round = if wraps { "o" } else { "" };
    let pawn = match (has_berolina_pawns(rules, Color::White), pawn_targets(rules, Color::White).contains(Square::E4)) {
        (true, true) => Some(format!("fm{round}FfceWsc{round}Wifmn{round}A")),
        (true, false) => Some(format!("fm{round}FfceWifmn{round}A")),
        (false, _) => {
            let steps = rules.params().pawn_steps_any_way(Color::White, Square::D4.into());
            let twice =
                |from: Square| rules.params().pawn_double_steps(Color::White, from.into(), Bitboard::FULL).any();
            let extras = [
                (twice(Square::D2) && !twice(Square::D4), "ifmnD".to_owned()),
                (twice(Square::D4), "fmnD".to_owned()),
                (steps.contains(Square::D3), "bmW".to_owned()),
                (steps.contains(Square::E4), format!("sm{round}W")),
                (steps.contains(Square::E5), format!("fm{round}F")),
            ];
            let extras: String = extras.into_iter().filter(|(applies, _)| *applies).map(|(_, moves)| moves).collect();
            (wraps || extras != "ifmnD").then(|| format!("fmWfce{round}F{extras}"))
        }
    };
    let officer = |role: Role| {
        let letter = rules.letter(role);
        let castling = if letter == 'K' { "isO2" } else { "" };
        (wraps || letter == 'K' && role != Role::King)
            .then(|| (letter, format!("{round}{}{castling}", role.upper_char())))
    };
    let described =
        pawn.map(|moves| ('P', moves)).into_iter().chain(Role::ALL[1..].iter().filter_map(|&role| officer(role)));
    described.map(|(letter, moves)| format!("piece {letter}& {moves}")).collect()
}
