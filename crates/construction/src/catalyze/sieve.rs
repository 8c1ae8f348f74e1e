//! Which of 64 last catalysts bring back one that would be lost.
//!
//! All 64 reactions run together, with a word for each cell and a bit of it for each reaction. Only
//! the cells that can still affect the lost catalyst by its deadline are stepped, so the area
//! shrinks in the end. Cells outside that cone may be wrong, and are never read.

use life_domain::{Coordinates, Rect};
use life_engine::StripStepper;

use super::losses::Loss;
use super::reaction::Reaction;
use crate::form::Placed;
use crate::stepper::Stepper;

const MAX_WORDS: u64 = 1 << 19;

/// Around the cone, for the cells that the stepper reads or writes beyond those asked for.
const MARGIN: i64 = StripStepper::ROWS as i64 + 2;

pub struct Sieve {
    max_words: usize,
    frame: Rect,
    /// Both are all zeros between batches.
    now: Vec<u64>,
    next: Vec<u64>,
}

impl Sieve {
    pub const LANES: usize = 64;

    pub fn new(max_bytes: u64) -> Self {
        let max_words = MAX_WORDS.min(max_bytes / 16) as usize;
        Self { max_words, frame: Rect::default(), now: Vec::new(), next: Vec::new() }
    }

    /// A bit for each catalyst of the batch that is not ruled out. They come with their times, in
    /// order, and the reaction stands at the first of those.
    pub fn hopeful(
        &mut self,
        reaction: &Reaction,
        batch: &[(Placed, i64)],
        loss: Option<&Loss>,
        stepper: &Stepper,
    ) -> u64 {
        let Some((loss, strips)) = loss.zip(stepper.strips.as_ref()) else { return u64::MAX };
        let cone = |time| loss.zone.grown(loss.deadline - time);
        self.frame = cone(reaction.time).grown(MARGIN);
        let words = self.frame.area();
        if words > self.max_words {
            return u64::MAX;
        } else if words > self.now.len() {
            (self.now, self.next) = (vec![0; words], vec![0; words]);
        }
        let watched = reaction.catalysts[loss.index];
        let mut live = Rect::default();
        self.add(reaction.board.layers[0].cells(), u64::MAX, cone(reaction.time), &mut live);
        let (mut added, mut hopeful, mut waiting) = (0, 0, (0..).zip(batch).peekable());
        let mut disturbed = if watched.was_disturbed { u64::MAX } else { 0 };
        for time in reaction.time..loss.deadline {
            while let Some((lane, (catalyst, _))) = waiting.next_if(|(_, it)| it.1 == time) {
                let (shape, by) = catalyst.at(time);
                self.add(shape.cells.iter().map(|&it| it + by), 1 << lane, cone(time), &mut live);
                added |= 1 << lane;
                hopeful |= u64::from(time < loss.since) << lane;
            }
            let area = live.grown(1).within(cone(time + 1));
            if !live.is_empty() && !area.is_empty() {
                let (stride, first) = (self.frame.columns(), self.index(area.left, area.top));
                let words = (&self.now[first - stride - 1..], &mut self.next[first..]);
                let size = (area.columns(), area.rows());
                strips.step_slices(words, stride, size, stepper.phase(time));
                std::mem::swap(&mut self.now, &mut self.next);
                live = self.spread(live, area);
            }
            let (shape, by) = watched.object.at(time + 1);
            let whole = shape.zone().fold(u64::MAX, |whole, (at, is_alive)| {
                let word = self.now[self.index(at.x + by.x, at.y + by.y)];
                whole & if is_alive { word } else { !word }
            });
            disturbed |= !whole;
            hopeful |= whole & disturbed & added;
        }
        self.clear(live);
        hopeful
    }

    #[inline]
    fn index(&self, x: i64, y: i64) -> usize {
        ((y - self.frame.top) * self.frame.width() + x - self.frame.left) as usize
    }

    #[inline]
    fn add(
        &mut self,
        cells: impl Iterator<Item = Coordinates>,
        lanes: u64,
        cone: Rect,
        live: &mut Rect,
    ) {
        cells.filter(|&cell| cone.contains(Rect::of(cell))).for_each(|cell| {
            let index = self.index(cell.x, cell.y);
            self.now[index] |= lanes;
            *live = live.including(Rect::of(cell));
        });
    }

    /// The bounds, with each side moved out to that of the stepped area if a cell was born there.
    /// They never shrink, so a step overwrites all that an earlier one left.
    fn spread(&self, live: Rect, area: Rect) -> Rect {
        let any = |all: u64, word: &u64| all | word;
        let row =
            |y| self.now[self.index(area.left, y)..self.index(area.right, y)].iter().fold(0, any);
        let column = |x| {
            let words = &self.now[self.index(x, area.top)..self.index(x, area.bottom)];
            words.iter().step_by(self.frame.columns()).fold(0, any)
        };
        Rect {
            left: live.left - i64::from(area.left < live.left && column(area.left) != 0),
            top: live.top - i64::from(area.top < live.top && row(area.top) != 0),
            right: live.right + i64::from(area.right > live.right && column(live.right) != 0),
            bottom: live.bottom + i64::from(area.bottom > live.bottom && row(live.bottom) != 0),
        }
    }

    /// Beside the cone, the cells that are stepped unasked may have spread further than the bounds.
    fn clear(&mut self, live: Rect) {
        let Rect { left, top, right, bottom } = live.grown(1);
        for y in (top..=bottom).filter(|_| !live.is_empty()) {
            let row = self.index(left, y)..self.index(right + StripStepper::ROWS as i64, y);
            self.now[row.clone()].fill(0);
            self.next[row].fill(0);
        }
    }
}
