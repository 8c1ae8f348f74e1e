//! One thread's rows, advanced many generations in one pass over memory.
//!
//! A slab of rows goes through every generation of the round before the next slab starts, each
//! generation one row behind the last. So the rows in play stay in the cache. Even generations
//! are in the band's own buffer. Odd ones are in a spare, which in a large band has only the rows
//! in play, and moves down with them.

use std::ops::Range;

use fearless_simd::prelude::*;
use life_domain::{Edges, Halt};

use super::layout::{Group, Layout, WORDS};
use crate::kernel::{Circuit, Job, Kernel, Logic, is_one_instruction};
use crate::prefetch::prefetch;
use crate::thresholds::Thresholds;

const MAX_SLAB_ROWS: usize = 32;

/// Cores without AVX-512 mostly have a smaller first-level cache.
const fn slab_rows<S: Simd>() -> usize {
    if is_one_instruction::<S>() { MAX_SLAB_ROWS } else { 20 }
}

/// The most generations in a round.
const MAX_DEPTH: usize = 32;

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
    pub fn new(
        layout: Layout,
        rows: Range<usize>,
        halo: usize,
        thresholds: &Thresholds,
    ) -> Result<Self, Halt> {
        // Rows are stepped in pairs, so an odd last one reads one row further.
        let length = (rows.len() + 2 * halo + 1) * layout.stride();
        let spare = if length * size_of::<Group>() <= thresholds.max_doubled_band_bytes {
            length
        } else {
            length.min(rows_in_play(halo) * layout.stride())
        };
        Ok(Self { layout, rows, halo, current: buffer(length)?, spare: buffer(spare)? })
    }

    /// What the spare of a band takes at most, with this many rows of this size.
    pub fn most_spare_bytes(row_bytes: usize, rows: usize, thresholds: &Thresholds) -> usize {
        let may_be_doubled = row_bytes.saturating_mul(rows) <= thresholds.max_doubled_band_bytes;
        let doubled = if may_be_doubled { thresholds.max_doubled_band_bytes } else { 0 };
        doubled.max(rows_in_play(MAX_DEPTH) * row_bytes)
    }

    /// The generations in a round. The neighbours' rows are computed twice, so they are kept few.
    pub fn depth(layout: Layout, affordable: usize) -> usize {
        let cached = CACHE_BYTES / (2 * layout.stride() * size_of::<Group>());
        cached.saturating_sub(MAX_SLAB_ROWS).clamp(24, MAX_DEPTH).min(affordable.max(2))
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

    pub fn rows_mut(&mut self, rows: Range<usize>) -> &mut [Group] {
        let stride = self.layout.stride();
        &mut self.current[(rows.start + self.halo - self.rows.start) * stride..]
            [..rows.len() * stride]
    }

    /// A row of the band or of its halo.
    pub fn row_mut(&mut self, y: isize) -> &mut [Group] {
        let index = self.halo.wrapping_add_signed(y - self.rows.start.cast_signed());
        &mut self.current[index * self.layout.stride()..][..self.layout.stride()]
    }

    pub fn advance(&mut self, kernel: &Kernel, round: Round) {
        kernel.run(Advance { band: self, round });
        if round.generations % 2 == 1 && self.is_doubled() {
            std::mem::swap(&mut self.current, &mut self.spare);
        }
    }

    fn is_doubled(&self) -> bool {
        self.spare.len() == self.current.len()
    }

    /// Moves the spare down for the slab at `front`. It holds the rows from `first` on.
    fn prepare_spare(&mut self, first: &mut usize, front: usize, round: Round) {
        let stride = self.layout.stride();
        if !self.is_doubled() {
            let next = front.saturating_sub(round.generations + 1);
            self.spare.copy_within((next - *first) * stride..(front - *first) * stride, 0);
            *first = next;
        }
        if round.edges == Edges::Dead {
            // The rows just outside the grid are never computed.
            for outside in [self.halo - 1, self.halo + round.height] {
                let index = outside.checked_sub(self.rows.start + *first);
                if let Some(row) = index.and_then(|it| self.spare.chunks_exact_mut(stride).nth(it))
                {
                    row.fill(Group::default());
                }
            }
        }
    }

    /// Where a slab lies in the buffer after `done` generations, each of which moves it up a row.
    /// Rows of the halo are left out once no later generation needs them.
    #[inline(always)]
    fn rows_of(&self, slab: &Range<usize>, done: usize, round: Round) -> Option<Range<usize>> {
        let left = round.generations.saturating_sub(done + 1);
        let (above, below) = match round.edges {
            Edges::Dead => (left.min(self.rows.start), left.min(round.height - self.rows.end)),
            _ => (left, left),
        };
        let top = slab.start.saturating_sub(done).max(self.halo - above);
        let end = slab.end.saturating_sub(done).min(self.halo + self.rows.len() + below);
        (top < end).then_some(top..end)
    }
}

/// A slab, the rows that its later generations lag behind, and those that it reads on either side.
fn rows_in_play(generations: usize) -> usize {
    MAX_SLAB_ROWS + generations + 3
}

fn buffer(length: usize) -> Result<Vec<Group>, Halt> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(length).map_err(|_| Halt::OutOfMemory)?;
    buffer.resize(length, Group::default());
    Ok(buffer)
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
        let (buffer, mut first_spare) = (band.current.as_ptr(), 0);
        let is_cached = size_of_val(&band.current[..]) <= CACHE_BYTES || round.generations < 8;
        let rows = slab_rows::<S>();
        let fetches = if is_cached { 0 } else { (rows * stride).div_ceil(round.generations) };
        for front in (0..band.current.len() / stride + round.generations).step_by(rows) {
            let slab = front..front + rows;
            band.prepare_spare(&mut first_spare, front, round);
            // The next slab is fetched bit by bit, while this one is in the cache.
            let mut ahead = (slab.end + 1) * stride;
            for done in 0..round.generations {
                let Some(Range { start, end }) = band.rows_of(&slab, done, round) else { continue };
                let ((from, first_from), (to, first_to)) = match done % 2 {
                    0 => ((&band.current, 0), (&mut band.spare, first_spare)),
                    _ => ((&band.spare, first_spare), (&mut band.current, 0)),
                };
                let from = &from[(start - 1 - first_from) * stride..];
                let to = &mut to[(start - first_to) * stride..(end - first_to) * stride];
                step_slab(simd, &mut circuit, from, to, stride, round.odd ^ (done % 2 == 1));
                layout.stitch_rows(simd, to, round.edges == Edges::Torus);
                for _ in 0..fetches {
                    prefetch(buffer.wrapping_add(ahead));
                    ahead += 1;
                }
            }
            if round.generations % 2 == 1
                && !band.is_doubled()
                && let Some(Range { start, end }) = band.rows_of(&slab, round.generations, round)
            {
                let finished = &band.spare[(start - first_spare) * stride..];
                band.current[start * stride..end * stride]
                    .copy_from_slice(&finished[..(end - start) * stride]);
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
