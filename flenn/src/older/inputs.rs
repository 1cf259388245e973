//! The rows of evidence that a position switches on in an older net. The last bit of a row's number is set if the piece
//! is the viewer's enemy.

use flenn_rules::{Bitboard, Color, General, Position, Role, Square};

use crate::forest::policy::mirroring;
use crate::squares::{Attackers, Control, files_of, main_king, seen_role};

const CONTACT: usize = 768;
const ACTIVITY: usize = 3840;
const MARKS: usize = 6912;
const STANDING: usize = 6976;
const VARIANTS: usize = 7040;
const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
/// From the knight on: the least number of safe moves that earns each grade above zero.
const MOBILITY_STEPS: [[usize; 7]; 5] = [
    [1, 2, 3, 4, 5, 6, 7],
    [1, 2, 3, 4, 5, 7, 9],
    [1, 2, 3, 4, 6, 8, 11],
    [1, 2, 4, 6, 9, 12, 16],
    [1, 2, 3, 4, 5, 6, 8],
];

/// Arrays of two are by colour.
pub(super) struct Inputs {
    pub rows: Vec<[u16; 2]>,
    /// What a square's number is XORed with, and the row of the squares' importance.
    pub views: [(usize, usize); 2],
    pub white_control: [i8; 64],
    /// The counters that are also terms of the score.
    pub standing: [u8; 64],
}

/// Finds the inputs of one side.
struct Finder<'a> {
    position: &'a Position,
    color: Color,
    own: &'a Control<u128>,
    enemy: &'a Control<u128>,
    attacks: &'a [Bitboard; 64],
    inputs: &'a mut Inputs,
}

impl Inputs {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut attacks = [Bitboard::EMPTY; 64];
        let controls = [Color::Black, Color::White]
            .map(|color| Control::of(position, color, |_, square, reach| attacks[square as usize] = reach));
        let views = [Color::Black, Color::White].map(|color| {
            let flip = usize::from(mirroring::<General>(position, color));
            let king = main_king(position, color).map_or(Square::D1 as usize, |king| king as usize ^ flip);
            (flip, usize::from(position.pieces(!color, Role::Queen).any()) * 32 + king / 8 * 4 + king % 4)
        });
        let count =
            |control: &Control<u128>, at: usize| (control.all().0 >> at & 1) as i8 + (control.twice.0 >> at & 1) as i8;
        let white_control = std::array::from_fn(|at| count(&controls[1], at) - count(&controls[0], at));
        let mut inputs = Self { rows: Vec::with_capacity(160), views, white_control, standing: [0; 64] };
        for color in Color::ALL {
            let (own, enemy) = (&controls[color as usize], &controls[!color as usize]);
            let mut finder = Finder { position, color, own, enemy, attacks: &attacks, inputs: &mut inputs };
            finder.pawns();
            finder.officers();
            finder.marks();
            finder.standing();
            finder.variants();
        }
        inputs
    }
}

impl Finder<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize, color: Color, times: usize) {
        let row = row as u16 + color as u16;
        self.inputs.rows.extend(std::iter::repeat_n([row, row ^ 1], times));
    }

    /// From one, as the net sees it.
    #[inline(always)]
    fn role_on(&self, square: Square) -> usize {
        self.position.role_at(square).map_or(1, |role| seen_role(self.position, role) as usize)
    }

    #[inline(always)]
    fn piece(&mut self, role: Role, square: Square, activity: usize) {
        let (role, color, views) = (role as usize - 1, self.color, self.inputs.views);
        let presence =
            |viewer: usize| ((role * 64 + (square as usize ^ views[viewer].0)) * 2 + (color as usize ^ viewer)) as u16;
        self.inputs.rows.push([presence(0), presence(1)]);
        let contact = Attackers::on(square, &self.own.planes()).0 | Attackers::on(square, &self.enemy.planes()).0 << 4;
        self.add(CONTACT + (role * 256 + usize::from(contact)) * 2, color, 1);
        self.add(ACTIVITY + (role * 256 + activity) * 2, color, 1);
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (position, color, params) = (self.position, self.color, self.position.rules().params());
        let (own, pawns) = (position.pieces(color, Role::Pawn), position.role(Role::Pawn));
        let behind_a_pawn = position.params().ahead_of(!color, pawns);
        let passed = own & !behind_a_pawn & !params.beside(position.params().ahead_of(!color, pawns & !own));
        let contested = position.params().ahead_of(!color, self.enemy.all() | position.side(!color));
        let open_path = passed & !contested | own & !passed & !behind_a_pawn;
        let flags = [
            passed,
            position.params().forward(!color, position.occupied()),
            params.beside(own),
            !params.beside(files_of(params, own)),
            open_path,
        ];
        for square in own {
            let bits = flags.iter().rev().fold(0, |bits, flag| bits << 1 | usize::from(flag.contains(square)));
            self.piece(Role::Pawn, square, bits << 3 | params.size().relative(color, square.rank()) as usize);
        }
    }

    #[inline(always)]
    fn officers(&mut self) {
        let (position, color, params) = (self.position, self.color, self.position.rules().params());
        let (own, king) = (position.side(color), main_king(position, !color));
        let zone = king.map_or(Bitboard::EMPTY, |king| params.neighbours(king).with(king));
        let prey = position.side(!color) & !position.role(Role::Pawn);
        let outposts = !params.beside(position.params().ahead_of(!color, position.pieces(!color, Role::Pawn)));
        let open_files = !files_of(params, position.pieces(color, Role::Pawn));
        let feared = [Role::Pawn, Role::Pawn, Role::Bishop, Role::Rook, Role::King];
        for ((role, feared), steps) in Role::ALL[1..].iter().copied().zip(feared).zip(MOBILITY_STEPS) {
            let real = seen_role(position, role);
            let checks =
                king.filter(|_| role != Role::King).map(|king| params.attacks(color, real, king, position.occupied()));
            let safe_checks = checks.unwrap_or_default() & !own & !self.enemy.all();
            for square in position.pieces(color, real) {
                let attacks = self.attacks[square as usize];
                let moves = (attacks & !own & !self.enemy.up_to[feared as usize]).count();
                let activity = steps.iter().filter(|&&least| moves >= least).count()
                    | (attacks & zone).count().min(3) << 3
                    | usize::from(attacks.intersects(safe_checks)) << 5
                    | usize::from((attacks & prey).more_than_one()) << 6
                    | usize::from(if role <= Role::Bishop { outposts } else { open_files }.contains(square)) << 7;
                self.piece(role, square, activity);
            }
        }
    }

    /// Pinned pieces, those that mask a check, and royals that are not kings.
    #[inline(always)]
    fn marks(&mut self) {
        let (position, color) = (self.position, self.color);
        let crowned = position.royals(color) | position.last_of_kind(color);
        for square in crowned & !position.role(seen_role(position, Role::King)) {
            self.add(MARKS + 32 + 2 * self.role_on(square), color, 1);
        }
        let blockers = main_king(position, color).map(|king| position.slider_blockers(king, !color));
        for square in blockers.unwrap_or_default() {
            let is_masking = !position.side(color).contains(square);
            self.add(MARKS + 16 * usize::from(is_masking) + 2 * self.role_on(square), color ^ is_masking, 1);
        }
    }

    #[inline(always)]
    fn stand(&mut self, counter: usize, times: u8) {
        self.inputs.standing[2 * counter + self.color as usize] += times;
        self.add(STANDING + 2 * counter, self.color, times.into());
    }

    /// Pockets, hurt pieces, checks given, half a turn, and the distance to a goal.
    #[inline(always)]
    fn standing(&mut self) {
        let (position, color, params) = (self.position, self.color, self.position.rules().params());
        for role in Role::ALL.into_iter().filter(|_| params.has_drops()) {
            self.stand(seen_role(position, role) as usize - 1, position.pocket(color, role).min(16));
        }
        for square in position.hurt() & position.side(color) {
            self.stand(5 + self.role_on(square), 1);
        }
        for given in 1..=position.checks_to_go(color).map_or(0, |to_go| 3u8.saturating_sub(to_go).min(2)) {
            self.stand(11 + usize::from(given), 1);
        }
        self.stand(14, (position.is_mid_turn() && position.turn() == color).into());
        let (goal, royals) = (params.royal_goal(color), position.royals(color));
        if params.is_race() {
            let ranks = royals.last().filter(|_| goal.any()).map(|royal| (7 - royal.rank() as usize).max(1));
            ranks.into_iter().filter(|&ranks| ranks <= 6).for_each(|ranks| self.stand(17 + ranks, 1));
        } else if let Some(steps) =
            goal.into_iter().flat_map(|to| royals.into_iter().map(move |at| at.distance(to))).min()
        {
            self.stand(14 + steps.clamp(1, 3) as usize, 1);
        }
    }

    #[inline(always)]
    fn note(&mut self, counter: usize, count: usize, most: usize) {
        self.add(VARIANTS + 2 * counter, self.color, count.min(most));
    }

    #[inline(always)]
    fn variants(&mut self) {
        let (position, color, params) = (self.position, self.color, self.position.rules().params());
        let checks_to_go = position.checks_to_go(color);
        if params.captures_explode() {
            self.blasts();
        }
        if params.has_drops() {
            self.drop_checks();
        }
        if let Some(royal) = position.royals(color).first().filter(|_| params.has_drops() || checks_to_go.is_some()) {
            let holes = (params.neighbours(royal) & self.enemy.all() & !self.own.without_kings()).count();
            self.note(14, holes, 4);
            self.note(15, holes, if OFFICERS.iter().any(|&role| position.pocket(!color, role) > 0) { 3 } else { 0 });
            let [lines, leaps] =
                [Role::Queen, Role::Knight].map(|role| params.attacks(!color, role, royal, position.occupied()));
            self.note(16, ((lines | leaps) & position.vacant() & !self.own.all()).count().div_ceil(2), 5);
        }
        if let Some(to_go) = checks_to_go {
            self.note(
                16 + usize::from(to_go.clamp(1, 3)),
                self.officers_that_can_attack(color, position.royals(!color)),
                3,
            );
        }
        if params.royal_goal(color).any() {
            self.path();
        }
        if params.captures_are_compulsory() {
            let (officers, taken) =
                (position.side(color) & !position.role(Role::Pawn), self.enemy.all() & position.vacant());
            self.note(29, officers.into_iter().filter(|&at| self.attacks[at as usize].intersects(taken)).count(), 4);
        }
    }

    fn officers_that_can_attack(&self, by: Color, targets: Bitboard) -> usize {
        let (position, params) = (self.position, self.position.rules().params());
        let open = if params.captures_explode() { position.vacant() } else { params.board() & !position.side(by) };
        let of_role = |role: Role| {
            let posts = targets.into_iter().map(|target| params.attacks(by, role, target, position.occupied()));
            let posts = posts.fold(Bitboard::EMPTY, |all, some| all | some) & open;
            position.pieces(by, role).into_iter().filter(|&from| self.attacks[from as usize].intersects(posts)).count()
        };
        OFFICERS.into_iter().map(of_role).sum()
    }

    fn blasts(&mut self) {
        let (position, color, params) = (self.position, self.color, self.position.rules().params());
        let (own, sheltered) = (position.side(color), params.around(position.royals(!color)));
        let blasts = params.around(own & self.enemy.without_kings() & !sheltered);
        for role in OFFICERS.into_iter().chain([Role::King]) {
            self.note(role as usize - 1, (blasts & position.pieces(color, seen_role(position, role))).count(), 2);
        }
        let fuses = params.around(position.royals(color)) & own;
        self.note(6, fuses.count(), 8);
        self.note(7, self.officers_that_can_attack(!color, fuses & !sheltered), 3);
        self.note(8, (position.royals(color) & sheltered).count(), 1);
    }

    fn drop_checks(&mut self) {
        let (position, color) = (self.position, self.color);
        let Some(royal) = position.royals(!color).first() else { return };
        let guarded = self.enemy.without_kings() | self.enemy.all() & !self.own.all();
        for role in Role::ALL.into_iter().filter(|&role| role != Role::King && position.pocket(color, role) > 0) {
            let checks =
                position.rules().params().attacks(color ^ (role == Role::Pawn), role, royal, position.occupied());
            self.note(8 + role as usize, (checks & position.vacant() & !guarded).count(), 2);
        }
    }

    fn path(&mut self) {
        let (position, color, params) = (self.position, self.color, self.position.rules().params());
        let (royals, goal, open) =
            (position.royals(color), params.royal_goal(color), !position.side(color) & !self.enemy.all());
        let walks = std::iter::successors(Some(royals), |&walked| Some(walked | params.around(walked) & open));
        if let Some(steps) = walks.take(8).position(|walked| walked.intersects(goal)) {
            self.note(19 + steps.max(1), 1, 1);
        }
        let mut nearer = goal;
        while royals.any() && !params.around(nearer).intersects(royals) {
            nearer |= params.around(nearer);
        }
        self.note(27, (params.around(royals) & nearer & open).count(), 2);
        self.note(28, color.is_black().into(), 1);
    }
}
