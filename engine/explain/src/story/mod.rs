//! A searched line as sentences. Each claim is checked on the line's own positions, or is the search's score.

mod first_move;
mod material;
mod term_changes;
mod themes;

use flenn::Evaluator;
use flenn_rules::{Color, Game, Move, Outcome, Position, Reason};
use flenn_search::{Bound, Line, Score};
use flenn_tactics::{Finding, Theme, findings_after};

use crate::words::{listed, numbered, opposite, side, worth};

/// A main line is too uncertain to name themes further on than this.
const LATEST_THEME: usize = 6;
/// The most moves that a sentence quotes.
const LONGEST_QUOTE: usize = 12;
const CLAUSES: usize = 2;
/// A smaller lead counts as level.
const LEVEL_CP: i32 = 30;

pub struct Story {
    game: Game,
    moves: Vec<Move>,
    /// One more than there are moves.
    positions: Vec<Position>,
    /// For the side to move.
    score: Score,
    /// Whether a mate in `score` is proven, and not only a bound that the true score may fall short of.
    is_proven: bool,
    /// How the line ends the game, if it does.
    outcome: Option<Outcome>,
    findings: Vec<Finding>,
}

impl Story {
    pub fn of(game: &Game, line: &Line) -> Self {
        let doubt = if matches!(line.score, Score::Mate(1..)) { Bound::Upper } else { Bound::Lower };
        Self::new(game.clone(), &line.moves, line.score, line.bound != doubt)
    }

    fn new(game: Game, line: &[Move], score: Score, is_proven: bool) -> Self {
        let (mut end, mut positions, mut outcome) = (game.clone(), vec![*game.position()], None);
        for &mv in line {
            if outcome.is_some() || !end.position().is_legal(mv) {
                break;
            }
            end.play(mv);
            positions.push(*end.position());
            outcome = end.outcome();
        }
        let moves = line[..positions.len() - 1].to_vec();
        let mut story = Self { game, moves, positions, score, is_proven, outcome, findings: Vec::new() };
        story.findings = story.relevant_findings();
        story
    }

    /// The findings that are worth mentioning. The detectors assume a line that wins something, and report coincidences
    /// in other lines.
    fn relevant_findings(&self) -> Vec<Finding> {
        let mut findings = findings_after(&self.game, &self.moves[..self.forcing_plies()]);
        let is_mate = matches!(self.score, Score::Mate(1..));
        let pays = is_mate || self.trade().is_some_and(|trade| trade.gain(self.mover()) > 0);
        let sacrifice = findings.iter().find(|finding| finding.theme == Theme::Sacrifice).map(|finding| finding.ply);
        findings.retain(|finding| match finding.theme {
            theme if theme >= Theme::BackRankMate => is_mate,
            Theme::Promotion => true,
            _ if self.material_is_a_burden() || finding.ply > LATEST_THEME => false,
            Theme::QuietMove => is_mate,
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
        let horizon = self.trade().map_or(0, |trade| trade.plies);
        let own_last =
            (horizon.saturating_sub(1)..self.moves.len()).find(|&ply| self.positions[ply].turn() == self.mover());
        own_last.map_or(self.moves.len(), |ply| ply + 1)
    }

    fn mover(&self) -> Color {
        self.positions[0].turn()
    }

    fn material_is_a_burden(&self) -> bool {
        self.positions[0].rules().params().material_is_a_burden()
    }

    fn san(&self, ply: usize) -> String {
        self.positions[ply].san(self.moves[ply])
    }

    fn quote(&self, plies: usize) -> String {
        numbered(&self.positions[0], &self.moves[..plies])
    }

    pub fn themes(&self) -> Vec<Theme> {
        self.findings.iter().map(|finding| finding.theme).collect()
    }

    /// The case for the first move.
    pub fn sentences(&self, evaluator: &mut Evaluator) -> Vec<String> {
        let mut sentences = self.tactics();
        if self.moves.is_empty() || self.ends_at_once() {
            return sentences;
        }
        if self.ending().is_none() {
            sentences.extend(self.positional_gains(evaluator));
        }
        sentences.extend(self.verdict());
        sentences
    }

    /// What the first move does, what follows from it, and what comes of that.
    pub fn tactics(&self) -> Vec<String> {
        if self.moves.is_empty() {
            return Vec::new();
        }
        let is_forced = self.positions[0].legal_moves().len() == 1;
        let lead = match (self.predicate(), is_forced) {
            (Some(predicate), true) => format!(", the only legal move, {predicate}"),
            (Some(predicate), false) => format!(" {predicate}"),
            (None, true) => " is the only legal move".to_owned(),
            (None, false) => " is a quiet move".to_owned(),
        };
        let rest = self.sequel().into_iter().chain(self.ending().or_else(|| self.material()));
        [format!("{}{lead}.", self.san(0))].into_iter().chain(rest.filter(|_| !self.ends_at_once())).collect()
    }

    /// As much of the [`Story::tactics`] as a reader who sees the line needs.
    pub fn point(&self) -> Vec<String> {
        let (mut sentences, is_plain) = (self.tactics(), self.findings.is_empty());
        if is_plain {
            sentences.truncate(1);
        }
        sentences.split_off(usize::from(self.predicate().is_none() || is_plain && self.action().is_some()))
    }

    /// The case against the first move, where `best` is the line of a better one.
    pub fn refutation(&self, best: &Self, evaluator: &mut Evaluator) -> Vec<String> {
        if self.ends_at_once() {
            return self.tactics();
        }
        let (mut sentences, answer) = (Vec::new(), self.answer());
        if let Some(answer) = &answer {
            let point = answer.predicate().map(|predicate| format!(", which {predicate}")).unwrap_or_default();
            sentences.push(format!("{} answers {}{point}.", side(answer.mover()), answer.san(0)));
            sentences.extend(answer.sequel());
        }
        if !answer.is_some_and(|answer| answer.ends_at_once()) {
            // Material that the move wins is not mentioned, since it is no argument against the move.
            let is_gain =
                worth(self.score) > -LEVEL_CP && self.trade().is_some_and(|trade| trade.gain(self.mover()) > 0);
            let result = self.ending().or_else(|| self.material().filter(|_| !is_gain));
            let is_material_at_stake = best.ending().or_else(|| best.material()).is_some();
            sentences
                .extend(result.or_else(|| self.positional_losses(best, evaluator).filter(|_| !is_material_at_stake)));
        }
        sentences
    }

    /// The rest of the line, from the opponent's first move.
    fn answer(&self) -> Option<Self> {
        let ply = (0..self.moves.len()).find(|&ply| self.positions[ply].turn() != self.mover())?;
        let mut game = self.game.clone();
        self.moves[..ply].iter().for_each(|&mv| game.play(mv));
        Some(Self::new(game, &self.moves[ply..], opposite(self.score), self.is_proven))
    }

    fn ends_at_once(&self) -> bool {
        self.moves.len() == 1 && self.outcome.is_some()
    }

    /// What the first move does, as a phrase that follows the move in a sentence.
    fn predicate(&self) -> Option<String> {
        if let Some(Outcome { winner, reason }) = self.outcome.filter(|_| self.ends_at_once()) {
            return Some(match winner {
                Some(winner) if winner != self.mover() => format!("loses the game ({reason})"),
                Some(_) if reason == Reason::Checkmate => format!("is {}", self.kind_of_mate()),
                Some(_) => format!("wins the game ({reason})"),
                None => format!("draws the game ({reason})"),
            });
        }
        let tactics = self.findings.iter().filter(|finding| finding.ply == 0);
        let tactics: Vec<String> = tactics.filter_map(|finding| self.clause(finding)).take(CLAUSES).collect();
        let mut clauses: Vec<String> = self.action().into_iter().collect();
        if tactics.is_empty() {
            clauses.extend(self.purposes().into_iter().take(CLAUSES - clauses.len()));
        }
        clauses.extend(tactics);
        let loss = self.certain_loss().map(|loss| format!("; every reply loses {loss}")).unwrap_or_default();
        if let [first, second] = &mut clauses[..]
            && first.starts_with("threatens ")
        {
            *second = second.trim_start_matches("threatens ").to_owned();
        }
        // A clause may hold an "and" of its own.
        let is_nested = clauses.len() == 2 && clauses[0].contains(" and ");
        (!clauses.is_empty()).then(|| if is_nested { clauses.join(", and ") } else { listed(clauses) } + &loss)
    }

    /// The first tactic after the first move.
    fn sequel(&self) -> Option<String> {
        // What else the last move of a game does is beside the point.
        let plies = 1..self.moves.len() - usize::from(self.outcome.is_some());
        let mut later = self.findings.iter().filter(|finding| plies.contains(&finding.ply));
        let (ply, clause) = later.find_map(|finding| Some((finding.ply, self.clause(finding)?)))?;
        let (lead_up, point) = (numbered(&self.positions[1], &self.moves[1..ply]), self.san(ply));
        Some(if ply == 1 { format!("Then {point} {clause}.") } else { format!("After {lead_up}, {point} {clause}.") })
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
    fn ending(&self) -> Option<String> {
        let Score::Mate(turns) = self.score else {
            let end = self.positions.last()?;
            let repeats = end.rules().params().repetition_draws()
                && self.positions.iter().filter(|earlier| earlier.hash() == end.hash()).count() > 1;
            let drawn =
                self.outcome.filter(|outcome| outcome.winner.is_none()).map(|outcome| outcome.reason.to_string());
            let reason = drawn.or_else(|| repeats.then(|| "repetition".to_owned()))?;
            return (self.score == Score::Cp(0)).then(|| format!("The main line ends in a draw ({reason})."));
        };
        if !self.is_proven {
            return None;
        }
        let winner = if turns > 0 { self.mover() } else { !self.mover() };
        let reason = self.outcome.filter(|outcome| outcome.winner == Some(winner)).map(|outcome| outcome.reason);
        let is_mate = reason.map_or(self.positions[0].is_orthodox(), |reason| reason == Reason::Checkmate)
            && self.positions[0].rules().params().checkmate_wins();
        let unit = if self.positions[0].rules().params().sides_alternate() { "move" } else { "turn" };
        let (count, plural) = (turns.abs().max(1), if turns.abs() > 1 { "s" } else { "" });
        let claim = if is_mate { format!("mate in {count}") } else { format!("a win in {count} {unit}{plural}") };
        let how = match reason {
            Some(Reason::Checkmate) if !is_mate => String::from(", by being mated"),
            Some(Reason::Checkmate) if self.kind_of_mate() != "checkmate" => format!(", {}", self.kind_of_mate()),
            Some(Reason::Checkmate) | None => String::new(),
            Some(reason) => format!(" ({reason})"),
        };
        let is_quoted = reason.is_some() && self.moves.len() <= LONGEST_QUOTE;
        let line = if is_quoted { format!(": {}", self.quote(self.moves.len())) } else { String::new() };
        Some(format!("{} forces {claim}{line}{how}.", side(winner)))
    }

    fn verdict(&self) -> Option<String> {
        let Score::Cp(cp) = self.score else { return None };
        let (leader, size) = (side(if cp > 0 { self.mover() } else { !self.mover() }), f64::from(cp.abs()) / 100.0);
        Some(match cp.abs() {
            ..LEVEL_CP => "The position is about level.".to_owned(),
            LEVEL_CP..100 => format!("{leader} stands slightly better (by {size:.2})."),
            100..300 => format!("{leader} stands clearly better (by {size:.2})."),
            _ => format!("{leader} is winning."),
        })
    }
}
