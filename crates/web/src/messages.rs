//! What the page and its worker tell each other.

use std::sync::Arc;

use life_domain::Metadata;
use life_domain::rule::Style;
use life_editor::{Command, Draft, Frame, Palette, Picture, Start, TooLargeToKeep};

/// What a worker starts with.
#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize))]
pub enum Beginning {
    Visit {
        settings: Option<String>,
        start: Start,
        draft: Result<Option<Box<Draft>>, crate::drafts::Damaged>,
    },
    /// In place of a worker whose last frame this was.
    Recovery(Box<Frame>),
}

/// From the page.
#[derive(Default)]
#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize))]
pub struct Letter {
    pub commands: Vec<Command>,
    /// The worker sends no frame until the last has been drawn, so a slow screen gets no backlog.
    pub has_drawn: bool,
}

/// From the worker.
#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize))]
pub enum Report {
    Update(Box<Update>),
    Draft(Box<Drafted>),
    Settings(String),
}

#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize))]
pub struct Update {
    pub frame: Frame,
    pub changed: Changed,
    pub copied: Option<String>,
    pub refused: Option<Command>,
    /// How many [answers](is_answer) the editor has had.
    pub answers: u64,
    /// Whether the frame shows an edit whose draft is still to come.
    pub is_ahead_of_draft: bool,
}

/// Those of a frame's large parts that differ from the last frame's.
#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize))]
pub struct Changed {
    cells: Option<Arc<Picture>>,
    metadata: Option<Arc<Metadata>>,
    style: Option<Style>,
    palette: Option<Arc<Palette>>,
}

#[cfg_attr(feature = "browser", derive(serde::Serialize, serde::Deserialize))]
pub struct Drafted {
    pub draft: Result<Option<Draft>, TooLargeToKeep>,
    /// Whether it is of other work than the last, which it must then not replace.
    pub is_fresh_start: bool,
}

impl Changed {
    #[must_use]
    pub fn between(last: Option<&Frame>, frame: &Frame) -> Self {
        fn part<T>(last: Option<&Arc<T>>, part: &Arc<T>) -> Option<Arc<T>> {
            last.is_none_or(|last| !Arc::ptr_eq(last, part)).then(|| Arc::clone(part))
        }
        Self {
            cells: part(last.map(|it| &it.cells), &frame.cells),
            metadata: part(last.map(|it| &it.metadata), &frame.metadata),
            style: last.is_none_or(|it| it.style != frame.style).then(|| frame.style.clone()),
            palette: part(last.map(|it| &it.palette), &frame.palette),
        }
    }

    /// A frame that came without its large parts, made whole.
    #[must_use]
    pub fn complete(self, frame: Frame, last: &Frame) -> Frame {
        Frame {
            cells: self.cells.unwrap_or_else(|| Arc::clone(&last.cells)),
            metadata: self.metadata.unwrap_or_else(|| Arc::clone(&last.metadata)),
            style: self.style.unwrap_or_else(|| last.style.clone()),
            palette: self.palette.unwrap_or_else(|| Arc::clone(&last.palette)),
            ..frame
        }
    }
}

/// Whether a command closes the editor's question.
#[must_use]
pub fn is_answer(command: &Command) -> bool {
    matches!(command, Command::Answer(_) | Command::NameFile(..))
}
