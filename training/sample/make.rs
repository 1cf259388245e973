//! Makes the sample: flenn plays itself, and the blunders of those games become puzzles.
//!
//! `cargo run --release -p flenn-train --example make-sample -- FOLDER`

use std::path::PathBuf;

use anyhow::Context;
use fastrand::Rng;
use flenn_formats::{GameResult, write_atomically, write_pgn};
use flenn_rules::{Game, Move, Position, Rules};
use flenn_search::{Engine, Limits, Score};
use rayon::prelude::*;

const GAMES: u64 = 700;
const RANDOM_PLIES: usize = 6;
const GAME_NODES: u64 = 1000;
const PUZZLE_NODES: u64 = 10_000;
const RESIGN_CP: i32 = 1200;
const MAX_PLIES: usize = 160;
/// A solution leads by this much, and is this much better than the next move.
const WINNING_CP: i32 = 200;
const MAX_SOLVER_MOVES: usize = 3;

fn main() -> anyhow::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("usage: make-sample FOLDER")?);
    let (games, puzzles): (String, String) = (0..GAMES).into_par_iter().map_init(Engine::default, play).unzip();
    write_atomically(&folder.join("games.pgn.zst"), &zstd::encode_all(games.as_bytes(), 19)?)?;
    Ok(write_atomically(&folder.join("puzzles.csv"), format!("PuzzleId,FEN,Moves,Themes\n{puzzles}").as_bytes())?)
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Cp(cp) => cp,
        Score::Mate(turns) => {
            if turns > 0 {
                30_000
            } else {
                -30_000
            }
        }
    }
}

/// One game as PGN, and its first puzzle as a row of the table.
fn play(engine: &mut Engine, seed: u64) -> (String, String) {
    engine.clear();
    let (mut opening, mut rng) = (Game::new(Rules::chess().start()), Rng::with_seed(seed).fork());
    for _ in 0..RANDOM_PLIES {
        let moves = opening.position().legal_moves();
        rng.choice(&moves[..]).into_iter().for_each(|&mv| opening.play(mv));
    }
    let (mut game, mut comments, mut row) = (Game::new(*opening.position()), Vec::new(), None);
    let mut last: Option<(Position, Move, i32)> = None;
    let result = loop {
        if let Some(outcome) = game.outcome() {
            break Some(GameResult::from_winner(outcome.winner));
        }
        let (position, report) = (*game.position(), engine.search(&game, &Limits::nodes(GAME_NODES)));
        let (score, cp) = (report.lines[0].score, centipawns(report.lines[0].score));
        if let Some((before, mv, cp_before)) = last {
            comments.push(Some(eval_comment(score, &position)));
            if row.is_none() && cp >= WINNING_CP && cp + cp_before >= WINNING_CP / 2 {
                row = puzzle(engine, &before, mv).map(|cells| format!("game{seed},{cells}\n"));
            }
        }
        if matches!(score, Score::Cp(cp) if cp.abs() >= RESIGN_CP) {
            break Some(GameResult::from_winner(Some(position.turn() ^ (cp < 0))));
        }
        let Some(best) = report.best().filter(|_| game.moves().len() < MAX_PLIES) else { break None };
        game.play(best);
        last = Some((position, best, cp));
    };
    (
        write_pgn(&[("White", "flenn".into()), ("Black", "flenn".into())], &game, &comments, result),
        row.unwrap_or_default(),
    )
}

fn eval_comment(score: Score, position: &Position) -> String {
    let sign = position.turn().fold_wb(1, -1);
    match score {
        Score::Cp(cp) => format!("[%eval {:.1}]", f64::from(sign * cp) / 100.0),
        Score::Mate(turns) => format!("[%eval #{}]", sign * turns),
    }
}

/// The FEN, moves and themes of the puzzle that `blunder` sets, if each of the solver's moves is the only good one.
fn puzzle(engine: &mut Engine, before: &Position, blunder: Move) -> Option<String> {
    let (mut line, mut length) = (Game::new(before.play(blunder)), 0);
    let mut limits = Limits::nodes(PUZZLE_NODES);
    limits.lines = 2;
    for _ in 0..MAX_SOLVER_MOVES {
        let report = engine.search(&line, &limits);
        let [best, second] = &report.lines[..] else { break };
        if centipawns(best.score) < WINNING_CP + centipawns(second.score).clamp(0, 29_900) {
            break;
        }
        length = line.moves().len() + 1;
        best.moves.iter().take(2).for_each(|&mv| line.play(mv));
        if best.moves.len() < 2 {
            break;
        }
    }
    let solution = Some(&line.moves()[..length]).filter(|moves| !moves.is_empty())?;
    let steps = before.along([blunder].into_iter().chain(solution.iter().copied()));
    let moves: Vec<_> = steps.map(|(position, mv)| position.uci(mv)).collect();
    let themes: Vec<_> = flenn_tactics::themes(line.start(), solution).into_iter().map(|theme| theme.name()).collect();
    Some(format!("{before},{},{}", moves.join(" "), themes.join(" ")))
}
