//! Fairy-Stockfish's variants.ini.

use flenn_rules::Catalog;

use crate::support::*;

fn spec_of(section: &str) -> String {
    catalog(section).unwrap().rules("mine").unwrap().spec().to_owned()
}

#[test]
fn a_parent_that_flenn_has_too_is_the_same_game() {
    let names = "chess nocastle raazuvaa torpedo berolina pawnsideways pawnback knightmate coregal kingofthehill \
        racingkings 3check 5check horde misere losers giveaway antichess suicide codrus extinction kinglet threekings \
        nocheckatomic atomic crazyhouse loop chessgi pocketknight";
    let built_in = Catalog::default();
    for name in names.split_whitespace() {
        let theirs = catalog(format!("[mine:{name}]")).unwrap().rules("mine").unwrap().start();
        let ours = built_in.rules(name).unwrap().start();
        assert_eq!((theirs.to_string(), theirs.perft(4)), (ours.to_string(), ours.perft(4)), "{name}");
    }
}

#[test]
fn keys_become_presets() {
    for (section, spec) in [
        ("[mine:5check]\nstalemateValue = loss", "chess+checks-to-win+stalemate-wins"),
        ("[mine:chess]\ncommoner = k", "chess+no-royals+no-castling"),
        (
            "[mine:knightmate]\nking = -\ncommoner = k\nstartFen = k7/8/8/8/8/8/P7/K7",
            "layout:k7/8/8/8/8/8/P7/K7+no-royals+no-castling+promote-to:bishop,rook,queen,king",
        ),
        ("[mine:chess]\nqueen = q", "chess+promote-to:knight,bishop,rook"),
        ("[mine:chess]\ncheckCounting = true", "chess+checks-to-win:1"),
        ("[mine:chess]\ndoubleStepRegionWhite = *2 *3\ndoubleStepRegionBlack = *7 *6", "chess+double-steps:2,3"),
        ("[mine:kingofthehill]\nflagRegionWhite = *5\nflagRegion = a*", "chess+goal-squares:5/a"),
        ("[mine:chess]\nflagPiece = p\nwhiteFlag = *6\nblackFlag = *3", "chess+goal-squares:6+goal-pieces:pawn"),
        ("[mine:chess]\nextinctionValue = win\nextinctionPieceTypes = r", "chess+extinction-wins:rook"),
        ("[mine:chess]\npromotionPieceTypesBlack = n", "chess+promote-to:knight,bishop,rook,queen/knight"),
        ("[mine:chess]\nnFoldValue = loss\nmaxRank = 8\npieceToCharTable = -", "chess+repetition-wins"),
        (
            "[base:crazyhouse]\nmustCapture = true\n[Mine:base]\ndropLoop = true",
            "chess+compulsory-captures+crazyhouse:loop",
        ),
        ("; mine\r\n[ mine : chess ]  # no more\r\n\tcastling=false ; really\r\n", "nocastle"),
    ] {
        assert_eq!(spec_of(section), spec, "{section}");
    }
}

#[test]
fn a_start_may_lack_fields() {
    let section = "[mine:3check]\nstartFen = 4k3/pp6/8/8/8/8/6PP/4K3[] b 2+7 0 1";
    let start = catalog(section).unwrap().rules("mine").unwrap().start();
    assert_eq!(start.to_string(), "4k3/pp6/8/8/8/8/6PP/4K3 b - - 2+7 0 1");
}

#[test]
fn a_game_that_flenn_lacks_is_refused_by_key_and_line_and_the_others_play() {
    for (section, expected) in [
        ("[mine:chess]\ncastling = true\nconnectN = 4", ":4: [mine] cannot be played: connectN = 4: flenn lacks"),
        ("[mine:chess]\nmaxFile = 13", ":3: [mine] cannot be played: maxFile = 13"),
        ("[big:chess]\nmaxRank = 11\n[mine:big]", ":3: [mine] cannot be played: maxRank = 11"),
        ("[mine:chess]\nmustcapture = true", ":3: [mine] cannot be played: mustcapture = true"),
        ("[mine:chess]\nmustCapture = yes", ":3: [mine] cannot be played: mustCapture = yes: expected true or false"),
        ("[mine:ataxx]", ":2: [mine] cannot be played: its parent 'ataxx'"),
        ("[mine:chess]\ncustomPiece1 = z:oR", "customPiece1 = z:oR: flenn cannot read this Betza notation"),
        ("[mine:chess]\nflagRegion = m9", "flagRegionBlack = m9: expected squares"),
        ("[mine:chess]\nstartFen = 4k3/8/8/8/8/8/8/4K2A", "'A' is not a piece of this game"),
        ("[mine:3check]\nchecking = false", ":2: [mine] cannot be played: three-check cannot be combined with"),
    ] {
        let catalog = catalog(format!("[good:chess]\n{section}")).unwrap();
        let message = catalog.rules("mine+double-move").unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
        assert!(catalog.rules("good").is_ok());
    }
}

#[test]
fn a_released_name_keeps_its_rules_and_its_section_can_be_a_parent() {
    let catalog = catalog("[captureall:extinction]\nextinctionPieceTypes = *\n[mine:captureall]").unwrap();
    assert_eq!(catalog.rules("captureall").unwrap().spec(), "captureall");
    assert!(catalog.refusals()[0].why.contains("the name is taken"));
    assert!(catalog.rules("mine").unwrap().spec().contains("promote-to"));
}

#[test]
fn a_broken_file_or_one_with_nothing_to_play_is_an_error() {
    let many_keys: String = (0..300).map(|number| format!("key{number} = 1\n")).collect();
    let many_games: String = (0..1001).map(|number| format!("[game{number}:chess]\n")).collect();
    for (text, expected) in [
        ("[mine:chess]\ncastling false".to_owned(), ":2: 'castling false' is neither"),
        ("[mine:chess]\nmaxRank = 16".to_owned(), ":2: [mine] cannot be played: maxRank = 16"),
        (format!("[mine:chess]\n{many_keys}"), "more than 200 keys"),
        (format!("[mine:chess]\nflagRegion = {}", "a1 ".repeat(400)), ":2: the value is longer than 1024 bytes"),
        (many_games, ":1001: the file defines more than 1000 variants"),
    ] {
        let message = catalog(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn drops_may_attack_a_royal_that_is_no_king() {
    let keys = "dropChecks = false\npieceDrops = true\ncapturesToHand = true";
    assert!(spec_of(&format!("[mine:chess]\n{keys}")).contains("no-checks"));
    assert!(!spec_of(&format!("[mine:atomic]\n{keys}")).contains("no-checks"));
}

#[test]
fn a_fen_keeps_the_mark_of_a_pawn_that_promoted_to_a_piece_of_its_own_class() {
    let section = "[mine:crazyhouse]\nbreakthrough = l\npromotionPieceTypes = l";
    let (rules, fen) = (catalog(section).unwrap().rules("mine").unwrap(), "2L~1k3/8/8/8/8/8/8/4K3[] b - - 0 1");
    assert_eq!(rules.position(fen).unwrap().to_string(), fen);
}
