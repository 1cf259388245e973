//! The names of a line's motifs.

/// A motif of a line. It displays and serialises as Lichess names its puzzle themes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// The actor has just moved, and attacks two or more targets, listed dearest first.
    Fork,
    /// The actor pins the first target to the second, a royal, so that it cannot capture or cannot flee.
    Pin,
    /// The first target must leave the actor's line, and the second is then taken.
    Skewer,
    /// The actor's first move takes the target, which has no defender.
    HangingPiece,
    /// The actor attacks the target, which has no safe square and is then taken.
    TrappedPiece,
    /// The partner's move uncovers the actor's attack on the target: a check, or a capture that follows.
    DiscoveredAttack,
    /// The actor and the partner both check the target.
    DoubleCheck,
    /// The actor defends the partner through the target, and recaptures through it.
    XRayAttack,
    /// The actor draws the first target away from a square, or from the second target, which is then taken.
    Deflection,
    /// The actor lures the target, given where it comes from, into taking it, and the target is attacked there.
    Attraction,
    /// The actor's move, or the reply to it, cuts the first target off from the second, which is then taken.
    Interference,
    /// The actor leaves a square or a line for the partner, a slider, to use.
    Clearance,
    /// The actor takes the first target, which guarded the second or a mating square.
    CapturingDefender,
    /// The actor moves first, and only then is the target, which has just captured, taken.
    Intermezzo,
    /// The actor is given up for less, and the target takes it.
    Sacrifice,
    /// The actor's move neither checks, captures nor attacks.
    QuietMove,
    /// The actor has just been promoted.
    Promotion,
    /// The actor mates the target along its back rank, behind a wall of its own pieces.
    BackRankMate,
    /// The actor, a knight, mates the target, which its own pieces hem in.
    SmotheredMate,
    /// The solver wins in one turn. In each `MateIn` the actor moves last, and the targets are in check.
    MateIn1,
    /// The solver wins in two turns.
    MateIn2,
    /// The solver wins in three turns.
    MateIn3,
    /// The solver wins in four turns.
    MateIn4,
    /// The solver wins in five turns or more.
    MateIn5,
}

impl Theme {
    /// Every theme, in the order of declaration.
    pub const ALL: [Self; 24] = [
        Self::Fork,
        Self::Pin,
        Self::Skewer,
        Self::HangingPiece,
        Self::TrappedPiece,
        Self::DiscoveredAttack,
        Self::DoubleCheck,
        Self::XRayAttack,
        Self::Deflection,
        Self::Attraction,
        Self::Interference,
        Self::Clearance,
        Self::CapturingDefender,
        Self::Intermezzo,
        Self::Sacrifice,
        Self::QuietMove,
        Self::Promotion,
        Self::BackRankMate,
        Self::SmotheredMate,
        Self::MateIn1,
        Self::MateIn2,
        Self::MateIn3,
        Self::MateIn4,
        Self::MateIn5,
    ];

    /// Lichess's name for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::HangingPiece => "hangingPiece",
            Self::TrappedPiece => "trappedPiece",
            Self::DiscoveredAttack => "discoveredAttack",
            Self::DoubleCheck => "doubleCheck",
            Self::XRayAttack => "xRayAttack",
            Self::Deflection => "deflection",
            Self::Attraction => "attraction",
            Self::Interference => "interference",
            Self::Clearance => "clearance",
            Self::CapturingDefender => "capturingDefender",
            Self::Intermezzo => "intermezzo",
            Self::Sacrifice => "sacrifice",
            Self::QuietMove => "quietMove",
            Self::Promotion => "promotion",
            Self::BackRankMate => "backRankMate",
            Self::SmotheredMate => "smotheredMate",
            Self::MateIn1 => "mateIn1",
            Self::MateIn2 => "mateIn2",
            Self::MateIn3 => "mateIn3",
            Self::MateIn4 => "mateIn4",
            Self::MateIn5 => "mateIn5",
        }
    }
}

impl std::fmt::Display for Theme {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl serde::Serialize for Theme {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
