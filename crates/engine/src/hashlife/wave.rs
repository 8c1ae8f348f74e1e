//! Full steps, of many nodes at once.
//!
//! A lookup misses the cache twice, and each stage of a node's step waits for the one before. But
//! nodes of one level do not wait for each other. So a wave of them goes through each stage
//! together, with all of its misses in flight, and what it finds unknown makes the next wave down.
//!
//! The nodes in flight lie on a thread's `pinned` stack, and a wave is a range of it.
//!
//! All threads do the same step. Each claims the nodes of a wave before it starts on them, and the
//! others pass those over for as long as they find any other. Then they join in, which soon leads
//! them to smaller nodes that nobody has claimed. So no thread ever waits for another.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
use life_domain::pattern::descend;

use super::builder::Claim;
use super::future::{Future, quarters};
use super::leaf::LeafKernel;
use super::store::{FIRST_CLAIM, Id, LEAF, Stop};
use super::table::Key;

type Wave = Range<usize>;

const BATCH: usize = 8;

impl<K: LeafKernel> Future<'_, K> {
    /// Gives a future to every node from `first` to the top of the stack.
    pub(super) fn complete(&mut self, first: usize, level: u32) -> Result<(), Stop> {
        let unknown = self.pin_unknown(first);
        if self.complete_unclaimed(unknown.clone(), level, false)? {
            self.wants_work.store(true, Relaxed);
            self.complete_unclaimed(unknown.clone(), level, true)?;
        }
        self.builder.pinned.truncate(unknown.start);
        Ok(())
    }

    /// Says whether it passed over any that another thread has claimed.
    fn complete_unclaimed(
        &mut self,
        mut nodes: Range<usize>,
        level: u32,
        takes_over: bool,
    ) -> Result<bool, Stop> {
        let (top, mut has_passed_over) = (nodes.end, false);
        let mut width = self.step.width;
        if !takes_over
            && nodes.len() > 1
            && level >= Self::BASE + 2
            && self.wants_work.load(Relaxed)
        {
            self.wants_work.store(false, Relaxed);
            width = width.min(nodes.len().div_ceil(2));
        }
        while !nodes.is_empty() {
            while self.builder.pinned.len() < top + width
                && let Some(place) = nodes.next()
            {
                let node = self.builder.pinned[place];
                match self.builder.claim(node, takes_over) {
                    Claim::Granted => self.builder.pinned.push(node),
                    claim => has_passed_over |= claim == Claim::HeldByAnother,
                }
            }
            let wave = top..self.builder.pinned.len();
            if wave.is_empty() {
                break;
            }
            self.check()?;
            self.breadth.add_wave(wave.len());
            if level == Self::BASE {
                self.base_wave(wave)?;
            } else {
                descend(level, || self.wave(wave, level))?;
            }
            self.builder.pinned.truncate(top);
        }
        Ok(has_passed_over)
    }

    /// Stacks those again that have no future. Nobody can foresee which, so it does not branch.
    fn pin_unknown(&mut self, first: usize) -> Range<usize> {
        let pinned = &mut self.builder.pinned;
        let (start, mut count) = (pinned.len(), 0);
        pinned.extend_from_within(first..);
        let (all, unknown) = pinned.split_at_mut(start);
        for &node in &all[first..] {
            unknown[count] = node;
            count += usize::from(self.store.future(node) >= FIRST_CLAIM);
        }
        pinned.truncate(start + count);
        start..start + count
    }

    fn wave(&mut self, wave: Wave, level: u32) -> Result<(), Stop> {
        let ninths = self.pin_ninths(wave.clone())?;
        self.complete(ninths, level - 1)?;
        let quarters = self.pin_quarters(ninths, wave.len())?;
        self.complete(quarters, level - 1)?;
        for place in (quarters..).step_by(4).take(wave.len()) {
            self.builder.order(self.futures(place));
        }
        let centres = self.builder.pin_orders()?;
        for (node, centre) in wave.clone().zip(centres..) {
            self.store.set_future(self.builder.pinned[node], self.builder.pinned[centre]);
        }
        self.builder.pinned.truncate(ninths);
        self.spend(wave.len());
        Ok(())
    }

    /// Stacks each node's four children, and then each node's five squares between them.
    fn pin_ninths(&mut self, wave: Wave) -> Result<usize, Stop> {
        let first = self.builder.pinned.len();
        for place in wave.clone() {
            let children = self.store.children(self.builder.pinned[place]);
            for child in children {
                self.store.nodes.prefetch_entry(child);
            }
            self.builder.pinned.extend(children);
        }
        for place in wave {
            let [_, north, _, west, middle, east, _, south, _] =
                self.ninths(self.builder.pinned[place]);
            for children in [north, west, middle, east, south] {
                self.builder.order(children);
            }
        }
        self.builder.pin_orders().map(|_| first)
    }

    /// Stacks the four squares that each node's ninths have become, halfway through its step.
    fn pin_quarters(&mut self, ninths: usize, count: usize) -> Result<usize, Stop> {
        for index in 0..count {
            let [nw, ne, sw, se] = self.futures(ninths + 4 * index);
            let [north, west, middle, east, south] = self.futures(ninths + 4 * count + 5 * index);
            for children in quarters([nw, north, ne, west, middle, east, sw, south, se]) {
                self.builder.order(children);
            }
        }
        self.builder.pin_orders()
    }

    #[inline(always)]
    pub(super) fn futures<const N: usize>(&self, first: usize) -> [Id; N] {
        let nodes = &self.builder.pinned[first..][..N];
        std::array::from_fn(|index| self.store.future(nodes[index]))
    }

    fn base_wave(&mut self, wave: Wave) -> Result<(), Stop> {
        let store = self.store;
        self.leaves.clear();
        for &node in &self.builder.pinned[wave.clone()] {
            let [nw, ne, sw, se] = store.children(node);
            for leaf in [nw, ne, sw, se] {
                store.leaves.prefetch_entry(leaf & !LEAF);
            }
            self.leaves.push([store.cells(nw), store.cells(ne), store.cells(sw), store.cells(se)]);
        }
        self.centres.resize(wave.len(), K::Leaf::zeroed());
        // In small batches, so that the index is fetched while the next is computed.
        for (leaves, centres) in self.leaves.chunks(BATCH).zip(self.centres.chunks_mut(BATCH)) {
            let generations = 1 << (Self::BASE - 2 - K::REACH_LEVEL);
            self.kernel.centres(leaves, generations, self.step.phase, centres);
            for cells in &*centres {
                store.leaves.prefetch_slot(cells.hash());
            }
        }
        for (place, cells) in wave.clone().zip(&self.centres) {
            self.builder.reserve()?;
            let centre = self.builder.leaf(cells);
            self.store.set_future(self.builder.pinned[place], centre);
        }
        self.spend(wave.len() * self.kernel.work());
        Ok(())
    }
}
