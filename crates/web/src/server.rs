//! The editor in its worker: it takes the page's letters, and reports what has changed.
//!
//! The page gets a backup of each edit before the frame that shows it, so a crash loses none.

use std::mem;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use life_editor::{
    Backup, Command, Draft, Edition, Editor, EditorSide, Executor, Frame, Opening, Ports,
    SettingsStore, TooLargeToKeep,
};
use life_engine::Options;
use num_bigint::BigUint;

use crate::CATALOGUE;
use crate::downloads::{Download, Downloads};
use crate::messages::{Beginning, Changed, Drafted, Letter, Report, Update, is_answer};
use crate::no_disk::NoDisk;

/// A quarter of all that WebAssembly can address, since its heap is never given back.
const MAX_MEMORY: u64 = 1 << 30;

/// A copy that can wait is made this often, and a slow one so seldom that it takes at most this
/// share of the time. A draft is slow only after an edit, which should soon be safe.
const COPY_DELAY: Duration = Duration::from_secs(1);
const BACKUP_SHARE: u32 = 20;
const DRAFT_SHARE: u32 = 3;

/// How often long work shows its progress, since drawing may take time from it.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

pub const DAMAGED: &str =
    "The work that the browser had kept is damaged, and could not be brought back.";

/// What the editor's worker needs of the browser.
pub trait Worker {
    /// From any fixed moment.
    fn now(&self) -> Duration;
    fn report(&self, report: Report);
    fn back_up(&self, backup: Backup);
    fn download(&self, download: Download);
}

pub struct Server<W> {
    pub editor: Editor,
    worker: W,
    downloads: Receiver<Download>,
    settings: Receiver<String>,
    answers: u64,
    /// The last frame, and the answers that had come by then.
    sent: Option<(Frame, u64)>,
    is_drawn: bool,
    next_progress: Duration,
    backed_up: Option<(Edition, BigUint)>,
    next_backup: Duration,
    drafted: Option<(Edition, Result<Option<Draft>, TooLargeToKeep>)>,
    next_draft: Duration,
    is_fresh_start: bool,
}

struct Settings(Option<String>, Sender<String>);

impl SettingsStore for Settings {
    fn load(&self) -> Option<String> {
        self.0.clone()
    }

    fn save(&self, text: &str) {
        let _ = self.1.send(text.into());
    }
}

impl<W: Worker> Server<W> {
    /// There is none if a recovery has no backup that can be read.
    pub fn new(
        worker: W,
        executor: Box<dyn Executor>,
        random_seed: fn() -> u64,
        (beginning, backup): (Beginning, Option<Backup>),
    ) -> Option<Self> {
        let ((download, downloads), (save, settings)) = (channel(), channel());
        let editor = |settings| {
            let store = Arc::new(Downloads(download));
            let ports = Ports {
                executor,
                store: store.clone(),
                pictures: store,
                partials: Box::new(NoDisk),
                folders: Box::new(NoDisk),
                cancellation: Box::new(NoDisk),
                settings: Arc::new(Settings(settings, save)),
                catalogue: CATALOGUE,
                pattern_folder: None,
                random_seed,
                parse_rule: str::parse,
                rule_folders: None,
            };
            let options = Options { max_memory: MAX_MEMORY, ..Options::default() };
            Editor::new(ports, Opening { options, is_on_page: true, ..Opening::default() })
        };
        let mut is_damaged = false;
        let editor = match beginning {
            Beginning::Recovery(last) => {
                let mut editor = editor(None);
                editor.recover(backup?, *last).then_some(editor)?
            }
            Beginning::Visit { settings, start, draft } => {
                let mut editor = editor(settings);
                match draft {
                    Ok(Some(draft)) if editor.restore(&draft, start.clone()) => {}
                    Ok(None) => editor.begin_with(&start),
                    _ => {
                        editor.begin_with(&start);
                        editor.apply(Command::Tell { text: DAMAGED.into(), is_error: true });
                        is_damaged = true;
                    }
                }
                editor
            }
        };
        Some(Self {
            editor,
            worker,
            downloads,
            settings,
            answers: 0,
            sent: None,
            is_drawn: true,
            next_progress: Duration::ZERO,
            backed_up: None,
            next_backup: Duration::ZERO,
            drafted: None,
            next_draft: Duration::ZERO,
            is_fresh_start: is_damaged,
        })
    }

    pub fn take(&mut self, Letter { commands, has_drawn }: Letter) {
        self.is_drawn |= has_drawn;
        for command in commands {
            self.answers += u64::from(is_answer(&command));
            // What starting afresh puts aside must be up to date.
            if matches!(command, Command::StartAfresh(_) | Command::Accept) {
                self.next_draft = Duration::ZERO;
                self.send_draft();
            }
            self.editor.apply(command);
        }
    }

    /// Due after each letter, and when the editor's waker asks. Returns how soon it is due otherwise.
    pub fn tick(&mut self) -> Option<Duration> {
        let patience = self.editor.tick(self.worker.now());
        let next_backup = self.back_up();
        if self.is_drawn {
            self.send_frame();
        }
        self.downloads.try_iter().for_each(|download| self.worker.download(download));
        self.settings.try_iter().for_each(|text| self.worker.report(Report::Settings(text)));
        [patience, next_backup, self.send_draft()].into_iter().flatten().min()
    }

    fn send_frame(&mut self) {
        let (mut frame, answers, mut editor) =
            (self.editor.frame(), self.answers, &mut self.editor);
        let (copied, refused) = (editor.take_copied(), editor.take_refused());
        if let Some((last, _)) = &self.sent
            && last.activity.is_some() == frame.activity.is_some()
            && self.worker.now() < self.next_progress
        {
            frame.activity.clone_from(&last.activity);
        }
        let is_same = self.sent.as_ref().is_some_and(|it| it.0 == frame && it.1 == answers);
        if is_same && copied.is_none() && refused.is_none() {
            return;
        }
        let last = self.sent.replace((frame.clone(), answers));
        if last.as_ref().is_some_and(|(last, _)| last.activity != frame.activity) {
            self.next_progress = self.worker.now() + PROGRESS_DELAY;
        }
        let changed = Changed::between(last.as_ref().map(|(last, _)| last), &frame);
        let is_ahead_of_draft = self.drafted.as_ref().is_none_or(|it| it.0 != editor.edition());
        let update = Update { frame, changed, copied, refused, answers, is_ahead_of_draft };
        self.worker.report(Report::Update(Box::new(update)));
        self.is_drawn = false;
    }

    /// Returns how long one that can wait has to.
    fn back_up(&mut self) -> Option<Duration> {
        let (editor, start) = (&self.editor, self.worker.now());
        let state = (editor.edition(), editor.world().generation.clone());
        let is_edited = self.backed_up.as_ref().is_none_or(|(edition, _)| *edition != state.0);
        let is_urgent = is_edited && (editor.is_small() || !editor.is_drawing());
        if self.backed_up.as_ref() == Some(&state) {
            return None;
        } else if !is_urgent && start < self.next_backup {
            return self.next_backup.checked_sub(start);
        }
        editor.backup().into_iter().for_each(|backup| self.worker.back_up(backup));
        (self.backed_up, self.next_backup) = (Some(state), self.after_a_rest(start, BACKUP_SHARE));
        None
    }

    /// The same for a draft. A small one goes at once, since the page may be left at any moment.
    fn send_draft(&mut self) -> Option<Duration> {
        let (edition, start) = (self.editor.edition(), self.worker.now());
        let is_edited = self.drafted.as_ref().is_none_or(|(drafted, _)| *drafted != edition);
        let is_running = self.sent.as_ref().is_some_and(|(frame, _)| frame.is_running);
        let is_urgent = self.editor.is_small() && (is_edited || !is_running);
        if !is_urgent && start < self.next_draft {
            return self.next_draft.checked_sub(start);
        }
        let drafted = (edition, self.editor.draft());
        let is_fresh_start = self.editor.take_fresh_start() | mem::take(&mut self.is_fresh_start);
        if is_fresh_start || self.drafted.as_ref() != Some(&drafted) {
            let draft = self.drafted.insert(drafted).1.clone();
            self.worker.report(Report::Draft(Box::new(Drafted { draft, is_fresh_start })));
        }
        self.next_draft = self.after_a_rest(start, DRAFT_SHARE);
        None
    }

    fn after_a_rest(&self, start: Duration, share: u32) -> Duration {
        let now = self.worker.now();
        now + COPY_DELAY.max(now.saturating_sub(start) * share)
    }
}
