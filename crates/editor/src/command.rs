//! Everything that a user can ask of the editor, and the keys that both front ends share.

use std::path::PathBuf;

use life_domain::{Cell, Topology, World};

use crate::{Direction, FileAction, Point, Preference, ScreenKind, Speed, Tool, Turn};

/// The shared keys and what they do, for a help page.
pub const KEYS: [(&str, &str); 25] = [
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
    ("#, P, O", "fill, pick, clear outside"),
    ("r", "randomize"),
    ("< >, m, M", "rotate, flip"),
    ("Shift+arrows", "move by one cell"),
    ("a", "advance selection alone"),
    ("k", "paste as or, xor, copy"),
    ("{ }", "preview nearer, further"),
    ("w", "select the object"),
    ("i, B", "identify, find a parent"),
    ("Y", "find a synthesis"),
    ("j, J", "place the held catalyst"),
    ("Esc", "stop or deselect"),
    ("h, ?", "help"),
];

/// Rules to choose from, for whoever knows none, each with what it is like.
pub const RULES: [(&str, &str); 12] = [
    ("Life", "Conway's own"),
    ("HighLife", "has a replicator"),
    ("Day & Night", "live and dead alike"),
    ("Seeds", "explodes"),
    ("Maze", "grows corridors"),
    ("Coral", "grows slowly"),
    ("Anneal", "melts into blobs"),
    ("Brian's Brain", "full of ships"),
    ("Star Wars", "ships and walls"),
    ("Bosco's Rule", "large, soft cells"),
    ("LifeHistory", "Life with marks"),
    ("WireWorld", "electric circuits"),
];

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Command {
    /// Starts, or stops whatever run or jump is under way.
    ToggleRun,
    Step,
    /// From the first generation, it rewinds the ships and oscillators.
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
    /// The same, but the pen draws one straight line from here to the pointer.
    PressForLine,
    /// Paints all the cells that are like the one at the pointer and joined to it.
    Fill,
    /// Draws in the state of the cell at the pointer from now on.
    PickState,
    /// Ends a press, and puts down what was carried.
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
    /// Copies a link to the generation on show, for the page at this address.
    CopyLink(String),
    /// Says whether the clipboard took the text. If not, a cut is taken back.
    Copied(bool),
    /// Erases what is held, or else the selection.
    Delete,
    DeleteOutside,
    /// Lets a pattern in any format float at the pointer. A link is opened.
    Paste(String),
    /// Lets a world's cells float at the pointer.
    Stamp(#[cfg_attr(feature = "serde", serde(with = "crate::wire::world"))] Box<World>),
    /// Takes the rule and the grid of the paste that is held, or was just put down.
    UseRuleOfPaste,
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
    /// Replaces the selection, or else everything, with gliders that make it.
    FindSynthesis,
    /// Moves the paste to the next place at which it survives the reaction that was selected when
    /// it was picked up.
    NextPlace,
    PreviousPlace,

    /// A file, a built-in name or an apgcode.
    Open(PathBuf),
    OpenBuiltIn(String),
    /// What a file holds, or the clipboard.
    OpenBytes {
        name: String,
        #[cfg_attr(feature = "serde", serde(with = "serde_bytes"))]
        bytes: Vec<u8>,
    },
    /// Asks nothing, since a page keeps the work that this replaces.
    StartAfresh(Start),
    LoadPalette,
    /// Has the editor ask for a file's name.
    AskForFile(FileAction),
    /// Lists a folder for that question. The path counts from the folder that was last listed.
    Browse(PathBuf),
    /// Answers it with a name as typed, which may be a folder's, or lack its extension.
    NameFile(FileAction, String),
    Save,
    SaveAs(PathBuf),
    Export(PathBuf),
    Quit,
    /// Replies to the [`Question`](crate::Question).
    Answer(Answer),
    /// Adds a line to the message.
    Tell {
        text: String,
        is_error: bool,
    },
    /// Takes the message's [`Offer`](crate::Offer).
    Accept,
    /// Takes the message away.
    Dismiss,
}

/// How a page begins when it has no work to bring back.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Start {
    /// What follows the `#` of a link.
    pub fragment: String,
    /// Without one it starts paused.
    pub speed: Option<Speed>,
    pub tool: Tool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
            '#' => Self::Fill,
            'P' => Self::PickState,
            'O' => Self::DeleteOutside,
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
            'Y' => Self::FindSynthesis,
            'j' => Self::NextPlace,
            'J' => Self::PreviousPlace,
            'i' => Self::Identify,
            _ => return None,
        })
    }

    /// Opens the clipboard's text as a new pattern.
    #[must_use]
    pub fn open_pasted(text: &str) -> Self {
        Self::OpenBytes { name: "Clipboard".into(), bytes: text.into() }
    }
}
