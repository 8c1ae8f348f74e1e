//! Copying cells as text, and taking hold of a pattern that comes from elsewhere.

use life_domain::printable::excerpt;
use life_domain::{Document, Rule, World};
use life_formats::OutputFormat;

use crate::editing::PendingEdit;
use crate::held::Held;
use crate::{Command, CommandResult, Offer};

/// A 4096x4096 soup has about this many blocks, and some 12 MB of RLE.
const MAX_COPIED_BLOCKS: u64 = 65 * 65;

impl PendingEdit {
    pub fn copy(&mut self) -> CommandResult {
        let cells = self.subject().map(|piece| piece.pattern).filter(|cells| !cells.is_empty());
        let cells = cells.ok_or("there are no live cells to copy")?;
        if cells.live_blocks() > MAX_COPIED_BLOCKS {
            return Err("that is too large for the clipboard; save it as a .mc file".into());
        }
        let world = World { rule: self.world.rule.clone(), ..World::of(cells.at_origin()) };
        let mut rle = Vec::new();
        life_formats::write(&Document::of(world), OutputFormat::Rle, &mut rle)
            .map_err(|error| error.to_string())?;
        self.copied = Some(String::from_utf8_lossy(&rle).into());
        self.notes.push("Copied as RLE".into());
        Ok(())
    }

    pub fn cut(&mut self) -> CommandResult {
        self.delete()?;
        self.copy()
    }

    pub fn paste(&mut self, text: &str) -> CommandResult {
        let reading = life_formats::read(text.as_bytes(), &self.read)
            .map_err(|error| self.wording.fault("the clipboard", &error))?;
        self.notes = reading.warnings.iter().map(|warning| self.wording.warning(warning)).collect();
        let Document { world, metadata, .. } = reading.document;
        self.stamp(&world)?;
        if let Some(first) = metadata.name.iter().chain(&metadata.comments).next() {
            self.notes.push(format!(
                "A paste leaves its comments behind ({:?}). Open it as a new pattern to keep them.",
                excerpt(first)
            ));
            self.offer.get_or_insert_with(|| Offer {
                label: "Open as a new pattern".into(),
                command: Command::open_pasted(text),
            });
        }
        Ok(())
    }

    pub fn stamp(&mut self, pasted: &World) -> CommandResult {
        let (ours, theirs) = (self.world.rule.clone(), &pasted.rule);
        if *theirs != ours && *theirs != ours.without_history() {
            // Text that names no rule reads as Life, so that is only ever offered.
            if self.world.pattern.is_empty() && *theirs != Rule::life() {
                self.use_rule_of(pasted)?;
                return self.take_hold(theirs, pasted);
            }
            self.notes.push(format!("The pasted pattern was made for the rule {theirs}."));
            let command = Command::UseRuleOf(Box::new(pasted.clone()));
            self.offer = Some(Offer { label: "Use that rule".into(), command });
        }
        self.take_hold(&ours, pasted)
    }

    /// A paste that is still held gets back the states that the old rule lacked.
    pub fn use_rule_of(&mut self, pasted: &World) -> CommandResult {
        let is_held = self.held.is_some();
        self.set_world(pasted.rule.clone(), self.world.topology)?;
        self.notes.push(format!("The rule is now {}, as the pasted pattern asks", pasted.rule));
        if is_held { self.take_hold(&pasted.rule, pasted) } else { Ok(()) }
    }

    fn take_hold(&mut self, rule: &Rule, pasted: &World) -> CommandResult {
        let cells = self.cells_for(rule, pasted);
        self.held = Some(Held::pasted(&cells).ok_or("that pattern has no live cells")?);
        Ok(())
    }
}
