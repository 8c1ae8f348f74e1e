//! Between the store's trees and a pattern's, without expanding either.

use life_domain::Node;
use life_domain::block::BLOCK_LEVEL;
use life_domain::pattern::{NodeId, descend};
use rustc_hash::FxHashMap;

use super::collect::Marks;
use super::leaf::Leaf;
use super::store::{EMPTY, Id, Stop, Store};

/// The top-left cell of one quarter of the square at `(x, y)`.
fn quarter_corner((x, y): (usize, usize), level: u32, quarter: usize) -> (usize, usize) {
    (x + ((quarter % 2) << (level - 1)), y + ((quarter / 2) << (level - 1)))
}

pub fn import<L: Leaf>(store: &mut Store<L>, root: &Node, level: u32) -> Result<Id, Stop> {
    fn visit<L: Leaf>(
        store: &mut Store<L>,
        node: &Node,
        level: u32,
        known: &mut FxHashMap<NodeId, Id>,
    ) -> Result<Id, Stop> {
        if node.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = known.get(&node.id()) {
            return Ok(id);
        }
        let id = match level {
            BLOCK_LEVEL => import_block(store, node)?,
            _ => join(store, |store, quarter| {
                descend(level, || visit(store, &node.children()[quarter], level - 1, known))
            })?,
        };
        known.insert(node.id(), id);
        Ok(id)
    }
    visit(store, root, level, &mut FxHashMap::default())
}

/// The block's cells stay out of the frames of the recursion above.
#[inline(never)]
fn import_block<L: Leaf>(store: &mut Store<L>, block: &Node) -> Result<Id, Stop> {
    fn visit<L: Leaf>(
        store: &mut Store<L>,
        block: &L::Block,
        corner: (usize, usize),
        level: u32,
    ) -> Result<Id, Stop> {
        if level == L::LEVEL {
            return store.reserve().map(|()| store.leaf(&L::cut(block, corner.0, corner.1)));
        }
        join(store, |store, it| visit(store, block, quarter_corner(corner, level, it), level - 1))
    }
    visit(store, &L::unpack(block), (0, 0), BLOCK_LEVEL)
}

fn join<L: Leaf>(
    store: &mut Store<L>,
    mut quarter: impl FnMut(&mut Store<L>, usize) -> Result<Id, Stop>,
) -> Result<Id, Stop> {
    let children = [quarter(store, 0)?, quarter(store, 1)?, quarter(store, 2)?, quarter(store, 3)?];
    store.reserve().map(|()| store.node(children))
}

/// The nodes that have been exported. After a short step, most of them are met again.
#[derive(Default)]
pub struct Exported {
    nodes: FxHashMap<Id, Node>,
    /// How many the first export took, and the store's numbering at that time.
    first_count: usize,
    renumberings: u64,
}

pub fn export<L: Leaf>(store: &Store<L>, root: Id, level: u32, exported: &mut Exported) -> Node {
    fn visit<L: Leaf>(
        store: &Store<L>,
        id: Id,
        level: u32,
        known: &mut FxHashMap<Id, Node>,
    ) -> Node {
        if id == EMPTY {
            return Node::Empty;
        }
        if let Some(node) = known.get(&id) {
            return node.clone();
        }
        let node = match level {
            BLOCK_LEVEL => export_block(store, id),
            _ => descend(level, || {
                Node::branch(store.children(id).map(|id| visit(store, id, level - 1, known)))
            }),
        };
        known.insert(id, node.clone());
        node
    }
    let is_outgrown = exported.nodes.len() > 2 * exported.first_count + 1024;
    if is_outgrown || exported.renumberings != store.renumberings {
        *exported = Exported { renumberings: store.renumberings, ..Exported::default() };
    }
    let tree = visit(store, root, level, &mut exported.nodes);
    if exported.first_count == 0 {
        exported.first_count = exported.nodes.len();
    }
    tree
}

#[inline(never)]
fn export_block<L: Leaf>(store: &Store<L>, id: Id) -> Node {
    fn visit<L: Leaf>(
        store: &Store<L>,
        id: Id,
        block: &mut L::Block,
        corner: (usize, usize),
        level: u32,
    ) {
        if id == EMPTY {
        } else if level == L::LEVEL {
            store.cells(id).paste(block, corner.0, corner.1);
        } else {
            for (quarter, child) in store.children(id).into_iter().enumerate() {
                visit(store, child, block, quarter_corner(corner, level, quarter), level - 1);
            }
        }
    }
    let mut block = L::DEAD_BLOCK;
    visit(store, id, &mut block, (0, 0), BLOCK_LEVEL);
    L::pack(&block)
}

/// The memory that the exported tree would take.
pub fn bytes(store: &Store<impl Leaf>, root: Id, level: u32, block_bytes: u64) -> u64 {
    let (mut seen, mut waiting, mut bytes) =
        (Marks::new(store.nodes.len()), vec![(root, level)], 0);
    while let Some((id, level)) = waiting.pop() {
        if !seen.mark(id) {
        } else if level == BLOCK_LEVEL {
            bytes += block_bytes;
        } else {
            bytes += Node::BRANCH_BYTES;
            waiting.extend(store.children(id).map(|child| (child, level - 1)));
        }
    }
    bytes
}
