//! Between the store's trees and a pattern's, without expanding either.

use life_domain::block::BLOCK_LEVEL;
use life_domain::pattern::{NodeId, descend};
use life_domain::{Block, Node};
use rustc_hash::FxHashMap;

use super::collect::Marks;
use super::leaf;
use super::store::{EMPTY, Id, Stop, Store};

/// The top-left cell, within a block, of one quarter of one of its quarters.
fn leaf_corner(outer: usize, inner: usize) -> (usize, usize) {
    (outer % 2 * 32 + inner % 2 * 16, outer / 2 * 32 + inner / 2 * 16)
}

pub fn import(store: &mut Store, root: &Node, level: u32) -> Result<Id, Stop> {
    fn visit(
        store: &mut Store,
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
        let mut children = [EMPTY; 4];
        for (index, id) in children.iter_mut().enumerate() {
            *id = match level {
                BLOCK_LEVEL => import_quarter(store, node.block(), index)?,
                _ => descend(level, || visit(store, &node.children()[index], level - 1, known))?,
            };
        }
        store.reserve()?;
        let id = store.node(children);
        known.insert(node.id(), id);
        Ok(id)
    }
    visit(store, root, level, &mut FxHashMap::default())
}

#[expect(clippy::cast_possible_truncation, reason = "a leaf's row is 16 bits of the word")]
fn import_quarter(store: &mut Store, block: &Block, outer: usize) -> Result<Id, Stop> {
    store.reserve()?;
    let leaves = [0, 1, 2, 3].map(|inner| {
        let (x, y) = leaf_corner(outer, inner);
        store.leaf(&leaf::from_rows(|row| (block[y + row] >> x) as u16))
    });
    Ok(store.node(leaves))
}

pub fn export(store: &Store, root: Id, level: u32) -> Node {
    fn visit(store: &Store, id: Id, level: u32, known: &mut FxHashMap<Id, Node>) -> Node {
        if id == EMPTY {
            return Node::Empty;
        }
        if let Some(node) = known.get(&id) {
            return node.clone();
        }
        let node = match level {
            BLOCK_LEVEL => Node::leaf(&export_block(store, id)),
            _ => descend(level, || {
                Node::branch(store.children(id).map(|id| visit(store, id, level - 1, known)))
            }),
        };
        known.insert(id, node.clone());
        node
    }
    visit(store, root, level, &mut FxHashMap::default())
}

fn export_block(store: &Store, id: Id) -> Block {
    let mut block = [0; 64];
    for (outer, quarter) in store.children(id).into_iter().enumerate() {
        for (inner, id) in
            store.children(quarter).into_iter().enumerate().filter(|&(_, id)| id != EMPTY)
        {
            let (x, y) = leaf_corner(outer, inner);
            for (row, word) in block[y..y + 16].iter_mut().enumerate() {
                *word |= u64::from(leaf::row(store.cells(id), row)) << x;
            }
        }
    }
    block
}

/// A bound, known at once, on [`bytes`] for any root.
pub fn most_bytes(store: &Store) -> u64 {
    store.nodes.len() as u64 * Node::LEAF_BYTES
}

/// The memory that the exported tree would take.
pub fn bytes(store: &Store, root: Id, level: u32) -> u64 {
    let (mut seen, mut waiting, mut bytes) =
        (Marks::new(store.nodes.len()), vec![(root, level)], 0);
    while let Some((id, level)) = waiting.pop() {
        if !seen.mark(id) {
        } else if level == BLOCK_LEVEL {
            bytes += Node::LEAF_BYTES;
        } else {
            bytes += Node::BRANCH_BYTES;
            waiting.extend(store.children(id).map(|child| (child, level - 1)));
        }
    }
    bytes
}
