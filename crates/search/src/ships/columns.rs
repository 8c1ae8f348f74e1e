//! The lookahead for wide strips, which goes along the columns and so needs no tables.
//!
//! Four rows are unknown: the next one, the row beneath it a generation earlier, and two rows
//! beneath it two generations earlier. The rule ties them only within three columns. One pass from
//! the left finds which values two neighbouring columns can have, and passes from the right then
//! spell out the rows that agree with it.
//!
//! The four are held as two couples, the near and the far. A couple's cells in a column make a digit
//! in base 4, so that 16 bits are a set of pairs of columns, and 64 bits a set of windows.

use std::ops::Range;

use super::lane::Lane;
use super::path::Path;
use super::stencil::{Fixed, MARGIN, MIDDLE_LIVES, Stencil, Windows, window};
use super::strip::Row;
use super::walk::Lookahead;

/// A row may have billions of successors, so they are listed a few at a time.
const ROWS_AT_ONCE: usize = 64;

/// For each set of windows of one row: the windows of a couple whose first or second row that is.
static COUPLES: [[u64; 256]; 2] = [couples(0), couples(1)];

/// For each pair of columns of the near couple, those of the far couple that can go with it.
type Pairs = [u16; 16];

#[derive(Clone, Copy, Default)]
struct Column {
    near: u64,
    /// For each value of the near couple's second cell, which is what the far couple gives.
    far: [u64; 2],
    /// What this column and the one to its left can be, as far as those further left say.
    reached: Pairs,
}

#[derive(Clone, Default)]
struct Successors {
    rows: Vec<Row>,
    is_complete: bool,
}

pub struct Columns {
    span: Range<usize>,
    passed: Vec<Column>,
    /// For each window above the far couple: its windows that give a live cell.
    lives: [u64; 8],
    /// For each end of the path.
    successors: Vec<Successors>,
}

impl Columns {
    pub fn bytes(lane: &Lane) -> usize {
        Path::length(lane) * ROWS_AT_ONCE * size_of::<Row>()
    }

    pub fn new(lane: &Lane) -> Self {
        let with_above = |above: usize| {
            let with_middle = |middle: usize| {
                let below = lane.stencil.lives(above as Row, middle as Row, 1);
                COUPLES[0][1 << middle] & COUPLES[1][usize::from(below)]
            };
            (0..8).map(with_middle).fold(0, |all, windows| all | windows)
        };
        let span = lane.stencil.columns(2);
        let (passed, lives) = (vec![Column::default(); span.end], std::array::from_fn(with_above));
        Self { span, passed, lives, successors: vec![Successors::default(); Path::length(lane)] }
    }

    fn list(&mut self, path: &Path, least: Row) {
        let mut rows = std::mem::take(&mut self.successors[path.end].rows);
        rows.clear();
        if path.fixed().is_some_and(|fixed| self.pass_from_the_left(path, fixed)) {
            self.spell(self.span.end - 1, [u16::MAX; 16], 0, least << MARGIN, &mut rows);
        }
        self.successors[path.end] = Successors { is_complete: rows.len() < ROWS_AT_ONCE, rows };
    }

    fn pass_from_the_left(&mut self, path: &Path, fixed: Fixed) -> bool {
        let (known, mut reached) = (Known::around(path, fixed), [u16::MAX; 16]);
        for number in self.span.clone() {
            let [next, first, second, third] = known.windows(&path.lane.stencil, number);
            let gives = path.lane.stencil.lives(known.earlier[0], known.earlier[1], number);
            let agrees = !(COUPLES[0][usize::from(MIDDLE_LIVES)] ^ COUPLES[1][usize::from(gives)]);
            let near = COUPLES[0][next] & COUPLES[1][first] & agrees;
            let far = COUPLES[0][second] & COUPLES[1][third];
            let lives = self.lives[window(known.earliest[1], number)];
            let far = [far & !lives, far & lives];
            self.passed[number] = Column { near, far, reached };
            let mut windows = [0; 16];
            for near in bits(near & to_the_right(used(&reached))) {
                windows[near >> 2] |= to_the_right(reached[near & 15]) & far[near >> 3 & 1];
            }
            reached = windows.map(without_left);
            if reached == [0; 16] {
                return false;
            }
        }
        true
    }

    /// Lists the laid rows from `least` on that have these cells from the column `number` on.
    fn spell(&self, number: usize, pairs: Pairs, row: Row, least: Row, rows: &mut Vec<Row>) {
        if rows.len() == ROWS_AT_ONCE || row | ((1 << number) - 1) < least {
            return;
        }
        if number == MARGIN {
            rows.extend((row >= least).then_some(row >> MARGIN));
            return;
        }
        let (Column { near, far, reached }, mut left) = (&self.passed[number], [0; 16]);
        for near in bits(near & to_the_left(used(&pairs)) & to_the_right(used(reached))) {
            let windows = to_the_left(pairs[near >> 2]) & far[near >> 3 & 1];
            left[near & 15] |= without_right(windows) & reached[near & 15];
        }
        for cell in 0..2 {
            let pairs = std::array::from_fn(|near| if near & 1 == cell { left[near] } else { 0 });
            if pairs != [0; 16] {
                self.spell(number - 1, pairs, row | (cell as Row) << (number - 1), least, rows);
            }
        }
    }
}

/// The rows around the next one, laid as it is.
struct Known {
    /// The two above it, and what the lower of them becomes, if that has been taken.
    above: [Row; 2],
    result: Option<Row>,
    /// The row above it and the row itself, a generation earlier and two generations earlier.
    earlier: [Row; 2],
    earliest: [Row; 2],
    unknown: [Fixed; 4],
}

impl Known {
    fn around(path: &Path, fixed: Fixed) -> Self {
        let (Lane { strip, stencil, .. }, period, next) = (&*path.lane, path.period, path.end);
        let lean = |position: usize| path.slots[position].lean;
        let (up, down) = (MARGIN - lean(next), MARGIN + lean(next + period));
        let (earlier, earliest) = (path.earlier(next), path.earlier(path.earlier(next)));
        let once = path.slots[next].earlier.is_mirrored;
        let twice = once ^ path.slots[earlier].earlier.is_mirrored;
        let taken = |position: usize, is_mirrored| {
            (position < next).then(|| strip.mirror_if(is_mirrored, path.rows[position]))
        };
        let laid = |position, is_mirrored, start| {
            stencil.lay(strip.mirror_if(is_mirrored, path.rows[position]), start)
        };
        let beneath = |position, is_mirrored| {
            let fixed = taken(position + period, is_mirrored).map(Fixed::whole);
            stencil.lay_fixed(fixed.unwrap_or_default(), down)
        };
        let (above, link) = (next - period, path.slots[next - period].later);
        Self {
            above: [laid(above - period, false, up - lean(above)), laid(above, false, up)],
            result: taken(above + link.distance, link.is_mirrored).map(|row| stencil.lay(row, up)),
            earlier: [laid(earlier - period, once, up), laid(earlier, once, MARGIN)],
            earliest: [laid(earliest - period, twice, up), laid(earliest, twice, MARGIN)],
            unknown: [
                stencil.lay_fixed(fixed, MARGIN),
                beneath(earlier, once),
                beneath(earliest, twice),
                stencil.lay_fixed(Fixed::default(), down + lean(next + 2 * period)),
            ],
        }
    }

    /// The windows that each unknown row can have, taken alone.
    fn windows(&self, stencil: &Stencil, column: usize) -> [usize; 4] {
        let mut windows = self.unknown.map(|fixed| stencil.windows(fixed, column));
        let giving =
            |[above, middle]: [Row; 2], result| stencil.giving(above, middle, result, column);
        windows[0] &= self.result.map_or(Windows::MAX, |result| giving(self.above, result));
        windows[2] &= giving(self.earliest, self.earlier[1]);
        windows.map(usize::from)
    }
}

impl Lookahead for Columns {
    fn start(&mut self, path: &Path) {
        self.list(path, 0);
    }

    fn next_row(&mut self, path: &Path, least: Row) -> Option<Row> {
        let Successors { rows, is_complete } = &self.successors[path.end];
        if !is_complete && rows.last().is_some_and(|&last| last < least) {
            self.list(path, least);
        }
        let rows = &self.successors[path.end].rows;
        rows.get(rows.partition_point(|&row| row < least)).copied()
    }

    fn enter(&mut self, path: &Path) -> bool {
        if path.period == 1 && !is_own_result(path) {
            return false;
        }
        self.list(path, 0);
        !self.successors[path.end].rows.is_empty()
    }

    fn leave(&mut self, _: &Path) {}
}

/// With a period of 1, a new row must be what the row above it becomes.
fn is_own_result(path: &Path) -> bool {
    let (Lane { strip, stencil, .. }, last) = (&*path.lane, path.end - 1);
    let (up, down) = (MARGIN - path.slots[last].lean, MARGIN + path.slots[last].lean);
    let [above, middle, below, result] = [
        (path.rows[last - 2], up),
        (path.rows[last - 1], MARGIN),
        (path.rows[last], down),
        (strip.mirror_if(strip.glides, path.rows[last]), MARGIN),
    ]
    .map(|(row, start)| stencil.lay(row, start));
    stencil
        .columns(1)
        .all(|it| stencil.giving(above, middle, result, it) >> window(below, it) & 1 == 1)
}

const fn couples(row: usize) -> [u64; 256] {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 256 * 64 {
        let (windows, digits) = (entry / 64, (entry % 64) >> row);
        let window = digits & 1 | digits >> 1 & 2 | digits >> 2 & 4;
        table[windows] |= (windows as u64 >> window & 1) << (entry % 64);
        entry += 1;
    }
    table
}

fn bits(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn used(pairs: &Pairs) -> u16 {
    (0..16).fold(0, |used, near| used | u16::from(pairs[near] != 0) << near)
}

/// The windows that are these pairs with any column to their right.
fn to_the_right(pairs: u16) -> u64 {
    u64::from(pairs) * 0x0001_0001_0001_0001
}

/// The steps by which 16 bits move apart to every fourth place.
const SPREAD: [(u32, u64); 4] = [
    (24, 0x0000_00ff_0000_00ff),
    (12, 0x000f_000f_000f_000f),
    (6, 0x0303_0303_0303_0303),
    (3, 0x1111_1111_1111_1111),
];

fn to_the_left(pairs: u16) -> u64 {
    15 * SPREAD.iter().fold(u64::from(pairs), |bits, (by, kept)| (bits | bits << by) & kept)
}

fn without_left(windows: u64) -> u16 {
    let any = windows | windows >> 1 | windows >> 2 | windows >> 3;
    let gathered =
        SPREAD.iter().rev().fold(any, |bits, (by, kept)| bits & kept | (bits & kept) >> by);
    (gathered & 0xffff) as u16
}

fn without_right(windows: u64) -> u16 {
    ((windows | windows >> 16 | windows >> 32 | windows >> 48) & 0xffff) as u16
}
