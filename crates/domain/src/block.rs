//! A square of 64x64 cells: the unit that patterns are stored in.

/// One word a row, top row first.
pub type Block = [u64; 64];

/// A block's side is two to this power.
pub const BLOCK_LEVEL: u32 = 6;

/// Mirrors a block in its main diagonal, by swapping ever smaller quarters.
pub fn transpose(block: &mut Block) {
    let (mut side, mut left_half) = (32, u64::MAX >> 32);
    while side > 0 {
        for band in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = band.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> side ^ *lower) & left_half;
                *upper ^= swapped << side;
                *lower ^= swapped;
            }
        }
        side /= 2;
        left_half ^= left_half << side;
    }
}
