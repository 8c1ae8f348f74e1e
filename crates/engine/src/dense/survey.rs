//! How many cells live and where, read straight from the interleaved rows.

use life_domain::{Phase, Rect};

use super::Dense;
use crate::offer::roughly;
use crate::stepper::Activity;
use crate::tiles::Tiles;
use crate::vectors::{Group, WORDS, vectorized};

/// A column of this many rows is summed in registers.
const ROWS: usize = 16;

/// The strips from which the activity of the whole grid is judged.
const STRIPS: usize = 4;

impl Dense {
    /// Runs a few evenly spaced strips on tiles, to see what would stay awake there.
    pub(super) fn sampled_activity(&self, phase: Phase) -> Activity {
        let (height, rows) = (self.size.rows(), Tiles::SAMPLE_ROWS);
        let strips = STRIPS.min(height.div_ceil(rows));
        let (mut all, scale) = (Activity::default(), roughly(height) / roughly(strips * rows / 3));
        for index in 0..strips {
            let top = (height * (2 * index + 1) / (2 * strips)).saturating_sub(rows / 2);
            let strip = self.pattern_of(top..height.min(top + rows));
            let Activity { occupied, changing } =
                Tiles::activity_in_middle(&self.context, &strip, phase);
            all.occupied += scale * occupied;
            all.changing += scale * changing;
        }
        all
    }

    /// The population, if it is `COUNTED`, and the bounds of the live cells.
    pub(super) fn survey<const COUNTED: bool>(&self) -> (u64, Option<Rect>) {
        let (real, stride) = (self.layout.real_cells(), self.layout.stride());
        let (mut shadow, mut counts) = (vec![Group::default(); real.len()], [0u64; WORDS]);
        vectorized!(self.context.kernel.level(), _ => {
            // From the bottom up, as a step ends at the bottom and the next starts at the top.
            for slab in self.bands.iter().rev().flat_map(|band| band.cells().rchunks(ROWS * stride)) {
                for (index, (shadow, real)) in (1..).zip(shadow.iter_mut().zip(&real)) {
                    let (mut seen, mut more) = (shadow.0, counts);
                    for row in slab.chunks_exact(stride) {
                        for word in 0..WORDS {
                            let cells = row[index].0[word] & real.0[word];
                            seen[word] |= cells;
                            more[word] += if COUNTED { cells.count_ones().into() } else { 0 };
                        }
                    }
                    (shadow.0, counts) = (seen, more);
                }
            }
        });
        let is_live = |y: &usize| {
            let words = |(group, real): (&Group, &Group)| {
                (0..WORDS).fold(0, |all, it| all | group.0[it] & real.0[it])
            };
            self.band_of(*y).stored_row(0, *y)[1..]
                .iter()
                .zip(&real)
                .map(words)
                .any(|cells| cells != 0)
        };
        let live = self.layout.live_columns(&shadow).and_then(|columns| {
            let (top, last) =
                ((0..self.size.rows()).find(is_live)?, (0..self.size.rows()).rfind(is_live)?);
            let [left, top, right, bottom] =
                [columns.start, top, columns.end, last + 1].map(|it| it.cast_signed() as i64);
            Some(Rect { left, top, right, bottom })
        });
        (counts.iter().sum(), live)
    }
}
