//! Who plays whom, with which colour and opening.

use flenn_rules::Color;

/// One game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    /// From 1.
    pub number: u64,
    /// Two engines play each opening twice, once with each colour.
    pub opening: u64,
    pub white: usize,
    pub black: usize,
}

impl Fixture {
    pub fn entrant(&self, color: Color) -> usize {
        color.fold_wb(self.white, self.black)
    }
}

/// Every pairing plays one game before any plays its next, so a longer match begins as a shorter one does.
pub(crate) struct Schedule {
    pairings: Vec<(usize, usize)>,
    games_each: u32,
}

impl Schedule {
    pub fn new(entrants: usize, gauntlet: bool, games_each: u32) -> Self {
        let hosts = if gauntlet { 1 } else { entrants };
        let pairings = (0..hosts).flat_map(|host| (host + 1..entrants).map(move |guest| (host, guest))).collect();
        Self { pairings, games_each }
    }

    pub fn games(&self) -> u64 {
        self.pairings.len() as u64 * u64::from(self.games_each)
    }

    pub fn openings(&self) -> usize {
        self.games_each.div_ceil(2) as usize
    }

    /// Game `number`, counted from 1, if the match is that long.
    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let index = number.checked_sub(1).filter(|&index| index < self.games())?;
        let width = self.pairings.len() as u64;
        let (lap, (host, guest)) = (index / width, self.pairings[(index % width) as usize]);
        let (white, black) = if lap % 2 == 0 { (host, guest) } else { (guest, host) };
        Some(Fixture { number, opening: lap / 2, white, black })
    }
}
