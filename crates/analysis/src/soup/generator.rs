//! The random cells of a soup. Seeds are shared and published, so none of this may ever change.

/// Steele, Lea and Flood's `SplitMix64`.
pub struct SplitMix64(pub u64);

impl SplitMix64 {
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// 64 cells, each alive with a chance of `density`.
    ///
    /// A cell lives if a random fraction of its own is less than the density. Each draw gives all
    /// 64 fractions their next binary digit, and halves the cells still undecided, so a word takes
    /// about seven draws at any density, and one at a half.
    pub fn cells(&mut self, density: f64) -> u64 {
        if density >= 1.0 {
            return u64::MAX;
        }
        let (mut alive, mut undecided, mut rest) = (0, u64::MAX, density);
        while undecided != 0 && rest > 0.0 {
            let digits = self.draw();
            // Doubling, and taking 1 from a number below 2, are exact on every machine.
            rest *= 2.0;
            if rest >= 1.0 {
                rest -= 1.0;
                alive |= undecided & !digits;
                undecided &= digits;
            } else {
                undecided &= !digits;
            }
        }
        alive
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draws_are_the_published_ones() {
        let mut generator = SplitMix64(0);
        assert_eq!(generator.draw(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(generator.draw(), 0x6e78_9e6a_a1b9_65f4);
    }
}
