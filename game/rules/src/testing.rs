//! Seeded random games under random rules, for the property tests of this crate and of those above it.

use fastrand::Rng;

use crate::{
    Bitboard, Catalog, Game, LAYOUTS, Move, MoveKind, PRESETS, Position, Preset, Role, Rules, Size, role_name,
    squares_argument,
};

/// Starts that the built-in layouts lack: a race with pawns, castling by other roles, and open boards.
const CUSTOM_LAYOUTS: &[&str] = &[
    "8/2P2P2/8/1k4K1/8/8/1p1pp1p1/8",
    "r3k2r/1p1pp1p1/8/8/8/8/1P1PP1P1/R3K2R",
    "r2kq2r/pppppppp/8/8/8/8/PPPPPPPP/R2KQ2R",
    "r1b1rk1r/pppppppp/8/8/8/8/PPPPPPPP/R1K1B2R",
];

/// A random layout with a few compatible presets, each with a random side and argument if it takes one. The board and
/// the pieces are those of chess.
pub fn random_rules(rng: &mut Rng) -> &'static Rules {
    let catalog = Catalog::default();
    let is_classic = |preset: &&Preset| catalog.is_fairy(preset.example.spec).is_ok_and(|is_fairy| !is_fairy);
    let presets: Vec<&Preset> = PRESETS.iter().copied().filter(is_classic).collect();
    loop {
        let (mut spec, suggested) = random_layout(rng);
        let mut chosen: Vec<&Preset> =
            PRESETS.iter().copied().filter(|preset| suggested.contains(&preset.name) && rng.bool()).collect();
        for _ in 0..rng.usize(..=8) {
            let preset = presets[rng.usize(..presets.len())];
            if chosen.iter().all(|other| other.name != preset.name && !other.conflicts_with(preset)) {
                chosen.push(preset);
            }
        }
        for preset in chosen {
            spec.extend(preset.requires.iter().flat_map(|needed| ["+", needed]));
            spec +=
                &format!("+{}{}{}", preset.name, random_side(preset, rng), random_argument(preset, Size::CHESS, rng));
        }
        // Some presets leave no game on some layouts: chess+racing-kings starts with a king on the goal.
        if let Ok(rules) = catalog.rules(&spec)
            && !rules.is_fairy()
        {
            return rules;
        }
    }
}

/// Whether tests that start a program for each game play this one. Of the many fairy games they play one of each sort.
pub fn is_sampled(name: &str) -> bool {
    let sample = "capablanca makruk seirawan sittuyin duck minishogi xiangqi spartan progressive";
    !Catalog::default().is_fairy(name).is_ok_and(|is_fairy| is_fairy) || sample.split(' ').any(|each| each == name)
}

/// A built-in game or a preset's example, with up to three more presets, that has more than chess has.
pub fn random_fairy_rules(rng: &mut Rng) -> &'static Rules {
    let catalog = Catalog::default();
    let names = catalog.variants().iter().map(|variant| variant.name.as_str());
    let bases: Vec<&str> = names.chain(PRESETS.iter().map(|preset| preset.example.spec)).collect();
    loop {
        let mut spec = bases[rng.usize(..bases.len())].to_owned();
        for _ in 0..rng.usize(..=3) {
            let preset = PRESETS[rng.usize(..PRESETS.len())];
            spec +=
                &format!("+{}{}{}", preset.name, random_side(preset, rng), random_argument(preset, Size::CHESS, rng));
        }
        if catalog.is_fairy(&spec).is_ok_and(|is_fairy| is_fairy)
            && let Ok(rules) = catalog.rules(&spec)
        {
            return rules;
        }
    }
}

/// Up to `plies` random legal half-moves from the start; fewer if the game ends first.
pub fn random_game(rules: &'static Rules, rng: &mut Rng, plies: usize) -> Game {
    let mut game = Game::new(rules.start());
    while game.moves().len() < plies && game.outcome().is_none() {
        let Some(mv) = random_move(game.position(), rng) else { break };
        game.play(mv);
    }
    game
}

/// Consecutive positions of random games, half of them chess.
pub fn random_positions(seed: u64, count: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let mut game = move || {
        let rules = if rng.bool() { Rules::chess() } else { random_rules(&mut rng) };
        random_game(rules, &mut rng, 120).replay().map(|(position, _)| position).collect::<Vec<_>>()
    };
    std::iter::repeat_with(&mut game).flatten().take(count).collect()
}

/// A legal move, weighted so that castling and en passant come up and a transfer is not always spent at once.
pub fn random_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    let weight = |mv: Move| match mv.kind() {
        MoveKind::Transfer => 1,
        MoveKind::Drop(_) => 4,
        MoveKind::Castle | MoveKind::EnPassant => 200,
        _ if position.is_noisy(mv) => 40,
        _ => 20,
    };
    let moves = position.legal_moves();
    let mut ticket = rng.i32(0..moves.iter().map(|&mv| weight(mv)).sum::<i32>().max(1));
    moves.into_iter().find(|&mv| {
        ticket -= weight(mv);
        ticket < 0
    })
}

/// The base of a spec, and the presets that suit it.
fn random_layout(rng: &mut Rng) -> (String, &'static [&'static str]) {
    match rng.usize(..8) {
        0 | 1 => ("chess".to_owned(), &[]),
        2 => (format!("layout:chess960:{}", rng.usize(..960)), &[]),
        3 => match rng.usize(..CUSTOM_LAYOUTS.len()) {
            0 => (format!("layout:{}", CUSTOM_LAYOUTS[0]), &["racing-kings"]),
            index => (format!("layout:{}", CUSTOM_LAYOUTS[index]), &[]),
        },
        _ => {
            let layout = &LAYOUTS[rng.usize(..LAYOUTS.len())];
            (format!("layout:{}", layout.name), layout.suggests)
        }
    }
}

fn random_side(preset: &Preset, rng: &mut Rng) -> &'static str {
    if preset.takes_side() { ["", "@white", "@black"][rng.usize(..3)] } else { "" }
}

fn random_argument(preset: &Preset, size: Size, rng: &mut Rng) -> String {
    let Some(argument) = &preset.argument else { return String::new() };
    let mut roles = || Role::ALL.into_iter().filter(|_| rng.u8(..3) == 0).map(role_name).collect::<Vec<_>>().join(",");
    let (roles, other_roles) = (roles(), roles());
    let [squares, other_squares] = [(); 2].map(|()| Bitboard(rng.u128(..) & rng.u128(..)));
    let count = rng.u8(1..4);
    let made_up = [
        format!("{roles}/{other_roles}"),
        format!("{roles}=1"),
        format!("total={count}"),
        roles,
        count.to_string(),
        squares_argument([squares, other_squares], size),
    ];
    let words = ["giveaway", "fics", "loop", "count", "symmetric", "all", "none", "total", "king", "5,6,7"];
    let texts = words.into_iter().chain(made_up.iter().map(String::as_str));
    let valid = texts.filter(|text| (argument.normalise)(text, size).is_some());
    let choices: Vec<String> = valid.map(|text| format!(":{text}")).chain([String::new()]).collect();
    rng.choice(choices).unwrap_or_default()
}
