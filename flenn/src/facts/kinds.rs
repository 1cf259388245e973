//! The kinds of fact, and their numbering. A net file names each kind, so new ones can be added anywhere; but a kind's
//! name, sizes and meaning must never change.

use flenn_rules::Role;

/// The most values that a fact has.
const VALUES: usize = 5;

/// What a fact is about. The first six each have patterns of their own, and the variants' topics share a seventh set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    /// What each side has.
    Material,
    /// The kings' safety and their places.
    King,
    /// Pawn structure.
    Pawns,
    /// Passed pawns.
    Passers,
    /// Where the officers stand, and what they reach.
    Activity,
    /// Attacks on pieces.
    Threats,
    /// Pieces that can be dropped.
    Hand,
    /// Checks, where they are counted or can be dropped.
    Checks,
    /// Squares on which a royal wins.
    Goal,
    /// Explosions.
    Blast,
    /// Hit points.
    Wounds,
    /// Pieces that must be kept, besides a king or in its place.
    Royals,
    /// Compulsory captures.
    Captures,
    /// A side of pawns without a royal.
    Horde,
    /// Pieces that chess does not have.
    Fairy,
    /// Whose move it is, and what a second move would take.
    Tempo,
}

impl Topic {
    /// The topics of chess that have patterns.
    pub const OF_CHESS: [Self; 6] =
        [Self::Material, Self::King, Self::Pawns, Self::Passers, Self::Activity, Self::Threats];

    /// Its name in text and in JSON.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 16] = [
            "material", "king", "pawns", "passers", "activity", "threats", "hand", "checks", "goal", "blast", "wounds",
            "royals", "captures", "horde", "fairy", "tempo",
        ];
        NAMES[self as usize]
    }

    /// The number of the set of patterns that sees its facts.
    #[inline(always)]
    pub fn group(self) -> usize {
        (self as usize).min(Self::OF_CHESS.len())
    }
}

macro_rules! kinds {
    ($($topic:ident { $($(#[$doc:meta])* $kind:ident $name:literal [$($size:literal),*] $(from $role:ident)?,)* })*) => {
        /// A family of facts, which differ in a few values. The last of a value's range stands for any more.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind { $($($(#[$doc])* $kind,)*)* }

        impl Kind {
            /// In the order of their numbers.
            pub const ALL: &[Self] = &[$($(Self::$kind,)*)*];

            /// Its name in a net file.
            pub const fn name(self) -> &'static str {
                match self { $($(Self::$kind => $name,)*)* }
            }

            /// What it is about.
            #[inline(always)]
            pub const fn topic(self) -> Topic {
                match self { $($(Self::$kind => Topic::$topic,)*)* }
            }

            /// The range of each of its values.
            #[inline(always)]
            pub const fn sizes(self) -> &'static [usize] {
                match self { $($(Self::$kind => &[$($size),*],)*)* }
            }

            /// If its first value is a role: the role that zero stands for.
            const fn first_role(self) -> Option<Role> {
                match self { $($(Self::$kind => [$(Some(Role::$role),)? None][0],)*)* }
            }
        }
    };
}

kinds! {
    Material {
        /// A role, and how many the side has. A single king is not mentioned.
        Count "count" [6, 11] from Pawn,
        /// The side has bishops on both shades.
        BishopPair "bishop_pair" [],
        /// Each side's bishops keep to a shade of their own.
        OppositeBishops "opposite_bishops" [],
    }
    King {
        /// The king's rank and file.
        KingSquare "king_square" [8, 8],
        /// The side may castle: on the kingside, on the queenside, or on both.
        Castling "castling" [3],
        /// One of the king's three files: its own, the next towards the edge or the centre, or one further. Then the
        /// ranks ahead to the nearest own pawn there (0 to 3, or none), and to the enemy's (1 to 4, or none).
        Shelter "shelter" [4, 5, 5],
        /// A piece's role, and its distance from the enemy king in files and in ranks.
        Approach "approach" [5, 8, 8] from Knight,
        /// An officer's role, the squares beside the enemy king that it attacks (from 1), and those of them that
        /// only a king defends.
        RingAttack "ring_attack" [5, 3, 3] from Knight,
        /// A role, the safe squares from which it could check (from 1), and whether the side has a queen.
        SafeCheck "safe_check" [4, 2, 2] from Knight,
        /// The king's free squares, and whether it is on its first rank with none of them in front.
        Flights "flights" [6, 2],
        /// The squares beside the king that are attacked and that only a king defends (from 1).
        WeakSquares "weak_squares" [4],
        /// The officers that attack squares beside the enemy king (from 2), and the minor pieces that defend some.
        Assault "assault" [4, 3],
        /// Whether the pawn is the enemy's, and the king's distance from the nearest such pawn (from 1).
        NearestPawn "nearest_pawn" [2, 5],
    }
    Pawns {
        /// A pawn's rank and file; its support (isolated, backward, none, a defender, a phalanx, both); the enemy
        /// pawns in front (none, some, one directly); and whether it is doubled.
        Pawn "pawn" [7, 8, 6, 3, 2],
    }
    Passers {
        /// A passed pawn's rank; its path (an enemy or a friend just in front, that square attacked and undefended,
        /// or attacked and defended, a piece or an attack further on, clear); whether it is defended; whether it is
        /// connected; and its file's distance from the edge.
        Passer "passer" [7, 6, 2, 2, 4],
        /// A passed pawn's rank, and the distances of its own and the enemy king from the square in front of it.
        PasserKings "passer_kings" [7, 6, 8],
    }
    Activity {
        /// An officer's role, rank and file.
        Placement "placement" [5, 8, 8] from Knight,
        /// An officer's role, a grade of its safe squares, and its post: none; an outpost or an open file; or the
        /// way to an outpost or a half-open file.
        Mobility "mobility" [5, 8, 3] from Knight,
        /// The side's pawns on the shade of one of its bishops, and those of them that are blocked.
        BishopPawns "bishop_pawns" [7, 4],
        /// A third of the squares in the enemy's half that the side reaches and no enemy pawn guards.
        Space "space" [8],
    }
    Threats {
        /// A piece's role, its least attacker's role, whether there is a second, its least defender's role (from
        /// none), and whether there is a second.
        Attacked "attacked" [6, 6, 2, 7, 2] from Pawn,
        /// The role of a piece that is neither defended nor attacked.
        Loose "loose" [6] from Pawn,
        /// A slider's role, the role of the one piece that screens its target, whether that is the enemy's, and the
        /// target's role (from the knight).
        Xray "xray" [3, 6, 2, 5] from Bishop,
        /// The role of an officer that attacks two enemy pieces other than pawns.
        Fork "fork" [5] from Knight,
        /// A safe step of a pawn would attack an enemy piece other than a pawn.
        PawnPush "pawn_push" [],
    }
    Hand {
        /// A role, and how many the side holds (from 1).
        InHand "in_hand" [6, 16] from Pawn,
        /// A role in hand, and the safe squares from which it would check (from 1).
        DropCheck "drop_check" [6, 2] from Pawn,
        /// The king's weak squares (from 1), while the enemy holds an officer.
        Holes "holes" [3],
        /// A role that could be dropped with a safe check that cannot be blocked; whether the side holds one, attacks
        /// one or neither; and the fewest of the king's unattacked flight squares that such a check leaves uncovered.
        CloseCheck "close_check" [6, 3, 3] from Pawn,
        /// A pawn or a knight in hand that could be dropped safely to attack greater pieces, and how many (from 1).
        DropThreat "drop_threat" [2, 2] from Pawn,
        /// The model piece that a fairy officer in hand moves most like, and how many of that officer are held (from 1).
        FairyInHand "fairy_in_hand" [28, 3],
    }
    Checks {
        /// The checks that the side still needs (from 1).
        ChecksToGo "checks_to_go" [4],
        /// The same, and its officers that reach a square from which they would check (from 1).
        CheckReady "check_ready" [3, 3],
        /// Half of the empty, undefended squares from which the king could be checked, rounded up (from 1).
        OpenLines "open_lines" [5],
        /// A square beside the king: which (by ranks from behind, and in each from the nearer edge); what stands on it
        /// (nothing, a friend's role, or an enemy); its attackers (none, a pawn, another piece, or several); and its
        /// least defender besides a king (none, a pawn, or another piece).
        Neighbour "neighbour" [8, 8, 4, 3],
        /// Two steps from the king: the side's pieces, the enemy's, and the empty squares that only the enemy attacks.
        Outskirts "outskirts" [8, 4, 5],
        /// A role; the checks that the side still needs (from 1); that role's best check (none, on a guarded square, by a
        /// capture on one, or safe); and half of the safe squares from which it would reach a checking one, rounded up.
        CheckBy "check_by" [5, 3, 4, 3] from Pawn,
        /// A way to attack the king (a knight's, a bishop's or a rook's); the empty squares to do it from; whether the enemy
        /// has that piece, a queen that moves so, or both; and the checks that it still needs (from 1).
        Exposure "exposure" [3, 7, 3, 3],
    }
    Goal {
        /// The king's distance from a goal square.
        GoalDistance "goal_distance" [4],
        /// The same in a race.
        FinishDistance "finish_distance" [8],
        /// The steps to the goal over squares that are free and not attacked (from 1).
        Path "path" [7],
        /// The king's free squares that are nearer to the goal (from 1).
        Advance "advance" [2],
        /// The side gets one more move if the other finishes a race first.
        LastMove "last_move" [],
        /// An officer's role in a race; its ranks ahead of the enemy king and of its own (from two behind); whether it is
        /// more than a file from its own; and half of the squares that it attacks within the enemy king's next three
        /// steps forward, rounded up.
        Escort "escort" [4, 6, 6, 2, 3] from Knight,
        /// The ranks that a racing king can climb over free, unattacked squares; how many more without its own pieces in
        /// the way; how many more again over squares that are attacked only once; and the ranks that are left.
        Headway "headway" [5, 3, 3, 8],
    }
    Blast {
        /// A role, and how many of it stand beside an own piece that is attacked (from 1).
        InBlast "in_blast" [6, 2] from Pawn,
        /// The side's pieces beside its king (from 1).
        Fuses "fuses" [8],
        /// The side's officers that reach a square from which they would attack a piece beside the enemy king (from 1).
        FuseHunters "fuse_hunters" [3],
        /// The kings stand side by side.
        KingsTouch "kings_touch" [],
        /// A friend beside the king: where, as for a neighbour; whether it is an officer; and half of the empty squares on
        /// its diagonals and on its rank and file, rounded up.
        Fuse "fuse" [8, 2, 4, 4],
        /// A role that reaches an empty square from which it would threaten to blow up the enemy king, or else a queen; and
        /// those of the squares on which it could not be taken.
        Primer "primer" [5, 2, 3] from Pawn,
        /// A role, and the points that its best capture would gain (from a loss of one). A pawn counts one, a rook three,
        /// a queen five and any other piece two.
        Bomb "bomb" [5, 7] from Pawn,
    }
    Wounds {
        /// A role, and how many of it are hurt (from 1).
        Hurt "hurt" [6, 8] from Pawn,
        /// The role of a piece that is hurt or in contact with the enemy; whether it is hurt; its attackers (none, a hurt one,
        /// an unhurt one, or several); whether it is defended; and what it attacks (nothing, unhurt pieces, or a hurt one).
        Duel "duel" [6, 2, 4, 2, 3] from Pawn,
        /// The foremost of the side's unhurt pawns, or of its hurt ones; its rank; and whether it is blocked.
        LeadingPawn "leading_pawn" [2, 7, 2],
    }
    Royals {
        /// A role, and how many of it besides the king are royal or cannot be spared (from 1).
        Crowned "crowned" [6, 2] from Pawn,
        /// Where royalty can be passed on: the royal's role, whether its side may still pass it on, and a grade of the
        /// unattacked squares that it reaches.
        Reign "reign" [6, 2, 6],
        /// That royal's role, its rank, and its file's distance from the edge.
        Throne "throne" [6, 8, 4],
        /// The role of a piece besides the king that is royal or cannot be spared; a grade of the unattacked squares that it
        /// reaches; the unguarded squares that the enemy reaches to attack it from; and half of its rank.
        Vital "vital" [6, 6, 4, 4] from Pawn,
        /// An enemy role that reaches a square from which it would attack two such pieces, or one and the king; and whether
        /// that square is unguarded.
        VitalFork "vital_fork" [5, 2] from Pawn,
    }
    Captures {
        /// The side's officers that reach an empty square on which they could be taken (from 1).
        Offers "offers" [4],
        /// An officer's role and its moves to empty squares: those that wait, neither attacked nor attacking; those that
        /// offer it; the baits, to which an enemy could move first; and the baits that only it could take, and from which
        /// it would attack again.
        Lure "lure" [5, 5, 3, 3, 2] from Knight,
        /// The same for all the side's pawns.
        PawnLure "pawn_lure" [6, 3, 3, 2],
        /// The role of the side's last piece; a role of the enemy's; whether the nearest of those stands on the same
        /// shade; and its distance (from 1).
        LastPiece "last_piece" [6, 6, 2, 4],
    }
    Horde {
        /// Half of the horde's pawns.
        HordeSize "horde_size" [19],
        /// The squares that they can step to: those that are not attacked, and those that both sides attack.
        PawnMoves "pawn_moves" [8, 4],
        /// A file, the horde's pawns on it, and the rank of the first.
        Column "column" [8, 6, 7],
        /// That pawn's rank (from the third); each side's attackers of the square in front of it; and whether that is empty,
        /// empty and attacked by a pawn, or taken.
        Spearhead "spearhead" [5, 3, 4, 3],
        /// The role of an officer that faces the horde; the quarters of the pawns that it has passed, rounded up; the
        /// undefended ones that it attacks; and the empty, unattacked squares that it attacks in the horde's half.
        Raider "raider" [4, 5, 3, 3] from Knight,
    }
    Fairy {
        /// The model piece that a fairy officer moves most like; its rank; and a grade of the squares that it reaches and
        /// no friend stands on.
        FairyReach "reach" [28, 8, 5],
        /// That model; whether the officer is measured from the enemy's king, as it is unless it guards its own; the files
        /// to that king; and the ranks that it stands in front of it (from behind).
        FairyPost "post" [28, 2, 4, 6],
    }
    Tempo {
        /// The side makes two moves in a turn, and whether it has made the first.
        TwoMoves "two_moves" [2],
        /// A role; the moves left to an enemy that makes two in a turn, if it is to move; and how many of that role it
        /// attacks (from 1).
        Prey "prey" [6, 3, 3] from Pawn,
        /// The role of a piece that such an enemy would attack only after a move to an empty square; the least role that
        /// could do so, a king coming after a pawn; the moves left; and whether such a piece is undefended.
        Hunted "hunted" [6, 6, 3, 2] from Pawn,
    }
}

/// Each kind's first number, and then the end. Zero is no fact.
const FIRSTS: [usize; Kind::ALL.len() + 1] = {
    let (mut firsts, mut at) = ([1; Kind::ALL.len() + 1], 0);
    while at < Kind::ALL.len() {
        let (sizes, mut count, mut value) = (Kind::ALL[at].sizes(), 1, 0);
        while value < sizes.len() {
            (count, value) = (count * sizes[value], value + 1);
        }
        (firsts[at + 1], at) = (firsts[at] + count, at + 1);
    }
    firsts
};

/// One more than the last number of a fact.
pub const FACTS: usize = FIRSTS[Kind::ALL.len()];

impl Kind {
    /// The numbers of its facts.
    #[inline(always)]
    pub fn numbers(self) -> std::ops::Range<usize> {
        FIRSTS[self as usize]..FIRSTS[self as usize + 1]
    }

    /// Whether every piece of a role, or every king, has such a fact. One of them then means something only against
    /// the usual one.
    pub fn is_everywhere(self) -> bool {
        use Kind::*;
        let of_chess = [Count, KingSquare, Shelter, Approach, Flights, NearestPawn, Pawn, Placement, Mobility, Space];
        let of_variants = [Neighbour, Outskirts, Escort, Headway, Lure, PawnMoves, Column, Raider, Reign, Throne];
        of_chess.contains(&self) || of_variants.contains(&self) || self.topic() == Topic::Fairy
    }

    /// [`Kind::with`], for values that are within their ranges.
    #[inline(always)]
    pub(crate) fn exactly<const N: usize>(self, values: [usize; N]) -> Fact {
        debug_assert!(values.iter().zip(self.sizes()).all(|(value, size)| value < size));
        let mut fact = Fact { kind: self, values: [0; VALUES] };
        // A call of `copy_from_slice` is not always inlined, and would hide the kind from the optimiser.
        for (at, value) in values.into_iter().enumerate() {
            fact.values[at] = value;
        }
        fact
    }

    /// Its fact with these values.
    #[inline(always)]
    pub fn with<const N: usize>(self, values: [usize; N]) -> Fact {
        debug_assert_eq!(N, self.sizes().len());
        let mut fact = Fact { kind: self, values: [0; VALUES] };
        for (at, value) in values.into_iter().enumerate() {
            fact.values[at] = value.min(self.sizes()[at] - 1);
        }
        fact
    }
}

/// A statement that can hold for either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    /// Its family.
    pub kind: Kind,
    /// As its kind describes them, and then zeros.
    pub values: [usize; VALUES],
}

impl Fact {
    /// Every fact, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        Kind::ALL.iter().flat_map(|&kind| {
            (0..kind.numbers().len()).map(move |mut rest| {
                let mut values = [0; VALUES];
                for (value, size) in values.iter_mut().zip(kind.sizes()).rev() {
                    (*value, rest) = (rest % size, rest / size);
                }
                Self { kind, values }
            })
        })
    }

    /// Its row in the net's tables.
    #[inline(always)]
    pub fn number(self) -> usize {
        self.kind.numbers().start + self.digit(self.digit(self.digit(self.digit(self.values[0], 1), 2), 3), 4)
    }

    /// A closure would not always be inlined, which costs a seventh of the search's speed.
    #[inline(always)]
    fn digit(self, offset: usize, at: usize) -> usize {
        offset * self.kind.sizes().get(at).unwrap_or(&1) + self.values[at]
    }

    /// The model piece that it is about, as a place in [`flenn_rules::MODEL_PIECES`].
    pub fn model(self) -> Option<usize> {
        (self.kind.topic() == Topic::Fairy || self.kind == Kind::FairyInHand).then_some(self.values[0])
    }

    /// The role that it is about, as the net sees it.
    pub fn role(self) -> Option<Role> {
        let first = self.kind.first_role().map(|first| Role::ALL[first as usize - 1 + self.values[0]]);
        first.or((self.kind == Kind::Pawn).then_some(Role::Pawn))
    }
}
