//! The small searches that test a claim before it is made.

use flenn::Evaluator;
use flenn_rules::{Game, Move};
use flenn_search::{Bound, Engine, Limits, Line, Signals};

use crate::story::Story;

/// A shorter line shows neither a plan nor the end of an exchange.
const SHORTEST_LINE: usize = 8;
const NODES: std::ops::RangeInclusive<u64> = 1000..=40_000;

pub struct Analyst<'a> {
    pub engine: &'a mut Engine,
    signals: &'a Signals,
    /// For each search. Without any, the claims that need one are not made.
    nodes: Option<u64>,
}

impl<'a> Analyst<'a> {
    /// Its searches are small beside one of `nodes`.
    pub fn after(nodes: u64, engine: &'a mut Engine, signals: &'a Signals) -> Self {
        Self { engine, signals, nodes: Some((nodes / 10).clamp(*NODES.start(), *NODES.end())) }
    }

    pub fn without_searches(engine: &'a mut Engine, signals: &'a Signals) -> Self {
        Self { engine, signals, nodes: None }
    }

    pub fn evaluator(&mut self) -> &mut Evaluator {
        self.engine.evaluator()
    }

    pub fn may_search(&self) -> bool {
        self.nodes.is_some() && !self.signals.is_stopped()
    }

    /// The best line within `limits` that begins with one of `moves`, judged objectively.
    pub fn search_among(&mut self, game: &Game, limits: &Limits, moves: &[Move]) -> Line {
        let mut limits = limits.clone();
        (limits.moves, limits.lines, limits.opponent_rating, limits.elo) = (moves.to_vec(), 1, None, None);
        self.engine.search_with(game, &limits, self.signals, |_| ()).lines.swap_remove(0)
    }

    /// The best line of a small search among `moves`, or among all if there are none.
    pub fn probe(&mut self, game: &Game, moves: &[Move]) -> Option<Story> {
        let nodes = self.nodes.filter(|_| self.may_search() && game.outcome().is_none())?;
        let line = self.search_among(game, &Limits::nodes(nodes), moves);
        (!self.signals.is_stopped() && !line.moves.is_empty()).then(|| Story::of(game, &line))
    }

    /// A search that is cut short, or that meets a win by rule, can leave a line of a move or two.
    pub fn lengthen(&mut self, game: &Game, line: &mut Line) {
        if line.bound != Bound::Exact && self.may_search() {
            line.moves.truncate(1);
        }
        let mut end = game.clone();
        line.moves.iter().for_each(|&mv| end.play(mv));
        while line.moves.len() < SHORTEST_LINE
            && let Some(rest) = self.probe(&end, &[])
        {
            rest.moves.iter().for_each(|&mv| end.play(mv));
            line.moves.extend(rest.moves);
        }
    }
}

/// `limits`, stopping at the depth of `rival`. One move alone would be searched deeper, and its score would not compare.
pub fn as_deep_as(rival: &Line, limits: &Limits) -> Limits {
    let mut limits = limits.clone();
    limits.depth = Some(rival.depth.max(1));
    limits
}
