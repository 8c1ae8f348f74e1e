//! Documents of any size as flat data, made about as fast as memory is copied.
//!
//! Drafts hold it as postcard writes it, so it is stored data: its types are plain, and keep their
//! fields and the order of those.

use std::collections::HashMap;

use life_domain::pattern::{NodeId, descend};
use life_domain::{Document, Metadata, Node, Pattern, Position, Rule, Topology, World};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::packing::{pack, unpacked};

/// The nodes and rules of some documents. What they share is there once.
#[derive(Default, Serialize, Deserialize)]
pub struct Shelf {
    /// Each comes after its children. They are numbered from 1, and 0 is the empty node.
    parts: Vec<Part>,
    /// Each is packed as a world without cells, which holds the grid and any rule file.
    rules: Vec<String>,
    #[serde(skip)]
    numbers: HashMap<NodeId, (usize, Node)>,
    #[serde(skip)]
    last_rule: Option<(Rule, Topology)>,
}

#[derive(Serialize, Deserialize)]
enum Part {
    /// Its planes one after the other, each 64 rows of eight bytes with the leftmost cells first.
    Leaf(ByteBuf),
    Branch([usize; 4]),
}

/// A document whose cells and rule are on a shelf.
#[derive(Serialize, Deserialize)]
pub struct Shelved {
    root: usize,
    level: u32,
    corner: [String; 2],
    rule: usize,
    generation: String,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

impl Shelf {
    /// A shelf for one document.
    pub fn with(document: Document) -> (Shelved, Self) {
        let mut shelf = Self::default();
        (shelf.add(document), shelf)
    }

    pub fn add(&mut self, Document { world, metadata, .. }: Document) -> Shelved {
        let World { pattern, rule, topology, generation } = world;
        if self.last_rule.as_ref().is_none_or(|last| (&last.0, last.1) != (&rule, topology)) {
            let bare = World { rule: rule.clone(), topology, ..World::default() };
            self.rules.push(pack(&Document::of(bare)).unwrap_or_default());
            self.last_rule = Some((rule, topology));
        }
        let (Position { x, y }, Metadata { name, author, comments, .. }) =
            (pattern.corner(), metadata);
        Shelved {
            root: self.number(pattern.root(), pattern.level()),
            level: pattern.level(),
            corner: [x, y].map(ToString::to_string),
            rule: self.rules.len() - 1,
            generation: generation.to_string(),
            name,
            author,
            comments,
        }
    }

    fn number(&mut self, node: &Node, level: u32) -> usize {
        if let Some(&(number, _)) = self.numbers.get(&node.id()) {
            return number;
        }
        let part = match node {
            Node::Empty => return 0,
            Node::Leaf(_) => Part::Leaf(bytes_of(node)),
            Node::Branch(_) => Part::Branch(descend(level, || {
                node.children().each_ref().map(|child| self.number(child, level - 1))
            })),
        };
        self.parts.push(part);
        // An id is a node's own only while the node lives.
        self.numbers.insert(node.id(), (self.parts.len(), node.clone()));
        self.parts.len()
    }

    /// The way to get each document back. The numbers are trusted, so a stored shelf needs a checksum.
    pub fn opened(self) -> impl Fn(&Shelved) -> Option<Document> {
        let mut nodes = vec![Node::Empty];
        for part in self.parts {
            nodes.push(match part {
                Part::Leaf(bytes) => leaf_of(&bytes),
                Part::Branch(children) => Node::branch(children.map(|it| nodes[it].clone())),
            });
        }
        let rules: Vec<_> = self.rules.iter().map(|it| Some(unpacked(it)?.world)).collect();
        move |it| {
            let corner = Position { x: it.corner[0].parse().ok()?, y: it.corner[1].parse().ok()? };
            let world = World {
                pattern: Pattern::from_tree(nodes[it.root].clone(), it.level, corner),
                generation: it.generation.parse().ok()?,
                ..rules[it.rule].clone()?
            };
            let (name, author) = (it.name.clone(), it.author.clone());
            let metadata = Metadata { name, author, comments: it.comments.clone(), part_of: None };
            Some(Document { metadata, ..Document::of(world) })
        }
    }
}

fn bytes_of(leaf: &Node) -> ByteBuf {
    let planes = 9 - (leaf.highest_state().0 - 1).leading_zeros() as usize;
    let planes: Vec<_> = (0..planes).map(|it| leaf.plane(it).map(u64::to_le_bytes)).collect();
    ByteBuf::from(planes.as_flattened().as_flattened())
}

fn leaf_of(bytes: &[u8]) -> Node {
    let (planes, _) = bytes.as_chunks::<8>().0.as_chunks::<64>();
    Node::from_planes(planes.len(), |it| planes[it].map(u64::from_le_bytes))
}
