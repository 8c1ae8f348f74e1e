//! The extended Wechsler format, in its canonical orientation.

use life_domain::Coordinates;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Catagolue's limits on a phase: its box with a margin of one cell, and its code.
const MAX_AREA: u64 = 40_000;
const MAX_LENGTH: usize = 1280;

/// The shortest code over all phases and orientations, and of those the first in ASCII order,
/// without its prefix. There is none if every phase is oversized.
#[must_use]
pub fn canonical(phases: &[Vec<Coordinates>]) -> Option<String> {
    let (mut best, mut code, mut columns) = (Vec::new(), Vec::new(), Vec::new());
    for cells in phases {
        let (Some((left, width)), Some((top, height))) =
            (span(cells, |it| it.x), span(cells, |it| it.y))
        else {
            if cells.is_empty() {
                return Some("0".into());
            }
            continue;
        };
        if ((width + 2) * (height + 2)) as u64 > MAX_AREA {
            continue;
        }
        for orientation in 0..8 {
            let [mirrored, flipped, turned] = [1, 2, 4].map(|bit| orientation & bit != 0);
            let (across, down) = if turned { (height, width) } else { (width, height) };
            columns.clear();
            columns.resize(across * down.div_ceil(5), 0);
            for cell in cells {
                let (x, y) = (offset(cell.x, left), offset(cell.y, top));
                let x = if mirrored { width - 1 - x } else { x };
                let y = if flipped { height - 1 - y } else { y };
                let (x, y) = if turned { (y, x) } else { (x, y) };
                columns[y / 5 * across + x] |= 1 << (y % 5);
            }
            encode(&columns, across, &mut code);
            if code.len() <= MAX_LENGTH
                && (best.is_empty() || (code.len(), &code) < (best.len(), &best))
            {
                std::mem::swap(&mut best, &mut code);
            }
        }
    }
    String::from_utf8(best).ok().filter(|best| !best.is_empty())
}

/// The least coordinate and the length along one axis, unless that alone is oversized.
fn span(cells: &[Coordinates], along: impl Fn(&Coordinates) -> i64) -> Option<(i64, usize)> {
    let (first, last) = (cells.iter().map(&along).min()?, cells.iter().map(&along).max()?);
    (last.abs_diff(first) < MAX_AREA).then(|| (first, offset(last, first) + 1))
}

#[expect(clippy::cast_possible_truncation, reason = "a span is shorter than `MAX_AREA`")]
fn offset(coordinate: i64, first: i64) -> usize {
    coordinate.abs_diff(first) as usize
}

fn encode(columns: &[u8], width: usize, code: &mut Vec<u8>) {
    code.clear();
    for strip in columns.chunks(width) {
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
