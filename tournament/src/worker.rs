//! A worker that plays a match's games one after another, and keeps its engines running between them.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use crate::client::ClientError;
use flenn_rules::{Color, Game, excerpt};

use crate::player::{self, Player};
use crate::referee::{Ending, Played, Referee};
use crate::schedule::Pairing;
use crate::{MatchError, Plan};

/// Idle engines are kept, to save starting them again, until a worker has more than this.
const MAX_RUNNING: usize = 6;

pub(crate) struct GameWorker<'a> {
    plan: &'a Plan,
    /// The engines still running from earlier games, by entrant.
    running: HashMap<usize, Box<dyn Player>>,
}

impl<'a> GameWorker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, running: HashMap::new() }
    }

    /// Plays one game; `None` if it was called off.
    pub fn play(&mut self, pairing: Pairing, opening: Game, stop: &AtomicBool) -> Result<Option<Played>, MatchError> {
        if self.running.len() > MAX_RUNNING {
            self.running.retain(|entrant, _| [pairing.white, pairing.black].contains(entrant));
        }
        let referee = Referee::new(self.plan, pairing, opening);
        let forfeit = |loser: Color, error: ClientError| Ending::Forfeit { loser, fault: error.into() };
        let played = match (self.ready_engine(pairing.white)?, self.ready_engine(pairing.black)?) {
            (Ok(mut white), Ok(mut black)) => {
                let played = referee.play(&mut *white, &mut *black, stop);
                for (entrant, mut player) in [(pairing.white, white), (pairing.black, black)] {
                    let ending = played.as_ref().map(|played| &played.ending);
                    if ending.is_some_and(|ending| player.end_game(ending.winner(), &ending.to_string())) {
                        self.running.insert(entrant, player);
                    }
                }
                played
            }
            (Err(error), _) => Some(referee.end(forfeit(Color::White, error))),
            (_, Err(error)) => Some(referee.end(forfeit(Color::Black, error))),
        };
        if let Some(Played { ending: Ending::Forfeit { loser, .. }, .. }) = played {
            self.running.remove(&pairing.entrant(loser));
        }
        Ok(played)
    }

    /// An engine ready for a new game, or its fault. A command that cannot be run at all says nothing about the
    /// engine's strength, so it stops the match instead.
    fn ready_engine(&mut self, index: usize) -> Result<Result<Box<dyn Player>, ClientError>, MatchError> {
        let entrant = &self.plan.entrants[index];
        match self.running.remove(&index).map_or_else(|| player::start(entrant, self.plan), Ok) {
            Err(cause @ ClientError::Spawn { .. }) => {
                Err(MatchError::Engine { command: excerpt(&entrant.command), cause })
            }
            started => Ok(started.and_then(|mut player| player.new_game().map(|()| player))),
        }
    }
}
