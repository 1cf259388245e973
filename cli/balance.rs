//! `flenn balance`

use std::collections::{BTreeMap, HashSet};

use clap::value_parser;
use fastrand::Rng;
use flenn::Evaluator;
use flenn_command::Common;
use flenn_explain::piece_values;
use flenn_rules::{Game, Rules};
use flenn_search::{Engine, Limits};
use flenn_tournament::openings::level_opening;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use crate::limit::LimitArgs;

const NODES: u64 = 3000;
const OPENING_PLIES: usize = 4;
/// A game that lasts longer counts as a draw.
const MAX_PLIES: usize = 600;
/// After so many openings in a row that were played before, openings grow by a move of each side.
const PATIENCE: usize = 20;
/// Pieces are valued in the first positions of a game, before it is decided: in every fourth of these.
const VALUED_PLIES: usize = 48;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn balance --variant chess+checks-to-win:2 --games 20 --nodes 500")]
pub struct Args {
    /// The game: a named variant or a layout, with any presets
    #[arg(long, default_value = "chess", value_name = "SPEC")]
    variant: String,
    /// How many games to play, each from another random opening
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The seed of the openings
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    limit: LimitArgs,
}

#[derive(Default)]
struct Tally {
    /// The games that White won, that were drawn, and that Black won.
    results: [u32; 3],
    plies: usize,
    endings: BTreeMap<String, u32>,
    /// For each piece, the sum of its values and how many they are.
    values: BTreeMap<&'static str, (i64, i64)>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (rules, limits) = (common.rules(&args.variant)?, args.limit.limits_or(Limits::nodes(NODES)));
    let (mut engine, mut evaluator, mut tally) = (args.limit.engine()?, args.limit.evaluator()?, Tally::default());
    let progress = ProgressBar::new(args.games.into()).with_finish(ProgressFinish::AndClear);
    for opening in progress.wrap_iter(distinct_openings(rules, args.seed).take(args.games as usize)) {
        tally.add(&play_out(opening, &mut engine, &limits), &mut evaluator);
    }
    common.print(tally.json(), || tally.text())
}

/// They end when the game has no more to give.
fn distinct_openings(rules: &'static Rules, seed: u64) -> impl Iterator<Item = Game> {
    let (mut rng, mut seen, mut plies) = (Rng::with_seed(seed), HashSet::new(), OPENING_PLIES);
    std::iter::from_fn(move || {
        while plies <= 4 * OPENING_PLIES {
            let mut drawn = (0..PATIENCE).map(|_| level_opening(rules, plies, &mut rng));
            match drawn.find(|opening| seen.insert(opening.position().hash())) {
                None => plies += 2,
                new => return new,
            }
        }
        None
    })
}

fn play_out(mut game: Game, engine: &mut Engine, limits: &Limits) -> Game {
    engine.clear();
    while game.outcome().is_none()
        && game.moves().len() < MAX_PLIES
        && let Some(best) = engine.search(&game, limits).best()
    {
        game.play(best);
    }
    game
}

impl Tally {
    fn add(&mut self, game: &Game, evaluator: &mut Evaluator) {
        let outcome = game.outcome();
        self.results[outcome.and_then(|outcome| outcome.winner).map_or(1, |winner| winner.fold_wb(0, 2))] += 1;
        self.plies += game.moves().len();
        *self
            .endings
            .entry(outcome.map_or("too long".to_owned(), |outcome| outcome.reason.to_string()))
            .or_default() += 1;
        for (position, _) in game.replay().take(VALUED_PLIES).step_by(4) {
            for (square, value) in piece_values(evaluator, &position) {
                let (sum, count) = self.values.entry(position.name_of(position.kind_on(square))).or_default();
                (*sum, *count) = (*sum + i64::from(value), *count + 1);
            }
        }
    }

    fn games(&self) -> u32 {
        self.results.iter().sum()
    }

    /// White's score from 0 to 1, and half the width of its 95% interval.
    fn score(&self) -> (f64, f64) {
        let ([white, draws, black], games) = (self.results.map(f64::from), f64::from(self.games()));
        // Two more wins for each side keep a short run of like results from claiming certainty.
        let mean = (white + 2.0 + draws / 2.0) / (games + 4.0);
        let spread = (white + 2.0) * (1.0 - mean).powi(2) + draws * (0.5 - mean).powi(2) + (black + 2.0) * mean.powi(2);
        ((white + draws / 2.0) / games, 1.96 * spread.sqrt() / (games + 4.0))
    }

    fn mean_plies(&self) -> f64 {
        self.plies as f64 / f64::from(self.games())
    }

    fn piece_values(&self) -> impl Iterator<Item = (&'static str, i64)> {
        self.values.iter().map(|(&name, (sum, count))| (name, sum / count))
    }

    fn json(&self) -> Value {
        let ([white, draws, black], (score, error)) = (self.results, self.score());
        json!({"games": self.games(), "white": white, "draws": draws, "black": black, "score": score, "error": error,
            "plies": self.mean_plies(), "endings": self.endings, "piece_values": BTreeMap::from_iter(self.piece_values())})
    }

    fn text(&self) -> String {
        let ([white, draws, black], (score, error)) = (self.results, self.score());
        let verdict = match score - 0.5 {
            lead if lead > error => "White has the better of it",
            lead if lead < -error => "Black has the better of it",
            _ => "these games show no edge for either side",
        };
        let mut values: Vec<_> = self.piece_values().collect();
        values.sort_by_key(|&(_, value)| value);
        let values: String = values.iter().map(|(name, value)| format!("{value:6} {name}\n")).collect();
        let endings: String = self.endings.iter().map(|(reason, count)| format!("{count:6} {reason}\n")).collect();
        format!(
            "White scores {:.1}% +/- {:.1}: {verdict}.\n\
             {} games: White won {white}, Black won {black}, {draws} drawn; {:.0} half-moves on average.\n\n\
             How they ended\n{endings}\nCentipawns that the net takes off for the loss of a piece\n{values}",
            100.0 * score,
            100.0 * error,
            self.games(),
            self.mean_plies(),
        )
    }
}
