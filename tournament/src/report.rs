//! The standings, game by game.

use std::collections::HashMap;
use std::fmt;

use flenn_rules::Color;

use crate::elo::{elo_of, finite_score};
use crate::schedule::Fixture;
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
    sprt: Option<Sprt>,
    /// The half points from the first game of each unfinished pair, by opening, engine and opponent.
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
pub(crate) struct Tally {
    pub number: u64,
    pub winner: Option<Color>,
    /// The loser's fault.
    pub forfeit: Option<String>,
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
        Self { games: 0, planned, standings, forfeits: Vec::new(), sprt, half_played: HashMap::new() }
    }

    pub(crate) fn add(&mut self, fixture: Fixture, tally: Tally) {
        self.games += 1;
        for color in Color::ALL {
            let standing = &mut self.standings[fixture.entrant(color)];
            let (count, half_points) = match tally.winner {
                None => (&mut standing.draws, 1),
                Some(winner) if winner == color => (&mut standing.wins, 2),
                Some(_) => (&mut standing.losses, 0),
            };
            *count += 1;
            let pair = (fixture.opening, fixture.entrant(color), fixture.entrant(!color));
            match self.half_played.remove(&pair) {
                Some(earlier) => standing.pairs.0[earlier + half_points] += 1,
                None => _ = self.half_played.insert(pair, half_points),
            }
        }
        if let (Some(reason), Some(winner)) = (tally.forfeit, tally.winner) {
            let engine = self.standings[fixture.entrant(!winner)].name.clone();
            let place = self.forfeits.partition_point(|forfeit| forfeit.game < tally.number);
            self.forfeits.insert(place, Forfeit { game: tally.number, engine, reason });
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
        write!(f, "{} of {} games, {} forfeited", self.games, self.planned, self.forfeits.len())?;
        let [first, _] = &self.standings[..] else { return Ok(()) };
        write!(f, "; pairs {:?}", first.pairs.0)?;
        self.sprt.map_or(Ok(()), |sprt| write!(f, "\n{}", self.sprt_line(sprt, &first.pairs)))
    }
}
