//! The rule as sets of rows: what can lie below two rows, and what those two can become.

use super::row_set::RowSet;
use crate::ships::lane::Lane;
use crate::ships::stencil::{Fixed, MARGIN, window};
use crate::ships::strip::Row;

/// Two columns see four cells of each of two rows, and give two.
const CASES: usize = 1 << 10;

/// How a row leans on the one above it, and then how the one below does.
pub type Leans = [usize; 2];

pub struct Tables<const WORDS: usize> {
    /// For each pair of leans and each pair of columns: the rows below that suit each case.
    below: [Vec<[RowSet<WORDS>; CASES]>; 4],
    first_column: usize,
    /// A cache of outcomes, and for each entry its key, which is never 0.
    outcomes: Vec<RowSet<WORDS>>,
    keys: Vec<u32>,
}

impl<const WORDS: usize> Tables<WORDS> {
    /// The memory that they take without the cache.
    pub fn bytes(lane: &Lane) -> usize {
        let pairs = lane.stencil.columns(1).len().div_ceil(2);
        leans(lane).len() * pairs * CASES * size_of::<RowSet<WORDS>>()
    }

    pub fn new(lane: &Lane, cache_bytes: usize) -> Self {
        let mut below = [const { Vec::new() }; 4];
        for leans in leans(lane) {
            let pairs = lane.stencil.columns(1).step_by(2);
            below[number(leans)] = pairs.map(|first| suiting(lane, leans, first)).collect();
        }
        let all = if lane.strip.stair() == 1 { 1 } else { 4 } << (2 * lane.strip.columns);
        let entries =
            (1 << (cache_bytes / (size_of::<RowSet<WORDS>>() + 4)).max(1).ilog2()).min(all);
        let (outcomes, keys) = (vec![RowSet::EMPTY; entries], vec![0; entries]);
        Self { below, first_column: lane.stencil.columns(1).start, outcomes, keys }
    }

    /// The rows below with which `middle` becomes `result`.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a case has ten bits")]
    pub fn below(
        &self,
        lane: &Lane,
        leans: Leans,
        [above, middle, result]: [Row; 3],
    ) -> RowSet<WORDS> {
        let lay = |row, start| lane.stencil.lay(row, start) >> (self.first_column - 1);
        let (mut above, mut middle) = (lay(above, MARGIN - leans[0]), lay(middle, MARGIN) << 4);
        let mut result = result << (MARGIN + 8 - self.first_column);
        let mut rows = RowSet::FULL;
        for cases in &self.below[number(leans)] {
            rows = rows & &cases[(above & 0xf | middle & 0xf0 | result & 0x300) as usize];
            (above, middle, result) = (above >> 2, middle >> 2, result >> 2);
        }
        rows
    }

    /// All that `middle` can become, with any row below it.
    #[inline(always)]
    pub fn outcomes(
        &mut self,
        lane: &Lane,
        leans: Leans,
        above: Row,
        middle: Row,
    ) -> &RowSet<WORDS> {
        let columns = lane.strip.columns;
        #[expect(clippy::cast_possible_truncation, reason = "sets are for narrow rows")]
        let key = (((4 + number(leans) as Row) << columns | above) << columns | middle) as u32;
        // Rows that follow each other in a loop stay near each other.
        let beyond = key as usize & !(self.keys.len() - 1);
        let entry = (key as usize ^ beyond.wrapping_mul(0x9e37_79b9) >> 24) & (self.keys.len() - 1);
        if self.keys[entry] != key {
            self.keys[entry] = key;
            self.outcomes[entry] = outcomes(lane, leans, above, middle);
        }
        &self.outcomes[entry]
    }
}

#[inline(always)]
fn number([above, below]: Leans) -> usize {
    (above + 2 * below) % 4
}

fn leans(lane: &Lane) -> Vec<Leans> {
    let slots = &lane.schedule.slots;
    let lean = |index: usize| slots[index % slots.len()].lean;
    let mut all: Vec<_> =
        (0..slots.len()).map(|it| [lean(it), lean(it + lane.strip.period())]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// The rows below that suit each case of the two columns from `first`.
fn suiting<const WORDS: usize>(lane: &Lane, leans: Leans, first: usize) -> [RowSet<WORDS>; CASES] {
    let mut having = [[RowSet::EMPTY; 8]; 2];
    for row in 0..1usize << lane.strip.columns {
        let laid = lane.stencil.lay(row as Row, MARGIN + leans[1]);
        (0..2).for_each(|column| having[column][window(laid, first + column)].insert(row));
    }
    std::array::from_fn(|case| {
        let [above, middle, result] =
            [case & 15, case >> 4 & 15, case >> 8 << 1].map(|it| (it as Row) << (first - 1));
        let [left, right] = [0, 1].map(|column| {
            let windows = lane.stencil.giving(above, middle, result, first + column);
            let mut rows = RowSet::EMPTY;
            (0..8).filter(|it| windows >> it & 1 == 1).for_each(|it| rows |= &having[column][it]);
            rows
        });
        left & &right
    })
}

/// Goes along the row, and keeps the outcomes so far for each value of the last two cells below.
#[inline(never)]
fn outcomes<const WORDS: usize>(
    lane: &Lane,
    leans: Leans,
    above: Row,
    middle: Row,
) -> RowSet<WORDS> {
    let stencil = &lane.stencil;
    let (above, middle) = (stencil.lay(above, MARGIN - leans[0]), stencil.lay(middle, MARGIN));
    let below = stencil.lay_fixed(Fixed::default(), MARGIN + leans[1]);
    let mut so_far = [RowSet::of(0); 4];
    for column in stencil.columns(1) {
        let (windows, lives) =
            (stencil.windows(below, column), stencil.lives(above, middle, column));
        let cell = column.checked_sub(MARGIN).filter(|&cell| cell < lane.strip.columns);
        let mut next = [RowSet::EMPTY; 4];
        for window in (0..8).filter(|window| windows >> window & 1 == 1) {
            if lives >> window & 1 == 0 {
                next[window >> 1] |= &so_far[window & 3];
            } else if let Some(cell) = cell {
                next[window >> 1].add_with_cell(&so_far[window & 3], cell);
            }
        }
        so_far = next;
    }
    so_far[0]
}
