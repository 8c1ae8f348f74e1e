//! Lifting cells, moving, turning and advancing them, and putting them down.

use life_domain::{Pattern, Position, Topology, Unobserved, World};
use life_engine::Simulation;

use crate::held::Held;
use crate::pending_edit::{NO_SELECTION, PendingEdit, PutDown};
use crate::states::cells_for;
use crate::{Command, CommandResult, Direction, Editor, Piece, Turn};

impl Editor {
    /// The held cells, where they would be put down.
    pub(crate) fn held_piece(&self) -> Option<Piece> {
        Some(self.held.as_ref()?.placed(&self.aim(), &self.world().rule))
    }

    pub(crate) fn is_held_in_place(&self) -> bool {
        self.held.as_ref().is_some_and(Held::is_in_place)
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

    /// Puts the cells down and undoes that, so that Redo can bring the move back.
    pub(crate) fn undo_move(&mut self) {
        self.gesture = None;
        self.start_edit("Undoing", |pending| {
            if pending.put_down().is_ok() && pending.change.is_some() {
                pending.then = Some(Command::Undo);
            }
            Ok(())
        });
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
            Held { rest, ..Held::of(Piece { pattern, frame }, &self.world) }
        };
        Ok(self.held.insert(held))
    }

    pub fn lift(&mut self, grip: Position) -> CommandResult {
        self.hold()?.grip = Some(grip);
        Ok(())
    }

    /// The piece then lies still, so that a trembling hand does not undo the move.
    pub fn shift(&mut self, direction: Direction) -> CommandResult {
        let (aim, rule) = (self.aim.clone(), self.world.rule.clone());
        let held = self.hold()?;
        held.let_go(&aim, &rule);
        held.shift(direction, &rule);
        Ok(())
    }

    /// A selection is held while it turns, so that it harms no neighbour on the way round.
    pub fn turn(&mut self, turn: Turn) -> CommandResult {
        let (rule, lattice) = (self.world.rule.clone(), self.world.rule.lattice());
        if self.held.is_some() || self.selection.is_some() {
            return self.hold()?.turn(turn, &rule);
        }
        let whole = self.subject().ok_or("there are no live cells to turn")?;
        self.replace(&whole.pattern, &whole.oriented(turn.on(lattice), lattice)?.pattern)
    }

    pub fn advance(&mut self) -> CommandResult {
        let (world, options, wording) = (self.world.clone(), self.options, self.wording);
        let held = self.hold()?;
        // Under a background that flashes, only every second phase can join the world.
        let generations = world.rule.period();
        let pattern = cells_for(&world.rule, &held.piece.pattern, &held.rule);
        (held.rule, held.turned) = (world.rule.clone(), None);
        let mut alone =
            Simulation::new(World { pattern, topology: Topology::Plane, ..world }, options);
        alone.advance(&generations.into(), &Unobserved).map_err(|halt| wording.halt(halt))?;
        held.piece = Piece::whole(&alone.world().pattern).ok_or("those cells would die out")?;
        Ok(())
    }

    pub fn put_down(&mut self) -> CommandResult {
        let mut held = self.held.take().ok_or("nothing is held")?;
        held.let_go(&self.aim, &self.world.rule);
        let piece = held.placed(&self.aim, &self.world.rule);
        self.check_on_grid(&piece.pattern)?;
        let cells = self.mode.combine(held.rest.as_ref().unwrap_or(&self.world.pattern), &piece);
        if held.rest.is_none() || cells != self.world.pattern {
            self.edit(self.world.with_pattern(cells));
        }
        if held.rest.is_none() {
            self.put_down = Some(PutDown { edit: self.revision, held, under: self.world.clone() });
        }
        self.selection = Some(piece.frame);
        Ok(())
    }
}
