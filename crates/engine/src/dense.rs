//! Every cell of a finite grid, in every generation.
//!
//! The grid is cut into one band a thread. Before a round each band copies a few rows from its
//! neighbours, and can then run as many generations alone. Within a row the cells are
//! interleaved (see `layout`), so that stepping needs no shifts.

mod band;
mod convert;
mod expanding;
mod layout;
mod offer;
mod survey;

use life_domain::{Coordinates, Edges, Grid, Halt, Pattern, Phase, Size, Summary};
use num_bigint::BigUint;

use crate::context::Context;
use crate::stepper::{Activity, Stepper, at_most};
use crate::vectors::{Group, vectorized};
use band::{Band, Round};
use layout::Layout;
pub use offer::{expanding_offer, offer};

/// Cells times generations in one thread's slice of work, and the same for a slow rule.
const SLICE: u64 = 1 << 30;
const SLOW_SLICE: u64 = 1 << 28;

struct Dense {
    context: Context,
    size: Size,
    edges: Edges,
    layout: Layout,
    /// The generations in a round.
    depth: usize,
    bands: Vec<Band>,
}

impl Dense {
    /// A dead grid.
    pub fn new(context: &Context, size: Size, edges: Edges) -> Result<Self, Halt> {
        if !Self::fits(context, size) {
            return Err(Halt::OutOfMemory);
        }
        let (layout, rows) = (Layout::new(size.columns()), size.rows());
        let count = Self::band_count(context, size);
        let affordable = rows / count / context.thresholds.rows_per_copied_row;
        let depth = if is_redrawn(edges) { 1 } else { Band::depth(layout, affordable) };
        let mut bands: Vec<_> = (0..count).map(|i| (i, Err(Halt::OutOfMemory))).collect();
        // Each thread takes its own page faults.
        context.for_each(&mut bands, |(i, band)| {
            let rows = rows * *i / count..rows * (*i + 1) / count;
            *band = Band::new(layout, rows, depth, context);
        });
        Ok(Self {
            context: context.clone(),
            size,
            edges,
            layout,
            depth,
            bands: bands.into_iter().map(|(_, band)| band).collect::<Result<_, _>>()?,
        })
    }

    fn band_count(context: &Context, size: Size) -> usize {
        let Context { threads, thresholds, .. } = *context;
        let cells = usize::try_from(Self::work(size)).unwrap_or(usize::MAX);
        threads
            .min(size.rows() / thresholds.min_band_rows)
            .min(cells / thresholds.min_band_cells)
            .max(1)
    }

    /// Whether there is memory for the bands, and for two patterns made from them.
    pub fn fits(context: &Context, size: Size) -> bool {
        let (row, rows) = (Layout::new(size.columns()).stride() * size_of::<Group>(), size.rows());
        let count = Self::band_count(context, size);
        let spare = count * Band::most_spare_bytes(row, rows / count, context.thresholds);
        let band_bytes = row as u64 * (rows as u64 * 17 / 16 + 12);
        let planes = context.kernel.planes() as u64;
        // More states also need the cells that count as alive, and perhaps those near a wall.
        let buffers = if planes > 1 { planes + 2 } else { 1 };
        Grid::bytes(size) <= life_domain::limits::MAX_PACKED_BYTES
            && buffers * band_bytes
                + band_bytes.min(spare as u64)
                + planes * Grid::bytes(size) * 9 / 4
                <= context.max_memory
    }

    /// The cells that a generation computes, padding included.
    pub fn work(size: Size) -> u64 {
        Layout::new(size.columns()).padded() as u64 * size.rows() as u64
    }

    /// The same with the edges.
    pub fn work_with(size: Size, edges: Edges) -> u64 {
        Self::work(size).saturating_add(Self::work_on_edges(size, edges))
    }

    /// What the edges cost, in cells. Twisted ones are drawn a cell at a time.
    pub fn work_on_edges(size: Size, edges: Edges) -> u64 {
        if is_redrawn(edges) { ((size.columns() + size.rows()) as u64) << 13 } else { 0 }
    }

    fn band_of(&self, y: usize) -> &Band {
        &self.bands[self.bands.partition_point(|band| band.rows().end <= y)]
    }

    /// The generations, out of `most`, that make a slice.
    fn slice(&self, most: &BigUint) -> usize {
        let each = if self.context.kernel.slowness() > 2.5 { SLOW_SLICE } else { SLICE };
        let cells = each * self.bands.len() as u64;
        let generations =
            usize::try_from(cells / Self::work_with(self.size, self.edges).max(1 << 15))
                .unwrap_or(1);
        at_most(
            most,
            if generations < 2 {
                4 * generations + 1
            } else {
                generations.next_multiple_of(self.depth)
            },
        )
    }

    fn advance(&mut self, generations: usize, phase: Phase) {
        // Between redrawn edges, the threads would meet after every generation.
        let unbroken = if is_redrawn(self.edges) { 4 } else { generations as u64 };
        let work = Self::work(self.size).saturating_mul(unbroken);
        let is_threaded =
            self.bands.len() > 1 && work >= self.context.thresholds.min_threaded_cells;
        let context = if is_threaded { self.context.clone() } else { self.context.alone() };
        context.among_threads(|| {
            for done in (0..generations).step_by(self.depth) {
                self.round(&context, self.depth.min(generations - done), phase.after(done));
            }
        });
    }

    fn round(&mut self, context: &Context, generations: usize, phase: Phase) {
        self.share_borders(generations);
        let round = Round { generations, phase, edges: self.edges, height: self.size.rows() };
        context.for_each(&mut self.bands, |band| band.advance(&context.kernel, round));
    }

    /// Gives each band the `depth` rows above it and below it.
    fn share_borders(&mut self, depth: usize) {
        let (height, depth) = (self.size.rows().cast_signed(), depth.cast_signed());
        let redrawn = is_redrawn(self.edges);
        if redrawn {
            self.redraw_sides();
        }
        let mut copy = Vec::new();
        for index in 0..self.bands.len() {
            let rows = self.bands[index].rows();
            let (top, end) = (rows.start.cast_signed(), rows.end.cast_signed());
            for y in (top - depth..top).chain(end..end + depth) {
                if (0..height).contains(&y) || self.edges == Edges::Torus {
                    let source = y.rem_euclid(height).cast_unsigned();
                    self.band_of(source).copy_row(source, &mut copy);
                } else if redrawn {
                    copy.resize(self.layout.stride(), Group::default());
                    self.draw_beyond(y as i64, &mut copy);
                } else {
                    continue;
                }
                self.bands[index].paste_row(y, &copy);
            }
        }
    }

    fn redraw_sides(&mut self) {
        for index in 0..self.bands.len() {
            for y in self.bands[index].rows().map(usize::cast_signed) {
                let sides = self.sides(y as i64);
                stitch_to(self.layout, self.bands[index].row_mut(y), sides);
            }
        }
    }

    fn draw_beyond(&self, y: i64, row: &mut [Group]) {
        for (column, x) in (0..self.size.columns()).zip(0..) {
            self.layout.set(row, column, self.seen_at(Coordinates::new(x, y)));
        }
        stitch_to(self.layout, row, self.sides(y));
    }

    fn sides(&self, y: i64) -> [bool; 2] {
        [-1, self.size.width()].map(|x| self.seen_at(Coordinates::new(x, y)))
    }

    fn seen_at(&self, at: Coordinates) -> bool {
        let inside = self.edges.resolve(at, self.size);
        let place =
            inside.and_then(|at| usize::try_from(at.x).ok().zip(usize::try_from(at.y).ok()));
        place.is_some_and(|(x, y)| self.layout.get(self.band_of(y).row(y), x))
    }
}

/// Edges that mirror or shear what crosses them are redrawn every generation.
fn is_redrawn(edges: Edges) -> bool {
    !matches!(edges, Edges::Dead | Edges::Torus)
}

fn stitch_to(layout: Layout, row: &mut [Group], sides: [bool; 2]) {
    vectorized!(simd => layout.stitch_to(simd, row, sides));
}

impl Stepper for Dense {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.load_at(pattern, &self.size.centred().corner)
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        let generations = self.slice(most);
        self.advance(generations, phase.seen_from(&self.size.centred().corner));
        Ok(generations.into())
    }

    fn pattern(&mut self) -> Pattern {
        self.pattern_at(&self.size.centred().corner)
    }

    fn activity(&mut self, phase: Phase) -> Activity {
        self.sampled_activity(phase)
    }

    fn summary(&mut self) -> Summary {
        let (population, live) = self.survey::<true>();
        Summary::counted(population, live, &self.size.centred().corner)
    }
}
