//! The tables of where one kind of piece goes from each square.

use std::hint::select_unpredictable;

use shakmaty::Color;

use super::betza::{Gait, Step};
use crate::board::lines;
use crate::params::{Bounce, RuleParams, of_side};
use crate::{Bitboard, Square, Word};

/// A stretch of a ray in one half of a set, along which the squares' numbers only rise or only fall. So one bit scan
/// finds its first blocker.
#[derive(Clone, Copy)]
struct Leg {
    /// The part of the ray that comes before it.
    before: u128,
    squares: u64,
    is_high: bool,
    rises: bool,
}

/// The rays from one square, each of which ends at its first blocker.
#[derive(Default)]
struct Rays {
    /// The parts of them that a rook and a bishop would follow on the board of chess, whose tables are quicker.
    straight: u64,
    diagonal: u64,
    origin: u8,
    /// All other parts.
    legs: Vec<Leg>,
}

impl Rays {
    #[inline(always)]
    fn as_in_chess(&self, occupied: u64) -> u64 {
        let origin = Square::new(u32::from(self.origin) % 64);
        lines::rook(origin, occupied) & self.straight | lines::bishop(origin, occupied) & self.diagonal
    }

    #[inline(always)]
    fn among(&self, Bitboard(occupied): Bitboard) -> Bitboard {
        let (mut low, mut high) = (self.as_in_chess(occupied as u64), 0);
        for leg in &self.legs {
            let blockers = leg.squares & select_unpredictable(leg.is_high, (occupied >> 64) as u64, occupied as u64);
            let [upwards, downwards] = [blockers ^ blockers.wrapping_sub(1), u64::MAX << (blockers | 1).ilog2()];
            let up_to_blocker = leg.squares & select_unpredictable(leg.rises, upwards, downwards);
            let reached = select_unpredictable(leg.before & occupied == 0, up_to_blocker, 0);
            (low, high) = select_unpredictable(leg.is_high, (low, high | reached), (low | reached, high));
        }
        Bitboard(u128::from(high) << 64 | u128::from(low))
    }

    /// `is_of_chess` says that `ray` goes from square to square along a line of the flat board.
    fn add(&mut self, from: Square, ray: &[Square], is_of_chess: bool) {
        let set = |squares: &[Square]| squares.iter().copied().collect::<Bitboard>().0;
        let mut done = ray.iter().take_while(|&&at| is_of_chess && from.max(at) <= Square::H8).count();
        let is_diagonal = ray[0].file() != from.file() && ray[0].rank() != from.rank();
        *if is_diagonal { &mut self.diagonal } else { &mut self.straight } |= set(&ray[..done]) as u64;
        self.origin = from as u8;
        while let rest @ [first, more @ ..] = &ray[done..] {
            let rises = more.first().is_none_or(|second| second > first);
            let is_high = *first > Square::H8;
            let goes_on = |pair: &&[Square]| (pair[1] > pair[0]) == rises && (pair[1] > Square::H8) == is_high;
            let length = 1 + rest.windows(2).take_while(goes_on).count();
            let squares = (set(&rest[..length]) >> if is_high { 64 } else { 0 }) as u64;
            self.legs.push(Leg { before: set(&ray[..done]), squares, is_high, rises });
            done += length;
        }
    }
}

enum Jump {
    Lame {
        over: Bitboard,
        to: Square,
    },
    /// Lines along which it rides on from a screen, as a cannon does.
    Screened(Rays),
    /// Any other way to hop.
    Hop {
        ray: Box<[Square]>,
        range: u8,
    },
}

/// Where a piece goes from one square, either to move or to capture.
#[derive(Default)]
pub struct Reach {
    /// The targets that nothing can block.
    pub leaps: Bitboard,
    /// Every square that is a target on some board.
    pub span: Bitboard,
    /// The squares on which a piece can change its targets.
    pub lines: Bitboard,
    rides: Rays,
    jumps: Vec<Jump>,
}

impl Reach {
    #[inline(always)]
    pub fn among<W: Word>(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        if self.lines.fit::<W>().is_empty() {
            self.span.fit()
        } else if !W::IS_WIDE && self.rides.legs.is_empty() && self.jumps.is_empty() {
            (self.leaps.fit() | Bitboard(self.rides.as_in_chess(occupied.fit().0)).fit()) & self.span.fit::<W>()
        } else {
            self.along_lines(occupied.fit()).fit()
        }
    }

    #[inline(never)]
    fn along_lines(&self, occupied: Bitboard) -> Bitboard {
        let mut reached = self.leaps | self.rides.among(occupied);
        for jump in &self.jumps {
            match jump {
                Jump::Lame { over, to } => reached |= Bitboard::from(*to).only_if(!over.intersects(occupied)),
                Jump::Screened(rays) => {
                    let up_to_screens = rays.among(occupied);
                    reached |= rays.among(occupied & !up_to_screens) & !up_to_screens;
                }
                Jump::Hop { ray, range } => {
                    let beyond = ray.iter().skip_while(|&&square| !occupied.contains(square)).skip(1);
                    for &square in beyond.take(usize::from(*range)) {
                        reached.add(square);
                        if occupied.contains(square) {
                            break;
                        }
                    }
                }
            }
        }
        reached & self.span
    }

    #[inline(always)]
    pub fn hits<W: Word>(&self, target: Square, occupied: Bitboard<W>) -> bool {
        self.span.fit::<W>().contains(target)
            && (self.leaps.fit::<W>().contains(target) || self.among(occupied).contains(target))
    }

    fn add(&mut self, from: Square, step: Step, color: Color, params: &RuleParams) {
        let ray = ray(from, step, color, params);
        let squares: Bitboard = ray.iter().copied().collect();
        let is_flat = !params.wraps && of_side(params.bounce, color) == Bounce::Never;
        let is_of_chess = is_flat && step.right.abs().max(step.forward.abs()) == 1;
        match (step.gait, &ray[..]) {
            (_, []) | (Gait::Hops, [_]) => return,
            (Gait::Rides, [_]) => self.leaps |= squares,
            (Gait::Rides, _) => {
                self.lines |= squares;
                self.rides.add(from, &ray, is_of_chess);
            }
            (Gait::Lame, _) => {
                let over = lame_path(from, step, color, params);
                self.lines |= over;
                self.jumps.push(Jump::Lame { over, to: ray[0] });
            }
            (Gait::Hops, _) => {
                (self.span, self.lines) = (self.span | squares.without(ray[0]), self.lines | squares);
                if !is_of_chess || step.range == 1 {
                    return self.jumps.push(Jump::Hop { ray: ray.into(), range: step.range });
                }
                let mut rays = match self.jumps.pop_if(|jump| matches!(jump, Jump::Screened(_))) {
                    Some(Jump::Screened(rays)) => rays,
                    _ => Rays::default(),
                };
                rays.add(from, &ray, true);
                return self.jumps.push(Jump::Screened(rays));
            }
        }
        self.span |= squares;
    }
}

fn on_board(file: i32, rank: i32, params: &RuleParams) -> Option<Square> {
    params.size.square(if params.wraps { file.rem_euclid(params.size.files().len() as i32) } else { file }, rank)
}

/// Black's pieces are White's turned half way round.
fn offsets(step: Step, color: Color) -> (i32, i32) {
    (i32::from(step.right) * color.fold_wb(1, -1), i32::from(step.forward) * color.fold_wb(1, -1))
}

/// The squares that a step leads through on an empty board, in order. A diagonal reflects at most twice.
fn ray(from: Square, step: Step, color: Color, params: &RuleParams) -> Vec<Square> {
    let ((mut right, mut up), mut at, mut ray, mut reflections) = (offsets(step, color), from, Vec::new(), 0);
    let is_bishops = step.gait == Gait::Rides && (right * up).abs() == 1;
    let bounce = if is_bishops { of_side(params.bounce, color) } else { Bounce::Never };
    // A hopper's range counts from its origin, but a grasshopper's from its screen.
    let length = if step.gait == Gait::Hops && step.range == 1 { usize::MAX } else { step.range.into() };
    while let Some(next) = on_board(at.file() as i32 + right, at.rank() as i32 + up, params)
        && next != from
        && ray.len() < length
    {
        ray.push(next);
        at = next;
        let is_at_side = params.size.square(at.file() as i32 + right, 0).is_none();
        let is_at_end = params.size.square(0, at.rank() as i32 + up).is_none();
        if reflections < 2 && is_at_side && !is_at_end && bounce != Bounce::Never {
            (right, reflections) = (-right, reflections + 1);
        } else if reflections < 2 && is_at_end && !is_at_side && bounce == Bounce::OffAllEdges {
            (up, reflections) = (-up, reflections + 1);
        }
    }
    ray
}

/// A lame leaper goes straight first, and then diagonally.
fn lame_path(from: Square, step: Step, color: Color, params: &RuleParams) -> Bitboard {
    let (right, up) = offsets(step, color);
    let length = right.abs().max(up.abs());
    let part = |whole: i32, taken: i32| whole.signum() * (whole.abs() - (length - taken)).max(0);
    let square =
        |taken| on_board(from.file() as i32 + part(right, taken), from.rank() as i32 + part(up, taken), params);
    (1..length).filter_map(square).collect()
}

/// The tables of one kind of piece of one side.
#[derive(Default)]
pub struct Movement {
    /// By square.
    pub captures: Vec<Reach>,
    /// The same for moves to empty squares. It is empty if those are the captures.
    moves: Vec<Reach>,
    /// By square: the targets that are reached only by an initial move.
    pub initial: Vec<Bitboard>,
    /// The squares that it may stand on.
    pub region: Bitboard,
    /// The squares that it could move from.
    pub alive: Bitboard,
    /// Whether another piece can be needed for a capture, and not only be in its way.
    pub hops: bool,
    /// Whether only the squares between it and its victim can block a capture.
    pub is_straight: bool,
}

impl Movement {
    /// `allows` may forbid a step from some squares.
    pub fn compile(
        steps: &[Step],
        color: Color,
        params: &RuleParams,
        region: Bitboard,
        allows: impl Fn(Square, Step) -> bool,
    ) -> Self {
        let reach = |from: Square, is_wanted: &dyn Fn(Step) -> bool| {
            let mut reach = Reach::default();
            let is_on_board = params.size.squares().contains(from);
            for &step in steps.iter().filter(|&&step| is_on_board && is_wanted(step) && allows(from, step)) {
                reach.add(from, step, color, params);
            }
            reach
        };
        let confined = |reach: Reach| Reach { span: reach.span & region, ..reach };
        let has_initial = |from: Square| of_side(params.double_step_from, color).contains(from);
        let moves = |from| confined(reach(from, &|step| !step.captures && (!step.is_initial || has_initial(from))));
        let usual = Square::ALL.map(|from| reach(from, &|step| !step.captures && !step.is_initial).span);
        let is_divergent = steps.iter().any(|&step| !steps.contains(&Step { captures: !step.captures, ..step }));
        let moves: Vec<Reach> = Square::ALL.into_iter().filter(|_| is_divergent).map(moves).collect();
        Self {
            captures: Square::ALL.map(|from| confined(reach(from, &|step| step.captures))).into(),
            initial: moves.iter().zip(usual).map(|(all, usual)| all.span & !usual).collect(),
            moves,
            region,
            alive: Square::ALL.into_iter().filter(|&from| usual[from as usize].any()).collect(),
            is_straight: steps.iter().all(|step| {
                step.gait == Gait::Rides && (step.range == 1 || step.right.abs().max(step.forward.abs()) == 1)
            }),
            hops: steps.iter().any(|step| step.captures && step.gait == Gait::Hops),
        }
    }

    #[inline(always)]
    pub fn moves(&self, from: Square) -> &Reach {
        self.moves.get(from as usize).unwrap_or(&self.captures[from as usize])
    }

    /// The squares of `prey` that it can capture on, and those of `empty` that it can move to.
    #[inline(always)]
    pub fn targets<W: Word>(
        &self,
        from: Square,
        occupied: Bitboard<W>,
        [prey, empty]: [Bitboard<W>; 2],
    ) -> Bitboard<W> {
        let within = |reach: &Reach, wanted: Bitboard<W>| {
            if wanted.intersects(reach.span.fit()) { reach.among(occupied) & wanted } else { Bitboard::EMPTY }
        };
        match self.moves.get(from as usize) {
            None => within(&self.captures[from as usize], prey | empty),
            Some(moves) => within(&self.captures[from as usize], prey) | within(moves, empty),
        }
    }
}
