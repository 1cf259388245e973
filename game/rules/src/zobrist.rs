//! Zobrist hash keys. They are constants, so a search visits the same nodes on every machine.

use shakmaty::Color;

use crate::families::Family;
use crate::{Move, Position};

/// The SplitMix64 finaliser: every input bit reaches every output bit.
#[inline(always)]
const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const fn salt(number: u64) -> u64 {
    scramble((number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// By piece code and square. An empty square's are zero.
pub(crate) static PIECE_KEYS: [[u64; 64]; 16] = {
    let mut keys = [[0; 64]; 16];
    let mut index = 64;
    while index < 16 * 64 {
        keys[index / 64][index % 64] = salt(index as u64 + 16);
        index += 1;
    }
    keys
};

impl Position {
    /// Joins the pieces' keys, which moves keep up to date, with the rest of the state.
    #[inline(always)]
    pub(crate) fn rehash<F: Family>(&mut self) {
        let passant = self.en_passant.map_or(0, |ep| (ep.skipped as u64) << 6 | ep.pawn as u64);
        self.hash = self.hash_with::<F>(passant, self.turn);
    }

    /// The hash after `mv`, if it does no more than move one piece and remove its victim. It is used to prefetch.
    #[doc(hidden)]
    #[inline(always)]
    pub fn likely_hash_after<F: Family>(&self, mv: Move) -> u64 {
        let (from, to) = (mv.origin_on_board().to_usize(), mv.to().to_usize());
        let [mover, victim] = [from, to].map(|square| &PIECE_KEYS[usize::from(self.codes[square] & 15)]);
        self.hash_with::<F>(0, !self.turn) ^ mover[from] ^ mover[to] ^ victim[to]
    }

    #[inline(always)]
    fn hash_with<F: Family>(&self, passant: u64, turn: Color) -> u64 {
        // Castling rights lie on the two back ranks, which leaves the middle of the word free.
        let state = scramble(self.castling_rooks.0 | passant << 16 | (turn as u64) << 32);
        let variant_state = if F::ORTHODOX { 0 } else { self.variant_state_key::<F>() };
        self.pawn_key ^ self.piece_keys[0] ^ self.piece_keys[1] ^ state ^ variant_state
    }

    /// Zero when no variant state is set, so that both families give an orthodox position one hash.
    #[inline(always)]
    fn variant_state_key<F: Family>(&self) -> u64 {
        if !F::params(self).keeps_state() {
            return 0;
        }
        let flags = u64::from(self.mid_turn)
            | u64::from(self.transfer_spent[0]) << 1
            | u64::from(self.transfer_spent[1]) << 2
            | u64::from(self.checks_given[0]) << 8
            | u64::from(self.checks_given[1]) << 16;
        let transferred = if self.transfer_spent == [false; 2] { 0 } else { self.royals.0 };
        let [black_pocket, white_pocket] = self.pockets.map(u64::from_le_bytes);
        let words = [flags, transferred, self.hurt.0, self.promoted.0, black_pocket, white_pocket];
        let mut key = 0;
        for (number, word) in (0..).zip(words) {
            if word != 0 {
                key ^= scramble(word ^ salt(number));
            }
        }
        key
    }
}
