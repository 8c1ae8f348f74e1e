//! Writing RLE as Golly does, with its extension for the position and generation.

use std::io::{self, Write};

use life_domain::pattern::Run;
use life_domain::{Bounds, Cell, Coordinates, Document, Lattice, Position};
use num_bigint::BigUint;

use super::phase;
use super::preamble::default_corner;
use crate::comments::{self, Style};
use crate::output_size::{OutputSize, drawn_bounds};
use crate::{OutputFormat, WriteError};

const LINE_LENGTH: usize = 70;

/// About what a live run and the gap before it take.
const RUN_BYTES: u64 = 3;

pub fn write(document: &Document, out: &mut impl Write) -> Result<(), WriteError> {
    let in_even_phase = phase::written(&document.world).map(|it| document.with_world(it));
    let document = in_even_phase.as_ref().unwrap_or(document);
    let world = &document.world;
    let bounds = drawn_bounds(document).unwrap_or(Bounds::new(Position::default(), 0u8, 0u8));
    let bounds = phase::written_bounds(bounds, &world.rule);
    let output = OutputSize::of(&world.pattern);
    let size = output.runs.saturating_mul(RUN_BYTES);
    let runs = output.runs_within_limits(size, &bounds.corner, OutputFormat::Rle)?;

    let Bounds { corner, width, height } = &bounds;
    let is_moved =
        *corner != default_corner(world.topology, width, height) && *width > BigUint::ZERO;
    if world.generation > BigUint::ZERO {
        write!(out, "#CXRLE Pos={},{} Gen={}", corner.x, corner.y, world.generation)?;
        if in_even_phase.is_some() && world.rule.lattice() == Lattice::Blocks {
            write!(out, " {}=1", phase::MOVED)?;
        }
        writeln!(out)?;
    } else if is_moved {
        writeln!(out, "#CXRLE Pos={},{}", corner.x, corner.y)?;
    }
    comments::write(&document.metadata, Style::Lettered, out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", world.rule_text())?;

    let mut line = BodyLine { bytes: [0; _], length: 0, out };
    let mut at = Coordinates::default();
    let has_two_states = world.rule.states() == 2;
    for Run { start, length, cell } in runs {
        if start.y > at.y {
            line.push(start.y.abs_diff(at.y), *b"$")?;
            at.x = 0;
        }
        if start.x > at.x {
            line.push(start.x.abs_diff(at.x), if has_two_states { *b"b" } else { *b"." })?;
        }
        match letters(cell) {
            _ if has_two_states => line.push(length, *b"o"),
            [b'o', letter] => line.push(length, [letter]),
            both => line.push(length, both),
        }?;
        at = start + Coordinates::new(length.cast_signed(), 0);
    }
    line.push(1, *b"!")?;
    line.end_at(line.length)?;
    Ok(comments::write_rule_file(&world.rule, None, out)?)
}

/// `A` to `X` are 1 to 24, and each small letter after `o` adds 24.
fn letters(Cell(state): Cell) -> [u8; 2] {
    [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24]
}

/// A line of the body, with room for the item that overflows it.
struct BodyLine<'a, W> {
    bytes: [u8; LINE_LENGTH + 24],
    length: usize,
    out: &'a mut W,
}

impl<W: Write> BodyLine<'_, W> {
    #[inline]
    fn push<const N: usize>(&mut self, count: u64, symbol: [u8; N]) -> io::Result<()> {
        let start = self.length;
        if count < 10 {
            // The symbol overwrites a count of 1, which spares a branch that soups would miss.
            self.bytes[start] = b'0' + count.to_le_bytes()[0];
            self.length += usize::from(count > 1);
        } else {
            let mut digits = itoa::Buffer::new();
            let digits = digits.format(count).as_bytes();
            self.length += digits.len();
            self.bytes[start..self.length].copy_from_slice(digits);
        }
        self.bytes[self.length..][..N].copy_from_slice(&symbol);
        self.length += N;
        if self.length > LINE_LENGTH { self.end_at(start) } else { Ok(()) }
    }

    /// Writes the line up to `end`, and starts the next with the rest.
    fn end_at(&mut self, end: usize) -> io::Result<()> {
        self.out.write_all(&self.bytes[..end])?;
        self.bytes.copy_within(end..self.length, 0);
        self.length -= end;
        self.out.write_all(b"\n")
    }
}
