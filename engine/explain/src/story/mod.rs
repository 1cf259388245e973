//! A searched line as sentences. Each claim is checked on the line's own positions, or is the search's score.

mod first_move;
mod material;
mod themes;

use flenn_rules::{Color, Game, Move, Outcome, Position, Reason, Square};
use flenn_search::{Bound, Line, Score};
use flenn_tactics::{Finding, Theme, findings_after};

use crate::reason::{Claim, Weight};
use crate::words::{listed, numbered, opposite, side, worth};
use material::Trade;

/// A main line is too uncertain to name themes further on than this.
const LATEST_THEME: usize = 6;
/// The most moves that a sentence quotes.
const LONGEST_QUOTE: usize = 12;
/// A tactic that wins no more than this is a detail of the line.
const LEAST_TACTICAL_GAIN: i32 = 100;
const QUICK_PLIES: usize = 3;
const CLAUSES: usize = 2;
/// A smaller lead counts as level.
const LEVEL_CP: i32 = 30;

pub struct Story {
    pub game: Game,
    pub moves: Vec<Move>,
    /// One more than there are moves.
    pub positions: Vec<Position>,
    /// For the side to move.
    pub score: Score,
    /// Whether a mate in `score` is proven, and not only a bound that the true score may fall short of.
    is_proven: bool,
    /// How the line ends the game, if it does.
    outcome: Option<Outcome>,
    trade: Option<Trade>,
    findings: Vec<Finding>,
}

impl Story {
    pub fn of(game: &Game, line: &Line) -> Self {
        let doubt = if matches!(line.score, Score::Mate(1..)) { Bound::Upper } else { Bound::Lower };
        Self::new(game.clone(), &line.moves, line.score, line.bound != doubt)
    }

    pub fn new(game: Game, line: &[Move], score: Score, is_proven: bool) -> Self {
        let (mut end, mut positions, mut outcome) = (game.clone(), vec![*game.position()], None);
        for &mv in line {
            if outcome.is_some() || mv != Move::NULL && !end.position().is_legal(mv) {
                break;
            }
            end.play(mv);
            positions.push(*end.position());
            outcome = end.outcome();
        }
        let moves = line[..positions.len() - 1].to_vec();
        let mut story = Self { game, moves, positions, score, is_proven, outcome, trade: None, findings: Vec::new() };
        story.trade = story.find_trade();
        story.findings = story.relevant_findings();
        story
    }

    /// The line from one move earlier, when `game` stood before `mv`. It has at most `longest` moves.
    pub fn preceded_by(&self, game: Game, mv: Move, longest: usize) -> Self {
        let mover = game.position().turn();
        let score = match (self.score, self.game.position().outcome().and_then(|outcome| outcome.winner)) {
            (_, Some(winner)) => Score::Mate((winner == mover).into()),
            (score, _) if self.mover() == mover => score,
            (Score::Mate(turns @ ..=0), _) => Score::Mate(1 - turns),
            (score, _) => opposite(score),
        };
        let line: Vec<Move> = [mv].into_iter().chain(self.moves.iter().copied()).take(longest).collect();
        Self::new(game, &line, score, self.is_proven)
    }

    /// The findings that are worth mentioning. The detectors assume a line that wins something, and report coincidences
    /// in other lines.
    fn relevant_findings(&self) -> Vec<Finding> {
        let mut findings = findings_after(&self.game, &self.moves[..self.forcing_plies()]);
        let is_mate = matches!(self.score, Score::Mate(1..));
        let pays = is_mate || self.gain() > 0 && !self.only_wins_back();
        let sacrifice = findings.iter().find(|finding| finding.theme == Theme::Sacrifice).map(|finding| finding.ply);
        findings.retain(|finding| match finding.theme {
            theme if theme >= Theme::BackRankMate => is_mate,
            Theme::Promotion => true,
            _ if self.material_is_a_burden() || finding.ply > LATEST_THEME => false,
            Theme::QuietMove => is_mate,
            // What else a move attacks on the way to mate is beside the point.
            Theme::Fork | Theme::Skewer | Theme::TrappedPiece if is_mate => false,
            Theme::HangingPiece if self.wins_back() => false,
            Theme::Intermezzo => pays && finding.ply == 0,
            // A piece that a losing side cannot keep is no sacrifice.
            Theme::Sacrifice => worth(self.score) >= 0,
            Theme::Clearance => pays && sacrifice == Some(finding.ply),
            Theme::Fork | Theme::Pin | Theme::DoubleCheck | Theme::HangingPiece => pays || finding.ply == 0,
            _ => pays,
        });
        findings.sort_by_key(|finding| (finding.ply, finding.theme != Theme::Sacrifice));
        findings
    }

    /// How many plies to look for themes in. Themes are defined on puzzle solutions, which stop once the gain is made.
    fn forcing_plies(&self) -> usize {
        if matches!(self.score, Score::Mate(1..)) {
            return self.moves.len();
        }
        let horizon = self.trade.as_ref().map_or(0, |trade| trade.plies);
        let own_last =
            (horizon.saturating_sub(1)..self.moves.len()).find(|&ply| self.positions[ply].turn() == self.mover());
        own_last.map_or(self.moves.len(), |ply| ply + 1)
    }

    pub fn before(&self) -> &Position {
        &self.positions[0]
    }

    /// After the first move.
    pub fn after(&self) -> &Position {
        &self.positions[1]
    }

    /// Where the piece that is on `square` after so many plies stood before the line. A dropped one stood on its square.
    pub fn origin(&self, square: Square, plies: usize) -> Option<Square> {
        let back = |at: Square, mv: &Move| if mv.to() == at { mv.from() } else { at };
        self.positions[plies].occupied().contains(square).then(|| self.moves[..plies].iter().rev().fold(square, back))
    }

    /// A claim about the first move.
    pub fn claim(&self, kind: &'static str, weight: Weight, words: String) -> Claim {
        let mv = self.moves[0];
        Claim { kind, weight, words, is_sentence: false, squares: vec![mv.to()], line: vec![mv] }
    }

    pub fn mover(&self) -> Color {
        self.positions[0].turn()
    }

    pub fn material_is_a_burden(&self) -> bool {
        self.positions[0].rules().params().material_is_a_burden()
    }

    pub fn san(&self, ply: usize) -> String {
        self.positions[ply].san(self.moves[ply])
    }

    pub fn quote(&self, plies: usize) -> String {
        numbered(&self.positions[0], &self.moves[..plies])
    }

    pub fn themes(&self) -> Vec<Theme> {
        self.findings.iter().map(|finding| finding.theme).collect()
    }

    /// Whether the line has a tactic to tell of.
    pub fn has_tactics(&self) -> bool {
        self.findings.iter().any(|finding| self.clause(finding).is_some())
    }

    /// What the first move does, what follows from it, and what comes of that.
    pub fn tactics(&self) -> Vec<Claim> {
        let is_forced = self.before().legal_moves().len() == 1;
        let forced = is_forced.then(|| self.claim("only_move", Weight::Action, "is the only legal move".to_owned()));
        let rest = self.sequel().into_iter().chain(self.ending().or_else(|| self.material()));
        forced.into_iter().chain(self.lead()).chain(rest.filter(|_| !self.ends_at_once())).collect()
    }

    /// What the line wins, and by what tactic, as one phrase that follows the first move.
    pub fn tactical_point(&self) -> Option<Claim> {
        self.point(true)
    }

    /// The same, if it takes so few moves that they need not be given.
    pub fn quick_point(&self) -> Option<Claim> {
        self.point(false).filter(|claim| claim.line.len() <= QUICK_PLIES || matches!(claim.kind, "mate" | "win"))
    }

    fn point(&self, quotes: bool) -> Option<Claim> {
        if self.ends_at_once() {
            return self.lead();
        }
        if let Some((kind, win)) = self.forced_win().filter(|_| matches!(self.score, Score::Mate(1..))) {
            return Some(self.claim(kind, Weight::Tactic, format!("forces {win}")).along(&self.moves));
        }
        let (winnings, plies) = self.winnings()?;
        let words = match () {
            _ if self.only_wins_back() => return self.lead(),
            _ if self.recaptures() => format!("recaptures, and over the whole exchange wins {winnings}"),
            _ if plies > QUICK_PLIES => format!("in the main line wins {winnings}"),
            _ => format!("wins {winnings}"),
        };
        let mut claim = self.claim("material", Weight::Tactic, words).along(&self.moves[..plies]);
        if let Some((finding, clause)) = self.first_tactics().next() {
            let link = if clause.contains(" and ") { ", and" } else { " and" };
            claim = Claim { words: format!("{clause}{link} {}", claim.words), ..claim }.about(squares_of(finding));
        } else if plies > 2 && quotes {
            claim.words += &format!(", after {}", numbered(self.after(), &self.moves[1..plies]));
        }
        let theme = self.findings.iter().map(|finding| finding.theme).find(|&theme| theme != Theme::Sacrifice);
        Some(Claim { kind: theme.map_or(claim.kind, Theme::name), ..claim })
    }

    /// The mover's first turn, and the rest of the line.
    pub fn answer(&self) -> Option<(&[Move], Self)> {
        let ply = (0..self.moves.len()).find(|&ply| self.positions[ply].turn() != self.mover())?;
        let mut game = self.game.clone();
        self.moves[..ply].iter().for_each(|&mv| game.play(mv));
        Some((&self.moves[..ply], Self::new(game, &self.moves[ply..], opposite(self.score), self.is_proven)))
    }

    pub fn ends_at_once(&self) -> bool {
        self.moves.len() == 1 && self.outcome.is_some()
    }

    /// The first move's tactics, each with its words.
    fn first_tactics(&self) -> impl Iterator<Item = (&Finding, String)> {
        let findings = self.findings.iter().filter(|finding| finding.ply == 0);
        findings.filter_map(|finding| Some((finding, self.clause(finding)?)))
    }

    /// What the first move takes, and its tactics.
    fn lead(&self) -> Option<Claim> {
        if let Some(Outcome { winner, reason }) = self.outcome.filter(|_| self.ends_at_once()) {
            let (kind, words) = match winner {
                Some(winner) if winner != self.mover() => ("loss", format!("loses the game ({reason})")),
                Some(_) if reason == Reason::Checkmate => ("mate", format!("is {}", self.kind_of_mate())),
                Some(_) => ("win", format!("wins the game ({reason})")),
                None => ("draw", format!("draws the game ({reason})")),
            };
            return Some(self.claim(kind, Weight::Action, words));
        }
        let (findings, tactics): (Vec<_>, Vec<_>) = self.first_tactics().take(CLAUSES).unzip();
        let (action, words) = self.action().unzip();
        let kind = findings.first().map(|finding| finding.theme.name()).or(action)?;
        let clauses: Vec<String> = words.into_iter().chain(tactics).collect();
        let loss = self.certain_loss().map(|loss| format!("; every reply loses {loss}")).unwrap_or_default();
        // A clause may hold an "and" of its own.
        let is_nested = clauses.len() == 2 && clauses[0].contains(" and ");
        let words = if is_nested { clauses.join(", and ") } else { listed(clauses) } + &loss;
        let plies = if self.is_even_trade() { self.trade.as_ref().map_or(1, |trade| trade.plies.max(1)) } else { 1 };
        let claim = self.claim(kind, Weight::Action, words).along(&self.moves[..plies]);
        Some(claim.about(findings.into_iter().flat_map(squares_of)))
    }

    /// The first tactic after the first move.
    fn sequel(&self) -> Option<Claim> {
        // What else the last move of a game does is beside the point.
        let plies = 1..self.moves.len() - usize::from(self.outcome.is_some());
        let mut later = self.findings.iter().filter(|finding| plies.contains(&finding.ply));
        let (finding, clause) = later.find_map(|finding| Some((finding, self.clause(finding)?)))?;
        let (lead_up, point) = (self.quote(finding.ply), self.san(finding.ply));
        let is_decisive = matches!(self.score, Score::Mate(1..)) || self.gain() > LEAST_TACTICAL_GAIN;
        let weight =
            if is_decisive { Weight::Tactic } else { Some(Weight::Aside).filter(|_| finding.ply < QUICK_PLIES)? };
        let claim = self.claim(finding.theme.name(), weight, format!("After {lead_up}, {point} {clause}."));
        Some(
            Claim { squares: Vec::new(), ..claim }
                .about(squares_of(finding))
                .along(&self.moves[..=finding.ply])
                .standing_alone(),
        )
    }

    fn kind_of_mate(&self) -> &'static str {
        let has = |theme| self.findings.iter().any(|finding| finding.theme == theme);
        match (has(Theme::SmotheredMate), has(Theme::BackRankMate)) {
            (true, _) => "a smothered mate",
            (_, true) => "a back-rank mate",
            _ => "checkmate",
        }
    }

    /// The end of the game, if the score says that it is forced or the line is drawn.
    pub fn ending(&self) -> Option<Claim> {
        let claim = |kind, weight, words| self.claim(kind, weight, words).along(&self.moves).standing_alone();
        let Score::Mate(turns) = self.score else {
            let end = self.positions.last()?;
            let repeats = end.rules().params().repetition_draws()
                && self.positions.iter().filter(|earlier| earlier.hash() == end.hash()).count() > 1;
            let drawn =
                self.outcome.filter(|outcome| outcome.winner.is_none()).map(|outcome| outcome.reason.to_string());
            let reason = drawn.or_else(|| repeats.then(|| "repetition".to_owned()))?;
            let words = format!("The main line ends in a draw ({reason}).");
            return (self.score == Score::Cp(0)).then(|| claim("draw", Weight::Theme, words));
        };
        let ((kind, win), winner) = (self.forced_win()?, self.mover() ^ (turns <= 0));
        let reason = self.outcome.filter(|outcome| outcome.winner == Some(winner)).map(|outcome| outcome.reason);
        let how = match reason {
            Some(Reason::Checkmate) if kind != "mate" => String::from(", by being mated"),
            Some(Reason::Checkmate) if self.kind_of_mate() != "checkmate" => format!(", {}", self.kind_of_mate()),
            Some(Reason::Checkmate) | None => String::new(),
            Some(reason) => format!(" ({reason})"),
        };
        let is_quoted = reason.is_some() && self.moves.len() <= LONGEST_QUOTE;
        let line = if is_quoted { format!(": {}", self.quote(self.moves.len())) } else { String::new() };
        Some(claim(kind, Weight::Tactic, format!("{} forces {win}{line}{how}.", side(winner))))
    }

    /// `mate in 3` or `a win in 3 moves`, for either side, with the kind of a claim about it.
    fn forced_win(&self) -> Option<(&'static str, String)> {
        let (Score::Mate(turns), params) = (Some(self.score).filter(|_| self.is_proven)?, self.before().params())
        else {
            return None;
        };
        let reason = self.outcome.filter(|outcome| outcome.winner.is_some()).map(|outcome| outcome.reason);
        let is_mate = reason.map_or(self.before().is_orthodox(), |reason| reason == Reason::Checkmate);
        let unit = if params.sides_alternate() { "move" } else { "turn" };
        let (count, plural) = (turns.abs().max(1), if turns.abs() > 1 { "s" } else { "" });
        Some(match is_mate && params.checkmate_wins() {
            true => ("mate", format!("mate in {count}")),
            false => ("win", format!("a win in {count} {unit}{plural}")),
        })
    }

    /// How the position stands, unless the game is decided.
    pub fn verdict(&self) -> Option<String> {
        let (Score::Cp(cp), false) = (self.score, self.ends_at_once()) else { return None };
        let (leader, size) = (side(if cp > 0 { self.mover() } else { !self.mover() }), f64::from(cp.abs()) / 100.0);
        Some(match cp.abs() {
            ..LEVEL_CP => "The position is about level.".to_owned(),
            LEVEL_CP..100 => format!("{leader} stands slightly better (by {size:.2})."),
            100..300 => format!("{leader} stands clearly better (by {size:.2})."),
            _ => format!("{leader} is winning."),
        })
    }
}

fn squares_of(finding: &Finding) -> impl Iterator<Item = Square> {
    [&finding.actor].into_iter().chain(&finding.targets).chain(&finding.partner).map(|placed| placed.square)
}
