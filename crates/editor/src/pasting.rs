//! Taking hold of a pattern that comes from elsewhere, perhaps with a rule and a grid of its own.

use life_domain::printable::excerpt;
use life_domain::{Document, Rule, Topology, World};

use crate::held::Held;
use crate::pending_edit::{PendingEdit, PutDown};
use crate::{Command, CommandResult, Offer, Piece};

impl PendingEdit {
    pub fn paste(&mut self, text: &str) -> CommandResult {
        let reading = self.request.open_bytes("the clipboard", text.as_bytes());
        let reading = reading.map_err(|error| self.wording.not_opened(&error))?;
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

    /// The selection goes, so that no command meant for the paste acts on the one before it.
    pub fn stamp(&mut self, pasted: &World) -> CommandResult {
        let pasted = &pasted.counted_from(self.world.generation.clone());
        let piece = Piece::whole(&pasted.pattern).ok_or("that pattern has no live cells")?;
        let reaction = self.selection.take().or_else(|| self.held.take()?.reaction);
        let held = Held { grip: Some(piece.frame.centre()), reaction, ..Held::of(piece, pasted) };
        let (rule, grid) = self.wanted_by(&held);
        self.held = Some(held);
        let (what, which) = match (rule != self.world.rule, grid != self.world.topology) {
            (false, false) => return Ok(()),
            (true, false) => ("rule", rule.to_string()),
            (false, true) => ("grid", format!("{rule}{grid}")),
            (true, true) => ("rule and grid", format!("{rule}{grid}")),
        };
        // Text that names no rule reads as Life, so that is only ever offered.
        if self.world.pattern.is_empty() && (rule != Rule::life() || grid != self.world.topology) {
            return self.use_rule_of_paste();
        }
        self.notes.push(format!("The pasted pattern was made for the {what} {which}."));
        self.cells_for(&self.world.rule.clone(), &pasted.pattern, &pasted.rule);
        self.offer =
            Some(Offer { label: format!("Use that {what}"), command: Command::UseRuleOfPaste });
        Ok(())
    }

    /// The world keeps its marks, and its grid unless the paste has one.
    fn wanted_by(&self, paste: &Held) -> (Rule, Topology) {
        let World { rule, topology, .. } = &self.world;
        let rule = if paste.rule == rule.without_marks() { rule } else { &paste.rule };
        (rule.clone(), if paste.topology == Topology::Plane { *topology } else { paste.topology })
    }

    /// A paste that was put down is put down anew, with the states that the old rule lacked.
    pub fn use_rule_of_paste(&mut self) -> CommandResult {
        let (rule, grid) = if let Some(mut held) = self.held.take() {
            let wanted = self.wanted_by(&held);
            // A pattern that fills its own grid would be hard to aim at it.
            held.grip.take_if(|_| self.world.pattern.is_empty() && wanted.1 != self.world.topology);
            self.held = Some(held);
            wanted
        } else {
            let PutDown { held, under, .. } = self.put_down.take().ok_or("there is no paste")?;
            let (rule, grid) = self.wanted_by(&held);
            let cells = self.cells_for(&rule, &under.pattern, &under.rule);
            let pattern = self.mode.combine(&cells, &held.placed(&self.aim, &rule));
            self.world = World { pattern, rule: rule.clone(), ..under };
            self.edit(self.world.clone());
            (rule, grid)
        };
        self.notes.push(format!("The rule is now {rule}{grid}, as the pasted pattern asks"));
        self.set_world(rule, grid)
    }
}
