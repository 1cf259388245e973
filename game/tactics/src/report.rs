//! Every motif of a position.

use flenn_rules::{Bitboard, Color, Position};
use serde::Serialize;

use crate::{
    Alignment, BackRankWeakness, DoubleCheck, ExposedKing, Fork, Hanging, MateThreat, Motif, Overloaded, PassedPawn,
    PawnRace, Pin, Trapped, alignments, forks, loose, pawns, royals, wins_material,
};

/// The motifs of both sides, White's pieces first. In each entry `color` is the side of the piece on `square`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Attacks on two pieces, where a target is royal or dearer than the attacker, or the attacker is defended or royal.
    pub forks: Vec<Fork>,
    /// Other attacks on two pieces, if they win material.
    pub double_attacks: Vec<Fork>,
    /// Attacked pieces with no defender.
    pub hanging: Vec<Hanging>,
    /// Attacked pieces with no safe square.
    pub trapped: Vec<Trapped>,
    /// Absolute and relative pins.
    pub pins: Vec<Pin>,
    /// The front piece must move, and the one behind, which is no dearer, is worth taking.
    pub skewers: Vec<Alignment>,
    /// Any other attack or defence through an enemy piece.
    pub x_rays: Vec<Alignment>,
    /// A piece can move and uncover an attack on one that is worth taking.
    pub discovered_attacks: Vec<Alignment>,
    /// A piece can move and uncover an attack on a royal.
    pub discovered_checks: Vec<Alignment>,
    /// Double checks, given or ready.
    pub double_checks: Vec<DoubleCheck>,
    /// Defenders with two jobs.
    pub overloaded_defenders: Vec<Overloaded>,
    /// Royals shut in on their back rank.
    pub back_rank_weaknesses: Vec<BackRankWeakness>,
    /// Wins in one turn.
    pub mate_threats: Vec<MateThreat>,
    /// Pawns that no enemy pawn can stop.
    pub passed_pawns: Vec<PassedPawn>,
    /// The race to promote, if there is one.
    pub pawn_races: Vec<PawnRace>,
    /// Royals without shelter.
    pub exposed_kings: Vec<ExposedKing>,
}

impl Report {
    /// Runs every detector.
    pub fn of(position: &Position) -> Self {
        let mut report = Self { pawn_races: pawns::race(position).into_iter().collect(), ..Self::default() };
        for color in [Color::White, Color::Black] {
            report.add_assets(position, color);
            report.add_weaknesses(position, color);
        }
        report
    }

    fn add_assets(&mut self, position: &Position, color: Color) {
        let mut wins = None;
        for fork in forks::double_attacks(position, color) {
            let fork = Fork { wins_material: *wins.get_or_insert_with(|| wins_material(position, color)), ..fork };
            if fork.counts_as_fork(position) {
                self.forks.push(fork);
            } else if fork.wins_material {
                self.double_attacks.push(fork);
            }
        }
        let lines = |motif| alignments::with_motif(position, color, motif);
        self.pins.extend(lines(Motif::AbsolutePin).map(|line| Pin { line, is_absolute: true }));
        self.pins.extend(lines(Motif::RelativePin).map(|line| Pin { line, is_absolute: false }));
        self.skewers.extend(lines(Motif::Skewer));
        self.x_rays.extend(lines(Motif::XRay));
        self.discovered_attacks.extend(lines(Motif::DiscoveredAttack));
        self.discovered_checks.extend(lines(Motif::DiscoveredCheck));
        self.passed_pawns.extend(pawns::passed(position, color, Bitboard::EMPTY));
        royals::for_each_mate(position, color, |position, mv| {
            self.mate_threats.push(MateThreat { square: mv.from(), color, to: mv.to(), san: position.san(mv) });
        });
    }

    fn add_weaknesses(&mut self, position: &Position, color: Color) {
        self.hanging.extend(loose::hanging(position, color).into_iter().map(|at| Hanging::on(position, at, color)));
        self.trapped.extend(loose::trapped(position, color).into_iter().map(|square| Trapped { square, color }));
        self.overloaded_defenders.extend(loose::overloaded(position, color));
        self.double_checks.extend(royals::double_checks(position, color));
        self.back_rank_weaknesses.extend(royals::back_rank_weaknesses(position, color));
        let exposed = royals::exposed_kings(position, color);
        self.exposed_kings.extend(exposed.into_iter().map(|square| ExposedKing { square, color }));
    }
}
