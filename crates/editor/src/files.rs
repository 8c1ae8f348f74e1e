//! Saving and leaving, and the questions that keep them from losing anything.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_application::ports::{Destination, Output, OutputError, PictureOutput};
use life_application::render::{Look, picture};
use life_application::save::Save;

use crate::history::Version;
use crate::jobs::{Done, Purpose};
use crate::opening::Origin;
use crate::snapshots::Revision;
use crate::{Answer, Editor, FileAction, Question};

/// Something that would discard the edits.
pub enum Intent {
    Open(Origin),
    Quit,
}

pub struct Files {
    /// From the command line.
    given: Option<Output>,
    /// The pattern that was last saved, and where. Save puts no other pattern there unasked.
    chosen: Option<(Revision, Output)>,
    pub saved: Option<Revision>,
    question: Option<Question>,
    intent: Option<Intent>,
    has_quit: bool,
}

impl Files {
    pub fn new(given: Option<Output>) -> Self {
        let saved = Some(Revision::default());
        Self { given, chosen: None, saved, question: None, intent: None, has_quit: false }
    }

    pub fn saved(&mut self, version: &Version, output: Output) {
        (self.saved, self.chosen) =
            (Some(version.snapshot.revision), Some((version.opened_as, output)));
    }

    pub fn last_saved(&self, version: &Version) -> Option<&Output> {
        self.chosen.as_ref().filter(|(of, _)| *of == version.opened_as).map(|(_, output)| output)
    }

    pub fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    pub fn drop_question(&mut self) {
        self.question = None;
    }

    pub fn drop_intent(&mut self) {
        self.intent = None;
    }

    fn output(&self, version: &Version) -> Option<&Output> {
        self.last_saved(version).or(self.given.as_ref())
    }
}

impl Editor {
    pub(crate) fn question(&self) -> Option<&Question> {
        self.files.question.as_ref()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.files.has_quit || self.ports.cancellation.is_cancelled()
    }

    /// Finishes the writing. If the end came unasked, unsaved edits go to a new file, whose path
    /// is returned.
    ///
    /// # Errors
    /// When that file cannot be written.
    pub fn close(mut self) -> Result<Option<PathBuf>, OutputError> {
        self.finish_edits();
        if self.is_held_in_place() {
            self.put_down();
            self.finish_edits();
        }
        self.pause();
        self.files.drop_intent();
        self.finish_jobs();
        let Some(version) = self.unsaved_version().filter(|_| !self.files.has_quit) else {
            return Ok(None);
        };
        let named = self.files.output(&version).and_then(|output| output.destination.path());
        self.ports.partials.save_edits(&version.document(), named.map(Into::into)).map(Some)
    }

    pub(crate) fn intend(&mut self, intent: Intent) {
        self.files.intent = Some(intent);
        self.files.question = None;
        self.resume_intent();
    }

    /// Goes on with the intent once nothing is being written and nothing would be lost.
    pub(crate) fn resume_intent(&mut self) {
        let is_writing = self.jobs.iter().any(|job| job.purpose == Purpose::Write);
        if self.files.intent.is_none() || self.files.question.is_some() || is_writing {
            return;
        }
        if self.has_unsaved_edits() {
            self.files.question = Some(Question::Unsaved);
        } else {
            self.carry_out_intent();
        }
    }

    fn carry_out_intent(&mut self) {
        match self.files.intent.take() {
            Some(Intent::Open(origin)) => self.open(origin),
            quit => self.files.has_quit |= quit.is_some(),
        }
    }

    pub(crate) fn answer(&mut self, answer: Answer) {
        match (self.files.question.take(), answer) {
            (Some(Question::Unsaved), Answer::Yes) => {
                self.return_to_unsaved_work();
                self.save();
            }
            (Some(Question::Unsaved), Answer::No) => self.carry_out_intent(),
            (Some(Question::Overwrite { action: FileAction::Export, path }), Answer::Yes) => {
                self.write_picture(path);
            }
            (Some(Question::Overwrite { path, .. }), Answer::Yes) => self.write(Output::file(path)),
            (Some(Question::Overwrite { action, path }), Answer::No) => {
                self.files.ask(Question::FileName { action, tried: path });
            }
            _ => self.files.drop_intent(),
        }
    }

    pub(crate) fn save(&mut self) {
        match self.files.output(&self.present) {
            Some(output) => self.write(output.clone()),
            None => self.ask_for_file(FileAction::Save),
        }
    }

    pub(crate) fn save_as(&mut self, path: PathBuf) {
        if self.may_write(FileAction::Save, &path) {
            self.write(Output::file(path));
        }
    }

    pub(crate) fn export(&mut self, path: PathBuf) {
        if self.may_write(FileAction::Export, &path) {
            self.write_picture(path);
        }
    }

    /// Asks first if something is there.
    fn may_write(&mut self, action: FileAction, path: &Path) -> bool {
        let question = || Question::Overwrite { action, path: path.into() };
        self.files.question = self.ports.folders.exists(path).then(question);
        self.files.question.is_none()
    }

    fn write(&mut self, output: Output) {
        let version = Box::new(self.present.clone());
        let tried = output.destination.path().map(Path::to_owned).unwrap_or_default();
        let retry = Question::FileName { action: FileAction::Save, tried };
        let (options, wording) = (self.options, self.wording);
        let store = Arc::clone(&self.ports.store);
        self.start_job(Purpose::Write, Some(retry), move |observer| {
            let saved =
                Save { store: &*store }.save(&version.document(), &output, &options, observer);
            let warnings = saved.map_err(|error| wording.not_written(&error))?;
            let notes = warnings.iter().map(|warning| wording.warning(warning)).collect();
            Ok(Done::Saved { version, output, notes })
        });
    }

    fn write_picture(&mut self, path: PathBuf) {
        let world = self.world().clone();
        let (title, has_only_squares) =
            (self.present.metadata.name.clone(), self.settings.only_squares);
        let look = Look { has_only_squares, title, ..Look::default() };
        let retry = Question::FileName { action: FileAction::Export, tried: path.clone() };
        let pictures = Arc::clone(&self.ports.pictures);
        let options = self.options;
        self.start_job(Purpose::Write, Some(retry), move |observer| {
            let output = PictureOutput::new(Destination::Path(path), None)?;
            picture(&*pictures, world, look, &output, options, observer)
                .map_err(|error| error.to_string())?;
            Ok(Done::Told(format!("Exported {}", output.destination)))
        });
    }
}
