//! The facts that tell one line from another, each with its exact share in the difference of the scores.

use flenn::Evaluator;
use flenn::layers::{Holding, Kind, Topic};
use flenn_rules::Square;

use crate::reading::{Usual, difference, sentences::sentence};
use crate::reason::{Claim, Weight};
use crate::story::Story;
use crate::words::as_clause;

/// A smaller share is not worth a reader's attention.
const LEAST_CP: f64 = 3.0;
const MOST_PLIES_AHEAD: usize = 8;

/// A fact that holds in one of the two lines and not in the other.
pub struct Change {
    pub holding: Holding,
    /// Whether that is the first line.
    is_in_first: bool,
    /// Where the piece that it is about stands before either line.
    pub origin: Option<Square>,
    /// What it gains the first line.
    cp: f64,
}

/// Two positions with the same side to move, each so many plies into its line.
struct Stop {
    plies: [usize; 2],
    changes: Vec<Change>,
}

pub struct Contrast<'a> {
    lines: [&'a Story; 2],
    /// After the first moves, and at calm points further on.
    stops: Vec<Stop>,
}

impl<'a> Contrast<'a> {
    /// Both lines begin in the same position.
    pub fn between(evaluator: &mut Evaluator, lines: [&'a Story; 2]) -> Self {
        evaluator.net_score(lines[0].before());
        let net = evaluator.net();
        if net.is_older() {
            return Self { lines, stops: Vec::new() };
        }
        let usual = Usual::of(net);
        let mover =
            |line: usize, plies: usize| lines[line].positions.get(plies).map(|at| (at.turn(), at.is_mid_turn()));
        let are_alike =
            |&[first, second]: &[usize; 2]| mover(0, first).is_some() && mover(0, first) == mover(1, second);
        let calm = |line: &'a Story| (2..=line.moves.len().min(MOST_PLIES_AHEAD)).rev().filter(|&at| line.is_calm(at));
        let later = calm(lines[0]).flat_map(|first| calm(lines[1]).map(move |second| [first, second])).find(are_alike);
        let stop = |plies: [usize; 2]| {
            let positions = [0, 1].map(|line| &lines[line].positions[plies[line]]);
            let sign = if positions[0].turn() == lines[0].mover() { 1.0 } else { -1.0 };
            let change = |(line, holding, cp): (usize, Holding, f64)| Change {
                holding,
                is_in_first: line == 0,
                origin: holding.subject.and_then(|square| lines[line].origin(square, plies[line])),
                cp: cp * sign,
            };
            Stop { plies, changes: difference(net, &usual, positions).into_iter().map(change).collect() }
        };
        Self { lines, stops: Some([1, 1]).filter(are_alike).into_iter().chain(later).map(stop).collect() }
    }

    /// Whether some facts, taken together, favour the first line at once or later. Where the lines cannot be compared,
    /// nothing speaks against them.
    pub fn favours(&self, is_meant: impl Fn(&Change) -> bool) -> bool {
        let gain = |stop: &Stop| stop.changes.iter().filter(|change| is_meant(change)).map(|at| at.cp).sum::<f64>();
        self.stops.is_empty() || self.stops.iter().any(|stop| gain(stop) > 0.0)
    }

    /// The fact that does most for the first line. `words` is given the number of its line, the moves that lead to it,
    /// and its sentence.
    fn main_fact(&self, words: impl Fn(usize, usize, String) -> String) -> Option<Claim> {
        let is_telling = |change: &&Change| {
            let helps_its_side = change.is_in_first == (change.holding.color == self.lines[0].mover());
            change.cp >= LEAST_CP && sounds_as_it_counts(&change.holding, helps_its_side)
        };
        // A fact that is gone a few moves later, such as an attack that is parried, counts for less.
        let lasts = |change: &Change| {
            let is_same = |other: &Change| {
                (other.holding.fact.kind, other.origin, other.is_in_first, other.cp > 0.0)
                    == (change.holding.fact.kind, change.origin, change.is_in_first, true)
            };
            self.stops.iter().filter(|stop| stop.changes.iter().any(is_same)).count() == 2
        };
        let worth = |(stop, change): &(&Stop, &Change)| {
            let is_fleeting = change.holding.fact.kind.topic() == Topic::Threats;
            change.cp
                * if lasts(change) {
                    3.0
                } else if is_fleeting {
                    0.3
                } else {
                    1.0
                }
                / (stop.plies[0] as f64).sqrt()
        };
        let all = self.stops.iter().flat_map(|stop| stop.changes.iter().filter(is_telling).map(move |at| (stop, at)));
        let (stop, change) = all.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        let number = usize::from(!change.is_in_first);
        let (line, plies, holding) = (self.lines[number], stop.plies[number], &change.holding);
        let (text, squares) = sentence(&line.positions[plies], holding);
        let mut claim =
            line.claim("fact", Weight::Aside, words(number, plies, as_clause(text))).along(&line.moves[..plies]);
        claim.squares.clear();
        Some(claim.about(holding.subject).about(squares))
    }

    /// Why the first line is preferred, as a phrase that follows its move.
    pub fn preference(&self, verb: &str) -> Option<Claim> {
        let other = self.lines[1].san(0);
        self.main_fact(|line, plies, fact| match (line, plies) {
            (0, 1) => format!("{verb} {other}, because now {fact}"),
            (_, 1) => format!("{verb} {other}, after which {fact}"),
            _ => format!("{verb} {other}, because after {}, {fact}", self.lines[line].quote(plies)),
        })
    }

    /// The same, as a phrase that follows the second line's move.
    pub fn objection(&self) -> Option<Claim> {
        let better = self.lines[0].san(0);
        self.main_fact(|line, plies, fact| match (line, plies) {
            (0, 1) => format!("does less than {better}, after which {fact}"),
            (0, _) => format!("does less than {better}: after {}, {fact}", self.lines[0].quote(plies)),
            (_, 1) => format!("has the drawback that {fact}"),
            _ => format!("has the drawback that after {}, {fact}", self.lines[1].quote(plies)),
        })
    }
}

/// Whether a player would hear in a fact that it helps its side, or else that it harms it. Where a piece stands says
/// neither.
fn sounds_as_it_counts(holding: &Holding, helps: bool) -> bool {
    let [first, second, third, fourth, fifth] = holding.fact.values;
    let (is_good, is_bad) = match holding.fact.kind {
        Kind::Pawn => (third >= 3 && fifth == 0, third < 2 || fifth == 1),
        Kind::Mobility => (second >= 5 || third == 1, second <= 2 && third == 0),
        Kind::Shelter => (matches!(second, 1 | 2) && third >= 2, second >= 3),
        Kind::Flights => (first >= 3, first <= 1 || second == 1),
        Kind::BishopPawns => (first <= 1, first >= 4),
        Kind::Space => (first >= 4, first <= 1),
        Kind::Attacked => (false, fourth == 0 || second < first),
        Kind::Neighbour => (third == 0 && fourth > 0, third > 0 && fourth == 0 || third == 3),
        Kind::Outskirts => (second + third == 0, second + third > 1),
        Kind::CloseCheck | Kind::DropThreat | Kind::CheckBy => (true, false),
        Kind::Exposure => (second <= 1, second >= 3),
        Kind::Headway => (first >= 2, first == 0),
        Kind::Lure => (second >= 2 && fourth == 0, second == 0 || fourth > 0),
        Kind::PawnLure => (first >= 2 && third == 0, first == 0 || third > 0),
        Kind::PawnMoves => (first >= 4, first <= 1),
        Kind::Escort => (fifth > 0, false),
        Kind::Raider => (second + third + fourth > 1, false),
        Kind::Reign => (third >= 4, third <= 1),
        Kind::Vital => (second >= 4 && third == 0, second <= 1 || third >= 2),
        Kind::VitalFork => (false, true),
        Kind::Fuse => (third + fourth == 0, third + fourth >= 2),
        Kind::Primer => (true, false),
        Kind::Bomb => (second > 1, false),
        Kind::Duel => (fifth > 0 && third == 0, second == 1 || third > 0 && fifth == 0),
        Kind::LeadingPawn => (second >= 4 && third == 0, false),
        Kind::FairyReach => (third >= 3, third == 0),
        Kind::FairyPost => (third <= 2 && fourth <= 3, false),
        Kind::HordeSize | Kind::Column | Kind::Throne | Kind::FairyInHand => (false, false),
        Kind::Loose | Kind::WeakSquares => (false, true),
        Kind::Count | Kind::InHand | Kind::Placement | Kind::KingSquare | Kind::Approach | Kind::NearestPawn => {
            (false, false)
        }
        Kind::OppositeBishops | Kind::PasserKings => (true, true),
        kind => (kind.topic() != Topic::Tempo, !Topic::OF_CHESS.contains(&kind.topic())),
    };
    if helps { is_good } else { is_bad }
}
