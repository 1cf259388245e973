//! A position as the pages draw it. They know no rule, so it says everything.

use flenn_rules::{Bitboard, Color, Game, General, Move, MoveKind, Position, Role, Rules, role_name};
use serde_json::{Map, Value, json};

pub fn position(game: &Game) -> Value {
    let (position, rules) = (game.position(), game.position().rules());
    let moves = if game.outcome().is_some() { Default::default() } else { position.legal_moves() };
    let pocket = |color| {
        let held = Role::ALL.into_iter().filter(|&role| position.pocket(color, role) > 0);
        held.map(|role| (piece_name(rules, role), position.pocket(color, role))).collect::<Value>()
    };
    json!({
        "ply": game.moves().len(),
        "fen": position.to_string(),
        "turn": position.turn().to_string(),
        "half_move": 1 + usize::from(position.is_mid_turn()),
        "half_moves": rules.seams().half_moves_per_turn(position.turn()),
        "pieces": pieces(position),
        "checked": squares(position.checked_royals()),
        "goals": squares(rules.seams().goal_squares()),
        "must_capture": !moves.is_empty() && position.must_capture::<General>(),
        "pockets": rules.seams().has_drops().then(|| by_color(pocket)),
        "checks": has_preset(rules, "three-check").then(|| by_color(|color| position.checks_given(color).into())),
        "moves": moves.iter().map(|&mv| half_move(position, mv)).collect::<Value>(),
        "last": game.replay().last().map(|(before, mv)| half_move(&before, mv)),
    })
}

pub fn pieces(position: &Position) -> Value {
    let rules = position.rules();
    let has_hit_points = has_preset(rules, "piece-hp");
    let placed = position.occupied().into_iter().filter_map(|square| Some((square, position.piece_at(square)?)));
    let described = placed.map(|(square, piece)| {
        let mut about = json!({"color": piece.color.to_string(), "role": piece_name(rules, piece.role)});
        if position.royals(piece.color).contains(square) {
            about["royal"] = true.into();
        }
        if has_hit_points {
            about["hp"] = (2 - u8::from(position.hurt().contains(square))).into();
        }
        (square.to_string(), about)
    });
    described.collect::<Map<_, _>>().into()
}

fn half_move(position: &Position, mv: Move) -> Value {
    let (rules, uci) = (position.rules(), position.uci(mv));
    let mut about = json!({"san": position.san(mv), "from": mv.from().to_string(), "to": mv.to().to_string()});
    about["kind"] = match mv.kind() {
        MoveKind::Plain => "plain",
        MoveKind::EnPassant => "en-passant",
        MoveKind::Transfer => "transfer",
        MoveKind::Castle => {
            (about["rook"], about["to"]) = (mv.to().to_string().into(), uci[2..].into());
            "castle"
        }
        MoveKind::Drop(role) => {
            about["role"] = piece_name(rules, role).into();
            "drop"
        }
        MoveKind::Promotion(role) => {
            about["role"] = piece_name(rules, role).into();
            "promotion"
        }
    }
    .into();
    about["capture"] = position.victim(mv).is_some().into();
    about["uci"] = uci.into();
    about
}

/// Where the knight is royal, a king is only a man.
fn piece_name(rules: &Rules, role: Role) -> &'static str {
    if rules.letter(role) == 'M' { "man" } else { role_name(role) }
}

fn has_preset(rules: &Rules, name: &str) -> bool {
    rules.presets().any(|preset| preset.name == name)
}

pub fn by_color(about: impl Fn(Color) -> Value) -> Value {
    json!({"white": about(Color::White), "black": about(Color::Black)})
}

fn squares(set: Bitboard) -> Value {
    set.into_iter().map(|square| square.to_string()).collect()
}
