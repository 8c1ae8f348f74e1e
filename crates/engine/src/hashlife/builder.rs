//! One thread's way into the store while a step runs, with its scratch space.

use std::sync::atomic::Ordering::{Acquire, Relaxed};

use super::leaf::Leaf;
use super::store::{EMPTY, FIRST_CLAIM, Id, LEAF, Stop, Store, UNKNOWN};
use super::table::{Key, Room};

pub struct Builder<'a, L> {
    pub store: &'a Store<L>,
    /// The nodes that this thread is in the middle of.
    pub pinned: Vec<Id>,
    /// The children of nodes that are soon wanted, each with its hash.
    orders: Vec<([Id; 4], u64)>,
    node_room: Room,
    leaf_room: Room,
    own_claim: Id,
    is_alone: bool,
}

/// What came of asking to compute a node's future.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Granted,
    /// It is known, or this thread has it in hand.
    Needless,
    HeldByAnother,
}

impl<'a, L: Leaf> Builder<'a, L> {
    pub fn new(store: &'a Store<L>, thread: u32, threads: usize) -> Self {
        Self {
            store,
            pinned: Vec::new(),
            orders: Vec::new(),
            node_room: Room::for_one_of(threads),
            leaf_room: Room::for_one_of(threads),
            own_claim: FIRST_CLAIM + thread,
            is_alone: threads == 1,
        }
    }

    /// Returns what is still pinned. All threads must have stopped.
    pub fn finish(self) -> Vec<Id> {
        self.store.nodes.give_back(&self.node_room);
        self.store.leaves.give_back(&self.leaf_room);
        for &node in self.pinned.iter().filter(|&id| id & LEAF == 0) {
            if self.store.future(node) >= FIRST_CLAIM {
                self.store.set_future(node, UNKNOWN);
            }
        }
        self.pinned
    }

    /// A claim only keeps threads from doing the same work, so one can be taken over at will.
    #[inline(always)]
    pub fn claim(&self, node: Id, takes_over: bool) -> Claim {
        let future = self.store.nodes.link(node);
        loop {
            let seen = future.load(Acquire);
            if seen < FIRST_CLAIM || seen == self.own_claim {
                return Claim::Needless;
            }
            if self.is_alone {
                future.store(self.own_claim, Relaxed);
                return Claim::Granted;
            }
            if seen != UNKNOWN && !takes_over {
                return Claim::HeldByAnother;
            }
            if future.compare_exchange(seen, self.own_claim, Relaxed, Relaxed).is_ok() {
                return Claim::Granted;
            }
        }
    }

    /// Checks that there is room for a few more nodes and leaves.
    #[inline(always)]
    pub fn reserve(&self) -> Result<(), Stop> {
        if self.node_room.is_last || self.leaf_room.is_last { Err(Stop::Full) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn node(&mut self, children: [Id; 4]) -> Id {
        self.hashed_node(children, children.hash())
    }

    #[inline(always)]
    fn hashed_node(&mut self, children: [Id; 4], hash: u64) -> Id {
        if children.same(&[EMPTY; 4]) {
            return EMPTY;
        }
        self.store.nodes.intern(&children, hash, &mut self.node_room)
    }

    #[inline(always)]
    pub fn leaf(&mut self, cells: &L) -> Id {
        if *cells == L::zeroed() {
            return EMPTY;
        }
        self.store.leaves.intern(cells, cells.hash(), &mut self.leaf_room) | LEAF
    }

    /// Finds or makes several nodes, with their cache misses side by side.
    #[inline(always)]
    pub fn nodes<const N: usize>(&mut self, keys: &[[Id; 4]; N]) -> Result<[Id; N], Stop> {
        self.reserve()?;
        // Loops, as the compiler leaves an array's `map` a call.
        let (mut hashes, mut nodes) = ([0; N], [EMPTY; N]);
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = key.hash();
            self.store.nodes.prefetch_slot(*hash);
        }
        for (node, &hash) in nodes.iter_mut().zip(&hashes) {
            *node = self.store.nodes.guess(hash);
        }
        for ((node, &key), &hash) in nodes.iter_mut().zip(keys).zip(&hashes) {
            if !self.store.nodes.key(*node).same(&key) {
                *node = self.hashed_node(key, hash);
            }
        }
        Ok(nodes)
    }

    /// Starts to look for a node, which [`Self::pin_orders`] delivers.
    #[inline(always)]
    pub fn order(&mut self, children: [Id; 4]) {
        let hash = children.hash();
        self.store.nodes.prefetch_slot(hash);
        self.orders.push((children, hash));
    }

    /// Finds or makes the nodes on order, stacks them in turn, and says where the first lies.
    pub fn pin_orders(&mut self) -> Result<usize, Stop> {
        let (first, nodes) = (self.pinned.len(), &self.store.nodes);
        self.pinned.extend(self.orders.iter().map(|&(_, hash)| nodes.guess(hash)));
        let filled = (0..self.orders.len()).try_for_each(|index| {
            let (children, hash) = self.orders[index];
            if !nodes.key(self.pinned[first + index]).same(&children) {
                self.reserve().inspect_err(|_| self.pinned.truncate(first + index))?;
                self.pinned[first + index] = self.hashed_node(children, hash);
            }
            Ok(())
        });
        self.orders.clear();
        filled.map(|()| first)
    }
}
