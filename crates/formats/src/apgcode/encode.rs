//! The extended Wechsler format, in its canonical orientation.

use life_domain::{Cell, Coordinates, Orientation, Rule};

use crate::numbering::to_lifelib;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The largest phase that gets a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Cells in its box, with a margin of one cell.
    pub area: u64,
    /// Characters in its code.
    pub length: usize,
}

impl Limits {
    /// Beyond these, a census counts an object as oversized.
    pub const CATAGOLUE: Self = Self { area: 40_000, length: 1280 };
    /// For one pattern, whose code is worth having even if it is long.
    pub const GENEROUS: Self = Self { area: 1 << 24, length: 1 << 20 };
}

/// The shortest code of one phase in any of the orientations, and of those the first in ASCII
/// order, without its prefix. There is none if the phase is oversized.
#[must_use]
pub fn shortest(
    cells: impl Iterator<Item = (Coordinates, Cell)>,
    rule: &Rule,
    orientations: &[Orientation],
    limits: Limits,
) -> Option<String> {
    let (cells, numbers): (Vec<_>, Vec<_>) =
        cells.map(|(at, it)| (at, to_lifelib(it, rule))).unzip();
    let Some(last_layer) = numbers.iter().max().and_then(|it| it.checked_ilog2()) else {
        return Some("0".into());
    };
    let (mut turned, mut columns) = (Vec::new(), Vec::new());
    let codes = orientations.iter().filter_map(|orientation| {
        turned.clear();
        turned.extend(cells.iter().map(|&cell| orientation.apply(cell)));
        let ((left, width), (top, height)) = (span(&turned, |it| it.x)?, span(&turned, |it| it.y)?);
        if ((width + 2) * (height + 2)) as u64 > limits.area {
            return None;
        }
        let mut code = Vec::new();
        for layer in 0..=last_layer {
            columns.clear();
            columns.resize(width * height.div_ceil(5), 0);
            for (cell, number) in turned.iter().zip(&numbers) {
                let (x, y) = (offset(cell.x, left), offset(cell.y, top));
                columns[y / 5 * width + x] |= u8::from(number >> layer & 1 == 1) << (y % 5);
            }
            code.extend((layer > 0).then_some(b'_'));
            encode(&columns, width, &mut code);
        }
        Some(code).filter(|code| code.len() <= limits.length)
    });
    String::from_utf8(codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))?).ok()
}

/// The least coordinate and the length along one axis, unless that alone is oversized.
fn span(cells: &[Coordinates], along: impl Fn(&Coordinates) -> i64) -> Option<(i64, usize)> {
    let (first, last) = (cells.iter().map(&along).min()?, cells.iter().map(&along).max()?);
    (last.abs_diff(first) < Limits::GENEROUS.area).then(|| (first, offset(last, first) + 1))
}

#[expect(clippy::cast_possible_truncation, reason = "a span is below 2^24")]
fn offset(coordinate: i64, first: i64) -> usize {
    coordinate.abs_diff(first) as usize
}

fn encode(columns: &[u8], width: usize, code: &mut Vec<u8>) {
    let Some(last) = columns.iter().rposition(|&column| column != 0) else {
        return code.push(b'0');
    };
    for strip in columns[..=last].chunks(width) {
        let mut zeros = 0;
        for &column in strip {
            if column == 0 {
                zeros += 1;
            } else {
                encode_zeros(std::mem::take(&mut zeros), code);
                code.push(DIGITS[usize::from(column)]);
            }
        }
        code.push(b'z');
    }
    code.pop();
}

fn encode_zeros(mut zeros: usize, code: &mut Vec<u8>) {
    while zeros > 39 {
        code.extend(b"yz");
        zeros -= 39;
    }
    match zeros {
        0 => {}
        1..=3 => code.push(b"0wx"[zeros - 1]),
        _ => code.extend([b'y', DIGITS[zeros - 4]]),
    }
}
