//! What the pointer does: painting, erasing, selecting, and carrying cells.

use life_domain::{Bounds, Cell, Coordinates, Pattern, Position};

use crate::region::region_around;
use crate::snapshots::Snapshot;
use crate::states::only;
use crate::{CommandResult, Direction, Editor, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Tool {
    /// Paints, or erases from a cell that is already in the drawing state.
    Draw,
    Erase,
    Select,
    /// The front end turns a drag into [`Pan`](crate::Command::Pan).
    Pan,
}

/// What goes on between a press and its release.
pub enum Gesture {
    Stroke {
        ink: Cell,
        last: Position,
        has_marked: bool,
    },
    Line {
        ink: Cell,
        ends: [Position; 2],
    },
    Selecting {
        anchor: Position,
        has_moved: bool,
    },
    /// In the selection, where a drag lifts it and a click is the tool's.
    Pressing(Position),
    Carrying,
}

impl Editor {
    /// Whether a drag moves the view, as it does instead of painting cells too small to see.
    pub(crate) fn drag_pans(&self) -> bool {
        self.held.is_none()
            && match self.tool {
                Tool::Draw | Tool::Erase => self.camera.scale() > 0,
                tool => tool == Tool::Pan,
            }
    }

    pub(crate) fn cell_at(&self, point: Option<Point>) -> Option<Position> {
        point.map(|point| self.camera.cell_at(point))
    }

    pub(crate) fn point_at(&mut self, cell: Option<Position>) {
        self.pointer.move_to(cell);
        self.continue_gesture();
    }

    pub(crate) fn nudge(&mut self, direction: Direction) {
        let (x, y) = direction.unit();
        let (step, scale) = (Position::new(x, y), self.camera.scale());
        let cell = &self.aim() + &Position::new(step.x << scale, step.y << scale);
        let spot = Bounds::between(&cell, &cell);
        if !self.camera.visible().contains(&spot) {
            self.camera.centre_on(&spot);
        }
        self.point_at(Some(cell));
    }

    /// The cell at the pointer, or where it left the held cells, or in the middle of the view.
    pub(crate) fn aim(&self) -> Position {
        let aim = if self.held.is_some() { self.pointer.aim() } else { self.pointer.cell.as_ref() };
        aim.cloned().unwrap_or_else(|| self.camera.cell_at(self.camera.middle()))
    }

    pub(crate) fn press(&mut self) -> CommandResult {
        let cell = self.aim();
        self.last_mark = None;
        if let Some(held) = &mut self.held {
            if held.grip.is_some() || is_within(&held.piece.frame, &cell) {
                held.grip.get_or_insert(cell);
                self.gesture = Some(Gesture::Carrying);
            } else {
                self.put_down();
            }
        } else if self.drag_pans() {
            return Err("zoom in to draw: the cells are too small to see".into());
        } else if self.tool != Tool::Erase
            && self.present.selection.as_ref().is_some_and(|it| is_within(it, &cell))
        {
            self.gesture = Some(Gesture::Pressing(cell));
        } else {
            self.use_tool(cell);
        }
        Ok(())
    }

    pub(crate) fn press_for_line(&mut self) -> CommandResult {
        self.press()?;
        if let Some(Gesture::Stroke { ink, last, .. }) = &self.gesture {
            self.gesture = Some(Gesture::Line { ink: *ink, ends: [last.clone(), last.clone()] });
        }
        Ok(())
    }

    /// It keeps within the selection if the pointer is in that, and otherwise within the view.
    pub(crate) fn fill(&mut self) -> CommandResult {
        let (cell, state) = (self.aim(), self.drawing_state());
        let selection = self.present.selection.clone().filter(|it| is_within(it, &cell));
        let region = region_around(
            self.world(),
            &cell,
            &selection.unwrap_or_else(|| self.camera.visible()),
        )?;
        let erases = self.tool == Tool::Erase || self.world().pattern.cell(&cell) == state;
        self.mark(&region, if erases { Cell::DEAD } else { state }, false);
        Ok(())
    }

    fn use_tool(&mut self, cell: Position) {
        let state = self.drawing_state();
        let paints = self.tool == Tool::Draw && self.world().pattern.cell(&cell) != state;
        let ink = if paints { state } else { Cell::DEAD };
        self.gesture = Some(if self.tool == Tool::Select {
            self.present.selection = None;
            Gesture::Selecting { anchor: cell.clone(), has_moved: false }
        } else {
            Gesture::Stroke { ink, last: cell.clone(), has_marked: false }
        });
        self.point_at(Some(cell));
    }

    pub(crate) fn release(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Carrying) if self.held.is_some() => self.put_down(),
            Some(Gesture::Pressing(cell)) => self.use_tool(cell),
            _ => {}
        }
        self.gesture = None;
    }

    /// Takes back what the last press drew, since it has turned out to mean something else.
    pub(crate) fn take_back_press(&mut self) {
        self.gesture = None;
        if let Some(mark) = self.last_mark.take() {
            self.forget_edit(mark);
        }
    }

    /// Two clicks on an empty spot have drawn and erased, and need no message.
    pub(crate) fn press_again(&mut self) {
        self.take_back_press();
        self.start_edit("Selecting", |pending| pending.select_object().or(Ok(())));
    }

    fn continue_gesture(&mut self) {
        let Some(cell) = self.pointer.cell.clone() else { return };
        self.gesture = self.gesture.take().map(|gesture| match gesture {
            Gesture::Selecting { anchor, has_moved } => {
                let has_moved = has_moved || cell != anchor;
                self.present.selection = has_moved.then(|| Bounds::between(&anchor, &cell));
                Gesture::Selecting { anchor, has_moved }
            }
            Gesture::Stroke { ink, last, has_marked } => {
                let marks = self.mark(&line(&last, &cell), ink, has_marked);
                Gesture::Stroke { ink, last: cell, has_marked: has_marked || marks }
            }
            Gesture::Line { ink, ends: [start, end] } if end != cell => {
                if let Some(mark) = self.last_mark.take() {
                    self.forget_edit(mark);
                }
                self.mark(&line(&start, &cell), ink, false);
                Gesture::Line { ink, ends: [start, cell] }
            }
            Gesture::Pressing(grip) if grip != cell => {
                self.start_edit("Lifting", |pending| pending.lift(grip));
                Gesture::Carrying
            }
            unchanged => unchanged,
        });
    }

    /// Inks the cells that are on the grid, and says whether any changed.
    fn mark(&mut self, cells: &Pattern, ink: Cell, continues_edit: bool) -> bool {
        let world = self.world();
        let reach = cells.bounds().map(|reach| world.topology.extent(&reach));
        let cells = reach.map(|grid| cells.cropped(&grid)).unwrap_or_default();
        let under = world.pattern.intersection(&cells);
        let changed = if ink.is_alive() { cells.without(&only(ink, &under)) } else { under };
        if changed.is_empty() {
            return false;
        }
        let inked = changed.with_states(|_| ink);
        let world = world.with_pattern(world.pattern.without(&changed).union(&inked));
        let revision = self.latest_revision.advance();
        if continues_edit {
            // Measuring a large pattern at every move would make the pen drag.
            let bytes = self.present.snapshot.bytes + changed.bytes();
            self.amend(Snapshot { world, revision, bytes });
        } else {
            self.edit(Snapshot::new(world, revision));
        }
        self.last_mark = Some(revision);
        true
    }
}

fn is_within(bounds: &Bounds, cell: &Position) -> bool {
    bounds.contains(&Bounds::between(cell, cell))
}

/// The cells from one to the other, with no gaps. Further apart than any view is wide, the view
/// has jumped, and only the last is meant.
fn line(from: &Position, to: &Position) -> Pattern {
    let back = from - to;
    let near = i16::try_from(&back.x).ok().zip(i16::try_from(&back.y).ok());
    let (dx, dy) = near.map_or((0, 0), |(dx, dy)| (i64::from(dx), i64::from(dy)));
    let length = dx.abs().max(dy.abs()).max(1);
    let along = |distance: i64, i: i64| (2 * distance * i + length).div_euclid(2 * length);
    let cells = (0..=length).map(|i| Coordinates::new(along(dx, i), along(dy, i)));
    cells.collect::<Pattern>().translated(to)
}
