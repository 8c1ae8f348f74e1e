//! One thread's rows, advanced many generations in one pass over memory.
//!
//! A slab of rows goes through every generation of the round before the next slab starts, each
//! generation one row behind the last. So the rows in play stay in the cache. Even generations
//! are in the band's own buffer. Odd ones are in a spare, which in a large band has only the rows
//! in play, and moves down with them.

use std::ops::Range;

use fearless_simd::prelude::*;
use life_domain::{Edges, Halt, Phase};

use super::layout::Layout;
use crate::context::Context;
use crate::kernel::family::{Family, Part};
use crate::kernel::rows::Rows;
use crate::kernel::{Kernel, is_one_instruction};
use crate::prefetch::prefetch;
use crate::thresholds::Thresholds;
use crate::vectors::{Group, vectorized};

const MAX_SLAB_ROWS: usize = 32;

/// Cores without AVX-512 mostly have a smaller first-level cache.
const fn slab_rows<S: Simd>() -> usize {
    if is_one_instruction::<S>() { MAX_SLAB_ROWS } else { 20 }
}

/// With several planes, fewer rows fit there.
const STATES_SLAB_ROWS: usize = 10;

/// The most generations in a round.
const MAX_DEPTH: usize = 32;

/// The rows in play should fit in the second-level cache of any recent core.
const CACHE_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Round {
    pub generations: usize,
    pub phase: Phase,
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
    /// With more states than two, the buffers above have only the cells that count as alive. These
    /// are laid out like `current`, and each row changes in place.
    planes: Vec<Vec<Group>>,
    near_a_wall: Vec<Group>,
}

impl Band {
    pub fn new(
        layout: Layout,
        rows: Range<usize>,
        halo: usize,
        context: &Context,
    ) -> Result<Self, Halt> {
        // Rows are stepped in pairs, so an odd last one reads one row further.
        let length = (rows.len() + 2 * halo + 1) * layout.stride();
        let spare = if length * size_of::<Group>() <= context.thresholds.max_doubled_band_bytes {
            length
        } else {
            length.min(rows_in_play(halo) * layout.stride())
        };
        let planes = (0..context.kernel.family().map_or(0, Family::planes)).map(|_| buffer(length));
        let (current, spare, planes) =
            (buffer(length)?, buffer(spare)?, planes.collect::<Result<_, _>>()?);
        Ok(Self { layout, rows, halo, current, spare, planes, near_a_wall: Vec::new() })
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

    /// Where some rows of the band or of its halo lie in a buffer.
    fn span(&self, top: isize, rows: usize) -> Range<usize> {
        let index = self.halo.wrapping_add_signed(top - self.rows.start.cast_signed());
        index * self.layout.stride()..(index + rows) * self.layout.stride()
    }

    /// One of the planes that a pattern has.
    fn stored(&self, plane: usize) -> &[Group] {
        self.planes.get(plane).unwrap_or(&self.current)
    }

    /// The cells of its own rows that are not dead.
    pub fn cells(&self) -> &[Group] {
        &self.stored(0)[self.span(self.rows.start.cast_signed(), self.rows.len())]
    }

    pub fn stored_row(&self, plane: usize, y: usize) -> &[Group] {
        &self.stored(plane)[self.span(y.cast_signed(), 1)]
    }

    pub fn rows_mut(&mut self, plane: usize, rows: Range<usize>) -> &mut [Group] {
        let span = self.span(rows.start.cast_signed(), rows.len());
        &mut self.planes.get_mut(plane).unwrap_or(&mut self.current)[span]
    }

    /// The cells of a row that count as alive.
    pub fn row(&self, y: usize) -> &[Group] {
        &self.current[self.span(y.cast_signed(), 1)]
    }

    pub fn row_mut(&mut self, y: isize) -> &mut [Group] {
        let span = self.span(y, 1);
        &mut self.current[span]
    }

    /// Replaces `copy` with a row of each buffer, the cells that count as alive first.
    pub fn copy_row(&self, y: usize, copy: &mut Vec<Group>) {
        copy.clear();
        for buffer in [&self.current].into_iter().chain(&self.planes).chain([&self.near_a_wall]) {
            copy.extend_from_slice(buffer.get(self.span(y.cast_signed(), 1)).unwrap_or_default());
        }
    }

    pub fn paste_row(&mut self, y: isize, copy: &[Group]) {
        let (span, Self { current, planes, near_a_wall, .. }) = (self.span(y, 1), self);
        let buffers = [current].into_iter().chain(planes).chain([near_a_wall]);
        for (row, buffer) in copy.chunks_exact(span.len()).zip(buffers) {
            buffer[span.clone()].copy_from_slice(row);
        }
    }

    /// Makes the band ready to run once its planes are loaded.
    pub fn find_alive(&mut self, kernel: &Kernel, wraps: bool) {
        if let Some(family) = kernel.family() {
            family.find_alive(kernel.level(), &self.planes, &mut self.current);
        }
        self.stitch(wraps);
    }

    pub fn take_walls_as_alive(&mut self, wraps: bool) {
        Family::find_walls(&self.planes, &mut self.current);
        self.stitch(wraps);
    }

    pub fn keep_alive_as_near_a_wall(&mut self) {
        self.near_a_wall.clone_from(&self.current);
    }

    fn stitch(&mut self, wraps: bool) {
        vectorized!(simd => self.layout.stitch_rows(simd, &mut self.current, wraps));
    }

    pub fn advance(&mut self, kernel: &Kernel, round: Round) {
        vectorized!(kernel.level(), simd => advance(simd, self, kernel, round));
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

#[inline(always)]
fn advance<S: Simd>(simd: S, band: &mut Band, kernel: &Kernel, round: Round) {
    let (layout, stride) = (band.layout, band.layout.stride());
    let (buffer, mut first_spare) = (band.current.as_ptr(), 0);
    let is_cached = size_of_val(&band.current[..]) <= CACHE_BYTES || round.generations < 8;
    let rows = if kernel.planes() > 1 { STATES_SLAB_ROWS } else { slab_rows::<S>() };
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
            let is_odd_row = (band.rows.start + band.halo + start) % 2 == 1;
            let phase = round.phase.after(done).moved([false, is_odd_row]);
            kernel.step_rows_with(simd, Rows { from, to, stride }, phase);
            if let Some(family) = kernel.family() {
                let (planes, near_a_wall) = (&mut band.planes, &band.near_a_wall);
                let part = Part {
                    planes,
                    near_a_wall,
                    start: start * stride,
                    stride,
                    inside: 1..stride - 1,
                };
                family.finish(kernel.level(), part, to);
            }
            layout.stitch_rows(simd, to, round.edges == Edges::Torus);
            for _ in 0..fetches {
                prefetch(buffer.wrapping_add(ahead));
                for plane in &band.planes {
                    prefetch(plane.as_ptr().wrapping_add(ahead));
                }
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
