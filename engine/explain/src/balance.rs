//! Whether a game is fair, judged by self-play.

use std::collections::BTreeMap;

use flenn_rules::{Color, Game};
use flenn_search::{Engine, Limits, Signals};
use serde::Serialize;

use crate::piece_values;

/// A game that lasts longer counts as a draw.
const MAX_PLIES: usize = 600;
/// Pieces are valued in the first positions of a game, before it is decided: in every fourth of these.
const VALUED_PLIES: usize = 48;

/// What games of self-play came to. It serialises as `flenn balance --json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// How many were played.
    pub games: u32,
    /// White's wins.
    pub white: u32,
    /// The draws.
    pub draws: u32,
    /// Black's wins.
    pub black: u32,
    /// White's, from 0 to 1.
    pub score: f64,
    /// Half the width of its 95% interval.
    pub error: f64,
    /// What those two show, as a clause.
    pub verdict: &'static str,
    /// The mean length in half-moves.
    pub plies: f64,
    /// How many ended in each way.
    pub endings: BTreeMap<String, u32>,
    /// The mean centipawns that the net takes off for the loss of each piece.
    pub piece_values: BTreeMap<&'static str, i64>,
}

impl Balance {
    /// Plays each of the `openings` to its end.
    pub fn of(engine: &mut Engine, openings: impl Iterator<Item = Game>, limits: &Limits, signals: &Signals) -> Self {
        let (mut balance, mut plies, mut values) = (Self::default(), 0, BTreeMap::<_, (i64, i64)>::new());
        for opening in openings.take_while(|_| !signals.is_stopped()) {
            let game = play_out(opening, engine, limits, signals);
            balance.count(&game);
            plies += game.moves().len();
            for (position, _) in game.replay().take(VALUED_PLIES).step_by(4) {
                for (square, value) in piece_values(engine.evaluator(), &position) {
                    let (sum, count) = values.entry(position.name_of(position.kind_on(square))).or_default();
                    (*sum, *count) = (*sum + i64::from(value), *count + 1);
                }
            }
        }
        (balance.score, balance.error) = balance.score_and_error();
        balance.verdict = match balance.score - 0.5 {
            lead if lead > balance.error => "White has the better of it",
            lead if lead < -balance.error => "Black has the better of it",
            _ => "these games show no edge for either side",
        };
        balance.plies = plies as f64 / f64::from(balance.games);
        balance.piece_values = values.into_iter().map(|(name, (sum, count))| (name, sum / count)).collect();
        balance
    }

    fn count(&mut self, game: &Game) {
        let outcome = game.outcome();
        self.games += 1;
        match outcome.and_then(|outcome| outcome.winner) {
            Some(Color::White) => self.white += 1,
            Some(Color::Black) => self.black += 1,
            None => self.draws += 1,
        }
        let ending = outcome.map_or("too long".to_owned(), |outcome| outcome.reason.to_string());
        *self.endings.entry(ending).or_default() += 1;
    }

    fn score_and_error(&self) -> (f64, f64) {
        let [white, draws, black, games] = [self.white, self.draws, self.black, self.games].map(f64::from);
        // Two more wins for each side keep a short run of like results from claiming certainty.
        let mean = (white + 2.0 + draws / 2.0) / (games + 4.0);
        let spread = (white + 2.0) * (1.0 - mean).powi(2) + draws * (0.5 - mean).powi(2) + (black + 2.0) * mean.powi(2);
        ((white + draws / 2.0) / games, 1.96 * spread.sqrt() / (games + 4.0))
    }
}

fn play_out(mut game: Game, engine: &mut Engine, limits: &Limits, signals: &Signals) -> Game {
    engine.clear();
    while game.outcome().is_none()
        && game.moves().len() < MAX_PLIES
        && let Some(best) = engine.search_with(&game, limits, signals, |_| ()).best()
    {
        game.play(best);
    }
    game
}
