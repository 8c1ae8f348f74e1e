//! A short depth-first search from one node of the tree.
//!
//! It goes on until a path dies, ends as a ship, or reaches a state whose hash is low. There it
//! leaves a node for another walk. Paths that have merged thus stop at the same states, and are
//! seen to be alike although few states are kept.

use std::sync::Arc;

use fearless_simd::Level;
use life_engine::vectorized;
use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::path::Path;
use super::strip::Row;
use super::tree::{Node, Task};

/// A front counts as this many steps, so that an errand's steps bound its memory.
const STEPS_PER_FRONT: usize = 8;

/// A walk cannot see that its own paths have merged, so it stops more readily as it grows.
const ROWS_OF_A_LARGE_WALK: u64 = 256;

/// Gives the rows that obey the rule after a path, less some that can be seen to lead nowhere.
pub trait Lookahead {
    /// Forgets all but the path's rows.
    fn start(&mut self, path: &Path);

    /// The least row from `least` on that may come next.
    fn next_row(&mut self, path: &Path, least: Row) -> Option<Row>;

    /// Takes in the path's new row, and says whether anything may follow it.
    fn enter(&mut self, path: &Path) -> bool;

    /// Undoes `enter`, whatever that said.
    fn leave(&mut self, path: &Path);

    /// Whether it has no room to go deeper.
    fn is_full(&self) -> bool {
        false
    }
}

/// Which of the fronts that end at an index belong to one share.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Split {
    pub index: usize,
    /// Counted from 0.
    pub number: u32,
    pub count: u32,
}

/// What walks are asked, and what they bring back.
#[derive(Default)]
pub struct Errand {
    pub split: Option<Split>,
    /// Every path stops at this index.
    pub horizon: Option<usize>,
    /// The rows that may still be tried.
    pub steps: usize,
    pub fronts: Vec<Task>,
    pub ships: Vec<Node>,
    /// The longest front met, if it ends after `record`.
    pub longest: Option<Node>,
    pub record: usize,
}

pub trait Walk: Send {
    /// Works on a task, and says whether it is finished. If not, its cursor has moved on.
    fn walk(&mut self, task: &mut Task, errand: &mut Errand) -> bool;
}

pub struct Walker<L> {
    path: Path,
    lookahead: L,
    level: Level,
    /// Rough states below this are those at which a path stops.
    low_state: u64,
    longest_walk: usize,
    /// In this walk.
    rows_taken: u64,
}

impl<L: Lookahead + Send> Walk for Walker<L> {
    fn walk(&mut self, task: &mut Task, errand: &mut Errand) -> bool {
        vectorized!(self.level, _ => self.search(task, errand))
    }
}

#[expect(clippy::inline_always, reason = "it is compiled for each set of vector instructions")]
impl<L: Lookahead> Walker<L> {
    pub fn new(lane: Arc<Lane>, lookahead: L) -> Self {
        let (low_state, longest_walk) = (u64::MAX / lane.stride() as u64, lane.longest_walk());
        Self {
            path: Path::new(lane),
            lookahead,
            level: Level::new(),
            low_state,
            longest_walk,
            rows_taken: 0,
        }
    }

    #[inline(always)]
    fn search(&mut self, task: &mut Task, errand: &mut Errand) -> bool {
        self.rows_taken = 0;
        self.path.start_from(&task.node);
        self.lookahead.start(&self.path);
        // The rows of the cursor are taken again for as long as the lookahead allows them.
        let mut cursor = &task.cursor[..];
        let mut least = cursor.first().copied().unwrap_or(0);
        loop {
            if errand.steps == 0 && cursor.len() <= 1 {
                task.cursor = self.path.walked().iter().copied().chain([least]).collect();
                return false;
            }
            errand.steps = errand.steps.saturating_sub(1);
            let next = self.lookahead.next_row(&self.path, least);
            cursor = if next == Some(least) && !cursor.is_empty() { &cursor[1..] } else { &[] };
            if let Some(row) = next {
                if !self.path.push(row) {
                    (least, cursor) = (row + 1, &[]);
                    continue;
                }
                self.rows_taken += 1;
                if self.lookahead.enter(&self.path) && self.goes_on(&task.node, errand) {
                    least = cursor.first().copied().unwrap_or(0);
                    continue;
                }
            } else if self.path.walked().is_empty() {
                return true;
            }
            self.lookahead.leave(&self.path);
            (least, cursor) = (self.path.pop() + 1, &[]);
        }
    }

    /// Deals with a path that has just got longer, and says whether this walk goes on with it.
    #[inline(always)]
    fn goes_on(&self, start: &Arc<Node>, errand: &mut Errand) -> bool {
        let (path, index) = (&self.path, self.path.index());
        let is_anothers = |split: Split| {
            index == split.index && path.state() % u128::from(split.count) != split.number.into()
        };
        if errand.split.is_some_and(is_anothers) {
            return false;
        }
        if path.population() == 0 && index >= path.lane.given.len() {
            let wanted = path.lane.schedule.wanted;
            let is_ours = errand.split.is_none_or(|it| it.number == 0 || index >= it.index);
            if path.marks() & wanted == wanted && is_ours {
                errand.ships.push(self.node(start));
            }
            return false;
        }
        if index > errand.record {
            (errand.record, errand.longest) = (index, Some(self.node(start)));
        }
        let must_stop = path.walked().len() >= self.longest_walk || self.lookahead.is_full();
        let may_stop = match errand.horizon {
            Some(horizon) => index >= horizon,
            None => {
                path.rough_state()
                    < self.low_state.saturating_mul(1 + self.rows_taken / ROWS_OF_A_LARGE_WALK)
            }
        };
        if must_stop || may_stop {
            // A ship thins out towards its end, so sparse fronts go first.
            let priority = index + path.population() as usize;
            let node = Arc::new(self.node(start));
            errand.fronts.push(Task { node, cursor: Vec::new(), priority });
            errand.steps = errand.steps.saturating_sub(STEPS_PER_FRONT);
        }
        !(must_stop || may_stop)
    }

    fn node(&self, parent: &Arc<Node>) -> Node {
        let path = &self.path;
        Node {
            parent: Some(parent.clone()),
            rows: path.walked().into(),
            end: path.index(),
            marks: path.marks(),
            state: path.state(),
        }
    }
}
