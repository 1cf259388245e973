//! The game being played.

use flenn_formats::{GameResult, write_pgn};
use flenn_rules::{Color, Game};
use serde_json::{Value, json};

pub struct Record {
    pub game: Game,
    /// `None` while people play both sides.
    pub engine_side: Option<Color>,
    pub resigned: Option<Color>,
    /// What the command line gave, and where a new game starts.
    opening: Game,
}

impl Record {
    pub fn new(opening: Game, engine_side: Option<Color>) -> Self {
        Self { game: opening.clone(), engine_side, resigned: None, opening }
    }

    pub fn restart(&mut self) {
        (self.game, self.resigned) = (self.opening.clone(), None);
    }

    pub fn has_begun(&self) -> bool {
        self.game.moves() != self.opening.moves() || self.resigned.is_some()
    }

    /// The winner and the reason, once the game is over.
    pub fn ending(&self) -> Option<(Option<Color>, String)> {
        let by_rule = || self.game.outcome().map(|outcome| (outcome.winner, outcome.reason.to_string()));
        self.resigned.map(|loser| (Some(!loser), "resignation".to_owned())).or_else(by_rule)
    }

    /// Takes back a resignation, or else the player's last move and the replies to it. False if there is neither.
    pub fn undo(&mut self) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        let own = self.game.replay().enumerate().filter(|(_, (position, _))| Some(position.turn()) != self.engine_side);
        let Some((kept, _)) = own.last() else { return false };
        let mut game = Game::new(*self.game.start());
        self.game.moves()[..kept].iter().for_each(|&mv| game.play(mv));
        self.game = game;
        true
    }

    pub fn pgn(&self) -> String {
        let name = |color| String::from(if self.engine_side == Some(color) { "flenn" } else { "Human" });
        let mut tags = vec![
            ("Event", "flenn play".to_owned()),
            ("Date", flenn_tournament::pgn_date()),
            ("White", name(Color::White)),
            ("Black", name(Color::Black)),
        ];
        let (winner, reason) = self.ending().unzip();
        tags.extend(reason.map(|reason| ("Ending", reason)));
        write_pgn(&tags, &self.game, &[], winner.map(GameResult::from_winner))
    }

    pub fn json(&self) -> Value {
        let moves = self.game.replay().map(|(position, mv)| json!({"uci": position.uci(mv), "san": position.san(mv)}));
        let result = self
            .ending()
            .map(|(winner, reason)| json!({"score": GameResult::from_winner(winner).to_string(), "reason": reason}));
        json!({"fen": self.game.position().to_string(), "moves": Value::from_iter(moves), "result": result, "pgn": self.pgn()})
    }
}
