//! Everything that a user can ask of the editor, and the keys that both front ends share.

use std::path::PathBuf;

use life_domain::{Cell, Pattern, Topology};

use crate::editing::PendingEdit;
use crate::files::Intent;
use crate::{CommandResult, Direction, Editor, Point, ScreenKind, Speed, Tool, Turn};

/// The shared keys and what they do, for a help page.
pub const KEYS: [(&str, &str); 16] = [
    ("Enter", "run or pause"),
    ("Space", "step one generation"),
    ("b, Backspace", "step back"),
    ("+ -", "faster, slower"),
    ("g", "go to a generation"),
    ("0", "restart"),
    ("arrows", "pan"),
    ("] [, wheel", "zoom in, out"),
    ("f, F", "fit, follow"),
    ("n, N", "next, previous state"),
    ("r", "randomize"),
    ("< >", "rotate"),
    ("m, M", "flip across, down"),
    ("i", "identify"),
    ("Esc", "stop or deselect"),
    ("h, ?", "help"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Starts, or stops whatever run or jump is under way.
    ToggleRun,
    Step,
    StepBack,
    /// To a generation as typed, earlier or later.
    GoTo(String),
    Restart,
    SetSpeed(Speed),
    Faster,
    Slower,
    /// Drops the paste, or else stops the work, or else deselects.
    Cancel,

    /// Gives the view's size in pixels.
    Resize {
        size: Point,
        screen: ScreenKind,
    },
    /// Drags the cells along.
    Pan(Point),
    Scroll(Direction),
    /// Magnifies by two to the power `by`, and keeps still the cell at `about`.
    Zoom {
        by: f32,
        about: Point,
    },
    ZoomIn,
    ZoomOut,
    Fit,
    ToggleFollow,

    SetTool(Tool),
    /// The state to draw in.
    SetState(Cell),
    NextState,
    PreviousState,
    /// Moves the pointer to a place in the view, or out of it.
    PointAt(Option<Point>),
    /// Moves the pointer by one cell, and the view if it must.
    Nudge(Direction),
    /// Places the paste at the pointer, or starts to use the tool there.
    Press,
    Release,

    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Delete,
    /// Lets a pattern in any format float at the pointer.
    Paste(String),
    /// Turns the paste, or else the selection, or else everything.
    Turn(Turn),
    SetDensity(f64),
    /// Fills the selection, or else starts afresh with a soup.
    Randomize,
    Clear,
    SetRule(String),
    SetGrid(Topology),
    /// Gives a finite grid the sides as typed.
    SetGridSize {
        width: String,
        height: String,
    },
    Identify,

    /// A file, a built-in name or an apgcode.
    Open(PathBuf),
    OpenBuiltIn(&'static str),
    Save,
    SaveAs(PathBuf),
    Export(PathBuf),
    Quit,
    /// Replies to the [`Question`](crate::Question).
    Answer(Answer),
    /// Takes the message away.
    Dismiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
}

impl Command {
    /// What a typed character asks for in either front end.
    #[must_use]
    pub fn typed(key: char) -> Option<Self> {
        Some(match key {
            ' ' => Self::Step,
            'b' => Self::StepBack,
            '+' | '=' => Self::Faster,
            '-' | '_' => Self::Slower,
            '0' => Self::Restart,
            ']' => Self::ZoomIn,
            '[' => Self::ZoomOut,
            'f' => Self::Fit,
            'F' => Self::ToggleFollow,
            'n' => Self::NextState,
            'N' => Self::PreviousState,
            'r' => Self::Randomize,
            '>' => Self::Turn(Turn::Clockwise),
            '<' => Self::Turn(Turn::Anticlockwise),
            'm' => Self::Turn(Turn::LeftToRight),
            'M' => Self::Turn(Turn::TopToBottom),
            'i' => Self::Identify,
            _ => return None,
        })
    }

    /// Whether it is only a look around, which leaves a message standing.
    pub(crate) fn only_looks(&self) -> bool {
        matches!(
            self,
            Self::Resize { .. }
                | Self::Pan(_)
                | Self::Zoom { .. }
                | Self::PointAt(_)
                | Self::Release
        )
    }

    /// Whether it does the same before an edit as after it.
    pub(crate) fn needs_no_cells(&self) -> bool {
        matches!(
            self,
            Self::SetSpeed(_)
                | Self::Faster
                | Self::Slower
                | Self::Resize { .. }
                | Self::Pan(_)
                | Self::Scroll(_)
                | Self::Zoom { .. }
                | Self::ZoomIn
                | Self::ZoomOut
                | Self::Dismiss
        )
    }
}

impl Editor {
    pub(crate) fn execute(&mut self, command: Command) -> CommandResult {
        match command {
            Command::ToggleRun => self.toggle_run(),
            Command::Step => self.step()?,
            Command::StepBack => self.step_back()?,
            Command::GoTo(text) => self.go_to_typed(&text)?,
            Command::Restart => self.restart(),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::Faster => self.set_speed(self.speed().faster()),
            Command::Slower => self.set_speed(self.speed().slower()),
            Command::Cancel => self.cancel(),

            Command::Resize { size, screen } => self.camera.resize(size, screen),
            Command::Pan(by) => self.pan(by),
            Command::Scroll(direction) => self.pan(self.camera.stride(direction)),
            Command::Zoom { by, about } => self.camera.zoom_about(by, about),
            Command::ZoomIn => self.camera.zoom_in(),
            Command::ZoomOut => self.camera.zoom_out(),
            Command::Fit => self.fit(),
            Command::ToggleFollow => self.toggle_follow(),

            Command::SetTool(tool) => self.tool = tool,
            Command::SetState(state) => self.set_drawing_state(state)?,
            Command::NextState => self.cycle_drawing_state(1),
            Command::PreviousState => self.cycle_drawing_state(-1),
            Command::PointAt(point) => self.point_at(self.cell_at(point)),
            Command::Nudge(direction) => self.nudge(direction),
            Command::Press => self.press()?,
            Command::Release => self.release(),

            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::SelectAll => self.present.selection = self.world().pattern.bounds(),
            Command::Copy => self.start_edit("Copying", PendingEdit::copy),
            Command::Cut => self.start_edit("Cutting", PendingEdit::cut),
            Command::Delete => self.start_edit("Erasing", PendingEdit::delete),
            Command::Paste(text) => self.start_edit("Pasting", move |pending| pending.paste(&text)),
            Command::Turn(turn) => self.start_edit("Turning", move |pending| pending.turn(turn)),
            Command::SetDensity(density) => self.density = density.clamp(0.0, 1.0),
            Command::Randomize => {
                let (density, view) = (self.density, self.camera.visible());
                let state = self.drawing_state();
                self.start_edit("Randomizing", move |pending| {
                    pending.randomize(density, state, &view)
                });
            }
            Command::Clear => self.start_edit("Clearing", |pending| {
                pending.start_over(Pattern::default());
                Ok(())
            }),
            Command::SetRule(text) => {
                self.start_edit("Changing the rule", move |pending| pending.set_rule(&text));
            }
            Command::SetGrid(topology) => {
                self.start_edit("Changing the grid", move |pending| pending.set_grid(topology));
            }
            Command::SetGridSize { width, height } => {
                self.start_edit("Changing the grid", move |pending| {
                    pending.set_grid_size(&width, &height)
                });
            }
            Command::Identify => self.identify(),

            Command::Open(path) => self.intend(Intent::Open(path)),
            Command::OpenBuiltIn(name) => self.intend(Intent::OpenBuiltIn(name)),
            Command::Save => self.save(),
            Command::SaveAs(path) => self.save_as(path),
            Command::Export(path) => self.export(path),
            Command::Quit => self.intend(Intent::Quit),
            Command::Answer(answer) => self.answer(answer),
            Command::Dismiss => {}
        }
        Ok(())
    }
}
