//! Documents of any size as flat data, made about as fast as memory is copied. Unlike a
//! [packed](crate::packing) one it is never stored, so its form may change.

use std::collections::HashMap;

use life_domain::pattern::{NodeId, descend};
use life_domain::{Document, Metadata, Node, Pattern, Position, Rule, Topology, World};
use num_bigint::BigUint;

use crate::packing::{pack, unpacked};

/// The nodes and rules of some documents. What they share is there once.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shelf {
    /// Each comes after its children. They are numbered from 1, and 0 is the empty node.
    parts: Vec<Part>,
    /// Each is packed as a world without cells, which holds any rule file.
    rules: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip))]
    numbers: HashMap<NodeId, (usize, Node)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    last_rule: Option<Rule>,
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Part {
    Leaf(#[cfg_attr(feature = "serde", serde(with = "crate::wire::leaf"))] Node),
    Branch([usize; 4]),
}

/// A document whose cells and rule are on a shelf.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shelved {
    root: usize,
    level: u32,
    corner: Position,
    rule: usize,
    topology: Topology,
    generation: BigUint,
    metadata: Metadata,
}

impl Shelf {
    pub fn add(&mut self, Document { world, metadata, .. }: Document) -> Shelved {
        let World { pattern, rule, topology, generation } = world;
        if self.last_rule.as_ref() != Some(&rule) {
            let bare = World { rule: rule.clone(), topology, ..World::default() };
            self.rules.push(pack(&Document::of(bare)).unwrap_or_default());
            self.last_rule = Some(rule);
        }
        let (level, corner) = (pattern.level(), pattern.corner().clone());
        let root = self.number(pattern.root(), level);
        Shelved { root, level, corner, rule: self.rules.len() - 1, topology, generation, metadata }
    }

    fn number(&mut self, node: &Node, level: u32) -> usize {
        if let Some(&(number, _)) = self.numbers.get(&node.id()) {
            return number;
        }
        let part = match node {
            Node::Empty => return 0,
            Node::Leaf(_) => Part::Leaf(node.clone()),
            Node::Branch(_) => Part::Branch(descend(level, || {
                node.children().each_ref().map(|child| self.number(child, level - 1))
            })),
        };
        self.parts.push(part);
        // An id is a node's own only while the node lives.
        self.numbers.insert(node.id(), (self.parts.len(), node.clone()));
        self.parts.len()
    }

    /// The way to get each document back.
    pub fn opened(self) -> impl Fn(&Shelved) -> Option<Document> {
        let mut nodes = vec![Node::Empty];
        for part in self.parts {
            nodes.push(match part {
                Part::Leaf(leaf) => leaf,
                Part::Branch(children) => Node::branch(children.map(|it| nodes[it].clone())),
            });
        }
        let rules: Vec<_> = self.rules.iter().map(|it| Some(unpacked(it)?.world.rule)).collect();
        move |it| {
            let world = World {
                pattern: Pattern::from_tree(nodes[it.root].clone(), it.level, it.corner.clone()),
                rule: rules[it.rule].clone()?,
                topology: it.topology,
                generation: it.generation.clone(),
            };
            Some(Document { metadata: it.metadata.clone(), ..Document::of(world) })
        }
    }
}
