//! Copying cells as text or as a link. Nothing counts as copied until the clipboard has it.

use life_domain::{Document, Position, Topology};
use life_formats::OutputFormat;

use crate::pending_edit::{Copied, PendingEdit};
use crate::piece::{Piece, nearest_move};
use crate::snapshots::Revision;
use crate::{CommandResult, Editor, link};

/// A 4096x4096 soup has about this many blocks, and some 12 MB of RLE.
const MAX_COPIED_BLOCKS: u64 = 65 * 65;

#[derive(Default)]
pub struct Clipboard {
    /// For the front end to take.
    pub text: Option<String>,
    /// The note for a copy that awaits [`Copied`](crate::Command::Copied), and the edit of a cut.
    awaited: Option<(String, Option<Revision>)>,
}

impl Clipboard {
    pub fn send(&mut self, Copied { text, note }: Copied, cut: Option<Revision>) {
        *self = Self { text: Some(text), awaited: Some((note, cut)) };
    }
}

impl Editor {
    pub(crate) fn copy_link(&mut self, address: String) {
        let document = self.present.document();
        self.start_edit("Copying", move |pending| {
            let text = link::write(&address, &document)
                .ok_or("this pattern is too large for a link; save it, and share the file")?;
            let note = format!("Copied a link of {} characters", text.len());
            pending.copied = Some(Copied { text, note });
            Ok(())
        });
    }

    pub(crate) fn conclude_copy(&mut self, is_taken: bool) -> CommandResult {
        match self.clipboard.awaited.take() {
            None => {}
            Some((note, _)) if is_taken => self.say(&note),
            Some((_, Some(cut))) if cut == self.present.snapshot.revision => {
                self.forget_edit(cut);
                return Err("the clipboard refused the cells, so they were not cut".into());
            }
            Some(_) => return Err("the clipboard refused the text".into()),
        }
        Ok(())
    }
}

impl PendingEdit {
    pub fn copy(&mut self) -> CommandResult {
        let cells = self.subject().and_then(|piece| Piece::whole(&piece.pattern));
        let Piece { pattern: cells, frame } = cells.ok_or("there are no live cells to copy")?;
        if cells.live_blocks() > MAX_COPIED_BLOCKS {
            return Err("that is too large for the clipboard; save it as a .mc file".into());
        }
        let home = nearest_move(self.world.rule.lattice(), &Position::default() - &frame.corner);
        let mut world = self.world.with_pattern(cells);
        if !world.rule.needs_a_grid() {
            (world.pattern, world.topology) = (world.pattern.translated(&home), Topology::Plane);
            world = world.counted_from(0u8.into());
        }
        let mut rle = Vec::new();
        life_formats::write(&Document::of(world), OutputFormat::Rle, &mut rle)
            .map_err(|error| error.to_string())?;
        let text = String::from_utf8_lossy(&rle).into();
        self.copied = Some(Copied { text, note: "Copied as RLE".into() });
        Ok(())
    }

    pub fn cut(&mut self) -> CommandResult {
        let copied = self.copy();
        self.delete().and(copied)
    }
}
