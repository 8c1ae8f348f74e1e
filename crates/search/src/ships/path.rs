//! The last rows of a ship that is being built, and the checks on a new one that need no rule.
//!
//! Rows stand at positions in a buffer. A position and its row's index agree in the schedule.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::lane::Lane;
use super::schedule::{ALIVE, LOPSIDED, Marks, Slot};
use super::stencil::Fixed;
use super::strip::Row;
use super::tree::Node;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Path {
    pub lane: Arc<Lane>,
    pub period: usize,
    pub slots: Vec<Slot>,
    pub rows: Vec<Row>,
    /// The position of the next row.
    pub end: usize,
    /// The position after the rows of the node that it started from, and the index there.
    start: (usize, usize),
    /// For each value of `end`: the marks, and the live cells among the rows of the history.
    totals: Vec<(Marks, u32)>,
}

impl Path {
    pub fn new(lane: Arc<Lane>) -> Self {
        let (period, cycle) = (lane.strip.period(), &lane.schedule.slots);
        let length = Self::length(&lane);
        let slots = cycle.iter().cycle().take(length).cloned().collect();
        let (rows, totals) = (vec![0; length], vec![(0, 0); length]);
        Self { lane, period, slots, rows, end: 0, start: (0, 0), totals }
    }

    /// A lookahead sees three periods further either way.
    pub fn length(lane: &Lane) -> usize {
        let schedule = &lane.schedule;
        schedule.history + schedule.slots.len() + lane.longest_walk() + 6 * lane.strip.period()
    }

    /// Makes it end with the rows of a node.
    #[inline]
    pub fn start_from(&mut self, node: &Node) {
        let (history, cycle) = (self.lane.schedule.history, self.lane.schedule.slots.len());
        let behind = history + 2 * self.period;
        self.end = behind + (node.end + cycle - behind % cycle) % cycle;
        self.start = (self.end, node.end);
        node.copy_last_rows(&mut self.rows[self.end - behind..self.end]);
        self.totals[self.end] = (node.marks, self.history().iter().map(|it| it.count_ones()).sum());
    }

    /// The index of the next row.
    #[inline]
    pub fn index(&self) -> usize {
        self.start.1 + self.end - self.start.0
    }

    /// The rows since the start.
    #[inline]
    pub fn walked(&self) -> &[Row] {
        &self.rows[self.start.0..self.end]
    }

    #[inline]
    fn history(&self) -> &[Row] {
        &self.rows[self.end - self.lane.schedule.history..self.end]
    }

    #[inline]
    pub fn marks(&self) -> Marks {
        self.totals[self.end].0
    }

    /// The live cells of the history. With none, the ship has ended.
    #[inline]
    pub fn population(&self) -> u32 {
        self.totals[self.end].1
    }

    #[inline]
    pub fn earlier(&self, position: usize) -> usize {
        position - self.slots[position].earlier.distance
    }

    #[inline]
    pub fn later(&self, position: usize) -> usize {
        position + self.slots[position].later.distance
    }

    /// What a front, a gutter or a diagonal mirror says of the next row, unless they disagree.
    #[inline]
    pub fn fixed(&self) -> Option<Fixed> {
        let mut fixed = Fixed { cells: self.lane.strip.gutter, alive: 0 };
        for image in &self.slots[self.end].images {
            fixed.cells |= 1 << image.bit;
            fixed.alive |= (self.rows[self.end - image.distance] >> image.source & 1) << image.bit;
        }
        match self.lane.given.get(self.index()) {
            Some(&Some(row)) => fixed.allows(row).then(|| Fixed::whole(row)),
            _ => Some(fixed),
        }
    }

    /// Adds a row, unless the ship's mirror image comes first.
    #[inline]
    pub fn push(&mut self, row: Row) -> bool {
        let (lane, (before, population)) = (&*self.lane, self.totals[self.end]);
        if lane.halves && before & LOPSIDED == 0 && row > lane.strip.mirror(row) {
            return false;
        }
        self.rows[self.end] = row;
        let mut marks = before | if row == 0 { 0 } else { ALIVE };
        for &(link, mark) in &self.slots[self.end].twins {
            let twin = lane.strip.mirror_if(link.is_mirrored, self.rows[self.end - link.distance]);
            marks |= if twin == row { 0 } else { mark };
        }
        let forgotten = self.rows[self.end - lane.schedule.history];
        self.end += 1;
        self.totals[self.end] = (marks, population + row.count_ones() - forgotten.count_ones());
        true
    }

    #[inline]
    pub fn pop(&mut self) -> Row {
        self.end -= 1;
        self.rows[self.end]
    }

    /// Names all that decides how the path can go on.
    pub fn state(&self) -> u128 {
        let slot = self.end % self.lane.schedule.slots.len();
        let seed = (slot as u64) << 8 | u64::from(self.marks());
        xxh3_128_with_seed(bytemuck::cast_slice(self.history()), seed)
    }

    /// A quick and rough hash of the state.
    #[inline]
    pub fn rough_state(&self) -> u64 {
        let rows = [1, 2, self.period + 1].map(|back| self.rows[self.end - back]);
        let mix = |hash: u64, row: u64| (hash.rotate_left(26) ^ row).wrapping_mul(GOLDEN_RATIO);
        rows.into_iter().fold(mix(0, self.population().into()), mix)
    }
}
