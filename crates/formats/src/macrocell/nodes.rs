//! The nodes of a file that a later line may still use, by their numbers.

use std::collections::VecDeque;

use life_domain::Node;
use rustc_hash::FxHashMap;

pub struct ListedNode {
    pub level: u32,
    pub is_used: bool,
    pub cells: Cells,
}

pub enum Cells {
    /// A byte a row.
    Rows(u64),
    /// Two rows of two, with a state above 1.
    States([u8; 4]),
    /// The children's numbers, in a node smaller than a block.
    Quarters([u32; 4]),
    Tree(Node),
}

#[derive(Default)]
pub struct NodeList {
    /// How many nodes later one that is smaller than a block may be used, if the file says.
    reach: Option<u32>,
    recent: VecDeque<ListedNode>,
    /// How many came before the recent ones, and those of them that are trees.
    passed: u32,
    trees: FxHashMap<u32, ListedNode>,
    has_forgotten_unused: bool,
}

impl NodeList {
    pub fn new(reach: Option<u32>) -> Self {
        Self { reach, ..Self::default() }
    }

    pub fn push(&mut self, level: u32, cells: Cells) {
        if self.reach.is_some_and(|reach| self.recent.len() >= reach as usize)
            && let Some(oldest) = self.recent.pop_front()
        {
            self.passed += 1;
            match oldest.cells {
                Cells::Tree(_) => _ = self.trees.insert(self.passed, oldest),
                _ => self.has_forgotten_unused |= !oldest.is_used,
            }
        }
        self.recent.push_back(ListedNode { level, is_used: false, cells });
    }

    pub fn get(&self, number: u32) -> Option<&ListedNode> {
        match number.checked_sub(self.passed + 1) {
            Some(index) => self.recent.get(index as usize),
            None => self.trees.get(&number),
        }
    }

    pub fn get_mut(&mut self, number: u32) -> Option<&mut ListedNode> {
        match number.checked_sub(self.passed + 1) {
            Some(index) => self.recent.get_mut(index as usize),
            None => self.trees.get_mut(&number),
        }
    }

    /// Whether a node has been forgotten, as the file allowed.
    pub fn is_out_of_reach(&self, number: u32) -> bool {
        number != 0 && number <= self.passed && !self.trees.contains_key(&number)
    }

    pub fn last(&self) -> Option<&ListedNode> {
        self.recent.back()
    }

    /// Whether any but the last is part of no other.
    pub fn has_unused(&self) -> bool {
        let mut others = self.recent.iter().rev().skip(1).chain(self.trees.values());
        self.has_forgotten_unused || others.any(|node| !node.is_used)
    }

    /// Both lists double as they grow.
    pub fn bytes(&self) -> u64 {
        (2 * self.recent.len() * size_of::<ListedNode>()
            + 3 * self.trees.len() * size_of::<(u32, ListedNode)>()) as u64
    }
}
