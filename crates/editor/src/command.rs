//! Everything that a user can ask of the editor, and the keys that both front ends share.

use std::path::PathBuf;

use life_domain::{Cell, Pattern, Topology, World};

use crate::editing::PendingEdit;
use crate::files::Intent;
use crate::parent::SEEKING;
use crate::{CommandResult, Direction, Editor, Point, Preference, ScreenKind, Speed, Tool, Turn};

/// The shared keys and what they do, for a help page.
pub const KEYS: [(&str, &str); 22] = [
    ("Enter", "run or pause"),
    ("Space", "step"),
    ("b, Backspace", "step back"),
    ("+ -", "faster, slower"),
    ("g, G", "go to, set step size"),
    (", .", "along the timeline"),
    ("0", "restart"),
    ("arrows", "pan"),
    ("] [, wheel", "zoom in, out"),
    ("f, F", "fit, follow"),
    ("t", "trails, colours by age"),
    ("n, N", "next, previous state"),
    ("r", "randomize"),
    ("< >, m, M", "rotate, flip"),
    ("Shift+arrows", "move by one cell"),
    ("a", "advance selection alone"),
    ("k", "paste as or, xor, copy"),
    ("{ }", "preview nearer, further"),
    ("w", "select the object"),
    ("i, B", "identify, find a parent"),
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
    /// To a place in the run so far, from 0 to 1.
    Seek(f32),
    SeekBack,
    SeekForwards,
    Restart,
    /// The generations in a step, as typed.
    SetStepSize(String),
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
    /// Starts to use the tool, or to carry what is held or selected.
    Press,
    /// Ends that, and puts down what was carried.
    Release,
    /// The last press was the start of a pinch, so what it drew is taken back.
    TakeBackPress,
    /// The second press of a double click, which selects an object in place of drawing.
    SecondPress,

    Undo,
    Redo,
    SelectAll,
    SelectObject,
    Deselect,
    Copy,
    Cut,
    Delete,
    /// Lets a pattern in any format float at the pointer.
    Paste(String),
    /// Lets a world's cells float at the pointer.
    Stamp(Box<World>),
    /// Takes the rule of a pattern that was pasted.
    UseRuleOf(Box<World>),
    /// Moves the paste, or else the selection, by one cell.
    Move(Direction),
    /// Runs the paste, or else the selection, for a generation by itself.
    Advance,
    PutDown,
    /// Turns the paste, or else the selection, or else everything.
    Turn(Turn),
    Prefer(Preference),
    /// As a percentage that was typed.
    SetDensity(String),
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
    /// Replaces the selection, or else everything, with cells that become it.
    FindParent,

    /// A file, a built-in name or an apgcode.
    Open(PathBuf),
    OpenBuiltIn(&'static str),
    /// What a file holds, or the clipboard.
    OpenBytes {
        name: String,
        bytes: Vec<u8>,
    },
    LoadPalette,
    Save,
    SaveAs(PathBuf),
    Export(PathBuf),
    Quit,
    /// Replies to the [`Question`](crate::Question).
    Answer(Answer),
    /// Takes the message's [`Offer`](crate::Offer).
    Accept,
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
            ',' => Self::SeekBack,
            '.' => Self::SeekForwards,
            'a' => Self::Advance,
            'k' => Self::Prefer(Preference::NextPasteMode),
            '{' => Self::Prefer(Preference::LessFarAhead),
            '}' => Self::Prefer(Preference::FurtherAhead),
            't' => Self::Prefer(Preference::NextColouring),
            'w' => Self::SelectObject,
            'y' => Self::Accept,
            'B' => Self::FindParent,
            'i' => Self::Identify,
            _ => return None,
        })
    }

    /// Opens the clipboard's text as a new pattern.
    #[must_use]
    pub fn open_pasted(text: &str) -> Self {
        Self::OpenBytes { name: "Clipboard".into(), bytes: text.into() }
    }

    pub(crate) fn is_typed(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_)
                | Self::SetStepSize(_)
                | Self::SetDensity(_)
                | Self::SetRule(_)
                | Self::SetGridSize { .. }
        )
    }

    pub(crate) fn places_held_cells(&self) -> bool {
        matches!(
            self,
            Self::Press
                | Self::PutDown
                | Self::Move(_)
                | Self::Nudge(_)
                | Self::Turn(_)
                | Self::Advance
                | Self::Prefer(_)
        )
    }

    /// Whether it can be carried out with no need to put down cells that are held in place.
    pub(crate) fn leaves_cells_held(&self) -> bool {
        self.only_looks()
            || self.needs_no_cells()
            || self.places_held_cells()
            || matches!(
                self,
                Self::Cancel
                    | Self::Undo
                    | Self::Fit
                    | Self::SetTool(_)
                    | Self::TakeBackPress
                    | Self::UseRuleOf(_)
            )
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
                | Self::LoadPalette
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
                | Self::LoadPalette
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
            Command::Seek(place) => self.seek(place)?,
            Command::SeekBack => self.seek_by_a_part(false)?,
            Command::SeekForwards => self.seek_by_a_part(true)?,
            Command::SetStepSize(text) => self.set_step_size(&text)?,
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
            Command::TakeBackPress => self.take_back_press(),
            Command::SecondPress => {
                self.take_back_press();
                // Two clicks on an empty spot have drawn and erased, and need no message.
                self.start_edit("Selecting", |pending| pending.select_object().or(Ok(())));
            }

            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::SelectAll => self.present.selection = self.world().pattern.bounds(),
            Command::SelectObject => self.start_edit("Selecting", PendingEdit::select_object),
            Command::Deselect => self.present.selection = None,
            Command::Copy => self.start_edit("Copying", PendingEdit::copy),
            Command::Cut => self.start_edit("Cutting", PendingEdit::cut),
            Command::Delete => self.start_edit("Erasing", PendingEdit::delete),
            Command::Paste(text) => self.start_edit("Pasting", move |pending| pending.paste(&text)),
            Command::Turn(turn) => self.start_edit("Turning", move |pending| pending.turn(turn)),
            Command::Stamp(world) => self.start_edit("Pasting", move |it| it.stamp(&world)),
            Command::UseRuleOf(world) => {
                self.start_edit("Pasting", move |it| it.use_rule_of(&world));
            }
            Command::Move(direction) => self.start_edit("Moving", move |it| it.shift(direction)),
            Command::Advance => self.start_edit("Advancing", PendingEdit::advance),
            Command::PutDown => self.put_down(),
            Command::Prefer(preference) => self.prefer(preference),
            Command::SetDensity(text) => self.set_typed_density(&text)?,
            Command::Randomize => {
                let (density, view) = (self.settings.density, self.camera.visible());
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
            Command::FindParent => self.start_long_edit(SEEKING, PendingEdit::find_parent),

            Command::Open(path) => self.intend(Intent::Open(path)),
            Command::OpenBuiltIn(name) => self.intend(Intent::OpenBuiltIn(name)),
            Command::OpenBytes { name, bytes } => self.intend(Intent::OpenBytes { name, bytes }),
            Command::LoadPalette => self.load_palette(),
            Command::Save => self.save(),
            Command::SaveAs(path) => self.save_as(path),
            Command::Export(path) => self.export(path),
            Command::Quit => self.intend(Intent::Quit),
            Command::Answer(answer) => self.answer(answer),
            Command::Accept | Command::Dismiss => {}
        }
        Ok(())
    }
}
