//! The recursion: a node's centre, some generations on, from the same for smaller nodes.

use life_domain::pattern::descend;

use super::leaf::{Centre, EMPTY_LEAF, LEAF_LEVEL, Leaf};
use super::store::{EMPTY, FUTURE, Id, LEAF, Store, UNKNOWN, entry};
use super::table::Entry;
use crate::bits::set_bits;
use crate::kernel::Kernel;

/// The level of a node of four leaves.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// Why a step returned before it was done.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    OutOfFuel,
    Full,
}

/// One attempt at a step of 2^`exponent` generations.
pub struct Future<'a> {
    pub store: &'a mut Store,
    pub kernel: &'a Kernel,
    pub exponent: u32,
    pub odd: bool,
    /// The work that it may still do, in nodes.
    pub fuel: u32,
}

impl Future<'_> {
    /// The centre of a node after the step, which is at most a quarter of the node's side.
    pub fn of(&mut self, node: Id, level: u32) -> Result<Id, Stop> {
        if node == EMPTY {
            return Ok(EMPTY);
        }
        if level == self.exponent + 2 && level >= BASE_LEVEL {
            return Ok(self.full_steps([node], level)?[0]);
        }
        self.store.reserve()?;
        let memo =
            self.store.node([node, self.exponent << 1 | Id::from(self.odd), UNKNOWN, UNKNOWN]);
        if self.store.nodes.get(memo)[FUTURE] == UNKNOWN {
            let future = if level == BASE_LEVEL {
                self.store.leaf(&self.run_leaves(node, 1 << self.exponent))
            } else {
                descend(level, || self.short_step(node, level))?
            };
            self.store.nodes.get_mut(memo)[FUTURE] = future;
        }
        Ok(self.store.nodes.get(memo)[FUTURE])
    }

    /// Only the second half of the recursion takes time. The first just takes centres.
    fn short_step(&mut self, node: Id, level: u32) -> Result<Id, Stop> {
        self.check()?;
        let centres = self.ninths(node).map(|ninth| self.centre(ninth, level - 1));
        let quarters = quarters(centres).map(|children| self.store.node(children));
        let mut futures = [EMPTY; 4];
        for (index, quarter) in quarters.into_iter().enumerate() {
            futures[index] = self.of(quarter, level - 1).inspect_err(|_| {
                self.store.pinned.extend(quarters.into_iter().chain(futures));
            })?;
        }
        self.finish(futures, &quarters)
    }

    fn centre(&mut self, children: [Id; 4], level: u32) -> Id {
        if children == [EMPTY; 4] {
            EMPTY
        } else if level == BASE_LEVEL {
            let leaves = children.map(|leaf| self.store.cells(leaf));
            let cells = self.kernel.run(Centre { leaves, generations: 0, odd: false });
            self.store.leaf(&cells)
        } else {
            let inner = [0, 1, 2, 3].map(|i| self.store.children(children[i])[3 - i]);
            self.store.node(inner)
        }
    }

    /// The future of a node above the base level, a quarter of its side later.
    fn full_step(&mut self, node: Id, level: u32) -> Result<Id, Stop> {
        self.check()?;
        let [nw, ne, sw, se] = self.store.children(node);
        let [_, north, _, west, middle, east, _, south, _] = self.ninths(node);
        let [north, west, middle, east, south] = self.nodes([north, west, middle, east, south]);
        let ninths = [nw, north, ne, west, middle, east, sw, south, se];
        let halfway = self.full_steps(ninths, level - 1)?;
        self.store.reserve().inspect_err(|_| self.pin(&ninths))?;
        let quarters = self.nodes(quarters(halfway));
        let futures = self.full_steps(quarters, level - 1).inspect_err(|_| self.pin(&ninths))?;
        self.finish(futures, &quarters).inspect_err(|_| self.pin(&ninths))
    }

    #[inline(always)]
    fn finish(&mut self, futures: [Id; 4], quarters: &[Id; 4]) -> Result<Id, Stop> {
        self.store
            .reserve()
            .inspect_err(|_| self.store.pinned.extend(quarters.iter().chain(&futures)))?;
        self.fuel = self.fuel.saturating_sub(1);
        Ok(self.store.node(futures))
    }

    /// The futures of nodes of one level. The memory that the unknown ones need is asked for
    /// all at once, so that the cache misses overlap.
    #[inline(always)]
    fn full_steps<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        let (mut futures, mut unknown) = ([EMPTY; N], 0u32);
        for index in 0..N {
            futures[index] = self.store.nodes.get(nodes[index])[FUTURE];
            unknown |= u32::from(futures[index] == UNKNOWN) << index;
        }
        if unknown == 0 {
            return Ok(futures);
        }
        for index in set_bits(unknown) {
            for child in self.store.children(nodes[index]) {
                match level {
                    BASE_LEVEL => self.store.leaves.prefetch_entry(child & !LEAF),
                    _ => self.store.nodes.prefetch_entry(child),
                }
            }
        }
        if level == BASE_LEVEL {
            self.base_steps(&nodes, unknown, &mut futures).inspect_err(|_| self.pin(&nodes))?;
            return Ok(futures);
        }
        for index in set_bits(unknown) {
            let node = nodes[index];
            // An earlier one of these may have been the same node, or may have needed it.
            if self.store.nodes.get(node)[FUTURE] == UNKNOWN {
                let future = descend(level, || self.full_step(node, level))
                    .inspect_err(|_| self.pin(&nodes))?;
                self.store.nodes.get_mut(node)[FUTURE] = future;
            }
            futures[index] = self.store.nodes.get(node)[FUTURE];
        }
        Ok(futures)
    }

    fn base_steps(&mut self, nodes: &[Id], unknown: u32, futures: &mut [Id]) -> Result<(), Stop> {
        self.store.reserve()?;
        let cost = if self.kernel.is_slow() { 8 } else { 1 };
        self.fuel = self.fuel.saturating_sub(cost * unknown.count_ones());
        let mut cells = [EMPTY_LEAF; 9];
        for index in set_bits(unknown) {
            cells[index] = self.run_leaves(nodes[index], 1 << (BASE_LEVEL - 2));
            self.store.leaves.prefetch_slot(cells[index].hash());
        }
        for index in set_bits(unknown) {
            futures[index] = self.store.leaf(&cells[index]);
            self.store.nodes.get_mut(nodes[index])[FUTURE] = futures[index];
        }
        Ok(())
    }

    #[inline(always)]
    fn run_leaves(&self, node: Id, generations: usize) -> Leaf {
        let leaves = self.store.children(node).map(|leaf| self.store.cells(leaf));
        self.kernel.run(Centre { leaves, generations, odd: self.odd })
    }

    /// Finds or makes several nodes, with their cache misses overlapping.
    #[inline(always)]
    fn nodes<const N: usize>(&mut self, children: [[Id; 4]; N]) -> [Id; N] {
        let mut hashes = [0; N];
        for (hash, children) in hashes.iter_mut().zip(children) {
            *hash = entry(children).hash();
            self.store.nodes.prefetch_slot(*hash);
        }
        for hash in hashes {
            self.store.nodes.prefetch_candidate(hash);
        }
        let mut nodes = [EMPTY; N];
        for index in 0..N {
            nodes[index] = self.store.hashed_node(children[index], hashes[index]);
        }
        nodes
    }

    /// The children of the nine half-sized squares that overlap in a node, in reading order.
    #[inline(always)]
    fn ninths(&self, node: Id) -> [[Id; 4]; 9] {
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
    fn check(&mut self) -> Result<(), Stop> {
        if self.fuel == 0 { Err(Stop::OutOfFuel) } else { self.store.reserve() }
    }

    #[cold]
    fn pin(&mut self, nodes: &[Id]) {
        for &node in nodes {
            let future = self.store.nodes.get(node)[FUTURE];
            self.store.pinned.extend([node, if future == UNKNOWN { EMPTY } else { future }]);
        }
    }
}

/// The four 2x2 groups of a 3x3 arrangement.
#[inline(always)]
fn quarters(nine: [Id; 9]) -> [[Id; 4]; 4] {
    let from = |first: usize| [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]];
    [from(0), from(1), from(3), from(4)]
}
