//! The parts of commands and frames for which serde can derive no form.

use std::sync::Arc;

use life_domain::picture::Placement;
use life_domain::{Densities, Document, World};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Picture;
use crate::shelf::{Shelf, Shelved};

pub fn no_cells() -> Arc<Picture> {
    let tiles = Densities { width: 0, height: 0, shades: Vec::new(), states: Vec::new() };
    Arc::new(Picture { tiles, placement: Placement::default(), tints: Vec::new() })
}

pub mod document {
    use super::{
        Deserialize, Deserializer, Document, Error, Serialize, Serializer, Shelf, Shelved,
    };

    pub fn serialize<S: Serializer>(document: &Document, to: S) -> Result<S::Ok, S::Error> {
        Shelf::with(document.clone()).serialize(to)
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
