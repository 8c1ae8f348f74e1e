//! A paste, or a selection that is being moved. The world changes only when it is put down.

use life_domain::{Bounds, Pattern, Position, Topology, Unobserved, World};
use life_engine::Simulation;
use serde::{Deserialize, Serialize};

use crate::editing::{NO_SELECTION, PendingEdit};
use crate::states::only;
use crate::{CommandResult, Direction, Editor, Piece};

/// How held cells meet the cells under them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PasteMode {
    /// Live cells are added.
    #[default]
    Or,
    /// The same, but two cells in one state cancel.
    Xor,
    /// The whole rectangle is replaced.
    Copy,
}

impl PasteMode {
    pub const ALL: [Self; 3] = [Self::Or, Self::Xor, Self::Copy];

    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::Xor => "xor",
            Self::Copy => "copy",
        }
    }

    pub(crate) fn combine(self, under: &Pattern, Piece { pattern, frame }: &Piece) -> Pattern {
        let both = || under.without(pattern).union(pattern);
        match self {
            Self::Or => both(),
            Self::Xor => pattern.populations().into_keys().fold(both(), |cells, state| {
                cells.without(&only(state, pattern).intersection(&only(state, under)))
            }),
            Self::Copy => under.without(&Pattern::filled(frame)).union(pattern),
        }
    }
}

#[derive(Clone)]
pub struct Held {
    pub piece: Piece,
    /// The cell of the piece that follows the pointer. Without one the piece lies still.
    pub grip: Option<Position>,
    /// The world's other cells, if the piece was lifted out of it.
    pub rest: Option<Pattern>,
}

impl Held {
    pub fn pasted(cells: &Pattern) -> Option<Self> {
        Piece::whole(cells).map(|piece| Self {
            grip: Some(piece.frame.centre()),
            piece,
            rest: None,
        })
    }

    pub fn placed(&self, aim: &Position) -> Piece {
        self.grip
            .as_ref()
            .map_or_else(|| self.piece.clone(), |grip| self.piece.moved(&(aim - grip)))
    }
}

impl Editor {
    /// The held cells, where they would be put down.
    #[must_use]
    pub fn held_piece(&self) -> Option<Piece> {
        Some(self.held.as_ref()?.placed(&self.aim()))
    }

    /// Whether held cells have their place, so that most commands first put them down there.
    #[must_use]
    pub fn is_held_in_place(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.grip.is_none() || held.rest.is_some())
    }

    pub(crate) fn is_lifted(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.rest.is_some())
    }

    /// The world's cells without those that are lifted.
    pub(crate) fn unheld_cells(&self) -> &Pattern {
        self.held.as_ref().and_then(|held| held.rest.as_ref()).unwrap_or(&self.world().pattern)
    }

    pub(crate) fn put_down(&mut self) {
        self.start_edit("Pasting", PendingEdit::put_down);
    }
}

impl PendingEdit {
    /// What is held, or else the selection, which is lifted.
    fn hold(&mut self) -> Result<&mut Held, String> {
        let held = if let Some(held) = self.held.take() {
            held
        } else {
            let frame = self.selection.clone().ok_or(NO_SELECTION)?;
            let pattern = self.world.pattern.cropped(&frame);
            if pattern.is_empty() {
                return Err("the selection has no live cells".into());
            }
            let rest = Some(self.world.pattern.without(&pattern));
            Held { piece: Piece { pattern, frame }, grip: None, rest }
        };
        Ok(self.held.insert(held))
    }

    pub fn lift(&mut self, grip: Position) -> CommandResult {
        self.hold()?.grip = Some(grip);
        Ok(())
    }

    /// The piece then lies still, so that a trembling hand does not undo the move.
    pub fn shift(&mut self, direction: Direction) -> CommandResult {
        let (aim, (x, y)) = (self.aim.clone(), direction.unit());
        let held = self.hold()?;
        (held.piece, held.grip) = (held.placed(&aim).moved(&Position::new(x, y)), None);
        Ok(())
    }

    pub fn advance(&mut self) -> CommandResult {
        let (world, options, wording) = (self.world.clone(), self.options, self.wording);
        let held = self.hold()?;
        // Under a background that flashes, only every second phase can join the world.
        let generations = 1 + u8::from(world.rule.strobes());
        let pattern = held.piece.pattern.clone();
        let mut alone =
            Simulation::new(World { pattern, topology: Topology::Plane, ..world }, options);
        alone.advance(&generations.into(), &Unobserved).map_err(|halt| wording.halt(halt))?;
        held.piece = Piece::whole(&alone.world().pattern).ok_or("those cells would die out")?;
        Ok(())
    }

    pub fn put_down(&mut self) -> CommandResult {
        let held = self.held.take().ok_or("nothing is held")?;
        let piece = held.placed(&self.aim);
        self.check_on_grid(&piece.pattern)?;
        let cells = self.mode.combine(held.rest.as_ref().unwrap_or(&self.world.pattern), &piece);
        if held.rest.is_none() || cells != self.world.pattern {
            self.edit(self.world.with_pattern(cells));
        }
        self.selection = Some(piece.frame);
        Ok(())
    }
}

pub fn is_within(bounds: &Bounds, cell: &Position) -> bool {
    bounds.contains(&Bounds::between(cell, cell))
}
