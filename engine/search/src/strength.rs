//! Playing at a chosen Elo: a short search of several moves, then a random choice that favours good and natural ones.

use flenn_rules::{Game, Move};

use crate::disputes::disputed_moves;
use crate::{Bound, Engine, Limits, Line, Report, Score, Signals};

/// The weakest play that [`Limits::elo`] can ask for.
pub const MIN_ELO: u32 = 800;
/// The strongest play that [`Limits::elo`] can ask for.
pub const MAX_ELO: u32 = 2800;

/// From this rating a player knows how to mate a bare king, and makes no random moves while doing it.
const ELO_THAT_MATES: u32 = 1200;
const NODES_THAT_MATE: f64 = 6500.0;
/// A move that looks worse than the best by this many times the temperature is never played.
const WORST_ERROR: f64 = 5.0;
/// How much a move's possibility counts in the choice, as an exponent.
const POLICY_WEIGHT: f64 = 0.5;

#[derive(Clone, Copy)]
struct Level {
    nodes: f64,
    /// How many of the best moves are chosen among.
    candidates: f64,
    /// The loss, in centipawns, that makes a move e times less likely.
    temperature: f64,
}

/// Evenly spaced from `MIN_ELO` to `MAX_ELO`.
const LEVELS: [Level; 6] = [
    Level { nodes: 220.0, candidates: 21.0, temperature: 175.0 },
    Level { nodes: 500.0, candidates: 14.0, temperature: 115.0 },
    Level { nodes: 1150.0, candidates: 8.0, temperature: 68.0 },
    Level { nodes: 6500.0, candidates: 4.0, temperature: 20.0 },
    Level { nodes: 30_000.0, candidates: 2.0, temperature: 7.0 },
    Level { nodes: 150_000.0, candidates: 2.0, temperature: 2.0 },
];

impl Level {
    fn at(elo: u32) -> Self {
        let share = f64::from(elo.clamp(MIN_ELO, MAX_ELO) - MIN_ELO) / f64::from(MAX_ELO - MIN_ELO);
        let place = share * (LEVELS.len() - 1) as f64;
        let below = (place as usize).min(LEVELS.len() - 2);
        let (weaker, stronger) = (LEVELS[below], LEVELS[below + 1]);
        let between = |from: f64, to: f64| from * (to / from).powf(place - below as f64);
        Self {
            nodes: between(weaker.nodes, stronger.nodes),
            candidates: between(weaker.candidates, stronger.candidates),
            temperature: between(weaker.temperature, stronger.temperature),
        }
    }

    /// The index of the line to play.
    fn draw(self, lines: &[Line], possibilities: &[(Move, f64)], rng: &mut fastrand::Rng) -> usize {
        let best = lines.iter().map(worth).fold(f64::MIN, f64::max);
        let mut noisy_logit = |line: &Line| {
            let error = (best - worth(line)) / self.temperature;
            let possibility = possibilities.iter().find(|(mv, _)| line.moves.first() == Some(mv));
            // With Gumbel noise, the largest of them is a sample of the softmax.
            let noise = -(-rng.f64().max(f64::MIN_POSITIVE).ln()).ln();
            let prior = POLICY_WEIGHT * possibility.map_or(0.0, |&(_, possibility)| possibility).max(1e-6).ln();
            if error > WORST_ERROR { f64::MIN } else { prior - error + noise }
        };
        let noisy_logits = lines.iter().map(&mut noisy_logit).enumerate();
        noisy_logits.max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(index, _)| index)
    }
}

/// In centipawns. Mate scores are spaced so widely that the random choice never prefers a slower win.
fn worth(line: &Line) -> f64 {
    match line.score {
        Score::Cp(cp) => cp.into(),
        Score::Mate(turns @ 1..) => 1e7 - 1e4 * f64::from(turns),
        Score::Mate(turns) => -1e7 - 1e4 * f64::from(turns),
    }
}

impl Engine {
    pub(crate) fn search_at_elo(
        &mut self,
        elo: u32,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        watch: &mut dyn FnMut(&Report),
    ) -> Report {
        let (position, mut level) = (game.position(), Level::at(elo));
        if elo >= ELO_THAT_MATES && position.side(!position.turn()).count() == 1 && position.is_orthodox() {
            level = Level { nodes: level.nodes.max(NODES_THAT_MATE), candidates: 1.0, ..level };
        }
        let mut brief = Limits { level_nodes: Some(level.nodes as u64), opponent_rating: None, ..limits.clone() };
        let disputed = disputed_moves(game);
        if brief.moves.is_empty() && !disputed.is_empty() {
            brief.moves.extend(position.legal_moves().into_iter().filter(|mv| !disputed.contains(mv)));
        }
        let mut report = self.search_candidates(level.candidates.round() as usize, game, &brief, signals, watch);
        let possibilities = self.threads[0].evaluator.policy(game.position());
        let candidates = report.lines.len().min(level.candidates.round() as usize);
        let chosen = level.draw(&report.lines[..candidates], &possibilities, &mut self.rng);
        report.choose(chosen, limits);
        report
    }

    /// A search for at least `candidates` lines whose scores can be compared.
    pub(crate) fn search_candidates(
        &mut self,
        candidates: usize,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        watch: &mut dyn FnMut(&Report),
    ) -> Report {
        let (wanted, mut finished) = (limits.lines.max(1), None);
        let mut report =
            self.run(game, &Limits { lines: wanted.max(candidates), ..limits.clone() }, signals, &mut |report| {
                finished = Some(report.lines.clone());
                watch(&Report { lines: report.lines.iter().take(wanted).cloned().collect(), ..*report });
            });
        // Scores from an iteration that was cut short cannot be compared.
        let is_whole =
            report.lines.iter().all(|line| (line.bound, line.depth) == (Bound::Exact, report.lines[0].depth));
        if let Some(lines) = finished.filter(|_| !is_whole) {
            report.lines = lines;
        }
        report
    }
}
