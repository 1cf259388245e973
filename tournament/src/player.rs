//! An engine as the referee sees it, whatever its protocol.

use flenn_rules::Game;
use flenn_uci::client::{Answer, Client, ClientError, Go};

use crate::{Entrant, Plan, Protocol};

pub(crate) trait Player {
    fn name(&self) -> &str;
    fn new_game(&mut self) -> Result<(), ClientError>;
    fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError>;
}

/// Starts an engine, ready to play by the plan's rules.
pub(crate) fn start(entrant: &Entrant, plan: &Plan) -> Result<Box<dyn Player>, ClientError> {
    match entrant.protocol {
        Protocol::Uci => {
            let mut client = Client::start_with(&entrant.command, &entrant.options, plan.timeouts)?;
            client.set_rules(plan.rules)?;
            Ok(Box::new(client))
        }
    }
}

impl Player for Client {
    fn name(&self) -> &str {
        self.name()
    }

    fn new_game(&mut self) -> Result<(), ClientError> {
        self.new_game()
    }

    fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError> {
        self.search(game, go)
    }
}
