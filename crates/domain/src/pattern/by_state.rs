//! Counting and changing cells by their state, once for each shared node.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Node, NodeId, Pattern, descend};
use crate::Cell;
use crate::block::BLOCK_LEVEL;

impl Pattern {
    /// Dead if the pattern is empty.
    #[must_use]
    pub fn highest_state(&self) -> Cell {
        self.root.highest_state()
    }

    /// Whether a cell is in a state above 1.
    #[must_use]
    pub fn has_higher_states(&self) -> bool {
        self.highest_state() > Cell::ALIVE
    }

    /// How many live cells are in each state that occurs.
    #[must_use]
    pub fn populations(&self) -> BTreeMap<Cell, BigUint> {
        // Level by level, each distinct node with the number of times that it occurs.
        let mut nodes = vec![(&self.root, BigUint::from(1u8))];
        for _ in BLOCK_LEVEL..self.level {
            let mut below: FxHashMap<NodeId, (&Node, BigUint)> = FxHashMap::default();
            for (node, times) in nodes {
                for child in node.children().iter().filter(|child| !child.is_empty()) {
                    below.entry(child.id()).or_insert((child, BigUint::ZERO)).1 += &times;
                }
            }
            nodes = below.into_values().collect();
        }
        let mut populations: BTreeMap<Cell, BigUint> = BTreeMap::new();
        for (leaf, times) in nodes {
            let mut counts = [0u16; 256];
            leaf.states().as_flattened().iter().for_each(|&state| counts[usize::from(state)] += 1);
            for (state, count) in (0..=u8::MAX).zip(counts).skip(1).filter(|&(_, count)| count > 0)
            {
                *populations.entry(Cell(state)).or_default() += &times * count;
            }
        }
        populations
    }

    /// The pattern with each live cell changed, perhaps to a dead one.
    #[must_use]
    pub fn with_states(&self, change: impl Fn(Cell) -> Cell) -> Self {
        let mut table = [0; 256];
        for state in 1..=self.highest_state().0 {
            table[usize::from(state)] = change(Cell(state)).0;
        }
        if (0..=self.highest_state().0).all(|state| table[usize::from(state)] == state) {
            return self.clone();
        }
        self.with_leaves(&|leaf| {
            Node::from_states(&leaf.states().map(|row| row.map(|state| table[usize::from(state)])))
        })
    }

    /// The cells that are in one of its [planes](crate::states), each in state 1.
    #[must_use]
    pub fn plane(&self, index: usize) -> Self {
        if index == 0 && !self.has_higher_states() {
            return self.clone();
        }
        self.with_leaves(&|leaf| Node::leaf(leaf.plane(index)))
    }

    fn with_leaves(&self, change: &dyn Fn(&Node) -> Node) -> Self {
        let root = changed(&self.root, self.level, change, &mut FxHashMap::default());
        Self { root, ..self.clone() }
    }
}

fn changed(
    node: &Node,
    level: u32,
    change: &dyn Fn(&Node) -> Node,
    known: &mut FxHashMap<NodeId, Node>,
) -> Node {
    if node.is_empty() {
        return Node::Empty;
    }
    if let Some(image) = known.get(&node.id()) {
        return image.clone();
    }
    let image = if level == BLOCK_LEVEL {
        change(node)
    } else {
        descend(level, || {
            Node::branch(node.children().each_ref().map(|it| changed(it, level - 1, change, known)))
        })
    };
    known.insert(node.id(), image.clone());
    image
}
