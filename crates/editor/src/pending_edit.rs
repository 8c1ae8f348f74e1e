//! The copy of the editor's state on which an edit of many cells is made.

use life_application::open::OpenRequest;
use life_application::text::wording::Wording;
use life_domain::rule::{RuleError, RuleSpec};
use life_domain::{Bounds, Pattern, Position, World};
use life_engine::Options;

use crate::held::Held;
use crate::history::Version;
use crate::snapshots::{Revision, Snapshot};
use crate::{Command, CommandResult, Offer, PasteMode, Piece};

pub const NO_SELECTION: &str = "select some cells first";

/// All that an edit reads and writes. A refusal throws it away.
pub struct PendingEdit {
    pub random_seed: fn() -> u64,
    pub parse_rule: fn(&str) -> Result<RuleSpec, RuleError>,
    pub request: OpenRequest,
    pub options: Options,
    pub wording: Wording,
    /// The name that a change gets.
    pub revision: Revision,
    /// As it was before the change.
    pub world: World,
    pub selection: Option<Bounds>,
    pub held: Option<Held>,
    /// The paste that the last edit put down.
    pub put_down: Option<PutDown>,
    /// The cell at the pointer.
    pub aim: Position,
    pub mode: PasteMode,
    pub change: Option<Change>,
    pub copied: Option<Copied>,
    pub notes: Vec<String>,
    pub offer: Option<Offer>,
    /// To be carried out next.
    pub then: Option<Command>,
}

pub enum Change {
    Edit(Box<Snapshot>),
    Beginning(Box<Version>),
}

/// What it takes to put a paste down again, in another rule.
#[derive(Clone)]
pub struct PutDown {
    pub edit: Revision,
    pub held: Held,
    pub under: World,
}

/// Text for the clipboard.
pub struct Copied {
    pub text: String,
    /// To be said once the clipboard has taken it.
    pub note: String,
}

impl PendingEdit {
    /// What is held, or else the selection, or else all the cells.
    pub fn subject(&self) -> Option<Piece> {
        let World { pattern, rule, .. } = &self.world;
        match (&self.held, self.selection.clone()) {
            (Some(held), _) => Some(held.placed(&self.aim, rule)),
            (_, Some(frame)) => Some(Piece { pattern: pattern.cropped(&frame), frame }),
            _ => Piece::whole(pattern),
        }
    }

    /// Takes some cells out and puts others in, unless they would lie off the grid.
    pub fn replace(&mut self, old: &Pattern, new: &Pattern) -> CommandResult {
        self.check_on_grid(new)?;
        self.edit(self.world.with_pattern(self.world.pattern.without(old).without(new).union(new)));
        Ok(())
    }

    pub fn check_on_grid(&self, cells: &Pattern) -> CommandResult {
        if cells.bounds().is_some_and(|bounds| !self.world.topology.holds(&bounds)) {
            return Err("live cells would lie off the grid; move them, or enlarge the grid".into());
        }
        Ok(())
    }

    pub fn edit(&mut self, world: World) {
        self.change = Some(Change::Edit(Box::new(Snapshot::new(world, self.revision))));
    }
}
