//! A hash of a pattern's shape, wherever it lies.

use std::hash::{BuildHasher, Hash};

use life_domain::block::BLOCK_LEVEL;
use life_domain::pattern::{NodeId, descend};
use life_domain::{Node, Pattern};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub struct Fingerprint {
    pub hash: u64,
    /// How many different blocks of 64x64 the shape has: a measure of its disorder.
    pub variety: usize,
}

pub fn fingerprint(pattern: &Pattern) -> Fingerprint {
    let mut walk = Walk::default();
    let hash = pattern.bounds().map_or(0, |bounds| {
        let level = u32::try_from(bounds.width.max(bounds.height).bits())
            .unwrap_or(u32::MAX)
            .max(BLOCK_LEVEL);
        walk.hash(&pattern.square(&bounds.corner, level), level)
    });
    Fingerprint { hash, variety: walk.blocks.len() }
}

#[derive(Default)]
struct Walk {
    known: FxHashMap<NodeId, u64>,
    blocks: FxHashSet<u64>,
}

fn hash_of(value: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    // The hasher is nearly linear, which would let the quarters of different levels cancel.
    (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

impl Walk {
    fn hash(&mut self, node: &Node, level: u32) -> u64 {
        if node.is_empty() {
            return 0;
        }
        if let Some(&hash) = self.known.get(&node.id()) {
            return hash;
        }
        let hash = if level == BLOCK_LEVEL {
            let hash = hash_of(node.block());
            self.blocks.insert(hash);
            hash
        } else {
            descend(level, || {
                hash_of(node.children().each_ref().map(|child| self.hash(child, level - 1)))
            })
        };
        self.known.insert(node.id(), hash);
        hash
    }
}
