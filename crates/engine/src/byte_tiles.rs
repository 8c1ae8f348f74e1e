//! A byte a cell, only where something is happening, on any surface.
//!
//! A sweep copies each busy part of a tile onto a canvas, with a border from its neighbours, and
//! runs it there for several generations. A cell can only differ after a sweep if it sees one that
//! differed after the sweep before, so the rest of each tile is left alone.

mod cells;
mod offer;
mod small_universe;

use std::sync::{Arc, Mutex, PoisonError};

use life_domain::{Coordinates, Halt, Pattern, Phase, Position, Rect, Summary, Topology};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::offer::roughly;
use crate::state_kernel::{Canvas, MAX_WIDTH, StateKernel};
use crate::stepper::{Activity, Stepper, at_most};
use crate::surface::Surface;
use cells::{Cells, copy_row};
pub use offer::offer;
pub use small_universe::SmallByteUniverse;

/// The generations in a sweep of a rule of the nearest neighbours.
const STRIDE: usize = 8;

/// A range rule's sweep is as long as needs at most this border, which is computed and thrown away.
const MAX_RANGE_BORDER: usize = 20;

const SLICE_MILLISECONDS: usize = 4;

/// Oscillators come to rest only in full sweeps, so one slice in this many always makes them.
const SLICES_PER_FULL_STRIDE: usize = 16;

pub struct ByteTiles {
    context: Context<Arc<StateKernel>>,
    surface: Surface,
    cells: Cells,
    origin: Position,
    /// The generations in a full sweep.
    stride: usize,
    slices: usize,
    /// The length of the last sweep, and where it changed cells.
    rhythm: Option<usize>,
    changed: Vec<Rect>,
    /// These are kept for their memory. There is a canvas a thread.
    parts: Vec<Part>,
    canvases: Vec<Canvas>,
}

/// A rectangle of one tile that a sweep computes.
#[derive(Default)]
struct Part {
    tile: Coordinates,
    rect: Rect,
    next: Vec<u8>,
    changed: Option<Rect>,
}

impl ByteTiles {
    pub fn new(context: &Context<Arc<StateKernel>>, topology: Topology) -> Self {
        let (kernel, surface) = (&context.kernel, Surface::new(topology));
        let side = if kernel.is_far_reaching() {
            (8 * kernel.reach()).next_power_of_two().clamp(256, 1024)
        } else {
            MAX_WIDTH - 2 * STRIDE
        };
        let stride = match kernel.is_far_reaching() {
            _ if surface.is_twisted() || kernel.is_triangular() => 1,
            true => (MAX_RANGE_BORDER / kernel.reach()).clamp(1, STRIDE),
            false => STRIDE,
        };
        Self {
            context: context.clone(),
            stride,
            slices: 0,
            surface,
            cells: Cells::new(side.min(context.thresholds.max_byte_tile_side)),
            origin: Position::default(),
            rhythm: None,
            changed: Vec::new(),
            parts: Vec::new(),
            canvases: Vec::new(),
        }
    }

    /// Tiles and parts, leaving room for the canvases and for a pattern made from the tiles.
    fn max_tiles(&self) -> usize {
        let memory = usize::try_from(self.context.max_memory).unwrap_or(usize::MAX);
        memory.saturating_sub(self.canvas_bytes()) / (self.cells.tile_bytes() * 9 / 4 + 256)
    }

    fn canvas_bytes(&self) -> usize {
        let kernel = &self.context.kernel;
        let side = self.cells.tile_bytes().isqrt() + 2 * self.stride * kernel.reach();
        kernel.bytes_per_cell() * side.pow(2)
    }

    /// The part of each tile that a sweep may change.
    fn due(&mut self, generations: usize) -> FxHashMap<Coordinates, Rect> {
        if self.rhythm != Some(generations) {
            self.changed = self.cells.live_parts().collect();
            self.rhythm = None;
        }
        let (mut due, border) = (FxHashMap::default(), self.border(generations));
        for &changed in &self.changed {
            self.surface.for_each_viewer(changed, border, |viewers| {
                for (tile, square) in viewers.squares(self.cells.side()) {
                    let part = viewers.within(square);
                    due.entry(tile).and_modify(|due| *due = part.including(*due)).or_insert(part);
                }
            });
        }
        due
    }

    fn border(&self, generations: usize) -> i64 {
        (generations * self.context.kernel.reach()).cast_signed() as i64
    }

    /// Says how many cells it computed.
    fn sweep(&mut self, generations: usize, phase: Phase) -> Result<usize, Halt> {
        let due = self.due(generations);
        let spare_tiles = self.max_tiles().checked_sub(self.cells.count() + due.len());
        let spare_bytes = spare_tiles.ok_or(Halt::OutOfMemory)? * self.cells.tile_bytes();
        let border = self.border(generations);
        let work = generations * due.values().map(|rect| rect.grown(border).area()).sum::<usize>();
        let share = self.context.kernel.cells_per_millisecond()
            / self.context.thresholds.byte_shares_per_millisecond;
        let threads = self.context.threads.min(work / share.max(1)).min(due.len());
        let threads = threads.min(1 + spare_bytes / self.canvas_bytes()).max(1);

        let (mut parts, mut canvases) =
            (std::mem::take(&mut self.parts), std::mem::take(&mut self.canvases));
        parts.resize_with(due.len(), Part::default);
        for (part, (tile, rect)) in parts.iter_mut().zip(due) {
            (part.tile, part.rect) = (tile, rect);
        }
        parts.sort_unstable_by_key(|part| (part.tile.y, part.tile.x));
        canvases.resize_with(threads.max(canvases.len()), Canvas::default);
        let waiting = Mutex::new(parts.iter_mut());
        let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.context.for_each(&mut canvases[..threads], |canvas| {
            while let Some(part) = take() {
                self.compute(part, canvas, generations, phase);
            }
        });
        self.changed.clear();
        for part in &mut parts {
            if let Some(changed) = part.changed {
                self.cells.replace(part.tile, part.rect, &mut part.next);
                self.changed.push(changed);
            }
        }
        (self.parts, self.canvases) = (parts, canvases);
        self.rhythm = Some(generations).filter(|_| phase.after(generations) == phase);
        Ok(work)
    }

    fn compute(&self, part: &mut Part, canvas: &mut Canvas, generations: usize, phase: Phase) {
        let (kernel, frame) = (&self.context.kernel, part.rect.grown(self.border(generations)));
        kernel.clear(canvas, frame);
        self.surface.for_each_source(frame, |source, by| {
            self.cells.read(source, |rect, rows| {
                canvas.rows_mut(rect.moved(by)).zip(rows).for_each(|(to, from)| copy_row(from, to));
            });
        });
        kernel.advance(canvas, generations, self.surface.open(), phase);
        part.next.reserve_exact(part.rect.area().saturating_sub(part.next.len()));
        part.next.resize(part.rect.area(), 0);
        let rows = canvas.rows(part.rect).zip(part.next.chunks_exact_mut(part.rect.columns()));
        rows.for_each(|(from, to)| copy_row(from, to));
        part.changed = self.cells.differences(part.tile, part.rect, &part.next);
    }

    /// Around small changes a range rule's border is most of the work, and single steps have the least.
    fn next_stride(&mut self) -> usize {
        self.slices = (self.slices + 1) % SLICES_PER_FULL_STRIDE;
        let area = |border| self.changed.iter().map(|it| it.grown(border).area()).sum::<usize>();
        let is_mostly_border = self.context.kernel.is_far_reaching()
            && area(2 * self.border(self.stride)) > 2 * area(2 * self.border(1));
        if is_mostly_border && self.slices > 0 { 1 } else { self.stride }
    }

    fn slice(&mut self, most: usize, phase: Phase) -> Result<usize, Halt> {
        let budget = SLICE_MILLISECONDS * self.context.kernel.cells_per_millisecond();
        let (stride, mut done, mut work) = (self.next_stride(), 0, 0);
        while done < most && work < budget {
            let generations = stride.min(most - done);
            match self.sweep(generations, phase.after(done)) {
                Ok(cells) => work += cells + budget / 4096,
                Err(halt) if done == 0 => return Err(halt),
                Err(_) => break,
            }
            done += generations;
        }
        Ok(done)
    }
}

impl Stepper for ByteTiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.origin = self.surface.origin_for(pattern);
        self.rhythm = None;
        let max_tiles = self.max_tiles();
        self.cells.load(pattern, &self.origin, max_tiles)
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        if self.cells.count() == 0 {
            return Ok(most.clone());
        }
        if self.changed.is_empty()
            && self.rhythm == Some(self.stride)
            && *most >= self.stride.into()
        {
            return Ok(most - most % self.stride);
        }
        let phase = phase.seen_from(&self.origin);
        let (most, context) = (at_most(most, usize::MAX), self.context.clone());
        let done = if self.parts.len() < 4 || most <= self.stride {
            self.slice(most, phase)
        } else {
            context.among_threads(|| self.slice(most, phase))
        };
        done.map(BigUint::from)
    }

    fn pattern(&mut self) -> Pattern {
        self.cells.pattern().translated(&self.origin)
    }

    fn activity(&mut self, _: Phase) -> Activity {
        let changing: usize = self.changed.iter().map(|it| it.area()).sum();
        Activity {
            occupied: roughly(self.cells.count() * self.cells.tile_bytes()),
            changing: roughly(changing),
        }
    }

    fn summary(&mut self) -> Summary {
        let (population, live) = self.cells.tally();
        Summary::counted(population, live, &self.origin)
    }
}
