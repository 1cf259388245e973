//! Zobrist hash keys. They are constants, so a search visits the same nodes on every machine.

use shakmaty::Color;

use crate::families::Family;
use crate::{Move, Position, Square, Word};

/// The SplitMix64 finaliser: every input bit reaches every output bit.
#[inline(always)]
const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline(always)]
const fn salt(number: u64) -> u64 {
    scramble((number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// By piece code and square. An empty square's are zero.
static PIECE_KEYS: [[u64; 64]; 16] = {
    let mut keys = [[0; 64]; 16];
    let mut index = 64;
    while index < 16 * 64 {
        keys[index / 64][index % 64] = salt(index as u64 + 16);
        index += 1;
    }
    keys
};

#[inline(always)]
pub(crate) fn piece_key<F: Family>(code: u8, square: Square) -> u64 {
    match F::HAS_FAIRY_GAMES && (code >= 16 || square as u8 >= 64) {
        true => salt(u64::from(code) << 16 | square as u64) * u64::from(code != 0),
        false => PIECE_KEYS[usize::from(code) % 16][square as usize % 64],
    }
}

impl<F: Family> Position<F> {
    /// Joins the pieces' keys, which moves keep up to date, with the rest of the state.
    #[inline(always)]
    pub(crate) fn rehash(&mut self) {
        let passant = self
            .en_passant
            .map_or(0, |ep| (ep.skipped as u64) << if self.params().is_fairy() { 8 } else { 6 } | ep.pawn as u64);
        self.hash = self.hash_with(passant, self.turn);
    }

    /// The hash after `mv`, if it does no more than move one piece and remove its victim. It is used to prefetch.
    #[doc(hidden)]
    #[inline(always)]
    pub fn likely_hash_after(&self, mv: Move) -> u64 {
        let (from, to) = (mv.origin_on_board(), mv.to());
        let key = |piece: Square, square| piece_key::<F>(self.code_at(piece), square);
        self.hash_with(0, !self.turn) ^ key(from, from) ^ key(from, to) ^ key(to, to)
    }

    #[inline(always)]
    fn hash_with(&self, passant: u64, turn: Color) -> u64 {
        // Castling rights lie on the two back ranks, which leaves the middle of the word free.
        let rooks = self.castling_rooks.fit::<u64>().only_if(!self.params().is_fairy());
        let state = scramble(rooks.0 | passant << 16 | (turn as u64) << 32);
        let variant_state = if F::ORTHODOX { 0 } else { self.variant_state_key() };
        self.pawn_key ^ self.piece_keys[0] ^ self.piece_keys[1] ^ state ^ variant_state
    }

    /// Zero when no variant state is set, so that both families give an orthodox position one hash.
    #[inline(always)]
    fn variant_state_key(&self) -> u64 {
        if !self.params().keeps_state() {
            return 0;
        }
        let flags = u64::from(self.mid_turn)
            | u64::from(self.transfer_spent[0]) << 1
            | u64::from(self.transfer_spent[1]) << 2
            | u64::from(self.checks_given[0]) << 8
            | u64::from(self.checks_given[1]) << 16;
        let transferred = self.royals.only_if(self.transfer_spent != [false; 2]);
        let mut key = 0;
        let mut add = |number: u64, word: u64| key ^= if word == 0 { 0 } else { scramble(word ^ salt(number)) };
        let sets = [transferred, self.hurt, self.promoted];
        let pockets = [0, 1].map(|side| self.pockets[side].as_ref().as_chunks::<8>().0);
        add(0, flags | u64::from(self.fairy.half_moves_made) << 24);
        (1..).zip(sets).for_each(|(number, set)| add(number, set.0.wide() as u64));
        (4..).zip(pockets).for_each(|(number, pocket)| add(number, u64::from_le_bytes(pocket[0])));
        if self.params().is_fairy() {
            (8..).zip(sets).for_each(|(number, set)| add(number, (set.0.wide() >> 64) as u64));
            for (number, set) in
                (12..).step_by(2).zip([self.castling_rooks, self.fairy.walls.get(), self.fairy.gates.get()])
            {
                add(number, set.0.wide() as u64);
                add(number + 1, (set.0.wide() >> 64) as u64);
            }
            for (first, pocket) in [20, 30].into_iter().zip(pockets).filter(|_| self.params().has_drops()) {
                (first..).zip(&pocket[1..]).for_each(|(number, &kinds)| add(number, u64::from_le_bytes(kinds)));
            }
        }
        key
    }
}
