//! Opening, saving and leaving, and the questions that keep them from losing anything.

use std::path::{Path, PathBuf};

use life_domain::brief;

use super::errands::{Done, Purpose};
use super::history::Moment;
use super::lineage::Revision;
use super::{Answer, Editor, FileAction, Question};
use crate::built_ins::{BuiltIn, BuiltIns};
use crate::open::{Open, OpenRequest};
use crate::ports::{Destination, Folders, Output, OutputError, PictureOutput, ReadRequest};
use crate::render::{Look, still};
use crate::run::PARTIAL_SUFFIX;
use crate::save::Save;

/// Something that would discard the edits.
enum Intent {
    Open(PathBuf),
    OpenBuiltIn(&'static str),
    Quit,
}

pub struct Files {
    /// From the command line.
    given: Option<Output>,
    /// The pattern that was last saved, and where. Save puts no other pattern there unasked.
    chosen: Option<(Revision, Output)>,
    saved: Revision,
    question: Option<Question>,
    intent: Option<Intent>,
    has_quit: bool,
}

impl Files {
    pub fn new(given: Option<Output>) -> Self {
        let saved = Revision::default();
        Self { given, chosen: None, saved, question: None, intent: None, has_quit: false }
    }

    pub fn saved(&mut self, moment: &Moment, output: Output) {
        (self.saved, self.chosen) = (moment.snapshot.revision, Some((moment.opened_as, output)));
    }

    pub fn last_saved(&self, moment: &Moment) -> Option<&Output> {
        self.chosen.as_ref().filter(|(of, _)| *of == moment.opened_as).map(|(_, output)| output)
    }

    pub fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    pub fn drop_intent(&mut self) {
        self.intent = None;
    }

    fn output(&self, moment: &Moment) -> Option<&Output> {
        self.last_saved(moment).or(self.given.as_ref())
    }
}

impl Editor {
    /// Running, forwards or back, is no edit, and an empty world is no loss.
    #[must_use]
    pub fn has_unsaved_edits(&self) -> bool {
        let is_blank = self.world().pattern.is_empty()
            && self.present.lineage.start().world.pattern.is_empty();
        let revisions = [self.present.snapshot.revision, self.present.lineage.last_made()];
        !revisions.contains(&self.files.saved) && !is_blank
    }

    /// A warning for [`Question::Unsaved`], if the pattern has run on since it was edited.
    #[must_use]
    pub fn save_warning(&self) -> Option<String> {
        let (edited, now) = (self.present.lineage.last_edited(), &self.world().generation);
        (edited < now).then(|| {
            let (edited, now) = (brief(edited), brief(now));
            format!(
                "Save writes generation {now}. To keep the cells as you edited them, cancel and \
                 go back to generation {edited}."
            )
        })
    }

    #[must_use]
    pub fn question(&self) -> Option<&Question> {
        self.files.question.as_ref()
    }

    /// Whether the front end should close: the user has quit, or a signal has come.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.files.has_quit || self.ports.cancellation.is_cancelled()
    }

    #[must_use]
    pub fn folders(&self) -> &dyn Folders {
        &*self.ports.folders
    }

    /// # Errors
    /// A message about one that cannot be read.
    pub fn built_ins(&self) -> Result<Vec<BuiltIn>, String> {
        BuiltIns { catalogue: &*self.ports.catalogue, text: &*self.ports.text }.all()
    }

    /// Finishes the writing. If the end came unasked, unsaved edits go to a new file, whose path
    /// is returned.
    ///
    /// # Errors
    /// When that file cannot be written.
    pub fn close(mut self) -> Result<Option<PathBuf>, OutputError> {
        self.finish_drafts();
        self.pause();
        self.files.drop_intent();
        self.finish_errands();
        if self.files.has_quit || !self.has_unsaved_edits() {
            return Ok(None);
        }
        let named = self.files.output(&self.present).and_then(|output| output.destination.path());
        let beside = |number: u32| {
            let mut path = named.unwrap_or(Path::new("untitled")).as_os_str().to_owned();
            path.push(if number == 1 { String::new() } else { format!(".{number}") });
            path.push(PARTIAL_SUFFIX);
            PathBuf::from(path)
        };
        let free = (1..u32::MAX).map(beside).find(|path| !self.ports.folders.exists(path));
        let path = free.unwrap_or_default();
        self.ports.store.save(&self.present.document(), &Output::file(&path))?;
        Ok(Some(path))
    }

    pub(super) fn read_request(&self) -> ReadRequest {
        ReadRequest { format: None, rule: None, max_memory: self.options.max_memory }
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        self.intend(Intent::Open(path));
    }

    pub(super) fn open_built_in(&mut self, name: &'static str) {
        self.intend(Intent::OpenBuiltIn(name));
    }

    pub(super) fn quit(&mut self) {
        self.intend(Intent::Quit);
    }

    fn intend(&mut self, intent: Intent) {
        self.files.intent = Some(intent);
        self.files.question = None;
        self.resume_intent();
    }

    /// Goes on with the intent once nothing is being written and nothing would be lost.
    pub(super) fn resume_intent(&mut self) {
        let is_writing = self.errands.iter().any(|errand| errand.purpose == Purpose::Write);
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
        let (read, revision) = (self.read_request(), self.latest_revision.advance());
        let done = move |document, name: &str| {
            Done::Opened(Box::new(Moment::opening(document, Some(name), revision)))
        };
        match self.files.intent.take() {
            Some(Intent::Open(path)) => {
                // Where the fault is in the file, there is nothing to correct in its name.
                let retry = (!self.ports.folders.exists(&path))
                    .then(|| Question::FileName { action: FileAction::Open, tried: path.clone() });
                self.send(Purpose::Open, retry, move |ports, logger, _| {
                    let (store, text, catalogue) = (&*ports.store, &*ports.text, &*ports.catalogue);
                    let opened = Open { store, text, catalogue, logger }
                        .open(path.as_os_str(), &OpenRequest { read, topology: None });
                    Ok(done(opened.map_err(|error| error.to_string())?, &path.to_string_lossy()))
                });
            }
            Some(Intent::OpenBuiltIn(name)) => {
                self.send(Purpose::Open, None, move |ports, _, _| {
                    let text = ports.catalogue.text(name).unwrap_or_default();
                    Ok(done(ports.text.parse(name, text, &read)?.document, name))
                });
            }
            quit => self.files.has_quit |= quit.is_some(),
        }
    }

    pub(super) fn opened(&mut self, moment: Moment) {
        self.begin(moment);
        self.files.saved = self.present.snapshot.revision;
        self.fit();
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        match (self.files.question.take(), answer) {
            (Some(Question::Unsaved), Answer::Yes) => self.save(),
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

    pub(super) fn save(&mut self) {
        match self.files.output(&self.present) {
            Some(output) => self.write(output.clone()),
            None => self
                .files
                .ask(Question::FileName { action: FileAction::Save, tried: PathBuf::new() }),
        }
    }

    pub(super) fn save_as(&mut self, path: PathBuf) {
        if self.may_write(FileAction::Save, &path) {
            self.write(Output::file(path));
        }
    }

    pub(super) fn export(&mut self, path: PathBuf) {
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
        let moment = Box::new(self.present.clone());
        let tried = output.destination.path().map(Path::to_owned).unwrap_or_default();
        let retry = Question::FileName { action: FileAction::Save, tried };
        self.send(Purpose::Write, Some(retry), move |ports, logger, _| {
            let saved = Save { store: &*ports.store, logger }.save(&moment.document(), &output);
            saved.map(|()| Done::Saved { moment, output }).map_err(|error| error.to_string())
        });
    }

    fn write_picture(&mut self, path: PathBuf) {
        let world = self.world().clone();
        let look = Look { title: self.metadata().name.clone(), ..Look::default() };
        let retry = Question::FileName { action: FileAction::Export, tried: path.clone() };
        self.send(Purpose::Write, Some(retry), move |ports, _, _| {
            let output = PictureOutput::new(Destination::Path(path), None)?;
            still(&*ports.pictures, &world, &look, &output).map_err(|error| error.to_string())?;
            Ok(Done::Told(format!("Exported {}", output.destination)))
        });
    }
}
