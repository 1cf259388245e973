//! What PGN text means.

use flenn_formats::Eval::{Cp, Mate};
use flenn_formats::{GameResult, Kind, ReadOptions};
use flenn_rules::Rules;

use crate::support::*;

#[test]
fn a_game_has_its_main_line_result_rating_and_scores_for_the_mover() {
    let [game, drops, puzzle] = records(GAMES).try_into().unwrap();
    assert_eq!(san(&game), "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    assert_eq!((game.kind, game.result, game.rating), (Kind::Game, Some(GameResult::WhiteWins), Some(1700)));
    assert_eq!(game.evals, [None, Some(Cp(-30)), Some(Cp(25)), None, None, None, Some(Mate(1)), None]);
    assert_eq!((drops.line, drops.game.start().rules().spec()), (14, "crazyhouse"));
    assert_eq!((puzzle.kind, puzzle.mate_in, puzzle.result), (Kind::Puzzle, Some(1), None));
}

#[test]
fn move_text_may_be_loose() {
    for text in [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0",
        "1. e2e4 e7e5 2. g1f3 b8c6 3. f1c4 f8c5 4. e1g1 *",
        "1. e2-e4 1… e7-e5 2. ♘f3!? ♞c6 +- 3. Bc4$14 Bc5 N 4. O—O ½–½",
        "1. e4{a}e5(1... c5{)}(1... e6 1-0))2. Nf3 ; Nf6 {\n%d4\nNc6 3. Bc4 Bc5 4. O-O",
        "1. e4 e5 {a}} 2. Nf3 (2. f4)) Nc6 3. Bc4 Bc5 4. O-O",
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O -- 5. d4 1-0",
        "1. e4\n1... e5 2. Nf3 (\n1. d4) Nc6 {\n1. c4} 3. Bc4 Bc5 4. O-O",
    ] {
        assert_eq!(san(&only_record(text)), "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O", "{text}");
    }
    assert_eq!(san(&only_record("[FEN \"8/P7/7k/8/8/8/8/K7 w - - 0 1\"]\n1. a8=♕ *")), "a8=Q");
}

#[test]
fn tags_may_be_loose() {
    for tag in [r#"[Event "The "Big" One"]"#, r#"[Event "C:\"]"#, "[ Event  “Open” ]", r#"[Annotator "Ada, L]"#] {
        assert_eq!(only_record(format!("{tag}\n[whiteelo \"1500\"]\n\n1. e4 *")).rating, Some(1500), "{tag}");
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_or_results() {
    for text in [
        "1. e4 e5\n1. d4 d5\n",
        "1. e4 e5 1-0 1. d4 d5 *",
        "[White \"a\"]\n1. e4 e5\n[White \"b\"]\n1. d4 d5",
        "[White \"a\"] 1. e4 e5 *\nRound two\n[White \"b\"] 1. d4 d5 *",
    ] {
        assert_eq!(records(text).iter().map(san).collect::<Vec<_>>(), ["e4 e5", "d4 d5"], "{text}");
    }
}

#[test]
fn a_bad_game_is_skipped_at_its_fault_and_spares_the_next() {
    for (game, line, cause) in [
        ("\n1. e4 e5\n2. Ke3 *", 4, "illegal move 'Ke3'"),
        ("\n1. e4 {never closed\ne5 *", 3, "'{' is never closed"),
        ("\n1. e4 (1. d4\ne5 *", 3, "'(' is never closed"),
        ("\n1. e4 e5 1... c5) 2. Nf3 *", 3, "illegal move 'c5'"),
        ("[Site \"cut\n1. e4 *", 2, "'[' is never closed"),
        ("[Round 1]\n1. e4 *", 2, "is not a tag"),
        ("[Variant \"Tictactoe\"]\n1. e4 *", 2, "unknown variant 'tictactoe'"),
        ("[FEN \"8/8/8 w\"]\n1. e4 *", 2, "3 ranks"),
        ("", 1, "no moves"),
    ] {
        assert_skips(&format!("[Event \"a\"]\n{game}\n\n[Event \"b\"]\n\n1. d4 *\n"), line, cause, 1);
    }
}

#[test]
fn a_variant_tag_in_any_sites_spelling_outranks_the_option() {
    let options = ReadOptions { rules: Rules::parse("atomic").ok(), ..ReadOptions::default() };
    for (name, spec) in [
        ("?", "atomic"),
        ("From Position", "chess"),
        ("King of the Hill", "kingofthehill"),
        ("Three-check", "3check"),
        ("chess 960", "chess960"),
    ] {
        let read = contents_with(format!("[Variant \"{name}\"]\n1. e4 *"), &options);
        assert_eq!(read.records[0].game.start().rules().spec(), spec);
    }
}

#[test]
fn tags_tell_puzzles_from_games() {
    for (tags, moves, kind, line) in [
        ("", "", Kind::Position, ""),
        ("", "Kd2 Kd7", Kind::Puzzle, "Kd2 Kd7"),
        ("[Themes \"endgame\"]", "Kd2 Kd7", Kind::Puzzle, "Kd7"),
        ("[Termination \"+300cp in 2\"]", "Kd2 Kd7", Kind::Puzzle, "Kd2 Kd7"),
        ("[Termination \"Normal\"]", "Kd2 Kd7", Kind::Game, "Kd2 Kd7"),
        ("[Event \"Puzzle club\"] [TimeControl \"60+1\"]", "Kd2 Kd7", Kind::Game, "Kd2 Kd7"),
    ] {
        let record = only_record(format!("[FEN \"{PAWN_ENDING}\"] {tags}\n{moves} *"));
        assert_eq!((record.kind, san(&record).as_str()), (kind, line), "{tags}");
    }
    assert_eq!(only_record("[Termination \"mate in 3\"]\n1. e4 *").mate_in, None);
}

#[test]
fn a_short_game_from_a_fen_is_no_puzzle_unless_its_first_mover_wins() {
    for (result, kind) in [("1/2-1/2", Kind::Game), ("0-1", Kind::Game), ("1-0", Kind::Puzzle)] {
        assert_eq!(only_record(format!("[FEN \"{PAWN_ENDING}\"]\nKd2 Kd7 {result}")).kind, kind, "{result}");
    }
}

#[test]
fn games_without_tags_are_read_or_counted() {
    for text in [
        "1 d4 d5 2 c4 *\n1 e4 c5 *\n",
        "d4 d5 c4\ne4 c5\n",
        "d4 d5\nc4 1-0\n\ne4 c5\n",
        "{A gambit} 1. d4 d5 2. c4 * {over}\n{The Sicilian:\n1. e4 and so on} 1. e4 c5 *\n",
        "[Event \"a\"]\n1. d4 d5 2. c4\n\n1. e4 c5\n",
    ] {
        assert_eq!(records(text).iter().map(san).collect::<Vec<_>>(), ["d4 d5 c4", "e4 c5"], "{text}");
    }
    assert_eq!(san(&only_record("e4 c5\nNf3 d6\nd4 cxd4\nNxd4 Nf6\n")), "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6");
    assert_skips("1. e4 e5 *\n\n1. Sf3 Sf6\n2. g3 *\n\n1. d4 *", 3, "Sf3", 2);
}

#[test]
fn oddities_of_real_files_are_read_as_meant() {
    for (text, moves) in [
        (include_str!("samples/double-forfeit.pgn"), "e4 e5 Nf3 Nf6 Bc4 Bc5"),
        ("[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0 0-0", "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O"),
        (include_str!("samples/ep-suffix.pgn"), "e4 a6 e5 d5 exd6"),
        (include_str!("samples/tag-in-comment.pgn"), "e4 e5"),
        (include_str!("samples/chess960-no-tag.pgn"), "O-O O-O"),
        (include_str!("samples/chess960-from-position.pgn"), "O-O O-O"),
    ] {
        assert_eq!(san(&only_record(text)), moves, "{text}");
    }
}

#[test]
fn castling_rights_show_chess960_in_any_variant_unless_they_are_stale() {
    let atomic = ReadOptions { rules: Rules::parse("atomic").ok(), ..ReadOptions::default() };
    for (fen, is_chess960) in [
        ("rnbbnkrq/pppppppp/8/8/8/8/PPPPPPPP/RNBBNKRQ w KQkq -", true),
        ("rknbbnqr/pppppppp/8/8/8/8/PPPPPPPP/QNRBBKRN w KQkq -", true),
        ("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/3RK2R w KQkq -", false),
        ("r4rk1/pppppppp/8/8/8/8/PPPPPPPP/R4RK1 w KQkq -", false),
    ] {
        let rules = contents_with(fen, &atomic).records[0].game.start().rules();
        assert_eq!(rules.spec(), if is_chess960 { "layout:chess960+atomic" } else { "atomic" }, "{fen}");
    }
}
