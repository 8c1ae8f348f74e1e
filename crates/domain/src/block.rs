//! A square of 64x64 cells: the unit that patterns are stored in.

/// One word a row, top row first.
pub type Block = [u64; 64];

/// A block's side is two to this power.
pub const BLOCK_LEVEL: u32 = 6;

/// Mirrors a block in its main diagonal, by swapping ever smaller quarters.
pub fn transpose(block: &mut Block) {
    swap_quarters::<32>(block);
    swap_quarters::<16>(block);
    swap_quarters::<8>(block);
    swap_quarters::<4>(block);
    swap_quarters::<2>(block);
    swap_quarters::<1>(block);
}

/// In each square of twice this side, swaps the north-east quarter with the south-west one.
fn swap_quarters<const SIDE: usize>(block: &mut Block) {
    let west = u64::MAX / ((1 << SIDE) + 1);
    for band in block.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = band.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let swapped = (*upper >> SIDE ^ *lower) & west;
            *upper ^= swapped << SIDE;
            *lower ^= swapped;
        }
    }
}
