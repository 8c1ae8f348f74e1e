//! The fronts that wait for a walk, in a bounded memory.
//!
//! While there is room, the short and sparse ones go first. Then a limit is set, and those below it
//! go deepest first, which makes the queue shrink. If those beyond it still outgrow the memory, they
//! are dropped, and the lane is searched again with twice the limit.
//!
//! A state that has been walked from is not walked from again, unless it is known to lead to a ship.
//! That loses no proof. It can lose a second ship with the same tail, so a lane in which that may
//! have happened is searched again too.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::strip::Row;
use super::tree::{Node, Task, release};
use super::walk::{Errand, Split};

/// What a state takes in a hash table at the worst, which is while that grows.
const BYTES_PER_STATE: usize = 56;

/// How a walk on a task came out.
pub struct Report {
    pub task: Task,
    pub was_begun: bool,
    pub is_finished: bool,
    /// How many of the errand's fronts it left.
    pub fronts: usize,
}

/// All that is known of a lane, besides its queue.
#[derive(Default, Serialize, Deserialize)]
pub struct Knowledge {
    pub split: Option<Split>,
    /// States that have been walked from, and led on.
    seen: FxHashSet<u128>,
    /// States that lead to a ship.
    fruitful: FxHashSet<u128>,
    /// The priority below which the deepest goes first.
    limit: Option<usize>,
    pass: Pass,
    /// The rows of ships that nobody has been told of.
    pub ships: VecDeque<Vec<Row>>,
    pub longest: Vec<Row>,
}

/// What has happened since the lane was last begun.
#[derive(Default, Serialize, Deserialize)]
struct Pass {
    has_dropped: bool,
    has_skipped: bool,
    has_borne_fruit: bool,
}

pub struct Frontier {
    lane: Arc<Lane>,
    pub knowledge: Knowledge,
    /// By priority.
    queue: BTreeMap<usize, Vec<Task>>,
    waiting: usize,
    /// Of all the nodes.
    bytes: usize,
    memory: usize,
    /// The index at which the last task that was taken ends.
    pub depth: usize,
}

impl Frontier {
    pub fn new(lane: Arc<Lane>, split: Option<Split>, memory: usize) -> Self {
        let mut frontier =
            Self::restored(lane, Knowledge { split, ..Knowledge::default() }, [], 0, memory);
        frontier.begin();
        frontier
    }

    pub fn restored(
        lane: Arc<Lane>,
        knowledge: Knowledge,
        tasks: impl IntoIterator<Item = Task>,
        bytes: usize,
        memory: usize,
    ) -> Self {
        let queue = BTreeMap::new();
        let mut frontier = Self { lane, knowledge, queue, waiting: 0, bytes, memory, depth: 0 };
        tasks.into_iter().for_each(|task| frontier.put(task));
        frontier
    }

    fn begin(&mut self) {
        (self.knowledge.pass, self.knowledge.seen) = Default::default();
        self.lane.roots().for_each(|root| self.add(root));
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.queue.values().flatten()
    }

    fn add(&mut self, task: Task) {
        let is_beyond = self.knowledge.limit.is_some_and(|limit| task.priority >= limit);
        if self.bytes > self.memory || (is_beyond && self.knowledge.pass.has_dropped) {
            self.knowledge.pass.has_dropped = true;
        } else {
            self.bytes += task.node.bytes();
            self.put(task);
        }
    }

    pub fn put(&mut self, task: Task) {
        self.waiting += 1;
        self.queue.entry(task.priority).or_default().push(task);
    }

    pub fn take(&mut self) -> Option<Task> {
        let (&priority, tasks) = match self.knowledge.limit {
            None => self.queue.iter_mut().next(),
            Some(limit) => self.queue.range_mut(..limit).next_back(),
        }?;
        let task = tasks.pop()?;
        if tasks.is_empty() {
            self.queue.remove(&priority);
        }
        (self.waiting, self.depth) = (self.waiting - 1, task.node.end);
        Some(task)
    }

    /// Takes in what the walks of an errand have brought back.
    pub fn receive(&mut self, reports: impl Iterator<Item = Report>, errand: &mut Errand) {
        for ship in errand.ships.drain(..) {
            for node in ship.lineage().skip(1) {
                self.knowledge.pass.has_borne_fruit |= self.knowledge.fruitful.insert(node.state);
            }
            self.knowledge.ships.push_back(ship.all_rows());
        }
        if let Some(node) = errand.longest.take().filter(|it| it.end > self.knowledge.longest.len())
        {
            self.knowledge.longest = node.all_rows();
        }
        let mut fronts = errand.fronts.drain(..);
        for Report { mut task, was_begun, is_finished, fronts: count } in reports {
            // A walk that led nowhere is as quickly made again as remembered.
            let is_wanted = was_begun || (is_finished && count == 0) || self.mark_seen(&task.node);
            for front in fronts.by_ref().take(count) {
                if is_wanted && !self.is_repeat(&front.node) {
                    self.add(front);
                }
            }
            if is_wanted && !is_finished {
                // A front with very many successors must not keep those waiting.
                task.priority += 1;
                self.put(task);
            } else {
                self.bytes = self.bytes.saturating_sub(release(task.node));
            }
        }
        self.keep_to_the_memory();
    }

    /// Until a front and a split are behind it, a node's future depends on more than its state.
    fn is_free(&self, node: &Node) -> bool {
        let split = self.knowledge.split.map_or(0, |split| split.index);
        node.parent.is_some() && node.end >= split.max(self.lane.given.len())
    }

    fn is_repeat(&mut self, node: &Node) -> bool {
        let is_repeat = self.is_free(node)
            && self.knowledge.seen.contains(&node.state)
            && !self.knowledge.fruitful.contains(&node.state);
        self.knowledge.pass.has_skipped |= is_repeat;
        is_repeat
    }

    /// Says whether it is no repeat.
    fn mark_seen(&mut self, node: &Node) -> bool {
        !self.is_free(node) || self.knowledge.seen.insert(node.state) || !self.is_repeat(node)
    }

    fn keep_to_the_memory(&mut self) {
        match self.knowledge.limit {
            None if self.bytes > self.memory / 2 => {
                let first = self.queue.keys().next().copied().unwrap_or(0);
                self.knowledge.limit = Some(2 * first + self.lane.longest_walk());
            }
            Some(limit) if self.bytes > self.memory / 4 * 3 => {
                for task in self.queue.split_off(&limit).into_values().flatten() {
                    self.bytes = self.bytes.saturating_sub(release(task.node));
                    (self.waiting, self.knowledge.pass.has_dropped) = (self.waiting - 1, true);
                }
            }
            _ => {}
        }
    }

    /// Whether the walks should all come back before they go on.
    pub fn needs_a_pause(&self) -> bool {
        !self.knowledge.ships.is_empty() || self.has_seen_too_much()
    }

    fn has_seen_too_much(&self) -> bool {
        self.knowledge.seen.len() * BYTES_PER_STATE > (self.memory + self.bytes) / 5
    }

    /// Readies it for more walks while none is out, and says whether there is anything to do.
    pub fn has_more(&mut self) -> bool {
        if self.has_seen_too_much() {
            self.forget();
        }
        let limit = self.knowledge.limit.unwrap_or(usize::MAX);
        if self.queue.range(..limit).next().is_some() {
            return true;
        }
        let Pass { has_dropped, has_skipped, has_borne_fruit } = self.knowledge.pass;
        self.knowledge.limit =
            self.knowledge.limit.filter(|_| has_dropped).map(|it| it.saturating_mul(2));
        self.keep_to_the_memory();
        if self.waiting == 0 && (has_dropped || (has_skipped && has_borne_fruit)) {
            self.bytes = 0;
            self.begin();
        }
        self.waiting > 0
    }

    /// Keeps only the states that the waiting fronts came through, so that none runs in a circle.
    fn forget(&mut self) {
        let mut seen = std::mem::take(&mut self.knowledge.seen);
        seen.clear();
        for task in self.tasks() {
            let walked = task.node.lineage().skip(task.cursor.is_empty().into());
            walked.take_while(|node| self.is_free(node) && seen.insert(node.state)).for_each(drop);
        }
        self.knowledge.seen = seen;
    }
}
