//! The nodes and leaves, within a memory budget.

use std::sync::atomic::Ordering::{Acquire, Release};

use life_domain::Halt;

use super::leaf::Leaf;
use super::table::{Key, ROOM, Table, UNLINKED};
use crate::context::Context;

/// A node's number, or a leaf's with the top bit set. So four children imply their level.
pub type Id = u32;

/// The empty square of every level.
pub const EMPTY: Id = 0;

pub const LEAF: Id = 1 << 31;

/// A future that has not been computed.
pub const UNKNOWN: Id = UNLINKED;

/// More threads than this find too little to share.
pub const MAX_THREADS: u32 = 32;

/// In place of a future, this and the values above it say which thread is computing it.
pub const FIRST_CLAIM: Id = UNKNOWN - MAX_THREADS;

/// A node's key is its four children, NW, NE, SW and SE, and its link is the future of their centre.
///
/// The future after a step shorter than a node's own is an entry of its own, keyed by the node,
/// the step, and `UNKNOWN` twice.
pub type Nodes = Table<[Id; 4], true>;

pub type Leaves<L> = Table<L, false>;

/// A table with fewer free entries is full.
const HEADROOM: usize = 2 * ROOM;

/// Why a step returned before it was done.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    SliceEnded,
    Full,
}

pub struct Store<L> {
    pub nodes: Nodes,
    pub leaves: Leaves<L>,
    /// What a step was in the middle of when it stopped. A collection keeps these, and their futures.
    pub pinned: Vec<Id>,
    /// How often the entries have got new numbers.
    pub renumberings: u64,
    max_bytes: u64,
    context: Context<()>,
}

impl<L: Leaf> Store<L> {
    pub fn new(max_bytes: u64, context: Context<()>) -> Result<Self, Halt> {
        let first_capacity = context.thresholds.first_capacity;
        let tables = Table::new(first_capacity).zip(Table::new(first_capacity));
        let (nodes, leaves) = tables.ok_or(Halt::OutOfMemory)?;
        Ok(Self { nodes, leaves, pinned: Vec::new(), renumberings: 0, max_bytes, context })
    }

    pub fn bytes(&self) -> u64 {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline(always)]
    pub fn children(&self, node: Id) -> [Id; 4] {
        *self.nodes.key(node)
    }

    /// At [`FIRST_CLAIM`] or above if it is not known.
    #[inline(always)]
    pub fn future(&self, node: Id) -> Id {
        self.nodes.link(node).load(Acquire)
    }

    #[inline(always)]
    pub fn set_future(&self, node: Id, future: Id) {
        self.nodes.link(node).store(future, Release);
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id) -> &L {
        self.leaves.key(leaf & !LEAF)
    }

    pub fn node(&mut self, children: [Id; 4]) -> Id {
        if children == [EMPTY; 4] { EMPTY } else { self.nodes.intern_alone(&children) }
    }

    pub fn leaf(&mut self, cells: &L) -> Id {
        if *cells == L::zeroed() { EMPTY } else { self.leaves.intern_alone(cells) | LEAF }
    }

    /// Makes room for a few more nodes and leaves.
    pub fn reserve(&mut self) -> Result<(), Stop> {
        if is_full(&self.nodes) || is_full(&self.leaves) { self.grow() } else { Ok(()) }
    }

    /// How many threads have room to add entries.
    pub fn room_for_threads(&self) -> usize {
        let free = (self.nodes.capacity() - self.nodes.len())
            .min(self.leaves.capacity() - self.leaves.len());
        (free / HEADROOM).min(MAX_THREADS as usize)
    }

    /// Doubles a full table. Near the budget, each gets the share that it is using.
    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let used = used_bytes(&self.nodes) + used_bytes(&self.leaves);
        let share = |len: usize| {
            usize::try_from(len as u128 * u128::from(self.max_bytes) / u128::from(used))
                .unwrap_or(usize::MAX)
        };
        let (node_share, leaf_share) = (share(self.nodes.len()), share(self.leaves.len()));
        let (mut nodes, mut leaves) = (wanted(&self.nodes), wanted(&self.leaves));
        // Moving a table may take twice its entries for a moment, which a last small step would not repay.
        if 3 * used > self.max_bytes {
            if 3 * used > 2 * self.max_bytes {
                return Err(Stop::Full);
            }
            (nodes, leaves) = (node_share, leaf_share);
        } else {
            (nodes, leaves) = (nodes.min(node_share), leaves.min(leaf_share));
        }
        // Whichever shrinks goes first.
        let (fewer_nodes, fewer_leaves) =
            (nodes.min(self.nodes.capacity()), leaves.min(self.leaves.capacity()));
        let moved = self.resize(fewer_nodes, fewer_leaves) && self.resize(nodes, leaves);
        if moved && !is_full(&self.nodes) && !is_full(&self.leaves) {
            Ok(())
        } else {
            Err(Stop::Full)
        }
    }

    fn resize(&mut self, nodes: usize, leaves: usize) -> bool {
        resize(&mut self.nodes, nodes, &self.context)
            && resize(&mut self.leaves, leaves, &self.context)
    }

    /// Gives back the memory that the entries do not need.
    pub fn shrink(&mut self) {
        let least = self.context.thresholds.first_capacity;
        let snug = |len: usize, capacity: usize| (len + len / 8).max(least).min(capacity);
        self.resize(
            snug(self.nodes.len(), self.nodes.capacity()),
            snug(self.leaves.len(), self.leaves.capacity()),
        );
    }

    /// Whether this many nodes and leaves take at most `eighths` of the budget.
    pub fn fits(&self, nodes: usize, leaves: usize, eighths: u64) -> bool {
        let bytes = nodes * Nodes::BYTES_PER_ENTRY + leaves * Leaves::<L>::BYTES_PER_ENTRY;
        bytes as u64 <= self.max_bytes / 8 * eighths
    }
}

#[inline(always)]
fn is_full<K: Key, const LINKED: bool>(table: &Table<K, LINKED>) -> bool {
    table.len() + HEADROOM > table.capacity()
}

fn used_bytes<K: Key, const LINKED: bool>(table: &Table<K, LINKED>) -> u64 {
    (table.len() * Table::<K, LINKED>::BYTES_PER_ENTRY) as u64
}

fn wanted<K: Key, const LINKED: bool>(table: &Table<K, LINKED>) -> usize {
    table.capacity() << usize::from(is_full(table))
}

fn resize<K: Key, const LINKED: bool>(
    table: &mut Table<K, LINKED>,
    capacity: usize,
    threads: &Context<()>,
) -> bool {
    let capacity = capacity
        .max((table.len() + 2 * HEADROOM).min(table.capacity()))
        .min(Table::<K, LINKED>::MAX_CAPACITY);
    capacity == table.capacity() || table.resize(capacity, threads)
}
