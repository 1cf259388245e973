//! The motifs as sets of squares, which are cheaper than a report for callers that ask about many positions.

use flenn_rules::{Bitboard, Color, Position};

use crate::{Theme, alignments, forks, loose, pawns, royals};

/// A kind of motif. Each variant says what [`Motif::squares`] gives for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motif {
    /// The forker and its targets.
    Fork,
    /// The enemy pieces that hang.
    Hanging,
    /// The enemy pieces that are trapped.
    Trapped,
    /// The slider, the pinned piece and the royal behind it.
    AbsolutePin,
    /// The slider, the pinned piece and the dearer one behind it.
    RelativePin,
    /// The slider and both its targets.
    Skewer,
    /// The slider, the enemy piece that it looks through and the piece behind.
    XRay,
    /// The slider, the piece that masks it and the target.
    DiscoveredAttack,
    /// The slider, the piece that masks it and the royal.
    DiscoveredCheck,
    /// Both attackers and the royal.
    DoubleCheck,
    /// The enemy defender and the pieces that rely on it.
    OverloadedDefender,
    /// The enemy royal and the squares to check it from.
    BackRankWeakness,
    /// Both squares of each winning move.
    MateThreat,
    /// The pawns.
    PassedPawn,
    /// Both runners, if the owner's promotes first.
    PawnRace,
    /// The enemy royal.
    ExposedKing,
}

impl Motif {
    /// Every motif, in the order of declaration.
    pub const ALL: [Self; 16] = [
        Self::Fork,
        Self::Hanging,
        Self::Trapped,
        Self::AbsolutePin,
        Self::RelativePin,
        Self::Skewer,
        Self::XRay,
        Self::DiscoveredAttack,
        Self::DiscoveredCheck,
        Self::DoubleCheck,
        Self::OverloadedDefender,
        Self::BackRankWeakness,
        Self::MateThreat,
        Self::PassedPawn,
        Self::PawnRace,
        Self::ExposedKing,
    ];

    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fork => "fork",
            Self::Hanging => "hanging",
            Self::Trapped => "trapped",
            Self::AbsolutePin => "absolute_pin",
            Self::RelativePin => "relative_pin",
            Self::Skewer => "skewer",
            Self::XRay => "x_ray",
            Self::DiscoveredAttack => "discovered_attack",
            Self::DiscoveredCheck => "discovered_check",
            Self::DoubleCheck => "double_check",
            Self::OverloadedDefender => "overloaded_defender",
            Self::BackRankWeakness => "back_rank_weakness",
            Self::MateThreat => "mate_threat",
            Self::PassedPawn => "passed_pawn",
            Self::PawnRace => "pawn_race",
            Self::ExposedKing => "exposed_king",
        }
    }

    /// The theme of a line that exploits it.
    pub const fn theme(self) -> Option<Theme> {
        Some(match self {
            Self::Fork => Theme::Fork,
            Self::Hanging => Theme::HangingPiece,
            Self::Trapped => Theme::TrappedPiece,
            Self::AbsolutePin | Self::RelativePin => Theme::Pin,
            Self::Skewer => Theme::Skewer,
            Self::XRay => Theme::XRayAttack,
            Self::DiscoveredAttack | Self::DiscoveredCheck => Theme::DiscoveredAttack,
            Self::DoubleCheck => Theme::DoubleCheck,
            Self::OverloadedDefender => Theme::Deflection,
            Self::BackRankWeakness => Theme::BackRankMate,
            Self::MateThreat => Theme::MateIn1,
            Self::PassedPawn => Theme::Promotion,
            Self::PawnRace | Self::ExposedKing => return None,
        })
    }

    /// The squares of every instance that benefits `owner`; empty if there is none. It allocates nothing.
    pub fn squares(self, position: &Position, owner: Color) -> Bitboard {
        let enemy = !owner;
        match self {
            Self::Fork => {
                let forks = forks::double_attacks(position, owner).filter(|fork| fork.counts_as_fork(position));
                forks.flat_map(|fork| fork.targets.with(fork.square)).collect()
            }
            Self::Hanging => loose::hanging(position, enemy),
            Self::Trapped => loose::trapped(position, enemy),
            Self::AbsolutePin
            | Self::RelativePin
            | Self::Skewer
            | Self::XRay
            | Self::DiscoveredAttack
            | Self::DiscoveredCheck => alignments::with_motif(position, owner, self)
                .flat_map(|line| [line.square, line.front, line.behind])
                .collect(),
            Self::DoubleCheck => royals::double_checks(position, enemy)
                .flat_map(|check| check.attacker_squares.with(check.square))
                .collect(),
            Self::OverloadedDefender => {
                loose::overloaded(position, enemy).flat_map(|piece| piece.defends.with(piece.square)).collect()
            }
            Self::BackRankWeakness => royals::back_rank_weaknesses(position, enemy)
                .flat_map(|royal| royal.entry_squares.with(royal.square))
                .collect(),
            Self::MateThreat => {
                let mut squares = Bitboard::EMPTY;
                royals::for_each_mate(position, owner, |_, mv| squares.extend([mv.from(), mv.to()]));
                squares
            }
            Self::PassedPawn => pawns::passed(position, owner, Bitboard::EMPTY).map(|pawn| pawn.square).collect(),
            Self::PawnRace => pawns::race(position)
                .filter(|race| race.color == owner)
                .into_iter()
                .flat_map(|race| [race.square, race.rival])
                .collect(),
            Self::ExposedKing => royals::exposed_kings(position, enemy),
        }
    }
}
