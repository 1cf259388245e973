//! Tokens and ids, which nobody must be able to guess.

use flenn_board::{Refusal, hex};

pub fn random<const N: usize>() -> Result<[u8; N], Refusal> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Refusal::failure)?;
    Ok(bytes)
}

pub fn new_token() -> Result<String, Refusal> {
    Ok(hex(&random::<16>()?))
}

/// Whoever knows an id may watch its game and take its open seat.
pub fn new_id() -> Result<String, Refusal> {
    Ok(hex(&random::<10>()?))
}
