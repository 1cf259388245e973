//! Who plays whom, with which colour and opening.

use flenn_rules::Color;

/// One game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// From 1.
    pub number: u64,
    /// Two engines play a pair of games, one with each colour, before their next pair.
    pub pair: u64,
    /// The games of a pair share an opening, unless that would make them the same game.
    pub opening: u64,
    pub white: usize,
    pub black: usize,
}

impl Pairing {
    pub fn entrant(&self, color: Color) -> usize {
        color.fold_wb(self.white, self.black)
    }
}

/// Every pairing plays one game before any plays its next, so a longer match begins as a shorter one does.
pub(crate) struct Schedule {
    pairings: Vec<(usize, usize)>,
    games_each: u32,
    /// Whether each game has an opening of its own.
    has_twins: bool,
}

impl Schedule {
    /// `are_twins` says whether two entrants would make the same moves.
    pub fn new(entrants: usize, gauntlet: bool, games_each: u32, are_twins: impl Fn(usize, usize) -> bool) -> Self {
        let hosts = if gauntlet { 1 } else { entrants };
        let pairings: Vec<_> =
            (0..hosts).flat_map(|host| (host + 1..entrants).map(move |guest| (host, guest))).collect();
        let has_twins = pairings.iter().all(|&(host, guest)| are_twins(host, guest));
        Self { pairings, games_each, has_twins }
    }

    pub fn games(&self) -> u64 {
        self.pairings.len() as u64 * u64::from(self.games_each)
    }

    /// How many openings the first `games` of such a match use.
    pub fn openings_of(&self, games: u64) -> u64 {
        games.div_ceil(self.pairings.len() as u64).div_ceil(self.games_an_opening())
    }

    pub fn games_an_opening(&self) -> u64 {
        if self.has_twins { 1 } else { 2 }
    }

    /// Game `number`, counted from 1, if the match is that long.
    pub fn pairing(&self, number: u64) -> Option<Pairing> {
        let index = number.checked_sub(1).filter(|&index| index < self.games())?;
        let width = self.pairings.len() as u64;
        let (lap, (host, guest)) = (index / width, self.pairings[(index % width) as usize]);
        let (white, black) = if lap % 2 == 0 { (host, guest) } else { (guest, host) };
        Some(Pairing { number, pair: lap / 2, opening: lap / self.games_an_opening(), white, black })
    }
}
