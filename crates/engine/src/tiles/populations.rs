//! The population of every generation, at the price of a sweep for each [`STRIDE`] of them.
//!
//! The generations within a sweep are counted while they are in registers. A sleeping tile would go
//! through the same ones again, so its counts stand.

use life_domain::Phase;

use super::sweep::Counts;
use super::{STRIDE, Tiles};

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
        tiles.sweeper.sweep_counting(&tiles.context, &mut tiles.map, *phase, |id, now| {
            let before = std::mem::replace(&mut counts[id as usize], now);
            for ((total, now), before) in totals.iter_mut().zip(now).zip(before) {
                *total = *total + now as usize - before as usize;
            }
        });
    }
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
