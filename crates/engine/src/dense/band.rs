//! One thread's rows, advanced many generations in one pass over memory.
//!
//! A slab of rows goes through every generation of the round before the next slab starts, each
//! generation one row behind the last. So the rows in play stay in the cache, and two buffers
//! are enough.

use std::ops::Range;

use fearless_simd::prelude::*;
use life_domain::{Edges, Halt};

use super::layout::{Group, Layout, WORDS};
use crate::kernel::{Circuit, Job, Kernel, Logic};
use crate::prefetch::prefetch;

const SLAB_ROWS: usize = 32;

/// The rows in play should fit in the second-level cache of any recent core.
const CACHE_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Round {
    pub generations: usize,
    pub odd: bool,
    pub edges: Edges,
    pub height: usize,
}

pub struct Band {
    layout: Layout,
    rows: Range<usize>,
    /// Rows kept above and below for copies of the neighbours'.
    halo: usize,
    current: Vec<Group>,
    spare: Vec<Group>,
}

impl Band {
    pub fn new(layout: Layout, rows: Range<usize>, halo: usize) -> Result<Self, Halt> {
        // Rows are stepped in pairs, so an odd last one reads one row further.
        let length = (rows.len() + 2 * halo + 1) * layout.stride();
        let buffer = || {
            let mut buffer = Vec::new();
            buffer.try_reserve_exact(length).map_err(|_| Halt::OutOfMemory)?;
            buffer.resize(length, Group::default());
            Ok(buffer)
        };
        Ok(Self { layout, rows, halo, current: buffer()?, spare: buffer()? })
    }

    /// The generations in a round. The neighbours' rows are computed twice, so they are kept few.
    pub fn depth(layout: Layout, affordable: usize) -> usize {
        let cached = CACHE_BYTES / (2 * layout.stride() * size_of::<Group>());
        cached.saturating_sub(SLAB_ROWS).clamp(24, 32).min(affordable.max(2))
    }

    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// All its own rows.
    pub fn cells(&self) -> &[Group] {
        &self.current[self.halo * self.layout.stride()..][..self.rows.len() * self.layout.stride()]
    }

    pub fn row(&self, y: usize) -> &[Group] {
        &self.current[(y + self.halo - self.rows.start) * self.layout.stride()..]
            [..self.layout.stride()]
    }

    /// A row of the band or of its halo.
    pub fn row_mut(&mut self, y: isize) -> &mut [Group] {
        let index = self.halo.wrapping_add_signed(y - self.rows.start.cast_signed());
        &mut self.current[index * self.layout.stride()..][..self.layout.stride()]
    }

    pub fn advance(&mut self, kernel: &Kernel, round: Round) {
        kernel.run(Advance { band: self, round });
        if round.generations % 2 == 1 {
            std::mem::swap(&mut self.current, &mut self.spare);
        }
    }

    /// The rows of the buffer that are still needed with `left` generations to go.
    fn needed(&self, left: usize, round: Round) -> Range<usize> {
        let (above, below) = match round.edges {
            Edges::Dead => (left.min(self.rows.start), left.min(round.height - self.rows.end)),
            _ => (left, left),
        };
        self.halo - above..self.halo + self.rows.len() + below
    }
}

struct Advance<'a> {
    band: &'a mut Band,
    round: Round,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        let Self { band, round } = self;
        let mut circuit = logic.wire::<S, S::u64s>(simd);
        let (layout, stride) = (band.layout, band.layout.stride());
        let buffers = [band.current.as_ptr(), band.spare.as_ptr()];
        let is_cached = size_of_val(&band.current[..]) <= CACHE_BYTES || round.generations < 8;
        let fetches = if is_cached { 0 } else { (SLAB_ROWS * stride).div_ceil(round.generations) };
        for front in (0..band.current.len() / stride + round.generations).step_by(SLAB_ROWS) {
            // The next slab is fetched bit by bit, while this one is in the cache.
            let mut ahead = (front + SLAB_ROWS + 1) * stride;
            for done in 0..round.generations {
                let needed = band.needed(round.generations - 1 - done, round);
                let top = front.saturating_sub(done).max(needed.start);
                let end = (front + SLAB_ROWS).saturating_sub(done).min(needed.end);
                if top >= end {
                    continue;
                }
                let (from, to) = match done % 2 {
                    0 => (&band.current, &mut band.spare),
                    _ => (&band.spare, &mut band.current),
                };
                let (from, to) = (&from[(top - 1) * stride..], &mut to[top * stride..end * stride]);
                step_slab(simd, &mut circuit, from, to, stride, round.odd ^ (done % 2 == 1));
                layout.stitch_rows(simd, to, round.edges == Edges::Torus);
                for _ in 0..fetches {
                    prefetch(buffers[0].wrapping_add(ahead));
                    prefetch(buffers[1].wrapping_add(ahead));
                    ahead += 1;
                }
            }
        }
    }
}

/// Fills `to` from `from`, which starts one row higher. It walks down each column of vectors, so
/// that a row's sums stay in registers for the two rows after it.
#[inline(always)]
fn step_slab<S: Simd, C: Circuit<S::u64s>>(
    simd: S,
    circuit: &mut C,
    from: &[Group],
    to: &mut [Group],
    stride: usize,
    odd: bool,
) {
    let (first, rest) = from.split_at(2 * stride);
    let (pairs, last) = to.split_at_mut(to.len() - to.len() % (2 * stride));
    let (rest, after) = rest.split_at(pairs.len());
    for group in 1..stride - 1 {
        for word in (0..WORDS).step_by(S::u64s::LEN) {
            let column = Column { simd, stride, group, word };
            let mut above = column.load(circuit, first);
            for (from, to) in rest.chunks_exact(2 * stride).zip(pairs.chunks_exact_mut(2 * stride))
            {
                let below = column.load(circuit, from);
                let next = circuit.pair([above[0], above[1], below[0], below[1]], odd);
                column.store(next[0], to);
                column.store(next[1], &mut to[stride..]);
                above = below;
            }
            if !last.is_empty() {
                let below = column.load(circuit, after);
                column.store(circuit.pair([above[0], above[1], below[0], below[1]], odd)[0], last);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Column<S> {
    simd: S,
    stride: usize,
    group: usize,
    word: usize,
}

impl<S: Simd> Column<S> {
    /// This column of the first two of `rows`.
    #[inline(always)]
    fn load<C: Circuit<S::u64s>>(self, circuit: &C, rows: &[Group]) -> [C::Row; 2] {
        [self.load_row(circuit, rows), self.load_row(circuit, &rows[self.stride..])]
    }

    #[inline(always)]
    fn load_row<C: Circuit<S::u64s>>(self, circuit: &C, row: &[Group]) -> C::Row {
        let groups = &row[self.group - 1..][..3];
        circuit.row(self.vector(&groups[0]), self.vector(&groups[1]), self.vector(&groups[2]))
    }

    #[inline(always)]
    fn vector(self, group: &Group) -> S::u64s {
        S::u64s::from_slice(self.simd, &group.0[self.word..][..S::u64s::LEN])
    }

    #[inline(always)]
    fn store(self, cells: S::u64s, row: &mut [Group]) {
        cells.store_slice(&mut row[self.group].0[self.word..][..S::u64s::LEN]);
    }
}
