//! Which moves have been good elsewhere in the search.

use bytemuck::Zeroable;
use flenn_rules::{Bitboard, Color, Position};

use crate::motion::Motion;
use crate::system::prefetch;
use crate::tunables::{history_most, history_per_ply};

const LIMIT: i32 = 16_384;
/// Each piece on each square, and one more row for no move.
pub(crate) const ARRIVALS: usize = 12 * 64 + 1;

/// A move as its piece and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival(u16);

impl Arrival {
    pub const NONE: Self = Self(ARRIVALS as u16 - 1);

    #[inline(always)]
    pub fn of(motion: Motion) -> Self {
        Self(u16::from(Self::row(motion)) * 64 + motion.to() as u16)
    }

    /// Which 64 arrivals are those of the piece.
    #[inline(always)]
    fn row(motion: Motion) -> u8 {
        motion.piece - 2
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0).min(ARRIVALS - 1)
    }
}

/// A running mean of rewards.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Merit(i16);

impl Merit {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// The nearer it is to its limit, the less a reward moves it.
    #[inline(always)]
    pub fn reward(&mut self, amount: i32) {
        self.0 += (amount - self.get() * amount.abs() / LIMIT) as i16;
    }
}

pub(crate) fn reward_at(depth: i32) -> i32 {
    (history_per_ply() * depth - history_per_ply() / 2).min(history_most())
}

/// What the merit of a quiet move depends on, besides the move.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub threatened: Bitboard,
    /// The moves one, two and four plies ago.
    pub earlier: [Arrival; 3],
}

/// A quiet move's place in the table of origins and targets.
#[derive(Clone, Copy, Default)]
pub(crate) struct Route(u16);

impl Route {
    #[inline(always)]
    pub fn of(motion: Motion, threatened: Bitboard) -> Self {
        let danger = u16::from(threatened.contains(motion.from)) * 2 + u16::from(threatened.contains(motion.to()));
        Self((u16::from(motion.piece & 1) * 4 + danger) << 12 | motion.mv.to_bits() & 0xfff)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) & 0x7fff
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct History {
    routes: [Merit; 0x8000],
    /// Each row begins a cache line.
    follow_ups: [[Merit; ARRIVALS.next_multiple_of(32)]; ARRIVALS],
    /// By the victim's role, or zero.
    captures: [[Merit; 8]; ARRIVALS],
}

impl History {
    #[inline(always)]
    pub fn of_quiet(&self, motion: Motion, context: &Context) -> i32 {
        self.of_quiet_like(motion, context)(motion)
    }

    /// [`History::of_quiet`] for any move by the same kind of piece as `model`.
    #[inline(always)]
    pub fn of_quiet_like(&self, model: Motion, context: &Context) -> impl Fn(Motion) -> i32 {
        let (row, threatened) = (usize::from(Arrival::row(model)).min(11), context.threatened);
        let [last, second, fourth] =
            context.earlier.map(|earlier| &self.follow_ups[earlier.index()].as_chunks::<64>().0[row]);
        move |motion| {
            let (route, to) = (Route::of(motion, threatened), motion.to().to_usize());
            self.routes[route.index()].get() + last[to].get() + second[to].get() + fourth[to].get() / 2
        }
    }

    /// The replies to the last move are seldom in the cache; those to earlier ones were just used by a sibling.
    #[inline(always)]
    pub fn prefetch_replies(&self, last: Arrival, mover: Color) {
        for role in 0..6 {
            let squares = &self.follow_ups[last.index()][(role * 2 + mover as usize) * 64..][..64];
            squares.iter().step_by(32).for_each(prefetch);
        }
    }

    #[inline(never)]
    pub fn reward_quiet(&mut self, motion: Motion, context: &Context, amount: i32) {
        self.reward_route(Route::of(motion, context.threatened), amount);
        self.reward_follow_up(Arrival::of(motion), &context.earlier, amount);
    }

    #[inline(always)]
    pub fn reward_route(&mut self, route: Route, amount: i32) {
        self.routes[route.index()].reward(amount);
    }

    #[inline(always)]
    pub fn reward_follow_up(&mut self, arrival: Arrival, earlier: &[Arrival; 3], amount: i32) {
        for earlier in earlier.iter().filter(|&&earlier| earlier != Arrival::NONE) {
            self.follow_ups[earlier.index()][arrival.index()].reward(amount);
        }
    }

    #[inline(always)]
    pub fn of_noisy(&self, position: &Position, motion: Motion) -> i32 {
        self.captures[Arrival::of(motion).index()][victim_index(position, motion)].get()
    }

    #[inline]
    pub fn reward_noisy(&mut self, position: &Position, motion: Motion, amount: i32) {
        self.captures[Arrival::of(motion).index()][victim_index(position, motion)].reward(amount);
    }
}

#[inline(always)]
fn victim_index(position: &Position, motion: Motion) -> usize {
    usize::from(position.piece_codes()[motion.to().to_usize()] >> 1 & 7)
}
