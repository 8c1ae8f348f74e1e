//! The parts of commands, frames and backups for which serde can derive no form.

use std::sync::Arc;

use life_domain::picture::Placement;
use life_domain::{Densities, Document, Node, World};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use crate::Picture;
use crate::shelf::{Shelf, Shelved};

pub fn no_cells() -> Arc<Picture> {
    let tiles = Densities { width: 0, height: 0, shades: Vec::new(), states: Vec::new() };
    Arc::new(Picture { tiles, placement: Placement::default(), tints: Vec::new() })
}

/// As its planes, one after the other.
pub mod leaf {
    use super::{ByteBuf, Deserialize, Deserializer, Node, Serializer};

    pub fn serialize<S: Serializer>(leaf: &Node, to: S) -> Result<S::Ok, S::Error> {
        let planes = 9 - (leaf.highest_state().0 - 1).leading_zeros() as usize;
        let planes: Vec<_> = (0..planes).map(|it| leaf.plane(it).map(u64::to_le_bytes)).collect();
        to.serialize_bytes(planes.as_flattened().as_flattened())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Node, D::Error> {
        let bytes = ByteBuf::deserialize(from)?;
        let (planes, _) = bytes.as_chunks::<8>().0.as_chunks::<64>();
        Ok(Node::from_planes(planes.len(), |it| planes[it].map(u64::from_le_bytes)))
    }
}

pub mod document {
    use super::{
        Deserialize, Deserializer, Document, Error, Serialize, Serializer, Shelf, Shelved,
    };

    pub fn serialize<S: Serializer>(document: &Document, to: S) -> Result<S::Ok, S::Error> {
        let mut shelf = Shelf::default();
        (shelf.add(document.clone()), shelf).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Document, D::Error> {
        let (document, shelf) = <(Shelved, Shelf)>::deserialize(from)?;
        shelf.opened()(&document).ok_or_else(|| Error::custom("its rule cannot be read"))
    }
}

pub mod world {
    use super::{Deserializer, Document, Serializer, World, document};

    pub fn serialize<S: Serializer>(world: &World, to: S) -> Result<S::Ok, S::Error> {
        document::serialize(&Document::of(world.clone()), to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<World>, D::Error> {
        Ok(Box::new(document::deserialize(from)?.world))
    }
}
