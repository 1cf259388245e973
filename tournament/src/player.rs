//! An engine as the referee sees it, whatever its protocol.

use std::fmt;
use std::sync::Arc;

use crate::client::{Answer, Client, ClientError, Go, XBoardClient};
use flenn_rules::{Color, Game};

use crate::{Entrant, Limit, Plan, Protocol};

/// Anything that can be asked for moves.
pub trait Player: Send {
    /// The name that it gives itself.
    fn name(&self) -> &str;
    /// Makes it forget earlier searches.
    fn new_game(&mut self) -> Result<(), ClientError>;
    /// Searches the current position of `game`.
    fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError>;

    /// Tells it the result, and returns whether it can play another game.
    fn end_game(&mut self, _winner: Option<Color>, _reason: &str) -> bool {
        true
    }

    /// Whether a game can start from any position.
    fn reads_fens(&self) -> bool {
        true
    }
}

/// Makes players that run inside this process.
#[derive(Clone)]
pub struct InProcess(pub Arc<dyn Fn() -> Box<dyn Player> + Send + Sync>);

impl fmt::Debug for InProcess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("InProcess")
    }
}

/// Starts an engine, ready to play by the plan's rules.
pub(crate) fn start(entrant: &Entrant, plan: &Plan) -> Result<Box<dyn Player>, ClientError> {
    if let Some(InProcess(make)) = &entrant.in_process {
        return Ok(make());
    }
    let has_file = entrant.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("VariantPath"));
    let name_in_file = plan.name_in_file.clone().filter(|_| has_file);
    match entrant.protocol {
        Protocol::Uci => {
            let mut client = Client::start_with(&entrant.command, &entrant.options, plan.timeouts)?;
            client.variant = client.variant.take().or(name_in_file);
            client.set_rules(plan.rules)?;
            Ok(Box::new(client))
        }
        Protocol::XBoard => {
            let mut client = XBoardClient::start(&entrant.command, &entrant.options, plan.timeouts)?;
            client.variant = client.variant.take().or(name_in_file);
            // Every engine takes the other limits.
            let go = if let Limit::Nodes(nodes) = entrant.limit { Go::Nodes(nodes) } else { Go::Depth(1) };
            client.check(plan.rules, &go)?;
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

impl Player for XBoardClient {
    fn name(&self) -> &str {
        self.name()
    }

    fn new_game(&mut self) -> Result<(), ClientError> {
        self.new_game()
    }

    fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError> {
        self.search(game, go)
    }

    fn end_game(&mut self, winner: Option<Color>, reason: &str) -> bool {
        self.end_game(winner, reason).is_ok() && self.is_reusable()
    }

    fn reads_fens(&self) -> bool {
        self.has_setboard()
    }
}
