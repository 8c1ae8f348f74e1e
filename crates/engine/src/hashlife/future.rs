//! The recursion: a node's centre, some generations on, from the same for smaller nodes.
//!
//! Here are the steps shorter than a node's own. Those of a quarter of its side are in `wave`.

use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::Zeroable;
use life_domain::Phase;
use life_domain::pattern::descend;

use super::breadth::Breadth;
use super::builder::Builder;
use super::leaf::{Leaf, LeafKernel};
use super::store::{EMPTY, Id, Stop, Store, UNKNOWN};
use super::table::Key;
use crate::thresholds::Thresholds;

const MAX_WIDTH: usize = 256;

/// A step in which a signal crosses at most 2^`exponent` cells, in waves of at most `width` nodes.
#[derive(Clone, Copy)]
pub struct Step {
    pub exponent: u32,
    pub phase: Phase,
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
        let future = self.short_step(root, level);
        self.is_over.store(true, Ordering::Relaxed);
        future
    }

    /// The centre of a node after a step of less than a quarter of its side. Only the second half
    /// of the recursion takes time. The first just takes centres.
    fn short_step(&mut self, node: Id, level: u32) -> Result<Id, Stop> {
        self.check()?;
        let centres = self.centres_of(self.ninths(node), level - 1)?;
        for children in quarters(centres) {
            self.builder.order(children);
        }
        let first = self.builder.pin_orders()?;
        let futures = if level - 1 == self.step.exponent + 2 {
            self.complete(first, level - 1)?;
            self.futures(first)
        } else {
            self.short_futures(first, level - 1)?
        };
        self.builder.reserve()?;
        self.builder.pinned.truncate(first);
        self.spend(1);
        Ok(self.builder.node(futures))
    }

    /// The futures of the four nodes that are pinned from `first` on.
    fn short_futures(&mut self, first: usize, level: u32) -> Result<[Id; 4], Stop> {
        let nodes: [Id; 4] = std::array::from_fn(|index| self.builder.pinned[first + index]);
        let step =
            self.step.exponent << u8::BITS | Id::try_from(self.step.phase.index()).unwrap_or(0);
        let memo = |node| if node == EMPTY { [EMPTY; 4] } else { [node, step, UNKNOWN, UNKNOWN] };
        let memos = self.builder.nodes(&[
            memo(nodes[0]),
            memo(nodes[1]),
            memo(nodes[2]),
            memo(nodes[3]),
        ])?;
        for index in [0, 1, 2, 3].map(|index| index ^ self.first_quarter) {
            if self.store.future(memos[index]) == UNKNOWN {
                let future = if level == Self::BASE {
                    let generations = 1 << (self.step.exponent - K::REACH_LEVEL);
                    self.run_leaves([self.store.children(nodes[index])], generations)?[0]
                } else {
                    descend(level, || self.short_step(nodes[index], level))?
                };
                self.store.set_future(memos[index], future);
            }
            self.builder.pinned.push(self.store.future(memos[index]));
        }
        Ok(std::array::from_fn(|index| self.store.future(memos[index])))
    }

    /// `level` is that of the nodes, which are given by their children.
    #[inline(always)]
    fn centres_of(&mut self, mut nodes: [[Id; 4]; 9], level: u32) -> Result<[Id; 9], Stop> {
        if level == Self::BASE {
            return self.run_leaves(nodes, 0);
        }
        for children in &mut nodes {
            for (place, child) in children.iter_mut().enumerate() {
                *child = self.store.children(*child)[3 - place];
            }
        }
        self.builder.nodes(&nodes)
    }

    fn run_leaves<const N: usize>(
        &mut self,
        nodes: [[Id; 4]; N],
        generations: usize,
    ) -> Result<[Id; N], Stop> {
        self.builder.reserve()?;
        let (store, mut centres) = (self.store, [K::Leaf::zeroed(); N]);
        let mut leaves = [[store.cells(EMPTY); 4]; N];
        for (cells, &leaf) in leaves.as_flattened_mut().iter_mut().zip(nodes.as_flattened()) {
            *cells = store.cells(leaf);
        }
        self.kernel.centres(&leaves, generations, self.step.phase, &mut centres);
        for cells in &centres {
            store.leaves.prefetch_slot(cells.hash());
        }
        let mut ids = [EMPTY; N];
        for (id, cells) in ids.iter_mut().zip(&centres) {
            *id = self.builder.leaf(cells);
        }
        Ok(ids)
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
