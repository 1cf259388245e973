//! An engine for tests, which plays any rules over either protocol, and always the same way.
//!
//! Its argument is `greedy`, `aimless`, or a fault to commit as White: `crash`, `illegal`, `hang`, `flood` or `slow`;
//! over XBoard also `resign`, `boast` or `object`. `antique` has no feature but `reuse=0`; `quirky` forgets some of its moves
//! and refuses `O-O`. It reports the option `Score` as its opinion.
//! With `referee COMMAND` it referees a match instead, to give a test a referee to kill.

use std::error::Error;
use std::time::Duration;

use flenn_formats::Coordinates;
use flenn_rules::{Catalog, Game, Move, Position, Rules, exchange_value};
use flenn_tournament::{Entrant, Limit, Match, Plan};

type Fallible = Result<(), Box<dyn Error>>;

fn main() -> Fallible {
    let style = std::env::args().nth(1).ok_or("no style given")?;
    if style == "referee" {
        let entrant = Entrant::new(std::env::args().nth(2).ok_or("no engine given")?, Limit::Depth(1));
        Match::prepare(Plan::new(Rules::chess(), vec![entrant; 2]), &Catalog::default())?.play()?;
        return Ok(());
    }
    let mut mock = Mock { style, score: 0, speaks_xboard: false, game: Game::new(Rules::chess().start()) };
    for line in std::io::stdin().lines() {
        match &*line? {
            "quit" => break,
            "xboard" => mock.speaks_xboard = true,
            line if mock.speaks_xboard => mock.obey_xboard(line)?,
            line => mock.obey_uci(line)?,
        }
    }
    Ok(())
}

struct Mock {
    style: String,
    score: i32,
    speaks_xboard: bool,
    game: Game,
}

impl Mock {
    fn obey_uci(&mut self, line: &str) -> Fallible {
        if line == "uci" {
            println!("id name {}\noption name Rules type string default", self.style);
            println!("option name Score type spin default 0 min -9999 max 9999\nuciok");
        } else if line == "isready" {
            println!("readyok");
        } else if let Some(spec) = line.strip_prefix("setoption name Rules value ") {
            self.game = Game::new(Rules::parse(spec)?.start());
        } else if let Some(value) = line.strip_prefix("setoption name Score value ") {
            self.score = value.parse()?;
        } else if let Some(text) = line.strip_prefix("position fen ") {
            let (fen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
            self.game = Game::new(self.game.start().rules().position(fen)?);
            moves.split_whitespace().try_for_each(|mv| self.game.play_text(mv).map(drop))?;
        } else if line.starts_with("go") {
            self.answer()?;
        }
        Ok(())
    }

    fn obey_xboard(&mut self, line: &str) -> Fallible {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("protover", _) if self.style == "antique" => println!("feature reuse=0 done=1"),
            ("protover", _) => {
                let names: Vec<_> = Catalog::default().variants().iter().map(|each| each.name.clone()).collect();
                println!("feature myname=\"{}\" variants=\"normal,fischerandom,{}\"", self.style, names.join(","));
                println!("feature ping=1 setboard=1 usermove=1 nps=1 done=1");
            }
            ("ping", number) => println!("pong {number}"),
            ("new", _) => self.game = Game::new(Rules::chess().start()),
            ("variant", _) if self.style == "object" => println!("tellusererror not today"),
            ("variant", name) => self.game = Game::new(Rules::parse(name)?.start()),
            ("setboard", fen) => self.game = Game::new(self.game.start().rules().position(fen)?),
            ("result", _) if self.style == "antique" => std::process::exit(0),
            ("usermove", text) if self.style == "quirky" && text.starts_with("O-O") => println!("Illegal move: {text}"),
            ("usermove", text) => {
                match Coordinates::of_xboard(self.game.start().rules()).read(self.game.position(), text) {
                    Ok(mv) => self.game.play(mv),
                    Err(_) => println!("Illegal move: {text}"),
                }
            }
            ("go", _) => self.answer()?,
            _ if self.game.play_text(line).is_ok() => {}
            _ => println!("Illegal move: {line}"),
        }
        Ok(())
    }

    fn answer(&mut self) -> Fallible {
        let verb = if self.speaks_xboard { "move" } else { "bestmove" };
        match self.game.position().turn().fold_wb(&*self.style, "") {
            "crash" => return Err("out of \"cheese\" 1-0".into()),
            "illegal" => println!("{verb} a1a1"),
            "hang" => {}
            "flood" => loop {
                print!("{}", "chatter ".repeat(1000));
            },
            "resign" => println!("resign"),
            "boast" => println!("1-0 {{White mates}}"),
            "object" => println!("Illegal move"),
            "slow" => {
                std::thread::sleep(Duration::from_millis(50));
                self.play()?;
            }
            _ => self.play()?,
        }
        Ok(())
    }

    fn play(&mut self) -> Fallible {
        let (position, score) = (*self.game.position(), self.score);
        let mut rng = fastrand::Rng::with_seed(position.hash());
        let appeal = |&mv: &Move| if self.style == "greedy" { gain(&position, mv) } else { 0 } + rng.i32(0..50);
        let best = position.legal_moves().into_iter().max_by_key(appeal).ok_or("the game is over")?;
        if self.style != "quirky" || !self.game.moves().len().is_multiple_of(3) {
            self.game.play(best);
        }
        if self.speaks_xboard {
            println!("1 {score} 0 1\nmove {}", Coordinates::of_xboard(position.rules()).write(&position, best));
            self.game.outcome().inspect(|outcome| println!("{} {{{}}}", outcome.score(), outcome.reason));
        } else {
            println!("info depth 1 score cp {score}\nbestmove {}", position.uci(best));
        }
        Ok(())
    }
}

fn gain(position: &Position, mv: Move) -> i32 {
    match position.play(mv).outcome() {
        Some(outcome) if outcome.winner == Some(position.turn()) => 10_000,
        Some(_) => -10_000,
        None => position.victim(mv).map_or(0, exchange_value),
    }
}
