//! The nodes and leaves, within a memory budget.

use life_domain::Halt;

use super::leaf::Leaf;
use super::table::{Entry, Table, mix};

/// A node's number, or a leaf's with the top bit set. So four children imply their level.
pub type Id = u32;

/// The empty square of every level.
pub const EMPTY: Id = 0;

pub const LEAF: Id = 1 << 31;

/// A future that has not been computed.
pub const UNKNOWN: Id = Id::MAX;

/// Four children, NW, NE, SW and SE, and then the future of their centre.
///
/// The future after a step shorter than a node's own is an entry of its own, keyed by the node,
/// the step, and `UNKNOWN` twice.
pub type Node = [Id; 5];

pub const FUTURE: usize = 4;

#[inline(always)]
fn entry([nw, ne, sw, se]: [Id; 4]) -> Node {
    [nw, ne, sw, se, UNKNOWN]
}

impl Entry for Node {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = halves(self);
        mix(north, south).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    #[inline(always)]
    fn same_key(&self, other: &Self) -> bool {
        // As one vector, this would wait on the four stores that have just made the key.
        let (ours, theirs) = (halves(self), halves(other));
        (ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) == 0
    }
}

#[inline(always)]
fn halves(&[nw, ne, sw, se, _]: &Node) -> [u64; 2] {
    [u64::from(ne) << 32 | u64::from(nw), u64::from(se) << 32 | u64::from(sw)]
}

/// The entries that may be added to each table after one `reserve`.
const HEADROOM: usize = 32;

/// Why a step returned before it was done.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    SliceEnded,
    Full,
}

pub struct Store<L> {
    pub nodes: Table<Node>,
    pub leaves: Table<L>,
    /// What a step is in the middle of. A collection keeps these, and their futures.
    pub pinned: Vec<Id>,
    /// The children of nodes that are soon wanted, each with its hash.
    orders: Vec<([Id; 4], u64)>,
    max_bytes: u64,
    first_capacity: usize,
}

impl<L: Leaf> Store<L> {
    pub fn new(max_bytes: u64, first_capacity: usize) -> Result<Self, Halt> {
        let tables = Table::new(first_capacity).zip(Table::new(first_capacity));
        let (nodes, leaves) = tables.ok_or(Halt::OutOfMemory)?;
        Ok(Self {
            nodes,
            leaves,
            pinned: Vec::new(),
            orders: Vec::new(),
            max_bytes,
            first_capacity,
        })
    }

    pub fn bytes(&self) -> u64 {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline(always)]
    pub fn children(&self, node: Id) -> [Id; 4] {
        let &[nw, ne, sw, se, _] = self.nodes.get(node);
        [nw, ne, sw, se]
    }

    #[inline(always)]
    pub fn future(&self, node: Id) -> Id {
        self.nodes.get(node)[FUTURE]
    }

    #[inline(always)]
    pub fn set_future(&mut self, node: Id, future: Id) {
        self.nodes.get_mut(node)[FUTURE] = future;
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id) -> &L {
        self.leaves.get(leaf & !LEAF)
    }

    #[inline(always)]
    pub fn node(&mut self, children: [Id; 4]) -> Id {
        self.hashed_node(children, entry(children).hash())
    }

    /// Starts to look for a node, which [`Self::pin_orders`] delivers.
    #[inline(always)]
    pub fn order(&mut self, children: [Id; 4]) {
        let hash = entry(children).hash();
        self.nodes.prefetch_slot(hash);
        self.orders.push((children, hash));
    }

    /// Finds or makes the nodes on order, stacks them in turn, and says where the first lies.
    pub fn pin_orders(&mut self) -> Result<usize, Stop> {
        let first = self.pinned.len();
        self.pinned.extend(self.orders.iter().map(|&(_, hash)| self.nodes.guess(hash)));
        let filled = (0..self.orders.len()).try_for_each(|index| {
            let (children, hash) = self.orders[index];
            if !self.nodes.get(self.pinned[first + index]).same_key(&entry(children)) {
                self.reserve().inspect_err(|_| self.pinned.truncate(first + index))?;
                self.pinned[first + index] = self.hashed_node(children, hash);
            }
            Ok(())
        });
        self.orders.clear();
        filled.map(|()| first)
    }

    #[inline(always)]
    fn hashed_node(&mut self, children: [Id; 4], hash: u64) -> Id {
        let node = entry(children);
        if node.same_key(&entry([EMPTY; 4])) { EMPTY } else { self.nodes.intern(&node, hash) }
    }

    #[inline(always)]
    pub fn leaf(&mut self, cells: &L) -> Id {
        if *cells == L::zeroed() { EMPTY } else { self.leaves.intern(cells, cells.hash()) | LEAF }
    }

    /// Makes room for a few more nodes and leaves.
    #[inline(always)]
    pub fn reserve(&mut self) -> Result<(), Stop> {
        if is_full(&self.nodes) || is_full(&self.leaves) { self.grow() } else { Ok(()) }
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
        // Moving a table takes twice its entries for a moment, which a last small step would not repay.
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
        resize(&mut self.nodes, nodes) && resize(&mut self.leaves, leaves)
    }

    /// Gives back the memory that the entries do not need.
    pub fn shrink(&mut self) {
        let least = self.first_capacity;
        let snug = |len: usize, capacity: usize| (len + len / 8).max(least).min(capacity);
        self.resize(
            snug(self.nodes.len(), self.nodes.capacity()),
            snug(self.leaves.len(), self.leaves.capacity()),
        );
    }

    /// Whether this many nodes and leaves take at most `eighths` of the budget.
    pub fn fits(&self, nodes: usize, leaves: usize, eighths: u64) -> bool {
        let bytes = nodes * Table::<Node>::BYTES_PER_ENTRY + leaves * Table::<L>::BYTES_PER_ENTRY;
        bytes as u64 <= self.max_bytes / 8 * eighths
    }
}

#[inline(always)]
fn is_full<T: Entry>(table: &Table<T>) -> bool {
    table.len() + HEADROOM > table.capacity()
}

fn used_bytes<T: Entry>(table: &Table<T>) -> u64 {
    (table.len() * Table::<T>::BYTES_PER_ENTRY) as u64
}

fn wanted<T: Entry>(table: &Table<T>) -> usize {
    table.capacity() << usize::from(is_full(table))
}

fn resize<T: Entry>(table: &mut Table<T>, capacity: usize) -> bool {
    let capacity = capacity
        .max((table.len() + 2 * HEADROOM).min(table.capacity()))
        .min(Table::<T>::MAX_CAPACITY);
    capacity == table.capacity() || table.resize(capacity)
}
