//! The population of every generation, at the price of a sweep for each [`STRIDE`] of them.
//!
//! The generations within a sweep are counted as it goes. A sleeping tile would go
//! through the same ones again, so its counts stand.

use life_domain::Phase;

use super::tile::Generations;
use super::{STRIDE, Tiles};

/// A tile's population in each generation of a sweep.
type Counts = [u16; STRIDE];

pub struct Populations<'a> {
    tiles: &'a mut Tiles,
    phase: Phase,
    /// By tile, and their sums, for the last sweep.
    counts: Vec<Counts>,
    totals: [usize; STRIDE],
    /// How many of the totals have been given out.
    given: usize,
}

impl<'a> Populations<'a> {
    pub fn new(tiles: &'a mut Tiles, phase: Phase) -> Self {
        tiles.map.wake_all();
        tiles.tally.forget();
        Self { tiles, phase, counts: Vec::new(), totals: [0; STRIDE], given: STRIDE }
    }

    fn sweep(&mut self) {
        let Self { tiles, phase, counts, totals, .. } = self;
        if tiles.map.is_untidy() {
            // Tiles get new numbers, so all are counted anew.
            tiles.map.wake_all();
            tiles.drop_empty();
            counts.clear();
            *totals = [0; STRIDE];
        }
        counts.resize(tiles.map.tiles().len(), Counts::default());
        tiles.rhythm = Some(STRIDE);
        let Tiles { sweeper, context, map, .. } = tiles;
        sweeper.sweep_in_view(
            context,
            map,
            (STRIDE, *phase),
            #[inline(always)]
            |id, generations| {
                let now = count(generations);
                let before = std::mem::replace(&mut counts[id as usize], now);
                for ((total, now), before) in totals.iter_mut().zip(now).zip(before) {
                    *total = *total + usize::from(now) - usize::from(before);
                }
            },
        );
    }
}

/// All four share the words of one sum, since adding up a vector's lanes is the slow part.
#[inline(always)]
fn count(generations: &Generations) -> Counts {
    let mut sums = [0u64; 16];
    for (done, tile) in generations.iter().enumerate() {
        for (sum, rows) in sums.iter_mut().zip(bytemuck::cast::<_, [u64; 16]>(tile.0)) {
            *sum += u64::from(rows.count_ones()) << (16 * done);
        }
    }
    let sum: u64 = sums.iter().sum();
    bytemuck::cast::<_, Counts>(sum.to_le()).map(u16::from_le)
}

impl Iterator for Populations<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if self.given == STRIDE {
            self.sweep();
            self.given = 0;
        }
        self.given += 1;
        Some(self.totals[self.given - 1])
    }
}
