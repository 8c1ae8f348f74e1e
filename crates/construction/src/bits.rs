//! A set of cells as rows of bits, in a frame that follows them.
//!
//! Nearly every reaction is less than a word wide. A row is then one word, and each operation is a
//! short loop over the live rows that allocates nothing.

use life_domain::{Coordinates, Phase, Rect};
use life_engine::{Extent, StripStepper};

/// The empty rows that a new frame has above and below.
const SLACK: i64 = 12;

/// The columns of a strip that step rightly when there may be live cells beside it.
const INNER_COLUMNS: usize = 62;

#[derive(Debug, Default)]
pub struct Bits {
    frame: Rect,
    /// The words in a row.
    stride: usize,
    /// Those outside the live rows are zero.
    words: Vec<u64>,
    live: Rect,
}

impl Clone for Bits {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        (self.frame, self.stride, self.live) = (other.frame, other.stride, other.live);
    }
}

/// The cells of a word whose lowest bit is at `first`.
#[inline]
pub fn cells_of(mut word: u64, first: Coordinates) -> impl Iterator<Item = Coordinates> {
    std::iter::from_fn(move || {
        let column = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(Coordinates::new(first.x + i64::from(column), first.y))
    })
}

impl Bits {
    pub fn bounds(&self) -> Rect {
        self.live
    }

    /// The cell at (x, y) in the lowest bit, and the 63 to its right.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let (row, column) = ((y - self.frame.top) as usize, x - self.frame.left);
        if self.stride == 1 {
            let word = self.words.get(row).copied().unwrap_or(0);
            let shifted = if column >= 0 { word >> (column & 63) } else { word << (-column & 63) };
            return if column.unsigned_abs() < 64 { shifted } else { 0 };
        }
        if !(self.live.top..self.live.bottom).contains(&y) {
            return 0;
        }
        let words = self.rows(y, y + 1);
        let word = |index: i64| u128::from(words.get(index as usize).copied().unwrap_or(0));
        ((word(column >> 6) | word((column >> 6) + 1) << 64) >> (column & 63)) as u64
    }

    pub fn has(&self, cell: Coordinates) -> bool {
        self.word(cell.x, cell.y) & 1 == 1
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Coordinates> {
        (self.live.top..self.live.bottom).flat_map(move |y| {
            let words = (self.frame.left..).step_by(64).zip(self.rows(y, y + 1));
            words.flat_map(move |(x, &word)| cells_of(word, Coordinates::new(x, y)))
        })
    }

    /// Folds the words of a rectangle that holds all the cells.
    #[inline]
    pub fn fold(&self, area: Rect, start: u64, add: impl Fn(u64, u64) -> u64) -> u64 {
        if self.stride == 1 && area == self.live && !area.is_empty() {
            let shift = area.left - self.frame.left;
            return self.rows(area.top, area.bottom).iter().map(|it| it >> shift).fold(start, add);
        }
        let row = |y| (area.left..area.right).step_by(64).map(move |x| self.word(x, y));
        (area.top..area.bottom).flat_map(row).fold(start, add)
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.live.is_empty() {
            self.rows_mut(self.live.top, self.live.bottom).fill(0);
            self.live = Rect::default();
        }
    }

    pub fn insert(&mut self, cell: Coordinates) {
        self.make_room(Rect::of(cell));
        self.add_word(cell.x, cell.y, 1);
        self.live = self.live.including(Rect::of(cell));
    }

    pub fn add(&mut self, other: &Self, by: Coordinates) {
        self.live = self.combine(other, by, |own, theirs, _| own | theirs);
    }

    /// Adds cells, and gives those of them that are new.
    #[inline]
    pub fn claim(&mut self, other: &Self, by: Coordinates, mut give: impl FnMut(Coordinates)) {
        self.live = self.combine(other, by, |own, theirs, first| {
            cells_of(theirs & !own, first).for_each(&mut give);
            own | theirs
        });
    }

    /// Cells that both have go.
    pub fn toggle(&mut self, other: &Self, by: Coordinates) {
        let area = self.combine(other, by, |own, theirs, _| own ^ theirs);
        self.tighten(area);
    }

    pub fn remove(&mut self, other: &Self) {
        let (Rect { top, bottom, .. }, left, stride) = (self.live, self.frame.left, self.stride);
        if top < bottom {
            for (y, row) in (top..).zip(self.rows_mut(top, bottom).chunks_mut(stride)) {
                (left..).step_by(64).zip(row).for_each(|(x, word)| *word &= !other.word(x, y));
            }
            self.tighten(self.live);
        }
    }

    /// Becomes the union of copies of `other`, one moved by each offset.
    pub fn spread(&mut self, other: &Self, offsets: impl Iterator<Item = Coordinates> + Clone) {
        self.clear();
        let copies = offsets.clone().map(|by| other.live.moved(by));
        self.make_room(copies.fold(Rect::default(), Rect::including));
        offsets.for_each(|by| self.add(other, by));
    }

    /// Makes `next` the generation after this one.
    #[inline]
    pub fn step_into(&mut self, next: &mut Self, strips: &StripStepper, phase: Phase) {
        next.clear();
        if self.live.is_empty() {
            return;
        }
        let (reached, rows) = (self.live.grown(1), self.live.rows() + 2);
        let bottom = reached.top + rows.next_multiple_of(StripStepper::ROWS) as i64;
        let read = Rect { top: reached.top - 1, bottom: bottom + 1, ..reached };
        if read.width() > 64 {
            return self.step_wide(next, strips, phase, read);
        }
        if self.stride != 1 || !self.frame.contains(read) {
            self.reframe(read);
        }
        next.words.resize(self.words.len(), 0);
        (next.frame, next.stride) = (self.frame, 1);
        let from = self.rows(read.top, read.bottom);
        let Extent { columns, rows } = strips.step(from, next.rows_mut(reached.top, bottom), phase);
        if columns != 0 {
            next.live = Rect {
                left: self.frame.left + i64::from(columns.trailing_zeros()),
                top: reached.top + rows.start as i64,
                right: self.frame.right - i64::from(columns.leading_zeros()),
                bottom: reached.top + rows.end as i64,
            };
        }
    }

    /// In strips that overlap.
    fn step_wide(&self, next: &mut Self, strips: &StripStepper, phase: Phase, read: Rect) {
        next.make_room(read);
        let (mut from, mut to) = (Vec::new(), vec![0; read.rows() - 2]);
        for x in (read.left..read.right).step_by(INNER_COLUMNS) {
            from.clear();
            from.extend((read.top..read.bottom).map(|y| self.word(x - 1, y)));
            for row in strips.step(&from, &mut to, phase).rows {
                next.add_word(x, read.top + 1 + row as i64, to[row] << 1 >> 2);
            }
        }
        next.tighten(read);
    }

    /// `join` is also told the place of the words. Returns a rectangle that holds the result.
    #[inline]
    fn combine(
        &mut self,
        other: &Self,
        by: Coordinates,
        mut join: impl FnMut(u64, u64, Coordinates) -> u64,
    ) -> Rect {
        if other.live.is_empty() {
            return self.live;
        }
        let area = other.live.moved(by);
        self.make_room(area);
        let (left, stride) = (self.frame.left - by.x, self.stride);
        let rows = self.rows_mut(area.top, area.bottom);
        if stride == 1 && other.stride == 1 {
            let shift = other.frame.left - left;
            let (rightwards, leftwards) = (shift.max(0), (-shift).max(0));
            let theirs = other.rows(other.live.top, other.live.bottom);
            for (y, (own, theirs)) in (area.top..).zip(rows.iter_mut().zip(theirs)) {
                let first = Coordinates::new(left + by.x, y);
                *own = join(*own, theirs << rightwards >> leftwards, first);
            }
        } else {
            for (y, row) in (other.live.top..).zip(rows.chunks_mut(stride)) {
                for (x, own) in (left..).step_by(64).zip(row) {
                    *own = join(*own, other.word(x, y), Coordinates::new(x, y) + by);
                }
            }
        }
        self.live.including(area)
    }

    /// The live cells of the word must lie in the frame, and the caller mends the bounds.
    fn add_word(&mut self, x: i64, y: i64, word: u64) {
        let column = (x - self.frame.left) as usize;
        let both = u128::from(word) << (column % 64);
        let words = self.rows_mut(y, y + 1).iter_mut().skip(column / 64);
        words.zip([both as u64, (both >> 64) as u64]).for_each(|(own, part)| *own |= part);
    }

    /// Finds the bounds of the cells, all of which lie in `area`.
    fn tighten(&mut self, area: Rect) {
        self.live = Rect::default();
        if area.is_empty() {
            return;
        }
        let (words, stride) = (self.rows(area.top, area.bottom), self.stride);
        let is_live = |word: &u64| *word != 0;
        let ends = words.iter().position(is_live).zip(words.iter().rposition(is_live));
        let Some((first, last)) = ends else { return };
        let (mut left, mut right) = (i64::MAX, i64::MIN);
        for (index, x) in (0..stride).zip((self.frame.left..).step_by(64)) {
            let columns = words[index..].iter().step_by(stride).fold(0, |all, word| all | word);
            if columns != 0 {
                left = left.min(x + i64::from(columns.trailing_zeros()));
                right = x + 64 - i64::from(columns.leading_zeros());
            }
        }
        let y = |index: usize| area.top + (index / stride) as i64;
        self.live = Rect { left, top: y(first), right, bottom: y(last) + 1 };
    }

    #[inline]
    fn make_room(&mut self, area: Rect) {
        if !area.is_empty() && !self.frame.contains(area) {
            self.reframe(area.including(self.live));
        }
    }

    /// Puts a rectangle that holds the cells in the middle of a new frame.
    fn reframe(&mut self, area: Rect) {
        let stride = area.columns().div_ceil(64);
        let left = area.left - (64 * stride as i64 - area.width()) / 2;
        let slack = SLACK + area.height() / 8;
        let (right, top, bottom) =
            (left + 64 * stride as i64, area.top - slack, area.bottom + slack);
        let frame = Rect { left, top, right, bottom };
        let length = stride * frame.rows();
        if self.live.is_empty() {
            self.words.resize(length, 0);
            (self.frame, self.stride) = (frame, stride);
        } else {
            let empty = Self { frame, stride, words: vec![0; length], live: Rect::default() };
            let old = std::mem::replace(self, empty);
            self.add(&old, Coordinates::default());
        }
    }

    #[inline]
    fn rows(&self, top: i64, bottom: i64) -> &[u64] {
        &self.words[self.index(top)..self.index(bottom)]
    }

    #[inline]
    fn rows_mut(&mut self, top: i64, bottom: i64) -> &mut [u64] {
        let rows = self.index(top)..self.index(bottom);
        &mut self.words[rows]
    }

    #[inline]
    fn index(&self, y: i64) -> usize {
        (y - self.frame.top) as usize * self.stride
    }
}
