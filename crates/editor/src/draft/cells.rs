//! A draft's cells as text: a [shelf](crate::shelf), gzipped and in base64.
//!
//! For a soup that is half the size of a link's macrocell file, and takes a small part of its time.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use life_domain::Document;

use crate::packing::unpacked;
use crate::shelf::{Shelf, Shelved};

/// Text without it is packed as in a link, which was the first form of a draft.
const MARK: &str = "shelf1.";

/// A browser's storage holds no more than about two of these.
const MAX_BYTES: u64 = 2 << 20;

/// Absent if it is too large.
pub fn write(document: Document) -> Option<String> {
    if document.world.pattern.bytes() > MAX_BYTES {
        return None;
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&postcard::to_allocvec(&Shelf::with(document)).ok()?).ok()?;
    Some(MARK.to_owned() + &BASE64.encode(gzip.finish().ok()?))
}

pub fn read(text: &str) -> Option<Document> {
    let Some(text) = text.strip_prefix(MARK) else { return unpacked(text) };
    let mut bytes = Vec::new();
    GzDecoder::new(&BASE64.decode(text).ok()?[..]).read_to_end(&mut bytes).ok()?;
    let (document, shelf): (Shelved, Shelf) = postcard::from_bytes(&bytes).ok()?;
    shelf.opened()(&document)
}

#[cfg(test)]
mod tests {
    use life_domain::rule::RuleSpec;
    use life_domain::{Metadata, Pattern, Position, World};

    use super::*;

    fn document(rule: &str, picture: &str) -> Document {
        let RuleSpec { rule, topology } = rule.parse().unwrap();
        let pattern = Pattern::drawn(picture).translated(&Position::new(-3, 1));
        let world =
            World { pattern, rule, topology: topology.unwrap_or_default(), generation: 7u8.into() };
        let (name, author) = (Some("Ærø".into()), Some("Me".into()));
        let metadata = Metadata { name, author, comments: vec!["One".into()], part_of: None };
        Document { metadata, ..Document::of(world) }
    }

    #[test]
    fn cells_come_back_in_any_rule_and_on_any_grid() {
        for (rule, picture) in [
            ("Life", ""),
            ("B3/S23:K30*,20", "##. #.#"),
            ("B0/S8:T30,20", "##. #.#"),
            ("B2/S34H:P30,20", "##. #.#"),
            ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T30,20", "##. #.#"),
            ("WireWorld", "123 3.1"),
            ("345/2/36", "1z h.9"),
        ] {
            let document = document(rule, picture);
            assert_eq!(read(&write(document.clone()).unwrap()), Some(document), "{rule}");
        }
    }

    #[test]
    fn stored_cells_open() {
        let text = include_str!("../../fixtures/draft-cells.txt");
        let mut expected = document("WireWorld:T300,20", "123 3.1");
        let far = Pattern::drawn("3").translated(&Position::new(100, 0));
        expected.world.pattern = expected.world.pattern.union(&far);
        assert_eq!(read(text.trim()), Some(expected));
    }

    #[test]
    fn text_with_any_one_change_gives_the_same_cells_or_none() {
        let document = document("Life", ".#. ..# ###");
        let text = write(document.clone()).unwrap();
        for at in 0..text.len() {
            let changed = format!("{}A{}", &text[..at], &text[at + 1..]);
            assert!(read(&changed).is_none_or(|it| it == document), "{at}");
            assert_eq!(read(&text[..at]), None);
        }
    }
}
