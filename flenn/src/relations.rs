//! Layer 2: what the pieces do to each other, by the attacks of the rules in force.
//!
//! Each piece gets a contact byte (who attacks and who defends it) and an activity byte (what it reaches). Pins and
//! batteries are counted by role. The detectors are the same on every square.

use flenn_rules::{Bitboard, Color, Family, General, Orthodox, Position, Role, RuleParams};

use crate::ablation::{Layer, Layers};
use crate::lanes::{Bytes, Lanes, Portable};
use crate::squares::{Control, View, main_king, presence, seen_role};
use crate::{standing, variant_facts};

/// The fields of an officer's activity byte. The low three bits grade its safe moves.
pub mod officer {
    /// The mask of that grade.
    pub const MOBILITY: u8 = 7;
    /// Two bits: the squares that it attacks around an enemy royal.
    pub const SIEGE_SHIFT: u8 = 3;
    /// It can give check from a square where it would not be lost.
    pub const SAFE_CHECK: u8 = 32;
    /// It attacks two enemy pieces.
    pub const ATTACKS_TWO: u8 = 64;
    /// A minor piece that no pawn can drive off, or another piece with no pawn of its own on its file.
    pub const POSTED: u8 = 128;
}

/// The fields of a pawn's activity byte. The low three bits are its rank.
pub mod pawn {
    /// No enemy pawn can stop it.
    pub const PASSED: u8 = 8;
    /// A piece stands just in front of it.
    pub const BLOCKED: u8 = 16;
    /// A pawn of its own side stands beside it.
    pub const PHALANX: u8 = 32;
    /// No pawn of its own side is on a file next to it.
    pub const ISOLATED: u8 = 64;
    /// If passed, no enemy holds or attacks its path; if not, no pawn stands on it.
    pub const OPEN_PATH: u8 = 128;
}

/// A fact that is counted for each role and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It alone shields its own royal.
    Pinned,
    /// It alone blocks a friendly slider's line to an enemy royal, so moving it gives a discovered check.
    Masking,
    /// It is royal and not a king, or the last of a kind that must not die out.
    Crowned,
}

impl Mark {
    /// In the order of their counters.
    pub const ALL: [Self; 3] = [Self::Pinned, Self::Masking, Self::Crowned];

    /// The counter for the piece with this presence code.
    #[inline(always)]
    pub fn counter(self, piece: u8) -> usize {
        (self as usize * 16 + usize::from(piece)) & 63
    }
}

/// For each role, the least number of safe moves that earns each grade above zero.
pub(crate) const MOBILITY_STEPS: [[u8; 7]; 7] = [
    [0; 7],
    [0; 7],
    [1, 2, 3, 4, 5, 6, 7],
    [1, 2, 3, 4, 5, 7, 9],
    [1, 2, 3, 4, 6, 8, 11],
    [1, 2, 4, 6, 9, 12, 16],
    [1, 2, 3, 4, 5, 6, 8],
];

static MOBILITY_GRADES: [[u8; 65]; 7] = {
    let mut grades = [[0; 65]; 7];
    let mut entry = 0;
    while entry < 7 * 65 * 7 {
        let (role, moves, step) = (entry / (65 * 7), entry / 7 % 65, entry % 7);
        grades[role][moves] += (moves >= MOBILITY_STEPS[role][step] as usize) as u8;
        entry += 1;
    }
    grades
};

/// An activity byte's bits for each number of squares attacked around the royal, and of pieces attacked.
static SIEGES: [u8; 65] = {
    let mut bits = [3 << officer::SIEGE_SHIFT; 65];
    (bits[0], bits[1], bits[2]) = (0, 1 << officer::SIEGE_SHIFT, 2 << officer::SIEGE_SHIFT);
    bits
};
static FORKS: [u8; 65] = {
    let mut bits = [officer::ATTACKS_TWO; 65];
    (bits[0], bits[1]) = (0, 0);
    bits
};

/// All that the net knows of a position. Arrays of two are indexed by `Color as usize`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub(crate) pieces: Bytes,
    /// The [`Attackers`](crate::squares::Attackers) of each square: White's in the low four bits, and Black's in the
    /// high.
    pub(crate) contact: Bytes,
    pub(crate) activity: Bytes,
    pub(crate) marks: Bytes,
    pub(crate) standing: Bytes,
    pub(crate) variant_facts: Bytes,
    pub(crate) occupied: Bitboard,
    pub(crate) views: [View; 2],
}

/// The attacks of each piece but the pawns, by square.
pub(crate) type PieceAttacks = [Bitboard; 64];

impl Facts {
    pub(crate) const NONE: Self = Self {
        pieces: Bytes::ZERO,
        contact: Bytes::ZERO,
        activity: Bytes::ZERO,
        marks: Bytes::ZERO,
        standing: Bytes::ZERO,
        variant_facts: Bytes::ZERO,
        occupied: Bitboard::EMPTY,
        views: [View { flip: 0, king_bucket: 0 }; 2],
    };

    /// The facts of a position, found from scratch.
    pub fn of(position: &Position) -> Self {
        let mut facts = Self::NONE;
        let piece_attacks = &mut [Bitboard::EMPTY; 64];
        match position.is_orthodox() {
            true => facts.observe::<Orthodox, _>(Portable, position, piece_attacks, Layers::ALL),
            false => facts.observe::<General, _>(Portable, position, piece_attacks, Layers::ALL),
        }
        facts
    }

    /// Overwrites these facts with those of `position`, as far as `layers` read them. `piece_attacks` is scratch space.
    #[inline(always)]
    pub(crate) fn observe<F: Family, L: Lanes>(
        &mut self,
        lanes: L,
        position: &Position,
        piece_attacks: &mut PieceAttacks,
        layers: Layers,
    ) {
        self.pieces = presence::<F>(position);
        self.occupied = position.occupied();
        self.views = [View::of::<F>(position, Color::Black), View::of::<F>(position, Color::White)];
        self.standing = if standing::counts::<F>(position) { standing::count::<F>(position) } else { Bytes::ZERO };
        if layers.have(Layer::Relations) {
            self.count_marks::<F>(position);
        } else if !layers.need_control() {
            return;
        }

        let (white, black) = (
            control_of::<F>(position, Color::White, piece_attacks),
            control_of::<F>(position, Color::Black, piece_attacks),
        );
        let ([w0, w1, w2, w3], [b0, b1, b2, b3]) = (white.planes(), black.planes());
        self.contact = lanes.paint([w0, w1, w2, w3, b0, b1, b2, b3]);
        if !layers.have(Layer::Relations) {
            return;
        }
        self.variant_facts = if F::ORTHODOX {
            Bytes::ZERO
        } else {
            variant_facts::count::<F>(position, [&black, &white], piece_attacks)
        };

        let mut planes = pawn_planes::<F>(position, Color::White, &black);
        for (plane, of_black) in planes.iter_mut().zip(pawn_planes::<F>(position, Color::Black, &white)) {
            *plane |= of_black;
        }
        planes[officer::POSTED.ilog2() as usize] |=
            posted::<F>(position, Color::White) | posted::<F>(position, Color::Black);
        self.activity = lanes.paint(planes);
        self.grade_officers::<F>(position, Color::White, &black, piece_attacks);
        self.grade_officers::<F>(position, Color::Black, &white, piece_attacks);
    }

    #[inline(always)]
    fn count_marks<F: Family>(&mut self, position: &Position) {
        self.marks = Bytes::ZERO;
        for color in Color::ALL {
            if !F::ORTHODOX {
                let crowned = position.royals(color) | position.last_of_kind::<F>(color);
                for square in crowned & !position.role(seen_role::<F>(position, Role::King)) {
                    self.marks.0[Mark::Crowned.counter(self.pieces.0[square.to_usize()])] += 1;
                }
            }
            let Some(royal) = main_king::<F>(position, color) else { continue };
            for square in position.slider_blockers::<F>(royal, !color) {
                let mark = if position.side(color).contains(square) { Mark::Pinned } else { Mark::Masking };
                self.marks.0[mark.counter(self.pieces.0[square.to_usize()])] += 1;
            }
        }
    }

    #[inline(always)]
    fn grade_officers<F: Family>(
        &mut self,
        position: &Position,
        color: Color,
        enemy: &Control,
        piece_attacks: &PieceAttacks,
    ) {
        let (params, own) = (F::params(position), position.side(color));
        let enemy_royal = main_king::<F>(position, !color);
        let zone = enemy_royal.map_or(Bitboard::EMPTY, |royal| params.neighbours(royal).with(royal));
        let prey = position.side(!color) & !position.role(Role::Pawn);
        let unguarded = !own & !enemy.all();
        let diagonal_checks = checking_squares::<F>(position, color, Role::Bishop) & unguarded;
        let straight_checks = checking_squares::<F>(position, color, Role::Rook) & unguarded;

        macro_rules! grade {
            ($role:expr, $feared:expr, $checks:expr) => {
                let (safe, checks) = (!own & !enemy.up_to[$feared as usize], $checks);
                for square in position.pieces(color, seen_role::<F>(position, $role)) {
                    let attacks = piece_attacks[square.to_usize()];
                    self.activity.0[square.to_usize()] |= MOBILITY_GRADES[$role as usize][(attacks & safe).count()]
                        | SIEGES[(attacks & zone).count()]
                        | flag(attacks.intersects(checks), officer::SAFE_CHECK)
                        | FORKS[(attacks & prey).count()];
                }
            };
        }
        // A closure would not be inlined, and so would lose the wide instructions.
        grade!(Role::Knight, Role::Pawn, checking_squares::<F>(position, color, Role::Knight) & unguarded);
        grade!(Role::Bishop, Role::Pawn, diagonal_checks);
        grade!(Role::Rook, Role::Bishop, straight_checks);
        grade!(Role::Queen, Role::Rook, diagonal_checks | straight_checks);
        grade!(Role::King, Role::King, Bitboard::EMPTY);
    }
}

/// The officers of one side that are [`officer::POSTED`].
#[inline(always)]
fn posted<F: Family>(position: &Position, color: Color) -> Bitboard {
    let officers = position.side(color) & !position.role(Role::Pawn);
    let minors = position.role(seen_role::<F>(position, Role::Knight)) | position.role(Role::Bishop);
    let outposts = !F::params(position).beside(ahead_of(!color, position.pieces(!color, Role::Pawn)));
    officers & (minors & outposts | !minors & !files_of(position.pieces(color, Role::Pawn)))
}

#[inline(always)]
fn checking_squares<F: Family>(position: &Position, color: Color, role: Role) -> Bitboard {
    let Some(royal) = main_king::<F>(position, !color) else { return Bitboard::EMPTY };
    F::params(position).attacks(color, seen_role::<F>(position, role), royal, position.occupied())
}

#[inline(always)]
pub(crate) fn flag(holds: bool, bit: u8) -> u8 {
    u8::from(holds) * bit
}

#[inline(always)]
fn control_of<F: Family>(position: &Position, color: Color, piece_attacks: &mut PieceAttacks) -> Control {
    let (params, occupied) = (F::params(position), position.occupied());
    let mut control = Control::default();
    // Two pawns that attack one square stand two files apart.
    const ALTERNATE_FILE_PAIRS: u64 = 0x3333_3333_3333_3333;
    let pawns = position.pieces(color, Role::Pawn);
    control.add(Role::Pawn, params.pawn_attacks(color, pawns & ALTERNATE_FILE_PAIRS));
    control.add(Role::Pawn, params.pawn_attacks(color, pawns & !ALTERNATE_FILE_PAIRS));
    macro_rules! add {
        ($($role:ident),*) => {$(
            control.up_to[Role::$role as usize] = control.up_to[Role::$role as usize - 1];
            let real = seen_role::<F>(position, Role::$role);
            for square in position.pieces(color, real) {
                let attacks = params.attacks(color, real, square, occupied);
                piece_attacks[square.to_usize()] = attacks;
                control.add(Role::$role, attacks);
            }
        )*};
    }
    // Unrolled, so that each role's attacks compile to its own lookup.
    add!(Knight, Bishop, Rook, Queen, King);
    control
}

/// The bits of the activity bytes of one side's pawns.
#[inline(always)]
fn pawn_planes<F: Family>(position: &Position, color: Color, enemy: &Control) -> [Bitboard; 8] {
    const RANK_BITS: [u64; 3] = [0xff00_ff00_ff00_ff00, 0xffff_0000_ffff_0000, 0xffff_ffff_0000_0000];
    let params: &RuleParams = F::params(position);
    let (own, pawns) = (position.pieces(color, Role::Pawn), position.role(Role::Pawn));
    let rank_bit = |bit: usize| own & color.fold_wb(RANK_BITS[bit], !RANK_BITS[bit]);
    let behind_a_pawn = ahead_of(!color, pawns);
    let passed = own & !behind_a_pawn & !params.beside(ahead_of(!color, pawns & !own));
    let contested = ahead_of(!color, enemy.all() | position.side(!color));
    [
        rank_bit(0),
        rank_bit(1),
        rank_bit(2),
        passed,
        own & step(!color, position.occupied()),
        own & params.beside(own),
        own & !params.beside(files_of(own)),
        passed & !contested | own & !passed & !behind_a_pawn,
    ]
}

#[inline(always)]
fn step(color: Color, squares: Bitboard) -> Bitboard {
    Bitboard(color.fold_wb(squares.0 << 8, squares.0 >> 8))
}

/// The squares in front of `squares`, as `color` faces.
#[inline(always)]
fn ahead_of(color: Color, squares: Bitboard) -> Bitboard {
    let spread = |bits: u64, by: u32| bits | color.fold_wb(bits << by, bits >> by);
    Bitboard(spread(spread(spread(step(color, squares).0, 8), 16), 32))
}

#[inline(always)]
fn files_of(squares: Bitboard) -> Bitboard {
    let spread = |bits: u64, by: u32| bits | bits.rotate_left(by);
    Bitboard(spread(spread(spread(squares.0, 8), 16), 32))
}
