//! Parting one search among machines that do not talk to each other.
//!
//! All search as far as one index, and there each keeps the fronts whose state hashes to it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::columns::Columns;
use super::lane::Lane;
use super::tree::Task;
use super::walk::{Errand, Split, Walk, Walker};

/// A few fronts lead to most of the work, so each share needs many to get its part of those.
const FRONTS_PER_SHARE: usize = 1 << 13;
const MOST_FRONTS: usize = 1 << 19;

/// A search that has not spread after this many periods of rows is a small one.
const MOST_PERIODS: usize = 8;

/// One of several parts of a search, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    number: u32,
    count: u32,
}

impl Default for Share {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl Share {
    /// Nothing, unless the number is from 1 to the count.
    #[must_use]
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    #[must_use]
    pub fn is_whole(self) -> bool {
        self.count == 1
    }

    /// Every machine has to arrive at the same index, whatever its memory. So the fronts are counted
    /// with the lookahead that needs none.
    pub(super) fn split(self, lane: &Arc<Lane>) -> Option<Split> {
        if self.is_whole() {
            return None;
        }
        let enough = FRONTS_PER_SHARE.saturating_mul(self.count as usize).min(MOST_FRONTS);
        let first = lane.roots().map(|root| root.node.end).fold(lane.given.len(), usize::max) + 1;
        let last = first + MOST_PERIODS * lane.strip.period();
        let mut walker = Walker::new(lane.clone(), Columns::new(lane));
        let has_spread = |&index: &usize| has_fronts(&mut walker, lane, index, enough);
        let index = (first..last).step_by(lane.strip.period().div_ceil(2)).find(has_spread);
        Some(Split { index: index.unwrap_or(last), number: self.number - 1, count: self.count })
    }
}

/// Whether so many fronts end at an index, or it takes too long to tell.
fn has_fronts(walker: &mut dyn Walk, lane: &Lane, index: usize, enough: usize) -> bool {
    const STEPS: usize = 1 << 12;
    let (mut tasks, mut count): (Vec<Task>, _) = (lane.roots().collect(), 0);
    let mut errand = Errand { horizon: Some(index), record: usize::MAX, ..Errand::default() };
    let mut steps = 0;
    while let Some(mut task) = tasks.pop() {
        errand.steps = STEPS;
        if !walker.walk(&mut task, &mut errand) {
            tasks.push(task);
        }
        steps += STEPS - errand.steps;
        count += errand.fronts.extract_if(.., |front| front.node.end >= index).count();
        tasks.append(&mut errand.fronts);
        errand.ships.clear();
        if count >= enough || steps >= 16 * enough {
            return true;
        }
    }
    false
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = |(number, count): (&str, &str)| {
            Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        text.split_once('/').and_then(share).ok_or("write a share from 1/N to N/N, such as 3/8")
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
