//! Drawing and watching Life: all that the window and the terminal player do, apart from looks.
//!
//! A front end holds a [`Connection`]. It turns input into [`Command`]s, calls `tick`, draws the
//! [`Frame`], and sleeps until the next input, the time that `tick` named, or the [`Waker`].
//! Generations, large edits and files go to an [`Executor`], so a command never waits for them. The
//! world on show is the truth: an edit simply drops the step that was under way.

mod advice;
mod camera;
mod clipboard;
mod colouring;
mod command;
mod connection;
mod constructing;
mod dispatch;
mod draft;
mod drawing;
mod edit_queue;
mod editing;
mod executor;
mod files;
mod frame;
mod held;
mod history;
mod holding;
mod identifying;
mod jobs;
pub mod link;
mod message;
mod motion;
mod naming;
mod objects;
mod opening;
mod pace;
mod packing;
mod palette;
mod parent;
mod pasting;
mod pending_edit;
mod piece;
mod pointer;
mod previews;
mod question;
mod region;
mod series;
mod settings;
mod shelf;
mod snapshots;
mod speed;
mod states;
mod task;
mod timeline;
mod unsaved;
mod view;
mod waker;
#[cfg(feature = "serde")]
mod wire;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use life_application::built_ins::Catalogue;
use life_application::ports::{
    Cancellation, Folders, Output, PartialStore, PatternStore, PictureWriter,
};
use life_application::text::count::CountError;
use life_application::text::wording::Wording;
use life_domain::rule::{RuleError, RuleSpec};
use life_domain::{Cell, Document, World};
use life_engine::Options;
use life_formats::RuleFolders;

pub use camera::{Camera, Direction, Picture, Point, ScreenKind};
pub use colouring::Colouring;
pub use command::{Answer, Command, KEYS, RULES, Start};
pub use connection::{Connection, EditorSide};
pub use draft::{Backup, Draft, Edition, TooLargeToKeep};
pub use drawing::Tool;
pub use executor::{Executor, Queue, Work};
pub use frame::{Frame, HeldCells};
pub use held::PasteMode;
pub use message::{Message, Offer};
pub use naming::Listing;
pub use objects::Object;
pub use palette::{Palette, PaletteEntry};
pub use piece::Turn;
pub use question::{FileAction, Question};
pub use series::Graph;
pub use settings::{LOOKAHEADS, Preference, Settings, SettingsStore};
pub use speed::Speed;
pub use waker::Waker;

use clipboard::Clipboard;
use colouring::Tints;
use draft::Packed;
use drawing::Gesture;
use edit_queue::EditQueue;
use files::Files;
use frame::Drawn;
use held::Held;
use history::{History, Version};
use jobs::Job;
use motion::Motion;
use pending_edit::PutDown;
use piece::Piece;
use pointer::Pointer;
use previews::Previews;
use series::Series;
use snapshots::{CellsId, Checkpoints, Revision};
use task::Task;
use timeline::Timeline;

/// Undo and stepping back share this much memory, or a quarter of the limit if that is less.
const MAX_HISTORY_BYTES: u64 = 512 << 20;

/// How long work goes on before it is mentioned, and how often its progress is then shown.
const PATIENCE: Duration = Duration::from_millis(200);

/// An edit is mentioned sooner, since the commands that follow it wait.
const EDIT_PATIENCE: Duration = Duration::from_millis(50);

/// What the editor needs from outside. Background work shares the store and the pictures.
pub struct Ports {
    pub executor: Box<dyn Executor>,
    pub store: Arc<dyn PatternStore + Send + Sync>,
    pub pictures: Arc<dyn PictureWriter + Send + Sync>,
    pub partials: Box<dyn PartialStore>,
    pub folders: Box<dyn Folders>,
    pub cancellation: Box<dyn Cancellation>,
    pub settings: Arc<dyn SettingsStore + Send + Sync>,
    pub catalogue: Catalogue,
    /// The user's own patterns, for the palette.
    pub pattern_folder: Option<PathBuf>,
    pub random_seed: fn() -> u64,
    /// Reads a rule as it is typed, which may name a rule file.
    pub parse_rule: fn(&str) -> Result<RuleSpec, RuleError>,
    /// For the rule of a pattern that comes from no file.
    pub rule_folders: Option<Arc<dyn RuleFolders>>,
}

/// What the editor starts with.
#[derive(Default)]
pub struct Opening {
    pub document: Document,
    /// What the user called the pattern, if there is one.
    pub name: Option<String>,
    /// Where Save writes, without asking.
    pub output: Option<Output>,
    pub options: Options,
    /// There the memory limit cannot be raised.
    pub is_on_page: bool,
}

/// A world, the view on it, and its history.
pub struct Editor {
    ports: Ports,
    options: Options,
    wording: Wording,
    waker: Waker,
    present: Version,
    latest_revision: Revision,
    /// What the editor was started with, which needs no draft.
    given: Revision,
    has_started_afresh: bool,
    packed: Packed,
    history: History,
    checkpoints: Checkpoints,
    timeline: Timeline,
    motion: Motion,
    edit_queue: EditQueue,
    jobs: VecDeque<Job>,
    files: Files,
    listing: Option<Arc<Listing>>,
    camera: Camera,
    is_following: bool,
    tool: Tool,
    drawing_state: Cell,
    pointer: Pointer,
    gesture: Option<Gesture>,
    /// The edit that the last press has made.
    last_mark: Option<Revision>,
    held: Option<Held>,
    put_down: Option<PutDown>,
    previews: Previews,
    palette: Arc<Palette>,
    identifying: Option<Task<String>>,
    palette_loading: Option<Task<Palette>>,
    drawn: Option<Drawn>,
    tints: Option<Tints>,
    clipboard: Clipboard,
    settings: Settings,
    /// Dropping it would call the write off.
    settings_write: Option<Task<()>>,
    refused: Option<Command>,
    message: Option<Message>,
    busy_since: Option<Duration>,
    has_waited: bool,
}

/// A command is carried out, or refused with a message and no change.
type CommandResult = Result<(), String>;

impl Editor {
    /// An editor that is paused, with the whole pattern in view.
    #[must_use]
    pub fn new(ports: Ports, opening: Opening) -> Self {
        let Opening { document, name, output, options, is_on_page } = opening;
        let history_bytes = (options.max_memory / 4).min(MAX_HISTORY_BYTES);
        let present = Version::opening(document, name.as_deref(), Revision::default());
        let mut editor = Self {
            ports,
            options: Options { max_memory: options.max_memory - history_bytes, ..options },
            wording: advice::wording(is_on_page),
            given: Revision::default(),
            has_started_afresh: false,
            packed: Packed::default(),
            latest_revision: Revision::default(),
            history: History::new(history_bytes / 2),
            checkpoints: Checkpoints::new(history_bytes / 2),
            timeline: Timeline { edit_log: present.edit_log.clone(), series: Series::default() },
            motion: Motion::default(),
            edit_queue: EditQueue::default(),
            jobs: VecDeque::new(),
            files: Files::new(output),
            listing: None,
            camera: Camera::default(),
            is_following: false,
            tool: Tool::Draw,
            drawing_state: Cell::ALIVE,
            pointer: Pointer::default(),
            gesture: None,
            last_mark: None,
            held: None,
            previews: Previews::default(),
            put_down: None,
            palette: Arc::default(),
            identifying: None,
            palette_loading: None,
            drawn: None,
            tints: None,
            clipboard: Clipboard::default(),
            settings: Settings::default(),
            settings_write: None,
            refused: None,
            message: None,
            busy_since: None,
            has_waited: false,
            present,
            waker: Waker::default(),
        };
        editor.load_settings();
        name.inspect(|name| editor.remember_file(Path::new(name)));
        editor.extend_timeline();
        editor.fit();
        editor
    }

    /// The generation on show.
    #[must_use]
    pub fn world(&self) -> &World {
        &self.present.snapshot.world
    }

    /// Wakes the front end when there is something new for [`tick`](Self::tick).
    #[must_use]
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Takes in finished work and starts the next step. `now` counts from any fixed moment.
    ///
    /// Returns how soon to call again if nothing happens, which is never when all is still.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.collect_edit();
        let is_editing = self.edit_queue.is_under_way();
        if !is_editing {
            self.collect_jobs();
            self.collect_identity();
            if self.collect_steps() {
                self.busy_since = None;
            }
        }
        let next_preview = (!is_editing).then(|| self.refresh_previews(now)).flatten();
        let next_rest = self.held.as_ref().and_then(|_| self.pointer.watch(now));
        self.collect_palette();
        let next_step = self.keep_running(now);
        let patience = if is_editing { EDIT_PATIENCE } else { PATIENCE };
        self.busy_since = self.is_busy().then(|| self.busy_since.unwrap_or(now));
        self.has_waited = self.busy_since.is_some_and(|since| now >= since + patience);
        let next_look = self.busy_since.map(|_| patience);
        [next_step, next_preview, next_rest, next_look].into_iter().flatten().min()
    }

    fn is_busy(&self) -> bool {
        self.motion.is_under_way()
            || self.edit_queue.is_under_way()
            || !self.jobs.is_empty()
            || self.identifying.is_some()
            || self.palette_loading.is_some()
    }

    fn cells_id(&self) -> CellsId {
        let (revision, generation) =
            (self.present.snapshot.revision, self.world().generation.clone());
        CellsId { revision, generation, is_lifted: self.is_lifted() }
    }
}

/// Reads a count that the user typed. The counters put commas between thousands, so it may too.
fn typed<T>(text: &str, what: &str, read: fn(&str) -> Result<T, CountError>) -> Result<T, String> {
    let is_thousands = |group: &str| group.len() == 3 && group.parse::<u16>().is_ok();
    let count = text.trim();
    let is_grouped = count.split(',').skip(1).all(is_thousands);
    read(&if is_grouped { count.replace(',', "") } else { count.into() })
        .map_err(|cause| format!("{text:?} is not {what}: {cause}"))
}
