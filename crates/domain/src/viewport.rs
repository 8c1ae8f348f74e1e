//! Looking at a pattern: a shade a pixel, in time proportional to the pixels.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::block::BLOCK_LEVEL;
use crate::pattern::NodeId;
use crate::states::spread;
use crate::{Block, Node, Pattern, Position, States};

/// A rectangle of pixels over the plane. To magnify, sample at scale 0 and enlarge the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top-left cell of the top-left pixel.
    pub corner: Position,
    /// A pixel is two to this power cells a side.
    pub scale: u32,
    pub width: usize,
    pub height: usize,
}

/// How full each pixel is, in reading order: 0 only if it has no live cell, and 255 if all are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Densities {
    pub width: usize,
    pub height: usize,
    #[cfg_attr(feature = "serde", serde(with = "serde_bytes"))]
    pub shades: Vec<u8>,
    /// The lowest state of each pixel's live cells. It is empty if no state is above 1.
    #[cfg_attr(feature = "serde", serde(with = "serde_bytes"))]
    pub states: Vec<u8>,
}

impl Pattern {
    /// Samples a viewport. Beyond scale 0 the pixels snap to the pattern's tree, which moves the
    /// picture by less than a pixel.
    #[must_use]
    pub fn sample(&self, viewport: &Viewport) -> Densities {
        let states = self.has_higher_states().then(|| self.paint(viewport, Ink::State));
        Densities {
            width: viewport.width,
            height: viewport.height,
            shades: self.paint(viewport, Ink::Shade),
            states: states.unwrap_or_default(),
        }
    }

    fn paint(&self, viewport: &Viewport, ink: Ink) -> Vec<u8> {
        let Viewport { width, height, scale, .. } = *viewport;
        let mut painter = Painter {
            pixels: vec![0; width * height],
            width,
            height,
            ink,
            scale,
            painted: FxHashMap::default(),
        };
        // Squares as large as the picture, in line with the tree: four of them cover it.
        let square_pixels = width.max(height).next_power_of_two().max(64);
        let level = scale + square_pixels.ilog2();
        let offset = &viewport.corner - self.corner();
        let first = Position::new(&offset.x >> level, &offset.y >> level);
        for (dx, dy) in [(0u8, 0u8), (1, 0), (0, 1), (1, 1)] {
            let start = Position::new((&first.x + dx) << level, (&first.y + dy) << level);
            let pixel = |start: &BigInt, offset: &BigInt| {
                isize::try_from((start >> scale) - (offset >> scale))
            };
            if let (Ok(x), Ok(y)) = (pixel(&start.x, &offset.x), pixel(&start.y, &offset.y)) {
                painter.paint(&self.square(&(self.corner() + &start), level), level, x, y);
                painter.painted.clear();
            }
        }
        painter.pixels
    }
}

/// Nodes this many pixels across are copied from where they were first painted.
const STAMP: usize = 32;

/// What a pixel says about its cells.
#[derive(Clone, Copy)]
enum Ink {
    Shade,
    State,
}

impl Ink {
    fn pixel(self, node: &Node) -> u8 {
        match self {
            Self::Shade => shade(node),
            Self::State => node.lowest_state().0,
        }
    }

    fn paint_leaf(self, leaf: &Node, scale: u32, pixels: &mut [u8], stride: usize) {
        match self {
            Self::Shade => shade_block(leaf.block(), scale, pixels, stride),
            Self::State => lowest_states(&leaf.states(), 1 << scale, pixels, stride),
        }
    }
}

fn lowest_states(states: &States, side: usize, pixels: &mut [u8], stride: usize) {
    for (band, pixels) in states.chunks_exact(side).zip(pixels.chunks_mut(stride)) {
        // Less one, a dead cell wraps round to above every live one.
        let lowest = band.iter().fold([u8::MAX; 64], |lowest, row| {
            std::array::from_fn(|x| row[x].wrapping_sub(1).min(lowest[x]))
        });
        for (pixel, columns) in pixels.iter_mut().zip(lowest.chunks_exact(side)) {
            *pixel = columns.iter().min().map_or(0, |state| state.wrapping_add(1));
        }
    }
}

struct Painter {
    pixels: Vec<u8>,
    width: usize,
    height: usize,
    ink: Ink,
    scale: u32,
    painted: FxHashMap<NodeId, usize>,
}

impl Painter {
    fn paint(&mut self, node: &Node, level: u32, x: isize, y: isize) {
        let side = 1isize << (level - self.scale);
        let (width, height) = (self.width.cast_signed(), self.height.cast_signed());
        if node.is_empty() || x >= width || y >= height || x + side <= 0 || y + side <= 0 {
            return;
        }
        if x >= 0 && y >= 0 && x + side <= width && y + side <= height {
            self.paint_whole(node, level, (y * width + x).cast_unsigned());
        } else if level == BLOCK_LEVEL {
            let mut shades = [0; 64 * 64];
            self.ink.paint_leaf(node, self.scale, &mut shades, 64);
            let (left, right) = (x.max(0), (x + side).min(width));
            for row in y.max(0)..(y + side).min(height) {
                let source =
                    &shades[((row - y) * 64 + left - x).cast_unsigned()..][..left.abs_diff(right)];
                self.pixels[(row * width + left).cast_unsigned()..][..source.len()]
                    .copy_from_slice(source);
            }
        } else {
            for (i, child) in (0..).zip(node.children()) {
                self.paint(child, level - 1, x + i % 2 * side / 2, y + i / 2 * side / 2);
            }
        }
    }

    /// Paints a node that lies wholly inside the picture, from the pixel with index `first`.
    fn paint_whole(&mut self, node: &Node, level: u32, first: usize) {
        let (side, stride) = (1 << (level - self.scale), self.width);
        if node.is_empty() {
            return;
        }
        if side == STAMP {
            let source = *self.painted.entry(node.id()).or_insert(first);
            if source != first {
                for row in (0..STAMP).map(|row| row * stride) {
                    self.pixels.copy_within(source + row..source + row + STAMP, first + row);
                }
                return;
            }
        }
        if side == 1 {
            self.pixels[first] = self.ink.pixel(node);
        } else if level == BLOCK_LEVEL {
            self.ink.paint_leaf(node, self.scale, &mut self.pixels[first..], stride);
        } else {
            for (i, child) in node.children().iter().enumerate() {
                self.paint_whole(child, level - 1, first + (i % 2 + i / 2 * stride) * side / 2);
            }
        }
    }
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "a density lies between 0 and 1"
)]
fn shade(node: &Node) -> u8 {
    ((node.density() * 255.0) as u8).max(1)
}

/// Writes the pixels of a block, at a scale below 6, as rows `stride` apart.
fn shade_block(block: &Block, scale: u32, shades: &mut [u8], stride: usize) {
    match scale {
        0 => shade_cells(block, shades, stride),
        1 => shade_squares::<2>(block, shades, stride),
        2 => shade_squares::<4>(block, shades, stride),
        3 => shade_squares::<8>(block, shades, stride),
        4 => shade_squares::<16>(block, shades, stride),
        _ => shade_squares::<32>(block, shades, stride),
    }
}

fn shade_cells(block: &Block, shades: &mut [u8], stride: usize) {
    for (row, pixels) in block.iter().zip(shades.chunks_mut(stride)) {
        for (cells, pixels) in row.to_le_bytes().into_iter().zip(pixels[..64].chunks_exact_mut(8)) {
            pixels.copy_from_slice(&(spread(cells) * 255).to_le_bytes());
        }
    }
}

/// Counts all the squares of a band at once, each in its own field of a word.
#[expect(clippy::cast_possible_truncation, reason = "a shade is at most 255")]
fn shade_squares<const SIDE: usize>(block: &Block, shades: &mut [u8], stride: usize) {
    let low_halves = |field: usize| u64::MAX / ((1 << (field / 2)) + 1);
    let count_per_field = |row: u64| {
        (1..=SIDE.ilog2()).fold(row, |counts, step| {
            let mask = low_halves(1 << step);
            (counts & mask) + (counts >> (1 << (step - 1)) & mask)
        })
    };
    for (band, pixels) in block.chunks_exact(SIDE).zip(shades.chunks_mut(stride)) {
        // Even and odd squares are summed apart, since a small square's total outgrows its field.
        let alternate = low_halves(2 * SIDE);
        let totals =
            band.iter().map(|&row| count_per_field(row)).fold([0, 0], |[even, odd], counts| {
                [even + (counts & alternate), odd + (counts >> SIDE & alternate)]
            });
        for (x, pixel) in pixels[..64 / SIDE].iter_mut().enumerate() {
            let count = totals[x % 2] >> (x / 2 * 2 * SIDE) & u64::MAX >> (64 - 2 * SIDE);
            *pixel = (count * 255).div_ceil((SIDE * SIDE) as u64) as u8;
        }
    }
}
