//! A block of cells with a byte each, and the same as planes of bits.
//!
//! Plane 0 is the live cells. The planes after it are the binary digits of each live cell's state
//! less one, so that a block with only dead and live cells has no more.

use crate::Block;

/// The states of a block's cells, top row first.
pub type States = [[u8; 64]; 64];

/// The most planes that a block has.
pub const MAX_PLANES: usize = 9;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// A byte for each of eight bits: 1 where it is set.
#[must_use]
#[inline]
pub fn spread(bits: u8) -> u64 {
    let own_bits = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
    (own_bits + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// The reverse of [`spread`], from the lowest bit of each byte.
#[inline]
fn gather(bytes: u64) -> u8 {
    (bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080).to_le_bytes()[7]
}

pub(crate) fn from_planes<'a>(planes: impl Iterator<Item = &'a Block>) -> States {
    let mut states = [[0; 64]; 64];
    for (index, plane) in planes.enumerate() {
        for (row, word) in states.iter_mut().zip(plane).filter(|(_, word)| **word != 0) {
            for (cells, bits) in row.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
                let added = spread(bits) << index.saturating_sub(1);
                *cells = (u64::from_le_bytes(*cells) + added).to_le_bytes();
            }
        }
    }
    states
}

/// How many planes some states take.
pub(crate) fn plane_count(states: &States) -> usize {
    let highest = states.as_flattened().iter().fold(0, |all, state| all | state.saturating_sub(1));
    MAX_PLANES - highest.leading_zeros() as usize
}

pub(crate) fn plane(states: &States, index: usize) -> Block {
    states.each_ref().map(|row| {
        let digits = match index {
            0 => row.map(|state| u8::from(state != 0)),
            _ => row.map(|state| state.saturating_sub(1) >> (index - 1)),
        };
        let eights = digits.as_chunks().0;
        u64::from_le_bytes(std::array::from_fn(|at| gather(u64::from_le_bytes(eights[at]))))
    })
}
