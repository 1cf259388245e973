//! The standings, game by game.

use std::collections::{HashMap, HashSet};
use std::fmt;

use flenn_rules::Color;

use crate::elo::{elo_of, finite_score};
use crate::schedule::Pairing;
use crate::{Hypothesis, Pentanomial, Sprt};

/// The state of a match. It displays as a table.
#[derive(Clone, Debug)]
pub struct Report {
    /// Games finished.
    pub games: u64,
    /// Games in the whole match, unless an SPRT ends it sooner.
    pub planned: u64,
    /// In the order of the plan's entrants.
    pub standings: Vec<Standing>,
    /// In the order of their games.
    pub forfeits: Vec<Forfeit>,
    /// The games of this run that repeated an earlier one, move for move. They add no evidence.
    pub repeated: u64,
    /// The games that White won, that were drawn, and that Black won.
    pub by_colour: [u64; 3],
    games_seen: HashSet<u64>,
    sprt: Option<Sprt>,
    /// The half points from the first game of each unfinished pair, by pair, engine and opponent.
    half_played: HashMap<(u64, usize, usize), usize>,
}

/// One engine's results against all its opponents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Standing {
    pub name: String,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Its finished pairs.
    pub pairs: Pentanomial,
}

/// A game lost by a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    /// Its number, from 1: the `Round` of its PGN.
    pub game: u64,
    /// The name of the engine at fault.
    pub engine: String,
    /// What it did.
    pub reason: String,
}

/// What the standings need to know of a game.
pub(crate) struct GameSummary {
    pub number: u64,
    pub winner: Option<Color>,
    /// The loser's fault.
    pub forfeit: Option<String>,
    /// `None` for a forfeit, and for a game that was played before a resume.
    pub moves_hash: Option<u64>,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {} forfeited by {}: {}", self.game, self.engine, self.reason)
    }
}

impl Standing {
    /// Its Elo above its opponents, given two games.
    pub fn elo(&self) -> Option<f64> {
        finite_score(self.points(), self.games()).map(elo_of)
    }

    fn shown_elo(&self) -> [String; 2] {
        let elo = self.elo().map(|elo| format!("{elo:+.1}"));
        let error = self.pairs.error().map(|error| format!("{error:.1}"));
        [elo, error].map(|shown| shown.unwrap_or_else(|| "?".to_owned()))
    }

    fn games(&self) -> f64 {
        (self.wins + self.draws + self.losses) as f64
    }

    fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

impl Report {
    pub(crate) fn new(names: &[String], planned: u64, sprt: Option<Sprt>) -> Self {
        let standings = names.iter().map(|name| Standing { name: name.clone(), ..Standing::default() }).collect();
        let (forfeits, games_seen, half_played) = Default::default();
        Self { games: 0, planned, standings, forfeits, repeated: 0, by_colour: [0; 3], games_seen, sprt, half_played }
    }

    pub(crate) fn add(&mut self, pairing: Pairing, summary: GameSummary) {
        self.games += 1;
        self.by_colour[summary.winner.map_or(1, |winner| winner.fold_wb(0, 2))] += 1;
        self.repeated += u64::from(summary.moves_hash.is_some_and(|hash| !self.games_seen.insert(hash)));
        for color in Color::ALL {
            let standing = &mut self.standings[pairing.entrant(color)];
            let (count, half_points) = match summary.winner {
                None => (&mut standing.draws, 1),
                Some(winner) if winner == color => (&mut standing.wins, 2),
                Some(_) => (&mut standing.losses, 0),
            };
            *count += 1;
            let pair = (pairing.pair, pairing.entrant(color), pairing.entrant(!color));
            match self.half_played.remove(&pair) {
                Some(earlier) => standing.pairs.0[earlier + half_points] += 1,
                None => _ = self.half_played.insert(pair, half_points),
            }
        }
        if let (Some(reason), Some(winner)) = (summary.forfeit, summary.winner) {
            let engine = self.standings[pairing.entrant(!winner)].name.clone();
            let place = self.forfeits.partition_point(|forfeit| forfeit.game < summary.number);
            self.forfeits.insert(place, Forfeit { game: summary.number, engine, reason });
        }
    }

    /// What the plan's SPRT says of the first engine, once it has decided.
    pub fn verdict(&self) -> Option<Hypothesis> {
        self.sprt?.verdict(&self.standings.first()?.pairs)
    }

    /// The state of the match on one line, from the first engine's side.
    pub fn headline(&self) -> String {
        let Some(first @ Standing { name, wins, draws, losses, .. }) = self.standings.first() else {
            return String::new();
        };
        let [elo, error] = first.shown_elo();
        let sprt = self.sprt.map(|sprt| format!("; {}", self.sprt_line(sprt, &first.pairs))).unwrap_or_default();
        format!("{}/{} games: {name} +{wins} ={draws} -{losses}, Elo {elo} +/- {error}{sprt}", self.games, self.planned)
    }

    fn sprt_line(&self, sprt: Sprt, pairs: &Pentanomial) -> String {
        let ([elo0, elo1], (lower, upper)) = (sprt.elo(), sprt.bounds().into_inner());
        let verdict = match self.verdict() {
            Some(Hypothesis::H1) => "H1 accepted (pass)",
            Some(Hypothesis::H0) => "H0 accepted (fail)",
            None => "undecided",
        };
        format!("SPRT [{elo0}, {elo1}]: LLR {:.2} ({lower:.2}, {upper:.2}), {verdict}", sprt.llr(pairs))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.standings.iter().map(|standing| standing.name.chars().count()).fold(6, usize::max);
        writeln!(f, "{:width$}     Elo     +/-   wins  draws losses   score", "engine")?;
        for standing in &self.standings {
            let Standing { name, wins, draws, losses, .. } = standing;
            let [elo, error] = standing.shown_elo();
            let score = 100.0 * standing.points() / standing.games().max(1.0);
            writeln!(f, "{name:width$} {elo:>7} {error:>7} {wins:6} {draws:6} {losses:6} {score:6.1}%")?;
        }
        let [white, draws, black] = self.by_colour;
        writeln!(f, "White won {white}, Black won {black}, {draws} drawn")?;
        write!(f, "{} of {} games, {} forfeited", self.games, self.planned, self.forfeits.len())?;
        if self.repeated > 0 {
            write!(f, ", {} the same as an earlier game", self.repeated)?;
        }
        let [first, _] = &self.standings[..] else { return Ok(()) };
        write!(f, "; pairs {:?}", first.pairs.0)?;
        self.sprt.map_or(Ok(()), |sprt| write!(f, "\n{}", self.sprt_line(sprt, &first.pairs)))
    }
}
