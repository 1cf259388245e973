//! Naming a game: what combines, what is refused, and users' names.

use fastrand::Rng;
use flenn_rules::testing::random_rules;
use flenn_rules::{Catalog, LAYOUTS, PRESETS, Preset, Rules, SpecError};

use crate::seeds;

fn is_incompatible(first: &Preset, second: &Preset) -> bool {
    first.incompatible().any(|other| other.name == second.name)
}

fn pairs() -> impl Iterator<Item = (&'static Preset, &'static Preset)> {
    PRESETS.iter().flat_map(|&first| PRESETS.iter().map(move |&second| (first, second)))
}

fn same_game(first: &str, second: &str) -> bool {
    std::ptr::eq(Rules::parse(first).unwrap(), Rules::parse(second).unwrap())
}

#[test]
fn incompatibility_is_symmetric_and_never_with_oneself() {
    for (first, second) in pairs() {
        assert_eq!(is_incompatible(first, second), is_incompatible(second, first), "{} {}", first.name, second.name);
    }
    assert!(PRESETS.iter().all(|preset| !is_incompatible(preset, preset)));
}

#[test]
fn exactly_the_stated_pairs_are_incompatible() {
    const ROYAL_ROLES: &str = "knightmate-rules coregal dual-king weak-dual-king leftmost-king";
    const NO_ROYALS: &str = "first-promotion-wins capture-all suicide-chess extinction-chess no-royals";
    const PAWNS: &str = "berolina-pawns berolina-pawns-2";
    const EDGES: &str = "bouncing-pieces bouncing-pieces-2 wrap-board";
    const TURNS: &str = "double-move monster-rules marseillais-rules progressive-rules";
    const LICHESS: &str = "king-of-the-hill three-check racing-kings atomic crazyhouse";
    let stated = [
        (ROYAL_ROLES, ROYAL_ROLES),
        (NO_ROYALS, NO_ROYALS),
        (NO_ROYALS, ROYAL_ROLES),
        (NO_ROYALS, "capture-to-win transferable-royalty king-heals"),
        ("capture-to-win", "coregal dual-king"),
        ("monster-rules", "double-move suicide-chess capture-all"),
        (TURNS, TURNS),
        (PAWNS, PAWNS),
        (EDGES, EDGES),
        ("king-of-the-hill three-check racing-kings", NO_ROYALS),
        ("king-of-the-hill racing-kings atomic crazyhouse", "transferable-royalty"),
        ("three-check racing-kings", "capture-to-win"),
        ("racing-kings atomic", ROYAL_ROLES),
        ("racing-kings", TURNS),
        ("racing-kings", LICHESS),
        ("racing-kings atomic", "piece-hp king-heals"),
        ("crazyhouse", "suicide-chess capture-all extinction-chess"),
        ("leftmost-king", "capture-to-win transferable-royalty"),
        ("extinction-loses extinction-wins", "extinction-loses extinction-wins extinction-chess suicide-chess"),
        ("goal-squares goal-pieces", "king-of-the-hill racing-kings transferable-royalty"),
        ("checks-to-win", "three-check racing-kings"),
        ("checks-to-win checkmate-loses checkmate-draws no-checks", NO_ROYALS),
        ("checks-to-win checkmate-loses checkmate-draws no-checks", "capture-to-win"),
        ("checkmate-loses", "checkmate-draws"),
        ("stalemate-wins stalemate-loses", "stalemate-wins stalemate-loses suicide-chess first-promotion-wins"),
        ("repetition-wins", "repetition-loses"),
        ("compulsory-captures", "suicide-chess"),
        ("no-checks", ROYAL_ROLES),
        ("no-checks", TURNS),
        (
            "no-checks",
            "transferable-royalty three-check checks-to-win racing-kings piece-hp king-heals atomic rifle-rules",
        ),
        ("pawns-move-backward pawns-move-sideways pawn-diagonal-no-capture", PAWNS),
        ("pocket-pieces", "transferable-royalty racing-kings walls"),
        ("bare-king", "extinction-loses extinction-wins extinction-chess suicide-chess"),
        ("no-castling", "castling opposite-castling"),
        ("flying-general no-fleeing last-king royals", NO_ROYALS),
        ("flying-general no-fleeing last-king", "capture-to-win"),
        ("last-king", "weak-dual-king leftmost-king knightmate-rules"),
        ("royals", "knightmate-rules coregal"),
        ("gating", "atomic piece-hp walls"),
        ("rifle-rules", "racing-kings atomic piece-hp"),
        ("walls", "atomic crazyhouse piece-hp rifle-rules"),
        ("repetition-favours", "repetition-wins repetition-loses"),
        ("perpetual-check-loses", TURNS),
        ("promotion-zone", "promotion-squares"),
    ];
    let lists = |names: &str, preset: &Preset| names.split(' ').any(|name| name == preset.name);
    let is_wrong = |&(first, second): &(&Preset, &Preset)| {
        let is_stated =
            |&(a, b): &(&str, &str)| lists(a, first) && lists(b, second) || lists(b, first) && lists(a, second);
        first.name < second.name && is_incompatible(first, second) != stated.iter().any(is_stated)
    };
    assert_eq!(
        pairs().filter(is_wrong).map(|(first, second)| [first.name, second.name]).collect::<Vec<_>>(),
        [[""; 2]; 0]
    );
}

#[test]
fn a_pair_is_refused_by_both_names_or_plays_alike_in_either_order() {
    for (first, second) in pairs() {
        if is_incompatible(first, second) {
            let error = Rules::parse(&format!("chess+{}+{}", first.name, second.name)).unwrap_err();
            let SpecError::Conflict { first: a, second: b } = error else { panic!("{error}") };
            assert!([(a, b), (b, a)].contains(&(first.name, second.name)), "{error}");
        } else {
            // On this layout no game is over at its start.
            let layout = "layout:8/8/8/8/1p3P2/1k6/5K2/8";
            let spec = |a: &Preset, b: &Preset| {
                let spec = [&[layout, a.name, b.name], a.requires, b.requires].concat().join("+");
                // The default knight could be royal.
                spec.replace("pocket-pieces", "pocket-pieces:rook")
            };
            // A preset of fairy games may need a piece that this layout lacks, or a preset that the other excludes.
            let is_fairy = |preset: &Preset| Rules::parse(preset.example.spec).unwrap().is_fairy();
            let [one, other] =
                [spec(first, second), spec(second, first)].map(|spec| Rules::parse(&spec).ok().map(std::ptr::from_ref));
            assert!(one == other && (one.is_some() || is_fairy(first) || is_fairy(second)), "{}", spec(first, second));
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (spec, message) in [
        ("knightmat", "unknown variant 'knightmat'; did you mean 'knightmate'?"),
        ("chess+berolina-pawn", "unknown preset 'berolina-pawn'; did you mean 'berolina-pawns'?"),
        ("layout:hord", "unknown layout 'hord'; did you mean 'horde'?"),
        ("wrap-board", "unknown variant 'wrap-board'; did you mean 'chess+wrap-board'?"),
        ("pawns-only", "unknown variant 'pawns-only'; did you mean 'layout:pawns-only'?"),
        ("tictactoe", "unknown variant 'tictactoe'"),
        ("chess+", "unknown preset ''"),
        ("monster+double-move", "double-move cannot be combined with monster-rules"),
        ("chess+king-heals", "king-heals needs piece-hp"),
        ("antichess+suicide-chess:fics", "suicide-chess is named twice, differently"),
        ("chess+berolina-pawns@white+berolina-pawns@black", "berolina-pawns is named twice, differently"),
        ("chess+atomic@white", "atomic cannot take '@white': it always applies to both sides"),
        ("chess+monster-rules@red", "monster-rules cannot take '@red': the side is white or black"),
        ("chess+piece-hp:big", "piece-hp cannot take ':big': it takes no argument"),
        ("layout:chess960:960", "chess960 cannot take ':960': it takes a number from 0 to 959"),
        ("chess+racing-kings", "chess+racing-kings is over before it starts: race to the eighth rank"),
        (
            "layout:10kpp/10KPP",
            "layout:10kpp/10KPP cannot start: the board has 13 files and 2 ranks, but at most 12 files and 10 ranks are possible",
        ),
    ] {
        assert_eq!(Rules::parse(spec).unwrap_err().to_string(), message);
    }
    let bad_role = Rules::parse("chess+extinction-chess:rook,dragon");
    assert!(matches!(bad_role, Err(SpecError::Argument { name: "extinction-chess", .. })));
    for bad in ["double-steps:9", "goal-squares:", "checks-to-win:0", "promote-to:pawn", "extinction-wins:king=x"] {
        assert!(matches!(Rules::parse(&format!("chess+{bad}")), Err(SpecError::Argument { .. })), "{bad}");
    }
    assert!(matches!(Rules::parse(&"+atomic".repeat(600)), Err(SpecError::TooLong)));
}

#[test]
fn spellings_of_one_game_are_one_game() {
    for (first, second) in [
        ("chess", "layout:standard"),
        ("chess960", "layout:chess960:518"),
        ("monster", "layout:monster+monster-rules@white+capture-to-win"),
        ("atomic", " Chess + ATOMIC + atomic "),
        ("extinction", "chess+extinction-chess:king,queen,rook,bishop,knight,pawn"),
        ("chess+extinction-chess", "chess+extinction-chess:pawn"),
        ("captureall", "chess+last-piece-standing"),
        ("torpedo", "chess+double-steps:a,b,c,d,e,f,g,h"),
        ("chess+double-steps:2,3", "chess+double-steps:3,a2,2/6,7"),
        ("chess+promotion-squares", "chess+promotion-squares:8,7,6"),
        ("chess+pocket-pieces:pawn,rook,pawn", "chess+pocket-pieces:rook,pawn,pawn/pawn,pawn,rook"),
        ("chess+extinction-wins:total,rook=0", "chess+extinction-wins:rook,total"),
    ] {
        assert!(same_game(first, second), "{first} and {second}");
    }
}

#[test]
fn rules_compile_from_their_own_spec() {
    for seed in seeds(300) {
        let rules = random_rules(&mut Rng::with_seed(seed));
        assert!(std::ptr::eq(Rules::parse(rules.spec()).unwrap(), rules), "{rules:?}");
    }
    for variant in Catalog::default().variants() {
        let name = if variant.name == "mini" { "minishogi" } else { &variant.name };
        assert_eq!(Rules::parse(&variant.spec).unwrap().spec(), name);
    }
}

#[test]
fn a_layout_plays_alone_and_with_what_it_suggests() {
    for layout in LAYOUTS {
        let alone = format!("layout:{}", layout.name);
        assert_eq!(Rules::parse(&alone).unwrap().presets().count(), 0);
        let spec = [&[alone.as_str()], layout.suggests].concat().join("+");
        assert_eq!(Rules::parse(&spec).unwrap().presets().count(), layout.suggests.len());
    }
}

#[test]
fn chess960_arrays_are_distinct_and_numbered_as_usual() {
    let array = |number| Rules::chess().on_chess960_array(number).unwrap().start().to_string()[..8].to_owned();
    assert_eq!([0, 518, 959].map(array), ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
    assert_eq!((0..960).map(array).collect::<std::collections::HashSet<_>>().len(), 960);
}

#[test]
fn a_users_name_works_like_a_built_in_one() {
    let fen = "4k3/pppp4/8/8/8/8/4PPPP/4K3 b - - 0 1";
    let mut catalog = Catalog::default();
    catalog.define("Wings", "chess+berolina-pawns", Some(fen)).unwrap();
    let rules = catalog.rules("wings+double-move").unwrap();
    assert_eq!((rules.spec(), rules.start().to_string().as_str()), ("chess+double-move+berolina-pawns", fen));
    assert_eq!(catalog.rules("wing").unwrap_err().to_string(), "unknown variant 'wing'; did you mean 'wings'?");
    for name in ["wings", "atomic", "standard", "two words", "a+b", "layout", ""] {
        assert!(matches!(catalog.define(name, "chess", None), Err(SpecError::Name { .. })), "{name}");
    }
    let mated = Some("R5k1/5ppp/8/8/8/8/8/4K3 b");
    assert!(matches!(catalog.define("late", "chess", mated), Err(SpecError::OverAtStart { .. })));
}

#[test]
fn a_users_name_takes_the_place_of_one_that_was_not_always_built_in() {
    let mut catalog = Catalog::default();
    catalog.define("torpedo", "torpedo+atomic", None).unwrap();
    assert_eq!(catalog.rules("torpedo").unwrap().spec(), "chess+double-steps+atomic");
    assert_eq!(catalog.variants().len(), Catalog::default().variants().len());
    assert!(catalog.define("torpedo", "chess", None).is_err());
}
