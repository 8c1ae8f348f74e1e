//! The recursion: a node's centre, some generations on, from the same for smaller nodes.
//!
//! Here are the steps shorter than a node's own. Those of a quarter of its side are in `wave`.

use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::Zeroable;
use life_domain::pattern::descend;

use super::breadth::Breadth;
use super::builder::Builder;
use super::leaf::{Leaf, LeafKernel};
use super::store::{EMPTY, Id, Stop, Store, UNKNOWN};
use crate::thresholds::Thresholds;

const MAX_WIDTH: usize = 256;

/// A step of 2^`exponent` generations, in waves of at most `width` nodes.
#[derive(Clone, Copy)]
pub struct Step {
    pub exponent: u32,
    pub odd: bool,
    pub width: usize,
}

pub fn width_for(store: &Store<impl Leaf>, thresholds: &Thresholds) -> usize {
    (store.nodes.capacity() / thresholds.entries_per_wave_node).clamp(1, MAX_WIDTH)
}

/// One attempt at a step, by all its threads.
pub struct Attempt<'a, K: LeafKernel> {
    pub store: &'a Store<K::Leaf>,
    pub kernel: &'a K,
    pub step: Step,
    pub threads: usize,
    pub thresholds: &'a Thresholds,
    /// Set by the first thread that stops, for whatever reason.
    pub is_over: AtomicBool,
    /// Set by a thread that has found nothing to claim, until one that has work has left it some.
    pub wants_work: AtomicBool,
}

/// One thread's part in it.
pub struct Future<'a, K: LeafKernel> {
    pub store: &'a Store<K::Leaf>,
    pub builder: Builder<'a, K::Leaf>,
    is_over: &'a AtomicBool,
    pub wants_work: &'a AtomicBool,
    /// Threads go through a node's quarters in different orders.
    first_quarter: usize,
    pub kernel: &'a K,
    pub step: Step,
    /// The work that it may still do, in nodes.
    work_left: usize,
    pub breadth: Breadth,
    /// The nodes of a wave at the base level, and their results.
    pub leaves: Vec<[&'a K::Leaf; 4]>,
    pub centres: Vec<K::Leaf>,
}

impl<'a, K: LeafKernel> Future<'a, K> {
    /// The level of a node of four leaves.
    pub(super) const BASE: u32 = K::Leaf::LEVEL + 1;

    pub fn new(attempt: &'a Attempt<K>, thread: u32) -> Self {
        let Attempt { store, kernel, step, threads, thresholds, ref is_over, ref wants_work } =
            *attempt;
        Self {
            store,
            builder: Builder::new(store, thread, threads),
            is_over,
            wants_work,
            first_quarter: [0, 3, 1, 2][thread as usize % 4],
            kernel,
            step,
            work_left: thresholds.min_slice_nodes.max(thresholds.waves_per_slice * step.width),
            breadth: Breadth::default(),
            leaves: Vec::new(),
            centres: Vec::new(),
        }
    }

    /// Tries the step on the root, and then calls the other threads off.
    pub fn of_root(&mut self, root: Id, level: u32) -> Result<Id, Stop> {
        let future = self.of(root, level);
        self.is_over.store(true, Ordering::Relaxed);
        future
    }

    /// The centre of a node after the step, which is at most a quarter of the node's side.
    fn of(&mut self, node: Id, level: u32) -> Result<Id, Stop> {
        if node == EMPTY {
            return Ok(EMPTY);
        }
        if level == self.step.exponent + 2 && level >= Self::BASE {
            return self.full_step(node, level);
        }
        self.builder.reserve()?;
        let memo = self.builder.node([
            node,
            self.step.exponent << 1 | Id::from(self.step.odd),
            UNKNOWN,
            UNKNOWN,
        ]);
        if self.store.future(memo) == UNKNOWN {
            let future = if level == Self::BASE {
                self.run_leaves(self.store.children(node), 1 << self.step.exponent)
            } else {
                descend(level, || self.short_step(node, level))?
            };
            self.store.set_future(memo, future);
        }
        Ok(self.store.future(memo))
    }

    /// Only the second half of the recursion takes time. The first just takes centres.
    fn short_step(&mut self, node: Id, level: u32) -> Result<Id, Stop> {
        self.check()?;
        let centres = self.ninths(node).map(|ninth| self.centre(ninth, level - 1));
        let quarters = quarters(centres).map(|children| self.builder.node(children));
        let pinned = self.builder.pinned.len();
        self.builder.pinned.extend(quarters);
        let mut futures = [EMPTY; 4];
        for index in [0, 1, 2, 3].map(|index| index ^ self.first_quarter) {
            futures[index] = self.of(quarters[index], level - 1)?;
            self.builder.pinned.push(futures[index]);
        }
        self.builder.reserve()?;
        self.builder.pinned.truncate(pinned);
        self.spend(1);
        Ok(self.builder.node(futures))
    }

    fn centre(&mut self, children: [Id; 4], level: u32) -> Id {
        if children == [EMPTY; 4] {
            EMPTY
        } else if level == Self::BASE {
            self.run_leaves(children, 0)
        } else {
            let inner = [0, 1, 2, 3].map(|i| self.store.children(children[i])[3 - i]);
            self.builder.node(inner)
        }
    }

    fn run_leaves(&mut self, leaves: [Id; 4], generations: usize) -> Id {
        let (leaves, mut centre) = (leaves.map(|leaf| self.store.cells(leaf)), [K::Leaf::zeroed()]);
        self.kernel.centres(&[leaves], generations, self.step.odd, &mut centre);
        self.builder.leaf(&centre[0])
    }

    /// The children of the nine half-sized squares that overlap in a node, in reading order.
    #[inline(always)]
    pub(super) fn ninths(&self, node: Id) -> [[Id; 4]; 9] {
        let [nw, ne, sw, se] = self.store.children(node);
        let store = &self.store;
        let (nw, ne, sw, se) =
            (store.children(nw), store.children(ne), store.children(sw), store.children(se));
        let across = |west: [Id; 4], east: [Id; 4]| [west[1], east[0], west[3], east[2]];
        let down = |north: [Id; 4], south: [Id; 4]| [north[2], north[3], south[0], south[1]];
        let (north, south) = (across(nw, ne), across(sw, se));
        [nw, north, ne, down(nw, sw), down(north, south), down(ne, se), sw, south, se]
    }

    #[inline(always)]
    pub(super) fn check(&mut self) -> Result<(), Stop> {
        if self.work_left == 0 || self.is_over.load(Ordering::Relaxed) {
            Err(Stop::SliceEnded)
        } else {
            self.builder.reserve()
        }
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }
}

/// The four 2x2 groups of a 3x3 arrangement.
#[inline(always)]
pub fn quarters(nine: [Id; 9]) -> [[Id; 4]; 4] {
    let from = |first: usize| [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]];
    [from(0), from(1), from(3), from(4)]
}
