//! One game, from its opening to its end.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::client::{Answer, ClientError, Go};
use flenn_rules::{Color, Game, Outcome};

use crate::adjudication::Adjudicator;
use crate::clock::Clock;
use crate::player::Player;
use crate::report::GameSummary;
use crate::schedule::Pairing;
use crate::{Limit, Plan};

/// What loses a game at once.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the engine lost on time by {:.1} ms", .0.as_secs_f64() * 1e3)]
    Overrun(Duration),
    #[error(transparent)]
    Engine(#[from] ClientError),
}

pub(crate) enum Ending {
    ByRule(Outcome),
    Adjudicated { winner: Option<Color>, why: &'static str },
    Resigned { loser: Color },
    Forfeit { loser: Color, fault: Fault },
}

impl Ending {
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Self::ByRule(Outcome { winner, .. }) | Self::Adjudicated { winner, .. } => winner,
            Self::Resigned { loser } | Self::Forfeit { loser, .. } => Some(!loser),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ByRule(outcome) => outcome.reason.fmt(f),
            Self::Adjudicated { why, .. } => f.write_str(why),
            Self::Resigned { .. } => f.write_str("resignation"),
            Self::Forfeit { fault, .. } => fault.fmt(f),
        }
    }
}

/// A finished game.
pub(crate) struct Played {
    pub pairing: Pairing,
    pub game: Game,
    /// One for each move after the opening.
    pub answers: Vec<Answer>,
    pub ending: Ending,
}

impl Played {
    pub fn summary(&self) -> GameSummary {
        let forfeit = matches!(self.ending, Ending::Forfeit { .. }).then(|| self.ending.to_string());
        let mut hasher = DefaultHasher::new();
        (self.game.start().hash(), self.game.moves()).hash(&mut hasher);
        let moves_hash = (forfeit.is_none() && !self.answers.is_empty()).then(|| hasher.finish());
        GameSummary { number: self.pairing.number, winner: self.ending.winner(), forfeit, moves_hash }
    }
}

pub(crate) struct Referee<'a> {
    plan: &'a Plan,
    pairing: Pairing,
    game: Game,
    answers: Vec<Answer>,
    /// By colour. A clock is the only limit that changes during a game.
    budgets: [Budget; 2],
    adjudicator: Adjudicator,
}

#[derive(Clone, Copy)]
enum Budget {
    Clock(Clock),
    EachMove(Go),
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, pairing: Pairing, opening: Game) -> Self {
        let budgets = [pairing.black, pairing.white].map(|entrant| match plan.entrants[entrant].limit {
            Limit::Clock(control) => Budget::Clock(Clock::new(control)),
            Limit::Nodes(nodes) => Budget::EachMove(Go::Nodes(nodes)),
            Limit::Depth(depth) => Budget::EachMove(Go::Depth(depth)),
            Limit::MoveTime(time) => Budget::EachMove(Go::MoveTime(time)),
        });
        let adjudicator = Adjudicator::new(plan.adjudication);
        Self { plan, pairing, game: opening, answers: Vec::new(), budgets, adjudicator }
    }

    /// Plays the game out, unless it is called off first.
    pub fn play(mut self, white: &mut dyn Player, black: &mut dyn Player, stop: &AtomicBool) -> Option<Played> {
        while !stop.load(Ordering::Relaxed) {
            let mover = self.game.position().turn();
            let ending = if mover.is_white() { self.half_move(white) } else { self.half_move(black) };
            match ending {
                Ok(None) => {}
                Ok(Some(ending)) => return Some(self.end(ending)),
                Err(Fault::Engine(ClientError::Resigned)) => return Some(self.end(Ending::Resigned { loser: mover })),
                Err(fault) => return Some(self.end(Ending::Forfeit { loser: mover, fault })),
            }
        }
        None
    }

    pub fn end(self, ending: Ending) -> Played {
        Played { pairing: self.pairing, game: self.game, answers: self.answers, ending }
    }

    fn half_move(&mut self, player: &mut dyn Player) -> Result<Option<Ending>, Fault> {
        let (mover, move_number) = (self.game.position().turn(), self.game.position().move_number());
        let answer = player.search(&self.game, &self.go(mover))?;
        if let Budget::Clock(clock) = &mut self.budgets[mover as usize] {
            let overrun = clock.spend(answer.elapsed);
            if overrun > self.plan.margin {
                return Err(Fault::Overrun(overrun));
            }
        }
        self.game.play(answer.best);
        self.answers.push(answer);
        if let Some(outcome) = self.game.outcome() {
            return Ok(Some(Ending::ByRule(outcome)));
        }
        if self.game.position().turn() == mover {
            return Ok(None);
        }
        if let Budget::Clock(clock) = &mut self.budgets[mover as usize] {
            clock.end_turn();
        }
        let judgement = self.adjudicator.judge(mover, answer.score, move_number);
        Ok(judgement.map(|(winner, why)| Ending::Adjudicated { winner, why }))
    }

    fn go(&self, mover: Color) -> Go {
        let own = match self.budgets[mover as usize] {
            Budget::Clock(clock) => clock,
            Budget::EachMove(go) => return go,
        };
        // An opponent without a clock is shown as having the mover's.
        let [black, white] = self.budgets.map(|other| if let Budget::Clock(clock) = other { clock } else { own });
        Go::Clock {
            white: white.left,
            black: black.left,
            white_increment: white.increment(),
            black_increment: black.increment(),
            moves_to_go: own.turns_to_go(),
        }
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;
    use crate::Entrant;

    /// Claims to take a second over each half-move, and notes the limits that it was given.
    #[derive(Default)]
    struct Steady(Vec<String>);

    impl Player for Steady {
        fn name(&self) -> &str {
            "steady"
        }

        fn new_game(&mut self) -> Result<(), ClientError> {
            Ok(())
        }

        fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError> {
            self.0.push(go.to_string());
            let position = game.position();
            let best = position.legal_moves().into_iter().min_by_key(|&mv| position.uci(mv)).unwrap();
            Ok(Answer { best, score: None, depth: 1, nodes: 1, elapsed: Duration::from_secs(1) })
        }
    }

    fn play(spec: &str, controls: [&str; 2], margin: Duration) -> ([Vec<String>; 2], GameSummary) {
        let entrants = controls.map(|control| Entrant::new("", Limit::Clock(control.parse().unwrap())));
        let plan = Plan { margin, ..Plan::new(Rules::parse(spec).unwrap(), entrants.into()) };
        let pairing = Pairing { number: 1, pair: 0, opening: 0, white: 0, black: 1 };
        let [mut white, mut black] = [Steady::default(), Steady::default()];
        let referee = Referee::new(&plan, pairing, Game::new(plan.rules.start()));
        let played = referee.play(&mut white, &mut black, &AtomicBool::new(false)).unwrap();
        ([white.0, black.0], played.summary())
    }

    #[test]
    fn a_turn_of_two_half_moves_earns_one_increment() {
        let ([white, black], summary) = play("doublemove", ["3+0.5", "2/60"], Duration::ZERO);
        let expected = [(3000, 60000), (2000, 60000), (1500, 58000), (500, 58000)];
        assert_eq!(white, expected.map(|(white, black)| format!("go wtime {white} btime {black} winc 500 binc 0")));
        assert_eq!(black[1], "go wtime 1500 btime 59000 winc 500 binc 0 movestogo 2");
        assert_eq!(summary.winner, Some(Color::Black));
        assert_eq!(summary.forfeit.as_deref(), Some("the engine lost on time by 500.0 ms"));
    }

    #[test]
    fn the_margin_forgives_a_small_overrun_and_leaves_an_empty_clock() {
        let ([white, _], summary) = play("chess", ["0.9", "60"], Duration::from_millis(100));
        assert_eq!(white[1..], ["go wtime 1 btime 59000 winc 0 binc 0"]);
        assert_eq!(summary.forfeit.as_deref(), Some("the engine lost on time by 1000.0 ms"));
    }
}
