//! The fronts that are kept. Each node holds the rows of one walk, and shares its parent's.

use std::sync::Arc;

use super::schedule::Marks;
use super::strip::Row;

/// What a node costs besides its rows: itself, its place in the queue and its state among those seen.
const BYTES_PER_NODE: usize = 280;

pub struct Node {
    pub parent: Option<Arc<Node>>,
    pub rows: Box<[Row]>,
    /// The index after its last row.
    pub end: usize,
    pub marks: Marks,
    pub state: u128,
}

/// A walk that is yet to be made or finished.
pub struct Task {
    pub node: Arc<Node>,
    /// The rows that it had taken when it paused, and then the least that it had yet to try.
    pub cursor: Vec<Row>,
    /// The lowest goes first.
    pub priority: usize,
}

impl Node {
    pub fn bytes(&self) -> usize {
        BYTES_PER_NODE + size_of_val(&*self.rows)
    }

    /// Itself, its parent and so on.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |node| node.parent.as_deref())
    }

    /// Fills `rows` with the last ones of the front. All is dead before it.
    #[inline]
    pub fn copy_last_rows(&self, mut rows: &mut [Row]) {
        for node in self.lineage() {
            let count = rows.len().min(node.rows.len());
            let (rest, last) = rows.split_at_mut(rows.len() - count);
            last.copy_from_slice(&node.rows[node.rows.len() - count..]);
            rows = rest;
            if rows.is_empty() {
                return;
            }
        }
        rows.fill(0);
    }

    /// From index 0.
    pub fn all_rows(&self) -> Vec<Row> {
        let mut rows = vec![0; self.end];
        self.copy_last_rows(&mut rows);
        rows
    }
}

/// Lets go of a node, and counts the bytes of all the nodes that nothing else holds.
pub fn release(node: Arc<Node>) -> usize {
    let (mut next, mut bytes) = (Some(node), 0);
    while let Some(mut node) = next.and_then(Arc::into_inner) {
        bytes += node.bytes();
        next = node.parent.take();
    }
    bytes
}

/// A long lineage would overflow the stack, if each node dropped the next.
impl Drop for Node {
    fn drop(&mut self) {
        self.parent.take().map(release);
    }
}
