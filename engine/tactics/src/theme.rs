//! The names of a line's motifs.

/// A motif of a line. It displays and serialises as Lichess names its puzzle themes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// The piece that moved attacks two or more targets.
    Fork,
    /// A pinned piece cannot capture, or cannot flee.
    Pin,
    /// A piece steps out of a slider's line, and the one behind it is taken.
    Skewer,
    /// The first move takes an undefended piece.
    HangingPiece,
    /// A piece with no safe square is won.
    TrappedPiece,
    /// A move uncovers a check, or a line along which a capture follows.
    DiscoveredAttack,
    /// Two pieces check at once.
    DoubleCheck,
    /// A slider recaptures through the square that an enemy piece has left.
    XRayAttack,
    /// A defender is drawn away from what it guards.
    Deflection,
    /// A piece is lured to a square, and attacked there.
    Attraction,
    /// A defender's line is blocked, and what it guarded is taken.
    Interference,
    /// A piece leaves a square or a line for a slider to use.
    Clearance,
    /// A defender is taken, and then what it guarded.
    CapturingDefender,
    /// A capture waits while another move is made first.
    Intermezzo,
    /// The solver gives up material.
    Sacrifice,
    /// A move that neither checks, captures nor attacks.
    QuietMove,
    /// The solver promotes a pawn.
    Promotion,
    /// A mate along the back rank, behind the royal's own pieces.
    BackRankMate,
    /// A knight mates a royal that its own pieces hem in.
    SmotheredMate,
    /// The solver wins in one turn.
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
