//! How many cells live and where, read straight from the nodes.

use life_domain::{Axis, Rect};

use super::leaf::Leaf;
use super::store::{EMPTY, Id, LEAF, Store};

/// The coordinates within a tree of up to this level fit in a machine word.
pub const MAX_LEVEL: u32 = 62;

/// The nodes that have been counted. After a short step, most of them are met again.
#[derive(Default)]
pub struct Populations {
    /// By node: zero if it has not been counted, and `u32::MAX` for that many cells or more.
    counts: Vec<u32>,
    /// The store's numbering, to which the counts belong.
    renumberings: u64,
}

impl Populations {
    /// `None` if it is too large to count in this way.
    pub fn of(&mut self, store: &Store<impl Leaf>, root: Id) -> Option<u64> {
        if self.renumberings != store.renumberings || self.counts.len() < store.nodes.len() {
            // Fresh zeros take memory only where they are written.
            self.counts = Vec::new();
            (self.counts, self.renumberings) =
                (vec![0; store.nodes.capacity()], store.renumberings);
        }
        Some(self.count(store, root)).filter(|&count| count < u32::MAX).map(u64::from)
    }

    fn count(&mut self, store: &Store<impl Leaf>, id: Id) -> u32 {
        if id & LEAF != 0 {
            return store.cells(id).population();
        }
        if id != EMPTY && self.counts[id as usize] == 0 {
            let counts = store.children(id).into_iter().map(|child| self.count(store, child));
            self.counts[id as usize] = counts.fold(0, u32::saturating_add);
        }
        self.counts[id as usize]
    }
}

/// The live cells' bounds, counted from the root's corner.
pub fn bounds(store: &Store<impl Leaf>, root: Id, level: u32) -> Option<Rect> {
    let edge = |axis, is_last| outermost(store, root, level, axis, is_last);
    (root != EMPTY).then(|| Rect {
        left: edge(Axis::X, false),
        top: edge(Axis::Y, false),
        right: edge(Axis::X, true) + 1,
        bottom: edge(Axis::Y, true) + 1,
    })
}

/// The first or the last live column or row. It visits only the nodes along it, and each once.
fn outermost<L: Leaf>(store: &Store<L>, root: Id, level: u32, axis: Axis, is_last: bool) -> i64 {
    let halves = if axis == Axis::X { [[0, 2], [1, 3]] } else { [[0, 1], [2, 3]] };
    let (mut coordinate, mut nodes, mut children) = (0, vec![root], Vec::new());
    for level in (L::LEVEL..level).rev() {
        for is_second in [is_last, !is_last] {
            let half =
                |&node: &Id| halves[usize::from(is_second)].map(|it| store.children(node)[it]);
            children.extend(nodes.iter().flat_map(half).filter(|&child| child != EMPTY));
            if !children.is_empty() {
                coordinate |= i64::from(is_second) << level;
                break;
            }
        }
        children.sort_unstable();
        children.dedup();
        std::mem::swap(&mut nodes, &mut children);
        children.clear();
    }
    let lines = |&leaf: &Id| store.cells(leaf).live_lines()[usize::from(axis == Axis::Y)];
    let live = nodes.iter().map(lines).fold(0, |all, lines| all | lines);
    coordinate + i64::from(if is_last { live.ilog2() } else { live.trailing_zeros() })
}
