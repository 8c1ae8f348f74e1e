//! Drawing and watching Life: all that the window and the terminal player do, apart from looks.
//!
//! A front end turns input into [`Command`]s, calls [`Editor::tick`], draws what the editor's
//! getters say, and sleeps until the next input, the time that `tick` named, or the [`Waker`].
//! Generations, large edits and files go to an [`Executor`], so a command never waits for them. The
//! world on show is the truth: an edit simply drops the step that was under way.

mod advice;
mod camera;
mod clipboard;
mod colouring;
mod command;
mod drawing;
mod edit_queue;
mod editing;
mod executor;
mod files;
mod held;
mod history;
mod jobs;
mod motion;
mod objects;
mod pace;
mod palette;
mod parent;
mod piece;
mod previews;
mod question;
mod series;
mod settings;
mod snapshots;
mod speed;
mod states;
mod task;
mod timeline;
mod unsaved;
mod view;
mod waker;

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
use life_domain::{Cell, Document, Position};
use life_engine::Options;
use life_formats::RuleFolders;

pub use camera::{Camera, Direction, Picture, Point, ScreenKind};
pub use colouring::Colouring;
pub use command::{Answer, Command, KEYS};
pub use drawing::Tool;
pub use executor::{Delay, Executor, Progress, Queue, Work};
pub use held::PasteMode;
pub use objects::Object;
pub use palette::{Palette, PaletteEntry};
pub use piece::{Piece, Turn};
pub use question::{FileAction, Question};
pub use series::Series;
pub use settings::{LOOKAHEADS, Preference, Settings, SettingsStore};
pub use snapshots::Revision;
pub use speed::Speed;
pub use unsaved::UnsavedWork;
pub use view::{CellsId, Message, Offer};
pub use waker::Waker;

use colouring::Tints;
use drawing::Gesture;
use edit_queue::EditQueue;
use files::Files;
use held::Held;
use history::{History, Version};
use jobs::Job;
use motion::Motion;
use previews::Previews;
use snapshots::Checkpoints;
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
    /// Whether the user has no way to raise the memory limit, as on a page.
    pub has_fixed_memory: bool,
    /// Whether the document is work that is in no file.
    pub is_unsaved: bool,
}

/// A world, the view on it, and its history.
pub struct Editor {
    ports: Ports,
    options: Options,
    wording: Wording,
    waker: Waker,
    present: Version,
    latest_revision: Revision,
    history: History,
    checkpoints: Checkpoints,
    timeline: Timeline,
    motion: Motion,
    edit_queue: EditQueue,
    jobs: VecDeque<Job>,
    files: Files,
    camera: Camera,
    is_following: bool,
    tool: Tool,
    drawing_state: Cell,
    pointer: Option<Position>,
    gesture: Option<Gesture>,
    /// The cells as the last press has drawn them.
    last_mark: Option<CellsId>,
    held: Option<Held>,
    previews: Previews,
    palette: Palette,
    tints: Option<Tints>,
    copied: Option<String>,
    settings: Settings,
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
        let Opening { document, name, output, options, has_fixed_memory, is_unsaved } = opening;
        let history_bytes = (options.max_memory / 4).min(MAX_HISTORY_BYTES);
        let present = Version::opening(document, name.as_deref(), Revision::default());
        let mut editor = Self {
            ports,
            options: Options { max_memory: options.max_memory - history_bytes, ..options },
            wording: advice::wording(has_fixed_memory),
            latest_revision: Revision::default(),
            history: History::new(history_bytes / 2),
            checkpoints: Checkpoints::new(history_bytes / 2),
            timeline: Timeline { edit_log: present.edit_log.clone(), series: Series::default() },
            motion: Motion::default(),
            edit_queue: EditQueue::default(),
            jobs: VecDeque::new(),
            files: Files::new(output, !is_unsaved),
            camera: Camera::default(),
            is_following: false,
            tool: Tool::Draw,
            drawing_state: Cell::ALIVE,
            pointer: None,
            gesture: None,
            last_mark: None,
            held: None,
            previews: Previews::default(),
            palette: Palette::default(),
            tints: None,
            copied: None,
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

    /// Carries out a command at once, or starts on it. A refusal becomes the [`Message`].
    pub fn apply(&mut self, command: Command) {
        if command == Command::Accept {
            let offer = self.message.take().and_then(|message| message.offer);
            return offer.into_iter().for_each(|offer| self.apply(offer.command));
        }
        // An offer about a paste outlasts putting it in its place.
        let has_offer = self.message.as_ref().is_some_and(|message| message.offer.is_some());
        if !(command.only_looks()
            || has_offer && self.held.is_some() && command.places_held_cells())
        {
            self.message = None;
        }
        let result = if self.edit_queue.is_under_way() {
            self.take_during_edit(command)
        } else {
            self.carry_out(command)
        };
        self.report(result);
    }

    /// Shows a message until the next command.
    pub fn announce(&mut self, message: Message) {
        self.message = Some(message);
    }

    fn carry_out(&mut self, command: Command) -> CommandResult {
        if self.is_held_in_place() && !command.leaves_cells_held() {
            self.put_down();
            self.edit_queue.follow_with(command);
            return Ok(());
        }
        let typed = command.is_typed().then(|| command.clone());
        let result = self.execute(command);
        if result.is_err() {
            self.refused = typed;
        } else {
            self.edit_queue.typed = typed;
        }
        result
    }

    /// Takes in finished work and starts the next step. `now` counts from any fixed moment.
    ///
    /// Returns how soon to call again if nothing happens, which is never when all is still.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.collect_edit();
        let is_editing = self.edit_queue.is_under_way();
        if !is_editing {
            self.collect_jobs();
            if self.collect_steps() {
                self.busy_since = None;
            }
        }
        let next_preview = (!is_editing).then(|| self.refresh_previews(now)).flatten();
        self.palette.collect();
        let next_step = self.keep_running(now);
        let patience = if is_editing { EDIT_PATIENCE } else { PATIENCE };
        self.busy_since = self.is_busy().then(|| self.busy_since.unwrap_or(now));
        self.has_waited = self.busy_since.is_some_and(|since| now >= since + patience);
        next_step.into_iter().chain(next_preview).chain(self.busy_since.map(|_| patience)).min()
    }

    fn report(&mut self, result: CommandResult) {
        if let Err(text) = result {
            self.message = Some(Message::new(&text, true));
        }
    }

    fn say(&mut self, text: &str) {
        self.message = Some(Message::new(text, false));
    }

    /// Backs out of the innermost thing that is going on.
    fn cancel(&mut self) {
        if self.held.take().is_some() || self.cancel_jobs() {
            return;
        }
        if self.is_running() {
            self.pause();
        } else {
            self.gesture = None;
            self.present.selection = None;
        }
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
