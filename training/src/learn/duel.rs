//! A match between two nets, in pairs of games from one opening.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fastrand::Rng;
use flenn::Net;
use flenn_rules::{Color, Game, Position};
use flenn_tournament::client::Go;

use crate::crew;
use crate::selfplay::{MAX_PLIES, Openings};
use crate::teacher::Teacher;

pub struct Duel<'a> {
    /// The challenger, then the holder.
    pub nets: [&'a Arc<Net>; 2],
    pub openings: &'a Openings,
    pub nodes: u64,
    pub seed: u32,
    pub threads: usize,
}

impl Duel<'_> {
    /// `collect` gets the challenger's half-points in each pair, 0 to 4, and `None` while it waits.
    pub fn play(
        &self,
        pairs: Range<u64>,
        collect: impl FnMut(Option<usize>) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<()> {
        let seat = |net| Teacher::own(Some(net), Go::Nodes(self.nodes));
        let tables = (0..self.threads).map(|_| Ok([seat(self.nets[0])?, seat(self.nets[1])?]));
        let play_pair = |players: &mut [Teacher; 2], pair: u64| {
            let start = self.openings.draw(&mut Rng::with_seed(u64::from(self.seed) << 32 ^ pair).fork())?;
            Color::ALL.into_iter().map(|challenger| half_points(players, start, challenger)).sum()
        };
        crew::in_order(&mut tables.collect::<anyhow::Result<Vec<_>>>()?, pairs, play_pair, collect)
    }
}

/// A game that runs too long is a draw.
fn half_points(players: &mut [Teacher; 2], start: Position, challenger: Color) -> anyhow::Result<usize> {
    players.iter_mut().try_for_each(Teacher::new_game)?;
    let mut game = Game::new(start);
    while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
        let mover = &mut players[usize::from(game.position().turn() != challenger)];
        game.play(mover.judge(&game)?.0);
    }
    Ok(game.outcome().and_then(|outcome| outcome.winner).map_or(1, |winner| 2 * usize::from(winner == challenger)))
}
