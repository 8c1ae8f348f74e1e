//! Full steps, of many nodes at once.
//!
//! A lookup misses the cache twice, and each stage of a node's step waits for the one before. But
//! nodes of one level do not wait for each other. So a wave of them goes through each stage
//! together, with all of its misses in flight, and what it finds unknown makes the next wave down.
//!
//! The nodes in flight lie on the store's `pinned` stack, and a wave is a range of it.

use std::ops::Range;

use life_domain::pattern::descend;

use super::future::{Future, quarters};
use super::leaf::LeafKernel;
use super::store::{EMPTY, FUTURE, Id, LEAF, Stop, UNKNOWN};
use super::table::Entry;

type Wave = Range<usize>;

impl<K: LeafKernel> Future<'_, K> {
    /// The centre of a node, a quarter of its side later.
    pub(super) fn full_step(&mut self, node: Id, level: u32) -> Result<Id, Stop> {
        let first = self.store.pinned.len();
        self.store.pinned.push(node);
        self.complete(first, level)?;
        self.store.pinned.truncate(first);
        Ok(self.store.future(node))
    }

    /// Gives a future to every node from `first` to the top of the stack.
    fn complete(&mut self, first: usize, level: u32) -> Result<(), Stop> {
        let unknown = self.pin_unknown(first);
        for start in unknown.clone().step_by(self.step.width) {
            let wave = start..unknown.end.min(start + self.step.width);
            self.check()?;
            if level == Self::BASE {
                self.base_wave(wave)?;
            } else {
                descend(level, || self.wave(wave, level))?;
            }
        }
        self.store.pinned.truncate(unknown.start);
        Ok(())
    }

    /// Stacks those again that have no future, once each.
    fn pin_unknown(&mut self, first: usize) -> Wave {
        let (nodes, pinned) = (&mut self.store.nodes, &mut self.store.pinned);
        let start = pinned.len();
        for place in first..start {
            let future = &mut nodes.get_mut(pinned[place])[FUTURE];
            if *future == UNKNOWN {
                // Any future will do to mark it, until the loop below.
                *future = EMPTY;
                pinned.push(pinned[place]);
            }
        }
        for &node in &pinned[start..] {
            nodes.get_mut(node)[FUTURE] = UNKNOWN;
        }
        start..pinned.len()
    }

    fn wave(&mut self, wave: Wave, level: u32) -> Result<(), Stop> {
        let ninths = self.pin_ninths(wave.clone())?;
        self.complete(ninths, level - 1)?;
        let quarters = self.pin_quarters(ninths, wave.len())?;
        self.complete(quarters, level - 1)?;
        for place in (quarters..).step_by(4).take(wave.len()) {
            self.store.order(self.futures(place));
        }
        let centres = self.store.pin_orders()?;
        for (node, centre) in wave.clone().zip(centres..) {
            self.store.set_future(self.store.pinned[node], self.store.pinned[centre]);
        }
        self.store.pinned.truncate(ninths);
        self.spend(wave.len());
        Ok(())
    }

    /// Stacks each node's four children, and then each node's five squares between them.
    fn pin_ninths(&mut self, wave: Wave) -> Result<usize, Stop> {
        let first = self.store.pinned.len();
        for place in wave.clone() {
            let children = self.store.children(self.store.pinned[place]);
            for child in children {
                self.store.nodes.prefetch_entry(child);
            }
            self.store.pinned.extend(children);
        }
        for place in wave {
            let [_, north, _, west, middle, east, _, south, _] =
                self.ninths(self.store.pinned[place]);
            for children in [north, west, middle, east, south] {
                self.store.order(children);
            }
        }
        self.store.pin_orders().map(|_| first)
    }

    /// Stacks the four squares that each node's ninths have become, halfway through its step.
    fn pin_quarters(&mut self, ninths: usize, count: usize) -> Result<usize, Stop> {
        for index in 0..count {
            let [nw, ne, sw, se] = self.futures(ninths + 4 * index);
            let [north, west, middle, east, south] = self.futures(ninths + 4 * count + 5 * index);
            for children in quarters([nw, north, ne, west, middle, east, sw, south, se]) {
                self.store.order(children);
            }
        }
        self.store.pin_orders()
    }

    #[inline(always)]
    fn futures<const N: usize>(&self, first: usize) -> [Id; N] {
        let nodes = &self.store.pinned[first..][..N];
        std::array::from_fn(|index| self.store.future(nodes[index]))
    }

    fn base_wave(&mut self, wave: Wave) -> Result<(), Stop> {
        for &node in &self.store.pinned[wave.clone()] {
            for leaf in self.store.children(node) {
                self.store.leaves.prefetch_entry(leaf & !LEAF);
            }
        }
        self.centres.clear();
        for &node in &self.store.pinned[wave.clone()] {
            let cells = self.run_leaves(node, 1 << (Self::BASE - 2));
            self.store.leaves.prefetch_slot(cells.hash());
            self.centres.push(cells);
        }
        for (place, cells) in wave.clone().zip(&self.centres) {
            self.store.reserve()?;
            let centre = self.store.leaf(cells);
            self.store.set_future(self.store.pinned[place], centre);
        }
        self.spend(wave.len() * self.kernel.work());
        Ok(())
    }
}
