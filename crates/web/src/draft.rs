//! Unsaved work, kept in the browser's storage as a link. Each address has a draft of its own, so
//! that following one link never costs the work done on another.

use life_editor::{Revision, UnsavedWork};

use crate::link;

/// The key of the draft for an address's fragment. It is stored data, and so is this hash: FNV-1a.
#[must_use]
pub fn key(fragment: &str) -> String {
    let mixed = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("life.draft.1.{:016x}", fragment.bytes().fold(0xcbf2_9ce4_8422_2325, mixed))
}

/// Packs the cells once for each edit, however far they then run.
#[derive(Default)]
pub struct Draft(Option<(Revision, Option<String>)>);

impl Draft {
    /// Absent if the work is too large.
    pub fn text(&mut self, work: &UnsavedWork) -> Option<String> {
        self.0.take_if(|(edit, _)| *edit != work.edit);
        let (_, cells) =
            self.0.get_or_insert_with(|| (work.edit, link::write_packed(&work.document)));
        Some(format!("{}&g={}", cells.as_ref()?, work.generation))
    }
}

#[cfg(test)]
mod tests {
    use life_domain::{Document, Pattern, Position, World};

    use super::*;

    #[test]
    fn stored_drafts_keep_their_keys() {
        assert_eq!(key(""), "life.draft.1.cbf29ce484222325");
        assert_eq!(key("a"), "life.draft.1.af63dc4c8601ec8c");
    }

    #[test]
    fn a_draft_has_the_last_edit_and_the_generation_reached() {
        let (mut draft, mut edit) = (Draft::default(), Revision::default());
        for (cells, generation) in [("##", 0u8), ("#.#", 5)] {
            let document =
                Document::of(World::of(Pattern::drawn(cells).translated(&Position::new(-7, 3))));
            let work =
                UnsavedWork { edit: edit.advance(), document, generation: generation.into() };
            let back = link::read(&draft.text(&work).unwrap()).unwrap().unwrap();
            assert_eq!(
                (back.document.world, back.generation),
                (work.document.world, Some(work.generation))
            );
        }
    }
}
